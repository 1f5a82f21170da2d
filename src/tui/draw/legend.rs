//! How to read the ring, and what to try first.

use ratatui::text::Span;

use super::canvas::{blank, span, strong};
use super::panel::Panel;
use crate::scheme::{Visit, Words};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// One line on what a change looks like.
pub fn of_change(panel: &mut Panel, model: &Model) {
    let theme = panel.theme;
    let thick = if theme.spells_arcs() { "CAPITAL" } else { "thick" };
    let what = if model.movement.is_some_and(|it| it.is_failure()) { "affected" } else { "moved" };
    panel.row(&[span(format!("{thick} arc, {} key: {what}", glyph::KEY_MOVED), theme.quiet())]);
}

pub fn at_rest(panel: &mut Panel, model: &Model, is_dense: bool) {
    let theme = panel.theme;
    let spread = model.spread;
    let Words { row: point, position, .. } = spread.cluster.scheme.words;
    let mut entries = Vec::new();
    if !is_dense
        && !spread.cluster.is_whiteboard()
        && let Some(server) = spread.cluster.servers.iter().next()
    {
        let style = theme.server(server);
        let arc = if theme.spells_arcs() {
            span(server.look.mark.to_lowercase().repeat(3 - server.look.mark.len().min(2)), style)
        } else {
            span("▄▄▄", style)
        };
        entries
            .push((span(format!(" {}", glyph::KEY), style), format!("a key, at its {position}")));
        entries.push((theme.badge(server), format!("a {point} of {}", server.short_name())));
        entries.push((arc, format!("an arc, up to its {point}")));
    }
    if let Some(key) = &model.view.key {
        let walk = spread.layout.explain(spread.key_named(key)).walk;
        if let Some(stop) = walk.iter().find(|stop| stop.visit == Visit::Copy) {
            let goal = spread.layout.row(stop.arc).name.short();
            let meaning = format!("{} walks clockwise to {goal}", theme.clip(key, 16));
            entries.push((span(" → ", theme.chip()), meaning));
        }
    }
    section(panel, "The picture", entries);

    let tips: &[(&str, &str)] = match spread.cluster.is_whiteboard() {
        true => &[
            ("a", "a server; or click the band"),
            ("k", "a key; or click inside"),
            ("←→", "slide it; or drag"),
        ],
        false => {
            &[("a", "add a server, and see which keys move"), ("l", "lessons and the whiteboard")]
        }
    };
    if model.gives_hints() {
        let entry = |&(key, tip): &(&str, &str)| (strong(format!("{key:^3}")), tip.into());
        section(panel, "Press", tips.iter().map(entry).collect());
    }
}

/// Left out unless it fits whole.
fn section(panel: &mut Panel, title: &str, entries: Vec<(Span, String)>) {
    let theme = panel.theme;
    let height: usize = entries.iter().map(|(_, text)| panel.height_of(text, 4)).sum();
    if entries.is_empty() || height >= panel.room() {
        return;
    }
    panel.heading(title, "");
    for (symbol, text) in entries {
        let padding = blank(4usize.saturating_sub(theme.width(&symbol.content)).max(1));
        panel.item(&[symbol, padding], &text, theme.text());
    }
    panel.gap();
}
