//! What is drawn: snapshots, every size and every look.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Color;
use ringscope::scheme::Key;
use ringscope::script::VIEW_NAMES;
use ringscope::tui::{App, Background, Colours, Target, Theme, export};
use unicode_width::UnicodeWidthStr;

use crate::steps::*;
use crate::support::{COLOUR, PLAIN, STANDARD, apply, assert_has, opening, screen, session};

#[test]
fn snapshots() {
    let servers = [10, 40, 75].map(add_at).concat();
    let keys = ["ann 48", "5"].map(drop_key).concat();
    let loses_a_write =
        [OPEN_LOG, WRITE_TO_LEADER, FETCH, WRITE_TO_ALL, WRITE_TO_LEADER, KILL_LEADER];
    let scenes: [(&str, &[&str]); 9] = [
        ("opening", &[]),
        ("joined", &[ADD_SERVER]),
        ("dense", &[":vnodes 100\n", ":keys 1000\n", ADD_SERVER]),
        ("left", &[REMOVE_SERVER]),
        ("whiteboard", &[":whiteboard\n", &servers, &keys, &add_at(60)]),
        ("views", &[VIEWS]),
        ("collisions", &[":hash exercise\n", ADD_SERVER, ":zoom 279 286\n"]),
        ("durability", &loses_a_write),
        ("help", &[HELP]),
    ];
    for (name, steps) in scenes {
        let mut app = opening(PLAIN);
        press(&mut app, steps);
        insta::assert_snapshot!(name, screen(&mut app));
    }
    for view in VIEW_NAMES {
        let mut app = opening(PLAIN);
        press(&mut app, &[ADD_SERVER, &format!(":view {view}\n")]);
        insta::assert_snapshot!(format!("view_{view}"), screen(&mut app));
    }
    let mut app = opening(COLOUR);
    press(&mut app, &[ADD_SERVER]);
    app.frame(STANDARD, Duration::ZERO);
    insta::assert_snapshot!(
        "mid_animation",
        export::ansi(&app.frame(STANDARD, Duration::from_millis(500))).replace('\x1b', "␛")
    );
}

#[test]
fn every_view_draws_at_every_size() {
    let views = VIEW_NAMES.iter().map(|view| format!(":replicas 2\n{ADD_SERVER}:view {view}\n"));
    let others: [&[&str]; 7] = [
        &[],
        &[HELP],
        &[LESSONS],
        &[LESSONS, ENTER],
        &[":nonsense\n"],
        &[DROP_KEY, "日本語"],
        &[REMOVE_SERVER; 3],
    ];
    for keys in views.chain(others.map(<[_]>::concat)) {
        let mut app = opening(COLOUR);
        press(&mut app, &[&keys]);
        for width in (0..24).chain((24..=84).step_by(6)).chain([131, 300]) {
            for height in (0..12).chain([16, 19, 24, 41]) {
                let area = Rect::new(0, 0, width, height);
                let text = export::text(&app.still(area));
                assert!(
                    width < 60 || height < 3 || text.contains(" key") || text.contains(" step "),
                    "no header:\n{text}"
                );
                assert!(text.lines().all(|line| line.width() <= width.into()), "too wide:\n{text}");
                assert!(app.last_frame().cursor.is_none_or(|cursor| area.contains(cursor)));
            }
        }
        app.still(Rect::new(0, 0, 60, 16));
        let radius = app.last_frame().dial.map(|dial| dial.radius);
        assert!(radius.is_none_or(|radius| radius >= 4.0) || keys.contains("strip"), "{keys:?}");
    }
}

#[test]
fn ascii_is_7_bit_and_no_colour_has_none() {
    let scene = [&drop_key("café"), ":replicas 2\n", TAKE_DOWN, ADD_SERVER].concat();
    let views = VIEW_NAMES.iter().map(|view| format!("{scene}:view {view}\n"));
    for keys in views.chain([HELP.into(), [LESSONS, ENTER, SPACE].concat()]) {
        let frame = |theme| {
            let mut app = opening(theme);
            press(&mut app, &[&keys]);
            app.still(STANDARD)
        };
        let text = export::text(&frame(Theme { ascii: true, ..COLOUR }));
        assert!(text.is_ascii() && !text.replace("caf\\u{", "").contains("\\u{"), "{text}");
        assert!(
            frame(PLAIN)
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        for background in [Background::Dark, Background::Light] {
            let is_basic = |colour| matches!(colour, Color::Reset | Color::Indexed(..16));
            assert!(
                frame(Theme { colours: Colours::Sixteen, background, ascii: false })
                    .content
                    .iter()
                    .all(|cell| is_basic(cell.fg) && is_basic(cell.bg))
            );
        }
    }
}

#[test]
fn a_server_is_named_on_its_own_stretch_however_few_the_vbuckets() {
    for vbuckets in [3, 4, 8, 64] {
        let script = format!("scheme couchbase; vbuckets {vbuckets}; add A B C; dismiss");
        let mut app = App::new(session(&script), COLOUR);
        let frame = app.still(STANDARD);
        let report = app.report();
        let mut named = Vec::new();
        for at in STANDARD.positions().filter(|&at| frame[at].symbol() != " ") {
            if let Some(Target::Positions(span)) = app.last_frame().target_at(at) {
                assert_eq!(
                    frame[at].symbol(),
                    report.name(report.after.layout.server(Key::at(span.first)))
                );
                named.push(frame[at].symbol());
            }
        }
        assert_eq!(named, ["A", "B", "C"]);
    }
}

#[test]
fn the_screen_names_the_server_that_the_library_gives() {
    for hash in ringscope::ring::Hash::ALL {
        let mut ring = ringscope::ring::ConsistentHashRing::with_vnodes(hash, 5).unwrap();
        ring.add_servers([("A", 1), ("B", 2), ("C", 1)]).unwrap();
        let mut app =
            App::new(session(&format!("hash {hash}; vnodes 5; add A B=2 C; dismiss")), PLAIN);
        for key in (0..30).map(|number| format!("k{number}")).chain(["B#3".into()]) {
            apply(&mut app.session, &format!("key {key}")).unwrap();
            assert_has(&screen(&mut app), &format!("→ {}", ring.get_server(&key).unwrap()));
        }
    }
}

#[test]
fn a_narrow_table_leaves_figures_out_and_never_cuts_one() {
    let figures = |app: &mut App, width| -> Vec<String> {
        let text = export::text(&app.figure(Rect::new(0, 0, width, 24)));
        let is_figure = |word: &&str| word.ends_with(|c: char| c.is_ascii_digit() || c == '%');
        text.split_whitespace().filter(is_figure).map(String::from).collect()
    };
    for script in ["scheme modulo; key a-rather-long-key-name b", "keys 500; view compare"] {
        let mut app = App::new(session(&format!("add A B C; {script}; add D")), PLAIN);
        let whole = figures(&mut app, 120);
        for width in 20..80 {
            let cut = figures(&mut app, width).into_iter().find(|figure| !whole.contains(figure));
            assert_eq!(cut, None, "{script}, at {width} columns");
        }
    }
}

#[test]
fn a_figure_names_no_key_to_press() {
    for scene in ["", "add A B C; keys 50; dismiss", "add A B C; keys 50; add D"] {
        for view in VIEW_NAMES {
            let mut app = App::new(session(&format!("{scene}; view {view}")), PLAIN);
            let text = export::text(&app.figure(STANDARD)).to_lowercase();
            let hint = ["press ", "type :", "n and p"].into_iter().find(|it| text.contains(it));
            assert_eq!(hint, None, "{text}");
        }
    }
}
