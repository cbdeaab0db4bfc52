//! The page's end of the worker: a queue of requests, a time limit, and a restart when needed.

use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use futures::future::{Either, select};
use gloo::events::EventListener;
use gloo_timers::future::TimeoutFuture;
use planlab_web::protocol::{Failure, Report, Request};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};

const WORK_SECONDS: u32 = 5;
const FETCH_SECONDS: u32 = 120;

const DIED: &str = "The planner stopped unexpectedly, and was restarted. Your text is kept.";
const NO_START: &str =
    "The planner could not be loaded. Check the connection; the next edit tries again.";

type Reply = Result<Box<RawValue>, Failure>;

struct Job {
    request: Request,
    reply: oneshot::Sender<Reply>,
}

#[derive(Clone)]
pub struct Planner(mpsc::UnboundedSender<Job>);

impl Planner {
    /// `facts_url` is relative to the worker.
    pub fn start(worker_url: String, facts_url: String) -> Self {
        let (sender, mut jobs) = mpsc::unbounded::<Job>();
        wasm_bindgen_futures::spawn_local(async move {
            let mut idle = None;
            while let Some(job) = jobs.next().await {
                let reply = async {
                    let mut thread = match idle.take() {
                        Some(thread) => thread,
                        None => Thread::start(&worker_url, &facts_url).await?,
                    };
                    // A thread that fails is dropped here, which ends it.
                    let reply = thread.ask(&job.request).await?;
                    idle = Some(thread);
                    Ok(reply)
                };
                let _ = job.reply.send(reply.await);
            }
        });
        Self(sender)
    }

    /// `T` is the type that the request's comment names.
    pub async fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T, Failure> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.unbounded_send(Job { request, reply });
        decode(&answer.await.map_err(|_| trouble(DIED))??)
    }
}

fn decode<T: DeserializeOwned>(reply: &RawValue) -> Result<T, Failure> {
    serde_json::from_str(reply.get()).expect("the worker is of the same build")
}

fn trouble(sentence: &str) -> Failure {
    Failure::Trouble(sentence.to_owned())
}

/// A running worker. Dropping it ends the worker, however busy.
struct Thread {
    worker: Worker,
    reports: mpsc::UnboundedReceiver<Report>,
    _listeners: [EventListener; 2],
}

impl Thread {
    async fn start(worker_url: &str, facts_url: &str) -> Result<Self, Failure> {
        let worker = Worker::new(worker_url).map_err(|_| trouble(NO_START))?;
        let (sender, reports) = mpsc::unbounded();
        let listeners = ["message", "error"].map(|kind| {
            let sender = sender.clone();
            EventListener::new(&worker, kind, move |event| {
                let text = event
                    .dyn_ref()
                    .and_then(|it: &MessageEvent| it.data().as_string());
                let report = text.and_then(|text| serde_json::from_str(&text).ok());
                let _ = sender.unbounded_send(report.unwrap_or(Report::Panicked));
            })
        });
        let mut thread = Self {
            worker,
            reports,
            _listeners: listeners,
        };
        if !matches!(thread.next_report(FETCH_SECONDS).await, Some(Report::Ready)) {
            return Err(trouble(NO_START));
        }
        let facts_url = facts_url.to_owned();
        decode::<()>(&thread.ask(&Request::Prepare { facts_url }).await?)?;
        Ok(thread)
    }

    async fn ask(&mut self, request: &Request) -> Reply {
        let text = serde_json::to_string(request).expect("requests are plain data");
        self.worker
            .post_message(&text.into())
            .map_err(|_| trouble(DIED))?;
        let mut seconds = WORK_SECONDS;
        loop {
            match self.next_report(seconds).await {
                Some(Report::Reply(reply)) => return Ok(reply),
                Some(Report::Fetching) => seconds = FETCH_SECONDS,
                Some(Report::Working | Report::Ready) => seconds = WORK_SECONDS,
                Some(Report::Panicked) => return Err(trouble(DIED)),
                None => {
                    return Err(Failure::Trouble(format!(
                        "The planner took more than {seconds} seconds, and was restarted. \
                         Your text is kept. Try a smaller count or collection."
                    )));
                }
            }
        }
    }

    async fn next_report(&mut self, seconds: u32) -> Option<Report> {
        match select(self.reports.next(), TimeoutFuture::new(seconds * 1000)).await {
            Either::Left((report, _)) => report,
            Either::Right(_) => None,
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
