//! How a request and its answer travel between the page and the worker, as postcard bytes.

use crate::Service;
use crate::requests::AnyRequest;
use planlab_workbench::Failure;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// To add one, implement this for a new type, and name the type in `requests/mod.rs`.
pub trait Request: Into<AnyRequest> {
    type Answer: Serialize + DeserializeOwned;

    /// Whether the plan on the screen waits for it. Such requests have a worker to themselves.
    const IS_URGENT: bool = false;

    /// The app never calls this, so the planner is not linked into it.
    fn answer(self, service: &mut Service) -> Result<Self::Answer, Failure>;
}

#[derive(Serialize, Deserialize)]
pub struct Reply<'a> {
    /// A provider whose facts the worker lacked. The answer is then wrong: the page has to send
    /// those facts, and ask again.
    pub missed_provider: Option<String>,
    /// The request's `Result<Answer, Failure>`, encoded.
    pub answer: &'a [u8],
}

/// Turns an encoded [`AnyRequest`] into an encoded [`Reply`].
pub fn reply_to(message: &[u8], service: &mut Service) -> Vec<u8> {
    let answer = &decode::<AnyRequest>(message).answer(service);
    let missed_provider = service.catalog.take_missed();
    encode(&Reply {
        missed_provider,
        answer,
    })
}

pub fn encode<T: Serialize>(message: &T) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages are plain data")
}

pub fn decode<'a, T: Deserialize<'a>>(message: &'a [u8]) -> T {
    postcard::from_bytes(message).expect("the page and the worker are of the same build")
}
