//! Work is never lost silently, and a small file cannot take all memory or time.

use std::fs;

use ringscope::lesson::Played;
use ringscope::tui::Mode;
use tempfile::{TempDir, tempdir};

use crate::steps::*;
use crate::support::{
    PLAIN, all_keys, apply, assert_has, fingerprint, opening, saved, screen, session,
};

/// A folder whose file `big` holds more keys than the history has room for.
fn with_big_key_file() -> TempDir {
    let folder = tempdir().unwrap();
    let keys: String = (0..1_200).map(|number| format!("{number:060000}\n")).collect();
    fs::write(folder.path().join("big"), keys).unwrap();
    folder
}

#[test]
fn the_last_edits_and_the_users_own_scene_are_kept_however_large() {
    let folder = with_big_key_file();
    let mut app = opening(PLAIN);
    app.run_line(&format!("keys-file '{}'", folder.path().join("big").display())).unwrap();
    press(&mut app, &[CLEAR_KEYS, ADD_SERVER, UNDO, UNDO]);
    assert_eq!(app.session.scene().keys.len(), 1_236);

    app.run_line("lesson class").unwrap();
    press(&mut app, &[&SPACE.repeat(30)]);
    press(&mut app, &[LEAVE_LESSON, UNDO]);
    assert_eq!(app.session.scene().keys.len(), 1_236);
}

#[test]
fn quitting_with_unsaved_edits_to_a_file_asks_once() {
    let folder = tempdir().unwrap();
    let save = format!("save! '{}'", folder.path().join("a.ring").display());
    let mut app = opening(PLAIN);
    app.run_line(&save).unwrap();
    press(&mut app, &[ADD_SERVER, QUIT]);
    assert_has(&screen(&mut app), "not saved");
    press(&mut app, &[QUIT]);
    assert!(matches!(app.mode, Mode::Quitting));

    let mut app = opening(PLAIN);
    app.run_line(&save).unwrap();
    press(&mut app, &[ADD_SERVER, UNDO, QUIT]);
    assert!(matches!(app.mode, Mode::Quitting), "what was undone is no edit");
}

#[test]
fn a_small_lesson_that_asks_too_much_is_refused() {
    let folder = with_big_key_file();
    let lesson = folder.path().join("lesson.ring");
    fs::write(&lesson, "step\nclear\nkeys-file big\n".repeat(200)).unwrap();
    assert_has(
        &format!("{:#}", Played::file(&lesson).unwrap_err()),
        "the limit is 536,870,912 bytes",
    );

    let steps: String = (0..400).map(|n| format!("step\nadd s{n}\nsay {{points}}\n")).collect();
    let text = format!("vnodes 10000\nadd big=150\n{steps}");
    assert_has(&format!("{:#}", Played::text("file", &text).unwrap_err()), "while a file opens");
}

#[test]
fn export_replaces_no_lesson() {
    let folder = tempdir().unwrap();
    let lesson = folder.path().join("mine");
    fs::write(&lesson, "step Mine").unwrap();
    assert!(opening(PLAIN).run_line(&format!("export! '{}'", lesson.display())).is_err());
    assert_eq!(fs::read_to_string(lesson).unwrap(), "step Mine");
}

#[test]
fn the_longest_key_can_be_saved() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("keys");
    let key = "'\"".repeat(32 * 1024);
    fs::write(&file, &key).unwrap();
    let mut scene = session("add A");
    apply(&mut scene, &format!("keys-file '{}'", file.display())).unwrap();
    let reopened = Played::text("saved", &saved(&scene)).unwrap().session;
    assert_eq!(all_keys(&reopened), [key].into());
}

#[test]
fn a_letter_of_another_layout_gets_a_hint() {
    let mut app = opening(PLAIN);
    let before = fingerprint(&app.session);
    press(&mut app, &["ф"]);
    assert_has(&screen(&mut app), "Latin layout");
    assert_eq!(fingerprint(&app.session), before);
}
