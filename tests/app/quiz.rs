//! Generated quizzes: their answers against a naive ring's, and one taken from start to score.

use std::collections::BTreeSet;

use ringscope::lesson::{Lesson, Marking, Page, Played, quiz, text_of};
use ringscope::report::{self, Report};
use ringscope::ring::{Hash, RingHash};
use ringscope::scene::Scene;
use ringscope::text::grouped;
use ringscope::tui::{App, Mode, Theme};

use crate::steps::*;
use crate::support::{
    COLOUR, PLAIN, STANDARD, assert_has, opening, report, screen, seeded, session,
};

/// `PROPTEST_CASES` sets how many.
fn quizzes(divisor: u32) -> impl Iterator<Item = Lesson> {
    let seeds = 0..u64::from(seeded(divisor).cases);
    seeds.map(|seed| Played::quiz(Some(seed), Some(7)).unwrap().lesson.unwrap())
}

/// Each question's page, with its answer's.
fn questions(lesson: &Lesson) -> impl Iterator<Item = (&Page, &Page)> {
    lesson.pages.chunks_exact(2).map(|pages| (&pages[0], &pages[1]))
}

#[track_caller]
fn assert_has_all(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert_has(text, phrase));
}

fn started(seed: u64) -> App {
    let mut app = opening(PLAIN);
    app.run_line(&format!("quiz {seed}")).unwrap();
    app
}

fn present(app: &App) -> &Page {
    app.playing.as_ref().unwrap().page()
}

fn right_answer(app: &App) -> String {
    let playing = app.playing.as_ref().unwrap();
    playing.lesson.pages[playing.index + 1].truth().unwrap().text.clone()
}

/// The servers that a walk from `start` meets, one position at a time.
fn walk(scene: &Scene, start: u32) -> Vec<String> {
    let mut met = Vec::new();
    for position in (start..100).chain(0..start) {
        let here = scene.cluster.servers.iter().filter(|it| it.positions.contains(&position));
        let here: Vec<String> = here.map(|server| server.name.to_string()).collect();
        assert!(here.len() <= 1, "a tie would need a rule that the question does not give");
        met.extend(here.into_iter().find(|name| !met.contains(name)));
    }
    met
}

fn most_positions_owned(scene: &Scene) -> usize {
    let mut owners: Vec<String> = (0..100).map(|at| walk(scene, at).remove(0)).collect();
    owners.sort();
    owners.chunk_by(String::eq).map(<[String]>::len).max().unwrap()
}

/// Nothing for a question that is not about the whiteboard.
fn naive_answer(heading: &str, before: &Scene, after: &Scene) -> Option<Vec<String>> {
    let from_k1 = |count| walk(before, before.keys.placed["k1"])[..count].to_vec();
    Some(match heading {
        "Who owns the key?" => from_k1(1),
        "Where are the copies?" => from_k1(before.cluster.copies()),
        "A server joins" | "A server leaves" => {
            let keys = before.keys.placed.iter();
            let moved = keys.filter(|&(_, &at)| walk(before, at)[0] != walk(after, at)[0]);
            moved.map(|(key, _)| key.to_string()).collect()
        }
        "Which is better spread?" => {
            let left = most_positions_owned(&Scene {
                cluster: before.change.as_ref().unwrap().before.clone(),
                ..before.clone()
            });
            let right = most_positions_owned(before);
            assert!(left.abs_diff(right) >= 10);
            vec![if left < right { "left" } else { "right" }.into()]
        }
        _ => return None,
    })
}

#[test]
fn of_all_sets_of_choices_only_the_naive_rings_is_right() {
    let mut checked = BTreeSet::new();
    for lesson in quizzes(2) {
        for (asking, reveal) in questions(&lesson) {
            let truth = reveal.truth().unwrap();
            truth.revisit.iter().for_each(|name| _ = text_of(name).unwrap());
            let Some(Marking::Choices(choices)) = &truth.marking else { continue };
            let subset = |bits: usize| {
                let chosen = choices.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
                chosen.map(|(_, choice)| choice.clone()).collect::<Vec<_>>()
            };
            let is_right = |set: &Vec<String>| truth.mark(&set.join(", ")).unwrap().unwrap();
            let right: Vec<_> = (1..1 << choices.len()).map(subset).filter(is_right).collect();
            assert_eq!(right.len(), 1, "{}: {}", lesson.title, asking.heading);

            let scenes = [&asking.state.scene, &reveal.state.scene];
            if let Some(mut naive) = naive_answer(&asking.heading, scenes[0], scenes[1]) {
                naive.sort();
                assert_eq!(right[0], naive, "{}: {}", lesson.title, asking.heading);
                checked.insert(asking.heading.clone());
            }
        }
    }
    assert_eq!(checked.len(), 5);
}

/// The owner of each generated key, by a sorted list or by remainders.
fn naive_owners(scene: &Scene) -> Vec<&str> {
    let names: Vec<&str> = scene.cluster.servers.iter().map(|server| &*server.name).collect();
    let mut vnodes = Vec::new();
    for name in &names {
        let tokens = (0..scene.cluster.settings.vnodes).map(|index| format!("{name}#{index}"));
        vnodes.extend(tokens.map(|token| (Hash::Xxh3.position(&token), *name)));
    }
    vnodes.sort();
    let owner = |hash: u32| match scene.cluster.scheme.name {
        "modulo" => names[hash as usize % names.len()],
        _ => vnodes[vnodes.partition_point(|vnode| vnode.0 < hash) % vnodes.len()].1,
    };
    let hashes = (0..scene.keys.generated).map(|it| Hash::Xxh3.position(&format!("user:{it}")));
    hashes.map(owner).collect()
}

#[test]
fn an_estimate_is_the_naive_count_and_takes_the_rule_of_thumb() {
    for lesson in quizzes(4) {
        for (asking, reveal) in questions(&lesson).filter(|it| it.0.heading.starts_with("About")) {
            let truth = reveal.truth().unwrap();
            let scenes = [&asking.state.scene, &reveal.state.scene];
            let [before, after] = scenes.map(naive_owners);
            let moved = before.iter().zip(&after).filter(|(old, new)| old != new).count();
            assert_eq!(truth.amount, Some((moved as u64, 10_000)), "{}", lesson.title);

            let most = scenes.map(|scene| scene.cluster.servers.len()).into_iter().max().unwrap();
            let mut rules = [format!("1/{most}"), format!("{}/{most}", most - 1)];
            if scenes[0].cluster.scheme.name == "modulo" {
                rules.reverse();
            }
            let marks = rules.map(|rule| truth.mark(&rule).unwrap());
            assert_eq!(marks, [Some(true), Some(false)], "{}", lesson.title);
        }
    }
}

/// Whether a scheme meets the need that these words state, mostly by trying it.
fn meets(need: &str, scheme: &str) -> bool {
    let after = |lines: &str| {
        Report::of(session(&format!("add A B C D; keys 1000; scheme {scheme}; {lines}")).scene())
    };
    let moved = |report: &Report| report.movement.as_ref().unwrap().with_another_server() as u64;
    let leave = after("remove B");
    let held_by_b = leave.before().load(leave.before().cluster.servers.ids()[1]).keys;
    let is_capped = |trial| after(&format!("keys 16 t{trial}:")).after.imbalance() <= Some(1.25);
    let mut slots = session(&format!("scheme {scheme}; add A B"));
    let at_rest = after("");
    let new_owners: BTreeSet<_> =
        (0..20).map(|hour| at_rest.after.server_of(&format!("z:{hour:02}"))).collect();
    let demands = [
        ("neighbouring", report::scan(&at_rest, "user:20", "user:23").holders.len() == 1),
        ("sorted order", new_owners.len() > 1),
        ("ew keys", moved(&after("add E")) < 300),
        ("only its own keys", moved(&leave) == held_by_b),
        ("125%", (0..8).all(is_capped)),
        ("any chosen slice", slots.apply("slots B 0-999").is_ok()),
        ("o table", ["modulo", "jump", "rendezvous"].contains(&scheme)),
        ("one step", ["modulo", "maglev", "redis"].contains(&scheme)),
    ];
    let mut stated = demands.iter().filter(|(words, _)| need.contains(words)).peekable();
    assert!(stated.peek().is_some(), "{need}");
    stated.all(|&(_, is_met)| is_met)
}

#[test]
fn only_one_of_the_schemes_on_offer_meets_the_need() {
    let mut needs = BTreeSet::new();
    for lesson in quizzes(4) {
        let (asking, reveal) = questions(&lesson).last().unwrap();
        let need = asking.narration.last().unwrap();
        let Some(Marking::Choices(choices)) = reveal.marking() else { panic!("{need}") };
        if needs.insert(need.clone()) {
            let fitting: Vec<&String> = choices.iter().filter(|it| meets(need, it)).collect();
            assert_eq!(fitting, [&reveal.truth().unwrap().text], "{need}");
        }
    }
    assert_eq!(needs.len(), 8);
}

#[test]
fn a_seed_gives_one_quiz_everywhere_and_another_seed_another() {
    insta::assert_snapshot!(report("quiz --seed 7 --count 2 --print"));
    let bodies =
        (0..50).map(|seed| quiz::text(Some(seed), None).replace(&format!("seed {seed}"), ""));
    assert_eq!(bodies.collect::<BTreeSet<_>>().len(), 50);

    let fresh = report("quiz --print");
    let seed = fresh.lines().find_map(|line| line.split_once("seed ")).unwrap().1;
    assert_eq!(report(&format!("quiz --print --seed {seed}")), fresh);
}

#[test]
fn every_page_fits_80x24_and_shows_the_seed() {
    let themes = [COLOUR, Theme { ascii: true, ..PLAIN }];
    for (lesson, theme) in quizzes(16).zip(themes.into_iter().cycle()) {
        let mut app = opening(theme);
        app.start_lesson(lesson.clone(), 1).unwrap();
        for page in &lesson.pages {
            let shown = screen(&mut app);
            assert!(!app.last_frame().is_cut, "{shown}");
            assert_has(&shown, &lesson.title);
            let words = page.narration.iter().flat_map(|text| text.split(' '));
            words.for_each(|word| assert_has(&shown, &theme.printable(word)));
            press(&mut app, &[SPACE]);
        }
    }
}

#[test]
fn no_question_gives_its_answer_away() {
    for lesson in quizzes(8) {
        let mut app = opening(COLOUR);
        app.start_lesson(lesson.clone(), 1).unwrap();
        for (asking, reveal) in questions(&lesson) {
            let shown = screen(&mut app);
            for sign in ["Answer", "→ ", "◆", "was ", "moved", "busiest:", "copy 1", "joined"] {
                assert!(!shown.contains(sign), "{sign}:\n{shown}");
            }
            let truth = reveal.truth().unwrap();
            if let Some((count, _)) = truth.amount {
                assert!(!shown.contains('%') || asking.state.scene.cluster.scheme.name == "modulo");
                assert!(!shown.contains(&format!(" {} ", grouped(count))), "{shown}");
            }
            if !asking.state.scene.keys.placed.is_empty() {
                assert_only_vnodes_name_servers(&mut app, &asking.state.scene);
            }
            press(&mut app, &[SPACE, SPACE]);
        }
    }
}

/// No arc, key or row of a table has a server's colour, so nothing ties a key to a server.
fn assert_only_vnodes_name_servers(app: &mut App, scene: &Scene) {
    let frame = app.still(STANDARD);
    for server in scene.cluster.servers.iter() {
        let colour = COLOUR.server(server).fg;
        let coloured = frame.content.iter().filter(|it| [it.fg, it.bg].contains(&colour.unwrap()));
        let mut drawn: Vec<char> = coloured.flat_map(|cell| cell.symbol().trim().chars()).collect();
        let labels = server.positions.iter().map(|position| format!("{}{position}", server.name));
        let mut expected: Vec<char> = labels.collect::<String>().chars().collect();
        drawn.sort();
        expected.sort();
        assert_eq!(drawn, expected, "{}", screen(app));
    }
}

#[test]
fn all_right_means_no_retries_and_nothing_to_revisit() {
    let mut app = started(7);
    for _ in 0..10 {
        let answer = right_answer(&app).to_lowercase();
        press(&mut app, &[&answer, ENTER]);
        assert_has(&screen(&mut app), "Right!");
        press(&mut app, &[ENTER]);
    }
    let score = screen(&mut app);
    assert_has_all(&score, &["step 11/11", "10 of 10 right", "Nothing to revisit"]);
}

#[test]
fn missed_kinds_come_back_and_the_score_names_their_lessons() {
    let mut app = started(7);
    let mut retried = Vec::new();
    while present(&app).is_question() {
        let page = present(&app).clone();
        retried.extend(page.is_retry.then(|| page.heading.clone()));
        let keys = match page.step {
            2 => "none\n".into(),
            6 => SPACE.into(),
            _ => right_answer(&app) + ENTER,
        };
        press(&mut app, &[&keys, SPACE]);
    }
    assert_eq!(retried, ["A server joins", "Where are the copies?"]);
    let score = screen(&mut app);
    assert_has_all(&score, &["step 13/13", "8 of 10 right", "movement", "replicas"]);
    assert!(!score.contains("vnodes"), "{score}");
}

#[test]
fn only_the_first_answer_counts() {
    let mut app = started(7);
    let answer = right_answer(&app);
    press(&mut app, &["none", ENTER]);
    assert_has(&screen(&mut app), "Not quite.");
    press(&mut app, &[LEFT, &answer, ENTER, &go_to(12)]);
    assert_has(&screen(&mut app), "0 of 10 right");
}

#[test]
fn typing_triggers_no_hot_key_and_a_typo_costs_nothing() {
    for letter in ('a'..='z').chain('A'..='Z').filter(|&letter| letter != 'q') {
        let mut app = started(7);
        press(&mut app, &[&letter.to_string()]);
        assert!(matches!(&app.mode, Mode::Prompt(prompt) if prompt.input.value().len() == 1));
    }
    let mut app = started(7);
    let answer = right_answer(&app);
    press(&mut app, &[ENTER, ENTER, "zebra", ENTER]);
    let refused = screen(&mut app);
    assert_has_all(&refused, &["`zebra` is not among A", "your guess: zebra"]);
    press(&mut app, &[ESCAPE, &answer, ENTER]);
    assert_has(&screen(&mut app), "step 1/11");

    press(&mut app, &[SPACE, "quarter", ESCAPE]);
    assert!(matches!(app.mode, Mode::Normal));
    press(&mut app, &[QUIT]);
    assert!(matches!(app.mode, Mode::Quitting));
}

#[test]
fn the_picker_has_the_quiz() {
    let mut app = opening(PLAIN);
    press(&mut app, &[&pick_lesson("q")]);
    assert_has(&screen(&mut app), "Quiz of 10 questions, seed ");
}
