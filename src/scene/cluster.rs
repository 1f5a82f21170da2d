//! All that decides who holds a key: a scheme, its settings, the servers and any table.

use std::sync::Arc;

use anyhow::Result;
use strum::VariantArray;

use crate::cache::Version;
use crate::keys::Keys;
use crate::limits;
use crate::scheme::{
    Follower, Input, Layout, Method, SCHEMES, Scheme, Setting, Settings, Table, Turnover,
};
use crate::servers::{Newcomer, Server, ServerId, ServerSet, Servers};

#[derive(Debug, Clone)]
pub struct Cluster {
    pub scheme: &'static Scheme,
    pub settings: Settings,
    pub servers: Servers,
    /// What a scheme with a past remembers.
    pub table: Option<Arc<dyn Table>>,
    pub version: Version,
}

impl Default for Cluster {
    fn default() -> Self {
        Self {
            scheme: SCHEMES[0],
            settings: Settings::default(),
            servers: Servers::default(),
            table: None,
            version: Version::default(),
        }
    }
}

impl Cluster {
    pub fn input<'a>(&'a self, keys: &'a Keys) -> Input<'a> {
        Input { settings: &self.settings, servers: &self.servers, keys }
    }

    pub fn layout(&self, keys: &Keys) -> Layout {
        let input = self.input(keys);
        let placement = match (&self.table, &self.scheme.method) {
            (Some(table), _) => table.place(&input),
            (None, Method::Computed(place)) => place(&input),
            (None, Method::Remembered(create)) => create(&input).place(&input),
        };
        limits::count_work(2 * placement.row_count());
        Layout::new(self.scheme.space_for(&input), placement, self.servers.clone())
    }

    /// Starts over, as if the cluster had been created with these very servers.
    pub fn create_table(&mut self, keys: &Keys) {
        self.table = match self.scheme.method {
            Method::Computed(_) => None,
            Method::Remembered(create) => Some(create(&self.input(keys))),
        };
        self.version = Version::next();
    }

    pub fn set_scheme(&mut self, scheme: &'static Scheme, keys: &Keys) {
        if std::mem::replace(&mut self.scheme, scheme) != scheme {
            self.create_table(keys);
        }
    }

    /// Lets the table follow the servers. If none of the old ones remains, it is a new cluster.
    pub fn set_servers(&mut self, servers: Servers, keys: &Keys) {
        let old = std::mem::replace(&mut self.servers, servers);
        match &self.table {
            Some(table) if old.iter().any(|server| self.servers.get(&server.name).is_some()) => {
                let turnover = Turnover::new(old.ids(), self.servers.ids());
                self.table = Some(table.next(&turnover, &self.input(keys)));
            }
            _ => self.create_table(keys),
        }
    }

    /// Removes and adds servers as one change.
    pub fn swap(&mut self, remove: &[String], add: &[Newcomer], keys: &Keys) -> Result<()> {
        let mut servers = self.servers.clone();
        servers.change(remove, add)?;
        self.set_servers(servers, keys);
        Ok(())
    }

    /// Ends an edit: replicas take over where the system would let them, and limits are checked.
    pub fn settle(&mut self, keys: &Keys) -> Result<()> {
        if let Some(table) = &mut self.table
            && let down = self.servers.down_ids()
            && !down.is_empty()
            && let Some(next) = table.failed_over(&down)
        {
            *table = next;
        }
        self.version = Version::next();
        self.check(keys)
    }

    /// Refuses what the scheme cannot take.
    pub fn check(&self, keys: &Keys) -> Result<()> {
        (self.scheme.check)(&self.input(keys))
    }

    /// In how many turns the scheme's view builds its picture up.
    pub fn turns(&self, keys: &Keys) -> usize {
        (self.scheme.turns)(&self.input(keys))
    }

    /// The same servers, created under another scheme. Followers take no part.
    pub fn under(&self, scheme: &'static Scheme, keys: &Keys) -> Result<Self> {
        let mut other = Self { servers: self.without_followers(&self.servers), ..self.clone() };
        other.set_scheme(scheme, keys);
        other.settle(keys)?;
        Ok(other)
    }

    /// `servers`, less those that only follow a master in this cluster.
    pub fn without_followers(&self, servers: &Servers) -> Servers {
        let followers = self.followers().iter().filter_map(|pair| servers.with_id(pair.replica));
        let names: Vec<String> = followers.map(|server| server.name.to_string()).collect();
        let mut masters = servers.clone();
        masters.change(&names, &[]).expect("they are there");
        masters
    }

    /// The servers that can hold keys of their own.
    pub fn masters(&self) -> impl Iterator<Item = &Server> {
        let followers: ServerSet = self.followers().iter().map(|pair| pair.replica).collect();
        self.servers.iter().filter(move |server| !followers.has(server.id))
    }

    pub fn master_of(&self, replica: ServerId) -> Option<ServerId> {
        self.followers().iter().find(|pair| pair.replica == replica).map(|pair| pair.master)
    }

    /// Whether the circle is small enough to put things on by hand.
    pub fn is_whiteboard(&self) -> bool {
        self.scheme.uses(Setting::Circle) && self.settings.last_position < 1000
    }

    /// How many copies of each key the scheme keeps.
    pub fn copies(&self) -> usize {
        if self.scheme.uses(Setting::Replicas) { self.settings.replicas as usize } else { 1 }
    }

    /// The weight that the scheme goes by.
    pub fn weight_of(&self, server: &Server) -> u32 {
        if self.scheme.uses(Setting::Weight) { server.weight } else { 1 }
    }

    /// The settings that differ from those of `other` to no effect, since the scheme ignores them.
    pub fn idle_differences(&self, other: &Self) -> Vec<&'static str> {
        let ignored = Setting::VARIANTS.iter().copied().filter(|&it| !self.scheme.uses(it));
        let shared = ignored.filter(|&setting| self.differs_in(other, setting));
        let parameters = crate::scheme::parameters().filter(|parameter| {
            !self.scheme.owns(parameter)
                && self.settings.get(parameter) != other.settings.get(parameter)
        });
        shared.map(Setting::name).chain(parameters.map(|parameter| parameter.name())).collect()
    }

    pub fn differs_in(&self, other: &Self, setting: Setting) -> bool {
        let differs = |new: &Server| {
            let old = other.servers.get(&new.name);
            match setting {
                Setting::Circle => *new.positions != *old.map_or(&[][..], |old| &old.positions),
                Setting::Tokens => *new.tokens != *old.map_or(&[][..], |old| &old.tokens),
                Setting::Weight => new.weight != old.map_or(1, |old| old.weight),
                Setting::Zone => new.zone.as_ref() != old.and_then(|old| old.zone.as_ref()),
                Setting::Hash | Setting::Vnodes | Setting::Replicas => false,
            }
        };
        match setting {
            Setting::Hash => self.settings.hash != other.settings.hash,
            Setting::Vnodes => self.settings.vnodes != other.settings.vnodes,
            Setting::Replicas => self.settings.replicas != other.settings.replicas,
            Setting::Circle if self.settings.last_position != other.settings.last_position => true,
            _ => self.servers.iter().any(differs),
        }
    }

    fn followers(&self) -> &[Follower] {
        self.table.as_ref().map_or(&[], |table| table.followers())
    }
}
