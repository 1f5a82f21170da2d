//! The misses over time, with the database's limit and a mark for each change.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;

use super::side::Side;
use crate::servers::Piece;
use crate::sim::traffic::{Event, Outcome, Traffic};
use crate::text::{grouped, rounded};
use crate::tui::draw::{Canvas, plain, span};
use crate::tui::theme::{Theme, glyph};

/// The columns for the figures on the left.
const GUTTER: u16 = 6;
/// The chart scrolls once a column would hold more seconds, unless that loses the last change.
const SECONDS_PER_COLUMN: u32 = 4;
/// The calm that is shown before the last change.
const LEAD: u32 = 5;

/// The axes, which both sides share.
pub struct Chart<'a> {
    limit: u32,
    peak: u32,
    seconds: Range<u32>,
    /// Counted in half seconds, since a short history gets two columns a second.
    halves_per_column: u32,
    changes: Vec<&'a Event>,
}

impl<'a> Chart<'a> {
    pub fn new(traffic: &'a Traffic, sides: &[Side], now: u32, width: u16) -> Self {
        let columns = u32::from(width.saturating_sub(GUTTER + 1)).max(1);
        let events = traffic.timeline.events.iter().skip(1);
        let mut changes: Vec<&Event> = events.filter(|event| event.second <= now).collect();
        let last_change = changes.last().map_or(now, |event| event.second.saturating_sub(LEAD));
        let first = now.saturating_sub(columns * SECONDS_PER_COLUMN).min(last_change);
        let per_column = (now - first).div_ceil(columns).max(1);
        // Columns keep their seconds as the chart scrolls, so that the bars keep their heights.
        let first = first - first % per_column;
        changes.retain(|event| event.second >= first);
        let peak = |side: &Side| worst(&side.outcome, first..now);
        Self {
            limit: traffic.database,
            peak: sides.iter().map(peak).max().unwrap_or(0),
            seconds: first..now,
            halves_per_column: if 2 * now <= columns { 1 } else { 2 * per_column },
            changes,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, outcome: &Outcome, area: Rect) {
        let theme = canvas.theme;
        let [gutter, plot] = Layout::horizontal([Length(GUTTER), Fill(1)]).areas(area);
        let axis_rows = if self.changes.len() > 1 && area.height >= 8 { 2 } else { 1 };
        let [bars, axis] = Layout::vertical([Fill(1), Length(axis_rows)]).areas(plot);
        if bars.is_empty() {
            return;
        }
        let (per_row, limit_row) = self.scale(bars.height);
        let row = |area: Rect, up: u16| Rect { y: bars.bottom() - 1 - up, height: 1, ..area };
        let figure = |misses: u32, style| [span(format!("{} ", rounded(misses.into())), style)];

        let line = if theme.ascii { "_" } else { "▁" }.repeat(bars.width.into());
        canvas.line(row(bars, limit_row), &[plain(line)]);
        let peak = worst(outcome, self.seconds.clone());
        if peak > 0 {
            let up = ((f64::from(peak) / per_row).ceil() as u16).clamp(1, bars.height) - 1;
            canvas.right(row(gutter, up), &figure(peak, self.style_of(peak, &theme)));
        }
        canvas.fill(row(gutter, limit_row), theme.text());
        canvas.right(row(gutter, limit_row), &figure(self.limit, theme.strong()));

        for (index, column) in (0..).zip(bars.columns()) {
            let misses = worst(outcome, self.seconds_of(index));
            bar(canvas, column, f64::from(misses) / per_row, self.style_of(misses, &theme));
        }
        if limit_row + 3 < bars.height {
            label(canvas, row(bars, bars.height - 1), &["misses a second", "misses/s"]);
            label(canvas, row(bars, limit_row + 1), &["database limit", "limit"]);
        } else if limit_row + 1 < bars.height {
            label(canvas, row(bars, limit_row + 1), &["limit in misses/s", "limit"]);
        }
        let unit = if self.seconds.start < 1000 { " s" } else { "" };
        let start = format!("{}{unit} ", rounded(self.seconds.start.into()));
        canvas.right(Rect { y: axis.y, ..gutter }, &[span(start, theme.quiet())]);
        self.draw_axis(canvas, axis);
    }

    /// The misses that a row stands for, and the row that rests on the limit.
    fn scale(&self, height: u16) -> (f64, u16) {
        let [limit, peak, rows] = [self.limit, self.peak, height.into()].map(f64::from);
        // The limit lies on the edge between two rows, so that its line is in its true place.
        let rows_below = (rows * limit / peak.max(limit * 1.5)).floor();
        let per_row = if rows_below > 0.0 { limit / rows_below } else { peak.max(limit) / rows };
        (per_row, rows_below as u16)
    }

    fn style_of(&self, misses: u32, theme: &Theme) -> Style {
        if misses > self.limit { theme.alarm() } else { theme.quiet() }
    }

    fn seconds_of(&self, column: u32) -> Range<u32> {
        let start = self.seconds.start + column * self.halves_per_column / 2;
        start..self.seconds.end.min(start + self.halves_per_column.div_ceil(2))
    }

    fn column_of(&self, second: u32) -> u16 {
        ((second - self.seconds.start) * 2 / self.halves_per_column) as u16
    }

    /// The line of seconds. Every change gets its mark, and the latest choose their words' places.
    fn draw_axis(&self, canvas: &mut Canvas, axis: Rect) {
        let theme = canvas.theme;
        let x_of = |event: &Event| axis.x + self.column_of(event.second).min(axis.width - 1);
        let mut marks: Vec<&Event> = self.changes.iter().copied().rev().collect();
        marks.dedup_by_key(|event| x_of(event));
        for event in &marks {
            let at = Position::new(x_of(event), axis.y);
            canvas.glyph(at, glyph::ARROWS[0], style_of_change(event, &theme));
        }
        for event in &marks {
            name_change(canvas, event, x_of(event), axis);
        }
        let line = Rect { height: 1, ..axis };
        let end = self.seconds.start + u32::from(axis.width) * self.halves_per_column / 2;
        let labelled = label(canvas, line, &[&format!("{} s", grouped(end))]);
        for at in (Rect { width: line.width - labelled, ..line }).positions() {
            if canvas.is_blank(at) {
                canvas.glyph(at, glyph::RULE, theme.grey());
            }
        }
    }
}

/// Writes a change's words after its mark at `x`, or before it, or else on the row below.
fn name_change(canvas: &mut Canvas, event: &Event, x: u16, axis: Rect) {
    let theme = canvas.theme;
    let title = theme.clip(&event.title.short(), usize::from(axis.width / 2).max(12));
    let with_time = format!(" {title} at {} s ", grouped(event.second));
    let title = format!(" {title} ");
    let width = |words: &str| theme.width(words) as u16;
    let below = x.min(axis.right().saturating_sub(width(&title) - 1)).max(axis.x);
    let places = [
        (&with_time, x + 1, axis.y),
        (&title, x + 1, axis.y),
        (&title, x.saturating_sub(width(&title)), axis.y),
        (&title, below.saturating_sub(1), axis.y + 1),
    ];
    // The spaces at the ends may hang over the edges.
    let bounds = Rect { x: axis.x.saturating_sub(1), width: axis.width + 2, ..axis };
    for (words, x, y) in places {
        let place = Rect::new(x, y, width(words), 1);
        if bounds.intersection(place) == place && is_free(canvas, place) {
            return canvas.line(place, &[span(words, style_of_change(event, &theme))]);
        }
    }
}

/// Bold, and in the colour of the first server that it names.
fn style_of_change(event: &Event, theme: &Theme) -> Style {
    let colour = event.title.0.iter().find_map(|piece| match piece {
        Piece::Server(server) => Some(theme.server(server)),
        Piece::Text(_) => None,
    });
    colour.unwrap_or_default().bold()
}

/// Ends the row with the first of these texts that covers nothing, and gives the width taken.
fn label(canvas: &mut Canvas, row: Rect, texts: &[&str]) -> u16 {
    for text in texts {
        let width = text.len() as u16 + 1;
        let place = Rect { x: row.right().saturating_sub(width), width, ..row };
        if width <= row.width && is_free(canvas, place) {
            canvas.right(place, &[span(text, canvas.theme.quiet())]);
            return width;
        }
    }
    0
}

fn is_free(canvas: &Canvas, area: Rect) -> bool {
    area.positions().all(|at| canvas.is_blank(at))
}

/// The most misses in any of these seconds. A mean would hide a short storm.
fn worst(outcome: &Outcome, seconds: Range<u32>) -> u32 {
    let misses = outcome.misses.get(seconds.start as usize..seconds.end as usize);
    misses.into_iter().flatten().copied().max().unwrap_or(0)
}

fn bar(canvas: &mut Canvas, column: Rect, rows: f64, style: Style) {
    let eighths = (rows * 8.0).ceil() as usize;
    for (up, cell) in column.rows().rev().take(eighths.div_ceil(8)).enumerate() {
        let filled = (eighths - up * 8).min(8);
        let (block, style) = match (filled, style.fg) {
            (..4, _) if canvas.theme.ascii => ('.', style),
            // A background in the same colour leaves no hairlines between the cells.
            (8, Some(colour)) if !canvas.theme.ascii => (glyph::FULL, style.bg(colour)),
            _ => (glyph::FROM_BOTTOM[filled - 1], style),
        };
        canvas.glyph(cell.as_position(), block, style);
    }
}
