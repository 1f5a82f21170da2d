//! Modulo's arithmetic, key by key. With more keys than rows, its own view turns to bins.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::borrowed::{caption_under, under};
use super::view::View;
use crate::keys::KeyId;
use crate::scene::Spread;
use crate::text::{counted, grouped};
use crate::tui::draw::{Canvas, bins, headline, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// More keys than this say more as bins.
const MOST_KEYS: usize = 12;

pub static VIEW: View = View {
    caption: |model| caption_under("remainders", model),
    ..View::new("The arithmetic of hash % N, key by key", |canvas, model, stage| {
        under("remainders", model, |model| draw(canvas, model, stage.inner(Margin::new(1, 0))))
    })
};

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let theme = canvas.theme;
    let count = model.report.key_count();
    if model.view.name != "remainders" && !(1..=MOST_KEYS).contains(&count) {
        return bins::draw_with_headline(canvas, model, stage);
    }
    let area = if model.movement.is_some() { headline::above(canvas, model, stage) } else { stage };
    let room = usize::from(area.height).saturating_sub(2);
    let shown = if count <= room { count } else { room.saturating_sub(1) };
    let [before, after] = model.report.sides();
    let mut spreads = if model.movement.is_some() { vec![before, after] } else { vec![after] };
    spreads.retain(|spread| !spread.cluster.servers.is_empty());

    let mut titles = vec![strong("key").into(), strong("hash").into_right_aligned_line()];
    titles
        .extend(spreads.iter().map(|it| strong(format!("% {}", it.cluster.servers.len())).into()));
    let mut rows = vec![titles];
    rows.extend((0..shown).map(|key| row(model, &spreads, key as KeyId, shown)));
    if shown < count {
        rows.push(vec![span(counted(count - shown, "more key"), theme.quiet()).into()]);
    }

    let gap = theme.table_gap(&rows, 6 + area.width / 40, area.width);
    let row_height = (area.height / rows.len() as u16).clamp(1, 2 + area.height / 30);
    let height = (row_height * rows.len() as u16 + 1 - row_height).min(area.height);
    let width = theme.table_width(&rows, gap).min(area.width);
    let y = area.y + (area.height - height).div_ceil(2);
    let table = Rect::new(area.x + (area.width - width) / 2, y, width, height + row_height - 1);
    canvas.table(table, &rows, gap, row_height);
}

fn row(model: &Model, spreads: &[&Spread], key: KeyId, shown: usize) -> Vec<Line<'static>> {
    let theme = model.theme;
    let after = &model.report.after;
    let text = after.keys.text(key);
    let is_inspected = model.view.key.as_ref() == Some(&text);
    let name = span(theme.clip(&text, 20), if is_inspected { theme.chip() } else { theme.text() });
    let hash = plain(grouped(after.key(key).position));
    let mut row = vec![name.into(), hash.into_right_aligned_line()];
    // The new remainders are worked out from the top down.
    let is_worked_out = f64::from(key) < model.progress.change * shown as f64;
    let hidden = usize::from(!is_worked_out && model.movement.is_some());
    for spread in &spreads[..spreads.len().saturating_sub(hidden)] {
        let remainder = spread.layout.explain(spread.key(key)).row.unwrap_or_default();
        let server = spread.servers[key as usize];
        let badge = server.map_or(model.badge(None), |id| theme.badge(model.report.server(id)));
        let sum = vec![plain(format!("{remainder:<2}")), span("→ ", theme.quiet()), badge];
        row.push(if is_inspected && model.hides_owners() {
            strong("?").into()
        } else {
            sum.into()
        });
    }
    if spreads.len() < 2 {
        return row;
    }
    row.extend(model.is_lit(key).map(|has_moved| match has_moved {
        _ if !is_worked_out => plain("         ").into(),
        true => span(format!(" {} moved ", glyph::KEY_MOVED), theme.chip()).into(),
        false => span("   stayed", theme.quiet()).into(),
    }));
    row
}
