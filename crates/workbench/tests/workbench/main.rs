//! The workbench with the real planner behind it, as the page has it.

mod draft_store;
mod persist;
mod retained;
mod uploads;

use planlab_workbench::upload::Upload;
use planlab_workbench::{Failure, Workbench};
use planlab_worker::requests::{ReadSetup, ReadState};
use planlab_worker::{Request, Service};

/// For configurations that need no provider's facts.
fn ask<R: Request>(request: R) -> Result<R::Answer, Failure> {
    request.answer(&mut Service::default())
}

/// The workbench after an upload, by the steps that the Playground takes.
fn bring(workbench: &Workbench, upload: Upload) -> Workbench {
    let sorted = upload.beside(workbench.files()).sort("");
    let setup = ask(ReadSetup(sorted.input_for_setup(workbench))).unwrap();
    let certain = sorted.certain_state(&setup).map(|name| {
        let world = ask(ReadState(sorted.states[&name].to_string()));
        (name, world.unwrap())
    });
    sorted.workbench_after(workbench, setup, certain)
}
