//! Requests that pack and unpack links. The worker does this so that a large one freezes no page.

use crate::{Request, Service};
use planlab_workbench::{Failure, link};
use serde::{Deserialize, Serialize};

/// Gives the fragment of a link that holds this draft.
#[derive(Serialize, Deserialize)]
pub struct WriteLink(pub String);

impl Request for WriteLink {
    type Answer = String;

    fn answer(self, _: &mut Service) -> Result<Self::Answer, Failure> {
        link::write(&self.0).map_err(|_| Failure::NoAnswer(link::cannot_write()))
    }
}

/// Gives the draft that this fragment of a link holds.
#[derive(Serialize, Deserialize)]
pub struct ReadLink(pub String);

impl Request for ReadLink {
    type Answer = String;
    const IS_URGENT: bool = true;

    fn answer(self, _: &mut Service) -> Result<Self::Answer, Failure> {
        link::read(&self.0).map_err(|reason| Failure::NoAnswer(link::cannot_read(reason)))
    }
}
