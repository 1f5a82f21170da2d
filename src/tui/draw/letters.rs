//! Letters that the back row can read.

use font8x8::{BASIC_FONTS, UnicodeFonts};
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::span;
use super::panel::Panel;
use crate::tui::theme::glyph;

/// `text` as large as leaves `spare` rows on the sheet, or nothing if even the least is too large.
pub fn large(text: &str, style: Style, panel: &Panel, spare: usize) -> Vec<Vec<Span<'static>>> {
    let letters: Vec<[u8; 8]> = text.chars().filter_map(|letter| BASIC_FONTS.get(letter)).collect();
    let columns = 8 * letters.len();
    let rows = panel.room().saturating_sub(spare);
    let scale = (panel.width() / columns.max(8)).min(rows / 4).min(3);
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
    (0..4 * scale).map(|row| (0..columns * scale).map(|x| cell(x, row)).collect()).collect()
}
