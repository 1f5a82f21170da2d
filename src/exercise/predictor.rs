//! Predicting what a program with given quirks would answer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::faulty_hash::position;
use super::faulty_ring::{FaultyRing, PlacedVnode};
use super::protocol::{Answer, Case, Step};
use super::quirk::Quirk::{self, *};
use super::quirk::Quirks;
use crate::ring::{DEFAULT_VNODES, Hash, Vnode};

/// The quirks that decide where a server's vnodes sit.
#[rustfmt::skip]
const PLACEMENT: &[Quirk] = &[
    OtherHash, IndexFromZero, LastDigits, LittleEndian, WholeDigest, Utf16Units, Utf8Bytes,
    Low8Bits, Low16Bits, Low24Bits, Low31Bits, High8Bits, High16Bits, High24Bits, AbsoluteValue,
    NoSeparator, VnodesFromOne, ExtraVnode, MissingVnode, NoVnodeZero, ComparedAsText,
];

type VnodeCache = HashMap<(Quirks, &'static str), Rc<[PlacedVnode]>>;

pub struct Predictor {
    pub hash: Hash,
    /// A diagnosis tries many quirks on the same few servers.
    cache: RefCell<VnodeCache>,
}

impl Predictor {
    pub fn new(hash: Hash) -> Self {
        Self { hash, cache: RefCell::default() }
    }

    /// What a ring with these quirks answers to each `get`.
    pub fn answers(&self, quirks: Quirks, case: &Case) -> impl Iterator<Item = Answer> {
        let mut ring = FaultyRing::new(quirks);
        case.0.iter().filter_map(move |step| {
            match step {
                Step::Add(server) => ring.add(server, &self.vnodes(quirks, server)),
                Step::Remove(server) => ring.remove(server, &self.vnodes(quirks, server)),
                Step::Get(key) => return Some(ring.get(position(self.hash, quirks, key))),
            }
            None
        })
    }

    pub fn last_answer(&self, quirks: Quirks, case: &Case) -> Answer {
        self.answers(quirks, case).last().expect("a case ends in a get")
    }

    fn vnodes(&self, quirks: Quirks, server: &'static str) -> Rc<[PlacedVnode]> {
        let indexes = match quirks.among(&[VnodesFromOne, ExtraVnode, MissingVnode, NoVnodeZero]) {
            Some(VnodesFromOne) => 1..DEFAULT_VNODES + 1,
            Some(ExtraVnode) => 0..DEFAULT_VNODES + 1,
            Some(MissingVnode) => 0..DEFAULT_VNODES - 1,
            Some(NoVnodeZero) => 1..DEFAULT_VNODES,
            _ => 0..DEFAULT_VNODES,
        };
        let separator = if quirks.has(NoSeparator) { "" } else { "#" };
        let placed = |index| PlacedVnode {
            position: position(self.hash, quirks, &format!("{server}{separator}{index}")),
            vnode: Vnode { server, index },
        };
        let mut cache = self.cache.borrow_mut();
        let entry = cache.entry((quirks.only(PLACEMENT), server));
        entry.or_insert_with(|| indexes.map(placed).collect()).clone()
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::exercise::cases::{self, non_ascii};
    use crate::exercise::topic::Topic;
    use crate::ring::ConsistentHashRing;

    #[test]
    fn without_quirks_it_is_the_real_ring() {
        for hash in [Hash::Exercise, Hash::Md5] {
            let cases = Topic::VARIANTS.iter().flat_map(|&it| cases::groups(it, hash).concat());
            for case in cases.chain(non_ascii()) {
                assert!(case.0.last().and_then(Step::key).is_some(), "{case} asks nothing");
                let mut ring = ConsistentHashRing::new(hash);
                let real = case.0.iter().filter_map(|step| {
                    step.apply(&mut ring);
                    Some(Answer::from(ring.get_server(step.key()?)))
                });
                assert!(real.eq(Predictor::new(hash).answers(Quirks::NONE, &case)), "{case}");
            }
        }
    }
}
