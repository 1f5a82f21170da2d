//! `hash % N`, over the servers in the order in which they joined.

use super::clockwise::circle_details;
use super::interface::{Input, Method, Scheme, Words};
use super::placement::{Explanation, Key, Placement, Row};
use super::settings::Setting;
use crate::servers::{ServerId, Servers, sentence};
use crate::text::grouped;

pub static SCHEME: Scheme = Scheme {
    brief: "hash % N: even, but a change moves most keys",
    cannot: "keep keys when N changes",
    view: "remainders",
    uses: &[Setting::Hash, Setting::Circle],
    words: WORDS,
    ..Scheme::plain(
        "modulo",
        "A key belongs to server number hash % N, so neighbours have different owners.",
        Method::Computed(|input| {
            let details = [circle_details(input, false), vec!["hash % N".into()]].concat();
            Box::new(Modulo::new(input, &SCHEME, details))
        }),
    )
};

pub const WORDS: Words = Words {
    row: "remainder",
    reshuffled: ["N changed, so remainders changed", "The servers were renumbered"],
    ..Words::PLAIN
};

pub struct Modulo {
    servers: Vec<ServerId>,
    row: &'static str,
    details: Vec<String>,
}

impl Modulo {
    pub fn new(input: &Input, scheme: &Scheme, details: Vec<String>) -> Self {
        Self { servers: input.servers.ids().to_vec(), row: scheme.words.row, details }
    }

    fn remainder(&self, key: Key) -> Option<usize> {
        (key.position as u32).checked_rem(self.servers.len() as u32).map(|rest| rest as usize)
    }
}

impl Placement for Modulo {
    fn owner(&self, key: Key) -> Option<ServerId> {
        Some(self.servers[self.remainder(key)?])
    }

    fn details(&self) -> Vec<String> {
        self.details.clone()
    }

    fn row_count(&self) -> usize {
        self.servers.len()
    }

    fn row(&self, index: usize, servers: &Servers) -> Row {
        Row::of(Some(self.servers[index]), servers, format!("remainder {index}"))
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let rest = self.remainder(key).unwrap_or_default();
        let sum = format!("{} % {} = {rest}", grouped(key.position), grouped(self.servers.len()));
        let owner = &servers[self.servers[rest]];
        let verdict = sentence![format!("{sum}, and {} {rest} is ", self.row), owner, "."];
        Explanation::new(Some(rest), vec![verdict])
    }
}
