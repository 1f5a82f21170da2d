//! A lookup step by step: the hash, the sorted array with each probe of the search, the winner.

use std::collections::BTreeSet;

use crate::scene::analysis::{Explanation, Visit};
use crate::scheme::Shape;
use crate::text::grouped;
use crate::tui::draw::canvas::span;
use crate::tui::draw::picture::Picture;
use crate::tui::draw::sheet::Sheet;
use crate::tui::theme::glyph;

pub fn draw(sheet: &mut Sheet, picture: &Picture) {
    let theme = sheet.theme;
    let Some(key) = &picture.view.key else {
        return sheet.paragraph("Press k to drop a key, or n to pick one.", theme.text());
    };
    let mut explanation = picture.analysis.explain(picture.side, key);
    explanation.verdict.iter_mut().for_each(|line| *line = picture.analysis.shortened(line));
    let text_height: usize =
        explanation.hashing.iter().chain(&explanation.verdict).map(|line| sheet.height_of(line, 0)).sum();
    let is_roomy = sheet.room() >= text_height + picture.side.layout.row_count().min(12) + 4;
    if is_roomy {
        sheet.heading(key, "");
    }
    explanation.hashing.iter().for_each(|line| sheet.paragraph(line, theme.text()));
    let verdict_height: usize = explanation.verdict.iter().map(|line| sheet.height_of(line, 0)).sum();
    let rows = sheet.room().saturating_sub(verdict_height + if is_roomy { 3 } else { 1 });
    if let Some(found) = explanation.located.row.filter(|_| rows > 0) {
        is_roomy.then(|| sheet.gap());
        array(sheet, picture, &explanation, found, rows);
        is_roomy.then(|| sheet.gap());
    }
    if picture.progress.walk >= 1.0 {
        explanation.verdict.iter().for_each(|line| sheet.paragraph(line, theme.strong()));
    }
}

fn array(sheet: &mut Sheet, picture: &Picture, explanation: &Explanation, found: usize, rows: usize) {
    let (theme, analysis, side) = (sheet.theme, picture.analysis, picture.side);
    let len = side.layout.row_count();
    let profile = side.cluster.settings.scheme.profile();
    let name = |index| analysis.shortened(&analysis.point_name(side, index));
    let label = |index: usize| if profile.shape == Shape::Points { index.to_string() } else { String::new() };
    match profile.shape {
        Shape::Points => sheet.heading(&format!("Sorted array of {}", grouped(len)), "probes"),
        Shape::Table => sheet.heading(&format!("Table of {}s", profile.position), ""),
        Shape::Remainder => sheet.heading("Table", ""),
    }
    // Where the array is longer than the screen, the rows that the lookup touches come first.
    let touched = (found..=found + explanation.ties.min(2))
        .chain(explanation.probes.iter().rev().map(|probe| probe.middle));
    let near =
        (1..=rows).flat_map(|distance| [found.checked_sub(distance), Some(found + distance)]).flatten();
    let mut shown = BTreeSet::new();
    for index in
        touched.chain(explanation.walk.iter().map(|stop| stop.arc)).chain(near).filter(|&index| index < len)
    {
        if shown.len() < rows {
            shown.insert(index);
        }
    }

    let widest = |text: &dyn Fn(usize) -> String| {
        shown.iter().map(|&index| theme.width(&text(index))).max().unwrap_or(0)
    };
    let (index_width, step_width) = (widest(&label), if explanation.probes.is_empty() { 0 } else { 9 });
    let spare = sheet.width().saturating_sub(index_width + step_width + 3);
    let name_width = widest(&|index| name(index))
        .min(spare.saturating_sub(widest(&|index| analysis.point_place(side, index))).max(spare / 3));
    let place_width = widest(&|index| analysis.point_place(side, index)).min(spare - name_width);
    let has_bounds = spare >= name_width + place_width + 2 * index_width + 10;
    let probes_shown = (picture.progress.walk * (explanation.probes.len() + 1) as f64) as usize;

    for &index in &shown {
        let server = side.layout.owner(index);
        let is_winner = index == found && picture.progress.walk >= 1.0;
        let lead = match explanation.walk.iter().find(|stop| stop.arc == index).map(|stop| stop.visit) {
            Some(Visit::Skipped) => glyph::SKIPPED,
            Some(Visit::Copy) if picture.progress.walk >= 1.0 => glyph::ARROWS[1],
            _ if is_winner => glyph::ARROWS[1],
            _ => ' ',
        };
        let probe =
            explanation.probes.iter().take(probes_shown).enumerate().find(|(_, probe)| probe.middle == index);
        let step = probe.map(|(step, probe)| {
            let bounds =
                if has_bounds { format!("in {}..{}  ", probe.low, probe.high) } else { String::new() };
            span(
                format!("{bounds}{} {}", step + 1, if probe.before_key { " < key" } else { ">= key" }),
                theme.strong(),
            )
        });
        let style = picture.style_of(server, &theme).bold();
        let place = theme.clip(&analysis.point_place(side, index), place_width);
        let padding = " ".repeat(place_width - theme.width(&place).min(place_width));
        let row = [
            span(lead, theme.strong()),
            span(format!("{:>index_width$} ", label(index)), theme.quiet()),
            span(
                format!("{padding}{place} "),
                if is_winner || probe.is_some() { theme.strong() } else { theme.quiet() },
            ),
            span(theme.clip(&name(index), name_width), if is_winner { theme.filled(style) } else { style }),
        ];
        sheet.split_row(&row, step.as_slice());
    }
}
