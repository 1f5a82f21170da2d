//! A few keys by name, each with its position and its owner before and after.

use ratatui::text::Line;

use super::canvas::span;
use super::panel::Panel;
use crate::keys::KeyId;
use crate::scene::Spread;
use crate::text::grouped;
use crate::tui::model::Model;
use crate::tui::theme::{Theme, glyph};

pub fn suits(model: &Model) -> bool {
    let count = model.spread.keys.len();
    count > 0 && count <= if model.spread.cluster.is_whiteboard() { 60 } else { 12 }
}

/// Takes at most `height` rows.
pub fn draw(panel: &mut Panel, model: &Model, height: usize) {
    let theme = panel.theme;
    let after = &model.report.after;
    let height = height.min(panel.room());
    if height < 2 {
        return;
    }
    let mut keys = after.order().to_vec();
    let shown = if keys.len() < height { keys.len() } else { height - 2 };
    if shown < keys.len() {
        // Those that moved stay in the table, and all stay in order.
        keys.sort_by_key(|&key| model.is_lit(key) != Some(true));
        keys.truncate(shown);
        keys.sort_by_key(|&key| after.key(key).position);
    }
    let has_copies = after.cluster.copies() > 1;
    let titles: &[&str] = match model.movement {
        _ if model.hides_owners() || after.cluster.servers.is_empty() => &["key", "at"],
        Some(_) => &["key", "at", "before", "after"],
        None => &["key", "at", if has_copies { "copies" } else { "owner" }],
    };
    let mut rows =
        vec![titles.iter().map(|title| Line::from(span(title, theme.quiet()))).collect::<Vec<_>>()];
    rows[0][1].alignment = Some(ratatui::layout::Alignment::Right);
    rows.extend(keys.iter().map(|&key| row(model, &theme, key, titles.len(), panel.width() / 3)));
    // A 32-bit position gives way to the owners.
    if usize::from(theme.table_width(&rows, 1)) > panel.width() {
        rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    let gap = (1..=3).rfind(|&gap| usize::from(theme.table_width(&rows, gap)) <= panel.width());
    panel.inset(rows.len(), |canvas, area| canvas.table(area, &rows, gap.unwrap_or(1), 1));
    if shown < after.keys.len() {
        panel.row(&[span(format!("and {} more", after.keys.len() - shown), theme.quiet())]);
    }
    (panel.room() > 0).then(|| panel.gap());
}

fn row(
    model: &Model,
    theme: &Theme,
    key: KeyId,
    columns: usize,
    name_width: usize,
) -> Vec<Line<'static>> {
    let after = &*model.report.after;
    let text = after.keys.text(key);
    let is_inspected = model.view.key.as_ref() == Some(&text);
    let holders = |spread: &Spread| match spread.cluster.copies() {
        1 => vec![spread.servers[key as usize]],
        _ => spread.layout.holders(spread.key(key)).into_iter().map(Some).collect(),
    };
    let has_moved =
        model.is_lit(key) == Some(true) || holders(model.report.before()) != holders(after);
    let owners = |spread: &Spread| -> Line {
        let badge = |server: Option<_>| match server {
            Some(id) if has_moved || model.movement.is_none() => {
                if spread.cluster.servers[id].down {
                    model.badge(server, theme)
                } else {
                    theme.badge(model.report.server(id))
                }
            }
            Some(id) => span(
                format!(" {} ", model.report.server(id).look.mark),
                model.style_of(server, theme),
            ),
            None => model.badge(None, theme),
        };
        holders(spread).into_iter().map(badge).collect()
    };
    let style = if has_moved { theme.strong() } else { theme.text() };
    let mut row = vec![
        Line::from(span(
            theme.clip(&text, name_width),
            if is_inspected { theme.chip() } else { style },
        )),
        Line::from(span(grouped(after.layout.number(after.key(key))), style)).right_aligned(),
    ];
    if columns == 4 {
        let mut before = owners(model.report.before());
        before.extend(has_moved.then(|| span(format!(" {}", glyph::ARROWS[1]), theme.strong())));
        row.push(before);
    }
    row.extend((columns > 2).then(|| owners(after)));
    row
}
