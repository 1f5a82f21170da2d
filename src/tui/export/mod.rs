//! Frames outside a terminal: plain text, ANSI, SVG, animated SVG and HTML.

mod cells;
mod figure;
mod film;
mod handout;
mod svg;

use cells::cells;
use crossterm::style::{ContentStyle, Stylize};
pub use figure::figure_svg;
pub use film::animated_svg;
pub use handout::handout;
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
pub use svg::svg;

pub fn text(frame: &Buffer) -> String {
    let line = |y| {
        cells(frame, y).map(|(_, cell)| cell.symbol()).collect::<String>().trim_end().to_owned()
            + "\n"
    };
    (0..frame.area.height).map(line).collect()
}

pub fn ansi(frame: &Buffer) -> String {
    crossterm::style::force_color_output(true);
    let mut out = String::new();
    for y in 0..frame.area.height {
        let row: Vec<&Cell> = cells(frame, y).map(|(_, cell)| cell).collect();
        for run in row.chunk_by(|a, b| a.style() == b.style()) {
            let colour = |colour: Color| (colour != Color::Reset).then(|| colour.into_crossterm());
            let mut style = ContentStyle {
                foreground_color: colour(run[0].fg),
                background_color: colour(run[0].bg),
                ..Default::default()
            };
            let has = |modifier| run[0].modifier.contains(modifier);
            style = if has(Modifier::BOLD) { style.bold() } else { style };
            style = if has(Modifier::REVERSED) { style.reverse() } else { style };
            let text: String = run.iter().map(|cell| cell.symbol()).collect();
            out += &style.apply(text).to_string();
        }
        out.push('\n');
    }
    out
}
