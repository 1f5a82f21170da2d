//! A column that panels write down, row by row.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::{Canvas, Target, blank, plain, span, strong};
use super::dial::Dial;
use crate::tui::theme::{Theme, glyph};

pub struct Panel<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    pub theme: Theme,
    /// The rows that are still free.
    free: Rect,
}

impl<'a, 'b> Panel<'a, 'b> {
    pub fn new(canvas: &'a mut Canvas<'b>, area: Rect) -> Self {
        Self { theme: canvas.theme, canvas, free: area }
    }

    pub fn width(&self) -> usize {
        self.free.width.into()
    }

    pub fn room(&self) -> usize {
        self.free.height.into()
    }

    /// The ring that was drawn beside it, if one was.
    pub fn dial(&self) -> Option<Dial> {
        self.canvas.drawn.dial
    }

    /// Keeps the last rows from being used, until they are released.
    pub fn reserve(&mut self, rows: usize) -> u16 {
        let rows = self.free.height.min(rows as u16);
        self.free.height -= rows;
        rows
    }

    pub fn release(&mut self, rows: u16) {
        self.free.height += rows;
    }

    /// Hands the next `rows` rows to something that draws for itself.
    pub fn inset(&mut self, rows: usize, draw: impl FnOnce(&mut Canvas, Rect)) {
        draw(self.canvas, Rect { height: self.free.height.min(rows as u16), ..self.free });
        self.skip(rows);
    }

    pub fn row(&mut self, spans: &[Span]) {
        self.split_row(spans, &[]);
    }

    /// A row that a click turns into `target`.
    pub fn clickable_row(&mut self, left: &[Span], right: &[Span], target: Target) {
        self.canvas.target(Rect { height: self.free.height.min(1), ..self.free }, target);
        self.split_row(left, right);
    }

    /// `right` ends at the right edge, and `left` has what remains.
    pub fn split_row(&mut self, left: &[Span], right: &[Span]) {
        self.canvas.drawn.is_cut |= self.free.height == 0;
        let row = Rect { height: self.free.height.min(1), ..self.free };
        let taken = if right.is_empty() { 0 } else { self.theme.width_of(right) + 1 };
        self.canvas.line(Rect { width: self.width().saturating_sub(taken) as u16, ..row }, left);
        self.canvas.right(row, right);
        self.gap();
    }

    pub fn heading(&mut self, title: &str, note: &str) {
        let note = [span(note, self.theme.quiet())];
        let fits = self.theme.width(title) + self.theme.width_of(&note) < self.width()
            && !note[0].content.is_empty();
        self.split_row(&[strong(title)], if fits { &note } else { &[] });
    }

    pub fn gap(&mut self) {
        self.skip(1);
    }

    pub fn gap_if(&mut self, is_wanted: bool) {
        self.skip(is_wanted.into());
    }

    pub fn skip(&mut self, rows: usize) {
        let step = self.room().min(rows) as u16;
        self.free = Rect { y: self.free.y + step, height: self.free.height - step, ..self.free };
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        self.item(&[], text, style);
    }

    /// A paragraph that hangs from `lead`.
    pub fn item(&mut self, lead: &[Span], text: &str, style: Style) {
        let indent = self.theme.width_of(lead);
        let mut lead = lead.to_vec();
        for line in self.theme.wrap(text, self.width().saturating_sub(indent)) {
            lead.push(span(line, style));
            self.row(&lead);
            lead = vec![blank(indent)];
        }
    }

    /// An aside, left out if it does not fit whole.
    pub fn note(&mut self, text: &str) {
        let height = self.height_of(text, 0);
        self.gap_if(height < self.room());
        if height <= self.room() {
            self.paragraph(text, self.theme.quiet());
        }
    }

    pub fn height_of(&self, text: &str, indent: usize) -> usize {
        self.theme.wrap(text, self.width().saturating_sub(indent)).len()
    }
}

/// A horizontal bar. Lengths are fractions of its width.
pub struct Bar {
    pub length: f64,
    /// The length before a change: what was lost is shaded, and what was gained has plus signs.
    pub was: f64,
    pub tick: Option<f64>,
    pub style: Style,
}

impl Bar {
    pub fn plain(length: f64, style: Style) -> Self {
        Self { length, was: length, tick: None, style }
    }

    pub fn spans(&self, width: usize, theme: &Theme) -> Vec<Span<'static>> {
        let cells = |length: f64| length.clamp(0.0, 1.0) * width as f64;
        let length = cells(self.length);
        let was = cells(self.was);
        let tick = self.tick.map(|tick| (cells(tick) as usize).min(width.saturating_sub(1)));
        let at = |cell: usize| {
            let middle = cell as f64 + 0.5;
            match (middle <= length, middle <= was) {
                (true, _) if tick == Some(cell) && !theme.ascii => {
                    span(glyph::FAIR, theme.filled(self.style))
                }
                _ if tick == Some(cell) => strong(glyph::FAIR),
                (true, true) => span(glyph::BAR, self.style),
                (true, false) if theme.ascii => span(glyph::GAINED, self.style),
                (true, false) => span(glyph::GAINED, theme.filled(self.style)),
                (false, true) => span(glyph::LOST, self.style),
                // A little is not nothing.
                _ if cell == 0 && length > 0.0 && !theme.ascii => {
                    span(glyph::FROM_LEFT[1], self.style)
                }
                _ => plain(' '),
            }
        };
        (0..width).map(at).collect()
    }
}
