//! Requests about provider facts.

use crate::{Request, Service, StartingFacts};
use planlab_core::AttributeCard;
use planlab_workbench::Failure;
use serde::{Deserialize, Serialize};

/// Gives a new worker the facts that came with the page.
#[derive(Serialize, Deserialize)]
pub struct LearnStartingFacts(pub StartingFacts);

impl Request for LearnStartingFacts {
    type Answer = ();

    fn answer(self, service: &mut Service) -> Result<Self::Answer, Failure> {
        service.catalog.start_with(self.0);
        Ok(())
    }
}

/// Gives a worker all of one provider's facts.
#[derive(Serialize, Deserialize)]
pub struct LearnProvider {
    pub provider: String,
    pub gzipped: Vec<u8>,
}

impl Request for LearnProvider {
    type Answer = ();

    fn answer(self, service: &mut Service) -> Result<Self::Answer, Failure> {
        service.forget();
        let learnt = service
            .catalog
            .learn_provider(&self.provider, &self.gzipped);
        learnt.map_err(|error| {
            Failure::NoAnswer(format!("The provider's facts are damaged: {error}."))
        })
    }
}

/// Says what is known of an attribute, such as whether changing it replaces the object.
#[derive(Serialize, Deserialize)]
pub struct DescribeAttribute {
    pub resource_type: String,
    pub attribute: String,
}

impl Request for DescribeAttribute {
    type Answer = Option<AttributeCard>;

    fn answer(self, service: &mut Service) -> Result<Self::Answer, Failure> {
        Ok(service
            .engine
            .attribute(&self.resource_type, &self.attribute))
    }
}
