//! The ring. From the outside in: labels, the old owners' rim, the band with its marks and the
//! walk, the keys, and the headline.

mod band;
pub mod blocks;
mod dots;
mod labels;
mod marks;
mod ticks;
mod walk;

use ratatui::layout::Rect;
use ratatui::text::Span;
use walk::Walk;

use super::canvas::{Canvas, span};
use super::dial::Dial;
use super::headline;
use crate::scene::Spread;
use crate::text::grouped;
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// In rows of band. With less for each vnode, marks would hide the arcs.
const ROOM_PER_MARK: f64 = 1.5;

/// How many columns a ring of `height` rows can use.
pub fn width_for(height: u16, aspect: f64) -> u16 {
    (f64::from(height) / aspect) as u16 + 5
}

/// Whether the vnodes are too many to mark one by one.
pub fn is_dense(model: &Model, dial: &Dial) -> bool {
    let count = |spread: &Spread| spread.layout.placement.row_count();
    let [before, after] = model.report.sides().map(count);
    // A change of the vnode count itself may have one side sparse.
    let count = if model.subjects().is_empty() { count(model.spread) } else { before.max(after) };
    count as f64 > dial.circumference() / ROOM_PER_MARK
}

/// Returns whether the headline found room in the middle.
pub fn draw(canvas: &mut Canvas, model: &Model, area: Rect) -> bool {
    let dial = Dial::fit(area, model.aspect, model.span);
    if dial.radius < 1.5 {
        return false;
    }
    canvas.drawn.dial = Some(dial);
    let is_dense = is_dense(model, &dial);
    let walk = Walk::of(model, &dial);
    band::draw(canvas, model, &dial, &walk, is_dense);
    let marks = marks::draw(canvas, model, &dial, &walk.stops, is_dense);
    walk.draw(canvas, &dial, &marks);
    let tick_legend = if is_dense { ticks::draw(canvas, model, &dial) } else { Vec::new() };
    labels::draw(canvas, model, &dial, &marks, is_dense);

    // The headline's room is kept whatever it says, so that no dot shifts when it changes.
    let centre = dial.cell_at(0.0, 0.0);
    let width = ((dial.radius - 3.0).max(0.0) * 2.0 / dial.aspect) as u16 | 1;
    let hub = Rect::new(centre.x - width / 2, centre.y - 1, width, 3);
    let lines = headline::lines(model, width.into());
    let fits = lines.iter().all(|line| canvas.theme.width(&line.content) <= width.into());
    let has_all_keys = dots::draw(canvas, model, &dial, hub, is_dense);
    for (line, row) in lines.iter().zip(hub.rows().take(if fits { 3 } else { 0 })) {
        canvas.centred(row, std::slice::from_ref(line));
    }
    for (line, y) in tick_legend.iter().zip(hub.bottom() + u16::from(dial.radius > 7.0)..) {
        write_if_free(canvas, Rect { y, height: 1, ..area }, line);
    }
    notes(canvas, model, area, has_all_keys);
    fits
}

fn write_if_free(canvas: &mut Canvas, row: Rect, line: &[Span]) {
    let width = (canvas.theme.width_of(line) as u16).min(row.width);
    let cells = Rect { x: row.x + (row.width - width) / 2, width, ..row };
    if canvas.has_room(cells, row) {
        canvas.line(cells, line);
    }
}

/// What the picture leaves out, in its corners.
fn notes(canvas: &mut Canvas, model: &Model, area: Rect, has_all_keys: bool) {
    let theme = canvas.theme;
    let mut write = |y: u16, texts: [String; 2]| {
        let cells = |text: &str| Rect::new(area.x + 1, y, theme.width(text) as u16, 1);
        let text =
            texts.iter().find(|text| canvas.has_room(cells(text), area)).unwrap_or(&texts[1]);
        canvas.line(cells(text).intersection(area), &[span(text, theme.quiet())]);
    };
    if !has_all_keys {
        write(area.bottom() - 1, [format!("{} a sample", glyph::KEY), "sample".into()]);
    }
    if model.is_fitted() {
        write(area.y, [format!("fitted to {}", grouped(model.span.last)), "fitted".into()]);
    }
}
