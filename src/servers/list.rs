//! A scene's servers. Persistent maps make a copy free, so history and long scripts are cheap.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use rpds::{HashTrieMapSync, RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::looks::Looks;
use super::server::{Look, Server, ServerId, ServerSet};
use crate::limits;
use crate::text::args::count;
use crate::text::words::{Word, in_quotes, quote};
use crate::text::{did_you_mean, lists, quoted};

/// A server that is about to join.
#[derive(Debug, Clone, PartialEq)]
pub struct Newcomer {
    pub name: String,
    pub weight: u32,
}

impl Newcomer {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), weight: 1 }
    }

    /// Reads a list in which each is `NAME` or `NAME=WEIGHT`.
    pub fn list(words: &[Word]) -> Result<Vec<Self>> {
        let newcomer = |item: &String| {
            let (name, weight) = item.split_once('=').unwrap_or((item, "1"));
            check_name(name, "server")?;
            let weight = count(weight, 1, &limits::VNODES)
                .with_context(|| format!("the weight of {}", quoted(name)))?;
            Ok(Self { name: name.to_owned(), weight: weight as u32 })
        };
        lists::names(words)?.iter().map(newcomer).collect()
    }

    /// The word that [`Newcomer::list`] reads back as this one.
    pub fn word(&self) -> String {
        match self.weight {
            // After another's weight, a bare number would read as more of its digits.
            1 if self.name.len() == 3 && self.name.parse::<u16>().is_ok() => in_quotes(&self.name),
            1 => quote(&self.name).into_owned(),
            weight => format!("{}={weight}", quote(&self.name)),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Servers {
    by_id: RedBlackTreeMapSync<ServerId, Server>,
    id_of: HashTrieMapSync<Arc<str>, ServerId>,
    turns: u64,
    /// In the order in which they joined.
    ids: Arc<Vec<ServerId>>,
    down: RedBlackTreeSetSync<ServerId>,
    free_ids: RedBlackTreeSetSync<ServerId>,
    ids_made: usize,
    looks: Looks,
    tokens: RedBlackTreeSetSync<i64>,
    /// How many servers each zone has.
    zones: RedBlackTreeMapSync<Arc<str>, usize>,
    total_weight: u64,
    /// The part of `total_weight` on servers with tokens of their own.
    weight_with_tokens: u64,
    placed_vnodes: u64,
}

impl std::ops::Index<ServerId> for Servers {
    type Output = Server;

    fn index(&self, id: ServerId) -> &Server {
        &self.by_id[&id]
    }
}

impl Servers {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// In the order in which they joined.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Server> + Clone {
        self.ids.iter().map(|&id| &self[id])
    }

    /// In the order in which they joined.
    pub fn ids(&self) -> &[ServerId] {
        &self.ids
    }

    /// The length of a list that has a place for each server's id.
    pub fn id_bound(&self) -> usize {
        ServerId::bound(self.ids.iter().copied())
    }

    pub fn down_ids(&self) -> ServerSet {
        self.down.iter().copied().collect()
    }

    pub fn get(&self, name: &str) -> Option<&Server> {
        self.by_id.get(self.id_of.get(name)?)
    }

    pub fn with_id(&self, id: impl Into<Option<ServerId>>) -> Option<&Server> {
        self.by_id.get(&id.into()?)
    }

    /// A server's name as a command takes it, or `-` for none.
    pub fn word(&self, id: impl Into<Option<ServerId>>) -> String {
        self.with_id(id).map_or("-".into(), |server| quote(&server.name).into_owned())
    }

    /// The inverse of [`Servers::word`].
    pub fn id_or_none(&self, name: &str) -> Result<Option<ServerId>> {
        Ok(if name == "-" { None } else { Some(self.find(name)?.id) })
    }

    pub fn find(&self, name: &str) -> Result<&Server> {
        let hint = || did_you_mean(name, self.iter().map(|server| &server.name));
        self.get(name).with_context(|| format!("there is no server {}{}", quoted(name), hint()))
    }

    /// The names of the zones, in order.
    pub fn zones(&self) -> impl Iterator<Item = &Arc<str>> {
        self.zones.keys()
    }

    /// The servers without a zone count as one more.
    pub fn zone_count(&self) -> usize {
        self.zones.size() + usize::from(self.zones.values().sum::<usize>() < self.len())
    }

    /// The server of this name, or else the servers of this zone.
    pub fn named_or_in_zone(&self, name: &str) -> Result<Vec<&Server>> {
        if self.zones.contains_key(name) {
            return Ok(self.iter().filter(|server| server.zone.as_deref() == Some(name)).collect());
        }
        if self.get(name).is_none() && !self.zones.is_empty() {
            let known = self.zones().chain(self.iter().map(|server| &server.name));
            bail!("there is no server or zone {}{}", quoted(name), did_you_mean(name, known));
        }
        Ok(vec![self.find(name)?])
    }

    pub fn set_zone(&mut self, name: &str, zone: Option<&str>) -> Result<()> {
        if let Some(zone) = zone {
            check_name(zone, "zone")?;
            let is_free = self.get(zone).is_none();
            ensure!(is_free, "{} is a server, so it cannot be a zone", quoted(zone));
        }
        self.update(name, |server| server.zone = zone.map(Arc::from))
    }

    pub fn total_weight(&self) -> u64 {
        self.total_weight
    }

    pub fn has_weights(&self) -> bool {
        self.total_weight > self.len() as u64
    }

    /// The vnodes of all, where those with tokens of their own may `keep_tokens`.
    pub fn total_vnodes(&self, per_weight: u32, keep_tokens: bool) -> u64 {
        let (kept_weight, tokens) =
            if keep_tokens { (self.weight_with_tokens, self.tokens.size()) } else { (0, 0) };
        (self.total_weight - kept_weight) * u64::from(per_weight) + tokens as u64
    }

    pub fn placed_vnodes(&self) -> u64 {
        self.placed_vnodes
    }

    /// A name for the next server: a free letter, or else a number.
    pub fn unused_name(&self) -> String {
        let letters =
            ('A'..='Z').map(String::from).filter(|letter| self.looks.wearer(letter).is_none());
        let numbered = (self.len() + 1..).map(|number| format!("S{number}"));
        let mut names = letters.chain(numbered);
        names.find(|name| self.get(name).is_none()).expect("numbers do not run out")
    }

    /// Removes and adds as one change. A name in both lists is the same server, and goes last.
    pub fn change(&mut self, remove: &[String], add: &[Newcomer]) -> Result<()> {
        let before = self.clone();
        for name in remove {
            let id = self.find(name)?.id;
            let place = self.ids.iter().position(|&other| other == id).expect("it was found");
            Arc::make_mut(&mut self.ids).remove(place);
            self.id_of.remove_mut(name.as_str());
            self.by_id.remove_mut(&id);
        }
        limits::SERVERS.check((self.len() + add.len()) as u64)?;
        for Newcomer { name, weight } in add {
            check_name(name, "server")?;
            ensure!(self.get(name).is_none(), "there is already a server {}", quoted(name));
            let (id, look) = match before.get(name) {
                Some(returning) => {
                    self.release(returning);
                    (returning.id, returning.look.clone())
                }
                None => (self.new_id(), self.looks.choose(name)),
            };
            self.turns += 1;
            Arc::make_mut(&mut self.ids).push(id);
            let server = Server {
                id,
                turn: self.turns,
                name: name.as_str().into(),
                weight: *weight,
                down: false,
                zone: None,
                tokens: [].into(),
                positions: [].into(),
                look,
            };
            self.put(server)?;
        }
        // Leavers give up their ids and looks last, so that no newcomer is mistaken for one.
        for leaver in remove.iter().filter_map(|name| before.get(name)) {
            if self.get(&leaver.name).is_none() {
                self.release(leaver);
                self.free_ids.insert_mut(leaver.id);
            }
        }
        if let Some(new) = add.iter().find(|new| self.zones.contains_key(new.name.as_str())) {
            bail!("{} is a zone, so it cannot be a server", quoted(&new.name));
        }
        Ok(())
    }

    /// Replaces all the servers by those of a real cluster.
    pub fn replace_all(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        let leavers: Vec<String> = self.iter().map(|server| server.name.to_string()).collect();
        let newcomers: Vec<_> = names.iter().map(|name| Newcomer::named(name.as_ref())).collect();
        self.change(&leavers, &newcomers)
    }

    pub fn update(&mut self, name: &str, edit: impl FnOnce(&mut Server)) -> Result<()> {
        let mut server = self.find(name)?.clone();
        self.release(&server);
        edit(&mut server);
        self.put(server)
    }

    /// Gives a server this look. One that wore the mark gets another.
    pub fn dress(&mut self, name: &str, look: &Look) -> Result<()> {
        self.find(name)?;
        if let Some(wearer) = self.looks.wearer(&look.mark).cloned().filter(|it| **it != *name) {
            let mark = self.looks.choose(&wearer).mark;
            self.update(&wearer, |server| server.look.mark = mark)?;
        }
        self.update(name, |server| server.look = look.clone())
    }

    fn put(&mut self, server: Server) -> Result<()> {
        for &token in server.tokens.iter() {
            ensure!(!self.tokens.contains(&token), "the token {token} is taken");
            self.tokens.insert_mut(token);
        }
        self.total_weight += u64::from(server.weight);
        self.placed_vnodes += server.positions.len() as u64;
        self.weight_with_tokens += if server.tokens.is_empty() { 0 } else { server.weight.into() };
        self.looks.put_on(&server.look, &server.name);
        if let Some(zone) = &server.zone {
            self.zones.insert_mut(zone.clone(), self.zones.get(zone).unwrap_or(&0) + 1);
        }
        if server.down {
            self.down.insert_mut(server.id);
        }
        self.id_of.insert_mut(server.name.clone(), server.id);
        self.by_id.insert_mut(server.id, server);
        Ok(())
    }

    fn release(&mut self, server: &Server) {
        for token in server.tokens.iter() {
            self.tokens.remove_mut(token);
        }
        self.total_weight -= u64::from(server.weight);
        self.placed_vnodes -= server.positions.len() as u64;
        self.weight_with_tokens -= if server.tokens.is_empty() { 0 } else { server.weight.into() };
        self.looks.take_off(&server.look);
        self.down.remove_mut(&server.id);
        if let Some(zone) = &server.zone {
            match self.zones[zone] {
                1 => drop(self.zones.remove_mut(zone)),
                size => self.zones.insert_mut(zone.clone(), size - 1),
            }
        }
    }

    fn new_id(&mut self) -> ServerId {
        if let Some(&id) = self.free_ids.first() {
            self.free_ids.remove_mut(&id);
            return id;
        }
        self.ids_made += 1;
        ServerId::new(self.ids_made - 1)
    }
}

fn check_name(name: &str, of: &str) -> Result<()> {
    match name {
        "" => bail!("a {of} needs a name"),
        "-" => bail!("`-` stands for no {of}, so it cannot be a name"),
        "#" => bail!("a lone `#` cannot be a name"),
        _ if name.contains(|c: char| c.is_whitespace() || c == ',' || c == '=') => {
            bail!("the {of} name {} holds white space, a comma or =", quoted(name))
        }
        _ => Ok(()),
    }
}
