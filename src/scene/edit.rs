//! What each edit does to a scene. Edits work on a copy, so a failed one leaves no trace.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::keys::Keys;
use super::sorted::Sorter;
use super::{Change, Cluster, KeyEdit, Newcomer, Scene, Servers, TableEdit, Version, limits};
use crate::scheme::range::KeyOrder;
use crate::scheme::redis::Follower;
use crate::scheme::{Scheme, Settings, Table, couchbase, redis};
use crate::text::{KeyFile, LineReader, quoted};

impl Scene {
    /// Returns what the user should be told.
    pub(super) fn edit_keys(&mut self, edit: &KeyEdit, sorter: &Sorter) -> Result<Option<String>> {
        let (before, mut note) = (self.keys.clone(), None);
        match edit {
            KeyEdit::Drop(keys) => keys.iter().try_for_each(|key| self.keys.drop_key(key))?,
            KeyEdit::Generate { count, prefix } => self.keys.generate(*count, prefix)?,
            KeyEdit::Read(path) => {
                let mut file = KeyFile::open(path)?;
                sorter.charge(self.keys.read(&mut file)?);
                note = file.note();
            }
            KeyEdit::Hits(key, hits) => self.keys.set_hits(key, *hits)?,
            KeyEdit::Skew(skew) => self.keys.set_skew(*skew),
            KeyEdit::Clear => self.keys = Keys::default(),
        }
        let servers = self.cluster.servers.len();
        if self.cluster.settings.scheme == Scheme::Range && outgrows(&self.keys, &before, servers) {
            self.cluster.create_table(&sorter.text_order(&self.keys));
        }
        Ok(note)
    }
}

/// Whether ranges that were cut for the keys `before` say next to nothing about the keys now.
fn outgrows(now: &Keys, before: &Keys, servers: usize) -> bool {
    let lost = if now.prefix == before.prefix {
        before.generated.saturating_sub(now.generated)
    } else {
        before.generated
    };
    let kept = (before.id_bound() - lost as usize).min(now.id_bound());
    let is_batch = now.id_bound() - kept >= servers.max(2);
    is_batch && (kept < servers || kept * 10 < now.id_bound())
}

impl Cluster {
    pub(super) fn changed(&self, change: &Change, keys: &dyn KeyOrder) -> Result<Self> {
        let mut next = self.clone();
        match change {
            Change::Servers { remove, add } => {
                let mut servers = self.servers.clone();
                servers.change(remove, add)?;
                next = self.with_servers(servers, keys);
            }
            Change::ReplaceServers(newcomers) => {
                next.servers = Servers::default();
                next.servers.change(&[], newcomers)?;
                next.create_table(keys);
            }
            Change::Weight(name, weight) => next.servers.update(name, |server| server.weight = *weight)?,
            Change::Down(names) | Change::Up(names) => {
                let down = matches!(change, Change::Down(_));
                for name in names {
                    let state = if down { "down" } else { "up" };
                    ensure!(next.servers.find(name)?.down != down, "{} is {state} already", quoted(name));
                    next.servers.update(name, |server| server.down = down)?;
                }
            }
            Change::Tokens(name, tokens) => {
                next.servers.update(name, |server| server.tokens = tokens[..].into())?
            }
            Change::Vnodes(vnodes) => next.settings.vnodes = *vnodes,
            Change::Hash(hash) => next.settings.hash = *hash,
            Change::Scheme(scheme) => {
                next = self.with_settings(Settings { scheme: *scheme, ..self.settings }, keys)
            }
            Change::VBuckets(count) => {
                next = self.with_settings(Settings { vbuckets: *count, ..self.settings }, keys)
            }
            Change::Replicas(replicas) => {
                next.settings.replicas = *replicas;
                if matches!(self.table, Table::Map(_)) && *replicas != self.settings.replicas {
                    next = next.with_servers(self.servers.clone(), keys);
                }
            }
            Change::Rebalance => match self.table {
                Table::None => bail!("{} has no table to rebalance", self.settings.scheme),
                Table::Ranges(_) => next.create_table(keys),
                _ => next = self.with_servers(self.servers.clone(), keys),
            },
            Change::Cluster(path) => next.load(path)?,
            Change::Table(edit) => next.edit_table(edit)?,
        }
        next.fail_over();
        next.check_vnodes()?;
        next.version = Version::next();
        Ok(next)
    }

    pub(super) fn check_vnodes(&self) -> Result<()> {
        let keep_tokens = self.settings.scheme == Scheme::Cassandra;
        limits::VNODES.check(self.servers.total_vnodes(self.settings.points_per_weight(), keep_tokens))
    }

    /// Promotes the replicas of servers that are down, where the system would.
    pub(super) fn fail_over(&mut self) {
        self.table.fail_over(|| self.servers.down_ids());
    }

    /// The servers that can hold keys of their own, which a Redis replica cannot.
    pub fn masters(&self) -> impl Iterator<Item = &crate::scheme::Server> {
        let replicas = self.table.replicas();
        self.servers.iter().filter(move |server| !replicas.has(server.id))
    }

    /// Another scheme, or another number of vBuckets, is a new cluster.
    pub(super) fn with_settings(&self, settings: Settings, keys: &dyn KeyOrder) -> Self {
        let mut next = Self { settings, version: Version::next(), ..self.clone() };
        let resized = settings.scheme == Scheme::Couchbase && settings.vbuckets != self.settings.vbuckets;
        if settings.scheme != self.settings.scheme || resized {
            next.create_table(keys);
        }
        next.fail_over();
        next
    }

    /// The cluster once its table has followed the servers. If none remains it is a new cluster.
    pub(super) fn with_servers(&self, servers: Servers, keys: &dyn KeyOrder) -> Self {
        let mut next = Self { servers, version: Version::next(), ..self.clone() };
        if self.servers.iter().any(|server| next.servers.get(&server.name).is_some()) {
            next.table = self.table.next(
                &self.settings,
                self.servers.ids(),
                next.servers.ids(),
                || next.servers.down_ids(),
                keys,
            );
        } else {
            next.create_table(keys);
        }
        next
    }

    fn create_table(&mut self, keys: &dyn KeyOrder) {
        self.table = Table::create(&self.settings, self.servers.ids(), keys);
        self.version = Version::next();
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        let parse = match self.settings.scheme {
            Scheme::Redis => redis::parse_nodes,
            Scheme::Couchbase => couchbase::parse_bucket,
            other => bail!("a cluster file needs the scheme redis or couchbase, not {other}"),
        };
        let text = LineReader::open(path)?.read_all(limits::CLUSTER_FILE_BYTES)?;
        let in_file = || path.display().to_string();
        let real = parse(&text, limits::SERVERS.most as usize).with_context(in_file)?;

        let leavers: Vec<String> = self.servers.iter().map(|server| server.name.to_string()).collect();
        let newcomers: Vec<Newcomer> = real.names.iter().map(|name| Newcomer::named(name)).collect();
        self.servers.change(&leavers, &newcomers).with_context(in_file)?;
        for down in real.down {
            self.servers.update(&real.names[down.index()], |server| server.down = true)?;
        }

        self.table = real.table.renumbered(|id| self.servers.ids()[id.index()]);
        if let Table::Map(map) = &self.table {
            limits::REPLICAS.check(map.width as u64).with_context(in_file)?;
            (self.settings.replicas, self.settings.vbuckets) = (map.width as u32, map.rows().len() as u32);
        }
        Ok(())
    }

    pub(super) fn edit_table(&mut self, edit: &TableEdit) -> Result<()> {
        let id = |name: &str| self.servers.find(name).map(|server| server.id);
        let id_or_none = |name: &Option<String>| name.as_deref().map(id).transpose();
        match (edit, &mut self.table) {
            (TableEdit::Slots(name, runs), Table::Slots(slots)) => {
                let (slots, master) = (Arc::make_mut(slots), id_or_none(name)?);
                runs.iter().for_each(|run| slots.owners[run.clone()].fill(master));
                slots.followers.retain(|follower| Some(follower.replica) != master);
            }
            (TableEdit::Follows { replica: name, master }, Table::Slots(slots)) => {
                let (slots, replica, master) = (Arc::make_mut(slots), id(name)?, id(master)?);
                ensure!(replica != master, "a server cannot follow itself");
                ensure!(
                    !slots.owners.contains(&Some(replica)),
                    "{} holds slots, so it is a master",
                    quoted(name)
                );

                slots.followers.retain(|follower| follower.replica != replica);
                slots.followers.push(Follower { replica, master });
            }
            (TableEdit::MapRows(vbuckets, names), Table::Map(map)) => {
                let map = Arc::make_mut(map);
                let mut row = names.iter().map(id_or_none).collect::<Result<Vec<_>>>()?;
                ensure!(*vbuckets.end() < map.rows().len(), "the last vBucket is {}", map.rows().len() - 1);
                ensure!(row.len() <= map.width, "the row has more servers than `replicas {}`", map.width);
                let is_repeat = |copy: usize| row[copy].is_some() && row[..copy].contains(&row[copy]);
                ensure!(!(0..row.len()).any(is_repeat), "a row cannot list a server twice");
                row.resize(map.width, None);
                vbuckets
                    .clone()
                    .for_each(|vbucket| map.cells[vbucket * row.len()..][..row.len()].copy_from_slice(&row));
                map.generated = false;
            }
            (TableEdit::MapGenerated, Table::Map(map)) => Arc::make_mut(map).generated = true,
            (TableEdit::Range { server, start }, Table::Ranges(ranges)) => {
                Arc::make_mut(ranges).set_start(id(server)?, start)
            }
            (TableEdit::Slots(..) | TableEdit::Follows { .. }, _) => bail!("this needs the scheme redis"),
            (TableEdit::MapRows(..) | TableEdit::MapGenerated, _) => bail!("this needs the scheme couchbase"),
            (TableEdit::Range { .. }, _) => bail!("this needs the scheme range"),
        }
        Ok(())
    }
}
