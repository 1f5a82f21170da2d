//! The inspected key's walk: clockwise along the band, to its vnode and on to its copies.

use ratatui::layout::Position;

use super::marks::Mark;
use crate::scheme::{Stop, Visit};
use crate::tui::draw::canvas::{Canvas, Sector};
use crate::tui::draw::dial::Dial;
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// In rows. Small enough that the walk skips no cell.
const STEP: f64 = 0.1;

/// The vnodes that the walk has passed so far.
pub fn stops(model: &Model) -> Vec<Stop> {
    match &model.view.key {
        Some(key) if model.progress.walk >= 1.0 => all_stops(model, key),
        _ => Vec::new(),
    }
}

fn all_stops(model: &Model, key: &str) -> Vec<Stop> {
    model.spread.layout.explain(model.spread.key_named(key)).walk
}

pub fn draw(canvas: &mut Canvas, model: &Model, dial: &Dial, stops: &[Stop], marks: &[Mark]) {
    let (Some(key), Some(map)) = (&model.view.key, model.spread.layout.arcs()) else { return };
    let Some(goal) = all_stops(model, key).pop() else { return };
    let position = model.spread.key_named(key).position;
    let end = map.arcs.ends()[goal.arc];
    let start = dial.turn_of_position(position);
    // By positions, since turns are too coarse to tell an exact hit from a whole lap.
    let whole = dial.turn_of_position(end) - start + if end < position { 1.0 } else { 0.0 };
    let length = whole * model.progress.walk;

    let steps = (length * dial.circumference() / STEP) as u32;
    let turns = (0..steps).map(|step| start + length * f64::from(step) / f64::from(steps));
    let mut cells: Vec<Position> = turns.map(|turn| dial.cell_at(dial.radius, turn)).collect();
    cells.dedup();
    cells.retain(|&at| !marks.iter().any(|mark| mark.cells.contains(at)));
    for &at in &cells {
        let heading = (dial.turn_of(at) + 0.25) * 8.0;
        canvas.trace(at, glyph::HEADINGS[heading.round() as usize % 8], canvas.theme.chip());
    }
    if let Some(sectors) = &mut canvas.drawn.sectors {
        sectors.extend(arrow(dial, start, length).map(|(turns, half)| Sector {
            turns,
            radii: dial.radius - half..dial.radius + half,
            style: canvas.theme.text(),
        }));
    }
    let is_goal = |mark: &&Mark| mark.arc == Some(goal.arc) && mark.visit == Some(Visit::Copy);
    if let Some(mark) = marks.iter().find(is_goal).filter(|_| !stops.is_empty()) {
        cells.push(mark.cells.as_position());
    }
    canvas.drawn.walk = cells;
}

/// A shaft, and a head of ever narrower slices that stops short of the mark.
fn arrow(
    dial: &Dial,
    start: f64,
    length: f64,
) -> impl Iterator<Item = (std::ops::Range<f64>, f64)> {
    const SLICES: u32 = 16;
    let row = 1.0 / dial.circumference();
    let head = (0.8 * row).min(length);
    let neck = (start + length - 0.8 * row - head).max(start);
    let slice = move |index: u32| {
        let part = f64::from(index) / f64::from(SLICES);
        (neck..neck + head * (part + 1.0 / f64::from(SLICES)), 0.4 * (1.0 - part))
    };
    [(start..neck, 0.1)].into_iter().chain((0..SLICES).map(slice))
}
