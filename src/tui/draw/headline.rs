//! A picture's few words: what changed or, at rest, where the inspected key goes.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::{Canvas, plain, span, strong};
use crate::text::{counted, grouped};
use crate::tui::model::Model;

/// Up to three lines, each kept to `width` where something can give way.
pub fn lines(model: &Model, width: usize) -> Vec<Span<'static>> {
    let Model { report, spread, theme, .. } = model;
    if let (Some(title), Some([count, detail]), Some(_)) =
        (report.title(), report.headline(), model.movement)
    {
        let ink = match model.subjects()[..] {
            [server] if model.focus.is_none() => model.style_of(server),
            _ => theme.text(),
        };
        let title = span(format!(" {} ", title.short()), theme.filled(ink));
        if model.view.before {
            return vec![strong("before"), title];
        }
        // The header has the total too, so it gives way where the figures are long.
        let total = format!(" of {}", grouped(report.key_count()));
        let count = if count.len() > width { count.replace(&total, "") } else { count };
        let has_detail =
            model.script().is_none() && !spread.cluster.is_whiteboard() && detail.len() <= width;
        let mut lines = vec![title, strong(count)];
        lines.extend(has_detail.then(|| span(detail, theme.quiet())));
        return lines;
    }
    let Some(key) = &model.view.key else {
        let counts = [(spread.cluster.servers.len(), "server"), (spread.keys.len(), "key")];
        let counts = counts.map(|(count, noun)| span(counted(count, noun), theme.quiet()));
        return if model.gives_hints() { counts.into() } else { Vec::new() };
    };
    let number = spread.layout.number(spread.key_named(key));
    let word =
        if spread.cluster.is_whiteboard() { "at" } else { spread.cluster.scheme.words.position };
    let place = format!("{word} {}", grouped(number));
    let verdict = match spread.server_of(key) {
        _ if model.progress.walk < 1.0 || spread.cluster.servers.is_empty() => plain(""),
        Some(id) => {
            span(format!("→ {}", report.server(id).short_name()), model.style_of(id).bold())
        }
        None => span("no server", theme.alarm()),
    };
    let place = if place.len() > width { number.to_string() } else { place };
    vec![strong(theme.clip(key, width)), plain(place), verdict]
}

/// Writes the headline on the first row of `area`, and returns the rows below it.
pub fn above(canvas: &mut Canvas, model: &Model, area: Rect) -> Rect {
    let theme = canvas.theme;
    let mut row = Vec::new();
    for line in lines(model, area.width.into()) {
        if theme.width_of(&row) + theme.width(&line.content) <= area.width.into() {
            row.extend([line, plain("  ")]);
        }
    }
    row.pop();
    let margin = u16::from(area.height > 14);
    canvas.centred(Rect { y: area.y + margin, height: area.height.min(1), ..area }, &row);
    let taken = area.height.min(1 + margin);
    Rect { y: area.y + taken, height: area.height - taken, ..area }
}
