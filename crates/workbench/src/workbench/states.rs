//! The states that came with the reader's files, and which of them is planned against.

use super::{Origin, Workbench};
use crate::file_names::SELECTED_WORKSPACE;
use crate::{Snapshot, StateFiles};
use planlab_core::{Setup, StateLocation};
use std::sync::Arc;

impl Origin {
    /// Where a workspace keeps its state, if that is among those that were brought.
    pub fn state_of(&self, workspace: &str) -> Option<String> {
        match self.setup.state_location(workspace) {
            StateLocation::File(path) => self.states.contains_key(&path).then_some(path),
            _ => None,
        }
    }

    /// A state that came by itself may be any workspace's, even if it is called terraform.tfstate.
    pub fn workspace_of(&self, state: &str) -> Option<&String> {
        let keeps_it = |it: &&String| self.state_of(it).is_some_and(|path| path == state);
        let is_placed = !self.name.is_empty() || state.contains('/');
        self.setup
            .workspaces
            .iter()
            .find(keeps_it)
            .filter(|_| is_placed)
    }

    /// The state to plan against once the reader has chosen a workspace. One that is no
    /// workspace's own, as after `state pull`, stays.
    pub fn state_for(&self, workspace: &str) -> Option<String> {
        let unplaced = self
            .state
            .clone()
            .filter(|it| self.workspace_of(it).is_none());
        let own = self
            .state_of(workspace)
            .filter(|it| self.workspace_of(it).is_some());
        own.or(unplaced)
    }
}

impl Workbench {
    /// None if neither the reader nor the folder names one.
    pub fn workspace(&self) -> Option<&str> {
        let in_file = self.files().get(SELECTED_WORKSPACE).map(|text| text.trim());
        let in_block = || self.origin.as_ref()?.setup.selected_workspace.as_deref();
        let name = self
            .inputs
            .workspace
            .as_deref()
            .or(in_file)
            .or_else(in_block);
        name.filter(|name| !name.is_empty())
    }

    pub fn other_states(&self) -> StateFiles {
        let Some(origin) = &self.origin else {
            return StateFiles::new();
        };
        let mut states = origin.states.clone();
        states.retain(|name, _| Some(name) != origin.state.as_ref());
        states
    }

    pub fn needs_a_choice_of_state(&self) -> bool {
        let origin = self.origin.as_ref();
        origin.is_some_and(|it| it.state.is_none() && !it.choices.is_empty())
    }

    /// Takes in what the folder says about its states, and adds to those that can be chosen.
    pub fn offer_states(&mut self, setup: Setup, choices: Vec<String>) {
        if let Some(origin) = &mut self.origin {
            origin.setup = setup;
            origin.choices.retain(|it| !choices.contains(it));
            origin.choices.extend(choices);
        }
    }

    /// Plans the present files against a state that was brought, or none. The timeline starts
    /// again, and a workspace's state brings its workspace along.
    pub fn use_state(&mut self, name: Option<&str>, world: Arc<Snapshot>) {
        let draft = self.files().clone();
        let Some(origin) = &mut self.origin else {
            return;
        };
        origin.state = name.map(str::to_owned);
        origin.state_left_out = false;
        if let Some(workspace) = name.and_then(|name| origin.workspace_of(name)) {
            self.inputs.workspace = Some(workspace.clone());
        }
        for moments in [&mut self.moments, &mut self.untouched] {
            moments.truncate(1);
            moments[0].is_private = false;
            moments[0].sides[0].world = Some(world.clone());
        }
        self.moments[0].sides[0].edited = draft;
        self.go_to(0);
    }
}
