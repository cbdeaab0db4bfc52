//! A workbench as text, for storage and for links. docs/drafts.md gives the format.
//!
//! These types are the format, which every later release has to read. What they hold may come
//! from anyone: `Workbench::from_draft` checks it.

use planlab_lesson::Files;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) const VERSION: u32 = 2;

/// A text that many files share is stored once, so a short draft could stand for gigabytes.
const MOST_BYTES: usize = 128_000_000;
const MOST_FILES: usize = 5_000;
const MOST_PATH_BYTES: usize = 4_096;

/// Why a draft or a link cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    Newer,
    TooLarge,
}

/// A position in [`Draft::texts`].
pub(crate) type Text = usize;

#[derive(Serialize, Deserialize)]
pub(crate) struct Draft {
    pub version: u32,
    pub sample: String,
    pub title: String,
    pub main_file: String,
    pub shared_files: Vec<String>,
    /// Only for the reader's own files.
    pub root: Option<String>,
    pub state_left_out: bool,
    pub from_link: bool,
    pub only: Option<usize>,
    pub open_file: String,
    pub open_variant: Option<usize>,
    /// For each variant, the id of each object by its first address. Empty before the set-up.
    pub ids: Vec<Vec<(String, Text)>>,
    pub now: usize,
    pub moments: Vec<Moment>,
    /// What Reset goes back to. Empty if that is `moments`.
    pub loaded: Vec<Moment>,
    pub texts: Vec<String>,
    // Version 1 has none of the rest.
    #[serde(default)]
    pub workspace: Option<String>,
    #[serde(default)]
    pub variable_files: Vec<String>,
    /// The files that the last plan read.
    #[serde(default)]
    pub read: Vec<String>,
    /// The files that the reader wrote on the page.
    #[serde(default)]
    pub typed: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Moment {
    pub label: String,
    pub flags: Vec<String>,
    pub sides: Vec<Side>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Side {
    pub applied: Vec<(String, Text)>,
    pub edited: Vec<(String, Text)>,
    pub state: Text,
    pub cloud: Text,
    /// Only after an apply.
    pub steps: Option<Vec<Step>>,
    /// Each is a severity, a summary, a detail and perhaps a hint.
    pub messages: Vec<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Step {
    pub kind: String,
    pub address: String,
    pub id: Option<String>,
    pub lost_marker: Option<String>,
    pub refusal: Option<String>,
}

impl Draft {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let damaged = |_| Unreadable::Damaged;
        let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
        check_version(version)?;
        serde_json::from_str(text).map_err(damaged)
    }
}

pub(crate) fn check_version(version: u32) -> Result<(), Unreadable> {
    match version {
        1..=VERSION => Ok(()),
        0 => Err(Unreadable::Damaged),
        _ => Err(Unreadable::Newer),
    }
}

/// Gathers the texts of a draft, each once.
#[derive(Default)]
pub(crate) struct TextWriter {
    pub texts: Vec<String>,
    positions: BTreeMap<String, Text>,
}

impl TextWriter {
    pub fn text(&mut self, text: &str) -> Text {
        if !self.positions.contains_key(text) {
            self.positions.insert(text.to_owned(), self.texts.len());
            self.texts.push(text.to_owned());
        }
        self.positions[text]
    }

    pub fn map(&mut self, map: &Files) -> Vec<(String, Text)> {
        let entry = |(name, text): (&String, &String)| (name.clone(), self.text(text));
        map.iter().map(entry).collect()
    }
}

/// Hands out the texts of a draft, up to a limit.
pub(crate) struct TextReader<'a> {
    texts: &'a [String],
    bytes_left: usize,
}

impl<'a> TextReader<'a> {
    pub fn new(texts: &'a [String]) -> Self {
        Self {
            texts,
            bytes_left: MOST_BYTES,
        }
    }

    pub fn text(&mut self, position: Text) -> Result<String, Unreadable> {
        let text = self.texts.get(position).ok_or(Unreadable::Damaged)?;
        let left = self.bytes_left.checked_sub(text.len());
        self.bytes_left = left.ok_or(Unreadable::TooLarge)?;
        Ok(text.clone())
    }

    pub fn map(&mut self, entries: &[(String, Text)]) -> Result<Files, Unreadable> {
        let mut map = Files::new();
        for (name, text) in entries {
            map.insert(name.clone(), self.text(*text)?);
        }
        Ok(map)
    }

    pub fn files(&mut self, entries: &[(String, Text)]) -> Result<Files, Unreadable> {
        check_paths(&mut entries.iter().map(|(path, _)| path))?;
        self.map(entries)
    }
}

pub(crate) fn check_paths(paths: &mut dyn Iterator<Item = &String>) -> Result<(), Unreadable> {
    for (position, path) in paths.enumerate() {
        if position >= MOST_FILES || path.len() > MOST_PATH_BYTES {
            return Err(Unreadable::TooLarge);
        }
    }
    Ok(())
}
