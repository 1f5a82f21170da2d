//! A learner's ring, drawn beside the right one.

use ratatui::layout::Rect;
use ringscope::exercise::{check, lesson};
use ringscope::lesson::{Lesson, PageKind};
use ringscope::ring::{ConsistentHashRing, Hash};
use ringscope::tui::{App, Background, Colours, Theme, export};

use crate::grading::{BOTH_HASHES, Graded};
use crate::rings::{ListRing, MapRing, Ring, serve};

fn shown(hash: Hash, ring: &impl Ring, only: Option<usize>) -> Lesson {
    let mut program = |input: &str| Ok(serve(ring, input));
    let report = check(hash, &mut program).unwrap();
    lesson(&report, only, &mut program).unwrap()
}

fn frames(lesson: Lesson, size: Rect) -> Vec<String> {
    let theme = Theme { colours: Colours::None, background: Background::Dark, ascii: false };
    let mut app = App::new(Default::default(), theme);
    let pages = lesson.pages.len();
    app.start_lesson(lesson, 1).unwrap();
    let frame = |index| {
        app.turn_to(index);
        export::text(&app.still(size))
    };
    (0..pages).map(frame).collect()
}

#[track_caller]
fn assert_first_frame_has(lesson: Lesson, phrases: &[&str]) {
    let frame = frames(lesson, Rect::new(0, 0, 80, 24)).remove(0);
    for phrase in phrases {
        assert!(frame.contains(phrase), "no {phrase:?} in:\n{frame}");
    }
}

#[test]
fn each_step_is_a_key_on_which_the_program_and_the_real_ring_differ() {
    for &hash in BOTH_HASHES {
        let faulty = MapRing::new(hash, false);
        for page in shown(hash, &faulty, None).pages {
            let PageKind::SideBySide(comparison) = &page.kind else { panic!("{page:?}") };
            let case = page.narration[0].strip_prefix("Case: ").unwrap();
            let (changes, asked) = case.rsplit_once("get ").unwrap();
            let current = &comparison.keys[comparison.current];
            assert!(current.key == asked && current.differs, "{case}");

            let mut real = ConsistentHashRing::new(hash);
            for change in changes.split("; ") {
                match change.split_once(' ') {
                    Some(("add", server)) => _ = real.add_server(server),
                    Some(("remove", server)) => _ = real.remove_server(server),
                    _ => {}
                }
            }
            for key in &comparison.keys {
                let input = format!("reset\n{}get {}\n", changes.replace("; ", "\n"), key.key);
                let printed = serve(&faulty, &input).stdout;
                assert_eq!(key.yours, printed.lines().next().unwrap_or("a crash"), "{input}");
                assert_eq!(key.right, real.get_server(&key.key).unwrap_or("null"), "{input}");
                assert_eq!(key.differs, key.right != key.yours);
            }
        }
    }
}

#[test]
fn the_collision_that_matters_is_in_view_with_a_legend() {
    let map = MapRing::new(Hash::Exercise, false);
    let tie = ["last add wins", "282 A#1 wins", "282 D#0 tied", "Your ring", "× differs"];
    assert_first_frame_has(shown(Hash::Exercise, &map, Some(2)), &tie);
    let removal = ["removal by position", "282 A#1 wins", "282 D#0 gone"];
    assert_first_frame_has(shown(Hash::Exercise, &map, Some(3)), &removal);
}

#[test]
fn a_key_past_the_last_vnode_is_shown_wrapping() {
    let mut ring = ListRing::new(Hash::Exercise);
    ring.past_the_end = Some(|_| Ok(None));
    let phrases = ["wraps through 0", "279 A#0 wins", "got null"];
    assert_first_frame_has(shown(Hash::Exercise, &ring, None), &phrases);
}

#[test]
fn any_size_can_be_drawn() {
    let lesson = shown(Hash::Md5, &MapRing::new(Hash::Md5, false), None);
    for (width, height) in [(1, 1), (20, 30), (50, 12), (62, 18), (80, 5), (250, 70)] {
        let frames = frames(lesson.clone(), Rect::new(0, 0, width, height));
        assert!(frames.iter().all(|frame| frame.lines().count() == usize::from(height)));
    }
}

#[test]
fn a_pass_shows_no_difference_and_says_what_to_do_next() {
    let ring = ListRing::new(Hash::Exercise);
    let lesson = shown(Hash::Exercise, &ring, None);
    let PageKind::SideBySide(comparison) = &lesson.pages[0].kind else { panic!() };
    assert!(comparison.keys.len() == 12 && comparison.keys.iter().all(|key| !key.differs));
    assert_first_frame_has(lesson, &["Passed", ":quiz"]);

    let graded = Graded::ring(Hash::Exercise, &ring);
    graded.assert_says("ringscope quiz");
    let follow_ups = graded.text.lines().filter(|line| line.ends_with('?'));
    let lessons: Vec<&str> = follow_ups.filter_map(|it| it.split_whitespace().next()).collect();
    assert!(lessons.len() > 3, "{}", graded.text);
    lessons.iter().for_each(|name| _ = ringscope::lesson::text_of(name).unwrap());
}

#[cfg(unix)]
#[test]
fn the_checkers_see_it_runs_as_printed() {
    use crate::command::{assert_ends, run};

    let stubborn = "while read c a; do case $c in get) echo nobody;; esac; done";
    let folder = std::env::temp_dir();
    let checked = run(&folder, &["check", "--hash", "md5", "--", "sh", "-c", stubborn]);
    let report = String::from_utf8(checked.stdout).unwrap();
    let line = report.lines().find_map(|line| line.split_once("See it:")).unwrap().1;
    let words = shlex::split(line).unwrap();
    let arguments: Vec<&str> = words[2..].iter().map(String::as_str).collect();
    let shown = String::from_utf8(run(&folder, &arguments).stdout).unwrap();
    assert!(shown.contains("under the md5 hash") && shown.contains("The right ring"), "{shown}");

    let beyond = run(&folder, &["show", "--mistake", "99", "--", "sh", "-c", stubborn]);
    assert_ends(&beyond, 1, &["leave out --mistake"]);
    assert_ends(&run(&folder, &["show", "--", "sh", "-c", "exit 3"]), 1, &["did not start"]);
}
