//! The band of arcs: for each cell, how much of it is covered and by whom.

use ratatui::layout::Position;

use super::blocks::{self, Mask};
use super::geometry::Circle;
use crate::ring::Span;
use crate::tui::draw::canvas::{Canvas, Target, cell};
use crate::tui::draw::dither::Dither;
use crate::tui::model::{Emphasis, Ink, Model, Shade};
use crate::tui::theme::glyph;
use crate::tui::window::position_at;

/// In rows. A shorter stretch of one colour would be confetti.
const SHORTEST_STRETCH: f64 = 1.0;

/// Whether the arcs are finer than the band can show one by one.
fn is_dense(model: &Model, circle: &Circle) -> bool {
    [model.report.before(), &model.report.after].iter().any(|spread| match spread.layout.arcs() {
        Some(_) => spread.borders as f64 > circle.circumference() / SHORTEST_STRETCH * 0.7,
        None => spread.layout.placement.row_count() > 1,
    })
}

pub fn draw(canvas: &mut Canvas, model: &Model, circle: &Circle) {
    let is_near = |&at: &Position| {
        (circle.radius_of(at, (0.5, 0.5)) - circle.radius).abs()
            < circle.half_width(Emphasis::Lit) + 0.6
    };
    let mut cells: Vec<(f64, Position)> =
        circle.area.positions().filter(is_near).map(|at| (circle.turn_of(at), at)).collect();
    let reach = 0.4 / circle.circumference();
    for &(turn, at) in &cells {
        let span = Span {
            first: position_at(model.span, turn - reach),
            last: position_at(model.span, turn + reach),
        };
        canvas.target(cell(at), Target::Positions(span));
    }

    if !is_dense(model, circle) {
        for (turn, at) in cells {
            let shade = model.arc_at(position_at(model.span, turn));
            paint(canvas, model, at, coverage(circle, at, shade.emphasis), shade);
        }
        return;
    }

    // Thickening would exaggerate fine arcs, so here the band keeps one width and the rest goes grey.
    let shade_at = |position| {
        Some(model.arc_at(position))
            .filter(|shade| shade.emphasis != Emphasis::Unlit)
            .unwrap_or(Shade::EMPTY)
    };
    let stretches =
        (circle.circumference() / SHORTEST_STRETCH.max(circle.half_width(Emphasis::Lit))).ceil();
    let stretch_of = |turn: f64| (turn * stretches).floor();
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut dither = Dither::default();
    for stretch in cells.chunk_by(|a, b| stretch_of(a.0) == stretch_of(b.0)) {
        let masks: Vec<Mask> =
            stretch.iter().map(|&(_, at)| coverage(circle, at, Emphasis::Plain)).collect();
        let size = masks
            .iter()
            .map(|&mask| f64::from(inked(canvas, model, mask, Ink::Grey).count_ones()))
            .sum();
        let index = stretch_of(stretch[0].0);
        let shade =
            dither.pick(model.span, index / stretches..(index + 1.0) / stretches, size, shade_at);
        stretch
            .iter()
            .zip(masks)
            .for_each(|(&(_, at), mask)| paint(canvas, model, at, mask, shade));
    }
}

fn coverage(circle: &Circle, at: Position, emphasis: Emphasis) -> Mask {
    blocks::mask(|x, y| {
        (circle.radius_of(at, (x, y)) - circle.radius).abs() <= circle.half_width(emphasis)
    })
}

/// Without arcs, solid stretches would claim an order that is not there. A highlight stays solid,
/// since a fainter one would understate what modulo moves.
fn is_speckled(model: &Model) -> bool {
    model.spread.layout.arcs().is_none()
        && model.spread.layout.placement.row_count() > 1
        && model.comparable().is_none()
}

/// The part of a cell that gets ink: a letter or a texture is all or nothing.
fn inked(canvas: &Canvas, model: &Model, covered: Mask, ink: Ink) -> Mask {
    match canvas.theme.spells_arcs() || is_speckled(model) || ink == Ink::Nobody {
        true if covered.count_ones() >= 28 => !0,
        true => 0,
        false => blocks::nearest(covered).mask,
    }
}

fn paint(
    canvas: &mut Canvas,
    model: &Model,
    at: Position,
    covered: Mask,
    Shade { ink, emphasis }: Shade,
) {
    let (theme, block) = (canvas.theme, blocks::nearest(inked(canvas, model, covered, ink)));
    let style = model.style(ink, &theme);
    match block.mask.count_ones() {
        0 => {}
        _ if theme.spells_arcs() && emphasis == Emphasis::Unlit => {
            canvas.glyph(at, model.spelling(ink, at.x).to_ascii_lowercase(), style)
        }
        _ if theme.spells_arcs() => canvas.glyph(at, model.spelling(ink, at.x), style),
        _ if ink == Ink::Nobody => canvas.glyph(at, glyph::LOST, style),
        _ if is_speckled(model) => canvas.glyph(at, glyph::SPECKLED, style),
        // A background colour fills a cell without the hairlines that some fonts give a full block.
        64 => canvas.glyph(at, ' ', theme.filled(style)),
        _ => canvas.glyph(
            at,
            block.glyph,
            if block.negative { theme.negative(style) } else { style },
        ),
    }
}
