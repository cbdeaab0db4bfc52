//! Whole pages. Every link is relative, so the site works under any path.

use crate::article::article;
use crate::assets::facts_path;
use crate::contents::{INTRODUCTION, contents, credits};
use crate::offline::SERVICE_WORKER;
use crate::starter::starter_path;
use maud::{Markup, PreEscaped, html};
use planlab_lesson::{Block, Lesson};

pub const CONTENTS_FOLDER: &str = "lessons";
pub const PLAYGROUND_FOLDER: &str = "playground";

/// Nothing from another origin, and no inline script. Chromium writes a style attribute of its own
/// when a selection is typed over.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
                                       style-src-attr 'unsafe-inline'; object-src 'none'; \
                                       base-uri 'none'; form-action 'none'";

pub struct Site<'a> {
    /// Only a release has starters, a service worker, and a policy that would stop Trunk's reloads.
    pub is_release: bool,
    /// index.html as Trunk left it.
    pub template: &'a str,
    /// The name of the folder of assets.
    pub assets: &'a str,
    pub lessons: &'a [Lesson],
}

impl Site<'_> {
    /// `root` leads from the page to the top of the site, and ends in a slash.
    pub fn lesson_page(&self, lesson: &Lesson, root: &str) -> serde_json::Result<String> {
        self.workbench_page(lesson, root, article(lesson, self.lessons, root))
    }

    pub fn playground_page(&self, playground: &Lesson) -> serde_json::Result<String> {
        let side = html! {
            div.lesson {
                h1 { (playground.title) }
                div #playground { p.aside { (playground.hook) } }
            }
        };
        self.workbench_page(playground, "../", side)
    }

    fn workbench_page(
        &self,
        lesson: &Lesson,
        root: &str,
        side: Markup,
    ) -> serde_json::Result<String> {
        let assets = format!("{root}{}/", self.assets);
        let is_playground = lesson.slug == PLAYGROUND_FOLDER;
        let app = if is_playground {
            "playground"
        } else {
            "lesson"
        };
        let head = html! {
            (description(&lesson.title, &lesson.hook))
            @if is_playground {
                script type="module" src={ (assets) "bundle/playground.js" } {}
            }
            script type="module" src={ (assets) "bundle/main.js" } {}
            link rel="modulepreload" href={ (assets) (app) ".js" };
            link rel="preload" as="fetch" crossorigin href={ (assets) (app) "_bg.wasm" };
        };
        let body = html! {
            a.skip href="#workbench" { "Skip to the workbench" }
            (masthead(root, &lesson.slug))
            main.lesson-page.playground[is_playground] {
                (side)
                div #workbench .workbench tabindex="-1"
                    data-app=(app)
                    data-starter=[self.is_release.then(|| starter_path(lesson))]
                    data-facts=(facts_path(lesson))
                {
                    p.waiting {
                        "The workbench is loading."
                        noscript { " It needs JavaScript and WebAssembly; the lesson reads without them." }
                    }
                }
            }
            script #lesson-data type="application/json" { (PreEscaped(lesson_data(lesson)?)) }
        };
        // Lessons link to each other as siblings, but the first is also served from the top.
        let body = body.into_string();
        let body = ["href=\"", "href=\\\""].iter().fold(body, |body, start| {
            body.replace(&format!("{start}../"), &format!("{start}{root}"))
        });
        Ok(self.fill(root, head, PreEscaped(body)))
    }

    pub fn contents_page(&self) -> String {
        let body = html! {
            (masthead("../", CONTENTS_FOLDER))
            (contents(self.lessons, "../"))
            (credits(&format!("../{}/bundle/licences.txt", self.assets)))
        };
        let head = html! {
            (description("How Terraform plans", INTRODUCTION))
            script type="module" src={ "../" (self.assets) "/bundle/contents.js" } {}
        };
        self.fill("../", head, body)
    }

    fn fill(&self, root: &str, head: Markup, body: Markup) -> String {
        let release = html! {
            @if self.is_release {
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                meta name="service-worker" content={ (root) (SERVICE_WORKER) };
            }
        };
        self.template
            .replacen("<!-- release -->", &release.into_string(), 1)
            .replace("\"bundle/", &format!("\"{root}{}/bundle/", self.assets))
            .replacen("<!-- head -->", &head.into_string(), 1)
            .replacen("<!-- body -->", &body.into_string(), 1)
    }
}

fn description(title: &str, summary: &str) -> Markup {
    html! {
        title { (title) " · planlab" }
        meta name="description" content=(summary);
        meta property="og:title" content=(title);
        meta property="og:description" content=(summary);
    }
}

fn masthead(root: &str, here: &str) -> Markup {
    let links = [
        (CONTENTS_FOLDER, "Lessons"),
        (PLAYGROUND_FOLDER, "Playground"),
    ];
    html! {
        header.masthead {
            a.brand href=(root) { "planlab" }
            nav aria-label="Site" {
                @for (folder, name) in links {
                    @let current = (folder == here).then_some("page");
                    a href={ (root) (folder) "/" } aria-current=[current] { (name) }
                }
            }
            p { "Runs in this tab. Nothing is sent anywhere." }
        }
    }
}

/// The lesson for the app: without the prose that the page already has, and unable to end the
/// `<script>` that holds it.
fn lesson_data(lesson: &Lesson) -> serde_json::Result<String> {
    let mut lesson = lesson.clone();
    for block in &mut lesson.blocks {
        if let Block::Prose { html } = block {
            html.clear();
        }
    }
    Ok(serde_json::to_string(&lesson)?.replace('<', "\\u003c"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKUP: &str = "</script><img src=x>";

    fn page(change: impl FnOnce(&mut Lesson), root: &str) -> String {
        let mut lessons = planlab_lesson::read_course("../../lessons".as_ref()).unwrap();
        change(&mut lessons[0]);
        let site = Site {
            is_release: true,
            template: r#"<link href="bundle/main.css"><!-- head --><!-- body -->"#,
            assets: "build-1",
            lessons: &lessons,
        };
        site.lesson_page(&lessons[0], root).unwrap()
    }

    #[test]
    fn markup_in_titles_and_files_stays_text() {
        let change = |lesson: &mut Lesson| {
            lesson.title = MARKUP.into();
            let files = &mut lesson.samples[0].variants[0].edited;
            files.insert("main.tf".into(), MARKUP.into());
        };
        assert!(!page(change, "./").contains("<img"));
    }

    #[test]
    fn links_start_from_where_the_page_is_served() {
        for root in ["./", "../"] {
            let html = r#"<a href="../other/">"#.to_owned();
            let page = page(|lesson| lesson.blocks.push(Block::Prose { html }), root);
            assert!(page.contains(&format!(r#"<a href="{root}other/">"#)));
            assert!(page.contains(&format!(r#"<link href="{root}build-1/bundle/main.css">"#)));
        }
    }
}
