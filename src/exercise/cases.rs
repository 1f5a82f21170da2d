//! The questions of a check, sorted into topics so that one mistake spoils few of them.
//!
//! They stay within what the exercise defines: no add of a present server, no removal of an absent
//! one, and no spaces. Tied tokens have one letter case, so any fair way of comparing them agrees.

use super::keys::{Landing, is_inside, is_plain, key_with_sum, keys, keys_on};
use super::protocol::Step::{Add, Remove};
use super::protocol::{Case, Step};
use super::topic::Topic;
use crate::ring::{ConsistentHashRing, DEFAULT_VNODES, Hash, RingHash};

/// Under the exercise's hash this lies beyond shorter names, so keys near those need not wrap.
const FAR_SERVER: &str = "zookeeper";
/// No two vnodes of these servers share a position, so ties have no part in their answers.
const UNTIED_SERVERS: [&str; 4] = ["cache-1", "database", FAR_SERVER, "monitoring"];

/// A topic's cases, in groups. A crash skips the rest of its group, so that the program is not
/// restarted again and again. In each group the likeliest crash comes last.
pub fn groups(topic: Topic, hash: Hash) -> Vec<Vec<Case>> {
    let two = [Add("A"), Add("B")];
    let spread = [Add("web"), Add("a"), Add("cache"), Add("db")];
    let nodes = [Add("node-b"), Add("node-a"), Add("db")];
    // Even under the exercise's hash these two take turns, with room for keys between them.
    let hosts = [Add("a.cache.example.com"), Add("h.cache.example.com")];
    let cases = match topic {
        Topic::OneServer => vec![ask_keys(hash, &[Add("A")], is_inside)],
        Topic::Lookup => vec![
            ask_keys(hash, &two, is_plain),
            ask_keys(hash, &spread, is_plain),
            ask_keys(hash, &nodes, is_plain),
            ask_keys(hash, &hosts, is_plain),
        ],
        Topic::ExactHit => {
            let exact = |key: &Landing| key.exact && key.rivals.is_empty() && !key.at_end;
            vec![
                ask_keys(hash, &two, exact),
                ask_keys(hash, &spread, exact),
                ask_keys(hash, &two, |key| key.exact && key.at_end),
                ask_keys(hash, &spread, |key| key.exact && key.at_end),
            ]
        }
        Topic::Wrap => vec![
            ask_keys(hash, &two, |key| key.wraps),
            ask_keys(hash, &nodes[..2], |key| key.wraps),
            ask_keys(hash, &spread, |key| key.wraps),
        ],
        Topic::Collisions => collisions(hash),
        Topic::Numbering => {
            [["a", "b"], ["db", "eu"], ["web", "api"]].map(|pair| numbering(hash, pair)).into()
        }
        Topic::HashRange if hash == Hash::Md5 => close_positions(),
        Topic::HashRange => large_sums(),
        Topic::Removal => return vec![removals(hash), double_removals(hash)],
        Topic::AddingAgain => adding_again(hash),
        Topic::Freshness => repeated_lookups(hash),
        Topic::Empty => {
            vec![Case::asking(&[], "a"), Case::asking(&[Add("cache-1"), Remove("cache-1")], "a")]
        }
    };
    vec![cases]
}

/// Servers that have vnodes on the same position.
struct Colliding {
    /// Between them, these tell a tie broken by token from one broken by index or by length.
    /// The last pair shares the first position of its ring.
    pairs: [[&'static str; 2]; 4],
    /// Three on one position, the smallest token first.
    triple: [&'static str; 3],
    /// Two of this server's own vnodes share a position.
    with_itself: &'static str,
    /// Its vnodes lie among those of the first pair, and of the triple.
    neighbour: &'static str,
}

impl Colliding {
    fn under(hash: Hash) -> Self {
        match hash {
            Hash::Md5 => Self {
                pairs: [
                    ["s352", "s629"],
                    ["s82", "s261"],
                    ["s3930", "s15164"],
                    ["s10633", "s15490"],
                ],
                triple: ["s13345", "s38906", "s9920"],
                with_itself: "s323834",
                neighbour: "s1",
            },
            _ => Self {
                pairs: [["A", "D"], ["aa", "z"], ["aaaaa", "zzzzz"], ["ab", "ca"]],
                triple: ["A", "D", "G"],
                with_itself: "A",
                neighbour: "B",
            },
        }
    }
}

fn collisions(hash: Hash) -> Vec<Case> {
    let pairs = Colliding::under(hash).pairs;
    let both_orders = |[a, b]: [&'static str; 2]| [[Add(a), Add(b)], [Add(b), Add(a)]];
    let mut cases = Vec::new();
    for adds in pairs.into_iter().flat_map(both_orders) {
        cases.push(ask_keys(hash, &adds, |key| !key.rivals.is_empty() && !key.at_end));
    }
    for adds in both_orders(pairs[3]) {
        cases.push(ask_keys(hash, &adds, |key| key.wraps));
    }
    cases
}

/// Under md5, each last key lies one position past a vnode. Only the lowest bit tells them apart.
fn close_positions() -> Vec<Case> {
    let mut cases = Vec::new();
    for (server, key) in [("s610", "s3#32"), ("s962", "s554#63")] {
        let mut case = ask_keys(Hash::Md5, &[Add(server), Add("a"), Add("b"), Add("c")], is_plain);
        case.0.push(Step::Get(key.to_owned()));
        cases.push(case);
    }
    cases
}

/// Under the exercise's hash, only long keys have sums that need all 32 bits, or more.
fn large_sums() -> Vec<Case> {
    let adds = [Add("a"), Add(FAR_SERVER)];
    let last_of_a = u64::from(Hash::Exercise.position("a#99"));
    // A key here goes to the far server, and a key beyond all the vnodes goes to `a`.
    let between = last_of_a + 100;
    let sums = [
        (1 << 32) + between,
        (1 << 32) + last_of_a,
        (1 << 16) + between,
        (1 << 24) + between,
        (1 << 31) + between,
        (1 << 32) - between,
    ];
    let gets = sums.map(|sum| Step::Get(key_with_sum(sum)));
    vec![Case([&adds[..], &gets].concat())]
}

/// Names that a careless comparison takes for the same. The last two have one position under md5.
const LOOKALIKES: [[&str; 2]; 5] = [
    ["server1", "server11"],
    ["storage", "my-storage"],
    ["gateway", "GATEWAY"],
    ["node.eu", "node-eu"],
    ["s1079", "s21171"],
];

fn removals(hash: Hash) -> Vec<Case> {
    let [leaver, stayer, ..] = UNTIED_SERVERS;
    // These collide with each other, but never with themselves, so no position is deleted twice.
    let nodes = [Add("node-01"), Add("node-31"), Add("node-02"), Remove("node-01")];
    let mut cases = vec![
        ask_removed_tokens(hash, &[Add(leaver), Add(stayer), Remove(leaver)], leaver),
        ask_removed_tokens(hash, &[Add(leaver), Remove(leaver), Add(stayer)], leaver),
        ask_keys(hash, &[Add(leaver), Add(stayer), Add(FAR_SERVER), Remove(stayer)], is_inside),
        ask_keys(hash, &nodes, is_inside),
    ];
    for [a, b] in LOOKALIKES {
        for (leaver, stayer) in [(a, b), (b, a)] {
            let changes = [Add(leaver), Add(stayer), Add(FAR_SERVER), Remove(leaver)];
            let mut gets = keys(hash, &changes, |key| is_inside(key) && key.vnode.server == stayer);
            gets.truncate(8);
            cases.push(Case([&changes[..], &gets].concat()));
        }
    }
    let Colliding { pairs, neighbour, .. } = Colliding::under(hash);
    let [a, b] = pairs[0];
    for (first, second, leaver) in [(a, b, b), (a, b, a), (b, a, b), (b, a, a)] {
        cases.push(ask_ties(hash, &[first, second], neighbour, &[leaver]));
    }
    cases.push(ask_ties(hash, &pairs[3], FAR_SERVER, &pairs[3][..1]));
    // One of these two owns the first position, which the wrap must then forget.
    for gone in [leaver, stayer] {
        cases.push(ask_keys(hash, &[Add(leaver), Add(stayer), Remove(gone)], |key| key.wraps));
    }
    cases
}

/// Removals among three rivals, and ones that delete a position twice.
fn double_removals(hash: Hash) -> Vec<Case> {
    let Colliding { pairs: [[a, b], ..], triple, with_itself, neighbour } = Colliding::under(hash);
    let [smallest, middle, largest] = triple;
    let own_rival_leaves = [Add(with_itself), Add(FAR_SERVER), Remove(with_itself)];
    let mut both_leave =
        ask_keys(hash, &[Add(a), Add(b), Add("Z"), Remove(a), Remove(b)], is_inside);
    // The farthest key first: a crash even there comes from the removal, not from what it left
    // behind.
    let changes = both_leave.changes().len();
    both_leave.0[changes..].reverse();
    vec![
        both_leave,
        ask_removed_tokens(hash, &own_rival_leaves, with_itself),
        ask_ties(hash, &[smallest, middle, largest], FAR_SERVER, &[smallest]),
        ask_ties(hash, &[largest, middle, smallest], FAR_SERVER, &[smallest]),
        ask_ties(hash, &[middle, smallest, largest], neighbour, &[smallest, middle]),
    ]
}

/// Adds the rivals and one more server, removes the leavers, and asks about the rivals' ties.
fn ask_ties(
    hash: Hash,
    rivals: &[&'static str],
    other: &'static str,
    leavers: &[&'static str],
) -> Case {
    let mut steps: Vec<Step> = rivals.iter().copied().chain([other]).map(Add).collect();
    let gets = keys(hash, &steps, |key| {
        let is_there = |server| key.vnode.server == server || key.rivals.contains(&server);
        !key.at_end && rivals.iter().copied().all(is_there)
    });
    steps.extend(leavers.iter().copied().map(Remove));
    steps.extend(gets);
    Case(steps)
}

/// Asks where each vnode of a removed server sat, unless that is past the end of the ring.
fn ask_removed_tokens(hash: Hash, changes: &[Step], removed: &str) -> Case {
    let mut case = Case(changes.to_vec());
    let end = case.ring(hash).vnodes().last().map_or(0, |(position, _)| position);
    let tokens = (0..DEFAULT_VNODES).map(|index| format!("{removed}#{index}"));
    case.0.extend(tokens.filter(|token| hash.position(token) <= end).map(Step::Get));
    case
}

fn adding_again(hash: Hash) -> Vec<Case> {
    let [server, stayer, ..] = UNTIED_SERVERS;
    let returns = [Add(stayer), Add(server), Remove(server), Add(server)];
    vec![
        ask_keys(hash, &returns, is_plain),
        ask_removed_tokens(hash, &[&returns[..], &[Remove(server)]].concat(), server),
    ]
}

/// Asks the same keys between changes, which shows up anything that a lookup stores.
fn repeated_lookups(hash: Hash) -> Vec<Case> {
    let [a, b, c, stayer] = UNTIED_SERVERS;
    let many = keys(hash, &UNTIED_SERVERS.map(Add), |key| is_plain(key) && !key.at_end);
    let mut one = keys(hash, &[Add(a), Add(stayer)], |key| is_plain(key) && key.vnode.server == a);
    one.truncate(1);
    let asked_after_each = |stages: &[&[Step]], gets: &[Step]| {
        Case(stages.iter().flat_map(|stage| [stage, gets].concat()).collect())
    };
    vec![
        asked_after_each(&[&[Add(stayer)], &[Add(a)], &[Remove(a)]], &one),
        // The last stage leaves the count of vnodes as it was.
        asked_after_each(
            &[&[Add(stayer), Add(a)], &[Add(b)], &[Remove(a)], &[Add(c), Remove(b)]],
            &many,
        ),
    ]
}

/// Asks the keys that a missing first or last vnode, or one too many, would move.
fn numbering(hash: Hash, servers: [&'static str; 2]) -> Case {
    let adds = &[Add(servers[0]), Add(servers[1]), Add(FAR_SERVER)];
    let mut ring =
        ConsistentHashRing::with_vnodes(hash, DEFAULT_VNODES + 1).expect("the count is not zero");
    adds.iter().for_each(|step| step.apply(&mut ring));
    let at_either_end = |index| index == 0 || index >= DEFAULT_VNODES - 1;
    let keys = keys_on(&ring, hash, adds, &|key| !key.at_end && at_either_end(key.vnode.index));
    // These hit the same vnodes in a ring whose tokens lack the separator.
    let unseparated =
        servers.map(|server| [0, 99, 100].map(|index| Step::Get(format!("{server}{index}"))));
    Case([&adds[..], &keys, unseparated.as_flattened()].concat())
}

/// Makes the changes, and asks the wanted keys.
fn ask_keys(hash: Hash, changes: &[Step], wanted: impl Fn(&Landing) -> bool) -> Case {
    Case([changes, &keys(hash, changes, wanted)].concat())
}

/// Keys beyond ASCII, on rings that tell code points from bytes and from UTF-16 units.
pub fn non_ascii() -> Vec<Case> {
    // Under the exercise's hash only names this long lie as far round as an emoji.
    const NEAR_EMOJI: &str = "a-name-that-is-long-enough-to-reach-beyond-an-emoji-key";
    const BEYOND_THAT: &str =
        "a-name-that-is-longer-still-and-so-lies-beyond-its-two-utf-sixteen-units";
    let case = |adds: &[Step], keys: &[&str]| {
        Case(adds.iter().cloned().chain(keys.iter().map(|&key| Step::Get(key.into()))).collect())
    };
    vec![
        case(&[Add("a"), Add("b"), Add(FAR_SERVER)], &["é", "ñ", "ü", "ß", "café", "Ж"]),
        case(&[Add(NEAR_EMOJI), Add(BEYOND_THAT)], &["😀", "🎉", "🚀", "🦀", "日本"]),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_servers_collide_as_described() {
        for hash in [Hash::Exercise, Hash::Md5] {
            let ties = |servers: &[&'static str]| {
                let ring = Case(servers.iter().copied().map(Add).collect()).ring(hash);
                let positions: Vec<u32> = ring.vnodes().map(|(position, _)| position).collect();
                positions.chunk_by(u32::eq).map(<[u32]>::len).collect::<Vec<_>>()
            };
            let Colliding { pairs, triple, with_itself, .. } = Colliding::under(hash);
            for pair in pairs {
                assert!(ties(&pair).len() < ties(&pair[..1]).len() + ties(&pair[1..]).len());
            }
            assert_eq!(ties(&pairs[3])[0], 2);
            assert!(ties(&triple).contains(&3));
            assert!(ties(&[with_itself]).contains(&2));
            assert_eq!(ties(&UNTIED_SERVERS), [1; 400]);
        }
    }

    #[test]
    fn a_close_key_goes_elsewhere_without_its_lowest_bit() {
        for case in close_positions() {
            let mut narrow = ConsistentHashRing::new(|text: &str| Hash::Md5.position(text) >> 1);
            for server in case.0.iter().filter_map(Step::added) {
                narrow.add_server(server);
            }
            let key = case.last_key();
            assert_ne!(narrow.get_server(key), case.ring(Hash::Md5).get_server(key));
        }
    }
}
