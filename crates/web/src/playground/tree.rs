//! The reader's files in their folders, to open, add, rename, delete and download.

use super::uploads::download;
use crate::list::keyed_list;
use crate::session::{Notice, Pane, use_session};
use crate::widgets::{button, for_code, icon, link};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html;
use leptos::prelude::*;
use planlab_views::wording::SAFARI_CLEARS;
use planlab_workbench::Workbench;
use planlab_workbench::file_names::name_of;

const ZIP_TITLE: &str = "Your files as a zip, with no state or plan in it";

/// The field for a name: at most one is open.
#[derive(Clone, Copy)]
struct Naming {
    /// The path that is being renamed. The empty path stands for a new file.
    target: RwSignal<Option<String>>,
    /// Takes the focus when the control that had it is gone.
    home: NodeRef<html::Button>,
}

impl Naming {
    fn is_for(self, path: &str) -> bool {
        self.target.read().as_deref() == Some(path)
    }

    fn close(self) {
        self.target.set(None);
        self.home.get_untracked().map(|button| button.focus());
    }
}

#[component]
pub fn FileTree() -> impl IntoView {
    let session = use_session();
    let lines = session.select(Workbench::outline);
    let about = session.select(|workbench| workbench.sample().watch_html.clone());
    let naming = Naming {
        target: RwSignal::new(None),
        home: NodeRef::new(),
    };
    let draw = move |path: Memo<String>| line(path.get_untracked(), naming);
    view! {
        <section class="tree" aria-labelledby="tree-name">
            <header>
                <h2 id="tree-name">"Files"</h2>
                <button
                    type="button"
                    class="button small"
                    node_ref=naming.home
                    on:click=move |_| naming.target.set(Some(String::new()))
                >
                    "New file"
                </button>
                {button("button small", "Download", move || download(session)).attr("title", ZIP_TITLE)}
            </header>
            <Show when=move || naming.is_for("")>
                <NameField from=String::new() naming />
            </Show>
            {keyed_list(lines, String::clone, draw)}
            <Deleted />
            <div class="aside about" inner_html=about></div>
            <Saving />
        </section>
    }
}

#[component]
fn Deleted() -> impl IntoView {
    let session = use_session();
    let deleted = session.select(Workbench::deleted);
    let entry = move |path: String| {
        let (label, name) = (format!("Restore {path}"), path.clone());
        let restore = move |_| {
            session.change_workbench(|workbench| workbench.restore(&path));
            session.notice.set(None);
        };
        view! {
            <p class="deleted">
                <s>{name}</s>
                <button type="button" class="link" aria-label=label on:click=restore>"Restore"</button>
            </p>
        }
    };
    move || deleted.get().into_iter().map(entry).collect_view()
}

/// What a reload would not bring back, and how to keep the files for longer.
#[component]
fn Saving() -> impl IntoView {
    let session = use_session();
    let omissions = session.autosave.omissions;
    let is_stored = session.select(Workbench::is_worth_storing);
    let has_deleted = session.select(|workbench| !workbench.deleted().is_empty());
    view! {
        <Show when=move || is_stored.get()>
            <div class="aside saving">
                <p>
                    "The files that the plan reads are saved in this browser, and those that you wrote here. "
                    <Show when=move || has_deleted.get()>"Deleted files are kept until you leave. "</Show>
                    <Show when=move || omissions.read().timeline>
                        "Earlier text and the simulated state are not saved, as they hold values that \
                         the files no longer do."
                    </Show>
                </p>
                <p>
                    {SAFARI_CLEARS} " "
                    {link("Download a copy", move || download(session))}
                </p>
            </div>
        </Show>
    }
}

/// A file, or a folder, whose path ends in a slash.
fn line(path: String, naming: Naming) -> AnyView {
    let session = use_session();
    let is_folder = path.ends_with('/');
    let name = if is_folder { &path } else { name_of(&path) }.to_owned();
    let is_inside = name != path;
    let [rename_label, delete_label] = ["Rename", "Delete"].map(|verb| format!("{verb} {path}"));
    let path = StoredValue::new(path);
    let is_open =
        session.select(move |workbench| workbench.open_document().path == *path.read_value());
    let omission = Memo::new(move |_| {
        let (omissions, path) = (session.autosave.omissions.read(), path.read_value());
        if omissions.too_large.contains(&path) {
            Some("too large to save")
        } else {
            omissions
                .unread
                .contains(&path)
                .then_some("not read, not saved")
        }
    });
    let is_renamed = move || naming.is_for(&path.read_value());
    let open = move |_| {
        session.change_workbench(|workbench| {
            workbench.open(workbench.document(0, &path.read_value()))
        });
        session.pane.set(Pane::Editor);
    };
    let delete = move || {
        session.change_workbench(|workbench| workbench.delete(&path.read_value()));
        session.notice.set(Some(Notice::Deleted(path.get_value())));
        naming.close();
    };
    let name = if is_folder {
        view! { <span class="name folder">{name}</span> }.into_any()
    } else {
        view! {
            <button
                type="button"
                class="name"
                aria-current=move || is_open.get().then_some("true")
                on:click=open
            >
                {name}
            </button>
        }
        .into_any()
    };
    view! {
        <div class="line" class:inside=is_inside hidden=is_renamed>
            {name}
            <span class="omission">{omission}</span>
            {icon("icon rename", &rename_label, move || naming.target.set(Some(path.get_value())))}
            {icon("icon delete", &delete_label, delete)}
        </div>
        <Show when=is_renamed>
            <NameField from=path.get_value() naming />
        </Show>
    }
    .into_any()
}

#[component]
fn NameField(from: String, naming: Naming) -> impl IntoView {
    let session = use_session();
    let typed = RwSignal::new(from.clone());
    let fault = RwSignal::new(None::<String>);
    let field = NodeRef::<html::Input>::new();
    field.on_load(|field| request_animation_frame(move || _ = field.focus()));
    let verb = if from.is_empty() { "Add" } else { "Rename" };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        session.change_workbench(|workbench| {
            let done = match from.as_str() {
                "" => workbench.add_file(&typed.read_untracked()),
                from => workbench.rename(from, &typed.read_untracked()),
            };
            fault.set(done.err());
        });
        if fault.read_untracked().is_none() {
            naming.close();
        }
    };
    let escape = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            naming.close();
        }
    };
    view! {
        <form class="naming" on:submit=submit on:keydown=escape>
            <input
                type="text"
                aria-label="Path"
                placeholder="modules/disk/main.tf"
                {..for_code()}
                node_ref=field
                bind:value=typed
            />
            <button type="submit" class="button small primary">{verb}</button>
            {icon("close", "Cancel", move || naming.close())}
            <p role="alert">{fault}</p>
        </form>
    }
}
