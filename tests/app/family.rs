//! What rendezvous, jump, Maglev and bounded loads each promise, and what each refuses.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use ringscope::report::Report;
use ringscope::ring::RingHash;
use ringscope::scheme::{Key, SCHEMES};
use ringscope::script::Session;
use xxhash_rust::xxh64::xxh64;

use crate::support::{
    all_keys, assert_has, caption, copies, fingerprint, json_report, placements, project, report,
    ringscope, seeded, session,
};

/// Such as `s0=2 s1=1`.
fn weighted(weights: &[u32]) -> String {
    weights.iter().enumerate().map(|(number, weight)| format!("s{number}={weight} ")).collect()
}

fn owners(session: &Session) -> BTreeMap<String, String> {
    placements(session).into_iter().map(|(key, it)| (key, it.server.unwrap())).collect()
}

#[track_caller]
fn refusal(script: &str, line: &str) -> String {
    let mut session = session(script);
    let before = fingerprint(&session);
    let error = session.apply(line).unwrap_err();
    assert_eq!(fingerprint(&session), before);
    format!("{error:#}")
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_newcomer_only_takes(scheme in "rendezvous|jump", weights in vec(1..4u32, 1..12)) {
        let servers = weighted(&weights);
        let mut session = session(&format!("scheme {scheme}; keys 300; add {servers}"));
        let before = owners(&session);
        session.apply("add new=2").unwrap();
        let after = owners(&session);
        prop_assert!(after.iter().all(|(key, owner)| *owner == before[key] || owner == "new"));
        prop_assert!(after.values().any(|owner| owner == "new"));
    }

    #[test]
    fn rendezvous_ranks_by_the_plain_formula(weights in vec(1..4u32, 1..9), replicas in 1..5usize) {
        let script = format!("scheme rendezvous; replicas {replicas}; add {}", weighted(&weights));
        let session = session(&script);
        for key in (0..20).map(|number| format!("key{number}")) {
            let score = |name: &str, weight: u32| {
                let mut x = xxh64(key.as_bytes(), 0) ^ xxh64(name.as_bytes(), 0);
                x ^= x >> 12;
                x ^= x << 25;
                x ^= x >> 27;
                let fraction = x.wrapping_mul(2_685_821_657_736_338_717) as f64 / 2f64.powi(64);
                -f64::from(weight) / fraction.ln()
            };
            let mut servers: Vec<_> = session.scene().cluster.servers.iter().collect();
            servers.sort_by(|a, b| score(&b.name, b.weight).total_cmp(&score(&a.name, a.weight)));
            let best: Vec<&str> = servers.iter().take(replicas).map(|it| &*it.name).collect();
            prop_assert_eq!(copies(&session, &key), best);
        }
    }

    #[test]
    fn maglev_rows_differ_by_at_most_one(servers in 1..30usize, size in "31|101|251|1009") {
        let names = weighted(&vec![3; servers]);
        let session = session(&format!("scheme maglev; table-size {size}; add {names}"));
        let layout = Report::of(session.scene()).after.layout.clone();
        let mut rows = vec![0; servers];
        for row in 0..size.parse().unwrap() {
            rows[layout.server(Key::at(row)).unwrap().index()] += 1;
        }
        prop_assert!(rows.iter().max().unwrap() - rows.iter().min().unwrap() <= 1);
    }

    #[test]
    fn bounded_walks_to_the_first_server_under_its_cap(
        weights in vec(1..4u32, 1..7),
        bound in 101..160u32,
        keys in 1..120u32,
        hash in "xxh3|exercise",
    ) {
        let session = session(&format!(
            "scheme bounded; bound {bound}; hash {hash}; vnodes 2; keys {keys}; key a zz; add {}",
            weighted(&weights)
        ));
        let cluster = &session.scene().cluster;
        let position = |text: &str| cluster.settings.hash.position(text);
        let whole = 100 * weights.iter().sum::<u32>();
        let mut room = BTreeMap::new();
        let mut vnodes = Vec::new();
        for server in cluster.servers.iter() {
            room.insert(&*server.name, (bound * (keys + 2) * server.weight).div_ceil(whole));
            vnodes.extend((0..2 * server.weight).map(|index| format!("{}#{index}", server.name)));
        }
        let owners = owners(&session);
        for key in all_keys(&session) {
            vnodes.sort_by_key(|it| (position(it).wrapping_sub(position(&key)), it.clone()));
            let first = vnodes.iter().map(|vnode| &vnode[..2]).find(|name| room[name] > 0).unwrap();
            prop_assert_eq!(&owners[&key], first);
            *room.get_mut(first).unwrap() -= 1;
        }
    }
}

#[test]
fn weights_set_the_shares() {
    for scheme in ["rendezvous", "maglev"] {
        let session = session(&format!("scheme {scheme}; keys 40000; add A B=3 C=6"));
        assert!(Report::of(session.scene()).after.imbalance().unwrap() < 1.04, "{scheme}");
    }
}

#[test]
fn each_price_is_told() {
    let told = |script| caption(&session(&format!("keys 1000; {script}")));
    assert_has(&told("scheme jump; add A B C D; remove D"), "Only keys of D moved");
    assert_has(&told("scheme jump; add A B C D; remove B"), "new numbers");
    assert_has(&told("scheme maglev; table-size 13; add A B C D; remove B"), "other servers");
    assert_has(&told("scheme bounded; bound 101; add A B C; add D"), "other servers");
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let maglev = "scheme maglev; add A B C D";
    assert_has(&refusal(maglev, "table-size 100"), "100 is not; the next prime is 101");
    assert_has(&refusal(maglev, "table-size 3"), "3 rows is too small for 4 servers");
    assert_has(&refusal("scheme maglev; table-size 2; add A B", "add C"), "too small");
    for bound in ["100", "0", "-5"] {
        assert_has(&refusal("scheme bounded", &format!("bound {bound}")), "more than 100");
    }
}

#[test]
fn rendezvous_refuses_too_many_scores_however_they_come() {
    let servers = format!("add {}", weighted(&[1; 201]));
    let lines = ["scheme rendezvous", &servers, "keys 10000000"];
    for last in lines {
        let others: Vec<&str> = lines.into_iter().filter(|&line| line != last).collect();
        let error = session(&others.join(";")).apply(last).unwrap_err();
        assert_has(&error.to_string(), "2,000,000,000 scores");
    }
}

#[test]
fn under_bounded_the_keys_that_are_asked_for_compete() {
    let flags = "--scheme bounded --servers A,B,C --vnodes 1 -e 'bound 101'";
    let scene = session("scheme bounded; vnodes 1; bound 101; add A B C; keys 30");
    let expected: Vec<_> = owners(&scene).into_iter().rev().collect();
    let keys: Vec<&str> = expected.iter().map(|(key, _)| &**key).collect();
    let piped = ringscope(&project(""), &format!("locate {flags}"), keys.join("\n").as_bytes());
    assert_eq!(piped.out, report(&format!("locate {flags} {}", keys.join(" "))));
    let answers: Vec<_> = piped.out.lines().map(|line| line.rsplit('\t').next().unwrap()).collect();
    assert_eq!(answers, expected.iter().map(|(_, owner)| owner).collect::<Vec<_>>());

    // `explain` places a key that the scene lacks among the others, as `locate` does.
    let mut walks = 0;
    for key in ["v", "w", "x", "y", "z"] {
        let explained = json_report(&format!("explain {key} {flags} --keys 29"));
        let located = json_report(&format!("locate {key} {flags} --keys 29"));
        assert_eq!(explained["server"], located["server"]);
        walks += usize::from(explained["steps"].to_string().contains("no room"));
    }
    assert!(walks > 0);
}

#[test]
fn every_scheme_has_lines_that_fit() {
    for scheme in SCHEMES {
        assert!(scheme.brief.len() <= 64 && scheme.cannot.len() <= 24, "{scheme}");
    }
}
