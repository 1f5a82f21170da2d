//! A small circle, with servers and keys put on it by hand.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ringscope::lesson::Played;
use ringscope::ring::{Hash, RingHash};
use ringscope::tui::App;

use crate::steps::*;
use crate::support::{
    PLAIN, STANDARD, apply, assert_has, copies, fingerprint, headline, opening, report, saved,
    screen, session,
};

const BOARD: &str = "circle 100; add A at 10; add B at 40; add C at 75; key ann at 48";

fn position_of(app: &App, server: &str) -> Vec<u32> {
    app.session.scene().cluster.servers.get(server).unwrap().positions.to_vec()
}

#[test]
fn placed_keys_go_to_the_next_placed_server() {
    let flags = "--servers X -e 'remove X' -e 'circle 100' -e 'add A at 10' \
                 -e 'add B at 40 75' -e 'key x at 40' -e 'key y at 76'";
    assert_eq!(report(&format!("locate {flags} x y")), "x\t40\tB\ny\t76\tA\n");
    assert_eq!(report(&format!("locate {flags} -e 'replicas 2' y")), "y\t76\tA,B\n");
    assert_eq!(report(&format!("locate {flags} -e 'scheme modulo' y")), "y\t76\tA\n");
    assert_has(&report(&format!("explain {flags} y")), "Placed by hand at 76");
    let hashed = Hash::Xxh3.position("z") % 100;
    assert_has(&report(&format!("locate {flags} z")), &format!("z\t{hashed}\t"));
}

#[test]
fn moving_a_server_is_a_change_and_moving_a_key_changes_its_owner() {
    let mut board = session(&format!("{BOARD}; move B to 50"));
    assert_eq!(headline(&board), "1 of 1 moved");
    apply(&mut board, "move ann to 99").unwrap();
    assert_eq!(copies(&board, "ann"), ["A"]);
    apply(&mut board, "undo").unwrap();
    assert_eq!(copies(&board, "ann"), ["B"]);
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let cases = [
        ("add D at 100", "from 0 to 99"),
        ("key x at -1", "from 0 to 99"),
        ("move A to 1,000", "0 to 99"),
        ("circle 50", "`C` is at 75"),
        ("circle 1", "from 2 to 2^32"),
        ("key x at 1 2", "one position"),
        ("add D at", "`at` goes between"),
        ("move E to 5", "2 vnodes"),
        ("move B to 5", "is both"),
        ("move anne to 5", "did you mean `ann`"),
    ];
    let mut board = session(&format!("{BOARD}; add E at 1 2; key B"));
    let before = fingerprint(&board);
    for (line, cause) in cases {
        assert_has(&format!("{:#}", apply(&mut board, line).unwrap_err()), cause);
        assert_eq!(fingerprint(&board), before);
    }
}

#[test]
fn a_teacher_draws_and_slides_with_keys_and_saves_it() {
    let mut app = opening(PLAIN);
    press(
        &mut app,
        &[&pick_lesson("w"), &add_at(10), &add_at(75), &drop_key("ann 62"), &add_at(60)],
    );
    assert_has(&screen(&mut app), "0 of 1 moved");
    press(&mut app, &[RIGHT, RIGHT]);
    assert_eq!(position_of(&app, "C"), [62]);
    let shown = screen(&mut app);
    ["C joined", "1 of 1 moved", "was B"].iter().for_each(|text| assert_has(&shown, text));

    let reopened = Played::text("saved", &saved(&app.session)).unwrap().session;
    assert_eq!(screen(&mut App::new(reopened, PLAIN)), shown);
    press(&mut app, &[NEXT_KEY, RIGHT]);
    assert_eq!(copies(&app.session, "ann"), ["B"]);
}

#[test]
fn a_click_places_and_a_drag_slides() {
    let mut app = App::new(session("circle 100"), PLAIN);
    let point = |app: &mut App, kind, depth: f64, turn: f64| {
        app.still(STANDARD);
        let dial = app.last_frame().dial.unwrap();
        let at = dial.cell_at(dial.radius - depth, turn);
        app.handle(&Event::Mouse(MouseEvent {
            kind,
            column: at.x,
            row: at.y,
            modifiers: KeyModifiers::NONE,
        }));
    };
    point(&mut app, MouseEventKind::Down(MouseButton::Left), 0.0, 0.25);
    assert_eq!(position_of(&app, "A"), [25]);
    point(&mut app, MouseEventKind::Down(MouseButton::Left), 2.0, 0.5);
    assert_eq!(app.report().after.key_named("k1").position, 50);
    point(&mut app, MouseEventKind::Down(MouseButton::Left), 0.0, 0.25);
    point(&mut app, MouseEventKind::Drag(MouseButton::Left), 0.0, 0.75);
    assert_eq!(position_of(&app, "A"), [75]);
}

#[test]
fn a_place_that_the_scheme_ignores_gets_one_note() {
    let notes =
        |scheme: &str| session(&format!("scheme {scheme}; key a at 1; key b at 2")).take_notes();
    assert_eq!(notes("redis"), ["a key's place has no effect under redis"]);
    assert!(notes("modulo").is_empty());
}
