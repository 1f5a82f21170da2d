//! What is drawn: snapshots, every size, and whether the picture is honest.

use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Offset, Position, Rect};
use ratatui::style::{Color, Modifier};
use ringscope::script::VIEW_NAMES;
use ringscope::tui::{App, Background, Colours, Theme, export};
use unicode_width::UnicodeWidthStr;

use crate::support::{
    COLOUR, PLAIN, STANDARD, apply, assert_has, copies, opening, press, screen, session,
};

#[test]
fn snapshots() {
    let scenes = [
        ("opening", ""),
        ("joined", "a"),
        ("dense", ":vnodes 100\n:keys 1000\na"),
        ("explain", "e"),
        ("collisions", ":hash exercise\na:zoom 279 286\n"),
        ("versus", "av"),
        ("durability", "D1fw1x"),
        ("help", "?"),
    ];
    for (name, keys) in scenes {
        let mut app = opening(PLAIN);
        press(&mut app, keys);
        insta::assert_snapshot!(name, screen(&mut app));
    }
    let mut app = opening(COLOUR);
    press(&mut app, "a");
    app.frame(STANDARD, Duration::ZERO);
    insta::assert_snapshot!(
        "mid_animation",
        export::ansi(&app.frame(STANDARD, Duration::from_millis(500))).replace('\x1b', "␛")
    );
}

#[test]
fn every_view_draws_at_every_size() {
    let views = VIEW_NAMES.iter().map(|panel| format!(":replicas 2\na:view {panel}\n"));
    for keys in
        views.chain(["", "?", "l", "l\n", ":nonsense\n", "k日本語", "xxx"].map(String::from))
    {
        let mut app = opening(COLOUR);
        press(&mut app, &keys);
        for width in (0..24).chain((24..=84).step_by(6)).chain([131, 300]) {
            for height in (0..12).chain([16, 19, 24, 41]) {
                let area = Rect::new(0, 0, width, height);
                let text = export::text(&app.still(area));
                assert!(
                    width < 60 || height < 3 || text.contains("keys") || text.contains(" key"),
                    "no header:\n{text}"
                );
                assert!(text.lines().all(|line| line.width() <= width.into()), "too wide:\n{text}");
                assert!(app.last_frame().cursor.is_none_or(|cursor| area.contains(cursor)));
            }
        }
        app.still(Rect::new(0, 0, 60, 16));
        let is_overlay = ["?", "l"].contains(&&*keys);
        assert!(
            is_overlay
                || keys.contains("live")
                || keys.contains("strip")
                || app.last_frame().ring_radius >= 4.0,
            "no ring at 60x16 after {keys:?}"
        );
    }
}

#[test]
fn ascii_is_7_bit_and_no_colour_has_none() {
    for keys in VIEW_NAMES
        .iter()
        .map(|panel| format!("kcafé\n:replicas 2\nda:view {panel}\n"))
        .chain(["?".into(), "l\n ".into()])
    {
        let frame = |theme| {
            let mut app = opening(theme);
            press(&mut app, &keys);
            app.still(STANDARD)
        };
        let text = export::text(&frame(Theme { ascii: true, ..COLOUR }));
        assert!(text.is_ascii() && !text.replace("\\u{e9}", "").contains("\\u{"), "{text}");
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

/// The cells of the ring's pane at 80x24.
fn ring_cells(frame: &Buffer) -> impl Iterator<Item = &Cell> {
    Rect::new(0, 2, 43, 20).positions().map(|at| &frame[at])
}

/// How many cells' worth of each colour the band has.
fn ink(frame: &Buffer, colour: Color) -> f64 {
    let covered = |cell: &Cell| match cell.symbol().chars().next().unwrap() {
        _ if cell.bg == colour => 1.0,
        _ if cell.fg != colour => 0.0,
        block @ '▁'..='▇' if cell.modifier.contains(Modifier::REVERSED) => {
            f64::from('█' as u32 - block as u32) / 8.0
        }
        block @ '▁'..='█' => f64::from(block as u32 - '▀' as u32) / 8.0,
        block @ '▉'..='▏' => f64::from('▐' as u32 - block as u32) / 8.0,
        '▐' => 0.5,
        '▕' => 0.125,
        _ => 0.0,
    };
    ring_cells(frame).map(covered).sum()
}

#[test]
fn drawn_shares_track_the_true_ones() {
    for (vnodes, tolerance) in
        [(1, 0.04), (3, 0.04), (8, 0.06), (30, 0.03), (100, 0.03), (1000, 0.03)]
    {
        for servers in ["A B C", "A B=6", "p q r s t u v"] {
            let mut app =
                App::new(session(&format!("vnodes {vnodes}; add {servers}; dismiss")), COLOUR);
            let (frame, report) = (app.still(STANDARD), app.report());
            let inks: Vec<f64> = report
                .roster
                .iter()
                .map(|server| ink(&frame, COLOUR.server(server).fg.unwrap()))
                .collect();
            for (server, drawn) in report.roster.iter().zip(&inks) {
                let (drawn, truth) =
                    (drawn / inks.iter().sum::<f64>(), report.after.share(server.id).unwrap());
                assert!(
                    (drawn - truth).abs() < tolerance,
                    "{} of {servers} with {vnodes}: {drawn} for {truth}",
                    server.name
                );
            }
        }
    }
}

#[test]
fn the_highlight_and_the_dots_do_not_exaggerate() {
    for servers in ["A", "A B C", "A B C D E F G H I"] {
        let mut app = App::new(session(&format!("add {servers}; keys 5000; add Z")), COLOUR);
        let (frame, report) = (app.still(STANDARD), app.report());
        let movement = report.movement.as_ref().unwrap();
        let [lit, grey] = [COLOUR.server(report.roster.last().unwrap()), COLOUR.grey()]
            .map(|style| ink(&frame, style.fg.unwrap()));
        assert!(
            (lit / (lit + grey) - movement.share.unwrap()).abs() < 0.03,
            "{servers}: {lit} against {grey}"
        );
        let [moved, stayed] = ["◆", "•"]
            .map(|dot| ring_cells(&frame).filter(|cell| cell.symbol() == dot).count() as f64);
        assert!(
            (moved / (moved + stayed) - movement.changed.len() as f64 / 5000.0).abs() < 0.04,
            "{servers}: {moved} against {stayed}"
        );
        assert_has(&export::text(&frame), "a sample");
    }
}

#[test]
fn a_keys_dot_never_travels() {
    let dots = |app: &mut App| -> Vec<bool> {
        ring_cells(&app.still(STANDARD)).map(|cell| "●◆•".contains(cell.symbol())).collect()
    };
    let mut app = opening(COLOUR);
    press(&mut app, "\x1b");
    let at_rest = dots(&mut app);
    assert_eq!(at_rest.iter().filter(|&&is_dot| is_dot).count(), 36);
    for key in ["a", "b", "x", "n", "nnn", "p"] {
        press(&mut app, key);
        assert_eq!(dots(&mut app), at_rest, "after {key}");
    }
}

#[test]
fn the_arrow_points_at_the_mark_of_the_keys_server() {
    let arrows = [("▲", 0, -1), ("▶", 1, 0), ("▼", 0, 1), ("◀", -1, 0)];
    let mut has_arrow = Vec::new();
    for setting in
        ["vnodes 3", "vnodes 7", "vnodes 100", "hash exercise", "scheme redis", "scheme modulo"]
    {
        for area in [Rect::new(0, 0, 60, 16), STANDARD, Rect::new(0, 0, 130, 40)] {
            let mut app = App::new(
                session(&format!("vnodes 3; {setting}; add A B C; keys 40; add D")),
                COLOUR,
            );
            for key in (0..40).map(|number| format!("user:{number}")) {
                apply(&mut app.session, &format!("inspect {key}")).unwrap();
                let frame = app.still(area);
                let pointed_at = area.positions().find_map(|at| {
                    let &(_, x, y) =
                        arrows.iter().find(|(arrow, ..)| frame[at].symbol() == *arrow)?;
                    Some(frame[at + Offset::new(x, y)].symbol())
                });
                let owner = copies(&app.session, &key).remove(0);
                assert!(
                    pointed_at.is_none_or(|mark| mark == owner),
                    "{key}, {setting}:\n{}",
                    export::text(&frame)
                );
                has_arrow.push(pointed_at.is_some());
            }
        }
    }
    // A pin that is hemmed in gets none.
    let arrows = has_arrow.iter().filter(|&&has| has).count();
    assert!(
        arrows * 10 > has_arrow.len() * 9,
        "only {arrows} of {} have an arrow",
        has_arrow.len()
    );
}

#[test]
fn a_short_walk_goes_straight_and_a_copy_is_numbered_on_the_line() {
    let mut app = opening(PLAIN);
    press(&mut app, "kalice\n");
    assert_has(&export::text(&app.still(Rect::new(0, 0, 130, 40))), "@──────▶");
    press(&mut app, ":replicas 3\nkbob\n");
    let frame = app.still(STANDARD);
    let is_line = |at| "─│╭╮╰╯▲▶▼◀".contains(frame[at].symbol());
    let beside = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| Offset::new(x, y));
    let is_on_line =
        |at: &Position| beside.iter().filter(|&&step| is_line(*at + step)).count() >= 2;
    let on_line: String = Rect::new(1, 1, 44, 21)
        .positions()
        .filter(is_on_line)
        .map(|at| frame[at].symbol())
        .collect();
    assert!("123".chars().all(|copy| on_line.contains(copy)), "{}", export::text(&frame));
}

#[test]
fn a_server_is_named_on_its_own_stretch_however_few_the_vbuckets() {
    for vbuckets in [3, 4, 8, 64] {
        let script = format!("scheme couchbase; vbuckets {vbuckets}; add A B C; dismiss");
        let frame = App::new(session(&script), COLOUR).still(STANDARD);
        for mark in ["A", "B", "C"] {
            let at = Rect::new(1, 1, 44, 21)
                .positions()
                .find(|&at| frame[at].symbol() == mark)
                .expect(mark);
            let around =
                Rect::new(at.x - 1, at.y - 1, 3, 3).positions().filter(|&other| other != at);
            let alike =
                around.filter(|&other| [frame[other].fg, frame[other].bg].contains(&frame[at].bg));
            assert!(alike.count() >= 4, "{mark} of {vbuckets}:\n{}", export::text(&frame));
        }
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
fn the_charts_figures_are_those_of_the_library() {
    let shown = screen(&mut App::new(session("add A B; view chart"), PLAIN));
    for (vnodes, theory) in [(1, "58%"), (10, "22%"), (100, "7.1%")] {
        let mut ring =
            ringscope::ring::ConsistentHashRing::with_vnodes(ringscope::ring::Hash::Xxh3, vnodes)
                .unwrap();
        ring.add_servers([("A", 1), ("B", 1)]).unwrap();
        let spread =
            ringscope::text::percent((ring.shares()["A"] as f64 / 2f64.powi(31) - 1.0).abs());
        let row = shown.lines().find(|line| line.contains(theory)).expect(theory);
        assert_has(row, &format!(" {vnodes} "));
        assert_has(row, &spread);
    }
}
