//! The inspected key, and the line that walks from it clockwise to its vnode and on to its replicas.

use ratatui::layout::Position;

use super::geometry::Circle;
use super::path::Path;
use super::pins::{Pin, Pins};
use crate::scene::Spread;
use crate::scheme::{Key, Stop, Visit};
use crate::servers::ServerId;
use crate::tui::draw::canvas::Canvas;
use crate::tui::model::{Emphasis, Model};
use crate::tui::theme::glyph;
use crate::tui::window::fraction_of;

/// A point that the line passes, in turns from the key. Without a keeper it is skipped.
struct Halt {
    arc: usize,
    distance: f64,
    keeper: Option<ServerId>,
}

/// The key of this `rank` has its dot at `origin`.
pub fn draw(
    canvas: &mut Canvas,
    model: &Model,
    circle: &Circle,
    pins: &mut Pins,
    rank: usize,
    origin: Position,
) {
    let (theme, position) = (canvas.theme, model.position_of_rank(rank));
    let start = fraction_of(model.span, position);
    let stops = |spread: &Spread| -> Vec<Halt> {
        let Some(arcs) = spread.layout.arcs().map(|map| &map.arcs) else { return Vec::new() };
        let halt = |Stop { arc, visit }| Halt {
            arc,
            distance: (fraction_of(model.span, arcs.ends()[arc]) - start).rem_euclid(1.0),
            keeper: arcs.owners()[arc].server.filter(|_| visit == Visit::Copy),
        };
        spread.layout.explain(Key::at(position)).walk.into_iter().map(halt).collect()
    };
    let length = |halts: &[Halt]| halts.last().map_or(0.0, |halt| halt.distance);

    // The dot stays where its hash puts it. In a change, only the far end swings over.
    let stops_now = stops(model.spread);
    let new_length = length(&stops_now);
    let swings = model.movement.filter(|movement| movement.moves.is_some());
    let old_length = swings.map_or(new_length, |movement| length(&stops(&movement.before)));
    let reach =
        (old_length + (new_length - old_length) * model.progress.change) * model.progress.walk;

    let has_arrived = model.progress.walk >= 1.0;
    let is_swinging = old_length != new_length && ![0.0, 1.0].contains(&model.progress.change);
    let goal = match stops_now.last() {
        _ if !has_arrived || is_swinging => None,
        Some(halt) => {
            halt.keeper.map(|server| Pin { arc: Some(halt.arc), server, turn: start + reach })
        }
        None => model.spread.layout.server(Key::at(position)).map(|server| Pin {
            arc: None,
            server,
            turn: start,
        }),
    };
    let mut path = Path::new(origin);
    if model.spread.layout.placement.row_count() > 0 && model.progress.walk > 0.0 {
        path.radial(circle, start, circle.radius_of(origin, (0.5, 0.5)), circle.lane(0));
        path.around(circle, start, start + reach);
        match goal {
            Some(goal) => draw_to_pin(canvas, model, circle, pins, &mut path, goal),
            None => _ = path.draw(canvas),
        }
    }

    if model.spread.cluster.copies() > 1 && model.progress.walk > 0.0 {
        let passed = || stops_now.iter().filter(|halt| halt.distance <= reach + 1e-9);
        let place = |halt: &Halt| {
            let spot = circle.cell_at(circle.lane(0), start + halt.distance);
            path.nearest(spot).unwrap_or(spot)
        };
        passed()
            .filter(|halt| halt.keeper.is_none())
            .for_each(|halt| canvas.glyph(place(halt), glyph::SKIPPED, theme.strong()));
        let copies: Vec<_> = passed().filter(|halt| halt.keeper.is_some()).zip('1'..='9').collect();
        for (halt, number) in copies.into_iter().rev() {
            canvas.glyph(place(halt), number, theme.filled(model.style_of(halt.keeper, &theme)));
        }
    }
    let shade = model.key_at(rank);
    let dot = if shade.emphasis == Emphasis::Lit { glyph::KEY_MOVED } else { glyph::KEY_SMALL };
    let dot = if theme.spells_arcs() { glyph::INSPECTED } else { dot };
    // It takes its server's colour only once the walk has found that server.
    let style =
        if has_arrived { theme.filled(model.style(shade.ink, &theme)) } else { theme.chip() };
    canvas.glyph(origin, dot, style);
}

/// A cell of the band may be a neighbour's, so the line ends at a pin that names the server,
/// or in its mark where that pin is hemmed in.
fn draw_to_pin(
    canvas: &mut Canvas,
    model: &Model,
    circle: &Circle,
    pins: &mut Pins,
    path: &mut Path,
    goal: Pin,
) {
    let area = pins.insist_on(canvas, model, circle, goal);
    let has_landed = path.land(canvas, circle, pins, area);
    if let Some(head) = path.draw(canvas).filter(|_| !has_landed) {
        pins.put(canvas, model, circle, Pin { arc: None, ..goal }, head);
    }
}
