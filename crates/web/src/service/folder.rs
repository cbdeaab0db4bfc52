//! A scene's files and states as the planner reads them, with a record of what it asked for.

use crate::binary;
use crate::protocol::{Reads, Scene, StateFiles};
use planlab_core::Folder;
use planlab_lesson::Files;
use std::cell::RefCell;
use std::collections::BTreeSet;

pub struct SceneFolder<'a> {
    files: &'a Files,
    states: &'a StateFiles,
    reads: RefCell<Reads>,
}

impl<'a> SceneFolder<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        Self {
            files: &scene.files,
            states: &scene.other_states,
            reads: RefCell::default(),
        }
    }

    pub fn of_applied(scene: &'a Scene) -> Self {
        Self {
            files: &scene.applied,
            ..Self::of(scene)
        }
    }

    pub fn into_reads(self) -> Reads {
        self.reads.into_inner()
    }
}

impl Folder for SceneFolder<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let Some(text) = self.files.get(path) else {
            return self.states.get(path).map(|text| text.as_bytes().to_vec());
        };
        self.reads.borrow_mut().files.insert(path.to_owned());
        binary::to_bytes(text)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.reads.borrow_mut().folders.insert(folder.to_owned());
        let paths = self.files.keys().chain(self.states.keys());
        let inside = paths.filter_map(|path| match folder {
            "" => Some(path.as_str()),
            _ => path.strip_prefix(folder)?.strip_prefix('/'),
        });
        let names = inside.filter_map(|rest| rest.split_inclusive('/').next());
        let names: BTreeSet<&str> = names.filter(|name| *name != "../").collect();
        names.into_iter().map(str::to_owned).collect()
    }
}
