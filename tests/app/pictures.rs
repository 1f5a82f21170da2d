//! Whether the pictures are true: in place, in amount, and in what they say of a change.

use std::time::Duration;

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ringscope::scheme::Key;
use ringscope::tui::{App, Dial, Target, export};

use crate::steps::*;
use crate::support::{
    COLOUR, PLAIN, STANDARD, assert_has, copies, json_report, opening, report, screen, seeded,
    session,
};

/// How far clockwise `to` is from `from`, in rows along the band. Negative if it lies behind.
fn rows_ahead(dial: &Dial, from: f64, to: f64) -> f64 {
    ((to - from + 0.5).rem_euclid(1.0) - 0.5) * dial.circumference()
}

fn text_in(frame: &Buffer, cells: Rect) -> String {
    let text: String = cells.positions().map(|at| frame[at].symbol()).collect();
    text.trim_matches([' ', '+', '×', '!']).into()
}

fn count(frame: &Buffer, area: Rect, symbol: &str) -> usize {
    area.positions().filter(|&at| frame[at].symbol() == symbol).count()
}

fn ring_scene() -> impl Strategy<Value = String> {
    let setting = "vnodes [1-6]|vnodes 100|circle 100; vnodes [12]|scheme cassandra; vnodes 3";
    let change = "dismiss|add F|remove B|down C|replicas [23]; dismiss|replicas 3; down A";
    (setting, change, "[a-z]{3}|[AC]#0").prop_map(|(setting, change, key)| {
        format!("{setting}; add A B C E; keys 20; {change}; key {key}")
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 4, ..seeded(1) })]

    #[test]
    fn each_mark_lies_at_its_position_and_each_walk_goes_clockwise_to_its_own(
        script in ring_scene(),
        width in 60..200u16,
        height in 16..60u16,
    ) {
        check_marks_and_walk(&script, Rect::new(0, 0, width, height));
    }
}

fn check_marks_and_walk(script: &str, area: Rect) {
    let mut app = App::new(session(script), COLOUR);
    let frame = app.still(area);
    let shown = export::text(&frame);
    let report = app.report();
    let drawn = app.last_frame();
    let dial = drawn.dial.unwrap();
    for &(position, cells) in &drawn.marks {
        let miss = |at| {
            let rows = rows_ahead(&dial, dial.turn_of_position(position), dial.turn_of(at));
            rows.abs() * dial.radius_of(at, (0.5, 0.5)) / dial.radius
        };
        assert!(cells.positions().any(|at| miss(at) < 0.6), "{position}:\n{shown}");
        let is_its_vnode = |spread: &ringscope::scene::Spread| {
            let arcs = &spread.layout.arcs().unwrap().arcs;
            let mut ends = arcs.ends().iter().zip(arcs.owners());
            ends.any(|(&at, end)| {
                at == position && report.name(end.server) == text_in(&frame, cells)
            })
        };
        assert!(is_its_vnode(&report.after) || is_its_vnode(report.before()), "{shown}");
    }

    let text = app.session.view().key.clone().unwrap();
    let key = report.after.key_named(&text);
    let (goal, trail) = drawn.walk.split_last().expect(&shown);
    let &(end, cells) = drawn.marks.iter().find(|(_, it)| it.contains(*goal)).expect(&shown);
    let last_holder = report.after.layout.holders(key).pop();
    assert_eq!(text_in(&frame, cells), report.name(last_holder), "{shown}");
    let start = dial.turn_of_position(key.position);
    let length = (dial.turn_of_position(end) - start).rem_euclid(1.0) * dial.circumference();
    let mut walked = 0.0;
    let mut turn = start;
    for &at in trail {
        assert!((dial.radius_of(at, (0.5, 0.5)) - dial.radius).abs() < 0.6, "{shown}");
        let step = rows_ahead(&dial, turn, dial.turn_of(at));
        // On a slope, two cells can lie side by side across the band.
        assert!(step > if turn == start { -0.7 } else { -0.25 }, "a step back:\n{shown}");
        if let Some(eighths) = "↑↗→↘↓↙←↖".chars().position(|it| frame[at].symbol().starts_with(it))
        {
            let off_tangent =
                (eighths as f64 / 8.0 - dial.turn_of(at) + 0.25).rem_euclid(1.0) - 0.5;
            assert!(off_tangent.abs() < 0.07, "an arrow is not clockwise:\n{shown}");
        }
        walked += step;
        turn = dial.turn_of(at);
    }
    assert!(walked < length + 0.7, "it overshoots:\n{shown}");
}

#[test]
fn every_cell_of_the_band_has_the_colour_of_the_owner_there() {
    for vnodes in [1, 3, 30, 1000] {
        let mut app = App::new(
            session(&format!("vnodes {vnodes}; add A B=2 C; dismiss; show nothing")),
            COLOUR,
        );
        let frame = app.still(STANDARD);
        let report = app.report();
        let dial = app.last_frame().dial.unwrap();
        let is_on_band = |at: &Position| {
            let is_bare = matches!(app.last_frame().target_at(*at), Some(Target::Positions(_)));
            is_bare && (dial.radius_of(*at, (0.5, 0.5)) - dial.radius).abs() < 0.4
        };
        let cells: Vec<Position> = STANDARD.positions().filter(is_on_band).collect();
        assert!(cells.len() > 40);
        for at in cells {
            let owner = report.after.layout.server(Key::at(dial.position_at(dial.turn_of(at))));
            let colour = COLOUR.server(report.server(owner.unwrap())).fg.unwrap();
            assert!([frame[at].fg, frame[at].bg].contains(&colour), "{at} with {vnodes}");
        }
    }
}

#[test]
fn a_keys_dot_never_travels() {
    let dots = |app: &mut App| -> Vec<Position> {
        let frame = app.still(STANDARD);
        let ring = app.last_frame().dial.unwrap().area;
        ring.positions().filter(|&at| "●◆•".contains(frame[at].symbol())).collect()
    };
    let mut app = opening(COLOUR);
    press(&mut app, &[ESCAPE]);
    let at_rest = dots(&mut app);
    assert_eq!(at_rest.len(), 36);
    for key in [ADD_SERVER, FLIP, REMOVE_SERVER, NEXT_KEY, &NEXT_KEY.repeat(3), PREVIOUS_KEY] {
        press(&mut app, &[key]);
        assert_eq!(dots(&mut app), at_rest, "after {key}");
    }
}

#[test]
fn the_ring_shows_who_came_who_went_and_whose_the_arc_was() {
    let board = "circle 100; add A at 10; add B at 40; add C at 75; key ann at 48; inspect";
    let after = |change: &str| {
        screen(&mut App::new(session(&format!("{board}; {change}; show nothing")), PLAIN))
    };
    ["[+D]", "was C", "ann"].iter().for_each(|sign| assert_has(&after("add D at 60"), sign));
    ["[×B]", "was B"].iter().for_each(|sign| assert_has(&after("remove B"), sign));
    let walk = after("add D at 60 70; replicas 2; dismiss; inspect ann");
    ["copy 1", "skip", "2nd"].iter().for_each(|sign| assert_has(&walk, sign));
}

#[test]
fn sampled_dots_are_lit_as_often_as_the_keys_and_say_that_they_are_a_sample() {
    let mut app = App::new(session("vnodes 2; add A B C; keys 5000; add Z"), COLOUR);
    let frame = app.still(STANDARD);
    let ring = app.last_frame().dial.unwrap().area;
    let [moved, stayed] = ["◆", "•"].map(|dot| count(&frame, ring, dot) as f64);
    let truth = app.report().movement.as_ref().unwrap().changed.len() as f64 / 5000.0;
    assert!((moved / (moved + stayed) - truth).abs() < 0.05, "{moved} against {stayed}");
    assert_has(&export::text(&frame), "sample");
}

#[test]
fn bins_have_a_dot_for_each_key_under_every_scheme_and_the_moved_ones_fly() {
    let dots = Rect::new(0, 3, 80, 15);
    for scheme in crate::support::scheme_names() {
        let mut app = App::new(
            session(&format!("keys 60; scheme {scheme}; add A B C; add D; view bins")),
            COLOUR,
        );
        let start = app.frame(STANDARD, Duration::ZERO);
        let in_flight = app.frame(STANDARD, Duration::from_millis(500));
        let landed = app.still(STANDARD);
        let moved = app.report().movement.as_ref().unwrap().changed.len();
        assert_eq!(
            [count(&landed, dots, "◆"), count(&landed, dots, "●")],
            [moved, 60 - moved],
            "{scheme}"
        );
        assert!(in_flight != start && in_flight != landed, "{scheme}");
    }
}

#[test]
fn modulo_is_never_drawn_on_a_circle() {
    for view in ringscope::script::VIEW_NAMES {
        let mut app = App::new(
            session(&format!("scheme modulo; add A B; keys 9; add C; view {view}")),
            COLOUR,
        );
        app.still(STANDARD);
        assert!(app.last_frame().dial.is_none(), "{view}");
    }
}

#[test]
fn the_chart_reproduces_the_published_spreads() {
    let servers: Vec<String> = (0..1000).map(|number| format!("s{number}")).collect();
    let chart =
        json_report(&format!("vnodes --trials 3 --within 0 --servers {}", servers.join(",")));
    // From the jump paper, figure 2.
    for (row, published) in [(0, 0.998), (2, 0.315), (4, 0.0997), (6, 0.0316)] {
        let spread = chart["rows"][row]["spread"].as_f64().unwrap();
        assert!((spread / published - 1.0).abs() < 0.06, "{spread} for {published}");
    }
    assert_eq!(chart["rows"][4]["bytes"], 800_000);
    assert!(chart["fewest"].is_null());
}

#[test]
fn the_chart_fills_in_over_frames_and_ends_on_the_reports_figures() {
    let mut app = App::new(session("add A B=2; dismiss; view chart"), PLAIN);
    let mut frames = 0;
    let mut shown = String::new();
    while frames == 0 || app.is_animating() {
        shown = export::text(&app.frame(STANDARD, Duration::ZERO));
        frames += 1;
    }
    assert!(frames > 1);
    assert_has(&shown, "200 rings");
    let chart = json_report("vnodes --servers A,B=2 --within 15");
    let figure = |row: usize, name: &str| chart["rows"][row][name].as_f64().unwrap();
    for row in 0..7 {
        assert_has(
            &shown,
            &format!(
                "{:.2}×     {:.2}×",
                figure(row, "busiest_median"),
                figure(row, "busiest_p95")
            ),
        );
    }
    let enough = (0..7).find(|&row| figure(row, "busiest_p95") <= 1.15).unwrap();
    let fewest = chart["fewest"].as_f64().unwrap();
    assert!(figure(enough - 1, "vnodes") < fewest && fewest <= figure(enough, "vnodes"));
}

#[test]
fn diff_lists_the_moved_keys_and_takes_a_failure() {
    let before = session("add A B C; keys 50");
    let after = session("add A B C; keys 50; add D");
    let line = |key: String| {
        let [from, to] = [&before, &after].map(|session| copies(session, &key).remove(0));
        (from != to).then(|| format!("{key}\t{from}\t{to}\n"))
    };
    let expected: String = (0..50).filter_map(|number| line(format!("user:{number}"))).collect();
    assert_eq!(report("diff --servers A,B,C --keys 50 --add D --list"), expected);

    let failure = json_report("diff --servers A,B,C --keys 1000 --replicas 2 --down B");
    assert_eq!([&failure["moved"], &failure["covered"], &failure["cut_off"]], [0, 296, 0]);
}

#[test]
fn a_figure_has_no_hints_and_as_svg_has_true_shapes() {
    let text = report("render --figure -e 'add D'");
    assert!(
        text.contains("was A") && !text.contains("quit") && !text.contains("ringscope"),
        "{text}"
    );
    assert!(!report("render --figure").contains("Press"));

    let svg = report("render --figure --format svg -e 'key <b>' -e 'remove C'");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let named =
        |name: &'static str| document.descendants().filter(move |node| node.has_tag_name(name));
    assert!(named("path").any(|path| path.attribute("d").unwrap().contains('A')));
    assert!(named("circle").count() > 10);
    assert!(named("text").any(|text| text.text() == Some("<b>")));
    assert!(!svg.contains(['▄', '█', '●']));
}

#[test]
fn a_large_comparison_fills_in_over_frames_to_the_same_table() {
    let start = || App::new(session("add A B C; keys 60000; add D; compare"), PLAIN);
    let mut app = start();
    app.speed = 0.0;
    let mut frame = app.frame(STANDARD, Duration::ZERO);
    assert_has(&export::text(&frame), "…");
    while app.is_animating() {
        frame = app.frame(STANDARD, Duration::ZERO);
    }
    assert_eq!(export::text(&frame), screen(&mut start()));
}

#[test]
fn the_last_server_can_leave_a_dense_64_bit_ring() {
    let mut app = App::new(session("scheme cassandra; add A; remove A"), PLAIN);
    assert_has(&screen(&mut app), "A left");
}
