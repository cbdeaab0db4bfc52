//! Runs the planner off the page's thread, one request at a time.

use futures::StreamExt;
use futures::channel::mpsc;
use gloo::events::EventListener;
use gloo::net::http;
use planlab_web::catalog::{GrowingCatalog, provider_path};
use planlab_web::protocol::{Failure, Report, Request};
use planlab_web::service::{Service, reply};
use serde_json::value::RawValue;
use std::error::Error;
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, js_sys};

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        gloo::console::error!(panic.to_string());
        report(&Report::Panicked);
    }));
    let (sender, mut requests) = mpsc::unbounded();
    EventListener::new(&scope(), "message", move |event| {
        let text = event.unchecked_ref::<MessageEvent>().data().as_string();
        let request = serde_json::from_str::<Request>(&text.unwrap_or_default());
        let _ = sender.unbounded_send(request.expect("the page is of the same build"));
    })
    .forget();

    wasm_bindgen_futures::spawn_local(async move {
        let catalog = GrowingCatalog::default();
        let mut service = Service::new(catalog.clone());
        report(&Report::Ready);
        while let Some(request) = requests.next().await {
            let answer = answer(&mut service, &catalog, &request).await;
            report(&Report::Reply(answer.unwrap_or_else(|error| {
                reply::<()>(Err(Failure::Trouble(format!(
                    "The provider's facts could not be fetched ({error}). \
                     Check the connection; the next edit tries again."
                ))))
            })));
        }
    });
}

/// An answer that was given without a provider's facts is dropped, and worked out again with them.
async fn answer(
    service: &mut Service,
    catalog: &GrowingCatalog,
    request: &Request,
) -> Result<Box<RawValue>, Box<dyn Error>> {
    if let Request::Prepare { facts_url } = request {
        catalog.start_with(serde_json::from_slice(&fetch(facts_url).await?)?);
    }
    loop {
        let answer = service.answer(request);
        let Some(provider) = catalog.take_missed() else {
            return Ok(answer);
        };
        service.forget_worlds();
        catalog.learn_provider(&provider, &fetch(&provider_path(&provider)).await?)?;
        report(&Report::Working);
    }
}

async fn fetch(url: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    report(&Report::Fetching);
    let response = http::Request::get(url).send().await?;
    if !response.ok() {
        return Err(format!("status {}", response.status()).into());
    }
    Ok(response.binary().await?)
}

fn report(report: &Report) {
    let text = serde_json::to_string(report).expect("reports are plain data");
    scope()
        .post_message(&text.into())
        .expect("a string can be posted");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
