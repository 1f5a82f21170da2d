//! A few keys by name, each with its position and its owner before and after.

use ratatui::text::Line;

use super::canvas::{span, strong};
use super::panel::Panel;
use crate::keys::KeyId;
use crate::scene::Spread;
use crate::text::grouped;
use crate::tui::model::Model;
use crate::tui::theme::glyph;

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
    rows.extend(keys.iter().map(|&key| row(model, key, titles.len(), panel.width() / 3)));
    // A 32-bit position gives way to the owners.
    if usize::from(theme.table_width(&rows, 1)) > panel.width() {
        rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    let gap = theme.table_gap(&rows, 3, panel.width() as u16);
    panel.inset(rows.len(), |canvas, area| canvas.table(area, &rows, gap, 1));
    if shown < after.keys.len() {
        panel.row(&[span(format!("and {} more", after.keys.len() - shown), theme.quiet())]);
    }
    panel.gap();
}

fn row(model: &Model, key: KeyId, columns: usize, name_width: usize) -> Vec<Line<'static>> {
    let theme = model.theme;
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
        let badge = |server: Option<_>| match spread.cluster.servers.with_id(server) {
            Some(it) if !has_moved && model.movement.is_some() => {
                span(format!(" {} ", it.look.mark), theme.server(it))
            }
            Some(server) if !server.down => theme.badge(server),
            _ => model.badge(server),
        };
        holders(spread).into_iter().map(badge).collect()
    };
    let style = if has_moved { theme.strong() } else { theme.text() };
    let name = span(theme.clip(&text, name_width), if is_inspected { theme.chip() } else { style });
    let place = span(grouped(after.layout.number(after.key(key))), style);
    let mut row = vec![name.into(), place.into_right_aligned_line()];
    if columns == 4 {
        let mut before = owners(model.report.before());
        before.extend(has_moved.then(|| strong(format!(" {}", glyph::ARROWS[1]))));
        row.push(before);
    }
    row.extend((columns > 2).then(|| owners(after)));
    row
}
