//! The whole planner. A release builds it for speed.

mod responder;

use planlab_web::protocol::Request;
use planlab_web::service::Service;

fn main() {
    responder::log_panics();
}

fn answer(service: &mut Service, request: &Request) -> Option<Vec<u8>> {
    Some(service.answer(request))
}
