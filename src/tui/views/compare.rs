//! Every scheme on the same keys and the same change.

use super::view::View;
use crate::report;
use crate::text::percent;
use crate::tui::draw::{Bar, Panel, beside_picture, span};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

pub static VIEW: View =
    View::with_panel("Every scheme on the same keys and change", |canvas, model, stage| {
        beside_picture(canvas, model, stage, draw)
    });

fn draw(panel: &mut Panel, model: &Model) {
    let report = model.report;
    let (theme, comparison) = (panel.theme, report::comparison(&report));
    panel.heading(
        &theme.clip(&comparison.title.short(), panel.width().saturating_sub(15)),
        if comparison.is_failure { "hit busiest" } else { "moved busiest" },
    );
    let bar_width = panel.width().saturating_sub(24);
    let outcomes = comparison.rows.iter().filter_map(|(_, outcome)| *outcome);
    let longest =
        outcomes.map(|it| it.minimum.max(it.portion.unwrap_or(0.0))).fold(f64::EPSILON, f64::max);
    for (scheme, outcome) in &comparison.rows {
        let style = if *scheme == report.scheme() { theme.strong() } else { theme.text() };
        let mut row = vec![span(
            format!(
                "{:10}",
                format!(
                    "{scheme}{}",
                    if outcome.is_some_and(|it| it.ignores_weights) { "*" } else { "" }
                )
            ),
            style,
        )];
        let Some(outcome) = outcome else {
            panel.split_row(&row, &[span("past a limit", theme.quiet())]);
            continue;
        };
        let moved = outcome.portion;
        row.extend(
            Bar {
                tick: Some(outcome.minimum / longest),
                ..Bar::plain(moved.unwrap_or(0.0) / longest, theme.quiet())
            }
            .spans(bar_width, &theme),
        );
        let imbalance = outcome.imbalance.map_or("-".into(), |times| format!("{times:.2}×"));
        panel.split_row(
            &row,
            &[span(format!("{:>5} {imbalance:>7}", moved.map_or("-".into(), percent)), style)],
        );
    }
    let least = comparison
        .rows
        .iter()
        .find(|(scheme, _)| *scheme == report.scheme())
        .and_then(|(_, outcome)| *outcome);
    if let Some(outcome) = least.filter(|_| panel.room() > 0) {
        panel.row(&[span(
            format!("{} minimum to stay even: {}", glyph::FAIR, percent(outcome.minimum)),
            theme.quiet(),
        )]);
    }
    if comparison.rows.iter().any(|(_, outcome)| outcome.is_some_and(|it| it.ignores_weights)) {
        panel.row(&[span("* ignores weights", theme.quiet())]);
    }
    panel.note("Busiest is the fullest server's load over its fair share. Moving less than the minimum means an uneven spread.");
}
