//! Every moved key, a page at a time. The page follows the inspected key.

use super::view::View;
use crate::text::grouped;
use crate::tui::draw::{Panel, Target, beside_picture, plain, span};
use crate::tui::model::Model;

const LONGEST_NAME: usize = 8;

pub static VIEW: View = View::with_panel("Every moved key, by name", |canvas, model, stage| {
    beside_picture(canvas, model, stage, draw)
});

fn draw(panel: &mut Panel, model: &Model) {
    let theme = panel.theme;
    let after = &model.report.after;
    let Some(movement) = model.movement else {
        let hint = model.on_screen(" Press a to add a server.");
        return panel.paragraph(&format!("Nothing has moved yet.{hint}"), theme.text());
    };
    let rows = panel.room().saturating_sub(2).max(1);
    let moved = movement.changed_ranks();
    let inspected =
        model.view.key.as_ref().and_then(|key| moved.binary_search(&after.rank_of(key)?).ok());
    let first = inspected.map_or(0, |index| index / rows * rows);
    let last = (first + rows).min(movement.changed.len());
    let [from, to, all] = [first + 1, last, movement.changed.len()].map(grouped);
    let range = if last > 0 { format!("{from}-{to} of {all}") } else { "none".into() };
    panel.heading(if movement.is_failure() { "Affected keys" } else { "Moved keys" }, &range);
    for (index, &rank) in moved.iter().enumerate().take(last).skip(first) {
        let key = after.keys.text(after.order()[rank]);
        let [from, to] = [&movement.before, after]
            .map(|spread| model.server_span(spread.server_of(&key), LONGEST_NAME));
        let style = if Some(index) == inspected { theme.chip() } else { theme.text() };
        panel.clickable_row(
            &[plain(' '), span(&key, style)],
            &[from, plain(" → "), to],
            Target::Key(key.clone()),
        );
    }
    panel.note(model.on_screen("n and p step through them."));
}
