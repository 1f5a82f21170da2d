//! Key ranges: a line in text order, with the boundaries named.
//!
//! ```text
//!  keys   ● ● ● ● ● ● ● ● ●
//!  owner  [  A  ][  B  ][  C  ]
//!         │the start    │mon:16
//!                │mon:08
//! ```

use ratatui::layout::Rect;

use super::canvas::{Canvas, span, strong};
use super::headline;
use super::ribbon::Ribbon;
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// Returns the rows that it left free.
pub fn draw(canvas: &mut Canvas, model: &Model, area: Rect) -> Rect {
    let theme = canvas.theme;
    let after = &model.report.after;
    let free = headline::above(canvas, model, area);
    let bands = 1 + u16::from(model.comparable().is_some());
    if free.height < bands + 4 {
        return free;
    }
    let ribbon = Ribbon::across(free, after.layout.circle());
    let (Some(ribbon), Some(map)) = (ribbon, after.layout.arcs()) else { return free };
    let thickness = if free.height >= bands * 4 + 4 { 3 } else { 1 };

    if let Some(key) = &model.view.key {
        let name = strong(theme.clip(key, 20));
        ribbon.point(canvas, free.y, after.key_named(key).position, glyph::ARROWS[2], name);
    }
    if model.spread.layout.shares_space_with(&after.layout) && !after.keys.is_empty() {
        let has_all = ribbon.keys(canvas, model, free.y + 1);
        ribbon.label(canvas, free.y + 1, if has_all { "keys" } else { "sample" });
    }
    let y = ribbon.owners(canvas, model, free.y + 2, thickness);
    ribbon.label(canvas, y, "from");
    // A newcomer's boundary is named first, and a crowd of them only as far as there is room.
    let mut arcs: Vec<usize> = (0..map.len().min(400)).collect();
    arcs.sort_by_key(|&arc| map.holders(arc)[0].is_none_or(|id| model.sign(id).is_none()));
    for arc in arcs {
        let row = after.layout.row(arc);
        let start = arc.checked_sub(1).map_or(0, |previous| map.arcs.ends()[previous] + 1);
        let style = if model.hides_owners() { theme.text() } else { model.style_of(row.owner) };
        let name = span(theme.clip(row.place.trim_start_matches("from "), 14), style);
        _ = (y..y + 2).any(|y| ribbon.point(canvas, y, start, glyph::FAIR, name.clone()));
    }
    Rect { y: y + 2, height: free.bottom().saturating_sub(y + 2), ..free }
}
