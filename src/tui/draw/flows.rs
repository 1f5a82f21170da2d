//! What a change moved: the flows, the keys by name, and what modulo would have done.

use super::canvas::span;
use super::panel::{Bar, Panel};
use crate::report::{Flow, Movement};
use crate::scene::Cause;
use crate::scheme::modulo;
use crate::text::{counted, grouped, percent};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

const LONGEST_NAME: usize = 8;

/// Shares the room among its parts, the most telling first.
pub fn summary(panel: &mut Panel, model: &Model, movement: &Movement) {
    let report = model.report;
    let has_modulo =
        report.key_count() > 0 && matches!(report.cause(), Some(Cause::Membership | Cause::Hash));
    let has_modulo = has_modulo && *report.scheme() != modulo::SCHEME && panel.room() >= 3;
    let has_copies = report.key_count() > 0 && report.cause() != Some(Cause::Health);
    let copies = has_copies.then(|| movement.copies()).flatten();
    let mut spare = panel.room() - if has_modulo { 3 } else { 0 };
    let mut grant = |wanted: usize, least: usize| {
        let granted = if spare >= least { wanted.min(spare) } else { 0 };
        spare -= granted;
        granted
    };
    let copy_rows = grant(usize::from(copies.is_some()) * 2, 2);
    let flow_rows =
        grant(if movement.flows.is_empty() { 0 } else { movement.flows.len().min(3) + 2 }, 3);
    let key_rows = grant(usize::from(model.view.key.is_some()) * 3, 3);
    let flow_rows =
        flow_rows + if flow_rows > 0 { grant(movement.flows.len().clamp(3, 12) - 3, 1) } else { 0 };
    let modulo_heading = grant(has_modulo.into(), 1) > 0;
    let name_rows = grant(8, 1);

    if flow_rows > 0 {
        panel.gap();
        flows(panel, model, movement, flow_rows - 2);
        some_names(panel, model, movement, name_rows);
    }
    if let Some(copies) = copies.filter(|_| copy_rows > 0) {
        panel.gap();
        panel.split_row(
            &[span("Copies to make", panel.theme.strong())],
            &[span(grouped(copies), panel.theme.strong())],
        );
    }
    if has_modulo {
        panel.gap();
        if modulo_heading {
            panel.heading("Same keys, same change", "moved");
        }
        against_modulo(panel, model, movement);
    }
    if let Some(key) = model.view.key.as_ref().filter(|_| key_rows > 0) {
        panel.gap();
        inspected(panel, model, movement, key);
    }
}

fn flows(panel: &mut Panel, model: &Model, movement: &Movement, rows: usize) {
    let theme = panel.theme;
    let shown =
        if movement.flows.len() > rows { if rows > 3 { rows - 1 } else { rows } } else { rows };
    let hidden = movement.flows.len().saturating_sub(shown);
    panel.heading(
        if movement.is_failure() { "Affected" } else { "Moved" },
        &if hidden > 0 {
            format!("{shown} of {}", counted(movement.flows.len(), "flow"))
        } else {
            "keys".into()
        },
    );
    let longest_name = LONGEST_NAME.max(panel.width() / 3);
    let route = |flow: &Flow| {
        let [from, to] =
            [flow.from, flow.to].map(|server| model.server_span(server, &theme, longest_name));
        vec![span(' ', theme.text()), from, span(" → ", theme.text()), to]
    };
    let flows = &movement.flows[..shown.min(movement.flows.len())];
    let route_width = flows.iter().map(|flow| theme.width_of(&route(flow))).max().unwrap_or(0) + 1;
    let bar_width = panel.width().saturating_sub(route_width + grouped(flows[0].keys).len() + 1);
    for flow in flows {
        let mut row = route(flow);
        row.push(span(" ".repeat(route_width - theme.width_of(&row)), theme.text()));
        let dots = (flow.keys * bar_width).div_ceil(flows[0].keys.max(bar_width));
        row.push(span(
            String::from(glyph::KEY_MOVED).repeat(dots),
            model.style_of(flow.to, &theme),
        ));
        panel.split_row(&row, &[span(grouped(flow.keys), theme.strong())]);
    }
    if hidden > 0 && shown < rows {
        let rest: usize = movement.flows[shown..].iter().map(|flow| flow.keys).sum();
        panel.split_row(
            &[span(" the others", theme.quiet())],
            &[span(grouped(rest), theme.strong())],
        );
    }
}

/// As many moved keys as fit in `rows`.
fn some_names(panel: &mut Panel, model: &Model, movement: &Movement, rows: usize) {
    let (theme, width) = (panel.theme, panel.width());
    let after = &model.report.after;
    let mut names = movement
        .changed_ranks()
        .iter()
        .map(|&rank| theme.clip(&after.keys.text(after.order()[rank]), width / 2))
        .peekable();
    let mut left = movement.changed.len();
    for row in 1..=rows {
        let mut line = String::new();
        let kept_for_count =
            |left: usize| if row == rows && left > 1 { grouped(left).len() + 2 } else { 0 };
        while let Some(name) = names
            .next_if(|name| theme.width(&line) + theme.width(name) + kept_for_count(left) < width)
        {
            line.extend([" ", &name]);
            left -= 1;
        }
        if row == rows && left > 0 {
            line += &format!(" +{}", grouped(left));
        }
        panel.row(&[span(line, theme.quiet())]);
        if left == 0 {
            return;
        }
    }
}

fn against_modulo(panel: &mut Panel, model: &Model, movement: &Movement) {
    let (theme, keys) = (panel.theme, model.report.key_count());
    let figure_width = grouped(keys).len() + 5;
    let rows = [
        (model.report.scheme().to_string(), movement.changed.len(), theme.text()),
        ("hash % N".into(), movement.moved_modulo(), theme.quiet()),
    ];
    for (name, moved, style) in rows {
        let share = model.report.fraction_of_keys(moved);
        let mut row = vec![span(format!(" {name:10}"), theme.text())];
        row.extend(
            Bar::plain(share, style).spans(panel.width().saturating_sub(12 + figure_width), &theme),
        );
        panel.split_row(
            &row,
            &[
                span(grouped(moved), theme.text()),
                span(format!(" {:>3}", percent(share)), theme.strong()),
            ],
        );
    }
}

fn inspected(panel: &mut Panel, model: &Model, movement: &Movement, key: &str) {
    let theme = panel.theme;
    let [from, to] = [&*movement.before, &*model.report.after].map(|spread| spread.server_of(key));
    let name = |server| model.server_span(server, &theme, LONGEST_NAME);
    let verdict = if from == to {
        vec![span(" stayed on ", theme.text()), name(to)]
    } else {
        vec![
            span(if movement.is_failure() { " " } else { " moved " }, theme.text()),
            name(from),
            span(" → ", theme.text()),
            name(to),
        ]
    };
    let (word, number) = (
        model.report.scheme().words.position,
        model.report.after.layout.number(model.report.after.key_named(key)),
    );
    let key = span(
        theme.clip(key, panel.width().saturating_sub(theme.width_of(&verdict))),
        theme.strong(),
    );
    panel.row(&[&[key], &verdict[..]].concat());
    panel.row(&[span(format!(" {word} {}", grouped(number)), theme.quiet())]);
}
