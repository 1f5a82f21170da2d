//! The questions of a check, sorted into topics so that one mistake spoils few of them.
//!
//! They stay within what the exercise defines: no second add, no removal of an absent server,
//! no spaces, and one letter case in a ring, so that any fair way of comparing tokens agrees.

use std::collections::HashSet;

use super::protocol::Step::{Add, Remove};
use super::protocol::{Case, Step};
use crate::ring::{ConsistentHashRing, DEFAULT_VNODES, Hash, RingHash, Vnode};

/// The most keys that one ring is asked.
const KEYS_PER_RING: usize = 48;
/// Under the exercise's hash this lies beyond shorter names, so keys near those need not wrap.
const FAR: &str = "zookeeper";

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    #[strum(to_string = "one server")]
    OneServer,
    #[strum(to_string = "next vnode")]
    Lookup,
    #[strum(to_string = "vnodes 0 to 99")]
    Numbering,
    #[strum(to_string = "exact hit")]
    ExactHit,
    #[strum(to_string = "wrap around")]
    Wrap,
    Collisions,
    Removal,
    #[strum(to_string = "empty ring")]
    Empty,
}

impl Topic {
    /// A crash ends its group, which bounds the restarts. In each, the likeliest crash comes last.
    pub fn groups(self, hash: Hash) -> Vec<Vec<Case>> {
        let once = |changes: &[Step], wanted: fn(&Landing) -> bool| probe(hash, &[changes], wanted);
        let plain = |key: &Landing| !key.exact && !key.wraps && key.rivals.is_empty();
        let two = [Add("A"), Add("B")];
        let spread = [Add("web"), Add("a"), Add("cache"), Add("db")];
        let cases = match self {
            Self::OneServer => vec![once(&[Add("A")], |key| !key.wraps && !key.exact)],
            Self::Lookup => vec![
                once(&two, plain),
                once(&spread, plain),
                probe(hash, &[&[Add("node-b")], &[Add("node-a")], &[Add("db")]], plain),
            ],
            Self::Numbering => {
                [["a", "b"], ["db", "eu"], ["web", "api"]].map(|pair| numbering(hash, pair)).into()
            }
            Self::ExactHit => {
                let exact = |key: &Landing| key.exact && key.rivals.is_empty() && !key.at_end;
                vec![once(&two, exact), once(&spread, exact)]
            }
            Self::Wrap => [&two[..], &[Add("node-a"), Add("node-b")], &spread]
                .map(|changes| once(changes, |key| key.wraps))
                .into(),
            Self::Collisions => {
                let orders =
                    colliding(hash).into_iter().flat_map(|[a, b]| [[Add(a), Add(b)], [Add(b), Add(a)]]);
                orders.map(|adds| once(&adds, |key| !key.rivals.is_empty() && !key.at_end)).collect()
            }
            Self::Removal => return vec![removals(hash), vec![double_removal(hash)]],
            Self::Empty => {
                vec![Case::asking(&[], "a"), Case::asking(&[Add("cache-1"), Remove("cache-1")], "a")]
            }
        };
        vec![cases]
    }
}

/// Pairs of servers with vnodes on the same position. In the first pair the smaller name has the
/// larger index, and in the second it has not, which tells the ways of breaking a tie apart.
fn colliding(hash: Hash) -> [[&'static str; 2]; 2] {
    match hash {
        Hash::Md5 => [["s352", "s629"], ["s82", "s261"]],
        _ => [["A", "D"], ["ab", "ca"]],
    }
}

fn removals(hash: Hash) -> Vec<Case> {
    let inside = |key: &Landing| !key.wraps && !key.exact;
    // Names of seven letters never collide with themselves, so no position is deleted twice.
    let nodes = [Add("node-01"), Add("node-31"), Add("node-02")];
    let mut cases = vec![
        probe(hash, &[&nodes, &[Remove("node-01")], &[Add("node-01"), Remove("node-02")]], inside),
        probe(hash, &[&[Add("server1"), Add("server11"), Add(FAR), Remove("server1")]], inside),
    ];
    let [a, b] = colliding(hash)[0];
    for (first, second, leaver) in [(a, b, b), (a, b, a), (b, a, b), (b, a, a)] {
        let adds = [Add(first), Add(second), Add(if hash == Hash::Md5 { "s1" } else { "B" })];
        let contested =
            keys(hash, &adds, |key| !key.at_end && key.rivals.iter().any(|it| [a, b].contains(it)));
        cases.push(Case([&adds[..], &[Remove(leaver)], &contested].concat()));
    }
    cases
}

/// Removes two servers that share a position, which then has been deleted twice.
fn double_removal(hash: Hash) -> Case {
    let [a, b] = colliding(hash)[0];
    let changes = [Add(a), Add(b), Add(if hash == Hash::Md5 { "s1" } else { "Z" }), Remove(a), Remove(b)];
    // The farthest key first: a crash even there comes from the removal, not from what it left behind.
    let gets = keys(hash, &changes, |key| !key.wraps && !key.exact).into_iter().rev();
    Case(changes.into_iter().chain(gets).collect())
}

/// Asks the keys that a missing first or last vnode, or one too many, would move.
fn numbering(hash: Hash, servers: [&'static str; 2]) -> Case {
    let adds = &[Add(servers[0]), Add(servers[1]), Add(FAR)];
    let mut ring = ConsistentHashRing::with_vnodes(hash, DEFAULT_VNODES + 1).expect("the count is not zero");
    adds.iter().for_each(|step| step.apply(&mut ring));
    let at_either_end = |index| index == 0 || index >= DEFAULT_VNODES - 1;
    let keys = keys_on(&ring, hash, adds, |key| !key.at_end && at_either_end(key.vnode.index));
    // These hit the same vnodes in a ring whose tokens lack the separator.
    let unseparated = servers.map(|server| [0, 99, 100].map(|index| Step::Get(format!("{server}{index}"))));
    Case([&adds[..], &keys, unseparated.as_flattened()].concat())
}

/// Asks the wanted keys after each stage of changes, which also shows up a stale cache.
fn probe(hash: Hash, stages: &[&[Step]], wanted: fn(&Landing) -> bool) -> Case {
    let mut steps = Vec::new();
    for stage in stages {
        steps.extend_from_slice(stage);
        steps.extend(keys(hash, &steps, wanted));
    }
    Case(steps)
}

/// Where a key lands on the right ring.
struct Landing<'a> {
    vnode: Vnode<'a>,
    /// The other servers with a vnode on the same position.
    rivals: Vec<&'a str>,
    exact: bool,
    wraps: bool,
    /// On the last position or past it, where a ring that does not wrap may crash.
    at_end: bool,
}

fn keys(hash: Hash, steps: &[Step], wanted: impl Fn(&Landing) -> bool) -> Vec<Step> {
    keys_on(&Case(steps.to_vec()).ring(hash), hash, steps, wanted)
}

/// `get`s for an even sample of the wanted keys, in clockwise order.
fn keys_on(
    ring: &ConsistentHashRing,
    hash: Hash,
    steps: &[Step],
    wanted: impl Fn(&Landing) -> bool,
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
    let mut found: Vec<(u32, String)> = key_pool(steps)
        .map(|key| (hash.position(&key), key))
        .filter(|&(position, _)| seen.insert(position) && wanted(&landing(position)))
        .collect();
    found.sort();
    // A key for each vnode says more than many in one arc, except past the end.
    found.dedup_by_key(|&mut (position, _)| {
        let Landing { vnode, exact, wraps, .. } = landing(position);
        (vnode, exact, wraps.then_some(position))
    });
    let stride = found.len().div_ceil(KEYS_PER_RING).max(1);
    found.into_iter().step_by(stride).map(|(_, key)| Step::Get(key)).collect()
}

/// Tokens hit vnodes exactly. Under the exercise's hash nearly all ordinary keys wrap, but
/// a token with another first letter falls among the vnodes.
fn key_pool(steps: &[Step]) -> impl Iterator<Item = String> {
    let servers = steps.iter().filter_map(|step| if let Add(server) = step { Some(*server) } else { None });
    let tokens = |name: String| (0..=DEFAULT_VNODES).map(move |index| format!("{name}#{index}"));
    let lookalikes =
        servers.clone().flat_map(|name| "CKmx".chars().map(|first| format!("{first}{}", &name[1..])));
    let names = servers.map(str::to_owned).chain(lookalikes);
    let ordinary = ["a", "key0"].map(str::to_owned).into_iter().chain((0..500).map(|n| format!("user:{n}")));
    names.flat_map(tokens).chain(ordinary)
}

/// Keys beyond ASCII, on rings that tell code points from bytes and from UTF-16 units.
pub fn non_ascii() -> Vec<Case> {
    // Under the exercise's hash only names this long lie as far round as an emoji.
    const NEAR_EMOJI: &str = "a-name-that-is-long-enough-to-reach-beyond-an-emoji-key";
    const BEYOND_THAT: &str = "a-name-that-is-longer-still-and-so-lies-beyond-its-two-utf-sixteen-units";
    let gets = |keys: &[&str]| keys.iter().map(|&key| Step::Get(key.to_owned())).collect();
    vec![
        Case([vec![Add("a"), Add("b"), Add(FAR)], gets(&["é", "ñ", "ü", "ß", "café", "Ж"])].concat()),
        Case([vec![Add(NEAR_EMOJI), Add(BEYOND_THAT)], gets(&["😀", "🎉", "🚀", "🦀", "日本"])].concat()),
    ]
}
