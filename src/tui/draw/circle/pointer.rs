//! The inspected key, and the line that walks from it clockwise to its vnode and on to its replicas.

use ratatui::layout::Position;

use super::geometry::Circle;
use crate::scene::analysis::{Side, Visit};
use crate::tui::draw::canvas::Canvas;
use crate::tui::draw::picture::Picture;
use crate::tui::theme::glyph;
use crate::tui::window::fraction_of;

/// In rows. Small enough that the line skips no cell.
const STEP: f64 = 0.1;

/// Returns the cells that other keys must leave free.
pub fn draw(canvas: &mut Canvas, picture: &Picture, circle: &Circle) -> Vec<Position> {
    let keys = &picture.side.keys;
    let Some(rank) = picture.view.key.as_ref().and_then(|key| keys.rank_of(key)) else { return Vec::new() };
    let (theme, position) = (canvas.theme, keys.all()[rank].position);
    let start = fraction_of(picture.span, position);
    let stops = |side: &Side| -> Vec<(f64, Visit)> {
        let Some(arcs) = &side.layout.arcs else { return Vec::new() };
        let distance = |arc: usize| (fraction_of(picture.span, arcs.ends()[arc]) - start).rem_euclid(1.0);
        side.walk(side.layout.row_at(position)).iter().map(|stop| (distance(stop.arc), stop.visit)).collect()
    };
    let length = |stops: &[(f64, Visit)]| stops.last().map_or(0.0, |&(distance, _)| distance);

    // The dot stays where its hash puts it. In a change, only the far end swings over.
    let stops_now = stops(picture.side);
    let swings = picture.movement.filter(|movement| movement.moves.is_some());
    let old_length = swings.map_or(length(&stops_now), |movement| length(&stops(&movement.before)));
    let reach =
        (old_length + (length(&stops_now) - old_length) * picture.progress.change) * picture.progress.walk;

    let mut path = Path::default();
    path.radial(circle, start, circle.lane(1), circle.lane(0));
    path.around(circle, start, start + reach);
    let has_arrived = picture.progress.walk >= 1.0 && picture.side.layout.arcs.is_some();
    if has_arrived {
        let end = path.cells.len();
        path.radial(circle, start + reach, circle.lane(0), circle.radius - 0.8);
        let on_band = path.cells.iter().skip(end).position(|&at| !canvas.is_blank(at));
        path.cells.truncate(end + on_band.unwrap_or(path.cells.len()));
    }
    if picture.side.layout.arcs.is_none() {
        path.cells.truncate(1);
    }
    path.draw(canvas, has_arrived.then_some(start + reach));

    if stops_now.len() > 1 {
        let mut copies = ('1'..='9').chain(std::iter::repeat('+'));
        let marks = stops_now
            .iter()
            .map(|&(distance, visit)| (distance, (visit == Visit::Copy).then(|| copies.next()).flatten()));
        let mut marks: Vec<_> = marks.filter(|&(distance, _)| distance <= reach + 1e-9).collect();
        marks.sort_by_key(|&(_, copy)| (copy.is_some(), std::cmp::Reverse(copy)));
        for (distance, copy) in marks {
            let style = if copy.is_some() { theme.chip() } else { theme.strong() };
            canvas.glyph(
                circle.cell_at(circle.lane(0), start + distance),
                copy.unwrap_or(glyph::SKIPPED),
                style,
            );
        }
    }
    let shade = picture.key_at(rank);
    let dot = if shade.emphasis == crate::tui::draw::picture::Emphasis::Lit {
        glyph::KEY_MOVED
    } else {
        glyph::KEY
    };
    let dot = if theme.spells_arcs() { glyph::INSPECTED } else { dot };
    canvas.glyph(circle.cell_at(circle.lane(1), start), dot, theme.filled(picture.style(shade.ink, &theme)));
    path.cells
}

/// Cells that each share a side with the one before.
#[derive(Default)]
struct Path {
    cells: Vec<Position>,
}

impl Path {
    fn radial(&mut self, circle: &Circle, turn: f64, from: f64, to: f64) {
        let steps = ((to - from) / STEP).ceil().max(1.0);
        (0..=steps as u32)
            .for_each(|step| self.reach(circle.cell_at(from + (to - from) * f64::from(step) / steps, turn)));
    }

    fn around(&mut self, circle: &Circle, from: f64, to: f64) {
        let steps = ((to - from) * circle.circumference() / STEP).ceil().max(1.0);
        (0..=steps as u32).for_each(|step| {
            self.reach(circle.cell_at(circle.lane(0), from + (to - from) * f64::from(step) / steps))
        });
    }

    fn reach(&mut self, next: Position) {
        match self.cells[..] {
            [.., last] if last == next => {}
            [.., before, _] if before == next => drop(self.cells.pop()),
            [.., last] if last.x != next.x && last.y != next.y => {
                self.reach(Position::new(next.x, last.y));
                self.reach(next);
            }
            _ => self.cells.push(next),
        }
    }

    /// Once it has arrived, the head points out at the band at `arrived_at`.
    fn draw(&self, canvas: &mut Canvas, arrived_at: Option<f64>) {
        let side = |from: Position, to: Position| match () {
            _ if to.y < from.y => 0,
            _ if to.x > from.x => 1,
            _ if to.y > from.y => 2,
            _ => 3,
        };
        for (index, &at) in self.cells.iter().enumerate().skip(1) {
            let previous = self.cells[index - 1];
            let glyph = match self.cells.get(index + 1) {
                Some(&next) => glyph::LINES[1 << side(at, previous) | 1 << side(at, next)],
                None => {
                    glyph::ARROWS
                        [arrived_at.map_or(side(previous, at), |turn| (turn * 4.0).round() as usize % 4)]
                }
            };
            canvas.glyph(at, glyph, canvas.theme.strong());
        }
    }
}
