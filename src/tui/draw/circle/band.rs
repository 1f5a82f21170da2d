//! The band of arcs: for each cell, how much of it is covered and by whom.

use ratatui::layout::Position;

use super::blocks::{self, Mask};
use super::geometry::Circle;
use crate::ring::Span;
use crate::tui::draw::Target;
use crate::tui::draw::canvas::{Canvas, cell};
use crate::tui::draw::picture::{Emphasis, Ink, Ledger, Picture, Shade};
use crate::tui::theme::glyph;
use crate::tui::window::position_at;

/// In rows. A shorter stretch of one colour would be confetti.
const SHORTEST_STRETCH: f64 = 1.0;

/// Whether the arcs are finer than the band can show one by one.
pub fn is_dense(picture: &Picture, circle: &Circle) -> bool {
    let borders = [true, false].map(|before| picture.analysis.side(before).layout.borders);
    borders[0].max(borders[1]) as f64 > circle.circumference() / SHORTEST_STRETCH * 0.7
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, circle: &Circle) {
    let is_near = |&at: &Position| {
        (circle.radius_of(at, (0.5, 0.5)) - circle.radius).abs() < circle.half_width(Emphasis::Lit) + 0.6
    };
    let mut cells: Vec<(f64, Position)> =
        circle.area.positions().filter(is_near).map(|at| (circle.turn_of(at), at)).collect();
    let reach = 0.4 / circle.circumference();
    for &(turn, at) in &cells {
        let span = Span {
            first: position_at(picture.span, turn - reach),
            last: position_at(picture.span, turn + reach),
        };
        canvas.target(cell(at), Target::Positions(span));
    }

    if !is_dense(picture, circle) {
        for (turn, at) in cells {
            let shade = picture.arc_at(position_at(picture.span, turn));
            paint(canvas, picture, at, coverage(circle, at, shade.emphasis), shade.ink);
        }
        return;
    }

    // Thickening would exaggerate fine arcs, so here the band keeps one width and the rest goes grey.
    let shade_at = |position| match picture.arc_at(position) {
        Shade { emphasis: Emphasis::Unlit, .. } if picture.focus.is_none() => {
            Shade { ink: Ink::Grey, emphasis: Emphasis::Plain }
        }
        shade => Shade { emphasis: Emphasis::Plain, ..shade },
    };
    let stretches = (circle.circumference() / SHORTEST_STRETCH.max(circle.half_width(Emphasis::Lit))).ceil();
    let stretch_of = |turn: f64| (turn * stretches).floor();
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut ledger = Ledger::default();
    for stretch in cells.chunk_by(|a, b| stretch_of(a.0) == stretch_of(b.0)) {
        let masks: Vec<Mask> = stretch.iter().map(|&(_, at)| coverage(circle, at, Emphasis::Plain)).collect();
        let size = masks.iter().map(|&mask| f64::from(inked(canvas, mask).count_ones())).sum();
        let index = stretch_of(stretch[0].0);
        let shade = ledger.pick(picture.span, index / stretches..(index + 1.0) / stretches, size, shade_at);
        stretch.iter().zip(masks).for_each(|(&(_, at), mask)| paint(canvas, picture, at, mask, shade.ink));
    }
}

fn coverage(circle: &Circle, at: Position, emphasis: Emphasis) -> Mask {
    blocks::mask(|x, y| (circle.radius_of(at, (x, y)) - circle.radius).abs() <= circle.half_width(emphasis))
}

/// The part of a cell that gets ink: a letter is all or nothing.
fn inked(canvas: &Canvas, covered: Mask) -> Mask {
    match canvas.theme.spells_arcs() {
        true if covered.count_ones() >= 28 => !0,
        true => 0,
        false => blocks::nearest(covered).mask,
    }
}

fn paint(canvas: &mut Canvas, picture: &Picture, at: Position, covered: Mask, ink: Ink) {
    let (theme, block) = (canvas.theme, blocks::nearest(inked(canvas, covered)));
    let style = picture.style(ink, &theme);
    match block.mask.count_ones() {
        0 => {}
        _ if theme.spells_arcs() => canvas.glyph(at, picture.spelling(ink, at.x), style),
        dots if ink == Ink::Nobody => canvas.glyph(at, if dots >= 28 { glyph::LOST } else { ' ' }, style),
        // A background colour fills a cell without the hairlines that some fonts give a full block.
        64 => canvas.glyph(at, ' ', theme.filled(style)),
        _ => canvas.glyph(at, block.glyph, if block.negative { theme.negative(style) } else { style }),
    }
}
