//! The pictures of rendezvous, jump, Maglev and bounded loads, and the comparison of all.

use ratatui::layout::Rect;
use ringscope::lesson::Played;
use ringscope::scheme::SCHEMES;
use ringscope::tui::{App, Theme, export};

use crate::steps::*;
use crate::support::{PLAIN, assert_has, copies, json_report, saved, screen, session};

const FOUR: [&str; 4] = ["rendezvous", "jump", "maglev", "bounded"];

fn app(script: &str) -> App {
    App::new(session(script), PLAIN)
}

#[test]
fn snapshots() {
    for (name, script) in [
        ("scores", "scheme rendezvous; add A B C; keys 1000; add D"),
        ("jumps", "scheme jump; add A B C D E; keys 1000; remove C"),
        ("wishes", "scheme maglev; table-size 13; add A B C D; keys 1000; remove D"),
        ("caps", "scheme bounded; vnodes 1; add A B C D; keys 40; dismiss"),
        ("compare", "add A B C; keys 1000; add D; compare"),
    ] {
        insta::assert_snapshot!(name, screen(&mut app(script)));
    }
}

#[test]
fn a_keys_row_ends_in_its_true_server() {
    for scheme in ["rendezvous", "jump"] {
        for servers in ["A", "A B=5 C", "A B C D E F G H I J K L M N O P Q R S T U V W X Y"] {
            let mut app = app(&format!("scheme {scheme}; keys 50; add {servers}; add Z"));
            let shown = screen(&mut app);
            for key in (0..6).map(|number| format!("user:{number}")) {
                let row = shown.lines().find(|line| line.contains(&key)).unwrap();
                let owner = format!("[{}]", copies(&app.session, &key)[0]);
                assert!(row.trim_end().ends_with(&owner), "{key}:\n{shown}");
            }
        }
    }
}

#[test]
fn the_arrows_step_round_and_a_turn_is_saved() {
    let mut app = app("scheme maglev; table-size 13; add A B C; dismiss");
    let finished = screen(&mut app);
    press(&mut app, &[&RIGHT.repeat(8)]);
    assert_has(&screen(&mut app), "Turn 7  A finds row 1 taken, and claims row 2.");
    let reopened = Played::text("saved", &saved(&app.session)).unwrap().session;
    assert_eq!(screen(&mut App::new(reopened, PLAIN)), screen(&mut app));
    press(&mut app, &[&RIGHT.repeat(7)]);
    assert_eq!(screen(&mut app), finished);
    press(&mut app, &[LEFT]);
    assert_has(&screen(&mut app), "Turn 13");
}

#[test]
fn a_key_is_seen_to_walk_past_a_full_server() {
    let board = "scheme bounded; circle 100; add A at 10; add B at 50; bound 101";
    let mut app = app(&format!("{board}; key a at 5; key b at 6; key c at 7; turn 3"));
    let shown = screen(&mut app);
    assert_has(&shown, "A was full, so the key walked on to B.");
    assert_has(&shown, "1 key walked on");
}

#[test]
fn every_picture_draws_whatever_the_scene() {
    let crowd: String = (0..300).map(|number| format!(" server-{number}")).collect();
    let crowd = format!("add{crowd}; keys 900; remove server-7");
    let scenes = [
        "add A; remove A",
        "add A",
        "add A; keys 3; remove A; before",
        "add A B=4 C; keys 9; key 日本語; replicas 2; down B",
        "add A B C; keys 9; turn 0",
        "add A B C; keys 9; add D; turn 2; before",
        "add A B C; keys 9; inspect user:8; turn back",
        "add A B; keys 9; hash exercise; table-size 2; weight A 2",
        "add A B; keys 9; scheme modulo; undo; redo; view caps",
        "add A B; keys 9; explain user:1",
        "add A B; keys 9; view strip",
        &crowd,
    ];
    for scheme in FOUR {
        for scene in scenes {
            let session = session(&format!("scheme {scheme}; {scene}"));
            let mut app = App::new(session, Theme { ascii: true, ..PLAIN });
            for (width, height) in [(0, 0), (9, 5), (20, 9), (31, 30), (60, 16), (130, 40)] {
                let shown = export::text(&app.still(Rect::new(0, 0, width, height)));
                assert!(shown.is_ascii(), "{shown}");
            }
            assert!(screen(&mut app).contains(scheme) || scene.contains("modulo"));
        }
    }
}

#[test]
fn compare_shows_every_scheme_with_its_costs() {
    let shown = screen(&mut app("add A B C; keys 1000; add D; compare"));
    SCHEMES.iter().for_each(|scheme| assert_has(&shown, scheme.cannot));
    let comparison = json_report("compare --servers A,B,C --keys 1000 --add D");
    let cost = |scheme: &str| {
        let rows = comparison["schemes"].as_array().unwrap();
        let row = rows.iter().find(|row| row["scheme"] == scheme).unwrap();
        (row["steps"].as_f64().unwrap().round(), row["bytes"].as_u64().unwrap())
    };
    assert_eq!(cost("ring"), (9.0, 400 * 8));
    assert_eq!(cost("rendezvous"), (4.0, 4 * 8));
    assert_eq!(cost("jump"), (2.0, 0));
    assert_eq!(cost("maglev"), (1.0, 65_537 * 2));
    assert_eq!(cost("couchbase"), (1.0, 1024 * 2));
}
