//! Key presses, clicks and resizes, without a terminal.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use proptest::prelude::*;
use ratatui::layout::Rect;
use ringscope::ring::{Hash, RingHash};
use ringscope::tui::{App, Mode, keymap};

use crate::properties::{assert_loads_are_true, assert_movement_is_true, line};
use crate::steps::*;
use crate::support::{COLOUR, PLAIN, STANDARD, assert_has, fingerprint, opening, screen, seeded};

fn mouse(kind: MouseEventKind, column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

fn shown_after(steps: &[&str]) -> String {
    let mut app = opening(PLAIN);
    press(&mut app, steps);
    screen(&mut app)
}

#[test]
fn the_first_newcomer_takes_from_two_servers() {
    let mut app = opening(PLAIN);
    assert!(app.report().after.busiest().unwrap().1 < 1.3);
    press(&mut app, &[ADD_SERVER]);
    assert_eq!(app.report().movement.as_ref().unwrap().flows.len(), 2);
}

#[test]
fn the_highlight_outlasts_keys_and_ends_on_escape() {
    let shown = shown_after(&[ADD_SERVER, &drop_key("alice")]);
    assert_has(&shown, "7 of 37 moved");
    assert_has(&shown, "alice stayed on B");
    assert_has(&shown, "436,278,960");
    assert!(!shown_after(&[ADD_SERVER, ESCAPE]).contains("D joined"));
}

#[test]
fn captions_are_true_of_their_change() {
    assert_has(&shown_after(&[ADD_SERVER]), "No other key moved");
    assert_has(&shown_after(&[":vnodes 10\n"]), "moved between old servers");
    assert_has(&shown_after(&[":scheme modulo\n", ADD_SERVER]), "moved between other servers");
    assert_has(&shown_after(&[":scheme redis\n", MORE_VNODES]), "does not apply under redis");
    assert_has(&shown_after(&[&add_named("redis-cache-prod-1c.internal:6379")]), "R joined");
    let swap =
        crate::support::report("diff --scheme redis --servers A,B,C --keys 100 --remove B --add D");
    assert_has(&swap, "came from or went to B and D");
    assert_has(&shown_after(&[REMOVE_SERVER, REMOVE_SERVER, REMOVE_SERVER]), "no key has an owner");
    assert_has(&shown_after(&[":hash exercise\n"]), "fitted");
}

#[test]
fn the_legend_names_the_upstream_that_a_request_really_reaches() {
    let mut app = opening(PLAIN);
    press(&mut app, &[":scheme nginx\n"]);
    let first = crate::support::copies(&app.session, "img:0").remove(0);
    press(&mut app, &[&format!(":down {first}\n"), ":dismiss\n"]);
    let next = crate::support::copies(&app.session, "img:0").remove(0);
    assert_has(&screen(&mut app), &format!("walks clockwise to {next}"));
}

#[test]
fn the_prompt_completes_and_recalls() {
    assert_has(&shown_after(&[":sch", TAB, "cou", TAB, ENTER]), "couchbase");
    assert_has(&shown_after(&[":vnodes 7\n", ":keys 5\n", ":", "↑↑"]), ":vnodes 7");
    assert_has(&shown_after(&[&add_named("cache-1"), &add_named("cache-2")]), "[+2] cache-2");
}

#[test]
fn input_never_waits_and_motion_ends() {
    let mut app = opening(COLOUR);
    press(&mut app, &[ADD_SERVER]);
    let first = app.frame(STANDARD, Duration::ZERO);
    assert_ne!(app.frame(STANDARD, Duration::from_millis(500)), first);
    press(&mut app, &[ADD_SERVER]);
    assert_eq!(app.session.scene().cluster.servers.len(), 5);
    for seconds in [1, 3] {
        app.frame(STANDARD, Duration::from_secs(seconds));
    }
    assert!(!app.is_animating());
}

#[test]
fn pastes_releases_and_chords_are_not_hot_keys() {
    let mut app = opening(PLAIN);
    let before = fingerprint(&app.session);
    app.handle(&Event::Paste("axq".into()));
    app.handle(&Event::Key(KeyEvent::new_with_kind(
        KeyCode::Char('a'),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    )));
    app.handle(&Event::Key(KeyEvent::new(KeyCode::Char('a'), KeyModifiers::CONTROL)));
    assert_eq!(fingerprint(&app.session), before);

    press(&mut app, &[DROP_KEY]);
    app.handle(&Event::Paste("me".into()));
    app.handle(&Event::Key(KeyEvent::new(
        KeyCode::Char('@'),
        KeyModifiers::CONTROL | KeyModifiers::ALT,
    )));
    press(&mut app, &[ENTER]);
    assert_eq!(app.session.view().key.as_deref(), Some("me@"));
}

#[test]
fn a_click_on_the_band_drops_a_key_that_really_hashes_there() {
    let mut app = opening(COLOUR);
    app.still(STANDARD);
    app.handle(&mouse(MouseEventKind::Down(MouseButton::Left), 7, 10));
    let turn =
        f64::from(Hash::Xxh3.position(app.session.view().key.as_ref().unwrap())) / 2f64.powi(32);
    assert!((0.74..0.78).contains(&turn), "a click at nine o'clock gave {turn}");
    assert_eq!(app.session.scene().keys.len(), 37);

    app.handle(&mouse(MouseEventKind::Down(MouseButton::Left), 50, 3));
    assert_eq!(&*app.session.state().selected_server().unwrap().name, "A");
    app.handle(&mouse(MouseEventKind::ScrollUp, 7, 11));
    assert_has(&screen(&mut app), "zoom 4×");
}

#[test]
fn zoom_goes_down_to_single_positions_and_back() {
    let mut app = opening(PLAIN);
    press(&mut app, &[ESCAPE, &ZOOM_IN.repeat(20)]);
    let (first, last) = app.session.view().zoom.unwrap();
    assert_eq!(last - first, 7);
    assert_has(&screen(&mut app), "C#2");
    press(&mut app, &[&RIGHT.repeat(4)]);
    assert_has(&screen(&mut app), "A#2");
    press(&mut app, &[&ZOOM_OUT.repeat(20)]);
    assert_eq!(app.session.view().zoom, None);
}

#[derive(Debug, Clone)]
enum Input {
    Event(Event),
    Line(String),
    Resize(u16, u16),
}

fn input() -> impl Strategy<Value = Input> {
    // Not K: it would soon make a million keys, which the recount visits one by one.
    let keys = keymap::bindings()
        .flat_map(|binding| binding.keys)
        .map(|&(key, _)| key)
        .filter(|&key| key != KeyCode::Char('K'));
    let kinds = vec![
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Drag(MouseButton::Left),
        MouseEventKind::ScrollUp,
        MouseEventKind::ScrollDown,
    ];
    let key = |code: KeyCode| Input::Event(Event::Key(code.into()));
    let letter = any::<char>().prop_filter("many keys", |&key| key != 'K');
    let pointing = (proptest::sample::select(kinds), 0..90u16, 0..30u16);
    prop_oneof![
        12 => proptest::sample::select(keys.collect::<Vec<_>>()).prop_map(key),
        2 => proptest::sample::select(vec![KeyCode::Enter, KeyCode::Esc]).prop_map(key),
        1 => letter.prop_map(KeyCode::Char).prop_map(key),
        1 => "(?s).{0,40}".prop_map(|text| Input::Event(Event::Paste(text))),
        3 => pointing.prop_map(|(kind, x, y)| Input::Event(mouse(kind, x, y))),
        4 => line().prop_map(Input::Line),
        1 => (0..140u16, 0..45u16).prop_map(|(width, height)| Input::Resize(width, height)),
    ]
}

fn would_touch_files(app: &App) -> bool {
    let Mode::Prompt(prompt) = &app.mode else { return false };
    ["save", "export", "/"].iter().any(|word| prompt.input.value().to_lowercase().contains(word))
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn any_input_leaves_the_figures_true_and_can_be_undone(
        inputs in proptest::collection::vec(input(), 1..60),
    ) {
        let mut app = opening(COLOUR);
        let mut area = STANDARD;
        let start = fingerprint(&app.session);
        for (input, time) in inputs.into_iter().zip(0..) {
            match input {
                Input::Event(_) if would_touch_files(&app) => app.mode = Mode::Normal,
                Input::Event(event) => app.handle(&event),
                Input::Line(line) => drop(app.run_line(&line)),
                Input::Resize(width, height) => area = Rect::new(0, 0, width, height),
            }
            app.frame(area, Duration::from_millis(300 * time));
        }
        assert_loads_are_true(&app.session);
        assert_movement_is_true(&app.session);
        app.leave_lesson();
        while app.session.apply("undo").is_ok() {}
        prop_assert_eq!(fingerprint(&app.session), start);
    }
}

#[test]
fn long_names_keep_what_tells_them_apart_and_the_footer_offers_only_what_applies() {
    let mut app = opening(PLAIN);
    press(
        &mut app,
        &[
            ":reset\n",
            ":scheme ketama\n",
            ":add cb1.east.example.com:11210 cb2.east.example.com:11210\n",
            ESCAPE,
        ],
    );
    let screen = screen(&mut app);
    ["[1] cb1… ", "[2] cb2… "].iter().for_each(|name| assert_has(&screen, name));
    assert!(!screen.contains("+/-"), "{screen}");
}
