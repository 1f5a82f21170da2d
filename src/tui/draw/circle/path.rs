//! A line of cells round the ring, and its way in to a pin.

use std::f64::consts::TAU;

use ratatui::layout::{Offset, Position, Rect};
use ratatui::style::Color;

use super::geometry::Circle;
use super::pins::Pins;
use crate::tui::draw::canvas::Canvas;
use crate::tui::theme::glyph;

/// In rows. Small enough that the line skips no cell.
const STEP: f64 = 0.1;
/// Up, right, down and left, as in the theme's lines and arrows.
const HEADINGS: [Offset; 4] =
    [Offset::new(0, -1), Offset::new(1, 0), Offset::new(0, 1), Offset::new(-1, 0)];

/// Cells that each share a side with the one before.
pub struct Path {
    cells: Vec<Position>,
    landing: Option<Landing>,
}

/// The straight last stretch, which may cross the band.
struct Landing {
    heading: usize,
    /// From the cell beside the pin back to the first one inside the band.
    cells: Vec<Position>,
}

impl Path {
    pub fn new(origin: Position) -> Self {
        Self { cells: vec![origin], landing: None }
    }

    pub fn radial(&mut self, circle: &Circle, turn: f64, from: f64, to: f64) {
        let steps = ((to - from).abs() / STEP).ceil().max(1.0);
        (0..=steps as u32).for_each(|step| {
            self.reach(circle.cell_at(from + (to - from) * f64::from(step) / steps, turn))
        });
    }

    pub fn around(&mut self, circle: &Circle, from: f64, to: f64) {
        let steps = ((to - from) * circle.circumference() / STEP).ceil().max(1.0);
        (0..=steps as u32).for_each(|step| {
            self.reach(circle.cell_at(circle.lane(0), from + (to - from) * f64::from(step) / steps))
        });
    }

    /// Ends the line right beside `pin` and heading for it, unless other pins are in the way.
    pub fn land(&mut self, canvas: &Canvas, circle: &Circle, pins: &Pins, pin: Rect) -> bool {
        let approach = |heading: usize| {
            let outwardness =
                ((circle.turn_of(pin.as_position()) - heading as f64 / 4.0) * TAU).cos();
            let back =
                std::iter::successors(Some(pin.as_position()), |&at| Some(at - HEADINGS[heading]));
            let mut cells: Vec<_> = back.take(12).filter(|&at| !pin.contains(at)).collect();
            let is_inside =
                |at| canvas.is_blank(at) || circle.radius_of(at, (0.5, 0.5)) < circle.lane(0);
            cells.truncate(cells.iter().position(|&at| is_inside(at))? + 1);
            let is_clear = cells.iter().all(|&at| !pins.covers(at) && at != self.cells[0]);
            let rows = cells.len() as f64 * if HEADINGS[heading].y == 0 { 0.5 } else { 1.0 };
            let cost = rows - 2.0 * outwardness;
            (outwardness > 0.1 && is_clear).then_some((cost, Landing { heading, cells }))
        };
        let Some((_, landing)) = (0..4).filter_map(approach).min_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return false;
        };

        // The way round leaves off as late as it can without a detour.
        let entry = landing.cells[landing.cells.len() - 1];
        let last_few = self.cells.len().saturating_sub(9)..self.cells.len();
        let exit = last_few
            .rev()
            .min_by_key(|&index| index + usize::from(steps_between(self.cells[index], entry)));
        self.cells.truncate(exit.map_or(1, |index| index + 1));
        landing.cells.iter().rev().for_each(|&at| self.reach(at));
        self.landing = Some(landing);
        true
    }

    fn reach(&mut self, next: Position) {
        match self.cells[..] {
            [.., last] if last == next => {}
            [.., before, _] if before == next => drop(self.cells.pop()),
            [.., early, _, _] if steps_between(early, next) == 1 => {
                // Three sides of a square are a hook, and the fourth is shorter.
                self.cells.truncate(self.cells.len() - 2);
                self.cells.push(next);
            }
            [.., last] if steps_between(last, next) > 1 => {
                let towards = |from: u16, to: u16| if to > from { from + 1 } else { from - 1 };
                self.reach(match last.x == next.x {
                    true => Position { y: towards(last.y, next.y), ..last },
                    false => Position { x: towards(last.x, next.x), ..last },
                });
                self.reach(next);
            }
            _ => self.cells.push(next),
        }
    }

    /// The cell of the line, between its ends, that is nearest to `spot`.
    pub fn nearest(&self, spot: Position) -> Option<Position> {
        let between = self.cells.get(1..self.cells.len().saturating_sub(1))?;
        between.iter().copied().min_by_key(|&at| steps_between(at, spot))
    }

    /// Returns the cell of its head.
    pub fn draw(&mut self, canvas: &mut Canvas) -> Option<Position> {
        let crossed = self
            .landing
            .as_ref()
            .map_or(&[][..], |landing| &landing.cells[..landing.cells.len() - 1]);
        // The line passes behind other keys, and its head is in the open.
        let is_open = |canvas: &Canvas, at| {
            canvas.is_blank(at) || (crossed.contains(&at) && canvas.buffer.area.contains(at))
        };
        while self.cells.pop_if(|&mut at| !is_open(canvas, at)).is_some() {}
        let side =
            |from: Position, to| HEADINGS.iter().position(|&step| from + step == to).unwrap_or(0);
        for (index, &at) in self.cells.iter().enumerate().skip(1) {
            let previous = self.cells[index - 1];
            let glyph = match self.cells.get(index + 1) {
                Some(&next) => glyph::LINES[1 << side(at, previous) | 1 << side(at, next)],
                None => {
                    glyph::ARROWS[self
                        .landing
                        .as_ref()
                        .map_or(side(previous, at), |landing| landing.heading)]
                }
            };
            if is_open(canvas, at) {
                let (theme, band) = (canvas.theme, canvas.buffer[at].bg);
                let is_coloured = band != Color::Reset && Some(band) != theme.grey().fg;
                let style = if is_coloured { theme.filled(band.into()) } else { theme.strong() };
                canvas.glyph(at, glyph, style);
            }
        }
        self.cells.last().copied()
    }
}

fn steps_between(a: Position, b: Position) -> u16 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}
