//! Rings as learners write them, sharing no code with the checker's model of their mistakes.

use std::collections::{BTreeMap, HashMap};

use ringscope::exercise::{Ending, Run};
use ringscope::ring::{Hash, RingHash};

/// An uncaught exception.
pub struct Crash;
pub type Lookup = Result<Option<String>, Crash>;

pub trait Ring: Clone {
    fn add(&mut self, server: &str) -> Result<(), Crash>;
    fn remove(&mut self, server: &str) -> Result<(), Crash>;
    fn get(&mut self, key: &str) -> Lookup;
}

/// Speaks the protocol, as a program's `main` would.
pub fn serve(empty: &impl Ring, input: &str) -> Run {
    let mut ring = empty.clone();
    let mut stdout = String::new();
    let outcome = input.lines().try_for_each(|line| {
        match line.split_once(' ') {
            Some(("add", server)) => ring.add(server)?,
            Some(("remove", server)) => ring.remove(server)?,
            Some(("get", key)) => {
                stdout += &format!("{}\n", ring.get(key)?.as_deref().unwrap_or("null"))
            }
            _ => ring = empty.clone(),
        }
        Ok(())
    });
    match outcome {
        Ok(()) => Run { stdout, stderr: String::new(), ending: Ending::Success },
        Err(Crash) => {
            Run { stdout, stderr: "IndexError".into(), ending: Ending::Failure("status 1".into()) }
        }
    }
}

#[derive(Clone)]
pub struct Entry {
    pub position: u64,
    pub token: String,
    pub server: String,
    pub index: u32,
}

/// A sorted list. It is right until a test replaces one of its parts.
#[derive(Clone)]
pub struct ListRing {
    pub hash: Hash,
    pub position: fn(Hash, &str) -> u64,
    pub indexes: std::ops::Range<u32>,
    pub separator: &'static str,
    pub after_add: fn(&mut Vec<Entry>),
    pub leaves_with: fn(&Entry, &str) -> bool,
    /// Whether removal deletes from the list that it walks, and so skips the entry after each.
    pub deletes_while_walking: bool,
    pub find: fn(&[Entry], u64) -> usize,
    pub answer: fn(&Entry) -> String,
    pub past_the_end: Option<fn(&[Entry]) -> Lookup>,
    pub when_empty: fn() -> Lookup,
    pub remembers_answers: bool,
    /// Whether to add a server that was on the ring before.
    pub lets_back_in: fn() -> Result<bool, Crash>,
    removed: Vec<String>,
    answers: HashMap<String, String>,
    entries: Vec<Entry>,
}

impl ListRing {
    pub fn new(hash: Hash) -> Self {
        Self {
            hash,
            position: |hash, text| hash.position(text).into(),
            indexes: 0..100,
            separator: "#",
            after_add: |list| {
                list.sort_by(|a, b| (a.position, &a.token).cmp(&(b.position, &b.token)))
            },
            leaves_with: |entry, server| entry.server == server,
            deletes_while_walking: false,
            find: |list, key| list.partition_point(|entry| entry.position < key),
            answer: |entry| entry.server.clone(),
            past_the_end: None,
            when_empty: || Ok(None),
            remembers_answers: false,
            lets_back_in: || Ok(true),
            removed: Vec::new(),
            answers: HashMap::new(),
            entries: Vec::new(),
        }
    }
}

impl Ring for ListRing {
    fn add(&mut self, server: &str) -> Result<(), Crash> {
        if self.removed.iter().any(|id| id == server) && !(self.lets_back_in)()? {
            return Ok(());
        }
        for index in self.indexes.clone() {
            let token = format!("{server}{}{index}", self.separator);
            let position = (self.position)(self.hash, &token);
            self.entries.push(Entry { position, token, server: server.into(), index });
        }
        (self.after_add)(&mut self.entries);
        Ok(())
    }

    fn remove(&mut self, server: &str) -> Result<(), Crash> {
        self.removed.push(server.into());
        let mut index = 0;
        while index < self.entries.len() {
            let leaves = (self.leaves_with)(&self.entries[index], server);
            if leaves {
                self.entries.remove(index);
            }
            if !leaves || self.deletes_while_walking {
                index += 1;
            }
        }
        Ok(())
    }

    fn get(&mut self, key: &str) -> Lookup {
        if self.entries.is_empty() {
            return (self.when_empty)();
        }
        match self.entries.get((self.find)(&self.entries, (self.position)(self.hash, key))) {
            Some(entry) if self.remembers_answers => {
                Ok(Some(self.answers.entry(key.into()).or_insert(entry.server.clone()).clone()))
            }
            Some(entry) => Ok(Some((self.answer)(entry))),
            None => match self.past_the_end {
                Some(instead) => instead(&self.entries),
                None => Ok(Some((self.answer)(&self.entries[0]))),
            },
        }
    }
}

/// The much-copied map from position to server.
#[derive(Clone)]
pub struct MapRing {
    hash: Hash,
    /// Whether removal deletes without looking, and unlists one copy of the position.
    deletes_blindly: bool,
    owners: BTreeMap<u32, String>,
    sorted: Vec<u32>,
}

impl MapRing {
    pub fn new(hash: Hash, deletes_blindly: bool) -> Self {
        Self { hash, deletes_blindly, owners: BTreeMap::new(), sorted: Vec::new() }
    }

    fn positions(&self, server: &str) -> Vec<u32> {
        (0..100).map(|index| self.hash.position(&format!("{server}#{index}"))).collect()
    }
}

impl Ring for MapRing {
    fn add(&mut self, server: &str) -> Result<(), Crash> {
        for position in self.positions(server) {
            self.owners.insert(position, server.into());
            self.sorted.push(position);
        }
        self.sorted.sort();
        Ok(())
    }

    fn remove(&mut self, server: &str) -> Result<(), Crash> {
        for position in self.positions(server) {
            let owner = self.owners.remove(&position);
            if self.deletes_blindly {
                owner.ok_or(Crash)?;
                self.sorted.remove(self.sorted.binary_search(&position).or(Err(Crash))?);
            } else {
                self.sorted.retain(|&listed| listed != position);
            }
        }
        Ok(())
    }

    fn get(&mut self, key: &str) -> Lookup {
        let key = self.hash.position(key);
        let next = self.sorted.iter().find(|&&position| position > key).or(self.sorted.first());
        Ok(Some(self.owners.get(next.ok_or(Crash)?).ok_or(Crash)?.clone()))
    }
}

pub fn weighted_sum(units: impl Iterator<Item = impl Into<u64>>, first_index: u64) -> u64 {
    units.zip(first_index..).map(|(unit, index)| index * unit.into()).sum::<u64>() % (1 << 32)
}
