//! The inspected key, and the line that walks from it clockwise to its vnode and on to its replicas.

use ratatui::layout::Position;

use super::geometry::Circle;
use crate::scene::analysis::{Side, Stop, Visit};
use crate::scheme::ServerId;
use crate::tui::draw::canvas::Canvas;
use crate::tui::draw::picture::{Emphasis, Picture};
use crate::tui::theme::glyph;
use crate::tui::window::fraction_of;

/// In rows. Small enough that the line skips no cell.
const STEP: f64 = 0.1;

/// A point that the line passes, in turns from the key. Without a keeper it is skipped.
struct Halt {
    distance: f64,
    keeper: Option<ServerId>,
}

/// The key of this `rank` has its dot at `origin`.
pub fn draw(canvas: &mut Canvas, picture: &Picture, circle: &Circle, rank: usize, origin: Position) {
    let (theme, position) = (canvas.theme, picture.side.keys.all()[rank].position);
    let start = fraction_of(picture.span, position);
    let stops = |side: &Side| -> Vec<Halt> {
        let Some(arcs) = &side.layout.arcs else { return Vec::new() };
        let halt = |Stop { arc, visit }| Halt {
            distance: (fraction_of(picture.span, arcs.ends()[arc]) - start).rem_euclid(1.0),
            keeper: arcs.owners()[arc].server.filter(|_| visit == Visit::Copy),
        };
        side.walk(side.layout.row_at(position)).into_iter().map(halt).collect()
    };
    let length = |halts: &[Halt]| halts.last().map_or(0.0, |halt| halt.distance);

    // The dot stays where its hash puts it. In a change, only the far end swings over.
    let stops_now = stops(picture.side);
    let swings = picture.movement.filter(|movement| movement.moves.is_some());
    let old_length = swings.map_or(length(&stops_now), |movement| length(&stops(&movement.before)));
    let reach =
        (old_length + (length(&stops_now) - old_length) * picture.progress.change) * picture.progress.walk;

    let mut path = Path { cells: vec![origin] };
    path.radial(circle, start, circle.radius_of(origin, (0.5, 0.5)), circle.lane(0));
    path.around(circle, start, start + reach);
    let has_arrived = picture.progress.walk >= 1.0;
    if has_arrived {
        path.radial(circle, start + reach, circle.lane(0), circle.radius);
    }
    // The line stops short of the band, and with no server to go to there is none.
    while path.cells.pop_if(|&mut at| !canvas.is_blank(at)).is_some() {}
    if picture.side.layout.row_count() == 0 || picture.progress.walk == 0.0 {
        path.cells.truncate(1);
    }
    path.draw(canvas, has_arrived.then_some(start + reach));

    if picture.side.cluster.settings.copies() > 1 && picture.progress.walk > 0.0 {
        let passed = || stops_now.iter().filter(|halt| halt.distance <= reach + 1e-9);
        let place = |halt: &Halt| circle.cell_at(circle.lane(0), start + halt.distance);
        passed()
            .filter(|halt| halt.keeper.is_none())
            .for_each(|halt| canvas.glyph(place(halt), glyph::SKIPPED, theme.strong()));
        let copies: Vec<_> = passed().filter(|halt| halt.keeper.is_some()).zip('1'..='9').collect();
        for (halt, number) in copies.into_iter().rev() {
            canvas.glyph(place(halt), number, theme.filled(picture.style_of(halt.keeper, &theme)));
        }
    }
    let shade = picture.key_at(rank);
    let dot = if shade.emphasis == Emphasis::Lit { glyph::KEY_MOVED } else { glyph::KEY_SMALL };
    let dot = if theme.spells_arcs() { glyph::INSPECTED } else { dot };
    // It takes its server's colour only once the walk has found that server.
    let style = if has_arrived { theme.filled(picture.style(shade.ink, &theme)) } else { theme.chip() };
    canvas.glyph(origin, dot, style);
}

/// Cells that each share a side with the one before.
struct Path {
    cells: Vec<Position>,
}

impl Path {
    fn radial(&mut self, circle: &Circle, turn: f64, from: f64, to: f64) {
        let steps = ((to - from).abs() / STEP).ceil().max(1.0);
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
            [.., early, _, _] if early.x.abs_diff(next.x) + early.y.abs_diff(next.y) == 1 => {
                // Three sides of a square are a hook, and the fourth is shorter.
                self.cells.truncate(self.cells.len() - 2);
                self.cells.push(next);
            }
            [.., last] if last.x.abs_diff(next.x) + last.y.abs_diff(next.y) > 1 => {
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
            // The line passes behind other keys.
            if canvas.is_blank(at) {
                canvas.glyph(at, glyph, canvas.theme.strong());
            }
        }
    }
}
