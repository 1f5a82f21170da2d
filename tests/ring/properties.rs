//! What holds for any servers, hash and order of changes.

use std::collections::BTreeMap;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use ringscope::ring::{Hash, Numbered, Vnode};

use crate::naive::{Ring, Servers, Setup, TestHash, owner, probes};
use crate::support::{CIRCLE, tokens};

fn setup() -> impl Strategy<Value = Setup> {
    let firsts = select(&[0, u32::MAX - 2, u32::MAX][..]);
    let steps = select(&[1, u32::MAX, 1 << 27, u32::MAX / 3][..]);
    let hash = prop_oneof![
        select(&Hash::ALL[..]).prop_map(TestHash::BuiltIn),
        (1..9u32, firsts, steps).prop_map(|(count, first, step)| TestHash::Few {
            count,
            first,
            step
        }),
    ];
    let vnodes = prop_oneof![15 => 1..13u32, 1 => 30..60u32];
    (hash, vnodes).prop_map(|(hash, vnodes)| Setup { hash, vnodes })
}

/// Few and short, so that names repeat, begin with each other and look like tokens. `!` sorts
/// before `#`.
fn name() -> impl Strategy<Value = String> {
    vec(select(&["a", "a", "#", "#1", "1", "0", "!", "é"][..]), 0..4)
        .prop_map(|parts| parts.concat())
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
            let added =
                ring.add_servers(joining.iter().map(|(name, weight)| (name.as_str(), *weight)));
            assert_eq!(added, Ok(servers.len() - known));
        }
        Change::Remove(name) => {
            assert_eq!(ring.remove_server(name), servers.remove(name).is_some())
        }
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
        let mut ring = setup.ring([]);
        let mut servers = Servers::new();
        for change in &changes {
            apply(change, &mut ring, &mut servers);
            setup.assert_like_naive(&ring, &servers);
        }
    }

    #[test]
    fn the_order_of_adds_and_removes_never_matters(
        setup in setup(),
        changes in vec(change(), 0..40),
    ) {
        let mut ring = setup.ring([]);
        let mut servers = Servers::new();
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
            let allowed = [owner(&before, position), Some(&joiner)];
            prop_assert!(allowed.contains(&owner(&after, position)));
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
            let old = owner(&before, position);
            let new = owner(&after, position);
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
            let old = owner(&before, position);
            let new = owner(&after, position);
            let moved = moves.iter().find(|moved| moved.span.contains(position.into()));
            let expected = (old != new).then_some((old, new));
            prop_assert_eq!(moved.map(|moved| (moved.from, moved.to)), expected);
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
        let total: u64 = ring.shares().into_values().sum();
        prop_assert_eq!(total, if ring.is_empty() { 0 } else { CIRCLE });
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
    fn numbered_spells_runs_and_jumps(
        prefix in name(),
        runs in vec((number(), 1..250usize), 1..5),
    ) {
        let mut numbered = Numbered::new(&prefix);
        for number in runs.into_iter().flat_map(|(first, count)| (first..=u32::MAX).take(count)) {
            prop_assert_eq!(numbered.with(number), format!("{prefix}{number}"));
        }
    }
}
