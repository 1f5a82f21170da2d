//! Rendezvous hashing: every server scores the key, and the highest score wins.

use std::cmp::Ordering;
use std::hint::select_unpredictable;
use std::sync::Arc;

use xxhash_rust::xxh64::xxh64;

use super::clockwise::{copies_detail, names_with_health};
use super::interface::{Input, Method, Scheme};
use super::placement::{Cost, Explanation, Key, Placement};
use super::settings::Setting;
use crate::keys::Xxh64;
use crate::limits;
use crate::servers::{Sentence, Server, ServerId, Servers, sentence};
use crate::text::counted;

/// As go-redis scores: `shuffle(key ^ name) * MULTIPLIER`. The shuffle only shifts and xors, so
/// it can be done on each side beforehand, which leaves a xor and a product for each server.
#[inline]
fn points(shuffled_key: u64, shuffled_name: u64) -> u64 {
    (shuffled_key ^ shuffled_name).wrapping_mul(2_685_821_657_736_338_717)
}

#[inline]
fn shuffle(mut hash: u64) -> u64 {
    hash ^= hash >> 12;
    hash ^= hash << 25;
    hash ^ (hash >> 27)
}

fn shuffled_name(server: &Server) -> u64 {
    shuffle(xxh64(server.name.as_bytes(), 0))
}

/// What a server makes of a key.
#[derive(Debug, Clone, Copy)]
pub struct Score {
    points: u64,
    weight: u32,
}

impl Score {
    pub fn of(server: &Server, position: u64) -> Self {
        Self { points: points(shuffle(position), shuffled_name(server)), weight: server.weight }
    }

    /// Among equal weights the points alone decide, so no rounding can change their order.
    pub fn compare(&self, other: &Self) -> Ordering {
        let by_points = self.points.cmp(&other.points);
        if self.weight == other.weight {
            return by_points;
        }
        self.weighted().total_cmp(&other.weighted()).then(by_points)
    }

    /// From 0 to 1, in the same order.
    pub fn fraction(self) -> f64 {
        (-1.0 / self.weighted()).exp()
    }

    /// From 0 to 99, for people to read.
    pub fn out_of_100(self) -> u32 {
        ((self.fraction() * 100.0) as u32).min(99)
    }

    /// With this, a server wins in proportion to its weight.
    fn weighted(self) -> f64 {
        let between_0_and_1 = ((self.points >> 12) as f64 + 0.5) / (1u64 << 52) as f64;
        -f64::from(self.weight) / between_0_and_1.ln()
    }
}

pub static SCHEME: Scheme = Scheme {
    brief: "Every server scores the key, and the highest wins",
    cannot: "be quick on many servers",
    space: |_| Arc::new(Xxh64),
    view: "scores",
    uses: &[Setting::Weight, Setting::Replicas],
    check: |Input { servers, keys, .. }| {
        limits::SCORES.check(keys.len_at_most() as u64 * servers.len() as u64)
    },
    turns: |input| input.servers.len(),
    ..Scheme::plain(
        "rendezvous",
        "Every server scores the key, and the highest score wins.",
        Method::Computed(|input| Box::new(Rendezvous::new(input))),
    )
};

struct Rendezvous {
    /// A logarithm is slow, so only the best of each weight is weighed.
    classes: Vec<WeightClass>,
    copies: usize,
    details: Vec<String>,
}

#[derive(Default)]
struct WeightClass {
    weight: u32,
    names: Vec<u64>,
    servers: Vec<ServerId>,
}

type Scored = (Score, ServerId);

impl WeightClass {
    /// The best with fewer points than `ceiling`, or at 0 the best of all.
    #[inline]
    fn best_below(&self, key: u64, ceiling: u64) -> Scored {
        let mut best = 0;
        let mut highest = 0;
        for (place, &name) in self.names.iter().enumerate() {
            // Less the ceiling, the points below it wrap round to the top.
            let height = points(key, name).wrapping_sub(ceiling);
            best = select_unpredictable(height >= highest, place, best);
            highest = highest.max(height);
        }
        let score = Score { points: highest.wrapping_add(ceiling), weight: self.weight };
        (score, self.servers[best])
    }

    fn ranking(&self, key: u64) -> impl Iterator<Item = Scored> {
        self.names.iter().scan(0, move |ceiling, _| {
            let entry = self.best_below(key, *ceiling);
            *ceiling = entry.0.points;
            Some(entry)
        })
    }
}

impl Rendezvous {
    fn new(input: &Input) -> Self {
        let mut classes = foldhash::HashMap::<u32, WeightClass>::default();
        for server in input.servers.iter() {
            let class = classes.entry(server.weight).or_default();
            class.weight = server.weight;
            class.names.push(shuffled_name(server));
            class.servers.push(server.id);
        }
        Self {
            classes: classes.into_values().collect(),
            copies: input.settings.replicas as usize,
            details: ["highest score".into()].into_iter().chain(copies_detail(input)).collect(),
        }
    }

    /// The `count` best, the winner first.
    fn ranking(&self, key: Key, count: usize) -> Vec<Scored> {
        let key = shuffle(key.position);
        let mut best = Vec::with_capacity(count);
        self.classes.iter().for_each(|class| best.extend(class.ranking(key).take(count)));
        best.sort_by(|a: &Scored, b| b.0.compare(&a.0));
        best.truncate(count);
        best
    }
}

impl Placement for Rendezvous {
    fn owner(&self, key: Key) -> Option<ServerId> {
        let key = shuffle(key.position);
        let mut winner: Option<Scored> = None;
        for class in &self.classes {
            let finalist = class.best_below(key, 0);
            if winner.is_none_or(|(best, _)| finalist.0.compare(&best).is_gt()) {
                winner = Some(finalist);
            }
        }
        Some(winner?.1)
    }

    fn holders(&self, key: Key, holders: &mut Vec<ServerId>) {
        holders.extend(self.ranking(key, self.copies).into_iter().map(|(_, server)| server));
    }

    fn details(&self) -> Vec<String> {
        self.details.clone()
    }

    fn cost(&self) -> Cost {
        let servers: usize = self.classes.iter().map(|class| class.names.len()).sum();
        Cost { steps: servers as f64, step: "score", bytes: servers * size_of::<u64>() }
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        const MOST_LISTED: usize = 6;
        let ranking = self.ranking(key, self.copies.max(MOST_LISTED));
        let scores = ranking.iter().take(MOST_LISTED).map(|&(score, server)| {
            sentence![&servers[server], format!(" {}", score.out_of_100())]
        });
        let others = match servers.len().saturating_sub(MOST_LISTED) {
            0 => String::new(),
            others => format!(", and {}", counted(others, "lower one")),
        };
        let mut verdict = vec![
            sentence!["Scores out of 100: ", Sentence::join(scores, ", "), others, "."],
            sentence!["The highest is that of ", &servers[ranking[0].1], "."],
        ];
        if self.copies > 1 {
            let copies = ranking.iter().take(self.copies).map(|&(_, server)| server);
            verdict.push(sentence!["Copies: ", names_with_health(copies, servers), "."]);
        }
        Explanation::new(None, verdict)
    }
}
