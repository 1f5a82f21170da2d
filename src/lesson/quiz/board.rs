//! Servers and keys scattered on a circle of 0 to 99, far enough apart to be read.

use super::dice::Dice;
use crate::ring::{ConsistentHashRing, Hash};

pub const CIRCLE: usize = 100;
pub const SERVERS: [&str; 9] = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];
/// Labels that are closer than this run into each other at 80x24.
const LEAST_GAP: usize = 6;

pub struct Board {
    pub servers: &'static [&'static str],
    /// Clockwise from zero.
    pub vnodes: Vec<(usize, &'static str)>,
    /// The positions of k1, k2 and so on, clockwise too.
    pub keys: Vec<usize>,
}

impl Board {
    pub fn scatter(dice: &mut Dice, servers: usize, vnodes_each: usize, keys: usize) -> Self {
        let servers = &SERVERS[..servers];
        let count = servers.len() * vnodes_each + keys;
        // The room beyond the least gaps is shared out by chance. Zero keeps a gap for its label.
        let spare = CIRCLE - count * LEAST_GAP;
        let mut shifts: Vec<usize> = (0..count).map(|_| dice.roll(0..=spare)).collect();
        shifts.sort();
        let place = |(index, shift)| LEAST_GAP / 2 + index * LEAST_GAP + shift;
        let mut places = dice.shuffled(shifts.into_iter().enumerate().map(place).collect());

        let mut keys = places.split_off(count - keys);
        keys.sort();
        let mut vnodes: Vec<_> = places.into_iter().zip(servers.iter().copied().cycle()).collect();
        vnodes.sort();
        Self { servers, vnodes, keys }
    }

    fn vnodes_of(&self, server: &str) -> Vec<u32> {
        let owned = self.vnodes.iter().filter(|(_, owner)| *owner == server);
        owned.map(|&(position, _)| position as u32).collect()
    }

    pub fn positions_of(&self, server: &str) -> String {
        self.vnodes_of(server).iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
    }

    pub fn key_names(&self) -> Vec<String> {
        (1..=self.keys.len()).map(|number| format!("k{number}")).collect()
    }

    pub fn ring(&self) -> ConsistentHashRing {
        let mut ring = ConsistentHashRing::new(Hash::Xxh3);
        for server in self.servers {
            ring.add_server_at(server, &self.vnodes_of(server)).expect("each has a few vnodes");
        }
        ring
    }

    /// How many positions the longest arc has.
    pub fn longest_arc(&self) -> usize {
        let next = self.vnodes.iter().cycle().skip(1);
        let lengths = self.vnodes.iter().zip(next).map(|(a, b)| (b.0 + CIRCLE - a.0) % CIRCLE);
        lengths.max().unwrap_or(CIRCLE)
    }

    /// The commands that set the board up, without the server that is `absent`.
    pub fn lines(&self, absent: Option<&str>) -> String {
        let mut lines = format!("circle {CIRCLE}\n");
        for server in self.servers.iter().filter(|&&server| Some(server) != absent) {
            lines += &format!("add {server} at {}\n", self.positions_of(server));
        }
        for (name, position) in self.key_names().iter().zip(&self.keys) {
            lines += &format!("key {name} at {position}\n");
        }
        lines + "dismiss"
    }
}
