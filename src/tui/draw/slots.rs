//! A table of slots or vBuckets, and one key's way through it.
//!
//! ```text
//!  user:1 ─▶ slot 10,778 ─▶ 5461-10922 ─▶ [B]
//!                                ▼10,778
//!  owner  [    A    ][    B    ][    C    ]
//! ```

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::{Canvas, span, strong};
use super::headline;
use super::ribbon::Ribbon;
use crate::scheme::Key;
use crate::text::grouped;
use crate::tui::model::{Emphasis, Model, Shade};
use crate::tui::theme::glyph;

/// Returns the rows that it left free.
pub fn draw(canvas: &mut Canvas, model: &Model, area: Rect) -> Rect {
    let theme = canvas.theme;
    let spread = model.spread;
    let mut free =
        if model.movement.is_some() { headline::above(canvas, model, area) } else { area };
    let Some(ribbon) = Ribbon::across(free, spread.layout.circle()) else { return free };
    let example = model.gives_hints() && !spread.keys.is_empty() && model.movement.is_none();
    let text = model.view.key.clone().or(example.then(|| spread.keys.text(0)));
    let key = text.as_ref().map(|text| spread.key_named(text));

    let has_copies = model.comparable().is_none()
        && !model.hides_owners()
        && spread.layout.arcs().is_some_and(|map| {
            (0..map.len()).any(|arc| map.holders(arc).get(1).is_some_and(Option::is_some))
        });
    let bands = 1 + u16::from(model.comparable().is_some() || has_copies);
    let way_height = if key.is_some() && free.height >= bands + 6 { 4 } else { 0 };
    let thickness = if free.height >= way_height + bands * 4 + 2 { 3 } else { 1 };
    if free.height < bands + 2 {
        return free;
    }
    if way_height > 0
        && let Some(key) = key
    {
        way(canvas, model, key, Rect { y: free.y + 1, height: 2, ..free });
    }
    let top = free.y + way_height + 1;
    if let Some(key) = key {
        let label = strong(grouped(key.position));
        ribbon.point(canvas, top - 1, key.position, glyph::ARROWS[2], label);
    }
    let mut y = ribbon.owners(canvas, model, top, thickness);
    if has_copies {
        let copy = |position| match spread.layout.holders(Key::at(position)).get(1) {
            Some(&id) => model.shade(Some(id), Emphasis::Plain),
            None => Shade::EMPTY,
        };
        y += u16::from(thickness > 1);
        ribbon.label(canvas, y, "copy");
        ribbon.band(canvas, model, y, 1, &copy);
        y += 1;
    }
    let word = spread.cluster.scheme.words.position;
    canvas.line(ribbon.row(y), &[span(format!("{word} 0"), theme.quiet())]);
    canvas.right(ribbon.row(y), &[span(grouped(ribbon.span.last), theme.quiet())]);
    free.height = free.bottom().saturating_sub(y + 2);
    Rect { y: y + 2, ..free }
}

/// Key, then slot, then the table's row, then the server and its copies.
fn way(canvas: &mut Canvas, model: &Model, key: Key, area: Rect) {
    let theme = canvas.theme;
    let layout = &model.spread.layout;
    let words = &model.spread.cluster.scheme.words;
    let Some(row) = layout.explain(key).row else { return };
    let boxed = |text: &str| Line::from(theme.tag(text, theme.text()));
    let name = theme.clip(key.text.unwrap_or_default(), 18);
    let mut steps = vec![
        ("key", boxed(&name)),
        (words.position, boxed(&grouped(key.position))),
        ("table row", boxed(&layout.row(row).place)),
        ("server", Line::from(model.badge(layout.server(key)))),
    ];
    let copies: Line = layout.holders(key).into_iter().skip(1).map(|id| model.badge(id)).collect();
    steps.extend((copies.width() > 0).then_some(("copies", copies)));
    // The steps appear one by one, and a question stops at the slot.
    let reached = 2 + (model.progress.walk * (steps.len() - 2) as f64) as usize;
    let table = |steps: &[(&str, Line<'static>)]| {
        let mut rows = vec![Vec::new(), Vec::new()];
        for (index, (title, value)) in steps.iter().enumerate() {
            if index > 0 {
                rows[0].push(Line::default());
                rows[1].push(strong(glyph::ARROWS[1]).into());
            }
            rows[0].push(span(title, theme.quiet()).into());
            rows[1].push(value.clone());
        }
        rows
    };
    // Without the room, the table's row gives way, and then the end of the key's name.
    let excess = |steps: &[_]| theme.table_width(&table(steps), 1).saturating_sub(area.width);
    if excess(&steps) > 0 {
        steps.remove(2);
        let room = theme.width(&name).saturating_sub(excess(&steps).into());
        steps[0].1 = boxed(&theme.clip(&name, room.max(4)));
    }
    let gap = theme.table_gap(&table(&steps), 4, area.width);
    let margin = area.width.saturating_sub(theme.table_width(&table(&steps), gap)) / 2;
    steps.truncate(reached);
    let centred = Rect { x: area.x + margin, width: area.width - margin, ..area };
    canvas.table(centred, &table(&steps), gap, 1);
}
