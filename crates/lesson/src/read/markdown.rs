//! Cuts lesson.md into pieces, and turns its prose into HTML.

use super::{Excerpt, Fault, claims};
use crate::Statement;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};
use pulldown_cmark_escape::escape_html;
use std::collections::BTreeSet;

/// All but prose are TOML.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Heading(Excerpt<'a>),
    Prose(Excerpt<'a>),
    Sample(Excerpt<'a>),
    Prediction(Excerpt<'a>),
    Try(Excerpt<'a>),
}

/// The languages of the code blocks that are shown as they are.
const SHOWN_LANGUAGES: [&str; 4] = ["", "hcl", "sh", "text"];

pub(super) fn split(text: &str) -> Vec<Piece<'_>> {
    let whole = Excerpt { text, line: 1 };
    let excerpt = |start: usize, end: usize| Excerpt {
        text: &text[start..end],
        line: whole.line_at(start),
    };
    let prose = |start, end| {
        let excerpt = excerpt(start, end);
        (!excerpt.text.trim().is_empty()).then_some(Piece::Prose(excerpt))
    };

    let mut pieces = Vec::new();
    let mut done = 0;
    let options = Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        let piece = match event {
            Event::Start(Tag::MetadataBlock(_)) => Piece::Heading,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => match &*language {
                "sample" => Piece::Sample,
                "prediction" => Piece::Prediction,
                "try" => Piece::Try,
                _ => continue,
            },
            _ => continue,
        };
        let fenced = text[range.clone()].trim_end();
        let start = fenced.find('\n').map_or(fenced.len(), |at| at + 1);
        let end = fenced.rfind('\n').map_or(start, |at| at + 1);
        pieces.extend(prose(done, range.start));
        pieces.push(piece(excerpt(range.start + start, range.start + end)));
        done = range.end;
    }
    pieces.extend(prose(done, text.len()));
    pieces
}

/// Renders Markdown, and keeps what its special links say.
pub(super) struct Prose<'a> {
    slugs: &'a [&'a str],
    pub statements: Vec<Statement>,
    pub mentioned_types: BTreeSet<String>,
}

impl<'a> Prose<'a> {
    pub fn new(slugs: &'a [&'a str]) -> Self {
        Self {
            slugs,
            statements: Vec::new(),
            mentioned_types: BTreeSet::new(),
        }
    }

    pub fn html(&mut self, excerpt: Excerpt) -> Result<String, Fault> {
        let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
        let mut source = Parser::new_ext(excerpt.text, options).into_offset_iter();
        let mut events = Vec::new();
        while let Some((event, range)) = source.next() {
            let line = excerpt.line_at(range.start);
            match &event {
                Event::Html(_) | Event::InlineHtml(_) => {
                    let message = "HTML is not allowed; put angle brackets inside backticks";
                    return Err(Fault::new(line, message));
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                    if !SHOWN_LANGUAGES.contains(&&**language) =>
                {
                    let known = "sample, prediction, try, hcl, sh or text";
                    return Err(Fault::new(
                        line,
                        format!("`{language}` is not one of {known}"),
                    ));
                }
                Event::Start(Tag::Link {
                    dest_url, title, ..
                }) if !dest_url.starts_with("https://") => {
                    let inside: Vec<Event> = source
                        .by_ref()
                        .map(|(event, _)| event)
                        .take_while(|event| *event != Event::End(TagEnd::Link))
                        .collect();
                    let (open, close) = self
                        .link(dest_url, title, &plain_text(&inside), line)
                        .map_err(|message| Fault::new(line, message))?;
                    events.push(Event::InlineHtml(open.into()));
                    events.extend(inside);
                    events.push(Event::InlineHtml(close.into()));
                }
                _ => events.push(event),
            }
        }
        let mut output = String::new();
        html::push_html(&mut output, events.into_iter());
        Ok(output)
    }

    /// As [`Self::html`], for one paragraph that goes inside another element.
    pub fn inline_html(&mut self, excerpt: Excerpt) -> Result<String, Fault> {
        self.html(excerpt)?
            .strip_prefix("<p>")
            .and_then(|html| html.strip_suffix("</p>\n"))
            .filter(|html| !html.contains("<p>"))
            .map(str::to_owned)
            .ok_or_else(|| excerpt.fault(0, "write one paragraph here"))
    }

    /// The HTML that goes before and after a special link's text.
    fn link(
        &mut self,
        target: &str,
        title: &str,
        text: &str,
        line: usize,
    ) -> Result<(String, &'static str), String> {
        match target.split_once(':') {
            Some(("attribute", path)) => {
                let (resource_type, attribute) = path
                    .split_once('.')
                    .ok_or("name an attribute like `attribute:aws_subnet.cidr_block`")?;
                self.mentioned_types.insert(resource_type.to_owned());
                let open = format!(
                    r#"<button type="button" class="attribute" data-type="{}" data-attribute="{}">"#,
                    escaped(resource_type),
                    escaped(attribute),
                );
                Ok((open, "</button>"))
            }
            Some(("lesson", slug)) if self.slugs.contains(&slug) => Ok((
                format!(r#"<a data-lesson="{slug}" href="../{slug}/">"#),
                "</a>",
            )),
            Some(("lesson", slug)) => Err(format!("there is no lesson named `{slug}`")),
            Some(("plan", plan)) => {
                let (sample, style) = claims::parse_plan_name(plan)?;
                for claim in claims::in_prose(text, title)? {
                    let sample = sample.to_owned();
                    self.statements.push(Statement {
                        line,
                        sample,
                        style,
                        claim,
                    });
                }
                Ok((String::new(), ""))
            }
            _ => Err(format!(
                "`{target}` starts with none of https://, attribute:, lesson: and plan:"
            )),
        }
    }
}

fn plain_text(events: &[Event]) -> String {
    events
        .iter()
        .map(|event| match event {
            Event::Text(text) | Event::Code(text) => text,
            Event::SoftBreak => " ",
            _ => "",
        })
        .collect()
}

fn escaped(text: &str) -> String {
    let mut output = String::new();
    escape_html(&mut output, text).expect("a string can always be written to");
    output
}
