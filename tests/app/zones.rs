//! Copies across zones, a zone that fails, and the output of `nodetool ring`.

use proptest::collection::vec;
use proptest::prelude::*;
use ringscope::lesson::Played;
use ringscope::report::Report;
use ringscope::ring::{Hash, RingHash};
use ringscope::script::Session;

use crate::support::{
    assert_has, caption, copies, fingerprint, headline, placements, report, saved, seeded,
    server_names, session,
};

const RACKS: &str = "replicas 2; keys 500; add A B C D; zone east A B; zone west C D";
const NODETOOL: &str = include_str!("../cases/cassandra-nodetool-ring.txt");

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn the_walk_repeats_a_zone_only_as_often_as_it_must(
        zones in vec("[-xyz]", 1..9),
        replicas in 1..7usize,
    ) {
        let mut session = session(&format!("vnodes 3; replicas {replicas}"));
        let mut vnodes = Vec::new();
        for (zone, name) in zones.iter().zip('A'..) {
            session.apply(&format!("add {name}")).unwrap();
            session.apply(&format!("zone {zone} {name}")).unwrap();
            vnodes.extend((0..3).map(|index| (format!("{name}#{index}"), zone)));
        }
        let zone_count = zones.iter().collect::<std::collections::HashSet<_>>().len();
        for (key, _) in vnodes.clone() {
            let start = Hash::Xxh3.position(&key);
            vnodes.sort_by_key(|it| Hash::Xxh3.position(&it.0).wrapping_sub(start));
            let mut repeats = replicas.saturating_sub(zone_count);
            let mut taken: Vec<(&str, &String)> = Vec::new();
            for (vnode, zone) in &vnodes {
                let is_repeat = taken.iter().any(|it| it.1 == *zone);
                if !taken.contains(&(&vnode[..1], zone)) && (!is_repeat || repeats > 0) {
                    repeats -= usize::from(is_repeat);
                    taken.push((&vnode[..1], zone));
                }
            }
            let names: Vec<&str> = taken.iter().take(replicas).map(|it| it.0).collect();
            prop_assert_eq!(copies(&session, &key), names);
        }
    }
}

#[test]
fn a_zone_fails_at_once_and_no_key_is_lost() {
    let unserved = |session: &Session| Report::of(session.scene()).after.load(None).keys;
    let without = session("replicas 2; keys 500; add A B C D; down A B");
    assert!(unserved(&without) > 0);
    assert_eq!(headline(&without), format!("{} of 500 cut off", unserved(&without)));
    let mut session = session(&format!("{RACKS}; down A; down east"));
    assert_eq!(unserved(&session), 0);
    assert_eq!(Report::of(session.scene()).title().unwrap().to_string(), "zone east went down");

    let reopened = Played::text("saved", &saved(&session)).unwrap().session;
    assert_eq!(fingerprint(&reopened), fingerprint(&session));
    session.apply("up east").unwrap();
    assert!(session.scene().cluster.servers.iter().all(|server| !server.down));
}

#[test]
fn a_lone_server_in_its_zone_holds_every_key() {
    let session = session("replicas 3; keys 200; add A B C D E F; zone x A B C; zone y D E");
    assert!(placements(&session).values().all(|key| key.holders.contains(&"F".into())));
    assert_has(&caption(&session), "copies in 3 zones");
}

#[test]
fn the_walk_says_why_it_skips() {
    let board = "-e 'circle 100' -e 'remove Z' -e 'add A at 10' -e 'add B at 20' -e 'add C at 30'";
    let zones = "-e 'zone east A B' -e 'key k at 5'";
    let told = report(&format!("explain k --servers Z --replicas 2 {board} {zones}"));
    assert_has(&told, "Copies: A, C, skipping B#0.\nNo copy on B: zone east has one already.");
}

#[test]
fn names_that_cannot_be_meant_are_refused() {
    for (line, message) in [
        ("down eest", "there is no server or zone `eest`; did you mean `east`?"),
        ("up east", "`east` is up already"),
        ("zone A B", "`A` is a server, so it cannot be a zone"),
        ("add west", "`west` is a zone, so it cannot be a server"),
        ("zone north A Q", "there is no server `Q`"),
    ] {
        assert_has(&session(RACKS).apply(line).unwrap_err().to_string(), message);
    }
    session(&format!("{RACKS}; remove A; zone - B; add east"));
}

fn loaded(text: &str, data_centre: &str) -> Result<Session, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut session = session("scheme cassandra; replicas 2");
    let line = format!("cluster '{}' {data_centre}", file.path().display());
    session.apply(&line).map_err(|error| format!("{error:#}"))?;
    Ok(session)
}

#[test]
fn nodetool_ring_loads_as_people_paste_it() {
    let quoted: String = NODETOOL.lines().map(|line| format!("> {line}\r\n")).collect();
    let framed = format!("$ nodetool ring\n{NODETOOL}\n  Warning: \"nodetool ring\" is used\n$");
    let bare: String = NODETOOL.lines().skip(5).map(|line| format!("{line}\n")).collect();
    let glued = NODETOOL.replace("rack1  Up", "a-very-long-rackUp").replace("1.5 MiB", "?");
    for text in [NODETOOL, &quoted, &framed, &bare, &glued] {
        let session = loaded(text, "").unwrap();
        assert_eq!(copies(&session, "test"), ["192.0.2.1", "192.0.2.2"]);
        assert_eq!(copies(&session, "xd"), ["192.0.2.3", "192.0.2.1"]);
    }
}

#[test]
fn nodetool_ring_gives_racks_and_states() {
    let edited = |from, to| loaded(&NODETOOL.replace(from, to), "").unwrap();
    assert_eq!(copies(&edited("3  rack1", "3  rack2"), "test"), ["192.0.2.1", "192.0.2.3"]);
    assert_eq!(copies(&edited("1  rack1  Up", "1  rack1  Down"), "test"), ["192.0.2.2"]);
    let joining = edited("2  rack1  Up     Normal", "2  rack1  Up     Joining");
    assert_eq!(server_names(&joining), ["192.0.2.1", "192.0.2.3"]);
}

#[test]
fn nodetool_ring_of_several_data_centres_needs_a_choice() {
    let both = NODETOOL.to_owned() + &NODETOOL.replace("dc1", "dc2").replace("0.2.", "0.3.");
    assert_has(&loaded(&both, "").unwrap_err(), "`dc1` and `dc2`; choose one with --datacenter");
    assert_has(&loaded(&both, "dc3").unwrap_err(), "no data centre `dc3`, only `dc1` and `dc2`");
    assert_eq!(server_names(&loaded(&both, "dc2").unwrap())[0], "192.0.3.1");
}

#[test]
fn damaged_nodetool_output_is_refused() {
    for (text, message) in [
        (NODETOOL.rsplit_once("192.0.2.3").unwrap().0, "cut short"),
        (&NODETOOL.replace("%  0", "%\n0"), "line 7: the row ends in `66.67%`"),
        (&NODETOOL.replace("2  rack1  Up     Normal", "2"), "line 7: a row has"),
        (
            "UN  192.0.2.1  1.5 MiB  16  66.7%  0f3c  rack1",
            "expected the output of `nodetool ring`",
        ),
    ] {
        assert_has(&loaded(text, "").unwrap_err(), message);
    }
}
