//! From a key to its vBucket, and from the vBucket to its servers.

use crate::keys::Space;
use crate::scheme::arc_map::ArcMap;
use crate::scheme::clockwise::names_with_health;
use crate::scheme::placement::{Cost, Explanation, Key, Placement, Row};
use crate::scheme::settings::Parameter;
use crate::servers::{Sentence, ServerId, Servers, sentence};
use crate::text::{Limit, grouped};

/// The hash keeps 15 bits, so further vBuckets would stay empty.
pub const MOST: Limit = Limit { most: 1 << 15, of: "vBuckets" };

pub static VBUCKETS: Parameter = Parameter {
    usage: "vbuckets N",
    about: "recreate the Couchbase map with N rows",
    label: "vBuckets",
    default: 1024,
    read: |args| args.count(1, &MOST),
};

/// With their number.
#[derive(Debug)]
pub struct VBuckets(pub u32);

impl VBuckets {
    fn of(&self, key: &str) -> u32 {
        (crc32fast::hash(key.as_bytes()) >> 16 & 0x7fff) % self.0
    }
}

impl Space for VBuckets {
    fn name(&self) -> String {
        format!("{} vBuckets", self.0)
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some(self.of(key).into())
    }

    fn steps(&self, key: &str) -> Vec<String> {
        vec![
            format!("CRC-32 = {}", grouped(crc32fast::hash(key.as_bytes()))),
            format!("bits 16-30 % {} = vBucket {}", self.0, self.of(key)),
        ]
    }

    fn last_position(&self) -> u64 {
        u64::from(self.0) - 1
    }
}

/// Each run of vBuckets that have the same row.
pub struct MapRuns {
    pub map: ArcMap,
    pub details: Vec<String>,
}

impl Placement for MapRuns {
    fn owner(&self, key: Key) -> Option<ServerId> {
        self.map.owner_at(key.position)
    }

    fn arcs(&self) -> Option<&ArcMap> {
        Some(&self.map)
    }

    fn cost(&self) -> Cost {
        Cost::of_table(self.map.arcs.circle().width() as usize * self.map.width())
    }

    fn details(&self) -> Vec<String> {
        self.details.clone()
    }

    fn row(&self, arc: usize, servers: &Servers) -> Row {
        let holders = self.map.holders(arc);
        let name = Sentence::join(holders.iter().map(|&id| servers.with_id(id)), ",");
        Row { owner: holders[0], name, place: self.map.stretch(arc) }
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let arc = self.map.arcs.index_at(key.position).unwrap_or_default();
        let row = self.map.holders(arc);
        let index = |id: &Option<ServerId>| {
            let index = servers.ids().iter().position(|&other| Some(other) == *id);
            index.map_or("-1".into(), |index| index.to_string())
        };
        let indexes = row.iter().map(index).collect::<Vec<_>>().join(", ");
        let names = |ids: &[Option<ServerId>]| {
            let names = names_with_health(ids.iter().flatten().copied(), servers);
            if names.0.is_empty() { "none".into() } else { names }
        };
        let vbucket = key.position;
        let verdict = vec![
            format!("Map row {vbucket} is [{indexes}], indexes into the server list.").into(),
            sentence!["Active: ", names(&row[..1]), ". Replicas: ", names(&row[1..]), "."],
        ];
        Explanation::new(Some(arc), verdict)
    }
}
