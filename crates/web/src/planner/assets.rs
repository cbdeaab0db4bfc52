//! Fetches what the workers need, once for both.

use gloo::utils::window;
use std::cell::RefCell;
use std::collections::BTreeMap;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::Response;
use web_sys::js_sys::{Promise, Uint8Array, WebAssembly};

pub struct Assets {
    folder: String,
    /// By path. A failure is forgotten, so that the next request tries again.
    loads: RefCell<BTreeMap<String, Promise>>,
}

impl Assets {
    pub fn at(folder: String) -> Self {
        Self {
            folder,
            loads: RefCell::default(),
        }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.folder)
    }

    /// Workers that share the compiled module also share its optimised code. It is not compiled
    /// while it streams, since that needs a MIME type which some hosts lack.
    pub async fn worker_module(&self) -> Option<JsValue> {
        self.load("worker_bg.wasm", |bytes| {
            WebAssembly::compile(bytes).unchecked_into()
        })
        .await
    }

    pub async fn provider_facts(&self, provider: &str) -> Option<Vec<u8>> {
        let bytes = self
            .load(&format!("providers/{provider}.bin"), Promise::resolve)
            .await?;
        Some(Uint8Array::new(&bytes).to_vec())
    }

    async fn load(&self, path: &str, prepare: fn(&JsValue) -> Promise) -> Option<JsValue> {
        let url = self.url(path);
        let fetch = async move {
            let response: Response = JsFuture::from(window().fetch_with_str(&url))
                .await?
                .unchecked_into();
            if !response.ok() {
                return Err(JsValue::NULL);
            }
            let bytes = JsFuture::from(response.array_buffer()?).await?;
            JsFuture::from(prepare(&bytes)).await
        };
        let start = || future_to_promise(fetch);
        let load = self
            .loads
            .borrow_mut()
            .entry(path.to_owned())
            .or_insert_with(start)
            .clone();
        let loaded = JsFuture::from(load).await;
        loaded
            .inspect_err(|_| _ = self.loads.borrow_mut().remove(path))
            .ok()
    }
}
