//! The ring unrolled, before and after, at any zoom.
//!
//! ```text
//! Unrolled ─ 280 to 287 ───────────────────────
//! vnodes   A#1    D#0
//! before ━━━━━━━███████━━━━
//! after  ━━━━━━━███████━━━━
//! keys      •     ◆ ◆
//! ```

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, plain, span, strong};
use super::ribbon::Ribbon;
use crate::scene::Spread;
use crate::text::grouped;
use crate::tui::model::{Emphasis, Model};
use crate::tui::theme::glyph;
use crate::tui::window::zoomed_span;

pub const HEIGHT: u16 = 7;
const POINT_ROWS: u16 = 3;

pub fn draw(canvas: &mut Canvas, model: &Model, area: Rect) {
    let theme = canvas.theme;
    let after = &*model.report.after;
    if area.height < HEIGHT {
        return;
    }
    let Some(ribbon) = Ribbon::across(area, zoomed_span(model.report, model.view)) else { return };
    let [first, last] =
        [ribbon.span.first, ribbon.span.last].map(|end| grouped(after.layout.space.number(end)));
    let zoom = after.layout.circle().width() / ribbon.span.width();
    let zoom = if zoom > 1 { format!(", zoom {}×", grouped(zoom)) } else { String::new() };
    let title = [strong("Unrolled"), plain(format!(" {first} to {last}{zoom} "))];
    let rule = String::from(glyph::RULE)
        .repeat(usize::from(area.width).saturating_sub(theme.width_of(&title)));
    canvas.line(Rect { height: 1, ..area }, &[&title[..], &[span(rule, theme.grey())]].concat());

    let spread = if model.comparable().is_some() { model.spread } else { after };
    if points(canvas, model, spread, &ribbon, area.y) {
        let label = if spread.cluster.table.is_none() { "vnodes" } else { "ends" };
        ribbon.label(canvas, area.y + POINT_ROWS, label);
    }
    let y = ribbon.owners(canvas, model, area.y + POINT_ROWS + 1, 1);
    if model.spread.layout.shares_space_with(&after.layout) {
        ribbon.label(canvas, y, "keys");
        if !ribbon.keys(canvas, model, y) {
            canvas.right(Rect { height: 1, ..area }, &[span(" keys: a sample", theme.quiet())]);
        }
    }
}

/// Names the points above the band, stacked where they collide, with the winner at the bottom.
fn points(canvas: &mut Canvas, model: &Model, spread: &Spread, strip: &Ribbon, top: u16) -> bool {
    let theme = canvas.theme;
    let Some(map) = spread.layout.arcs() else { return false };
    let arcs = &map.arcs;
    let ends = arcs.ends();
    let visible = ends.partition_point(|&end| end < strip.span.first)
        ..ends.partition_point(|&end| end <= strip.span.last);
    let has_single_positions = strip.span.width() * 6 <= strip.width.into();
    if visible.len() > usize::from(strip.width) && !has_single_positions {
        let note = grouped(visible.len()) + " here" + model.on_screen("; press z to zoom in");
        canvas.line(strip.row(top + POINT_ROWS), &[span(note, theme.quiet())]);
        return true;
    }
    let is_roomy = has_single_positions || visible.len() * 5 <= strip.width.into();
    let mut arc = visible.start;
    while arc < visible.end {
        let tied = ends[arc..].partition_point(|&end| end == ends[arc]);
        let shown = if tied > POINT_ROWS.into() { usize::from(POINT_ROWS) - 1 } else { tied };
        let label = |point: usize| {
            let server = arcs.owners()[point].server;
            let name = spread.layout.row(point).name.to_string();
            let name = if is_roomy && theme.width(&name) <= 7 { &name } else { model.mark(server) };
            let style = model.style(model.shade(server, Emphasis::Plain).ink);
            span(name, if point == arc { style.bold() } else { style })
        };
        let mut labels: Vec<_> = (arc..arc + shown).map(label).collect();
        labels.extend((tied > shown).then(|| {
            span(if is_roomy { format!("+{}", tied - shown) } else { "+".into() }, theme.quiet())
        }));
        for label in labels {
            // A label ends on its point, as the point's arc does.
            let width = theme.width(&label.content) as u16;
            let overhang = if has_single_positions { width / 2 } else { 0 };
            let x = (strip.column_of(ends[arc]) + 1 + overhang).saturating_sub(width).max(strip.x);
            let area = |row| Rect::new(x, top + row, width, 1);
            let is_free = |area: &Rect| {
                (area.x - u16::from(is_roomy)..area.right())
                    .all(|x| canvas.is_blank(Position::new(x, area.y)))
            };
            if let Some(area) = (1..=POINT_ROWS).rev().map(area).find(is_free) {
                canvas.line(area, &[label]);
            }
        }
        arc += tied;
    }
    true
}
