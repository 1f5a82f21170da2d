//! From a key to its slot, and from the slot to its master.

use crc::{CRC_16_XMODEM, Crc};

use crate::keys::Space;
use crate::scheme::arc_map::ArcMap;
use crate::scheme::clockwise::names_with_health;
use crate::scheme::placement::{Cost, Explanation, Key, Placement, Row};
use crate::servers::{ServerId, Servers, sentence};
use crate::text::quoted;

pub const SLOTS: usize = 16_384;

fn slot(key: &str) -> u16 {
    const CRC16: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);
    CRC16.checksum(hash_tag(key).unwrap_or(key).as_bytes()) % SLOTS as u16
}

/// What lies between the first `{` and the next `}`, unless that is nothing.
fn hash_tag(key: &str) -> Option<&str> {
    let (tag, _) = key.split_once('{')?.1.split_once('}')?;
    (!tag.is_empty()).then_some(tag)
}

#[derive(Debug)]
pub struct SlotSpace;

impl Space for SlotSpace {
    fn name(&self) -> String {
        "slots".into()
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some(slot(key).into())
    }

    fn steps(&self, key: &str) -> Vec<String> {
        let tag = hash_tag(key).map(|tag| format!("Only the hash tag {} counts.", quoted(tag)));
        tag.into_iter().chain([format!("CRC-16 % 16384 = slot {}", slot(key))]).collect()
    }

    fn last_position(&self) -> u64 {
        SLOTS as u64 - 1
    }
}

/// Each run of slots, with its master and then that master's replicas.
pub struct SlotRuns {
    pub map: ArcMap,
    pub is_down: bool,
}

impl Placement for SlotRuns {
    fn owner(&self, key: Key) -> Option<ServerId> {
        self.map.owner_at(key.position)
    }

    fn arcs(&self) -> Option<&ArcMap> {
        Some(&self.map)
    }

    fn outage(&self) -> Option<[&'static str; 2]> {
        self.is_down.then_some([
            "A slot has no live master, so every key gets CLUSTERDOWN.",
            "redis-cli will not rebalance until it has.",
        ])
    }

    fn cost(&self) -> Cost {
        Cost::of_table(SLOTS)
    }

    fn details(&self) -> Vec<String> {
        vec!["16,384 slots".into()]
    }

    fn row(&self, arc: usize, servers: &Servers) -> Row {
        Row::of(self.map.holders(arc)[0], servers, self.map.stretch(arc))
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let arc = self.map.arcs.index_at(key.position).unwrap_or_default();
        let Row { name, place, .. } = self.row(arc, servers);
        let mut verdict = vec![sentence![format!("The table gives slots {place} to "), name, "."]];
        let replicas =
            names_with_health(self.map.holders(arc)[1..].iter().flatten().copied(), servers);
        if !replicas.0.is_empty() {
            verdict.push(sentence!["Its replicas: ", replicas, "."]);
        }
        Explanation::new(Some(arc), verdict)
    }
}
