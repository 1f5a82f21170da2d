//! The words and numbers round the ring, the most telling first, each where there is room.

use std::f64::consts::TAU;

use ratatui::layout::Rect;
use ratatui::style::Style;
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
    let is_whiteboard = model.spread.cluster.is_whiteboard();
    let marks = if is_dense { &[] } else { marks };
    let ink = |mark: &Mark| model.style_of(mark.server).bold();

    let mut unlabelled = Vec::new();
    for mark in marks {
        let style =
            if matches!(mark.visit, Some(Visit::Skipped(_))) { theme.strong() } else { ink(mark) };
        if !beside(canvas, dial, mark, of_visit(model, mark), style) {
            unlabelled.push(mark);
        }
    }
    if !is_dense && !model.view.before {
        old_owners(canvas, model, dial);
    }
    if !marks.iter().any(|mark| is_whiteboard && mark.position == 0) {
        let origin = match model.spread.layout.space.number(model.span.first) {
            number if number == i64::MIN.into() => "-2^63".into(),
            number => grouped(number),
        };
        outside(canvas, dial, 0.0, 0.0, span(origin, theme.quiet()));
    }
    let has_room_for_names = dial.radius >= RADIUS_FOR_NAMES || marks.len() <= 6;
    let has_room_for_positions = marks.len() as f64 <= dial.radius * 1.5;
    for mark in unlabelled {
        let label = match zone(model, mark) {
            Some(zone) => Some(zone.to_owned()),
            None if is_whiteboard => has_room_for_positions.then(|| mark.position.to_string()),
            None if has_room_for_names || mark.visit.is_some() => name(model, mark),
            None => None,
        };
        let is_told = |label: &String| {
            model.mark(mark.server).trim_start_matches(char::is_alphabetic) == label
        };
        beside(canvas, dial, mark, label.filter(|label| !is_told(label)), ink(mark));
    }
    if is_whiteboard && (marks.len() <= 8 || !has_room_for_positions) {
        scale(canvas, dial, if has_room_for_positions { marks } else { &[] });
    }
}

/// What the walk did at a mark, in ever shorter words.
fn of_visit(model: &Model, mark: &Mark) -> Vec<String> {
    let holders = model.inspected().map(|key| model.spread.layout.holders(key)).unwrap_or_default();
    let copy = holders.iter().position(|&holder| holder == mark.server).map(|index| index + 1);
    let mut labels = match (mark.visit, copy) {
        (Some(Visit::Skipped(why)), _) => vec![format!("skip: {why}"), why.into(), "skip".into()],
        (Some(Visit::Copy), Some(copy)) if holders.len() > 1 => {
            let ending = ["st", "nd", "rd"].get(copy - 1).unwrap_or(&"th");
            vec![format!("copy {copy}"), format!("{copy}{ending}")]
        }
        _ => return Vec::new(),
    };
    if mark.visit == Some(Visit::Copy)
        && let Some(zone) = zone(model, mark)
    {
        labels.splice(0..0, labels.clone().iter().map(|label| format!("{label}: {zone}")));
    }
    labels
}

fn zone<'a>(model: &Model<'a>, mark: &Mark) -> Option<&'a str> {
    let zone = model.report.server(mark.server).zone.as_deref()?;
    model.report.scheme().uses(Setting::Zone).then_some(zone)
}

/// A vnode's name, if that says more than its mark and no change needs the room.
fn name(model: &Model, mark: &Mark) -> Option<String> {
    let layout = &model.spread.layout;
    let server = model.report.server(mark.server);
    let is_only_vnode = layout.placement.row_count() == model.report.roster.len();
    let name =
        if is_only_vnode { server.name.to_string() } else { layout.row(mark.arc?).name.short() };
    (model.movement.is_none() && name != *server.look.mark).then_some(name)
}

/// Writes the first of `labels` that has room, and says whether one had.
fn beside(
    canvas: &mut Canvas,
    dial: &Dial,
    mark: &Mark,
    labels: impl IntoIterator<Item = String>,
    style: Style,
) -> bool {
    let turn = dial.turn_of_position(mark.position);
    labels.into_iter().any(|label| outside(canvas, dial, turn, 0.5, span(label, style)))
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
        let text = format!("was {}", model.mark(from));
        let label = span(text, model.style_of(moved.from).bold());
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
            let label = span(position, canvas.theme.quiet());
            outside(canvas, dial, dial.turn_of_position(position), 0.0, label);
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
