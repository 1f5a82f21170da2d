//! Maglev, as Envoy has it: the servers take turns to claim the rows of a table, each by its own
//! wish list. A lookup then reads one row.

use std::hint::select_unpredictable;
use std::sync::Arc;

use anyhow::{Result, ensure};
use strength_reduce::StrengthReducedU64;
use xxhash_rust::xxh64::xxh64;

use super::interface::{Input, Method, Scheme, Words};
use super::placement::{Cost, Explanation, Key, Placement, Row};
use super::settings::{Parameter, Setting};
use crate::keys::Xxh64;
use crate::limits;
use crate::servers::{Server, ServerId, Servers, sentence};
use crate::text::{Args, counted, grouped};

/// The table after so many `turns`, and the row that was claimed last.
pub type Filled = (Vec<Option<ServerId>>, Option<usize>);

pub fn fill(servers: &Servers, size: u32, turns: usize) -> Filled {
    take_turns(claimants(servers, size), size, turns)
}

fn take_turns(mut claimants: Vec<Claimant>, size: u32, turns: usize) -> Filled {
    let mut table = vec![None; size as usize];
    // Half the table's size, so more of it stays in the processor's cache.
    let mut is_free = vec![true; table.len()];
    let mut last = None;
    let mut turns_left = if claimants.is_empty() { 0 } else { turns.min(table.len()) };
    let heaviest = claimants.iter().map(|claimant| claimant.weight).fold(0.0, f64::max);
    let mut round = 0.0;
    while turns_left > 0 {
        round += 1.0;
        for claimant in &mut claimants {
            // A lighter server sits out some rounds.
            if round * claimant.weight < claimant.target || turns_left == 0 {
                continue;
            }
            let row = claimant.wishes.first_free(&is_free);
            is_free[row] = false;
            table[row] = Some(claimant.server);
            claimant.target += heaviest;
            last = Some(row);
            turns_left -= 1;
        }
    }
    (table, last)
}

/// The rows in the order in which a server wants them. The size is prime, so each comes up.
#[derive(Debug, Clone, Copy)]
pub struct Wishes {
    row: usize,
    step: usize,
    /// The step to the wish that is [`AT_ONCE`] further on.
    leap: usize,
    size: usize,
}

/// Most wishes are taken, and trying a few at once spares the processor waits and wrong guesses.
const AT_ONCE: usize = 4;

impl Wishes {
    pub fn of(server: &Server, size: u32) -> Self {
        let hash = |seed, modulus| (xxh64(server.name.as_bytes(), seed) % modulus) as usize;
        let size = u64::from(size);
        Self::new(hash(0, size), hash(1, size - 1) + 1, size as usize)
    }

    fn new(row: usize, step: usize, size: usize) -> Self {
        Self { row, step, leap: step * AT_ONCE % size, size }
    }

    /// The same as `find`, for a table that has a free row.
    #[inline]
    fn first_free(&mut self, is_free: &[bool]) -> usize {
        let mut rows = [0; AT_ONCE];
        for row in &mut rows {
            *row = self.advance();
        }
        while !(is_free[rows[0]] | is_free[rows[1]] | is_free[rows[2]] | is_free[rows[3]]) {
            for row in &mut rows {
                *row = self.after(*row, self.leap);
            }
        }
        let mut first = 0;
        for &row in rows.iter().rev() {
            first = select_unpredictable(is_free[row], row, first);
        }
        self.row = self.after(first, self.step);
        first
    }

    #[inline]
    fn advance(&mut self) -> usize {
        let next = self.after(self.row, self.step);
        std::mem::replace(&mut self.row, next)
    }

    /// `(row + step) % size`, without the division.
    #[inline]
    fn after(&self, row: usize, step: usize) -> usize {
        let (wrapped, is_within) = row.overflowing_sub(self.size - step);
        select_unpredictable(is_within, row + step, wrapped)
    }
}

impl Iterator for Wishes {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        Some(self.advance())
    }
}

struct Claimant {
    server: ServerId,
    wishes: Wishes,
    /// Its part of all the weight.
    weight: f64,
    target: f64,
}

/// By name, so that every balancer builds the same table.
pub fn in_turn_order(servers: &Servers) -> Vec<&Server> {
    let mut by_name: Vec<&Server> = servers.iter().collect();
    by_name.sort_by_key(|server| &server.name);
    by_name
}

fn claimants(servers: &Servers, size: u32) -> Vec<Claimant> {
    let claimant = |server: &Server| Claimant {
        server: server.id,
        wishes: Wishes::of(server, size),
        weight: f64::from(server.weight) / servers.total_weight() as f64,
        target: 0.0,
    };
    in_turn_order(servers).into_iter().map(claimant).collect()
}

pub static SCHEME: Scheme = Scheme {
    brief: "Servers take turns to fill a table; a lookup is one read",
    cannot: "avoid needless moves",
    space: |_| Arc::new(Xxh64),
    view: "wishes",
    uses: &[Setting::Weight],
    parameters: &[&TABLE_SIZE],
    check,
    turns: |input| if input.servers.is_empty() { 0 } else { size(input) as usize },
    words: Words { reshuffled: ["The table was filled afresh"; 2], ..Words::PLAIN },
    ..Scheme::plain(
        "maglev",
        "The servers take turns to claim rows, and a key goes to row hash % size.",
        Method::Computed(|input| {
            let (table, _) = fill(input.servers, size(input), usize::MAX);
            Box::new(Maglev { table, size: StrengthReducedU64::new(size(input).into()) })
        }),
    )
};

pub static TABLE_SIZE: Parameter = Parameter {
    usage: "table-size M",
    about: "the rows of Maglev's table, a prime",
    label: "table size",
    default: 65_537,
    read: read_size,
};

fn size(input: &Input) -> u32 {
    input.settings.get(&TABLE_SIZE)
}

fn read_size(args: &mut Args) -> Result<u32> {
    let size = args.count(2, &limits::MAGLEV_ROWS)?;
    let prime = prime_from(size);
    ensure!(
        size == prime,
        "the table size must be prime, and {} is not; the next prime is {}",
        grouped(size),
        grouped(prime)
    );
    Ok(size)
}

fn prime_from(least: u32) -> u32 {
    let is_prime = |number: &u32| (2..=number.isqrt()).all(|by| !number.is_multiple_of(by));
    (least..).find(is_prime).expect("primes do not run out")
}

fn check(input: &Input) -> Result<()> {
    let servers = input.servers.len();
    ensure!(
        servers <= size(input) as usize,
        "a table of {} is too small for {}; set `table-size` to {} or a larger prime",
        counted(size(input) as usize, "row"),
        counted(servers, "server"),
        grouped(prime_from(servers as u32))
    );
    // Where one server outweighs the rest, each round asks them all and fills one row.
    let asked = if input.servers.has_weights() { servers as u64 } else { 1 };
    limits::MAGLEV_TURNS.check(asked * u64::from(size(input)))
}

struct Maglev {
    table: Vec<Option<ServerId>>,
    /// Dividing by it is a multiplication.
    size: StrengthReducedU64,
}

impl Maglev {
    #[inline]
    fn row_of(&self, key: Key) -> usize {
        (key.position % self.size) as usize
    }
}

impl Placement for Maglev {
    #[inline]
    fn owner(&self, key: Key) -> Option<ServerId> {
        self.table[self.row_of(key)]
    }

    fn details(&self) -> Vec<String> {
        vec![counted(self.table.len(), "row")]
    }

    fn cost(&self) -> Cost {
        Cost::of_table(self.table.len())
    }

    fn row_count(&self) -> usize {
        if self.table[0].is_some() { self.table.len() } else { 0 }
    }

    fn row(&self, index: usize, servers: &Servers) -> Row {
        Row::of(self.table[index], servers, format!("row {}", grouped(index)))
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let row = self.row_of(key);
        let sum = format!("hash % {} = {}, and ", grouped(self.table.len()), grouped(row));
        let verdict = sentence![sum, servers.with_id(self.table[row]), " claimed that row."];
        Explanation::new(Some(row), vec![verdict])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_papers_first_table() {
        let table = |servers: &[usize]| -> Vec<usize> {
            let claimant = |&number: &usize| {
                let (row, step) = [(3, 4), (0, 2), (3, 1)][number - 1];
                let wishes = Wishes::new(row, step, 7);
                Claimant { server: ServerId::new(number), wishes, weight: 1.0, target: 0.0 }
            };
            let (rows, _) = take_turns(servers.iter().map(claimant).collect(), 7, 7);
            rows.into_iter().flatten().map(ServerId::index).collect()
        };
        assert_eq!(table(&[1, 2, 3]), [2, 1, 2, 1, 3, 3, 1]);
        assert_eq!(table(&[1, 3]), [1, 1, 1, 1, 3, 3, 3]);
    }
}
