//! The planner for a page's first plan. A release builds it for size, and then cuts a copy down for
//! each page.

mod responder;

use planlab_web::protocol::Request;
use planlab_web::service::Service;

fn main() {
    responder::log_panics();
}

fn answer(service: &mut Service, request: &Request) -> Option<Vec<u8>> {
    match request {
        Request::Stage(variant) => Some(service.answer_stage(variant)),
        Request::Plan(scene) => Some(service.answer_plan(scene)),
        _ => None,
    }
}
