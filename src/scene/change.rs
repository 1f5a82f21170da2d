//! A scene, and the two ways in which it changes: its cluster, or its keys.

use std::sync::Arc;

use anyhow::Result;

use super::cluster::Cluster;
use crate::cache::Version;
use crate::keys::Keys;
use crate::scheme::KeyRole;
use crate::servers::Sentence;

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub cluster: Cluster,
    pub keys: Keys,
    /// The highlighted change, which led to this cluster.
    pub change: Option<Arc<Change>>,
}

#[derive(Debug)]
pub struct Change {
    pub before: Cluster,
    pub cause: Cause,
    /// Such as "D joined".
    pub title: Sentence,
    /// The command that makes it again, if one line can, wherever the file is.
    pub line: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Servers joined or left.
    Membership,
    Weight,
    /// Servers went down or came back.
    Health,
    Hash,
    Other,
}

impl Scene {
    /// Equal for scenes that give the same figures.
    pub fn versions(&self) -> [Option<Version>; 3] {
        let before = self.change.as_ref().map(|change| change.before.version);
        [Some(self.cluster.version), Some(self.keys.version), before]
    }

    /// Edits the cluster, and highlights what that moved. `edit` gives the change its title.
    pub fn change(
        &mut self,
        cause: Cause,
        line: Option<&str>,
        edit: impl FnOnce(&mut Cluster, &Keys) -> Result<Sentence>,
    ) -> Result<()> {
        let before = self.cluster.clone();
        let title = edit(&mut self.cluster, &self.keys)?;
        self.cluster.settle(&self.keys)?;
        self.change = Some(Arc::new(Change { before, cause, title, line: line.map(String::from) }));
        Ok(())
    }

    pub fn edit_keys(&mut self, edit: impl FnOnce(&mut Keys) -> Result<()>) -> Result<()> {
        let before = self.keys.clone();
        edit(&mut self.keys)?;
        self.cluster.check(&self.keys)?;
        self.change.take_if(|change| change.before.check(&self.keys).is_err());
        let is_cut_to_fit = self.cluster.scheme.keys == KeyRole::CutTable;
        if is_cut_to_fit && outgrows(&self.keys, &before, self.cluster.servers.len()) {
            self.cluster.create_table(&self.keys);
            self.change = None;
        }
        Ok(())
    }
}

/// Whether a table that was cut for the keys `before` says next to nothing about the keys now.
fn outgrows(now: &Keys, before: &Keys, servers: usize) -> bool {
    let still_generated = if now.prefix == before.prefix { now.generated } else { 0 };
    let lost = before.generated.saturating_sub(still_generated) as usize;
    let total = now.len_at_most();
    let kept = (before.len_at_most() - lost).min(total);
    let is_batch = total - kept >= servers.max(2);
    is_batch && (kept < servers || kept * 10 < total)
}
