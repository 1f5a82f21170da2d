//! A scene with its history and its view: the one place where commands are carried out.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::analysis::{Analysis, Analyst};
use super::history::History;
use super::{Change, Cluster, Command, KeyEdit, Scene, Version, View, ViewEdit};
use crate::scheme::{Layout, Placer, Server, Settings};

/// A scene, and the change that is highlighted on it. Undo restores both.
#[derive(Debug, Clone, Default)]
pub struct Moment {
    pub scene: Scene,
    pub highlight: Option<Arc<Highlight>>,
}

#[derive(Debug)]
pub struct Highlight {
    pub before: Cluster,
    pub change: Change,
}

impl Moment {
    /// Equal for moments that give the same analysis.
    pub fn versions(&self) -> [Option<Version>; 3] {
        let before = self.highlight.as_ref().map(|highlight| highlight.before.version);
        [Some(self.scene.cluster.version), Some(self.scene.keys.version), before]
    }
}

/// All that the screen shows. A lesson keeps one for each step.
#[derive(Debug, Clone, Default)]
pub struct State {
    pub moment: Moment,
    pub view: View,
}

#[derive(Debug, Default)]
pub struct Session {
    state: State,
    history: History,
    notes: Vec<String>,
    analyst: Analyst,
    analysis: RefCell<Option<Arc<Analysis>>>,
}

impl Session {
    /// For playing a file, whose many lines would otherwise each keep a moment alive.
    pub fn with_short_history() -> Self {
        Self { history: History::within(super::limits::FILE_HISTORY_BYTES), ..Self::default() }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn scene(&self) -> &Scene {
        &self.state.moment.scene
    }

    pub fn view(&self) -> &View {
        &self.state.view
    }

    pub fn highlight(&self) -> Option<&Highlight> {
        self.state.moment.highlight.as_deref()
    }

    pub fn selected_server(&self) -> Option<&Server> {
        let servers = &self.scene().cluster.servers;
        self.view().server.as_ref().and_then(|name| servers.get(name)).or_else(|| servers.iter().next_back())
    }

    /// The moments that undo leads back through, oldest first.
    pub fn past(&self) -> impl ExactSizeIterator<Item = &Moment> {
        self.history.past()
    }

    /// Carries a command out. If it fails, nothing has changed.
    pub fn apply(&mut self, command: &Command) -> Result<()> {
        let State { mut moment, mut view } = self.state.clone();
        let mut is_edit = true;
        match command {
            Command::Change(change) => {
                let Scene { cluster, keys, .. } = &mut moment.scene;
                let after = cluster.changed(change, &self.analyst.sorter.text_order(keys))?;
                if after.settings.scheme != cluster.settings.scheme
                    || after.settings.hash != cluster.settings.hash
                {
                    view.zoom = None;
                }
                // The selection follows the change, unless it is pinned by the focus.
                match change {
                    _ if view.focus => {}
                    Change::Servers { .. } => view.server = None,
                    Change::Weight(name, _) => view.server = Some(name.clone()),
                    Change::Down(names) | Change::Up(names) => view.server = names.last().cloned(),
                    _ => {}
                }
                let before = std::mem::replace(cluster, after);
                moment.highlight = Some(Arc::new(Highlight { before, change: change.clone() }));
                view.before = false;
            }
            Command::Amend(edit) => {
                let Scene { cluster, keys, .. } = &mut moment.scene;
                *cluster =
                    cluster.changed(&Change::Table(edit.clone()), &self.analyst.sorter.text_order(keys))?;
            }
            Command::Keys(edit) => {
                let cluster_version = moment.scene.cluster.version;
                self.notes.extend(moment.scene.edit_keys(edit, &self.analyst.sorter)?);
                moment.highlight.take_if(|_| moment.scene.cluster.version != cluster_version);
                if let KeyEdit::Drop(keys) = edit {
                    view.key = keys.last().cloned();
                }
            }
            Command::Mark(name, look) => {
                moment.scene.cluster.servers.dress(name, look)?;
                moment.scene.cluster.version = Version::next();
            }
            Command::Log(step) => {
                Arc::make_mut(&mut moment.scene.partition).take(*step)?;
                view.panel = super::Panel::Log;
            }
            Command::View(edit) => {
                view.edit(edit, &moment.scene)?;
                match edit {
                    ViewEdit::Inspect(Some(key)) | ViewEdit::Explain(key)
                        if moment.scene.keys.id_of(key).is_none() =>
                    {
                        moment.scene.keys.drop_key(key)?;
                    }
                    _ => is_edit = false,
                }
            }
            Command::Dismiss => (moment.highlight, is_edit) = (None, false),
            Command::Reset => (moment, view) = Default::default(),
            Command::Undo | Command::Redo => {
                let (step, word): (fn(&mut History, &mut Moment) -> bool, _) =
                    if *command == Command::Undo { (History::undo, "undo") } else { (History::redo, "redo") };
                ensure!(step(&mut self.history, &mut moment), "there is nothing to {word}");
                is_edit = false;
            }
        }
        view.forget_missing(&moment.scene);
        view.before &= moment.highlight.is_some();
        let old = std::mem::replace(&mut self.state, State { moment, view });
        if is_edit {
            self.history.record(old.moment, &self.state.moment.scene);
        }
        Ok(())
    }

    /// Carries out an early line of a long run in place, which is quick but ends the history.
    /// The run's last lines set the highlight.
    pub(super) fn load(&mut self, command: Command) -> Result<()> {
        self.history.forget();
        let Scene { cluster, keys, .. } = &mut self.state.moment.scene;
        match command {
            Command::Keys(KeyEdit::Drop(mut dropped)) => {
                keys.list(&dropped, None)?;
                self.state.view.key = dropped.pop();
                Ok(())
            }
            Command::Keys(KeyEdit::Hits(key, hits)) => keys.list(&[key], Some(hits)),
            Command::Change(Change::Table(edit)) | Command::Amend(edit) => {
                cluster.version = Version::next();
                cluster.edit_table(&edit)
            }
            other => self.apply(&other),
        }
    }

    /// Starts over from `state`, with no history.
    pub fn restart(&mut self, state: State) {
        self.state = state;
        self.state.view.forget_missing(&self.state.moment.scene);
        self.history = History::default();
    }

    /// Goes to `state` as an edit that can be undone.
    pub fn go_to(&mut self, state: State) {
        let old = std::mem::replace(&mut self.state, state);
        self.history.record(old.moment, &self.state.moment.scene);
        self.history.keep_last();
    }

    /// What the user should be told about the commands so far.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// How many keys and vnodes have been read or placed.
    pub fn work(&self) -> u64 {
        self.analyst.sorter.charge(0)
    }

    /// Who holds what now, without sorting or counting any keys.
    pub fn layout(&self) -> Arc<Layout> {
        self.analyst.layout(&self.scene().cluster, &self.scene().keys)
    }

    /// Gets the keys ready, in the background, for settings that may come next.
    pub fn prepare_for(&self, settings: &Settings) {
        self.analyst.sorter.sort_ahead(&self.scene().keys, Placer::of(settings));
    }

    /// Every figure about the present moment, worked out once.
    pub fn analysis(&self) -> Arc<Analysis> {
        let mut cached = self.analysis.borrow_mut();
        // A stale analysis goes first, so that its sorted keys can be reused in place.
        cached.take_if(|analysis| analysis.moment.versions() != self.state.moment.versions());
        cached.get_or_insert_with(|| Arc::new(self.analyst.analyse(&self.state.moment))).clone()
    }

    pub(super) fn analyst(&self) -> &Analyst {
        &self.analyst
    }
}
