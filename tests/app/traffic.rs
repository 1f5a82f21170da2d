//! Live traffic: the figures against a naive model, and the view as a user works it.

use std::collections::BTreeMap;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::layout::Rect;
use ringscope::lesson::Played;
use ringscope::scheme::{SCHEMES, modulo};
use ringscope::script::Session;
use ringscope::sim::traffic::Demand;
use ringscope::tui::{App, Theme, export};
use serde_json::Value;

use crate::properties::line;
use crate::steps::*;
use crate::support::{
    PLAIN, STANDARD, assert_has, fingerprint, opening, project, report, ringscope, saved,
    scheme_names, screen, seeded, session,
};

const SCALE_UP: &str = "add A B C; keys 5000; run 5; add D; run 20";

fn misses(session: &Session) -> Vec<u32> {
    session.state().traffic.outcome(None).unwrap().misses.clone()
}

fn all_misses(script: &str) -> u32 {
    misses(&session(script)).iter().sum()
}

/// Each server's requests in the last second.
fn requests(session: &Session) -> BTreeMap<String, u32> {
    let outcome = session.state().traffic.outcome(None).unwrap();
    let servers = session.scene().cluster.servers.iter();
    servers.map(|server| (server.name.to_string(), outcome.tally(server).requests)).collect()
}

fn reopened(session: &Session) -> Session {
    Played::text("saved", &saved(session)).unwrap().session
}

/// A cache is a list of keys, the most recently used last, and every request is looked up anew.
#[derive(Default)]
struct Naive {
    caches: BTreeMap<String, Vec<String>>,
    turns: BTreeMap<String, usize>,
    misses: Vec<u32>,
    requests: BTreeMap<String, u32>,
}

impl Naive {
    fn live_copies(session: &Session) -> Vec<Vec<String>> {
        let spread = ringscope::scene::Spread::new(&session.scene().cluster, &session.scene().keys);
        let name = |id| spread.cluster.servers[id].name.to_string();
        let copies =
            |id| spread.layout.live_holders(spread.key(id)).into_iter().map(name).collect();
        (0..spread.keys.len() as u32).map(copies).collect()
    }

    /// Only servers that are there and up keep anything, and no more than fits.
    fn forget(&mut self, session: &Session) {
        self.caches.retain(|name, keys| {
            let Some(server) = session.scene().cluster.servers.get(name) else { return false };
            if let Some(size) = session.state().traffic.sizes.cache {
                keys.drain(..keys.len().saturating_sub((size * server.weight) as usize));
            }
            !server.down
        });
    }

    fn ask(&mut self, session: &Session, server: &str, key: &str) -> bool {
        let cache = self.caches.entry(server.into()).or_default();
        let is_hit = cache.iter().any(|held| held == key);
        cache.retain(|held| held != key);
        cache.push(key.into());
        self.forget(session);
        is_hit
    }

    fn warm(&mut self, session: &Session) {
        let keys = &session.scene().keys;
        let mut all: Vec<_> = (0..).zip(Self::live_copies(session)).collect();
        all.sort_by_key(|&(id, _)| (keys.hits()[id as usize], std::cmp::Reverse(id)));
        for (id, servers) in all {
            servers.iter().for_each(|server| _ = self.ask(session, server, &keys.text(id)));
        }
    }

    fn second(&mut self, session: &Session) {
        if self.misses.is_empty() {
            self.warm(session);
        }
        let keys = &session.scene().keys;
        let demand = Demand::new(keys);
        let copies = Self::live_copies(session);
        let servers = session.scene().cluster.servers.iter();
        self.requests = servers.map(|server| (server.name.to_string(), 0)).collect();
        let mut misses = 0;
        for nth in 0..session.state().traffic.sizes.rate {
            let id = demand.key(self.misses.len() as u32, nth);
            let turn = self.turns.entry(keys.text(id)).or_default();
            let server = copies[id as usize].iter().cycle().nth(*turn);
            *turn += 1;
            server.inspect(|&server| *self.requests.get_mut(server).unwrap() += 1);
            misses += u32::from(!server.is_some_and(|it| self.ask(session, it, &keys.text(id))));
        }
        self.misses.push(misses);
    }
}

/// A scene under any scheme, and then any edits with time passing between them.
fn script() -> impl Strategy<Value = Vec<String>> {
    let traffic = "(run 1|run 1|run 1|cache [1-9]|cache all|rate [1-9][0-9]|hot user:[1-3])";
    let lines = vec(prop_oneof![line(), traffic], 1..30);
    (select(scheme_names()), lines).prop_map(|(scheme, lines)| {
        let start = format!("scheme {scheme};vnodes 3;add A B C;keys 40;rate 60");
        start.split(';').map(String::from).chain(lines).chain(["run 1".into()]).collect()
    })
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn every_second_equals_the_naive_models(lines in script()) {
        let mut session = Session::default();
        let mut naive = Naive::default();
        for line in lines.iter().filter(|line| !["undo", "redo"].contains(&line.as_str())) {
            let versions = session.scene().versions();
            if session.apply(line).is_err() {
                continue;
            }
            if versions[..2] != session.scene().versions()[..2] {
                naive.turns.clear();
            }
            naive.forget(&session);
            if line == "run 1" {
                naive.second(&session);
                prop_assert_eq!(&misses(&session), &naive.misses);
                prop_assert_eq!(&requests(&session), &naive.requests);
            }
        }
    }

    /// Asking after each line also makes the one simulation go back and forth with undo.
    #[test]
    fn a_saved_scene_reopens_with_the_same_history(lines in script()) {
        let mut session = Session::default();
        for line in &lines {
            _ = session.apply(line);
            misses(&session);
        }
        let again = reopened(&session);
        prop_assert_eq!(misses(&again), misses(&session));
        prop_assert_eq!(fingerprint(&again), fingerprint(&session));
    }
}

#[test]
fn simulate_prints_that_each_moved_key_misses_once() {
    for (scheme, moved) in [("ring", 252), ("modulo", 767)] {
        let rows = report(&format!(
            "simulate --scheme {scheme} --servers A,B,C --keys 1000 --json \
             -e 'run 5' -e 'add D' -e 'run 60'"
        ));
        let rows: Vec<Value> = rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
        let count = |row: &Value, field: &str| row[field].as_u64().unwrap();
        assert_eq!(rows.iter().map(|row| count(row, "misses")).sum::<u64>(), moved);
        assert_eq!(rows.len(), 65);
        for (second, row) in (1..).zip(&rows) {
            let servers = row["servers"].as_array().unwrap();
            assert_eq!((count(row, "second"), count(row, "requests")), (second, 1000));
            assert_eq!(count(row, "hits") + count(row, "misses"), 1000);
            assert_eq!(servers.iter().map(|it| count(it, "requests")).sum::<u64>(), 1000);
            assert_eq!(servers.last().unwrap()["name"], if second > 5 { "D" } else { "C" });
        }
    }
}

#[test]
fn keys_are_drawn_in_proportion_to_their_hits() {
    let session = session("keys 20; skew 1.5; hits user:3 0; hits other 500");
    let demand = Demand::new(&session.scene().keys);
    let hits = session.scene().keys.hits();
    let mut drawn = vec![0.0; hits.len()];
    (0..200_000).for_each(|nth| drawn[demand.key(nth / 1000, nth % 1000) as usize] += 1.0);
    for (&own, drawn) in hits.iter().zip(drawn) {
        let due = 200_000.0 * own as f64 / hits.iter().sum::<u64>() as f64;
        assert!((drawn - due).abs() <= 4.0 * due.sqrt(), "{drawn} for {due}");
    }
}

#[test]
fn a_server_that_returns_is_empty_and_one_that_stayed_remembers() {
    let after = |edits: &str| all_misses(&format!("add A B; keys 100; run 1; {edits}; run 9"));
    let own = ringscope::report::Report::of(session("add A B; keys 100").scene());
    let own = own.after.load(own.roster[0].id).keys as u32;
    assert_eq!(after("down A; up A"), own);
    assert_eq!(after("remove A; add A"), own);
    assert_eq!(after("add C; remove C"), 0);
    assert_eq!(after("key x; keys 50; run 9; keys 100"), 1);
    assert_eq!(after("down A B"), 9000);
}

#[test]
fn replicas_take_turns_at_a_hot_key() {
    let session = session("replicas 3; add A B C; key viral; rate 900; run 1");
    assert_eq!(requests(&session).into_values().collect::<Vec<_>>(), [300; 3]);
}

#[test]
fn the_scheme_beside_gets_the_history_that_it_would_have_alone() {
    let edits = "add A B C; keys 500; run 1; add D; run 2; remove A; run 2; down B; run 1; \
                 replicas 2; run 1; rate 99; run 1";
    let own = session(edits);
    for &scheme in SCHEMES {
        // Ranges are cut when the keys come, so the scheme is chosen after them.
        let alone = session(&edits.replace("keys 500", &format!("keys 500; scheme {scheme}")));
        let beside = own.state().traffic.outcome(Some(scheme)).unwrap();
        assert_eq!(beside.misses, misses(&alone), "{scheme}");
    }
}

#[test]
fn files_that_were_read_under_traffic_are_not_needed_to_reopen() {
    let [keys, nodes] = ["cases/keys.csv", "vectors/redis-cluster-nodes-with-replicas.txt"]
        .map(|name| project("tests").join(name).display().to_string());
    for edits in [
        format!("scheme range; run 1; keys 2; keys-file '{keys}'"),
        format!("run 1; {}", (0..2100).map(|n| format!("hits k{n} 2;")).collect::<String>()),
        format!("scheme redis; run 1; cluster '{nodes}'"),
    ] {
        let session = session(&format!("add A B; keys 50; {edits}; run 2"));
        assert!(!saved(&session).contains("tests"));
        assert_eq!(misses(&reopened(&session)), misses(&session));
        assert_eq!(requests(&reopened(&session)), requests(&session));
    }
}

#[test]
fn what_cannot_run_says_why_and_changes_nothing() {
    let cases = [
        ("keys 5", "run 1", "needs servers"),
        ("add A", "run 1", "needs keys"),
        ("add A; hits k 0", "run 1", "every key has 0"),
        ("add A; key k", "run 0", "the least is 1"),
        ("add A; key k", "rate 1000001", "limit is 1,000,000 requests a second"),
        ("add A; key k; run 86000", "run 401", "limit is 86,400 seconds"),
        ("add A; key k; rate 1000000", "run 501", "limit is 500,000,000 requests"),
        ("add A; key k", "beside rng", "did you mean `ring`"),
    ];
    for (scene, line, cause) in cases {
        let mut session = session(scene);
        let before = saved(&session);
        assert_has(&format!("{:#}", session.apply(line).unwrap_err()), cause);
        assert_eq!(saved(&session), before);
    }
    let idle = ringscope(&project(""), "simulate --servers A --keys 5", b"");
    assert_eq!(idle.status, 2);
    assert_has(&idle.err, "-e 'run 10'");
}

/// A visualizer whose time is in the test's hands.
struct Watcher {
    app: App,
    now: Duration,
}

impl Watcher {
    fn of(app: App) -> Self {
        Self { app, now: Duration::ZERO }
    }

    /// Presses keys, and gives the screen so many seconds later.
    fn after(&mut self, steps: &[&str], seconds: u32) -> String {
        press(&mut self.app, steps);
        let mut frame = self.app.frame(STANDARD, self.now);
        for _ in 0..seconds * 4 {
            self.now += Duration::from_millis(250);
            frame = self.app.frame(STANDARD, self.now);
        }
        export::text(&frame)
    }
}

#[test]
fn traffic_runs_pauses_steps_and_speeds_up() {
    let mut watcher = Watcher::of(opening(PLAIN));
    assert_has(&watcher.after(&[RUN_TRAFFIC], 3), "Second 4 ");
    assert!(watcher.app.next_frame_in().is_some());
    assert_has(&watcher.after(&[SPACE], 3), "Second 4 ");
    assert_eq!(watcher.app.next_frame_in(), None);
    assert_has(&watcher.after(&[ONE_SECOND], 3), "Second 5 ");
    assert_has(&watcher.after(&[FASTER, SPACE], 3), "Second 12 ");
    assert_has(
        &watcher.after(&[MORE_KEYS, HOT_KEY, HOT_KEY, REMOVE_SERVER, ADD_SERVER], 2),
        "Second 4 ",
    );
    watcher.after(&[ESCAPE], 3);
    assert_eq!(watcher.app.next_frame_in(), None);
}

#[test]
fn undo_goes_back_to_the_second_of_the_change() {
    let mut watcher = Watcher::of(App::new(session("add A B C; keys 5000"), PLAIN));
    watcher.after(&[RUN_TRAFFIC], 4);
    assert_has(&watcher.after(&[ADD_SERVER], 9), "D joined at 5 s");
    assert_has(&watcher.after(&[UNDO], 2), "Second 5 ");
    watcher.after(&[REMOVE_SERVER, SPACE], 2);
    let direct = session("add A B C; keys 5000; run 5; remove C; run 3");
    assert_eq!(misses(&watcher.app.session), misses(&direct));
}

#[test]
fn a_long_history_is_worked_through_between_key_presses() {
    let mut watcher = Watcher::of(App::new(session("add A; keys 9; run 1000"), PLAIN));
    assert_has(&watcher.after(&[], 0), "working up to 1,000");
    assert_has(&watcher.after(&[], 9), "Second 1,000 ");
}

#[test]
fn a_lesson_plays_its_seconds_forwards_and_jumps_back() {
    let mut watcher = Watcher::of(opening(PLAIN));
    let asked = watcher.after(&[":lesson storm\n", SPACE], 3);
    assert_has(&watcher.after(&[SPACE], 1), "Second 9 ");
    assert_has(&watcher.after(&[], 5), "Second 25 ");
    assert_eq!(watcher.after(&[LEFT], 0), asked);
}

#[test]
fn side_by_side_only_modulo_overloads_the_database() {
    let session = session(&format!("{SCALE_UP}; beside modulo"));
    let traffic = &session.state().traffic;
    let over = |scheme| traffic.outcome(scheme).unwrap().seconds_over(traffic.database);
    assert!(over(Some(&modulo::SCHEME)) > 0 && over(None) == 0);
    let shown = screen(&mut App::new(reopened(&session), PLAIN));
    assert_eq!(shown, screen(&mut App::new(session, PLAIN)));
    insta::assert_snapshot!("live", shown);
}

#[test]
fn the_live_view_draws_at_every_size_and_in_ascii() {
    let crowd = "add E F G H I J K L 日本語; hot user:1; run 300; down B; run 1; rate 9; run 1";
    for edits in ["beside modulo", crowd, "database 1", "remove A B C D"] {
        let theme = Theme { ascii: true, ..PLAIN };
        let mut app = App::new(session(&format!("{SCALE_UP}; {edits}")), theme);
        for width in (0..30).chain([45, 60, 80, 300]) {
            for height in (0..14).chain([16, 24, 90]) {
                assert!(export::text(&app.still(Rect::new(0, 0, width, height))).is_ascii());
            }
        }
    }
}

#[test]
fn the_film_shows_the_storm_come_and_go() {
    let app = App::new(session(&format!("scheme modulo; {SCALE_UP}")), PLAIN);
    let film = export::animated_svg(&app, STANDARD);
    let film = roxmltree::Document::parse(&film).unwrap();
    let words: String = film.descendants().filter_map(|node| node.text()).collect();
    ["never", "OVERLOADED", "joined"].iter().for_each(|word| assert_has(&words, word));
}
