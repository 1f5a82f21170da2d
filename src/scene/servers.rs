//! A scene's servers. Persistent maps make a copy free, so history and long scripts are cheap.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use rpds::{HashTrieMapSync, RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::limits;
use super::looks::Looks;
use crate::scheme::{Look, Server, ServerId, ServerSet};
use crate::text::{did_you_mean, quoted};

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
}

#[derive(Debug, Clone, Default)]
pub struct Servers {
    in_join_order: RedBlackTreeMapSync<u64, Server>,
    turn_of: HashTrieMapSync<Arc<str>, u64>,
    turns: u64,
    /// The same order again, flat, since a scheme's table reads all of it at every change.
    ids: Arc<Vec<ServerId>>,
    down: RedBlackTreeSetSync<ServerId>,
    free_ids: RedBlackTreeSetSync<ServerId>,
    ids_made: usize,
    looks: Looks,
    tokens: RedBlackTreeSetSync<i64>,
    total_weight: u64,
    /// The part of `total_weight` on servers with tokens of their own.
    weight_with_tokens: u64,
}

impl Servers {
    pub fn len(&self) -> usize {
        self.turn_of.size()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// In the order in which they joined.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Server> {
        self.in_join_order.values()
    }

    /// In the order in which they joined.
    pub fn ids(&self) -> &[ServerId] {
        &self.ids
    }

    pub fn down_ids(&self) -> ServerSet {
        self.down.iter().copied().collect()
    }

    pub fn get(&self, name: &str) -> Option<&Server> {
        self.in_join_order.get(self.turn_of.get(name)?)
    }

    /// When it joined, in joins since the scene began.
    pub fn turn_of(&self, name: &str) -> Option<u64> {
        self.turn_of.get(name).copied()
    }

    pub fn find(&self, name: &str) -> Result<&Server> {
        let names = self.iter().map(|server| &server.name);
        self.get(name)
            .ok_or_else(|| anyhow!("there is no server {}{}", quoted(name), did_you_mean(name, names)))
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

    /// A name for the next server: a free letter, or else a number.
    pub fn unused_name(&self) -> String {
        let letters = ('A'..='Z').map(String::from).filter(|letter| self.looks.wearer(letter).is_none());
        let numbered = (self.len() + 1..).map(|number| format!("S{number}"));
        letters.chain(numbered).find(|name| self.get(name).is_none()).expect("numbers do not run out")
    }

    /// Removes and adds as one change. A name in both lists is the same server, at the end of the line.
    pub fn change(&mut self, remove: &[String], add: &[Newcomer]) -> Result<()> {
        let before = self.clone();
        for name in remove {
            let id = self.find(name)?.id;
            let place = self.ids.iter().position(|&other| other == id).expect("it was found");
            Arc::make_mut(&mut self.ids).remove(place);
            let turn = self.turn_of[name.as_str()];
            self.turn_of.remove_mut(name.as_str());
            self.in_join_order.remove_mut(&turn);
        }
        limits::SERVERS.check((self.len() + add.len()) as u64)?;
        for Newcomer { name, weight } in add {
            check_name(name)?;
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
                name: name.as_str().into(),
                weight: *weight,
                down: false,
                tokens: [].into(),
                look,
            };
            self.put(self.turns, server)?;
        }
        // Leavers give up their ids and looks last, so that no newcomer is mistaken for one.
        for leaver in remove.iter().filter_map(|name| before.get(name)) {
            if self.get(&leaver.name).is_none() {
                self.release(leaver);
                self.free_ids.insert_mut(leaver.id);
            }
        }
        Ok(())
    }

    pub fn update(&mut self, name: &str, edit: impl FnOnce(&mut Server)) -> Result<()> {
        let mut server = self.find(name)?.clone();
        self.release(&server);
        edit(&mut server);
        self.put(self.turn_of[name], server)
    }

    /// Gives a server this look. One that wore the mark gets another.
    pub fn dress(&mut self, name: &str, look: &Look) -> Result<()> {
        self.find(name)?;
        if let Some(wearer) = self.looks.wearer(&look.mark).filter(|wearer| ***wearer != *name).cloned() {
            let mark = self.looks.choose(&wearer).mark;
            self.update(&wearer, |server| server.look.mark = mark)?;
        }
        self.update(name, |server| server.look = look.clone())
    }

    fn put(&mut self, turn: u64, server: Server) -> Result<()> {
        for &token in server.tokens.iter() {
            ensure!(!self.tokens.contains(&token), "the token {token} is taken");
            self.tokens.insert_mut(token);
        }
        self.total_weight += u64::from(server.weight);
        self.weight_with_tokens += if server.tokens.is_empty() { 0 } else { server.weight.into() };
        self.looks.put_on(&server.look, &server.name);
        if server.down {
            self.down.insert_mut(server.id);
        }
        self.turn_of.insert_mut(server.name.clone(), turn);
        self.in_join_order.insert_mut(turn, server);
        Ok(())
    }

    fn release(&mut self, server: &Server) {
        for token in server.tokens.iter() {
            self.tokens.remove_mut(token);
        }
        self.total_weight -= u64::from(server.weight);
        self.weight_with_tokens -= if server.tokens.is_empty() { 0 } else { server.weight.into() };
        self.looks.take_off(&server.look);
        self.down.remove_mut(&server.id);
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

pub fn check_name(name: &str) -> Result<()> {
    match name {
        "" => bail!("a server needs a name"),
        "-" => bail!("`-` stands for no server, so it cannot be a name"),
        "#" => bail!("a lone `#` cannot be a name"),
        _ if name.contains(|c: char| c.is_whitespace() || c == ',' || c == '=') => {
            bail!("the server name {} holds white space, a comma or =", quoted(name))
        }
        _ => Ok(()),
    }
}
