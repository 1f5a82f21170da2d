//! A stretch of positions as a straight band, coloured by owner. What moved is thick.

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, Target, cell, span};
use crate::ring::Span;
use crate::scene::Spread;
use crate::tui::model::{Emphasis, Ink, Model, Shade};
use crate::tui::theme::glyph;
use crate::tui::window::{fraction_of, position_at};

/// The room for "before" and "after".
pub const LABEL_WIDTH: u16 = 7;

#[derive(Clone, Copy)]
pub struct Ribbon {
    /// The columns, right of the labels.
    pub x: u16,
    pub width: u16,
    pub span: Span,
}

impl Ribbon {
    /// Nothing if `area` is too narrow.
    pub fn across(area: Rect, span: Span) -> Option<Self> {
        let width = area.width.checked_sub(LABEL_WIDTH).filter(|&width| width >= 4)?;
        Some(Self { x: area.x + LABEL_WIDTH, width, span })
    }

    pub fn column_of(&self, position: u64) -> u16 {
        let column = (fraction_of(self.span, position) * f64::from(self.width)) as u16;
        self.x + column.min(self.width - 1)
    }

    pub fn row(&self, y: u16) -> Rect {
        Rect::new(self.x, y, self.width, 1)
    }

    pub fn label(&self, canvas: &mut Canvas, y: u16, text: &str) {
        let cells = Rect::new(self.x - LABEL_WIDTH, y, LABEL_WIDTH, 1);
        canvas.line(cells, &[span(text, canvas.theme.quiet())]);
    }

    /// Draws the owners before and after the change, or just now, and returns the next free row.
    pub fn owners(&self, canvas: &mut Canvas, model: &Model, mut y: u16, thickness: u16) -> u16 {
        // Under another hash or scheme, "before" is another space and has no place on this one.
        let bands: Vec<(&str, &Spread)> = match model.comparable() {
            Some(movement) => vec![("before", &movement.before), ("after", &model.report.after)],
            None => vec![("owner", &model.report.after)],
        };
        for (index, (label, spread)) in bands.into_iter().enumerate() {
            y += u16::from(index > 0 && thickness > 1);
            self.label(canvas, y + thickness / 2, label);
            let shade_at = |position| {
                if index == 0 { model.arc_on(spread, position) } else { model.arc_at(position) }
            };
            self.band(canvas, model, y, thickness, &shade_at);
            y += thickness;
        }
        y
    }

    pub fn band(
        &self,
        canvas: &mut Canvas,
        model: &Model,
        y: u16,
        thickness: u16,
        shade_at: &dyn Fn(u64) -> Shade,
    ) {
        let theme = canvas.theme;
        let position = |column: u16, within: f64| {
            position_at(self.span, (f64::from(column) + within) / f64::from(self.width))
        };
        // Evenly spaced samples could fall in step with a table's pattern, and hide half
        // its owners.
        let near_middle = |column: u16| 0.3 + f64::from(column * column % 7) * 0.07;
        let sample = |column: u16| shade_at(position(column, near_middle(column % 7)));
        let shades: Vec<Shade> = (0..self.width).map(sample).collect();
        let middle = y + thickness / 2;
        let mut x = self.x;
        for run in shades.chunk_by(PartialEq::eq) {
            let Shade { ink, emphasis } = run[0];
            let area = Rect::new(x, y, run.len() as u16, thickness);
            let style = model.style(ink);
            for at in area.positions() {
                match (ink, emphasis) {
                    (Ink::Grey, _) | (_, Emphasis::Unlit) if at.y != middle => {}
                    (Ink::Grey, _) | (_, Emphasis::Unlit) => canvas.glyph(at, glyph::THIN, style),
                    (Ink::Nobody, _) => canvas.glyph(at, glyph::NOBODY, style),
                    _ if theme.spells_arcs() => {
                        canvas.glyph(at, model.spelling(ink, at.x), theme.filled(style))
                    }
                    _ => canvas.glyph(at, ' ', theme.filled(style)),
                }
                let [first, last] = [0.0, 1.0].map(|within| position(at.x - self.x, within));
                canvas.target(cell(at), Target::Positions(Span { first, last }));
            }
            if let Ink::Server(id) = ink {
                let mark = model.mark(id);
                let style =
                    if emphasis == Emphasis::Unlit { style.bold() } else { theme.filled(style) };
                let least = mark.len() + if emphasis == Emphasis::Unlit { 2 } else { 0 };
                if run.len() >= least && (emphasis == Emphasis::Unlit || !theme.spells_arcs()) {
                    canvas.centred(Rect { y: middle, height: 1, ..area }, &[span(mark, style)]);
                }
            }
            x += area.width;
        }
    }

    /// Draws the keys on one row, and returns whether every one got a dot.
    pub fn keys(&self, canvas: &mut Canvas, model: &Model, y: u16) -> bool {
        let theme = canvas.theme;
        let ranks = model.spread.ranks_in(self.span);
        let inspected = model.inspected_rank().filter(|rank| ranks.contains(rank));
        let mut sample = model.sample(ranks.clone(), usize::from(self.width) * 2 / 3);
        sample.retain(|&rank| Some(rank) != inspected);
        let mut drawn = 0;
        for rank in inspected.into_iter().chain(sample) {
            let x = self.column_of(model.position_of_rank(rank));
            let mut spots = [x, x + 1, x - 1].into_iter().map(|x| Position { x, y });
            let Some(at) = spots.find(|&at| self.row(y).contains(at) && canvas.is_blank(at)) else {
                continue;
            };
            let (glyph, style) = model.dot(model.key_at(rank));
            canvas.glyph(at, glyph, if Some(rank) == inspected { theme.chip() } else { style });
            canvas.target(cell(at), Target::Key(model.text_of_rank(rank)));
            drawn += 1;
        }
        drawn == ranks.len()
    }

    /// Writes `text` beside a pointer that stands in the column of `position`, if there is room.
    pub fn point(
        &self,
        canvas: &mut Canvas,
        y: u16,
        position: u64,
        pointer: char,
        text: ratatui::text::Span,
    ) -> bool {
        let x = self.column_of(position);
        let width = canvas.theme.width(&text.content) as u16 + 1;
        let pointer = span(pointer, text.style);
        let rightwards = (Rect::new(x, y, width, 1), [pointer.clone(), text.clone()]);
        let leftwards = (Rect::new((x + 1).saturating_sub(width), y, width, 1), [text, pointer]);
        let mut ways = [rightwards, leftwards].into_iter();
        let found = ways.find(|(cells, _)| canvas.has_room(*cells, self.row(y)));
        found.inspect(|(cells, spans)| canvas.line(*cells, spans)).is_some()
    }
}
