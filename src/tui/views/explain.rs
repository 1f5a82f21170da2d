//! A lookup step by step: the hash, the sorted array with each probe of the search, the winner.

use super::view::View;
use crate::scheme::{Explanation, Probe, Shape, Visit};
use crate::text::grouped;
use crate::tui::draw::{Panel, beside_picture, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

pub static VIEW: View =
    View::with_panel("One key's lookup, step by step", |canvas, model, stage| {
        beside_picture(canvas, model, stage, draw)
    });

fn draw(panel: &mut Panel, model: &Model) {
    let theme = panel.theme;
    let Some(key) = &model.view.key else {
        return panel
            .paragraph(model.on_screen("Press k to drop a key, or n to pick one."), theme.text());
    };
    let explanation = model.spread.layout.explain(model.spread.key_named(key));
    let hashing = model.spread.layout.space.steps(key);
    let verdict: Vec<String> = explanation.verdict.iter().map(|line| line.short()).collect();
    let text_height: usize =
        hashing.iter().chain(&verdict).map(|line| panel.height_of(line, 0)).sum();
    let is_roomy =
        panel.room() >= text_height + model.spread.layout.placement.row_count().min(12) + 4;
    if is_roomy {
        panel.heading(key, "");
    }
    hashing.iter().for_each(|line| panel.paragraph(line, theme.text()));
    let verdict_height: usize = verdict.iter().map(|line| panel.height_of(line, 0)).sum();
    let rows = panel.room().saturating_sub(verdict_height + if is_roomy { 3 } else { 1 });
    if rows > 0
        && let Some(found) = explanation.row
    {
        panel.gap_if(is_roomy);
        array(panel, model, &explanation, found, rows);
        panel.gap_if(is_roomy);
    }
    if model.progress.walk >= 1.0 {
        verdict.iter().for_each(|line| panel.paragraph(line, theme.strong()));
    }
}

fn array(panel: &mut Panel, model: &Model, explanation: &Explanation, found: usize, rows: usize) {
    let theme = panel.theme;
    let spread = model.spread;
    let len = spread.layout.placement.row_count();
    let scheme = spread.cluster.scheme;
    let name = |index| spread.layout.row(index).name.short();
    // In a narrow panel a long array's indexes give way to its positions.
    let has_indexes = scheme.shape == Shape::Points && (len <= 10 || panel.width() > 36);
    let label = |index: usize| {
        if has_indexes { index.to_string() } else { String::new() }
    };
    match scheme.shape {
        Shape::Points => panel.heading(&format!("Sorted array of {}", grouped(len)), "probes"),
        Shape::Table => panel.heading(&format!("Table of {}s", scheme.words.position), ""),
        Shape::Scattered => panel.heading("Table", ""),
    }
    // Where the array is longer than the screen, the rows that the lookup touches come first.
    let mut wanted = Vec::from_iter(found..=found + explanation.ties.min(2));
    wanted.extend(explanation.probes.iter().rev().map(|probe| probe.middle));
    wanted.extend(explanation.walk.iter().map(|stop| stop.arc));
    wanted.extend((1..=rows).flat_map(|distance| [found.wrapping_sub(distance), found + distance]));
    let mut shown = Vec::new();
    for index in wanted {
        if index < len && shown.len() < rows && !shown.contains(&index) {
            shown.push(index);
        }
    }
    shown.sort_unstable();

    let widest = |text: &dyn Fn(usize) -> String| {
        shown.iter().map(|&index| theme.width(&text(index))).max().unwrap_or(0)
    };
    let index_width = widest(&label);
    let step_width = if explanation.probes.is_empty() { 0 } else { 9 };
    let spare = panel.width().saturating_sub(index_width + step_width + 3);
    let name_width = widest(&|index| name(index))
        .min(spare.saturating_sub(widest(&|index| spread.layout.row(index).place)).max(spare / 3));
    let place_width = widest(&|index| spread.layout.row(index).place).min(spare - name_width);
    let has_bounds = spare >= name_width + place_width + 2 * index_width + 10;
    let probes_shown = (model.progress.walk * (explanation.probes.len() + 1) as f64) as usize;

    for &index in &shown {
        let server = spread.layout.row(index).owner;
        let is_winner = index == found && model.progress.walk >= 1.0;
        let stop = explanation.walk.iter().find(|stop| stop.arc == index);
        let lead = match stop.map(|stop| stop.visit) {
            Some(Visit::Skipped(_)) => glyph::SKIPPED,
            Some(Visit::Copy) if model.progress.walk >= 1.0 => glyph::ARROWS[1],
            _ if is_winner => glyph::ARROWS[1],
            _ => ' ',
        };
        let mut probes = explanation.probes.iter().take(probes_shown).zip(1..);
        let probe = probes.find(|(probe, _)| probe.middle == index);
        let step = probe.map(|(Probe { low, high, before_key, .. }, step)| {
            let bounds = if has_bounds { format!("in {low}..{high}  ") } else { String::new() };
            strong(format!("{bounds}{step} {} key", if *before_key { " <" } else { ">=" }))
        });
        let style = model.style_of(server).bold();
        let place = theme.clip(&spread.layout.row(index).place, place_width);
        let padding = " ".repeat(place_width - theme.width(&place).min(place_width));
        let is_touched = is_winner || probe.is_some();
        let name_style = if is_winner { theme.filled(style) } else { style };
        let row = [
            strong(lead),
            span(format!("{:>index_width$} ", label(index)), theme.quiet()),
            span(padding + &place + " ", if is_touched { theme.strong() } else { theme.quiet() }),
            span(theme.clip(&name(index), name_width), name_style),
        ];
        panel.split_row(&row, step.as_slice());
    }
}
