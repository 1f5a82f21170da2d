//! What a change moved: the flows, the keys by name, and what modulo would have done.

use super::server_span;
use crate::scene::Change;
use crate::scene::analysis::{Flow, Movement};
use crate::scheme::Scheme;
use crate::text::{counted, grouped, percent};
use crate::tui::draw::Target;
use crate::tui::draw::canvas::span;
use crate::tui::draw::picture::Picture;
use crate::tui::draw::sheet::{Bar, Sheet};
use crate::tui::theme::glyph;

const LONGEST_NAME: usize = 8;

/// Shares the room among its parts, the most telling first.
pub fn summary(sheet: &mut Sheet, picture: &Picture, movement: &Movement) {
    let analysis = picture.analysis;
    let change = analysis.moment.highlight.as_ref().map(|highlight| &highlight.change);
    let has_modulo =
        analysis.key_count() > 0 && matches!(change, Some(Change::Servers { .. } | Change::Hash(_)));
    let has_modulo = has_modulo && analysis.scheme() != Scheme::Modulo && sheet.room() >= 3;
    let has_copies = analysis.key_count() > 0 && !matches!(change, Some(Change::Down(_) | Change::Up(_)));
    let copies = has_copies.then(|| movement.copies()).flatten();
    let mut spare = sheet.room() - if has_modulo { 3 } else { 0 };
    let mut grant = |wanted: usize, least: usize| {
        let granted = if spare >= least { wanted.min(spare) } else { 0 };
        spare -= granted;
        granted
    };
    let copy_rows = grant(usize::from(copies.is_some()) * 2, 2);
    let flow_rows = grant(if movement.flows.is_empty() { 0 } else { movement.flows.len().min(3) + 2 }, 3);
    let key_rows = grant(usize::from(picture.view.key.is_some()) * 3, 3);
    let flow_rows =
        flow_rows + if flow_rows > 0 { grant(movement.flows.len().clamp(3, 12) - 3, 1) } else { 0 };
    let modulo_heading = grant(has_modulo.into(), 1) > 0;
    let name_rows = grant(8, 1);

    if flow_rows > 0 {
        sheet.gap();
        flows(sheet, picture, movement, flow_rows - 2);
        some_names(sheet, picture, movement, name_rows);
    }
    if let Some(copies) = copies.filter(|_| copy_rows > 0) {
        sheet.gap();
        sheet.split_row(
            &[span("Copies to make", sheet.theme.strong())],
            &[span(grouped(copies), sheet.theme.strong())],
        );
    }
    if has_modulo {
        sheet.gap();
        if modulo_heading {
            sheet.heading("Same keys, same change", "moved");
        }
        against_modulo(sheet, picture, movement);
    }
    if let Some(key) = picture.view.key.as_ref().filter(|_| key_rows > 0) {
        sheet.gap();
        inspected(sheet, picture, movement, key);
    }
}

fn flows(sheet: &mut Sheet, picture: &Picture, movement: &Movement, rows: usize) {
    let theme = sheet.theme;
    let shown = if movement.flows.len() > rows { if rows > 3 { rows - 1 } else { rows } } else { rows };
    let hidden = movement.flows.len().saturating_sub(shown);
    sheet.heading(
        if movement.is_failure() { "Affected" } else { "Moved" },
        &if hidden > 0 {
            format!("{shown} of {}", counted(movement.flows.len(), "flow"))
        } else {
            "keys".into()
        },
    );
    let longest_name = LONGEST_NAME.max(sheet.width() / 3);
    let route = |flow: &Flow| {
        let [from, to] =
            [flow.from, flow.to].map(|server| server_span(picture, server, &theme, longest_name));
        vec![span(' ', theme.text()), from, span(" → ", theme.text()), to]
    };
    let flows = &movement.flows[..shown.min(movement.flows.len())];
    let route_width = flows.iter().map(|flow| theme.width_of(&route(flow))).max().unwrap_or(0) + 1;
    let bar_width = sheet.width().saturating_sub(route_width + grouped(flows[0].keys).len() + 1);
    for flow in flows {
        let mut row = route(flow);
        row.push(span(" ".repeat(route_width - theme.width_of(&row)), theme.text()));
        let dots = (flow.keys * bar_width).div_ceil(flows[0].keys.max(bar_width));
        row.push(span(String::from(glyph::KEY_MOVED).repeat(dots), picture.style_of(flow.to, &theme)));
        sheet.split_row(&row, &[span(grouped(flow.keys), theme.strong())]);
    }
    if hidden > 0 && shown < rows {
        let rest: usize = movement.flows[shown..].iter().map(|flow| flow.keys).sum();
        sheet.split_row(&[span(" the others", theme.quiet())], &[span(grouped(rest), theme.strong())]);
    }
}

/// As many moved keys as fit in `rows`.
fn some_names(sheet: &mut Sheet, picture: &Picture, movement: &Movement, rows: usize) {
    let (theme, width) = (sheet.theme, sheet.width());
    let mut names = movement
        .moved
        .iter()
        .map(|rank| theme.clip(&picture.analysis.after.keys.text(rank), width / 2))
        .peekable();
    let mut left = movement.moved.len();
    for row in 1..=rows {
        let mut line = String::new();
        let kept_for_count = |left: usize| if row == rows && left > 1 { grouped(left).len() + 2 } else { 0 };
        while let Some(name) =
            names.next_if(|name| theme.width(&line) + theme.width(name) + kept_for_count(left) < width)
        {
            line.extend([" ", &name]);
            left -= 1;
        }
        if row == rows && left > 0 {
            line += &format!(" +{}", grouped(left));
        }
        sheet.row(&[span(line, theme.quiet())]);
        if left == 0 {
            return;
        }
    }
}

fn against_modulo(sheet: &mut Sheet, picture: &Picture, movement: &Movement) {
    let (theme, keys) = (sheet.theme, picture.analysis.key_count());
    let figure_width = grouped(keys).len() + 5;
    let rows = [
        (picture.analysis.scheme().to_string(), movement.moved.len(), theme.text()),
        ("hash % N".into(), movement.moved_modulo(), theme.quiet()),
    ];
    for (name, moved, style) in rows {
        let share = picture.analysis.fraction_of_keys(moved);
        let mut row = vec![span(format!(" {name:10}"), theme.text())];
        row.extend(Bar::plain(share, style).spans(sheet.width().saturating_sub(12 + figure_width), &theme));
        sheet.split_row(
            &row,
            &[span(grouped(moved), theme.text()), span(format!(" {:>3}", percent(share)), theme.strong())],
        );
    }
}

fn inspected(sheet: &mut Sheet, picture: &Picture, movement: &Movement, key: &str) {
    let theme = sheet.theme;
    let [from, to] = [&*movement.before, &*picture.analysis.after].map(|side| side.server_of(key));
    let name = |server| server_span(picture, server, &theme, LONGEST_NAME);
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
    let (word, number) =
        (picture.analysis.scheme().profile().position, picture.analysis.after.layout.locate(key).number);
    let key = span(theme.clip(key, sheet.width().saturating_sub(theme.width_of(&verdict))), theme.strong());
    sheet.row(&[&[key], &verdict[..]].concat());
    sheet.row(&[span(format!(" {word} {}", grouped(number)), theme.quiet())]);
}

/// Every moved key, a page at a time. The page follows the inspected key.
pub fn names(sheet: &mut Sheet, picture: &Picture) {
    let (theme, after) = (sheet.theme, &picture.analysis.after);
    let Some(movement) = picture.movement else {
        return sheet.paragraph("Nothing has moved yet. Press a to add a server.", theme.text());
    };
    let rows = sheet.room().saturating_sub(2).max(1);
    let inspected = picture
        .view
        .key
        .as_ref()
        .and_then(|key| after.keys.rank_of(key))
        .filter(|&rank| movement.moved.contains(rank));
    let first = inspected.map_or(0, |rank| movement.moved.count_below(rank) / rows * rows);
    let last = (first + rows).min(movement.moved.len());
    let range = if last > 0 {
        format!("{}-{} of {}", grouped(first + 1), grouped(last), grouped(movement.moved.len()))
    } else {
        "none".into()
    };
    sheet.heading(if movement.is_failure() { "Affected keys" } else { "Moved keys" }, &range);
    for rank in (first..last).filter_map(|n| movement.moved.nth(n)) {
        let key = after.keys.text(rank);
        let [from, to] = [&movement.before, after]
            .map(|side| server_span(picture, side.server_of(&key), &theme, LONGEST_NAME));
        let style = if Some(rank) == inspected { theme.chip() } else { theme.text() };
        sheet.clickable_row(
            &[span(' ', theme.text()), span(&key, style)],
            &[from, span(" → ", theme.text()), to],
            Target::Key(key.clone()),
        );
    }
    sheet.note("n and p step through them.");
}
