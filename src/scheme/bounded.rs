//! Bounded loads, by Mirrokni, Thorup and Zadimoghaddam: the ring, with a cap on each server.
//! HAProxy and Envoy cap the requests in flight. Capping keys only illustrates that.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::clockwise::Clockwise;
use super::interface::{Input, KeyRole, Method, Scheme, Words};
use super::placement::{Cost, Explanation, Key, Placement, Row, Stop, Visit};
use super::ring;
use super::settings::{Parameter, Setting};
use crate::keys::{Hits, KeyId, Keys};
use crate::limits;
use crate::servers::{Sentence, Server, ServerId, Servers, sentence};
use crate::text::args::integer;
use crate::text::{Args, counted, fraction, grouped, quoted};

impl Bounded {
    /// The most keys that a server may hold: the bound times its fair share, rounded up.
    pub fn cap(&self, server: &Server) -> u64 {
        let due = u128::from(self.percent) * self.keys.len() as u128 * u128::from(server.weight);
        due.div_ceil(100 * u128::from(self.servers.total_weight())) as u64
    }

    /// In the order of their text, the keys walk clockwise to the first server with room.
    /// The caps add up to more than the keys, so every walk ends.
    fn place_keys(&mut self) {
        let arcs = &self.ring.map.arcs;
        let vnodes = arcs.owners();
        let mut room = vec![0; self.servers.id_bound()];
        self.servers.iter().for_each(|server| room[server.id.index()] = self.cap(server));
        // A full server stays full, so a walk resumes where the last from the same vnode ended.
        let mut resume: Vec<usize> = (0..vnodes.len()).collect();
        let positions = self.keys.positions(&*self.ring.space);
        self.owners = vec![None; positions.len()];
        self.passed = 0;
        for &key in self.keys.by_text().iter() {
            let Some(home) = arcs.index_at(positions[key as usize]) else { return };
            let arc = &mut resume[home];
            let server = loop {
                match vnodes[*arc % vnodes.len()].server {
                    Some(server) if room[server.index()] > 0 => break server,
                    _ => *arc += 1,
                }
            };
            room[server.index()] -= 1;
            self.passed += *arc - home;
            self.owners[key as usize] = Some(server);
        }
    }
}

pub static SCHEME: Scheme = Scheme {
    brief: "The ring with a cap: a key walks past a full server",
    cannot: "place a key on its own",
    view: "caps",
    keys: KeyRole::Compete,
    uses: &[Setting::Hash, Setting::Vnodes, Setting::Weight, Setting::Circle],
    parameters: &[&BOUND],
    check: ring::check,
    turns: |input| if input.servers.is_empty() { 0 } else { input.keys.len() },
    words: Words {
        row: "vnode",
        reshuffled: ["Other servers filled up or found room"; 2],
        ..Words::PLAIN
    },
    ..Scheme::plain(
        "bounded",
        "A key walks clockwise to the first vnode whose server has room.",
        Method::Computed(place),
    )
};

pub static BOUND: Parameter = Parameter {
    usage: "bound PERCENT",
    about: "under bounded, the cap against a fair share",
    label: "bound",
    default: 125,
    read: read_bound,
};

fn read_bound(args: &mut Args) -> Result<u32> {
    let word = args.word()?;
    let percent = integer(word.trim_end_matches('%'))?;
    ensure!(
        percent > 100,
        "a bound is a percentage of the fair share and must be more than 100, not {}; try 125",
        quoted(&word)
    );
    limits::BOUND.check(percent.try_into().unwrap_or(u64::MAX))?;
    Ok(percent as u32)
}

#[derive(Clone)]
pub struct Bounded {
    ring: Arc<Clockwise>,
    percent: u32,
    servers: Servers,
    keys: Keys,
    /// By key id.
    owners: Vec<Option<ServerId>>,
    /// How many full vnodes the keys walked past, in all.
    passed: usize,
}

fn place(input: &Input) -> Box<dyn Placement> {
    let ring = Clockwise { space: SCHEME.space_for(input), ..ring::clockwise(input, 1) };
    let mut bounded = Bounded {
        ring: ring.into(),
        percent: input.settings.get(&BOUND),
        servers: input.servers.clone(),
        keys: input.keys.clone(),
        owners: Vec::new(),
        passed: 0,
    };
    limits::count_work(input.keys.len());
    bounded.place_keys();
    Box::new(bounded)
}

impl Bounded {
    /// Who would own the position if there were no caps.
    pub fn home(&self, position: u64) -> Option<ServerId> {
        self.ring.map.owner_at(position)
    }

    fn id_of(&self, key: Key) -> Option<KeyId> {
        key.id.or_else(|| self.keys.id_of(key.text?))
    }

    /// A key that the scene lacks has an owner only once it has been placed among the others.
    fn with_stranger(&self, key: Key) -> Option<Self> {
        let (Some(text), None) = (key.text, self.id_of(key)) else { return None };
        let mut bounded = self.clone();
        bounded.keys.add([(text.to_owned(), Hits::Unchanged)]).ok()?;
        bounded.place_keys();
        Some(bounded)
    }
}

impl Placement for Bounded {
    #[inline]
    fn owner(&self, key: Key) -> Option<ServerId> {
        match self.id_of(key) {
            Some(id) => self.owners[id as usize],
            None => self.with_stranger(key).map_or(self.home(key.position), |it| it.owner(key)),
        }
    }

    fn details(&self) -> Vec<String> {
        let own = [format!("cap {}%", grouped(self.percent)), "illustration".into()];
        [&own, &self.ring.details[..]].concat()
    }

    /// The ring's, with the walk and a note of where each key ended up.
    fn cost(&self) -> Cost {
        let ring = self.ring.cost();
        let steps = ring.steps + fraction(self.passed as u64, self.owners.len() as u64);
        Cost { steps, bytes: ring.bytes + size_of_val(&*self.owners), ..ring }
    }

    fn row_count(&self) -> usize {
        self.ring.row_count()
    }

    fn row(&self, arc: usize, servers: &Servers) -> Row {
        self.ring.row(arc, servers)
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        if let Some(with_key) = self.with_stranger(key) {
            return with_key.explain(key, servers);
        }
        let mut explanation = self.ring.explain(key, servers);
        let Some((home, owner)) = explanation.row.zip(self.owner(key)) else { return explanation };
        let vnodes = self.ring.map.arcs.owners();
        let onwards = (home..vnodes.len()).chain(0..home);
        let passed = onwards.take_while(|&arc| vnodes[arc].server != Some(owner));
        let mut walk: Vec<Stop> =
            passed.map(|arc| Stop { arc, visit: Visit::Skipped("was full") }).collect();
        let last = (home + walk.len()) % vnodes.len();

        let name = |arc| self.row(arc, servers).name;
        let cap = counted(self.cap(&servers[owner]) as usize, "key");
        if !walk.is_empty() {
            let passed = Sentence::list(walk.iter().map(|stop| name(stop.arc)), 3, "vnode");
            let full = sentence!["It found no room at ", passed, ", and walked on to ", name(last)];
            explanation.verdict.push(sentence![full, "."]);
        }
        let room = sentence![&servers[owner], format!(" had room within its cap of {cap}.")];
        explanation.verdict.push(room);
        walk.push(Stop { arc: last, visit: Visit::Copy });
        Explanation { row: Some(last), walk, ..explanation }
    }
}
