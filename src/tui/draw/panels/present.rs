//! Only a headline, in letters that the back row can read.

use font8x8::{BASIC_FONTS, UnicodeFonts};
use ratatui::style::Style;

use crate::text::percent;
use crate::tui::draw::canvas::span;
use crate::tui::draw::circle::headline;
use crate::tui::draw::picture::Picture;
use crate::tui::draw::sheet::Sheet;
use crate::tui::theme::glyph;

pub fn draw(sheet: &mut Sheet, picture: &Picture) {
    let (theme, analysis) = (sheet.theme, picture.analysis);
    let (text, style) = match (picture.movement, &picture.view.key) {
        (Some(movement), _) if analysis.key_count() > 0 => {
            (percent(analysis.fraction_of_keys(movement.moved.len())), theme.text())
        }
        (Some(movement), _) => (percent(movement.share.unwrap_or(0.0)), theme.text()),
        (None, Some(key)) => {
            let owner = picture.side.server_of(key);
            (
                owner.map_or("-".into(), |id| analysis.server(id).look.mark.to_string()),
                picture.style_of(owner, &theme),
            )
        }
        (None, None) => (analysis.key_count().to_string(), theme.text()),
    };
    let lines = headline(picture, &theme, sheet.width());
    let letters = large(&text, style, sheet, lines.len() + 1);
    (0..sheet.room().saturating_sub(letters.len() + lines.len() + 1) / 2).for_each(|_| sheet.gap());
    let width = sheet.width();
    for line in letters.iter().chain(&[Vec::new()]).chain(&lines) {
        let margin = span(" ".repeat(width.saturating_sub(theme.width_of(line)) / 2), theme.text());
        sheet.row(&[&[margin], &line[..]].concat());
    }
}

/// `text` as large as leaves `spare` rows on the sheet, or nothing if even the least is too large.
fn large(text: &str, style: Style, sheet: &Sheet, spare: usize) -> Vec<Vec<ratatui::text::Span<'static>>> {
    let letters: Vec<[u8; 8]> = text.chars().filter_map(|letter| BASIC_FONTS.get(letter)).collect();
    let scale =
        (sheet.width() / (8 * letters.len().max(1))).min(sheet.room().saturating_sub(spare) / 4).min(3);
    let dot =
        |x: usize, half_row: usize| letters[x / scale / 8][half_row / scale] >> (x / scale % 8) & 1 == 1;
    let cell = |x, row: usize| match (dot(x, row * 2), dot(x, row * 2 + 1)) {
        (false, false) => span(' ', style),
        _ if sheet.theme.ascii => span(glyph::FULL, style),
        (true, true) => span(' ', sheet.theme.negative(style)),
        (true, false) => span(glyph::LOWER_HALF, sheet.theme.negative(style)),
        (false, true) => span(glyph::LOWER_HALF, style),
    };
    (0..4 * scale).map(|row| (0..letters.len() * 8 * scale).map(|x| cell(x, row)).collect()).collect()
}
