//! The words and numbers round the ring, the most telling first, each where there is room.

use std::f64::consts::TAU;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::marks::Mark;
use crate::scheme::{Setting, Visit};
use crate::text::grouped;
use crate::tui::draw::canvas::{Canvas, span};
use crate::tui::draw::dial::Dial;
use crate::tui::model::Model;

/// A ring of this radius has room to name every vnode.
const RADIUS_FOR_NAMES: f64 = 11.0;

pub fn draw(canvas: &mut Canvas, model: &Model, dial: &Dial, marks: &[Mark], is_dense: bool) {
    let theme = canvas.theme;
    let Model { spread, report, .. } = model;
    let is_whiteboard = spread.cluster.is_whiteboard();
    let beside = |canvas: &mut Canvas, mark: &Mark, label: Span| {
        outside(canvas, dial, dial.turn_of_position(mark.position), 0.3, label)
    };
    let ink = |mark: &Mark| model.style_of(Some(mark.server), &theme).bold();

    let holders = model
        .view
        .key
        .as_ref()
        .map(|key| spread.layout.holders(spread.key_named(key)))
        .unwrap_or_default();
    let has_zones = spread.cluster.scheme.uses(Setting::Zone);
    let zone = |mark: &Mark| {
        report
            .server(mark.server)
            .zone
            .as_deref()
            .filter(|_| has_zones)
            .map(|zone| theme.clip(zone, 8))
    };
    for mark in marks.iter().filter(|_| !is_dense) {
        let copy = holders.iter().position(|&holder| holder == mark.server);
        let label = match (mark.visit, copy) {
            (Some(Visit::Copy), Some(copy)) if holders.len() > 1 => {
                span(format!("copy {}", copy + 1), ink(mark))
            }
            (Some(Visit::Skipped(why)), _) => span(format!("skip: {why}"), theme.strong()),
            _ => continue,
        };
        let with_zone =
            zone(mark).map(|zone| span(format!("{zone} {}", label.content), label.style));
        // Where a label has no room, a shorter one may.
        let cross = (mark.visit != Some(Visit::Copy)).then(|| span("skip", label.style));
        _ = with_zone
            .into_iter()
            .chain([label])
            .chain(cross)
            .any(|label| beside(canvas, mark, label));
    }
    if !is_dense && !model.view.before && marks.iter().any(|mark| zone(mark).is_some()) {
        old_owners(canvas, model, dial);
        for mark in marks.iter().filter(|mark| mark.visit.is_none() || holders.len() < 2) {
            zone(mark).map(|zone| beside(canvas, mark, span(zone, ink(mark))));
        }
        return;
    }
    if is_whiteboard && !is_dense {
        marks.iter().for_each(|mark| _ = beside(canvas, mark, span(mark.position, ink(mark))));
    }
    if !is_dense && !model.view.before {
        old_owners(canvas, model, dial);
    }
    let origin = match spread.layout.space.number(model.span.first) {
        number if number == i64::MIN.into() => "-2^63".into(),
        number => grouped(number),
    };
    if !marks.iter().any(|mark| is_whiteboard && mark.position == 0) {
        outside(canvas, dial, 0.0, 0.0, span(origin, theme.quiet()));
    }
    if is_whiteboard {
        scale(canvas, dial, marks);
        return;
    }
    let names_all = dial.radius >= RADIUS_FOR_NAMES || marks.len() <= 6;
    for mark in marks
        .iter()
        .filter(|mark| !is_dense && (names_all || mark.visit.is_some()) && holders.len() < 2)
    {
        let Some(arc) = mark.arc.filter(|_| model.movement.is_none()) else { continue };
        let name = spread.layout.row(arc).name.short();
        let is_only_vnode = spread.layout.placement.row_count() == report.roster.len();
        let server = report.server(mark.server);
        let name = if is_only_vnode { server.name.to_string() } else { name };
        if *name != *server.look.mark {
            beside(canvas, mark, span(name, ink(mark)));
        }
    }
}

/// "was C" beside each arc that moved, the widest first.
fn old_owners(canvas: &mut Canvas, model: &Model, dial: &Dial) {
    let Some(mut moves) = model.comparable().and_then(|movement| movement.moves.clone()) else {
        return;
    };
    moves.sort_by_key(|moved| std::cmp::Reverse(moved.span.width()));
    let mut labelled: Vec<(f64, _)> = Vec::new();
    for moved in moves.iter().take(12) {
        let Some(from) = moved.from else { continue };
        let [first, last] =
            [moved.span.first, moved.span.last].map(|end| dial.turn_of_position(end));
        let middle = first.midpoint(last);
        // An arc that crosses zero comes in two parts, and needs one label.
        let crosses = |&(turn, other): &(f64, _)| {
            other == (moved.from, moved.to)
                && (turn - middle).abs() > 0.5
                && (first == 0.0 || moved.span.last == dial.span.last)
        };
        let text = format!("was {}", model.report.server(from).look.mark);
        let label = span(text, model.style_of(moved.from, &canvas.theme).bold());
        let leeway = ((last - first) * dial.circumference() / 2.0).max(0.5);
        if !labelled.iter().any(crosses) && outside(canvas, dial, middle, leeway, label) {
            labelled.push((middle, (moved.from, moved.to)));
        }
    }
}

/// Round numbers, away from the marks' own.
fn scale(canvas: &mut Canvas, dial: &Dial, marks: &[Mark]) {
    let size = dial.span.width() as u64;
    let step = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|step| size / step <= 12).unwrap_or(100);
    for position in (step..size).step_by(step as usize) {
        if marks.iter().all(|mark| mark.position.abs_diff(position) * 25 >= size) {
            outside(
                canvas,
                dial,
                dial.turn_of_position(position),
                0.0,
                span(position, canvas.theme.quiet()),
            );
        }
    }
}

/// Writes a label just outside the band, at `turn` or up to `leeway` rows to either side of it.
fn outside(canvas: &mut Canvas, dial: &Dial, turn: f64, leeway: f64, label: Span) -> bool {
    let width = canvas.theme.width(&label.content) as u16;
    let cells = |(turn, rows): (f64, f64)| {
        // It grows away from the ring: leftwards on the left, and both ways at the top.
        let leftward = (0.5 - (turn * TAU).sin() * 1.2).clamp(0.0, 1.0);
        let (x, y) = dial.point_at(dial.radius + rows, turn);
        let left = x - 0.5 - f64::from(width.saturating_sub(1)) * leftward;
        (left > -0.5 && y >= 0.0).then(|| Rect::new(left.round() as u16, y as u16, width, 1))
    };
    let turns = [0.0, 0.5, -0.5, 1.0, -1.0].map(|part| turn + part * leeway / dial.circumference());
    let distances = [1.0, 1.3, 1.6, 2.0, 2.4, 2.8, 3.2].map(|rows| rows + dial.half_width - 0.4);
    let spots = turns.into_iter().flat_map(|turn| distances.map(|rows| (turn, rows)));
    let found = spots.filter_map(cells).find(|&cells| canvas.has_room(cells, dial.area));
    found.inspect(|&cells| canvas.line(cells, &[label])).is_some()
}
