//! How to read the picture, and what to try first.

use crate::scene::analysis::Visit;
use crate::scheme::Shape;
use crate::tui::draw::canvas::span;
use crate::tui::draw::circle;
use crate::tui::draw::picture::Picture;
use crate::tui::draw::sheet::Sheet;
use crate::tui::theme::glyph;

pub fn draw(sheet: &mut Sheet, picture: &Picture) {
    let (theme, side) = (sheet.theme, picture.side);
    let Some(server) = side.cluster.servers.iter().next() else { return };
    let (profile, style, mark) =
        (side.cluster.settings.scheme.profile(), theme.server(server), &server.look.mark);
    let (name, point) = (picture.analysis.shortened(&server.name), profile.point);
    let pin = circle::pin_symbol(&theme, server);
    let arc = if theme.spells_arcs() {
        span(mark.repeat(3 - mark.len().min(2)), style)
    } else {
        span("  ", theme.filled(style))
    };

    let place = if profile.position == "range" {
        "in text order".into()
    } else {
        format!("at its {}", profile.position)
    };
    let mut entries = vec![(span(glyph::KEY, style), format!("a key, {place}"))];
    match profile.shape {
        Shape::Points => {
            entries.extend(
                sheet.drew_pins().then(|| (pin, format!("a {point}: one of {name}'s places on the ring"))),
            );
            let huddles = !sheet.drew_pins() && picture.is_fitted();
            entries.extend(
                huddles.then(|| (span(glyph::PIN, theme.strong()), "vnodes, huddled together".into())),
            );
            entries.push((arc, format!("an arc: its keys go to the {point} at its end")));
        }
        Shape::Table => entries.push((arc, format!("a {point} held by {name}"))),
        Shape::Remainder => {}
    }
    if let Some(key) = picture.view.key.as_ref().filter(|_| profile.shape == Shape::Points) {
        let walk = side.walk(side.layout.locate(key).row);
        let arrow = span(format!("{}{}", glyph::RULE, glyph::ARROWS[1]), theme.strong());
        let goal = walk
            .iter()
            .find(|stop| stop.visit == Visit::Copy)
            .map(|stop| picture.analysis.shortened(&picture.analysis.point_name(side, stop.arc)));
        entries
            .extend(goal.map(|goal| (arrow, format!("{} walks clockwise to {goal}", theme.clip(key, 16)))));
        if side.cluster.settings.copies() > 1 {
            entries.push((span('1', theme.filled(style)), format!("a copy; {} is skipped", glyph::SKIPPED)));
        }
    }
    entries.extend(
        side.unused_settings().map(|unused| (span("-", theme.strong()), format!("not used here: {unused}"))),
    );
    let tips = [("a", "add a server, and see which keys move"), ("k", "drop a key of your own")];
    let tips = tips.map(|(key, tip)| (span(key, theme.chip()), tip.to_owned())).into();

    for (title, entries) in [("The picture", entries), ("Press", tips)] {
        if entries.iter().map(|(_, text)| sheet.height_of(text, 4)).sum::<usize>() + 2 > sheet.room() {
            return;
        }
        sheet.gap();
        sheet.heading(title, "");
        for (symbol, text) in entries {
            let padding = span(" ".repeat(3usize.saturating_sub(theme.width(&symbol.content))), theme.text());
            sheet.item(&[span(' ', theme.text()), symbol, padding], &text, theme.text());
        }
    }
}
