//! A state with its history: the one place where commands are carried out.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::commands;
use super::effect::Effect;
use super::history::History;
use super::state::State;
use super::view::ViewState;

use crate::scene::Scene;

#[derive(Debug, Default)]
pub struct Session {
    state: State,
    history: History,
    notes: Vec<String>,
}

impl Session {
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn scene(&self) -> &Scene {
        &self.state.scene
    }

    pub fn view(&self) -> &ViewState {
        &self.state.view
    }

    /// The states that undo leads back through, oldest first.
    pub fn past(&self) -> impl ExactSizeIterator<Item = &State> {
        self.history.past()
    }

    /// Runs a line that may only edit the scene or its view.
    pub fn apply(&mut self, line: &str) -> Result<()> {
        match self.run(line, Path::new(""))? {
            Effect::Directive(_) => bail!("this command belongs in a lesson file"),
            Effect::Request(_) => bail!("this command works only at the visualizer's prompt"),
            _ => Ok(()),
        }
    }

    /// Runs any line. A directive or a request is left to the caller.
    pub fn run(&mut self, line: &str, folder: &Path) -> Result<Effect> {
        self.perform(|state| commands::run(line, folder, state))
    }

    /// Runs a command's function. If it fails, nothing has changed.
    pub fn perform(
        &mut self,
        command: impl FnOnce(&mut State) -> Result<Effect>,
    ) -> Result<Effect> {
        let mut state = self.state.clone();
        let effect = command(&mut state)?;
        // A line has recorded itself by now, but a flag has none.
        state.record(None)?;
        match &effect {
            Effect::Edited => self.history.record(self.state.clone(), &state),
            Effect::EditedWithNote(note) => {
                self.history.record(self.state.clone(), &state);
                // A file may give the same cause on many lines.
                if !self.notes.contains(note) {
                    self.notes.push(note.clone());
                }
            }
            Effect::Undo => ensure!(self.history.undo(&mut state), "there is nothing to undo"),
            Effect::Redo => ensure!(self.history.redo(&mut state), "there is nothing to redo"),
            Effect::Looked | Effect::Directive(_) | Effect::Request(_) => {}
        }
        state.view.forget_missing(&state.scene);
        self.state = state;
        Ok(effect)
    }

    /// Lets time pass without an edit, so that undo leads to just before the last change.
    pub fn let_pass(&mut self, seconds: u32) -> Result<()> {
        self.perform(|state| state.run(seconds).map(|()| Effect::Looked)).map(drop)
    }

    /// Starts over from `state`, with no history.
    pub fn restart(&mut self, mut state: State) {
        state.view.forget_missing(&state.scene);
        self.state = state;
        self.history = History::default();
    }

    /// Goes to `state` as an edit that can always be undone.
    pub fn go_to(&mut self, state: State) {
        let old = std::mem::replace(&mut self.state, state);
        self.history.record(old, &self.state);
        self.history.keep_last();
    }

    /// What the user should be told about the commands so far.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }
}
