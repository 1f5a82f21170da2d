//! The inspected key's walk: clockwise along the band, to its vnode and on to its copies.

use std::ops::Range;

use ratatui::layout::Position;
use ratatui::style::Color;

use super::marks::Mark;
use crate::scheme::Stop;
use crate::tui::draw::canvas::{Canvas, Sector};
use crate::tui::draw::dial::Dial;
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// In rows. Small enough that the walk skips no cell.
const STEP: f64 = 0.1;
/// In cells.
const ARROW_SPACING: usize = 2;

#[derive(Default)]
pub struct Walk {
    /// The vnodes that it passed, once it has arrived.
    pub stops: Vec<Stop>,
    /// In turns.
    start: f64,
    length: f64,
}

impl Walk {
    pub fn of(model: &Model, dial: &Dial) -> Self {
        let layout = &model.spread.layout;
        let Some((key, map)) = model.inspected().zip(layout.arcs()) else { return Self::default() };
        let stops = layout.explain(key).walk;
        let end = stops.last().map_or(key.position, |goal| map.arcs.ends()[goal.arc]);
        let start = dial.turn_of_position(key.position);
        // By positions, since turns are too coarse to tell an exact hit from a whole lap.
        let whole = dial.turn_of_position(end) - start + if end < key.position { 1.0 } else { 0.0 };
        let stops = if model.progress.walk >= 1.0 { stops } else { Vec::new() };
        Self { stops, start, length: whole * model.progress.walk }
    }

    pub fn covers(&self, turn: f64) -> bool {
        (turn - self.start).rem_euclid(1.0) < self.length
    }

    /// Puts arrows on the stretch, which the band has drawn.
    pub fn draw(&self, canvas: &mut Canvas, dial: &Dial, marks: &[Mark]) {
        let theme = canvas.theme;
        let steps = (self.length * dial.circumference() / STEP) as u32;
        let turns =
            (0..steps).map(|step| self.start + self.length * f64::from(step) / f64::from(steps));
        let mut cells: Vec<Position> = turns.map(|turn| dial.cell_at(dial.radius, turn)).collect();
        cells.dedup();
        cells.retain(|&at| !marks.iter().any(|mark| mark.cells.contains(at)));
        let mut since_arrow = ARROW_SPACING;
        for (index, &at) in cells.iter().enumerate().rev() {
            let Some(under) = canvas.buffer.cell(at) else { continue };
            // An arrow fills its cell, so it would dent the curve anywhere but on a full one.
            let is_due = since_arrow >= ARROW_SPACING && under.symbol() == " ";
            since_arrow += 1;
            if is_due || index + 1 == cells.len() || theme.spells_arcs() {
                let heading = ((dial.turn_of(at) + 0.25) * 8.0).round() as usize % 8;
                let style = match under.bg {
                    Color::Reset => theme.chip(),
                    colour => theme.filled(colour.into()),
                };
                canvas.trace(at, glyph::HEADINGS[heading], style);
                since_arrow = 0;
            }
        }
        if steps > 0
            && let Some(sectors) = canvas.drawn.sectors.as_mut()
        {
            let sector = |(turns, half): (_, f64)| Sector {
                centre: dial.centre,
                turns,
                radii: dial.radius - half..dial.radius + half,
                style: theme.text(),
            };
            sectors.extend(arrow(dial, self.start, self.length).map(sector));
        }
        let goal =
            self.stops.last().and_then(|goal| marks.iter().find(|mark| mark.arc == Some(goal.arc)));
        cells.extend(goal.map(|mark| mark.cells.as_position()));
        canvas.drawn.walk = cells;
    }
}

/// A shaft, and a head of ever narrower slices that stops short of the mark.
fn arrow(dial: &Dial, start: f64, length: f64) -> impl Iterator<Item = (Range<f64>, f64)> {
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
