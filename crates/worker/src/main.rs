//! The web worker's program. site/src/worker.ts hands each message from the page to `answer`.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn answer(message: &[u8]) -> Vec<u8> {
    use planlab_worker::{Service, message};
    thread_local! {
        static SERVICE: std::cell::RefCell<Service> = Default::default();
    }
    SERVICE.with_borrow_mut(|service| message::reply_to(message, service))
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
}
