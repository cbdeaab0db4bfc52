//! The playground: the reader's own files beside the workbench, or an imported plan in its place.

mod bring;
mod inputs;
mod intake;
mod state;
mod tree;

use crate::app::session::{Notice, Session, follow, use_session};
use crate::app::workbench::{ImportedPlan, InputControls, Workbench};
use crate::protocol::{Failure, Request, Rewritten};
use crate::upload::Named;
use bring::Bring;
use gloo_timers::future::TimeoutFuture;
use inputs::InputsPanel;
use intake::{Intake, Receipt};
use leptos::portal::Portal;
use leptos::prelude::*;
use tree::FileTree;
use web_sys::Element;

/// By then the first plan is painted, and the whole planner has been asked for.
const REHEARSE_AFTER_MILLISECONDS: u32 = 300;

/// `side` is the place for the controls, beside the workbench.
#[component]
pub fn Playground(side: Element) -> impl IntoView {
    let session = use_session();
    let intake = Intake::new(session);
    provide_context(InputControls);
    note_reads(session);
    keep_previewed(session);
    rehearse(session);

    Effect::new(move || {
        session.generation.track();
        let bench = &session.desk.read_untracked().bench;
        if bench.origin().is_none() || bench.is_from_link() {
            intake.receipt.set(Receipt::default());
            intake.plan.set(None);
        }
    });
    side.set_text_content(None);
    view! {
        {move || intake.plan.get().map(|plan| imported_view(intake, plan))}
        <Workbench is_playground=true />
        <Portal mount=side>
            <Bring intake />
            <Show when=move || intake.plan.read().is_none()>
                <InputsPanel intake />
                <FileTree />
            </Show>
        </Portal>
    }
}

fn imported_view(intake: Intake, plan: Named) -> impl IntoView {
    view! {
        <div class="imported">
            <div class="imported-name">
                <code>{plan.name}</code>
                <button type="button" class="button" on:click=move |_| intake.plan.set(None)>
                    "Close the plan"
                </button>
            </div>
            <ImportedPlan text=plan.text />
        </div>
    }
}

/// Tells the bench which files each plan read, since no others are saved or shared.
fn note_reads(session: Session) {
    Effect::new(move || {
        let outlook = session.outlooks[0].read();
        if let Some((plan, scene)) = outlook.fresh_plan().zip(outlook.scene.as_ref())
            && outlook.generation == Some(session.generation.get_untracked())
        {
            // Nothing on the screen depends on it.
            let mut desk = session.desk.write_untracked();
            desk.bench
                .note_reads(plan.reads.clone(), scene.files.clone());
            session.keeper.save_soon();
        }
    });
}

/// While the toggle asks for it, rewrites the files with `for_each` after every change to them.
fn keep_previewed(session: Session) {
    let wanted = Memo::new(move |_| {
        let desk = session.desk.read();
        let bench = Some(&desk.bench).filter(|bench| bench.wants_preview())?;
        Some((desk.generation(), bench.scene(0)?))
    });
    follow(
        move || wanted.get(),
        move |(generation, scene)| async move {
            let answer = session.ask::<Rewritten>(Request::Rewrite(scene)).await;
            let is_wanted =
                |wanted: &Option<(u32, _)>| wanted.as_ref().is_some_and(|it| it.0 == generation);
            if !wanted.with_untracked(is_wanted) {
                return;
            }
            match answer {
                Ok(rewritten) => session.change_bench(|bench| bench.set_preview(rewritten)),
                Err(failure) => {
                    session.change_bench(|bench| bench.show_only(Some(0)));
                    session.notice.set(Some(Notice::Failed(failure)));
                }
            }
        },
    );
}

/// Readies the planner for a large configuration, while the reader looks for theirs.
fn rehearse(session: Session) {
    let has_answer = Memo::new(move |_| session.outlooks[0].read().generation.is_some());
    follow(
        move || has_answer.get().then_some(()),
        move |()| async move {
            TimeoutFuture::new(REHEARSE_AFTER_MILLISECONDS).await;
            // It only saves time, so a failure is no news for the reader.
            let _: Result<(), Failure> = session.ask(Request::Rehearse).await;
        },
    );
}
