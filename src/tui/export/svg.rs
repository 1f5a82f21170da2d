//! A frame as SVG. Blocks become rectangles, so that the ring depends on no font.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::cells::cells;
use crate::tui::theme::{Theme, glyph};

pub const CELL_WIDTH: f64 = 9.0;
pub const CELL_HEIGHT: f64 = 18.0;
const BASELINE: f64 = 14.0;

pub fn svg(frame: &Buffer, theme: &Theme) -> String {
    let body: String = (0..frame.area.height).map(|y| row(frame, y, theme) + "\n").collect();
    document(frame.area, theme, &body)
}

pub fn document(area: Rect, theme: &Theme, body: &str) -> String {
    let width = f64::from(area.width) * CELL_WIDTH;
    let height = f64::from(area.height) * CELL_HEIGHT;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-size=\"15\" shape-rendering=\"crispEdges\" \
         font-family=\"'DejaVu Sans Mono',Menlo,Consolas,monospace\" xml:space=\"preserve\">\n\
         <style>text {{ white-space: pre }}</style>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n{body}</svg>\n",
        theme.page_colours().1
    )
}

pub fn row(frame: &Buffer, y: u16, theme: &Theme) -> String {
    let page = theme.page_colours().1;
    let colours = |cell: &Cell| colours(cell, theme);
    let top = f64::from(y) * CELL_HEIGHT;
    let rect = |x: u16, [left, down, width, height]: [f64; 4], fill: &str, opacity: &str| {
        let x = (f64::from(x) + left) * CELL_WIDTH;
        let y = top + down * CELL_HEIGHT;
        let [width, height] = [width * CELL_WIDTH, height * CELL_HEIGHT];
        format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"{opacity}/>"#
        )
    };
    let row: Vec<(u16, &Cell)> = cells(frame, y).collect();
    let mut out = String::new();
    for run in row.chunk_by(|a, b| colours(a.1).1 == colours(b.1).1) {
        let ground = colours(run[0].1).1;
        if ground != page {
            out += &rect(run[0].0, [0.0, 0.0, width(run) / CELL_WIDTH, 1.0], &ground, "");
        }
    }
    // Glyphs of the picture stand alone, since a fallback font may give them any width.
    let is_prose = |cell: &Cell| {
        !cell.symbol().starts_with(|c| ('─'..='◿').contains(&c) || c == glyph::KEY_SMALL)
    };
    for run in row.chunk_by(|a, b| a.1.style() == b.1.style() && is_prose(a.1) && is_prose(b.1)) {
        let (x, cell) = run[0];
        let ink = colours(cell).0;
        out += &match block(cell.symbol()) {
            Some((shape, opacity)) => rect(x, shape, &ink, opacity),
            None => text(run, (f64::from(x) * CELL_WIDTH, top), &ink),
        };
    }
    out
}

pub fn width(run: &[(u16, &Cell)]) -> f64 {
    run.iter().map(|(_, cell)| cell.symbol().width().max(1)).sum::<usize>() as f64 * CELL_WIDTH
}

/// A run of cells in one style, from its top left corner, less the spaces at its ends.
pub fn text(run: &[(u16, &Cell)], (left, top): (f64, f64), ink: &str) -> String {
    let is_ink = |(_, cell): &(u16, &Cell)| cell.symbol() != " ";
    let Some((first, last)) = run.iter().position(is_ink).zip(run.iter().rposition(is_ink)) else {
        return String::new();
    };
    let [x, y] = [left + width(&run[..first]), top + BASELINE].map(|it| (it * 10.0).round() / 10.0);
    let run = &run[first..=last];
    let text: String = run.iter().map(|(_, cell)| cell.symbol()).collect();
    let text = html_escape::encode_text(&text);
    let weight =
        if run[0].1.modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
    let length = width(run);
    format!(r#"<text x="{x}" y="{y}" textLength="{length}" fill="{ink}"{weight}>{text}</text>"#)
}

/// The part of its cell that a block covers, as left, top, width and height, and its opacity.
pub fn block(symbol: &str) -> Option<([f64; 4], &'static str)> {
    let symbol = symbol.chars().next()?;
    let eighths = |blocks: [char; 8]| {
        blocks.iter().position(|&block| block == symbol).map(|index| (index + 1) as f64 / 8.0)
    };
    let from_right = glyph::FROM_RIGHT.iter().find(|(block, _)| *block == symbol);
    match (eighths(glyph::FROM_BOTTOM), eighths(glyph::FROM_LEFT), from_right) {
        (Some(height), ..) => Some(([0.0, 1.0 - height, 1.0, height], "")),
        (_, Some(width), _) => Some(([0.0, 0.0, width, 1.0], "")),
        (.., Some(&(_, width))) => Some(([1.0 - width, 0.0, width, 1.0], "")),

        _ => (symbol == glyph::LOST).then_some(([0.0, 0.125, 1.0, 0.875], r#" opacity=".3""#)),
    }
}

/// A cell's text and ground.
pub fn colours(cell: &Cell, theme: &Theme) -> (String, String) {
    let (page_text, page) = theme.page_colours();
    let text = hex(cell.fg).unwrap_or(page_text.into());
    let ground = hex(cell.bg).unwrap_or(page.into());
    if cell.modifier.contains(Modifier::REVERSED) { (ground, text) } else { (text, ground) }
}

pub fn hex(colour: Color) -> Option<String> {
    let Color::Indexed(index) = colour else { return None };
    // xterm's palette: 16 plain colours, a 6×6×6 cube, then 24 greys.
    let level = |step: u8| if step == 0 { 0 } else { 55 + step * 40 };
    let [red, green, blue] = match index {
        8 => [127; 3],
        0..8 => [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { 205 }),
        9..16 => [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { 255 }),
        16..232 => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => [8 + (index - 232) * 10; 3],
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}
