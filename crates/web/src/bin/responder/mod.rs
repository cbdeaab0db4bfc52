//! The planner as site/src/worker.ts calls it, off the page's thread.

use planlab_web::catalog::GrowingCatalog;
use planlab_web::protocol::decode;
use planlab_web::service::Service;
use wasm_bindgen::prelude::*;

pub fn log_panics() {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
}

#[wasm_bindgen]
pub struct Responder {
    service: Service,
    catalog: GrowingCatalog,
}

#[wasm_bindgen]
impl Responder {
    #[wasm_bindgen(constructor)]
    pub fn new(starting_facts: &str) -> Self {
        let catalog = GrowingCatalog::starting_with(starting_facts);
        Self {
            service: Service::new(catalog.clone()),
            catalog,
        }
    }

    /// None if this binary has no answer to such a request.
    pub fn answer(&mut self, request: &[u8]) -> Option<Vec<u8>> {
        crate::answer(&mut self.service, &decode(request))
    }

    /// A provider whose facts the last answer lacked. That answer is then worth nothing.
    pub fn missed(&self) -> Option<String> {
        self.catalog.take_missed()
    }

    pub fn learn(&mut self, provider: &str, gzipped: &[u8]) -> Result<(), JsError> {
        self.service.forget_worlds();
        Ok(self.catalog.learn_provider(provider, gzipped)?)
    }
}
