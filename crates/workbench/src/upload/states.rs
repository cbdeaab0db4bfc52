//! Which of an upload's states might be the configuration's, and whether that is beyond doubt.

use super::{BACKEND_SETTINGS, Entry, SortedUpload, text_as};
use crate::DEFAULT_WORKSPACE;
use planlab_core::{FileKind, Message, Setup, StateLocation};

impl SortedUpload {
    pub(super) fn take_state(
        &mut self,
        entry: &Entry,
        path: String,
        found: FileKind,
    ) -> Result<bool, Vec<Message>> {
        let is_backup = path.ends_with(".backup") && !(entry.is_loose && self.states.is_empty());
        if is_backup || self.states.contains_key(&path) || path.ends_with(".lock.info") {
            return Ok(false);
        }
        let text = match text_as(FileKind::State, entry, found) {
            Ok(text) => text,
            // It names the backend. It may hold that one's credentials, so it stays out of the files.
            Err(_) if path == BACKEND_SETTINGS => String::from_utf8_lossy(&entry.bytes).into(),
            Err(_) if path.starts_with("../") || path.contains(".terraform/") => return Ok(false),
            Err(messages) => return Err(messages),
        };
        if entry.is_loose {
            self.loose_states.push(path.clone());
        } else if found == FileKind::State {
            self.whole_states.push(path.clone());
        }
        self.states.insert(path, text);
        Ok(true)
    }

    /// The states for the reader to choose from.
    pub fn state_choices(&self, setup: &Setup) -> Vec<String> {
        let mut choices = self.loose_states.clone();
        choices.extend(self.workspace_states(setup));
        choices.extend(self.unplaced_states(setup));
        choices
    }

    /// The state to plan against without asking, if there is no doubt about it.
    pub fn certain_state(&self, setup: &Setup) -> Option<String> {
        let only = |states: Vec<String>| <[String; 1]>::try_from(states).ok().map(|[it]| it);
        if !self.loose_states.is_empty() {
            return only(self.loose_states.clone());
        }
        // With a remote backend, a state in the folder may be left over from before.
        if setup.backend.is_some() {
            return None;
        }
        match &setup.selected_workspace {
            None => only(self.state_choices(setup)),
            Some(_) if !self.unplaced_states(setup).is_empty() => None,
            Some(workspace) => self.state_of(setup, workspace),
        }
    }

    fn state_of(&self, setup: &Setup, workspace: &str) -> Option<String> {
        let StateLocation::File(path) = setup.state_location(workspace) else {
            return None;
        };
        (self.states.contains_key(&path) && !self.loose_states.contains(&path)).then_some(path)
    }

    fn workspace_states(&self, setup: &Setup) -> Vec<String> {
        let named = setup
            .workspaces
            .iter()
            .filter(|it| *it != DEFAULT_WORKSPACE);
        let all = [DEFAULT_WORKSPACE]
            .into_iter()
            .chain(named.map(String::as_str));
        all.filter_map(|it| self.state_of(setup, it)).collect()
    }

    /// The states that belong to no workspace, and are not in another configuration's folder.
    fn unplaced_states(&self, setup: &Setup) -> Vec<String> {
        let own = self.workspace_states(setup);
        let is_near = |path: &String| {
            self.project.is_none()
                || !path.contains('/')
                || path.starts_with("terraform.tfstate.d/")
                || setup.other_states.contains(path)
        };
        let stray = self
            .whole_states
            .iter()
            .filter(|it| is_near(it) && !own.contains(it));
        stray.cloned().collect()
    }
}
