//! Every claim of a headline or a caption, against a naive recount.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ringscope::script::Session;

use crate::support::{
    Placement, apply, assert_has, caption, headline, json_report, placements, project, report,
    ringscope, scheme_names, seeded, server_names, session,
};

#[test]
fn the_keys_of_a_removed_server_that_was_down_get_a_server_again() {
    for scheme in ["ring", "ketama"] {
        let flags = format!("--scheme {scheme} --servers A,B,C --keys 1000 -e 'down C' --remove C");
        let diff = report(&format!("diff {flags}"));
        assert_has(&diff, "keys of C got a live server again");
        assert!(!diff.contains("between other servers"));
    }
    assert_has(&caption(&session("add A B C; keys 1000; down C; remove C")), "351 keys of C");
    let heavier = caption(&session("add A B C; keys 1000; down C; weight C 2"));
    assert_has(&heavier, "now belong only to servers that are down");
}

#[test]
fn a_swap_under_modulo_leaves_n_alone() {
    let diff = report("diff --scheme modulo --servers A,B,C --keys 1000 --remove A --add D");
    assert_has(&diff, "The servers were renumbered");
    assert_has(&report("diff --scheme modulo --servers A,B,C --keys 9 --add D"), "N changed");
}

#[test]
fn a_failure_is_not_a_move() {
    let failed = session("replicas 3; add A B C; keys 1000; down C");
    assert_eq!(headline(&failed), "351 of 1,000 rerouted");
    assert_eq!(caption(&failed), "Nothing was copied: 351 keys served by another copy, 0 by none.");
    assert_eq!(headline(&session("add A B C; keys 1000; down C")), "351 of 1,000 cut off");
}

#[test]
fn the_bars_show_the_copies_that_a_server_holds() {
    assert_eq!(report("render --replicas 3").matches("(36)").count(), 3);
}

#[test]
fn fair_share_has_one_meaning() {
    assert_eq!(report("render -e 'add D' -e 'remove C'").matches("fair share").count(), 1);
}

#[test]
fn compare_measures_every_scheme_by_the_given_weights() {
    let comparison = json_report("compare --servers A,B,C=4 --keys 100000 --add D");
    let row = |scheme| {
        let rows = comparison["schemes"].as_array().unwrap();
        let row = rows.iter().find(|row| row["scheme"] == scheme).unwrap();
        (format!("{:.2}", row["imbalance"].as_f64().unwrap()), row["ignores_weights"] == true)
    };
    assert_eq!(row("ring"), ("1.03".into(), false));
    assert_eq!(row("redis"), ("1.75".into(), true));
}

#[test]
fn the_chart_says_whose_figures_it_shows() {
    assert_has(&report("render --scheme ketama --servers A,B,C -e 'view chart'"), "plain ring");
}

#[test]
fn top_ranks_servers_by_their_load_against_their_weight() {
    let top = json_report("top --servers A,B,C=2 --keys 1000");
    let servers = top["servers"].as_array().unwrap();
    let loads: Vec<f64> = servers.iter().map(|server| server["load"].as_f64().unwrap()).collect();
    assert!(loads.is_sorted_by(|a, b| a >= b));
    for (server, load) in servers.iter().zip(loads) {
        let due = 250.0 * server["weight"].as_f64().unwrap();
        assert!((server["hits"].as_f64().unwrap() / due - load).abs() < 1e-9);
    }
}

#[test]
fn ranges_are_cut_for_the_keys_that_matter() {
    for start in ["key alice", "key a b c d", "keys 36 img:"] {
        let ranges = session(&format!("scheme range; add A B C; {start}; keys 1000"));
        let on_c = placements(&ranges).into_values().filter(|it| it.holders == ["C"]).count();
        assert!((333..=335).contains(&on_c), "{on_c} after {start}");
    }
    assert_has(&report("render --scheme range --keys 1000"), "334");
}

#[test]
fn names_come_before_digits() {
    let screen = report("render --servers cache-1,cache-2 --keys 2000000 -e 'add cache-3'");
    assert_has(&screen, "cache-1");
    assert_has(&screen, "cache-2");
}

#[test]
fn a_scan_backwards_is_an_error_in_a_lesson_too() {
    let folder = tempfile::tempdir().unwrap();
    let lesson = folder.path().join("scan.ring");
    let text = "scheme range\nadd A B\nkeys 100\nstep\nsay {scanned user:99 user:0}";
    std::fs::write(&lesson, text).unwrap();
    let run = ringscope(&project(""), &format!("render --lesson '{}'", lesson.display()), b"");
    assert_has(&run.err, "`user:99` sorts after `user:0`");
}

/// A change, as a naive recount sees it.
struct Recount {
    /// Each key whose server is not the same, before and after.
    changed: Vec<(Placement, Placement)>,
    named: Vec<String>,
    server_counts: [usize; 2],
    is_failure: bool,
}

impl Recount {
    fn of(session: &mut Session, line: &str) -> Option<Self> {
        let before = placements(session);
        let servers_before = server_names(session).len();
        apply(session, line).ok()?;
        let pairs = before.into_values().zip(placements(session).into_values());
        Some(Self {
            changed: pairs.filter(|(old, new)| old.server != new.server).collect(),
            named: line.split([' ', '=']).map(String::from).collect(),
            server_counts: [servers_before, server_names(session).len()],
            is_failure: line.starts_with("down") || line.starts_with("up"),
        })
    }

    fn count(&self, test: impl Fn(Option<bool>, Option<bool>) -> bool) -> usize {
        let is_named = |it: &Placement| it.server.as_ref().map(|name| self.named.contains(name));
        self.changed.iter().filter(|(old, new)| test(is_named(old), is_named(new))).count()
    }

    /// Returns whether `sentence` is one that it knows how to check.
    #[track_caller]
    fn check(&self, sentence: &str) -> bool {
        let numbers: Vec<usize> =
            sentence.split(' ').filter_map(|word| word.parse().ok()).collect();
        let says = |phrase| sentence.contains(phrase);
        let live = self.count(|from, to| from.is_some() && to.is_some());
        let lost = self.count(|_, to| to.is_none());
        if says("N changed") || says("renumbered") {
            assert_eq!(self.server_counts[0] != self.server_counts[1], says("N changed"));
        }
        if says("between other servers") {
            assert_eq!(numbers[0], self.count(|from, to| from == Some(false) && to == Some(false)));
        } else if says(" took ") || says("No other key moved") {
            assert_eq!(self.count(|_, to| to == Some(false)), 0);
        } else if says("Only keys of") {
            assert_eq!(self.count(|from, _| from == Some(false)), 0);
        } else if says("came from or went to") {
            assert_eq!(numbers[0], live);
            assert_eq!(self.count(|from, to| from == Some(false) && to == Some(false)), 0);
        } else if says("served by another copy") {
            assert!(self.is_failure);
            assert_eq!(numbers, [live, lost]);
        } else if says("stepped on") || says("service restored") {
            assert!(self.is_failure);
            assert_eq!(numbers[0], self.changed.len());
        } else if says("got a live server again") || says("got a server") {
            let has_moved = |(old, new): &&(Placement, Placement)| {
                old.server.is_none() && !old.holders.contains(new.server.as_ref().unwrap())
            };
            assert_eq!(numbers[0], self.changed.iter().filter(has_moved).count());
        } else if says("servers that are down") {
            assert_eq!(numbers[0], lost);
        } else if says("No key has another")
            || says("nothing moved")
            || says("no key lies")
            || says("is back")
        {
            assert_eq!(self.changed.len(), 0);
        } else if says("The layout changed") {
            // A key that was only cut off, or only served again, is where it was.
            let stays_put = |(old, new): &&(Placement, Placement)| match &new.server {
                None => new.holders.iter().all(|it| old.holders.contains(it)),
                Some(server) => old.server.is_none() && old.holders.contains(server),
            };
            assert_eq!(
                numbers[0],
                self.changed.len() - self.changed.iter().filter(stays_put).count()
            );
        } else if says("between old servers") {
            assert_eq!(numbers[0], live);
        } else {
            return false;
        }
        true
    }
}

fn change() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => "add [A-G](=2)?( [H-I])?",
        4 => "remove [A-G]",
        6 => "(down|up) [A-E]( [A-E])?",
        2 => "weight [A-E] [1-3]",
        1 => "vnodes [1-9]|replicas [1-3]|rebalance|follows [E-G] [A-C]",
    ]
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn each_claim_is_true(
        scheme in select(scheme_names()),
        replicas in 1..4u32,
        lines in vec(change(), 1..12),
    ) {
        let start = format!("scheme {scheme}; vnodes 4; replicas {replicas}; add A B C D; keys 80");
        let mut session = session(&start);
        for line in &lines {
            let Some(recount) = Recount::of(&mut session, line) else { continue };
            let headline = headline(&session);
            let caption = caption(&session);
            println!("{line}: {headline}. {caption}");
            let unchecked: Vec<&str> =
                caption.split(". ").filter(|it| !recount.check(it)).collect();
            if caption.contains("CLUSTERDOWN") || caption.contains("no servers") {
                prop_assert!(placements(&session).values().all(|it| it.server.is_none()));
            } else if !line.starts_with("replicas") && line != "rebalance" {
                prop_assert!(
                    unchecked.iter().all(|it| it.contains("serves again")),
                    "{:?}",
                    unchecked
                );
            }
            prop_assert!(
                !recount.is_failure || !headline.contains("moved") || headline.starts_with("0 ")
            );
            if !recount.is_failure && recount.count(|from, to| from.is_none() || to.is_none()) == 0
            {
                prop_assert_eq!(headline, format!("{} of 80 moved", recount.changed.len()));
            }
        }
    }
}
