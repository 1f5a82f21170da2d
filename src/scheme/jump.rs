//! Jump hashing, by Lamping and Veach: as buckets are added, a key now and then jumps to the
//! newest. The buckets are the servers in the order in which they joined.

use std::sync::Arc;

use super::interface::{Method, Scheme, Words};
use super::placement::{Cost, Explanation, Key, Placement, Row};
use crate::keys::Xxh64;
use crate::servers::{ServerId, Servers, sentence};
use crate::text::grouped;

/// The bucket of a key among `count`: the last on its path that exists.
pub fn bucket(hash: u64, count: u32) -> Option<u32> {
    path(hash).take_while(|&bucket| bucket < count).last()
}

/// The buckets that a key would visit if they grew for ever, from bucket 0.
pub fn path(hash: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some((hash, 0)), |&(random, bucket)| Some(jump(random, bucket)))
        .map(|(_, bucket)| bucket)
}

/// Draws the next random number, and from it the next bucket. Guava rounds otherwise.
#[inline]
fn jump(random: u64, bucket: u32) -> (u64, u32) {
    let random = random.wrapping_mul(2_862_933_555_777_941_757).wrapping_add(1);
    let stretch = (1u64 << 31) as f64 / ((random >> 33) + 1) as f64;
    (random, ((f64::from(bucket) + 1.0) * stretch) as u32)
}

pub static SCHEME: Scheme = Scheme {
    brief: "Numbered buckets: a key now and then jumps to the newest",
    cannot: "drop a middle server",
    space: |_| Arc::new(Xxh64),
    view: "jumps",
    uses: &[],
    turns: |input| input.servers.len(),
    words: Words {
        row: "bucket",
        reshuffled: ["The later buckets got new numbers"; 2],
        ..Words::PLAIN
    },
    ..Scheme::plain(
        "jump",
        "As buckets are added, a key stays where it is or jumps to the newest.",
        Method::Computed(|input| Box::new(Jump(input.servers.ids().to_vec()))),
    )
};

struct Jump(Vec<ServerId>);

impl Placement for Jump {
    fn owner(&self, key: Key) -> Option<ServerId> {
        Some(self.0[bucket(key.position, self.0.len() as u32)? as usize])
    }

    /// When a path ends is a coin toss that the processor loses. So all the keys jump once in
    /// each round, and those that are still within the buckets are kept without a branch.
    fn owners(&self, keys: &[Key], owners: &mut [Option<ServerId>]) {
        let count = self.0.len() as u32;
        let mut jumping: Vec<(u64, u32, u32)> =
            keys.iter().zip(0..).map(|(key, index)| (key.position, 0, index)).collect();
        while !jumping.is_empty() {
            for (random, bucket, index) in &mut jumping {
                owners[*index as usize] = self.0.get(*bucket as usize).copied();
                (*random, *bucket) = jump(*random, *bucket);
            }
            let mut kept = 0;
            for place in 0..jumping.len() {
                let key @ (_, bucket, _) = jumping[place];
                jumping[kept] = key;
                kept += usize::from(bucket < count);
            }
            jumping.truncate(kept);
        }
    }

    fn details(&self) -> Vec<String> {
        vec!["numbered buckets".into()]
    }

    /// A key visits the nth bucket once in n times.
    fn cost(&self) -> Cost {
        let steps = (1..=self.0.len()).map(|nth| 1.0 / nth as f64).sum();
        Cost { steps, step: "jump", bytes: 0 }
    }

    fn row_count(&self) -> usize {
        self.0.len()
    }

    fn row(&self, index: usize, servers: &Servers) -> Row {
        Row::of(Some(self.0[index]), servers, format!("bucket {index}"))
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let exists = |bucket: &u32| *bucket < self.0.len() as u32;
        let visited: Vec<String> = path(key.position).take_while(exists).map(grouped).collect();
        let beyond = path(key.position).nth(visited.len()).expect("a path has no end");
        let last = bucket(key.position, self.0.len() as u32).unwrap_or_default() as usize;
        let verdict = vec![
            format!("Its buckets: {}.", visited.join(" → ")).into(),
            format!("The next jump is to bucket {}, which is not there.", grouped(beyond)).into(),
            sentence![format!("Bucket {} is ", grouped(last)), &servers[self.0[last]], "."],
        ];
        Explanation::new(Some(last), verdict)
    }
}
