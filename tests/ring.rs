//! The library against reference values from a separate implementation, and against a naive ring.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use ringscope::ring::{Arcs, ConsistentHashRing, Hash, Move, Numbered, RingError, RingHash, Span, Vnode};

const CIRCLE: u64 = 1 << 32;

fn ring_of(hash: Hash, servers: &[&str]) -> ConsistentHashRing {
    let mut ring = ConsistentHashRing::new(hash);
    for server in servers {
        assert!(ring.add_server(server));
    }
    ring
}

fn user_keys() -> impl Iterator<Item = String> {
    (0..1000).map(|number| format!("user:{number}"))
}

#[test]
fn a_ring_large_enough_for_closer_packing_finds_the_same_servers() {
    assert_large_ring_is_true(200);
}

#[test]
fn a_ring_large_enough_for_tight_packing_and_a_second_thread_finds_the_same_servers() {
    assert_large_ring_is_true(2700);
}

fn assert_large_ring_is_true(weight: u32) {
    let mut ring = ConsistentHashRing::new(Hash::Xxh3);
    let servers = [("A", weight), ("B", weight), ("C", 1)];
    ring.add_servers(servers).unwrap();
    let tokens =
        servers.iter().flat_map(|&(name, weight)| (0..weight * 100).map(move |i| format!("{name}#{i}")));
    let mut naive: Vec<_> = tokens.map(|token| (Hash::Xxh3.position(&token), token)).collect();
    naive.sort_unstable();
    assert!(ring.vnodes().map(|(position, vnode)| (position, vnode.to_string())).eq(naive));

    for change in [ConsistentHashRing::remove_server, ConsistentHashRing::add_server] {
        assert!(change(&mut ring, "C"));
        let arcs = ring.arcs();
        assert!(arcs.ends().len() >= 200 * weight as usize);
        for key in user_keys() {
            let arc = arcs.index_at(Hash::Xxh3.position(&key).into()).unwrap();
            assert_eq!(ring.get_server(&key), Some(arcs.owners()[arc]));
        }
    }
}

/// The old owner of each user key that moves when `joiner` joins. All must move to the joiner.
fn givers(hash: Hash, servers: &[&str], joiner: &str) -> Vec<String> {
    let before = ring_of(hash, servers);
    let mut after = before.clone();
    after.add_server(joiner);
    user_keys()
        .filter(|key| before.get_server(key) != after.get_server(key))
        .inspect(|key| assert_eq!(after.get_server(key), Some(joiner)))
        .map(|key| before.get_server(&key).unwrap().to_owned())
        .collect()
}

fn tokens<H: RingHash>(ring: &ConsistentHashRing<H>) -> Vec<(u32, String)> {
    ring.vnodes().map(|(position, vnode)| (position, vnode.to_string())).collect()
}

mod the_exercise {
    use super::*;

    #[test]
    fn an_empty_ring_has_no_server() {
        assert_eq!(ConsistentHashRing::exercise().get_server("user:1"), None);
    }

    #[test]
    fn one_server_owns_every_key() {
        let mut ring = ConsistentHashRing::exercise();
        ring.add_server("A");
        assert!(user_keys().all(|key| ring.get_server(&key) == Some("A")));
        assert_eq!(tokens(&ring), tokens(&ring_of(Hash::Exercise, &["A"])));
    }

    #[test]
    fn a_second_server_takes_about_half_if_the_names_are_lucky() {
        assert_eq!(givers(Hash::Exercise, &["node-a"], "node-b").len(), 490);
    }

    #[test]
    fn a_removed_server_hands_its_keys_over() {
        let mut ring = ring_of(Hash::Exercise, &["node-a", "node-b"]);
        assert!(ring.remove_server("node-a"));
        assert!(user_keys().all(|key| ring.get_server(&key) == Some("node-b")));
    }

    #[test]
    fn its_hash_crowds_the_vnodes_into_a_corner() {
        let ring = ring_of(Hash::Exercise, &["A", "B"]);
        let positions: BTreeSet<u32> = ring.vnodes().map(|(position, _)| position).collect();
        assert_eq!((ring.vnodes().count(), positions.len()), (200, 80));
        assert_eq!((positions.first(), positions.last()), (Some(&279), Some(&535)));
    }

    #[test]
    fn ordinary_keys_all_wrap_to_the_first_vnode() {
        let positions: BTreeSet<u32> = user_keys().map(|key| Hash::Exercise.position(&key)).collect();
        assert_eq!((positions.first(), positions.last()), (Some(&1684), Some(&2593)));
        assert_eq!(tokens(&ring_of(Hash::Exercise, &["A", "B"]))[0], (279, "A#0".to_owned()));
        assert_eq!(givers(Hash::Exercise, &["A"], "B").len(), 0);
        assert_eq!(givers(Hash::Exercise, &["B"], "A").len(), 1000);
    }
}

mod reference_values {
    use super::*;

    #[test]
    fn positions() {
        for (hash, expected) in [
            (Hash::Xxh3, [855718693, 2146276609, 4070389375, 564166798]),
            (Hash::Md5, [4169070134, 3182550288, 118587364, 704834243]),
            (Hash::Crc32, [376011048, 2074460802, 2561491637, 88978756]),
            (Hash::Fnv1a, [1416880759, 1830439627, 2821410889, 866293256]),
            (Hash::Exercise, [279, 1690, 1531, 128512]),
        ] {
            assert_eq!(["A#0", "user:1", "café", "😀"].map(|text| hash.position(text)), expected, "{hash}");
        }
    }

    #[test]
    fn moved_keys() {
        for (hash, to_b, to_d, flows, under_modulo) in [
            (Hash::Xxh3, 472, 252, [112, 63, 77], 767),
            (Hash::Md5, 529, 244, [61, 85, 98], 754),
            (Hash::Crc32, 549, 284, [75, 82, 127], 752),
            (Hash::Fnv1a, 421, 290, [0, 290, 0], 748),
            (Hash::Exercise, 0, 0, [0, 0, 0], 750),
        ] {
            assert_eq!(givers(hash, &["A"], "B").len(), to_b, "{hash}");

            let givers = givers(hash, &["A", "B", "C"], "D");
            let given_by = |server| givers.iter().filter(|giver| *giver == server).count();
            assert_eq!((givers.len(), ["A", "B", "C"].map(given_by)), (to_d, flows), "{hash}");

            let positions = user_keys().map(|key| hash.position(&key));
            assert_eq!(
                positions.filter(|position| position % 3 != position % 4).count(),
                under_modulo,
                "{hash}"
            );
        }
    }

    #[test]
    fn an_md5_collision_goes_to_the_smaller_token() {
        assert_eq!(Hash::Md5.position("s82#89"), Hash::Md5.position("s261#5"));
        for servers in [["s82", "s261"], ["s261", "s82"]] {
            let mut ring = ring_of(Hash::Md5, &servers);
            assert_eq!(ring.get_server("s82#89"), Some("s261"));
            ring.remove_server("s261");
            ring.add_server("other");
            assert_eq!(ring.get_server("s261#5"), Some("s82"));
        }
    }
}

mod common_mistakes {
    use super::*;

    #[test]
    fn lookups_and_collisions() {
        assert_eq!(["A#1", "D#0"].map(|token| Hash::Exercise.position(token)), [282, 282]);
        for (rule, added, removed, key, owner) in [
            ("a key on a vnode belongs to it", &["A", "B"][..], None, "A#0", Some("A")),
            ("past the last vnode comes the first", &["A", "B"], None, "key0", Some("A")),
            ("the walk is clockwise", &["A", "B"], None, "a", Some("A")),
            ("the last add does not win a tie", &["A", "D"], None, "A#1", Some("A")),
            ("the first add does not win a tie", &["D", "A"], None, "A#1", Some("A")),
            ("removal spares others on the position", &["A", "B", "D"], Some("D"), "A#1", Some("A")),
            ("a tie's loser is kept", &["A", "B", "D"], Some("A"), "A#1", Some("D")),
            ("a server may collide with itself", &["A"], Some("A"), "A#1", None),
            ("removal is not by prefix", &["host1", "host11"], Some("host1"), "key0", Some("host11")),
        ] {
            let mut ring = ring_of(Hash::Exercise, added);
            assert!(removed.is_none_or(|server| ring.remove_server(server)), "{rule}");
            assert_eq!(ring.get_server(key), owner, "{rule}");
        }
    }

    #[test]
    fn the_exercise_hashes_code_points() {
        assert_eq!(["é", "😀"].map(|text| Hash::Exercise.position(text)), [233, 128512]);
    }

    #[test]
    fn the_exercise_hash_wraps_at_32_bits() {
        let sum = u64::from(char::MAX) * (1..=5000).sum::<u64>();
        assert_eq!(u64::from(Hash::Exercise.position(&char::MAX.to_string().repeat(5000))), sum % CIRCLE);
    }

    #[test]
    fn a_separator_keeps_tokens_apart() {
        let ring = ring_of(Hash::Md5, &["host1", "host11"]);
        assert_eq!(ring.vnodes().map(|(position, _)| position).collect::<BTreeSet<_>>().len(), 200);
        assert_eq!(ring.get_server("host1#10"), Some("host1"));
        assert_eq!(ring.get_server("host11#0"), Some("host11"));
    }

    #[test]
    fn the_next_three_vnodes_mostly_repeat_a_server() {
        let ring = ring_of(Hash::Md5, &["A", "B", "C"]);
        let arcs = ring.arcs();
        let repeats = user_keys().filter(|key| {
            let first = arcs.index_at(Hash::Md5.position(key).into()).unwrap();
            arcs.owners().iter().cycle().skip(first).take(3).collect::<BTreeSet<_>>().len() < 3
        });
        assert!(repeats.count() > 500);
    }
}

mod edges {
    use super::*;

    #[test]
    fn a_refused_change_leaves_the_ring_as_it_was() {
        let mut ring = ring_of(Hash::Xxh3, &["A"]);
        let before = tokens(&ring);
        assert!(!ring.add_server("A"));
        assert!(!ring.remove_server("B"));
        assert_eq!(ring.add_weighted_server("A", 3), Ok(false));
        assert_eq!(ring.add_weighted_server("B", 0), Err(RingError::ZeroWeight));
        assert_eq!(ring.add_weighted_server("B", u32::MAX), Err(RingError::TooManyVnodes));
        assert_eq!(ring.add_servers([("B", 1), ("C", 0)]), Err(RingError::ZeroWeight));
        assert_eq!((ring.len(), tokens(&ring)), (1, before));
    }

    #[test]
    fn a_ring_needs_vnodes() {
        assert_eq!(ConsistentHashRing::with_vnodes(Hash::Xxh3, 0).err(), Some(RingError::ZeroVnodes));
    }

    #[test]
    fn hashes_parse_from_their_names() {
        assert_eq!(Hash::default(), Hash::Xxh3);
        for hash in Hash::ALL {
            assert_eq!(hash.to_string().to_uppercase().parse(), Ok(hash));
        }
        assert!("sha1".parse::<Hash>().unwrap_err().to_string().contains("sha1"));
    }

    #[test]
    fn arcs_cover_a_64_bit_circle() {
        let (before, after) =
            (Arcs::new(u64::MAX, [(9, 'a')]), Arcs::new(u64::MAX, [(9, 'a'), (u64::MAX, 'b')]));
        assert_eq!(after.spans().map(|(span, _)| span.width()).sum::<u128>(), 1 << 64);
        let span = Span { first: 10, last: u64::MAX };
        assert_eq!(before.diff(&after), [Move { span, from: Some('a'), to: Some('b') }]);
    }

    #[test]
    fn heavy_and_light_servers_replace_each_other() {
        let setup = Setup { hash: TestHash::BuiltIn(Hash::Xxh3), vnodes: 1 };
        let (mut ring, mut servers) = (setup.ring([]), Servers::new());
        for weight in [127, 128, 129, 1, 1000, 256, 257, 2, 5000, 3] {
            ring.add_weighted_server(&format!("w{weight}"), weight).unwrap();
            servers.insert(format!("w{weight}"), weight);
            if servers.len() > 2 {
                assert!(ring.remove_server(&servers.pop_last().unwrap().0));
            }
            setup.assert_like_naive(&ring, &servers);
        }
    }

    #[test]
    fn a_large_bulk_add_matches_the_naive_ring() {
        let servers: Servers = (0..60).map(|number| (format!("server-{number}"), 1 + number % 2)).collect();
        for hash in Hash::ALL {
            let setup = Setup { hash: TestHash::BuiltIn(hash), vnodes: 100 };
            let mut ring = setup.ring(servers.iter().step_by(7));
            ring.add_servers(servers.iter().map(|(name, weight)| (name.as_str(), *weight))).unwrap();
            setup.assert_like_naive(&ring, &servers);
        }
    }

    #[test]
    fn a_long_name_is_hashed_whole() {
        let setup = Setup { hash: TestHash::BuiltIn(Hash::Xxh3), vnodes: 120 };
        let servers: Servers = [125, 126, 127, 2000].map(|len| ("x".repeat(len), 1)).into();
        setup.assert_like_naive(&setup.ring(&servers), &servers);
    }

    #[test]
    fn a_large_ring_grows_and_shrinks_one_server_at_a_time() {
        let names: Vec<String> = (0..300).map(|number| format!("server-{number}")).collect();
        for hash in Hash::ALL {
            let setup = Setup { hash: TestHash::BuiltIn(hash), vnodes: 20 };
            let (mut ring, mut servers) = (setup.ring(&Servers::new()), Servers::new());
            for (step, name) in names.iter().chain(&names).enumerate() {
                if servers.remove(name).is_some() {
                    assert!(ring.remove_server(name));
                } else {
                    servers.insert(name.clone(), 1);
                    assert!(ring.add_server(name));
                }
                if step % 60 == 59 || servers.len() < 3 {
                    setup.assert_like_naive(&ring, &servers);
                }
            }
        }
    }
}

/// The built-in hashes, and some that make rare cases common.
#[derive(Debug, Clone, Copy)]
enum TestHash {
    BuiltIn(Hash),
    /// Only `count` positions: `first`, and the others `step` apart.
    Few {
        count: u32,
        first: u32,
        step: u32,
    },
}

impl RingHash for TestHash {
    fn position(&self, text: &str) -> u32 {
        // A key of bare digits lands on that number, so that a test can probe any position.
        text.parse().unwrap_or_else(|_| match *self {
            Self::BuiltIn(hash) => hash.position(text),
            Self::Few { count, first, step } => {
                first.wrapping_add((Hash::Xxh3.position(text) % count).wrapping_mul(step))
            }
        })
    }
}

/// Weights by server name.
type Servers = BTreeMap<String, u32>;
type Ring = ConsistentHashRing<TestHash>;

#[derive(Debug, Clone, Copy)]
struct Setup {
    hash: TestHash,
    vnodes: u32,
}

impl Setup {
    fn ring<'a>(self, servers: impl IntoIterator<Item = (&'a String, &'a u32)>) -> Ring {
        let mut ring = Ring::with_vnodes(self.hash, self.vnodes).unwrap();
        for (name, &weight) in servers {
            ring.add_weighted_server(name, weight).unwrap();
        }
        ring
    }

    /// The naive ring: a sorted list of position, token and server.
    fn naive(self, servers: &Servers) -> Vec<(u32, String, &str)> {
        let mut vnodes = Vec::new();
        for (name, weight) in servers {
            for index in 0..weight * self.vnodes {
                let token = format!("{name}#{index}");
                vnodes.push((self.hash.position(&token), token, name.as_str()));
            }
        }
        vnodes.sort();
        vnodes
    }

    fn assert_like_naive(self, ring: &Ring, servers: &Servers) {
        let naive = self.naive(servers);
        assert_eq!((ring.len(), ring.is_empty()), (servers.len(), servers.is_empty()));
        assert_eq!(tokens(ring), naive.iter().map(|vnode| (vnode.0, vnode.1.clone())).collect::<Vec<_>>());
        let arcs = ring.arcs();
        for position in probes(&[ring]) {
            let next = naive.get(naive.partition_point(|vnode| vnode.0 < position));
            let expected = next.or(naive.first()).map(|vnode| vnode.2);
            assert_eq!(owner(ring, position), expected, "at {position}");
            assert_eq!(
                arcs.index_at(position.into()).map(|arc| arcs.owners()[arc]),
                expected,
                "at {position}"
            );
        }
    }
}

fn owner(ring: &Ring, position: u32) -> Option<&str> {
    ring.get_server(&position.to_string())
}

/// Every position where an owner can change, and a sweep of the circle from 0 to `u32::MAX`.
fn probes(rings: &[&Ring]) -> BTreeSet<u32> {
    let positions = rings.iter().flat_map(|ring| ring.vnodes()).map(|(position, _)| position);
    let neighbours =
        positions.flat_map(|position| [position.wrapping_sub(1), position, position.wrapping_add(1)]);
    neighbours.chain((0..=51).map(|step| step * (u32::MAX / 51))).collect()
}

mod properties {
    use super::*;
    use proptest::collection::{btree_map, vec};

    fn setup() -> impl Strategy<Value = Setup> {
        let firsts = select(&[0, u32::MAX - 2, u32::MAX][..]);
        let steps = select(&[1, u32::MAX, 1 << 27, u32::MAX / 3][..]);
        let hash = prop_oneof![
            select(&Hash::ALL[..]).prop_map(TestHash::BuiltIn),
            (1..9u32, firsts, steps).prop_map(|(count, first, step)| TestHash::Few { count, first, step }),
        ];
        let vnodes = prop_oneof![15 => 1..13u32, 1 => 30..60u32];
        (hash, vnodes).prop_map(|(hash, vnodes)| Setup { hash, vnodes })
    }

    /// Few and short, so that names repeat, begin with each other and look like tokens. `!` sorts before `#`.
    fn name() -> impl Strategy<Value = String> {
        vec(select(&["a", "a", "#", "#1", "1", "0", "!", "é"][..]), 0..4).prop_map(|parts| parts.concat())
    }

    fn weight() -> impl Strategy<Value = u32> {
        1..4u32
    }

    /// Often just short of gaining a digit, or of overflowing.
    fn number() -> impl Strategy<Value = u32> {
        prop_oneof![0..12u32, 0..1100u32, 99_900..100_000u32, u32::MAX - 250.., 0u32..]
    }

    fn servers() -> impl Strategy<Value = Servers> {
        btree_map(name(), weight(), 0..7)
    }

    #[derive(Debug, Clone)]
    enum Change {
        Add(String, u32),
        AddMany(Vec<(String, u32)>),
        Remove(String),
        RemovePresent(prop::sample::Index),
    }

    fn change() -> impl Strategy<Value = Change> {
        prop_oneof![
            4 => (name(), weight()).prop_map(|(name, weight)| Change::Add(name, weight)),
            1 => vec((name(), weight()), 0..4).prop_map(Change::AddMany),
            1 => name().prop_map(Change::Remove),
            4 => any::<prop::sample::Index>().prop_map(Change::RemovePresent),
        ]
    }

    /// Applies `change` to both, and checks what the ring says about it.
    fn apply(change: &Change, ring: &mut Ring, servers: &mut Servers) {
        let known = servers.len();
        match change {
            Change::Add(name, weight) => {
                servers.entry(name.clone()).or_insert(*weight);
                assert_eq!(ring.add_weighted_server(name, *weight), Ok(servers.len() > known));
            }
            Change::AddMany(joining) => {
                for (name, weight) in joining {
                    servers.entry(name.clone()).or_insert(*weight);
                }
                let added = ring.add_servers(joining.iter().map(|(name, weight)| (name.as_str(), *weight)));
                assert_eq!(added, Ok(servers.len() - known));
            }
            Change::Remove(name) => assert_eq!(ring.remove_server(name), servers.remove(name).is_some()),
            Change::RemovePresent(choice) => {
                if let Some(name) = servers.keys().nth(choice.index(known.max(1))) {
                    apply(&Change::Remove(name.clone()), ring, servers);
                }
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(360),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_change_matches_the_naive_ring(setup in setup(), changes in vec(change(), 1..20)) {
            let (mut ring, mut servers) = (setup.ring([]), Servers::new());
            for change in &changes {
                apply(change, &mut ring, &mut servers);
                setup.assert_like_naive(&ring, &servers);
            }
        }

        #[test]
        fn the_order_of_adds_and_removes_never_matters(setup in setup(), changes in vec(change(), 0..40)) {
            let (mut ring, mut servers) = (setup.ring([]), Servers::new());
            for change in &changes {
                apply(change, &mut ring, &mut servers);
            }
            for direct in [setup.ring(&servers), setup.ring(servers.iter().rev())] {
                prop_assert_eq!(tokens(&ring), tokens(&direct));
                prop_assert_eq!(ring.diff(&direct), []);
            }
        }

        #[test]
        fn a_bulk_add_equals_one_by_one(
            setup in setup(),
            present in servers(),
            joining in vec((name(), weight()), 0..8),
        ) {
            let mut bulk = setup.ring(&present);
            bulk.add_servers(joining.iter().map(|(name, weight)| (name.as_str(), *weight))).unwrap();
            let joining = joining.iter().map(|(name, weight)| (name, weight));
            let one_by_one = setup.ring(present.iter().chain(joining));
            prop_assert_eq!(tokens(&bulk), tokens(&one_by_one));
        }

        #[test]
        fn a_joining_server_only_takes(setup in setup(), servers in servers(), joiner in name()) {
            let before = setup.ring(&servers);
            let mut after = before.clone();
            after.add_server(&joiner);
            for position in probes(&[&after]) {
                prop_assert!([owner(&before, position), Some(&joiner)].contains(&owner(&after, position)));
            }
            prop_assert!(before.diff(&after).iter().all(|moved| moved.to == Some(&joiner)));
        }

        #[test]
        fn a_leaving_server_only_gives(setup in setup(), mut servers in servers(), leaver in name()) {
            servers.entry(leaver.clone()).or_insert(1);
            let before = setup.ring(&servers);
            let mut after = before.clone();
            prop_assert!(after.remove_server(&leaver));
            for position in probes(&[&before]) {
                let (old, new) = (owner(&before, position), owner(&after, position));
                prop_assert_eq!(old != new, old == Some(&leaver));
            }
            let given: u128 = before.diff(&after).iter().map(|moved| moved.span.width()).sum();
            prop_assert_eq!(given, before.shares()[leaver.as_str()].into());
        }

        #[test]
        fn the_diff_equals_looking_every_key_up_again(
            setup in setup(),
            other_setup in prop::option::weighted(0.3, setup()),
            mut servers in servers(),
            changes in vec(change(), 0..5),
        ) {
            let before = setup.ring(&servers);
            let mut after = other_setup.unwrap_or(setup).ring(&servers);
            for change in &changes {
                apply(change, &mut after, &mut servers);
            }
            let moves = before.diff(&after);
            for position in probes(&[&before, &after]) {
                let (old, new) = (owner(&before, position), owner(&after, position));
                let moved = moves.iter().find(|moved| moved.span.contains(position.into()));
                prop_assert_eq!(moved.map(|moved| (moved.from, moved.to)), (old != new).then_some((old, new)));
            }
            for (a, b) in moves.iter().zip(moves.iter().skip(1)) {
                prop_assert!(a.span.last < b.span.first, "moves ascend");
                prop_assert_ne!((a.span.last + 1, a.from, a.to), (b.span.first, b.from, b.to));
            }
        }

        #[test]
        fn shares_are_exact_and_sum_to_the_circle(setup in setup(), servers in servers()) {
            let naive = setup.naive(&servers);
            let mut expected: BTreeMap<&str, u64> = BTreeMap::new();
            let mut previous = naive.last().map_or(0, |last| i64::from(last.0) - CIRCLE as i64);
            for &(position, _, server) in &naive {
                *expected.entry(server).or_default() += i64::from(position).abs_diff(previous);
                previous = position.into();
            }
            let ring = setup.ring(&servers);
            prop_assert_eq!(ring.shares().into_values().sum::<u64>(), if ring.is_empty() { 0 } else { CIRCLE });
            prop_assert_eq!(BTreeMap::from_iter(ring.shares()), expected);
        }

        #[test]
        fn vnodes_sort_as_their_tokens(names in [name(), name()], indexes in [0..120u32, 0..120u32]) {
            for other in &names {
                let a = Vnode { server: &names[0], index: indexes[0] };
                let b = Vnode { server: other, index: indexes[1] };
                prop_assert_eq!(a.cmp(&b), a.to_string().cmp(&b.to_string()));
            }
        }

        #[test]
        fn numbered_spells_runs_and_jumps(prefix in name(), runs in vec((number(), 1..250usize), 1..5)) {
            let mut numbered = Numbered::new(&prefix);
            for number in runs.into_iter().flat_map(|(first, count)| (first..=u32::MAX).take(count)) {
                prop_assert_eq!(numbered.with(number), format!("{prefix}{number}"));
            }
        }
    }
}
