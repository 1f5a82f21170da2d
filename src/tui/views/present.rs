//! Only a headline, in letters that the back row can read.

use font8x8::{BASIC_FONTS, UnicodeFonts};
use ratatui::style::Style;

use super::view::View;
use crate::text::percent;
use crate::tui::draw::circle::headline;
use crate::tui::draw::{Panel, beside_ring, span};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

pub static VIEW: View =
    View::with_panel("Only the picture and a large headline", |canvas, model, stage| {
        beside_ring(canvas, model, stage, draw)
    });

fn draw(panel: &mut Panel, model: &Model) {
    let (theme, report) = (panel.theme, model.report);
    let (text, style) = match (model.movement, &model.view.key) {
        (Some(movement), _) if report.key_count() > 0 => {
            (percent(report.fraction_of_keys(movement.changed.len())), theme.text())
        }
        (Some(movement), _) => (percent(movement.share.unwrap_or(0.0)), theme.text()),
        (None, Some(key)) => {
            let owner = model.spread.server_of(key);
            (
                owner.map_or("-".into(), |id| report.server(id).look.mark.to_string()),
                model.style_of(owner, &theme),
            )
        }
        (None, None) => (report.key_count().to_string(), theme.text()),
    };
    let lines = headline(model, &theme, panel.width());
    let letters = large(&text, style, panel, lines.len() + 1);
    (0..panel.room().saturating_sub(letters.len() + lines.len() + 1) / 2).for_each(|_| panel.gap());
    let width = panel.width();
    for line in letters.iter().chain(&[Vec::new()]).chain(&lines) {
        let margin = span(" ".repeat(width.saturating_sub(theme.width_of(line)) / 2), theme.text());
        panel.row(&[&[margin], &line[..]].concat());
    }
}

/// `text` as large as leaves `spare` rows on the sheet, or nothing if even the least is too large.
fn large(
    text: &str,
    style: Style,
    panel: &Panel,
    spare: usize,
) -> Vec<Vec<ratatui::text::Span<'static>>> {
    let letters: Vec<[u8; 8]> = text.chars().filter_map(|letter| BASIC_FONTS.get(letter)).collect();
    let scale = (panel.width() / (8 * letters.len().max(1)))
        .min(panel.room().saturating_sub(spare) / 4)
        .min(3);
    let dot = |x: usize, half_row: usize| {
        letters[x / scale / 8][half_row / scale] >> (x / scale % 8) & 1 == 1
    };
    let cell = |x, row: usize| match (dot(x, row * 2), dot(x, row * 2 + 1)) {
        (false, false) => span(' ', style),
        _ if panel.theme.ascii => span(glyph::FULL, style),
        (true, true) => span(' ', panel.theme.negative(style)),
        (true, false) => span(glyph::LOWER_HALF, panel.theme.negative(style)),
        (false, true) => span(glyph::LOWER_HALF, style),
    };
    (0..4 * scale)
        .map(|row| (0..letters.len() * 8 * scale).map(|x| cell(x, row)).collect())
        .collect()
}
