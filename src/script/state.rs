//! All that the screen shows. Commands edit a copy of it, so a failed one leaves no trace.

use std::sync::Arc;

use anyhow::Result;

use super::effect::Effect;
use super::view::ViewState;
use crate::keys::Keys;
use crate::scene::{Cause, Cluster, Scene};
use crate::servers::{Sentence, Server};
use crate::sim::partition::Partition;
use crate::sim::traffic::Traffic;

#[derive(Debug, Clone, Default)]
pub struct State {
    pub scene: Scene,
    pub partition: Arc<Partition>,
    pub traffic: Traffic,
    pub view: ViewState,
}

impl State {
    /// Whether both would save alike, apart from the view and the highlight.
    pub fn has_content_of(&self, other: &Self) -> bool {
        self.scene.cluster.version == other.scene.cluster.version
            && self.scene.keys.version == other.scene.keys.version
            && self.partition == other.partition
            && self.traffic == other.traffic
    }

    pub fn selected_server(&self) -> Option<&Server> {
        let servers = &self.scene.cluster.servers;
        let selected = self.view.server.as_ref().and_then(|name| servers.get(name));
        selected.or_else(|| servers.iter().next_back())
    }

    /// Like [`Scene::change`], and turns the view to the result.
    pub fn change(
        &mut self,
        cause: Cause,
        line: Option<&str>,
        edit: impl FnOnce(&mut Cluster, &Keys) -> Result<Sentence>,
    ) -> Result<Effect> {
        let space = |cluster: &Cluster| (cluster.scheme, cluster.settings.hash);
        let old_space = space(&self.scene.cluster);
        self.scene.change(cause, line, edit)?;
        if space(&self.scene.cluster) != old_space {
            self.view.zoom = None;
        }
        self.view.before = false;
        self.view.turn = None;
        Ok(Effect::Edited)
    }

    pub fn edit_keys(&mut self, edit: impl FnOnce(&mut Keys) -> Result<()>) -> Result<Effect> {
        self.scene.edit_keys(edit)?;
        Ok(Effect::Edited)
    }

    /// Lets simulated time pass.
    pub fn run(&mut self, seconds: u32) -> Result<()> {
        self.traffic.timeline.run(seconds, &self.scene, self.traffic.sizes)
    }

    /// Puts an edit on the traffic's timeline, with the line that makes it again.
    pub fn record(&mut self, line: Option<&str>) -> Result<()> {
        self.traffic.timeline.record(&self.scene, self.traffic.sizes, line)
    }

    /// Moves the selection to the subject of a change, unless the focus pins it.
    pub fn follow(&mut self, server: Option<&String>) {
        if !self.view.focus {
            self.view.server = server.cloned();
        }
    }
}
