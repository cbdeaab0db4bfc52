//! The workspace, the variable files and the values of variables.

use super::uploads::Uploads;
use crate::browser::closest;
use crate::session::{Pane, Session, use_session};
use crate::widgets::for_code;
use leptos::prelude::*;
use leptos::{ev, html};
use planlab_workbench::file_names::is_optional_variable_file;
use planlab_workbench::{DEFAULT_WORKSPACE, Inputs, Variable, Workbench};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// The value of the option that asks for a name. No workspace's has a space.
const ANOTHER: &str = "another workspace";

#[component]
pub fn InputsPanel(uploads: Uploads) -> impl IntoView {
    let session = use_session();
    let brief = session.select(in_brief);
    let is_open = RwSignal::new(false);
    let details = NodeRef::<html::Details>::new();
    let follow_link = move |event: ev::MouseEvent| {
        let button = closest(&event, "[data-input]")?;
        let input = button.get_attribute("data-input")?;
        session.pane.set(Pane::Text);
        is_open.update(|open| *open |= input != "state");
        let about = button.closest(".message").ok()??.text_content()?;
        request_animation_frame(move || _ = focus_on_input(&input, &about));
        Some(())
    };
    let listener = window_event_listener(ev::click, move |event| _ = follow_link(event));
    on_cleanup(move || listener.remove());
    let note_toggle = move |_| is_open.set(details.get_untracked().is_some_and(|it| it.open()));
    view! {
        <details class="inputs" node_ref=details prop:open=is_open on:toggle=note_toggle>
            <summary><h2>"Inputs"</h2> " " <span class="aside">{brief}</span></summary>
            // Finding the variables reads every file, so it is done only while they are shown.
            <Show when=move || is_open.get()>
                <Workspace uploads />
                <VariableFiles />
                <Values />
            </Show>
        </details>
    }
}

fn in_brief(workbench: &Workbench) -> String {
    let Inputs {
        variable_files,
        values,
        ..
    } = workbench.inputs();
    let workspace = workbench
        .workspace()
        .map(|name| format!("workspace {name}"));
    let files = variable_files
        .iter()
        .filter(|it| workbench.files().contains_key(*it));
    let given = values.keys().map(|name| format!("var.{name}"));
    match Vec::from_iter(workspace.into_iter().chain(files.cloned()).chain(given)) {
        parts if parts.is_empty() => "workspace and variables".to_owned(),
        parts => parts.join(", "),
    }
}

/// Focuses the control for an input. For a variable, that is the one which `about` names.
fn focus_on_input(input: &str, about: &str) -> Option<()> {
    let selector = match input {
        "state" => ".pick-files".to_owned(),
        "variables" => {
            let (_, rest) = about.split_once("var.").unwrap_or_default();
            let mut words = rest.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it));
            format!("#variables [name='{}']", words.next()?)
        }
        _ => format!("#{input} :is(select, input)"),
    };
    let element = document().query_selector(&selector).ok()??;
    element.unchecked_into::<HtmlElement>().focus().ok()
}

fn change_inputs(session: Session, change: impl FnOnce(&mut Inputs)) {
    session.change_workbench(|workbench| workbench.change_inputs(change));
}

#[component]
fn Workspace(uploads: Uploads) -> impl IntoView {
    let session = use_session();
    let known = session.select(|workbench| workbench.workspace().map(str::to_owned));
    let names = session.select(|workbench| {
        let with_state = workbench
            .origin()
            .into_iter()
            .flat_map(|it| &it.setup.workspaces);
        let mut names = vec![DEFAULT_WORKSPACE];
        for name in with_state.map(String::as_str).chain(workbench.workspace()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        Vec::from_iter(names.into_iter().map(str::to_owned))
    });
    let is_naming = RwSignal::new(false);
    let options = move || {
        let option = |name: String| {
            let is_chosen = !is_naming.get() && known.read().as_ref() == Some(&name);
            view! { <option value=name.clone() prop:selected=is_chosen>{name.clone()}</option> }
        };
        let unknown = known.read().is_none().then(|| {
            view! { <option disabled prop:selected=!is_naming.get()>"not known"</option> }
        });
        view! {
            {unknown}
            {names.get().into_iter().map(option).collect_view()}
            <option value=ANOTHER prop:selected=is_naming.get()>"Another…"</option>
        }
    };
    let choose = move |event| {
        let name = event_target_value(&event).trim().to_owned();
        is_naming.set(name == ANOTHER);
        if name != ANOTHER && !name.is_empty() {
            uploads.choose_workspace(name);
        }
    };
    view! {
        <div id="workspace" class="field">
            <label>"Workspace" <select class="button small picker" on:change=choose>{options}</select></label>
            <Show when=move || is_naming.get()>
                <input
                    type="text"
                    aria-label="Name of the workspace"
                    placeholder="Its name, then Enter"
                    {..for_code()}
                    on:change=choose
                />
            </Show>
        </div>
    }
}

#[component]
fn VariableFiles() -> impl IntoView {
    let session = use_session();
    let paths = session.select(|workbench| {
        let paths = workbench
            .files()
            .keys()
            .filter(|path| is_optional_variable_file(path));
        Vec::from_iter(paths.cloned())
    });
    let choice = move |path: String| {
        let (label, path) = (path.clone(), StoredValue::new(path));
        let is_chosen = session.select(move |workbench| {
            workbench
                .inputs()
                .variable_files
                .contains(&path.read_value())
        });
        let choose = move |event| {
            change_inputs(session, |inputs| {
                inputs.variable_files.retain(|it| *it != *path.read_value());
                (inputs.variable_files)
                    .extend(event_target_checked(&event).then(|| path.get_value()));
            });
        };
        view! {
            <label class="choice">
                <input type="checkbox" prop:checked=is_chosen on:change=choose />
                <code>{label}</code>
            </label>
        }
    };
    view! {
        <fieldset id="variable-files" hidden=move || paths.read().is_empty()>
            <legend>"Variable files"</legend>
            <p class="aside">"As with " <code>"-var-file"</code> ". The last one that you tick wins."</p>
            <For each=move || paths.get() key=String::clone children=choice />
        </fieldset>
    }
}

#[component]
fn Values() -> impl IntoView {
    let session = use_session();
    let variables =
        session.select(|workbench: &Workbench| workbench.inputs().variables(workbench.files()));
    let field = move |Variable { name, set_in }: Variable| {
        let (label, name) = (name.clone(), StoredValue::new(name));
        let value = session.select(move |workbench| {
            let value = workbench.inputs().values.get(&*name.read_value());
            value.cloned().unwrap_or_default()
        });
        let give = move |event| {
            change_inputs(session, |inputs| match event_target_value(&event) {
                text if text.is_empty() => _ = inputs.values.remove(&*name.read_value()),
                text => _ = inputs.values.insert(name.get_value(), text),
            });
        };
        let control = match set_in {
            Some(path) => view! { <span class="aside">"set in " {path}</span> }.into_any(),
            None => view! {
                <input
                    type="text"
                    name=label.clone()
                    placeholder="not given"
                    {..for_code()}
                    prop:value=value
                    on:input=give
                />
            }
            .into_any(),
        };
        view! { <label class="value"><code>{label}</code> {control}</label> }
    };
    view! {
        <fieldset id="variables" hidden=move || variables.read().is_empty()>
            <legend>"Values"</legend>
            <p class="aside">"As with " <code>"TF_VAR_"</code> ". They are never saved or shared."</p>
            <For each=move || variables.get() key=Variable::clone children=field />
        </fieldset>
    }
}
