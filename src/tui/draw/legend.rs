//! How to read the picture, and what to try first.

use super::canvas::span;
use super::circle;
use super::panel::Panel;
use crate::scheme::{Shape, Visit};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

pub fn draw(panel: &mut Panel, model: &Model) {
    let (theme, spread) = (panel.theme, model.spread);
    let Some(server) = spread.cluster.servers.iter().next() else { return };
    let (scheme, style, mark) = (spread.cluster.scheme, theme.server(server), &server.look.mark);
    let (name, point) = (server.name_within(14), scheme.words.row);
    let pin = circle::pin_symbol(&theme, server);
    let arc = if theme.spells_arcs() {
        span(mark.repeat(3 - mark.len().min(2)), style)
    } else {
        span("  ", theme.filled(style))
    };

    let place = if scheme.words.position == "range" {
        "in text order".into()
    } else {
        format!("at its {}", scheme.words.position)
    };
    let mut entries = vec![(span(glyph::KEY, style), format!("a key, {place}"))];
    match scheme.shape {
        Shape::Points => {
            entries.extend(
                panel
                    .drew_pins()
                    .then(|| (pin, format!("a {point}: one of {name}'s places on the ring"))),
            );
            let huddles = !panel.drew_pins() && model.is_fitted();
            entries
                .extend(huddles.then(|| {
                    (span(glyph::PIN, theme.strong()), "vnodes, huddled together".into())
                }));
            entries.push((arc, format!("an arc: its keys go to the {point} at its end")));
        }
        Shape::Table => entries.push((arc, format!("a {point} held by {name}"))),
        Shape::Scattered => {}
    }
    if let Some(key) = model.view.key.as_ref().filter(|_| scheme.shape == Shape::Points) {
        let walk = spread.layout.explain(spread.key_named(key)).walk;
        let arrow = span(format!("{}{}", glyph::RULE, glyph::ARROWS[1]), theme.strong());
        let goal = walk
            .iter()
            .find(|stop| stop.visit == Visit::Copy)
            .map(|stop| spread.layout.row(stop.arc).name.short());
        entries.extend(
            goal.map(|goal| (arrow, format!("{} walks clockwise to {goal}", theme.clip(key, 16)))),
        );
        if spread.cluster.copies() > 1 {
            entries.push((
                span('1', theme.filled(style)),
                format!("a copy; {} is skipped", glyph::SKIPPED),
            ));
        }
    }
    entries.extend(
        spread
            .unused_settings()
            .map(|unused| (span("-", theme.strong()), format!("not used here: {unused}"))),
    );
    let tips = [("a", "add a server, and see which keys move"), ("k", "drop a key of your own")];
    let tips = tips.map(|(key, tip)| (span(key, theme.chip()), tip.to_owned())).into();

    for (title, entries) in [("The picture", entries), ("Press", tips)] {
        if entries.iter().map(|(_, text)| panel.height_of(text, 4)).sum::<usize>() + 2
            > panel.room()
        {
            return;
        }
        panel.gap();
        panel.heading(title, "");
        for (symbol, text) in entries {
            let padding =
                span(" ".repeat(3usize.saturating_sub(theme.width(&symbol.content))), theme.text());
            panel.item(&[span(' ', theme.text()), symbol, padding], &text, theme.text());
        }
    }
}
