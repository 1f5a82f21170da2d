//! What a scheme says about itself, and what one with a past remembers.

use std::fmt;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::placement::Placement;
use super::settings::{Parameter, Setting, Settings};
use super::turnover::Turnover;
use crate::keys::{Hashed, Keys, Space, Whiteboard};
use crate::servers::{ServerId, ServerSet, Servers};
use crate::text::Args;

/// A way of placing keys. Start from [`Scheme::plain`], and set what differs.
pub struct Scheme {
    pub name: &'static str,
    /// Who owns a key, in a sentence.
    pub rule: &'static str,
    /// A line for the menu, of at most 64 columns.
    pub brief: &'static str,
    /// Its flaw, to follow "it cannot", in at most 24 columns.
    pub cannot: &'static str,
    pub kind: Kind,
    pub method: Method,
    /// Where a key sits.
    pub space: fn(&Settings) -> Arc<dyn Space>,
    pub shape: Shape,
    /// The name of the view that suits it, which `view ring` shows.
    pub view: &'static str,
    pub keys: KeyRole,
    pub uses: &'static [Setting],
    pub parameters: &'static [&'static Parameter],
    /// The usage and the purpose of each command that [`Table::edited`] takes.
    pub commands: &'static [(&'static str, &'static str)],
    /// Refuses servers or settings that it cannot take, without building anything.
    pub check: fn(&Input) -> Result<()>,
    /// In how many turns its view builds the picture up.
    pub turns: fn(&Input) -> usize,
    /// Reads a real cluster's file into the servers and settings, and gives its table.
    pub load: Option<Loader>,
    pub words: Words,
}

pub type Loader = fn(ClusterFile, &mut Servers, &mut Settings) -> Result<Option<Arc<dyn Table>>>;

#[derive(Clone, Copy)]
pub struct ClusterFile<'a> {
    pub text: &'a str,
    /// The one to load, where the file has several.
    pub data_centre: Option<&'a str>,
}

impl<'a> ClusterFile<'a> {
    /// The text, for a system whose files describe one cluster.
    pub fn whole(self) -> Result<&'a str> {
        ensure!(self.data_centre.is_none(), "this system's files have no data centres to choose");
        Ok(self.text)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Algorithm,
    /// What one real system does.
    Product,
}

pub enum Method {
    /// The servers and settings alone decide.
    Computed(fn(&Input) -> Box<dyn Placement>),
    /// The past counts too: Redis with three servers plus a fourth is not Redis created with
    /// four. This makes the first table, and each table gives the next.
    Remembered(fn(&Input) -> Arc<dyn Table>),
}

/// All that a scheme may look at.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub settings: &'a Settings,
    pub servers: &'a Servers,
    pub keys: &'a Keys,
}

/// How a scheme cuts its space.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Servers put points on it, and a key walks to the next one.
    Points,
    /// A table hands out its stretches.
    Table,
    /// It is not cut at all: neighbouring positions have different owners.
    Scattered,
}

/// What a scene's keys have to do with a key's owner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyRole {
    None,
    /// A new table is cut to fit them.
    CutTable,
    /// They compete for room, so no key can be placed without all the others.
    Compete,
}

/// The scheme's own words for what all schemes have.
pub struct Words {
    /// What a key's position is called.
    pub position: &'static str,
    /// What a row of its lookup table is called.
    pub row: &'static str,
    /// What a newcomer takes, after "D took". `{its}` stands for "its" or "their".
    pub taken: &'static str,
    /// Why keys can move between servers that stayed: if their number changed, and if not.
    pub reshuffled: [&'static str; 2],
    /// What happens to the keys of a server that is down, if they need no copy.
    pub rerouted: Option<&'static str>,
}

impl Words {
    pub const PLAIN: Self = Self {
        position: "hash",
        row: "row",
        taken: "keys from the others",
        reshuffled: ["The layout changed"; 2],
        rerouted: None,
    };

    /// For a table that a rebalance keeps even.
    pub const TABLE: Self = Self { reshuffled: ["The layout was evened out"; 2], ..Self::PLAIN };
}

impl Scheme {
    /// A scheme on the scene's hash, with no settings, commands or files of its own.
    pub const fn plain(name: &'static str, rule: &'static str, method: Method) -> Self {
        Self {
            name,
            rule,
            brief: rule,
            cannot: "",
            kind: Kind::Algorithm,
            method,
            space: |settings| Arc::new(Hashed(settings.hash)),
            shape: Shape::Scattered,
            view: "bins",
            keys: KeyRole::None,
            uses: &[Setting::Hash],
            parameters: &[],
            commands: &[],
            check: |_| Ok(()),
            turns: |_| 0,
            load: None,
            words: Words::PLAIN,
        }
    }

    /// Where the keys sit, heeding the whiteboard if the scheme does.
    pub fn space_for(&self, Input { settings, keys, .. }: &Input) -> Arc<dyn Space> {
        let is_whiteboard = settings.last_position < u32::MAX || !keys.placed.is_empty();
        if is_whiteboard && self.uses(Setting::Circle) {
            return Arc::new(Whiteboard { circle: settings.circle(), placed: keys.placed.clone() });
        }
        (self.space)(settings)
    }

    pub fn uses(&self, setting: Setting) -> bool {
        self.uses.contains(&setting)
    }

    pub fn owns(&self, parameter: &Parameter) -> bool {
        self.parameters.iter().any(|own| own.name() == parameter.name())
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A server that holds no keys of its own, until it is promoted in its master's place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Follower {
    pub replica: ServerId,
    pub master: ServerId,
}

/// What a scheme with a past remembers. A table never changes: it gives its successor.
pub trait Table: fmt::Debug + Send + Sync {
    fn place(&self, input: &Input) -> Box<dyn Placement>;

    /// The table once servers have joined or left, of which some remain.
    fn next(&self, turnover: &Turnover, input: &Input) -> Arc<dyn Table>;

    fn rebalanced(&self, input: &Input) -> Arc<dyn Table> {
        self.next(&Turnover::new(input.servers.ids(), input.servers.ids()), input)
    }

    /// The table once copies have been promoted for the servers that are `down`, if any are.
    fn failed_over(&self, _down: &ServerSet) -> Option<Arc<dyn Table>> {
        None
    }

    /// The table after one of the scheme's commands.
    fn edited(&self, args: &mut Args, servers: &Servers) -> Result<Arc<dyn Table>>;

    /// The commands that turn any table of these servers into this one.
    fn lines(&self, servers: &Servers) -> Vec<String>;

    fn followers(&self) -> &[Follower] {
        &[]
    }

    /// About how much memory it holds.
    fn bytes(&self) -> usize;
}
