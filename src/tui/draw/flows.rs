//! Who gave how many keys to whom, and what modulo would have done.

use super::canvas::{blank, plain, span, strong};
use super::panel::{Bar, Panel};
use crate::report::{Flow, Movement};
use crate::scene::Cause;
use crate::scheme::modulo;
use crate::servers::ServerId;
use crate::text::{counted, grouped, percent};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// Takes a heading and at most `rows` more.
pub fn draw(panel: &mut Panel, model: &Model, movement: &Movement, rows: usize) {
    let theme = panel.theme;
    let rows = rows.min(panel.room().saturating_sub(1));
    let all = &movement.flows;
    let shown = if all.len() <= rows { all.len() } else { rows.saturating_sub(1) };
    if shown == 0 {
        return;
    }
    let title = if movement.is_failure() { "Who serves them now" } else { "Who gave to whom" };
    panel.heading(title, "keys");
    let badge = |server: Option<ServerId>| model.badge(server);
    let widest = |end: fn(&Flow) -> _| {
        all[..shown].iter().map(|flow| theme.width(&badge(end(flow)).content)).max().unwrap_or(0)
    };
    let widths = [widest(|flow| flow.from), widest(|flow| flow.to)];
    let bar_width =
        panel.width().saturating_sub(widths[0] + widths[1] + grouped(all[0].keys).len() + 5);
    // A few keys make a short bar, so that one key never looks like many.
    let longest = all[0].keys.max(bar_width / 2) as f64;
    let is_spaced = panel.room() > 24 && shown <= 4;
    for flow in &all[..shown] {
        let [from, to] = [flow.from, flow.to].map(badge);
        let padding = |width: usize, text: &str| blank(width - theme.width(text));
        let mut row = vec![
            padding(widths[0], &from.content),
            from,
            strong(format!(" {} ", glyph::ARROWS[1])),
            to.clone(),
            padding(widths[1] + 1, &to.content),
        ];
        // The bars take the colour of whichever end tells them apart.
        let has_one_source = all.iter().all(|other| other.from == flow.from);
        let ink = model.style_of(if has_one_source { flow.to } else { flow.from });
        row.extend(Bar::plain(flow.keys as f64 / longest, ink).spans(bar_width, &theme));
        panel.gap_if(is_spaced);
        panel.split_row(&row, &[strong(grouped(flow.keys))]);
    }
    if shown < all.len() {
        let rest: usize = all[shown..].iter().map(|flow| flow.keys).sum();
        let others = format!("and {}", counted(all.len() - shown, "more flow"));
        panel.split_row(&[span(others, theme.quiet())], &[strong(grouped(rest))]);
    }
    if model.report.cause() != Some(Cause::Health)
        && panel.room() > 0
        && let Some(copies) = movement.copies()
    {
        panel.split_row(&[plain("Copies to make")], &[strong(grouped(copies))]);
    }
    panel.gap();
}

/// What became of the inspected key, in two rows and a gap.
pub fn inspected(panel: &mut Panel, model: &Model, key: &str) {
    let theme = panel.theme;
    let after = &model.report.after;
    let [from, to] = [model.report.before(), after].map(|spread| spread.server_of(key));
    let name = |server| model.server_span(server, 8);
    let verdict = match from == to {
        true => vec![plain(" stayed on "), name(to)],
        false => vec![plain(": "), name(from), plain(" → "), name(to)],
    };
    if panel.room() < 2 {
        return;
    }
    let text = theme.clip(key, panel.width().saturating_sub(theme.width_of(&verdict)));
    panel.row(&[vec![strong(text)], verdict].concat());
    let number = grouped(after.layout.number(after.key_named(key)));
    panel.row(&[span(format!("{} {number}", after.cluster.scheme.words.position), theme.quiet())]);
    panel.gap();
}

/// Takes three rows and a gap, if it has anything to say.
pub fn against_modulo(panel: &mut Panel, model: &Model, movement: &Movement) {
    let theme = panel.theme;
    let report = model.report;
    let is_telling =
        report.cause() == Some(Cause::Membership) && *report.scheme() != modulo::SCHEME;
    if !is_telling || report.key_count() == 0 || panel.room() < 3 {
        return;
    }
    panel.heading("Same keys, same change", "moved");
    let bar_width = panel.width().saturating_sub(17 + grouped(report.key_count()).len());
    for (name, moved) in
        [(report.scheme().name, movement.changed.len()), ("hash % N", movement.moved_modulo())]
    {
        let share = report.fraction_of_keys(moved);
        let mut row = vec![plain(format!("{name:11}"))];
        row.extend(Bar::plain(share, theme.quiet()).spans(bar_width, &theme));
        let figures = [plain(grouped(moved)), strong(format!(" {:>3}", percent(share)))];
        panel.split_row(&row, &figures);
    }
    panel.gap();
}
