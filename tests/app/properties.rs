//! Any script, under any scheme: every figure equals a naive recount.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ringscope::lesson::Played;
use ringscope::report::{self, Report};
use ringscope::ring::RingHash;
use ringscope::scheme::Key;
use ringscope::script::{Session, VIEW_NAMES, verbs};
use ringscope::servers::ServerId;
use ringscope::text::words;
use ringscope::tui::App;

use crate::support::{PLAIN, apply, copies, fingerprint, placements, scheme_names, screen, seeded};

const SERVER: &str = "(A|B|C|D|E|host1|host11|h:80|é#1|<b>)";
const KEY: &str = "([a-z]{1,3}|user:[0-9]{1,2}|A#1|\\{t\\}[ab]|'a b'|\"it's\"|日本)";

/// Lines that mostly succeed. A failing one must change nothing, which is checked too.
pub fn line() -> impl Strategy<Value = String> {
    let pattern = |pattern: &str| {
        proptest::string::string_regex(&pattern.replace('S', SERVER).replace('K', KEY)).unwrap()
    };
    prop_oneof![
        8 => pattern("add S(=[1-3])?( S)?"),
        4 => pattern("remove S"),
        3 => pattern("(down|up) S"),
        2 => pattern("(zone [-xy] S|(down|up) [xy]|table-size (3|7|13)|bound 1[0-3]1)"),
        4 => select(scheme_names()).prop_map(|name| format!("scheme {name}")),
        3 => pattern("weight S [1-4]|vnodes [1-9]|replicas [1-4]"),
        1 => pattern("hash (xxh3|md5|crc32|fnv1a|exercise)"),
        5 => pattern("(keys [1-9][0-9]?( [a-z])?|key K( K)?|hits K [1-9]|skew 1)"),
        1 => pattern("tokens S -?[0-9]{1,18},[0-9]{1,3}|slots (S|-) [0-9]-[0-9]{4}"),
        1 => pattern("follows S S|map [0-9] (S|-)|range S K"),
        3 => pattern("(circle (50|100|2\\^32)|add S at [0-9]{1,2}( [0-9])?|key K at [0-9]{1,2})"),
        2 => pattern("(amend )?move (S|K) to [0-9]{1,2}"),
        1 => pattern("vbuckets [1-9][0-9]?|rebalance|clear|dismiss"),
        1 => pattern("undo|redo|mark S [A-C] [1-9]|log (write 1|fetch|kill)"),
        2 => select(VIEW_NAMES).prop_map(|name| format!("view {name}")),
        1 => pattern("focus S|before|top [1-5]|scan a v|zoom -?[0-9]{1,3} [0-9]{1,12}"),
    ]
}

fn modulo_owner(session: &Session, key: &str) -> Option<String> {
    let cluster = &session.scene().cluster;
    let placed =
        session.scene().keys.placed.get(key).map(|&at| at.min(cluster.settings.last_position));
    let position = placed.unwrap_or(cluster.settings.circle().position(key));
    let index = (position as usize).checked_rem(cluster.masters().count())?;
    cluster.masters().nth(index).filter(|server| !server.down).map(|server| server.name.to_string())
}

pub fn assert_loads_are_true(session: &Session) {
    let report = Report::of(session.scene());
    let placed = placements(session);
    assert_eq!(report.key_count(), placed.len());
    assert_eq!(session.scene().keys.len(), placed.len());
    let count = |name: Option<&str>| {
        placed.values().filter(|it| it.server.as_deref() == name).count() as u64
    };
    assert_eq!(report.after.load(None).keys, count(None));
    let hits = session.scene().keys.hits();
    let hits_of = |key: &String| hits[session.scene().keys.id_of(key).unwrap() as usize];
    for server in session.scene().cluster.servers.iter() {
        let its_keys = placed.iter().filter(|(_, it)| it.server.as_deref() == Some(&server.name));
        assert_eq!(report.after.load(server.id).keys, count(Some(&server.name)));
        assert_eq!(
            report.after.hits(server.id),
            its_keys.map(|(key, _)| hits_of(key)).sum::<u64>()
        );
    }
    let mut sorted_hits: Vec<u64> = placed.keys().map(hits_of).collect();
    sorted_hits.sort_unstable_by(|a, b| b.cmp(a));
    sorted_hits.truncate(4);
    assert_eq!(
        report::top(&report, 4).keys.iter().map(|&(hits, _)| hits).collect::<Vec<_>>(),
        sorted_hits
    );
    assert_eq!(
        report::scan(&report, "c", "user:5").found,
        placed.keys().filter(|key| ("c"..="user:5").contains(&&***key)).count()
    );
}

pub fn assert_movement_is_true(session: &Session) {
    let report = Report::of(session.scene());
    let (Some(movement), Some(highlight)) = (&report.movement, &session.scene().change) else {
        return;
    };
    let mut state = session.state().clone();
    state.scene.cluster = highlight.before.clone();
    state.scene.change = None;
    let mut earlier = Session::default();
    earlier.restart(state);

    let old = placements(&earlier);
    let new = placements(session);
    let moved: BTreeSet<String> =
        new.keys().filter(|&key| old[key].server != new[key].server).cloned().collect();
    assert_eq!(
        movement.changed.iter().map(|&id| report.after.keys.text(id)).collect::<BTreeSet<_>>(),
        moved
    );
    let mut flows = BTreeMap::new();
    moved.iter().for_each(|key| {
        *flows.entry((old[key].server.clone(), new[key].server.clone())).or_insert(0) += 1
    });
    let name = |id: Option<_>| id.map(|id| report.server(id).name.to_string());
    let mut reported = BTreeMap::new();
    for flow in &movement.flows {
        *reported.entry((name(flow.from), name(flow.to))).or_insert(0) += flow.keys;
    }
    assert_eq!(reported, flows);
    assert_eq!(
        movement.moved_modulo(),
        new.keys().filter(|key| modulo_owner(&earlier, key) != modulo_owner(session, key)).count()
    );
    let copies: usize = new
        .iter()
        .map(|(key, it)| {
            it.holders.iter().filter(|holder| !old[key].holders.contains(holder)).count()
        })
        .sum();
    let has_replicas = [&earlier, session].iter().any(|it| it.scene().cluster.copies() > 1);
    assert_eq!(movement.copies(), has_replicas.then_some(copies));
}

fn picture(session: &Session) -> String {
    let mut copy = Session::default();
    copy.restart(session.state().clone());
    screen(&mut App::new(copy, PLAIN))
}

fn played(lines: &[String]) -> Session {
    let mut session = crate::support::session("vnodes 4");
    lines.iter().for_each(|line| drop(apply(&mut session, line)));
    session
}

#[test]
fn keys_enough_for_several_threads_equal_a_recount() {
    let mut session =
        crate::support::session("replicas 2; add A B C; keys 66000; key user:7 alice");
    for line in ["hash crc32", "scheme kafka", "add D", "scheme cassandra"] {
        apply(&mut session, line).unwrap();
        assert_movement_is_true(&session);
    }
    assert_loads_are_true(&session);
}

/// The holders of each slot or vBucket, and of each range.
fn table_rows(session: &Session) -> Vec<Vec<ServerId>> {
    let layout = Report::of(session.scene()).after.layout.clone();
    match layout.arcs() {
        Some(map) if layout.space.position("").is_none() => {
            (0..map.len()).map(|arc| map.holders(arc).iter().flatten().copied().collect()).collect()
        }
        _ => (0..=layout.circle().last).map(|position| layout.holders(Key::at(position))).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn ranges_keep_count_of_keys_that_come_and_go(
        lines in vec(
            "add [A-H]|remove [A-D]|key [a-z]{1,2}|key [a-z] user:[0-9]|hits [a-c] 2|\
             keys [0-9]|undo|redo|clear",
            1..40,
        ),
    ) {
        let mut session = played(&["scheme range".into()]);
        for line in &lines {
            let _ = apply(&mut session, line);
            assert_loads_are_true(&session);
        }
    }

    #[test]
    fn figures_equal_a_recount_and_undo_restores(lines in vec(line(), 1..25)) {
        let mut session = played(&[]);
        for line in &lines {
            let before = fingerprint(&session);
            let history = session.past().len();
            if apply(&mut session, line).is_err() {
                prop_assert_eq!(fingerprint(&session), before);
            } else if session.past().len() > history && line != "redo" {
                let after = fingerprint(&session);
                session.apply("undo").unwrap();
                prop_assert_eq!(fingerprint(&session), before);
                session.apply("redo").unwrap();
                prop_assert_eq!(fingerprint(&session), after);
            }
            assert_loads_are_true(&session);
            assert_movement_is_true(&session);
            let marks: BTreeSet<_> =
                session.scene().cluster.servers.iter().map(|server| &server.look.mark).collect();
            prop_assert_eq!(marks.len(), session.scene().cluster.servers.len());
        }
    }

    #[test]
    fn a_saved_scene_reopens_identically(lines in vec(line(), 1..25), next in line()) {
        let mut session = played(&lines);
        let file = ringscope::script::to_ring_file(session.state()).unwrap();
        let mut reopened = Played::text("saved", &file).unwrap().session;
        prop_assert_eq!(fingerprint(&reopened), fingerprint(&session), "{}", file);
        prop_assert_eq!(picture(&reopened), picture(&session), "{}", file);
        if !["undo", "redo"].contains(&&*next) {
            prop_assert_eq!(
                apply(&mut reopened, &next).is_ok(),
                apply(&mut session, &next).is_ok()
            );
            prop_assert_eq!(placements(&reopened), placements(&session));
        }
    }

    #[test]
    fn replicas_are_the_first_distinct_servers_clockwise(
        weights in vec(1..4u32, 1..7),
        replicas in 1..6usize,
        hash in "xxh3|exercise",
        key in "[A-Z#0-9]{1,4}",
    ) {
        let servers: Vec<String> =
            weights.iter().zip('A'..).map(|(weight, name)| format!("{name}={weight}")).collect();
        let session = crate::support::session(&format!(
            "vnodes 3; hash {hash}; replicas {replicas}; add {}",
            servers.join(" ")
        ));
        let hash = session.scene().cluster.settings.hash;
        let tokens = weights
            .iter()
            .zip('A'..)
            .flat_map(|(weight, name)| (0..weight * 3).map(move |index| format!("{name}#{index}")));
        let mut tokens: Vec<String> = tokens.collect();
        tokens.sort_by_key(|token| {
            (hash.position(token).wrapping_sub(hash.position(&key)), token.clone())
        });
        let mut seen = BTreeSet::new();
        let walk: Vec<&str> = tokens
            .iter()
            .map(|token| &token[..1])
            .filter(|&name| seen.insert(name))
            .take(replicas)
            .collect();
        prop_assert_eq!(copies(&session, &key), walk);
    }

    #[test]
    fn a_couchbase_rebalance_gives_nothing_to_a_server_that_is_down(
        replicas in 1..4u32,
        down in "C|C D",
        change in "add E|remove A|rebalance",
    ) {
        let mut session = crate::support::session(&format!(
            "scheme couchbase; replicas {replicas}; add A B C D; keys 3000; down {down}"
        ));
        let before = placements(&session);
        apply(&mut session, &change).unwrap();
        prop_assert!(
            placements(&session)
                .iter()
                .all(|(key, it)| it.server.is_some() || before[key].server.is_none())
        );
        let side = &Report::of(session.scene()).after;
        let live = side.cluster.servers.iter().filter(|server| !server.down);
        let shares: Vec<u128> = live.map(|server| side.load(server.id).positions).collect();
        prop_assert!(
            shares.iter().all(|share| share.abs_diff(shares[0]) < shares.len() as u128),
            "{:?}",
            shares
        );
    }

    #[test]
    fn tables_stay_whole_and_even(
        scheme in "redis|couchbase|range",
        lines in vec("(add [A-J]( [K-M])?|remove [A-M]|replicas [1-3]|keys [0-9]{2})", 1..25),
    ) {
        let mut session = played(&[format!("scheme {scheme}")]);
        for line in &lines {
            let old = table_rows(&session);
            let _ = apply(&mut session, line);
            let cluster = &session.scene().cluster;
            let ids: BTreeSet<_> = cluster.servers.ids().iter().copied().collect();
            if ids.is_empty() {
                continue;
            }
            let rows = table_rows(&session);
            prop_assert_eq!(&rows.iter().map(|row| row[0]).collect::<BTreeSet<_>>(), &ids);
            for row in &rows {
                let holders: BTreeSet<_> = row.iter().copied().collect();
                prop_assert!(holders.is_subset(&ids));
                prop_assert_eq!(holders.len(), cluster.copies().min(ids.len()));
            }
            let owned =
                |rows: &[Vec<_>], id| rows.iter().filter(|it| it.first() == Some(id)).count();
            match &*scheme {
                "redis" => prop_assert_eq!(rows.len(), 16_384),
                "range" => prop_assert_eq!(rows.len(), ids.len()),
                _ => {
                    let even = 1024 / ids.len();
                    prop_assert!(ids.iter().all(|id| owned(&rows, id).abs_diff(even) <= 1));
                    let gain = |id| owned(&rows, id).saturating_sub(owned(&old, id));
                    let moved =
                        rows.iter().zip(&old).filter(|(new, old)| new.first() != old.first());
                    prop_assert_eq!(moved.count(), ids.iter().map(gain).sum::<usize>());
                }
            }
        }
    }
}

/// Enough `key` and `hits` lines that their batches merge several times.
fn long_run() -> impl Strategy<Value = Vec<String>> {
    let line = (0..6u32, 0..400u32).prop_map(|(kind, number)| match kind {
        0 => format!("hits k{number} {}", number % 3 + 1),
        1 => format!("hits user:{number} 7"),
        _ => format!("key user:{} k{number}", number * kind),
    });
    vec(line, 400..1100)
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_long_run_of_keys_means_the_same_in_a_file_as_at_the_prompt(
        scheme in "ring|range|redis",
        runs in [long_run(), long_run()],
        generated in 0..60u32,
        undos in 0..=128usize,
    ) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "k1\nk1\nk2\nk3\nk3\nuser:5\nuser:5\nother\n").unwrap();
        let [first, second] = runs.map(|run| run.join(";"));
        let read = format!("keys-file '{}'", file.path().display());
        let script = format!(
            "scheme {scheme};add A B C;{first};keys {generated};{read};add D;{second}{};{read}",
            ";undo".repeat(undos)
        );
        let pair = [
            Played::text("file", &script.replace(';', "\n")).unwrap().session,
            crate::support::session(&script),
        ];
        assert_loads_are_true(&pair[0]);
        assert_movement_is_true(&pair[0]);
        let [from_file, typed] =
            pair.map(|session| (fingerprint(&session), session.view().clone()));
        prop_assert_eq!(from_file, typed);
    }

    #[test]
    fn a_long_run_of_table_lines_means_the_same_in_a_file_as_at_the_prompt(
        (scheme, run) in prop_oneof![
            (Just("redis"), vec("slots [A-C] [1-9][0-9]{0,3}", 500..700)),
            (Just("couchbase"), vec("map [1-9][0-9]{0,2} [A-C]", 500..700)),
            (Just("range"), vec("range [A-C] user:[0-9]{1,2}", 500..700)),
        ],
        verb in "|amend ",
        ending in "(undo;){0,3}(key a;){0,200}",
    ) {
        let run: String = run.iter().map(|line| format!("{verb}{line};")).collect();
        let script = format!("scheme {scheme};keys 300;add A B;add C;{run}{ending}");
        let pair = [
            Played::text("file", &script.replace(';', "\n")).unwrap().session,
            crate::support::session(&script),
        ];
        let [from_file, typed] = pair.map(|session| {
            (fingerprint(&session), ringscope::script::to_ring_file(session.state()).unwrap())
        });
        prop_assert_eq!(from_file, typed);
    }

    #[test]
    fn a_newcomer_to_a_crowd_gets_the_first_free_mark_from_the_crowds_size(
        lines in vec(
            "remove s[1-9][0-9]|mark s[1-9][0-9] [1-4][0-9A-Z] 1|add s[1-9][0-9]{1,2}",
            1..200,
        ),
    ) {
        let mut session =
            played(&(0..100).map(|number| format!("add s{number}")).collect::<Vec<_>>());
        for line in &lines {
            let servers = session.scene().cluster.servers.clone();
            let number = |mark: &str| usize::from_str_radix(mark, 36).unwrap();
            let worn: BTreeSet<usize> =
                servers.iter().map(|server| number(&server.look.mark)).collect();
            prop_assert_eq!(worn.len(), servers.len());
            if apply(&mut session, line).is_ok() && line.starts_with("add") {
                let mark = &session.state().selected_server().unwrap().look.mark;
                let first_free = (servers.len() + 36..).find(|number| !worn.contains(number));
                let recalls_name = line.to_uppercase().contains(&**mark);
                prop_assert!(mark.len() == 1 || recalls_name || Some(number(mark)) == first_free);
            }
        }
    }
}

/// Text that gets past a parser's first checks more often than pure noise does.
fn noise() -> impl Strategy<Value = String> {
    let verbs: Vec<String> = verbs().map(|verb| verb.word().to_owned()).collect();
    let word = prop_oneof![
        "\\PC{0,6}",
        "(?s).{0,4}",
        "[-0-9,_=.]{1,4}",
        "[0-9]{15,45}",
        "['\"{} a]{1,5}",
        "\\{(moved|owner|load|lowest)( A)?\\}",
        "A"
    ];
    (select(verbs), vec(word, 0..4)).prop_map(|(verb, words)| format!("{verb} {}", words.join(" ")))
}

const NODES: &str = include_str!("../vectors/redis-cluster-nodes-importing.txt");
const BUCKET: &str = r#"{"vBucketServerMap":
{"numReplicas":1,"serverList":["a:1","b:1"],"vBucketMap":[[0,1],[1,-1]]}}"#;

fn mutated(sample: &'static str) -> impl Strategy<Value = String> {
    vec((0..sample.len(), 0..6usize, "[-0-9a-z \\[\\],:\"\n]{0,4}"), 0..4).prop_map(|edits| {
        edits.iter().fold(sample.to_owned(), |mut text, (at, len, new)| {
            text.replace_range((*at).min(text.len())..(at + len).min(text.len()), new);
            text
        })
    })
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn any_word_survives_quoting(text in vec("(?s)[ '\"a\\\\#]{0,6}|.{0,6}", 0..4)) {
        let line: Vec<_> = text.iter().map(|word| words::quote(word)).collect();
        let words = words::before_comment(&line.join(" ")).unwrap();
        prop_assert_eq!(words.into_iter().map(|word| word.text).collect::<Vec<_>>(), text);
    }

    #[test]
    fn any_file_plays_or_names_its_line(lines in vec(noise(), 1..4)) {
        // Paths would reach outside the test.
        let lines: Vec<_> = lines.into_iter().filter(|line| !line.contains('/')).collect();
        lines.iter().for_each(|line| drop(Session::default().apply(line)));
        if let Err(error) = Played::text("file", &format!("add A\nstep\n{}", lines.join("\n"))) {
            prop_assert!(error.to_string().starts_with("file:"), "{:#}", error);
        }
    }

    #[test]
    fn any_cluster_file_loads_or_names_its_place(
        nodes in prop_oneof![mutated(NODES), "(?s).{0,60}"],
        bucket in mutated(BUCKET),
    ) {
        for (scheme, text) in [("redis", nodes), ("couchbase", bucket)] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, text).unwrap();
            let mut session =
                crate::support::session(&format!("scheme {scheme}; add A B; keys 20"));
            let before = fingerprint(&session);
            match apply(&mut session, &format!("cluster '{}'", file.path().display())) {
                Ok(()) => assert_movement_is_true(&session),
                Err(error) => {
                    prop_assert_eq!(error.to_string(), file.path().display().to_string());
                    prop_assert_eq!(fingerprint(&session), before);
                }
            }
            for line in ["add X", "remove X"] {
                apply(&mut session, line).unwrap();
                assert_loads_are_true(&session);
            }
        }
    }
}
