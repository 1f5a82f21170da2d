//! Choosing keys by where they land on the right ring.

use std::collections::HashSet;

use super::protocol::{Case, Step};
use crate::ring::{ConsistentHashRing, DEFAULT_VNODES, Hash, RingHash, Vnode};

/// About the most keys that one ring is asked.
const KEYS_PER_RING: usize = 48;

/// Where a key lands on the right ring.
pub struct Landing<'a> {
    pub vnode: Vnode<'a>,
    /// The other servers with a vnode on the same position.
    pub rivals: Vec<&'a str>,
    pub exact: bool,
    pub wraps: bool,
    /// On the last position or past it, where a ring that does not wrap may crash.
    pub at_end: bool,
}

/// Strictly between two vnodes, or before the first.
pub fn is_inside(key: &Landing) -> bool {
    !key.wraps && !key.exact
}

/// Inside, and with no tie to break.
pub fn is_plain(key: &Landing) -> bool {
    is_inside(key) && key.rivals.is_empty()
}

/// The wanted keys of the right ring after `steps`.
pub fn keys(hash: Hash, steps: &[Step], wanted: impl Fn(&Landing) -> bool) -> Vec<Step> {
    keys_on(&Case(steps.to_vec()).ring(hash), hash, steps, &wanted)
}

/// `get`s for an even sample of the wanted keys, in clockwise order.
pub fn keys_on(
    ring: &ConsistentHashRing,
    hash: Hash,
    steps: &[Step],
    wanted: &dyn Fn(&Landing) -> bool,
) -> Vec<Step> {
    let vnodes: Vec<(u32, Vnode)> = ring.vnodes().collect();
    let landing = |position: u32| {
        let next = vnodes.partition_point(|&(at, _)| at < position);
        let from_winner = &vnodes[next % vnodes.len()..];
        let (at, vnode) = from_winner[0];
        let tied = from_winner.iter().take_while(|tied| tied.0 == at).map(|tied| tied.1.server);
        Landing {
            vnode,
            rivals: tied.filter(|&server| server != vnode.server).collect(),
            exact: at == position,
            wraps: next == vnodes.len(),
            at_end: next == vnodes.len() || at == vnodes[vnodes.len() - 1].0,
        }
    };
    let mut seen = HashSet::new();
    let mut found = Vec::from_iter(key_pool(steps).into_iter().map(|it| (hash.position(&it), it)));
    found.retain(|&(position, _)| seen.insert(position) && wanted(&landing(position)));
    found.sort_unstable();
    // A key for each vnode says more than many in one arc, except past the end.
    found.dedup_by_key(|&mut (position, _)| {
        let Landing { vnode, exact, wraps, .. } = landing(position);
        (vnode, exact, wraps.then_some(position))
    });
    let stride = found.len().div_ceil(KEYS_PER_RING).max(1);
    // Searches go wrong at their ends, so the sample has the last key as well as the first.
    let last = found.pop();
    found.into_iter().step_by(stride).chain(last).map(|(_, key)| Step::Get(key)).collect()
}

/// Tokens hit vnodes exactly. Under the exercise's hash nearly all ordinary keys wrap, but
/// a token with another first letter falls among the vnodes.
fn key_pool(steps: &[Step]) -> Vec<String> {
    let mut names: Vec<String> = steps.iter().filter_map(Step::added).map(String::from).collect();
    for name in names.clone() {
        names.extend("CKmx".chars().map(|first| format!("{first}{}", &name[1..])));
    }
    let mut keys = Vec::new();
    for name in names {
        keys.extend((0..=DEFAULT_VNODES).map(|index| format!("{name}#{index}")));
    }
    keys.extend(["a".into(), "key0".into()]);
    keys.extend((0..500).map(|number| format!("user:{number}")));
    keys
}

/// Lower-case letters, nearly all `z`, whose sum under the exercise's hash is `sum`, 2^16 or more.
pub fn key_with_sum(sum: u64) -> String {
    let mut letters = Vec::new();
    let mut total = 0;
    while total < sum {
        letters.push(b'z');
        total += letters.len() as u64 * u64::from(b'z');
    }
    // Lowering a letter by one takes its place, counted from 1, off the total.
    for (index, letter) in letters.iter_mut().enumerate().rev() {
        let place = index as u64 + 1;
        let lowered_by = ((total - sum) / place).min(u64::from(b'z' - b'a'));
        *letter -= lowered_by as u8;
        total -= lowered_by * place;
    }
    letters.into_iter().map(char::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_key_has_the_sum_that_was_asked_for() {
        for sum in [1 << 16, (1 << 24) + 667, (1 << 32) - 1, (1 << 32) + 567] {
            let key = key_with_sum(sum);
            let terms = key.bytes().zip(1..).map(|(letter, place)| u64::from(letter) * place);
            assert_eq!(terms.sum::<u64>(), sum);
            assert!(key.len() < 8500 && key.bytes().all(|letter| letter.is_ascii_lowercase()));
        }
    }
}
