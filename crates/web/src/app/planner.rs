//! The bridge to the workers in site/src/planner.ts.

use crate::protocol::{Failure, Request, decode, encode};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;

#[wasm_bindgen]
extern "C" {
    /// It fails with a sentence for the reader.
    #[wasm_bindgen(catch, js_namespace = planlabPlanner, js_name = ask)]
    async fn ask_worker(request: Vec<u8>, leads_to_the_plan: bool) -> Result<JsValue, JsValue>;
}

/// `T` is the type that the request's comment names.
pub async fn ask<T: DeserializeOwned>(request: Request) -> Result<T, Failure> {
    decode(&exchange(request).await?)
}

async fn exchange(request: Request) -> Result<Vec<u8>, Failure> {
    match ask_worker(encode(&request), request.leads_to_the_plan()).await {
        Ok(reply) => Ok(reply.unchecked_into::<Uint8Array>().to_vec()),
        Err(sentence) => Err(Failure::Trouble(sentence.as_string().unwrap_or_default())),
    }
}
