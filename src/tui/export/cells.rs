//! Reading a frame back.

use ratatui::buffer::{Buffer, Cell};
use unicode_width::UnicodeWidthStr;

/// A row's cells with their columns, less those that a wide character hides.
pub fn cells(frame: &Buffer, y: u16) -> impl Iterator<Item = (u16, &Cell)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let x = next;
        let cell = frame.cell((x, y))?;
        next += cell.symbol().width().max(1) as u16;
        Some((x, cell))
    })
}
