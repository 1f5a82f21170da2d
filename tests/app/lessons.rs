//! Every built-in lesson, played; and what a teacher's own file can get wrong.

use ringscope::lesson::{Played, catalogue};
use ringscope::tui::{App, Theme};

use crate::steps::*;
use crate::support::{COLOUR, PLAIN, assert_has, opening, screen};

fn start(name: &str, theme: Theme) -> App {
    let mut app = opening(theme);
    app.run_line(&format!("lesson {name}")).unwrap();
    app
}

/// Opening a lesson checks its `expect` lines.
#[test]
fn every_step_fits_80x24_with_its_ring() {
    for ((name, title), theme) in
        catalogue().flat_map(|lesson| [(lesson, COLOUR), (lesson, Theme { ascii: true, ..PLAIN })])
    {
        assert!(!title.is_empty());
        let mut app = start(name, theme);
        for page in &app.playing.clone().unwrap().lesson.pages {
            let shown = screen(&mut app);
            assert!(
                !app.is_off_script()
                    && !app.last_frame().is_cut
                    && (app
                        .last_frame()
                        .dial
                        .is_none_or(|dial| dial.radius >= 7.0 || page.state.view.name == "strip")
                        || page.state.view.name == "live"),
                "{name}:\n{shown}"
            );
            assert_has(&shown, &format!("step {}/", page.step));
            page.narration
                .iter()
                .flat_map(|text| text.split(' '))
                .for_each(|word| assert_has(&shown, &theme.printable(word)));
            press(&mut app, &[SPACE]);
        }
        assert_has(&screen(&mut app), "That was the last step");
    }
}

#[test]
fn a_question_hides_the_result_and_then_shows_it_beside_the_guess() {
    let mut app = start("modulo", PLAIN);
    press(&mut app, &[&go_to(5)]);
    assert!(!screen(&mut app).contains("767"));
    press(&mut app, &["250", ENTER]);
    assert_has(&screen(&mut app), "You said 250. Answer: 767");
    press(&mut app, &[LEFT]);
    assert!(!screen(&mut app).contains("767"));
    press(&mut app, &["25%", ENTER]);
    assert_has(&screen(&mut app), "You said 25%. Answer: 77%");
}

#[test]
fn a_what_if_is_off_script_until_one_key_returns() {
    let mut app = start("movement", PLAIN);
    press(&mut app, &[&go_to(4)]);
    let scripted = screen(&mut app);
    press(&mut app, &[REMOVE_SERVER, REMOVE_SERVER]);
    assert_has(&screen(&mut app), "Off script");
    press(&mut app, &[ESCAPE]);
    assert_eq!(screen(&mut app), scripted);
}

#[test]
fn class_is_made_of_the_other_lessons() {
    let steps = |name| Played::lesson(name).unwrap().lesson.unwrap().step_count();
    assert_eq!(
        steps("class"),
        4 + ["modulo", "ring", "movement", "vnodes"].map(steps).iter().sum::<usize>()
    );
}

#[test]
fn a_faulty_lesson_names_its_line() {
    let cases = [
        ("say hello", "mine:1: begin a `step` first"),
        ("step\nsay {mved}\nadd A", "mine:2: unknown figure `mved`; did you mean `moved`?"),
        ("step\nadd A\nexpect servers = 2", "mine:3: expected servers = 2, but it is 1"),
        ("step\nanswer 5", "mine:2: `answer` needs an `ask`"),
        ("step\ninclude vnode", "mine:2: there is no lesson or file `vnode`"),
    ];
    for (text, message) in cases {
        assert_has(&format!("{:#}", Played::text("mine", text).unwrap_err()), message);
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("loop.ring"), "include loop.ring").unwrap();
    assert_has(
        &format!("{:#}", Played::file(&folder.path().join("loop.ring")).unwrap_err()),
        "include itself",
    );
}

#[test]
fn a_question_shows_its_key_but_not_its_owner_and_takes_a_server_as_a_guess() {
    let mut app = start("ring", PLAIN);
    press(&mut app, &[&go_to(5)]);
    let asked = screen(&mut app);
    assert!(asked.contains('@') && !asked.contains("→ C") && !asked.contains("ccc"), "{asked}");
    press(&mut app, &["C", ENTER]);
    assert_has(&screen(&mut app), "You said C. Answer: C");
}

#[test]
fn looking_differently_stays_on_script_and_undo_stays_in_the_step() {
    let mut app = start("movement", PLAIN);
    press(&mut app, &[SPACE, FLIP, TAB]);
    assert!(!app.is_off_script());
    press(&mut app, &[PRESENT, REMOVE_SERVER, REMOVE_SERVER, SPACE, UNDO, UNDO]);
    assert_eq!((app.is_off_script(), app.session.view().name), (false, "present"));
}

#[test]
fn a_teachers_copies_are_used_and_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let [class, modulo] =
        ["class", "modulo"].map(|name| folder.path().join(format!("{name}.ring")));
    std::fs::write(&class, crate::support::report("lesson class --print")).unwrap();
    std::fs::write(&modulo, "step My own words").unwrap();
    // The Rust starter compiles to a file of this name, which is no lesson.
    std::fs::write(folder.path().join("ring"), b"\x7fELF\xff").unwrap();
    let mut app = start(&format!("'{}'", class.display()), PLAIN);
    press(&mut app, &[SPACE]);
    assert_has(&screen(&mut app), "My own words");
    assert_has(
        &app.run_line(&format!("save! '{}'", modulo.display())).unwrap_err().to_string(),
        "is a lesson",
    );
}
