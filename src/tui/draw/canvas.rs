//! Putting text and glyphs on the screen, always clipped and always printable.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::dial::Dial;
use crate::ring::Span as Positions;
use crate::tui::theme::Theme;

/// A table cuts no name shorter than this.
const SHORTEST_NAME: u16 = 11;

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub drawn: Drawn,
}

/// What a frame put where.
#[derive(Debug, Default)]
pub struct Drawn {
    pub area: Rect,
    pub cursor: Option<Position>,
    pub help_pages: usize,

    /// Whether some text found no room.
    pub is_cut: bool,
    /// Whether a view has work left, and wants to be drawn again.
    pub is_unfinished: bool,
    pub dial: Option<Dial>,
    /// The ring's marks: the position that each stands for, and its cells.
    pub marks: Vec<(u64, Rect)>,
    /// The cells of the inspected key's walk in order, and last a cell of the mark that it reached.
    pub walk: Vec<Position>,
    /// For a picture of true shapes: the curves, which then leave their cells empty.
    pub sectors: Option<Vec<Sector>>,
    /// Cells that stand for an exact point, in columns and rows.
    pub anchors: Vec<(Rect, (f64, f64))>,
    pub targets: Vec<(Rect, Target)>,
}

/// A stretch of a ring.
#[derive(Debug, Clone)]
pub struct Sector {
    /// In columns and rows. A figure may have several rings.
    pub centre: (f64, f64),
    pub turns: Range<f64>,
    pub radii: Range<f64>,
    pub style: Style,
}

/// What a click lands on.
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Server(String),
    Key(String),
    Positions(Positions),
}

impl Drawn {
    pub fn target_at(&self, at: Position) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.contains(at)).map(|(_, target)| target.clone())
    }
}

pub fn span(text: impl ToString, style: Style) -> Span<'static> {
    Span::styled(text.to_string(), style)
}

pub fn plain(text: impl ToString) -> Span<'static> {
    Span::raw(text.to_string())
}

pub fn strong(text: impl ToString) -> Span<'static> {
    span(text, Theme::STRONG)
}

pub fn blank(width: usize) -> Span<'static> {
    plain(" ".repeat(width))
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { drawn: Drawn { area: buffer.area, ..Drawn::default() }, buffer, theme }
    }

    pub fn glyph(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.reset();
            cell.set_symbol(&self.theme.printable(glyph.encode_utf8(&mut [0; 4]))).set_style(style);
        }
    }

    /// A cell of a curve. Where curves are true shapes, it only keeps other things off the cell.
    pub fn trace(&mut self, at: Position, glyph: char, style: Style) {
        match self.drawn.sectors {
            Some(_) => self.glyph(at, ' ', self.theme.strong()),
            None => self.glyph(at, glyph, style),
        }
    }

    /// Whether the cells are on `within` and empty, with an empty one on either side.
    pub fn has_room(&self, area: Rect, within: Rect) -> bool {
        let spaced = Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area };
        within.intersection(area) == area
            && spaced.intersection(within).positions().all(|at| self.is_blank(at))
    }

    /// Rows of cells in columns that are as wide as they need be, `gap` apart. Without the room,
    /// the names in the first column give way, and then whole columns: a cut figure would be false.
    pub fn table(&mut self, area: Rect, rows: &[Vec<Line>], gap: u16, row_height: u16) {
        let theme = self.theme;
        let area = area.intersection(self.buffer.area);
        let mut widths = theme.column_widths(rows);
        let Some(&names) = widths.first() else { return };
        let excess = theme.table_width(rows, gap).saturating_sub(area.width);
        widths[0] = names.saturating_sub(excess).max(names.min(SHORTEST_NAME));
        while widths.iter().map(|width| width + gap).sum::<u16>() > area.width + gap {
            widths.pop();
        }
        let cell = |(line, &width): (&Line, &u16)| {
            let spans = line.iter().map(|it| span(theme.clip(&it.content, width.into()), it.style));
            Line { spans: spans.collect(), alignment: line.alignment, style: line.style }
        };
        let row = |row: &Vec<Line>| Row::new(row.iter().zip(&widths).map(cell)).height(row_height);
        let table = Table::new(rows.iter().map(row), widths.clone());
        table.column_spacing(gap).render(area, self.buffer);
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        area.positions().for_each(|at| self.glyph(at, ' ', style));
    }

    pub fn is_blank(&self, at: Position) -> bool {
        self.buffer.cell(at).is_some_and(|cell| *cell == ratatui::buffer::Cell::EMPTY)
    }

    /// Writes `spans` on the first row of `area`, and ends in an ellipsis if they are too long.
    pub fn line(&mut self, area: Rect, spans: &[Span]) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for span in spans {
            let room = usize::from(area.right() - x);
            let text = self.theme.clip(&span.content, room);
            x = self.buffer.set_stringn(x, area.y, text, room, span.style).0;
        }
    }

    pub fn centred(&mut self, area: Rect, spans: &[Span]) {
        let margin = usize::from(area.width).saturating_sub(self.theme.width_of(spans)) as u16 / 2;
        self.line(Rect { x: area.x + margin, width: area.width - margin, ..area }, spans);
    }

    pub fn right(&mut self, area: Rect, spans: &[Span]) {
        let margin = usize::from(area.width).saturating_sub(self.theme.width_of(spans)) as u16;
        self.line(Rect { x: area.x + margin, width: area.width - margin, ..area }, spans);
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.drawn.targets.push((area, target));
    }
}

pub fn cell(at: Position) -> Rect {
    Rect::new(at.x, at.y, 1, 1)
}

impl Theme {
    pub fn width(&self, text: &str) -> usize {
        self.printable(text).width()
    }

    pub fn width_of(&self, spans: &[Span]) -> usize {
        spans.iter().map(|span| self.width(&span.content)).sum()
    }

    fn column_widths(&self, rows: &[Vec<Line>]) -> Vec<u16> {
        let widest = |column: usize| {
            rows.iter().filter_map(|row| Some(self.width_of(&row.get(column)?.spans) as u16)).max()
        };
        (0..).map_while(widest).collect()
    }

    pub fn table_width(&self, rows: &[Vec<Line>], gap: u16) -> u16 {
        self.column_widths(rows).iter().map(|width| width + gap).sum::<u16>().saturating_sub(gap)
    }

    /// The widest gap up to `most` that lets the table fit in `width`, or else one column.
    pub fn table_gap(&self, rows: &[Vec<Line>], most: u16, width: u16) -> u16 {
        (1..=most).rfind(|&gap| self.table_width(rows, gap) <= width).unwrap_or(1)
    }

    /// Printable text of at most `width` columns, cut between graphemes.
    pub fn clip(&self, text: &str, width: usize) -> String {
        let text = self.printable(text);
        if text.width() <= width {
            return text.into_owned();
        }
        let mut used = 0;
        let fits = |grapheme: &&str| {
            used += grapheme.width();
            used < width
        };
        let kept: String = text.graphemes(true).take_while(fits).collect();
        kept + &self.printable(if width > 0 { "…" } else { "" })
    }

    /// The longest end of `text` that takes at most `width` columns.
    pub fn ending<'a>(&self, text: &'a str, width: usize) -> &'a str {
        let starts = text.char_indices().rev().map(|(at, _)| at).take(width * 4);
        let start = starts.take_while(|&at| self.width(&text[at..]) <= width).last();
        &text[start.unwrap_or(text.len())..]
    }

    /// Like `clip`, but it keeps the end, where names such as `10.0.0.1:7001` differ.
    pub fn clip_start(&self, text: &str, width: usize) -> String {
        if self.width(text) <= width {
            return text.into();
        }
        format!("…{}", self.ending(text, width.saturating_sub(1)))
    }

    /// Printable text of exactly `width` columns.
    pub fn padded(&self, text: &str, width: usize) -> String {
        let text = self.clip(text, width);
        let padding = " ".repeat(width.saturating_sub(text.width()));
        text + &padding
    }

    pub fn wrap(&self, text: &str, width: usize) -> Vec<String> {
        let options = textwrap::Options::new(width.max(1))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&self.printable(text), options).into_iter().map(String::from).collect()
    }
}
