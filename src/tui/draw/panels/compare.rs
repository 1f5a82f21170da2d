//! Every scheme on the same keys and the same change.

use crate::scene::Analysis;
use crate::text::percent;
use crate::tui::draw::canvas::span;
use crate::tui::draw::sheet::{Bar, Sheet};
use crate::tui::theme::glyph;

pub fn draw(sheet: &mut Sheet, analysis: &Analysis) {
    let (theme, comparison) = (sheet.theme, analysis.comparison());
    sheet.heading(
        &theme.clip(&analysis.shortened(&comparison.title), sheet.width().saturating_sub(15)),
        if comparison.is_failure { "hit busiest" } else { "moved busiest" },
    );
    let bar_width = sheet.width().saturating_sub(24);
    let outcomes = comparison.rows.iter().filter_map(|(_, outcome)| *outcome);
    let longest = outcomes.map(|it| it.minimum.max(it.portion.unwrap_or(0.0))).fold(f64::EPSILON, f64::max);
    for (scheme, outcome) in &comparison.rows {
        let style = if *scheme == analysis.scheme() { theme.strong() } else { theme.text() };
        let mut row = vec![span(
            format!(
                "{:10}",
                format!("{scheme}{}", if outcome.is_some_and(|it| it.ignores_weights) { "*" } else { "" })
            ),
            style,
        )];
        let Some(outcome) = outcome else {
            sheet.split_row(&row, &[span("past a limit", theme.quiet())]);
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
        sheet.split_row(
            &row,
            &[span(format!("{:>5} {imbalance:>7}", moved.map_or("-".into(), percent)), style)],
        );
    }
    let least = comparison
        .rows
        .iter()
        .find(|(scheme, _)| *scheme == analysis.scheme())
        .and_then(|(_, outcome)| *outcome);
    if let Some(outcome) = least.filter(|_| sheet.room() > 0) {
        sheet.row(&[span(
            format!("{} minimum to stay even: {}", glyph::FAIR, percent(outcome.minimum)),
            theme.quiet(),
        )]);
    }
    if comparison.rows.iter().any(|(_, outcome)| outcome.is_some_and(|it| it.ignores_weights)) {
        sheet.row(&[span("* ignores weights", theme.quiet())]);
    }
    sheet.note("Busiest is the fullest server's load over its fair share. Moving less than the minimum means an uneven spread.");
}
