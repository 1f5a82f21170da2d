//! Where the ring lies. Lengths are in rows, and angles in turns clockwise from the top.

use std::f64::consts::TAU;

use ratatui::layout::{Position, Rect};

use crate::ring::Span;

#[derive(Debug, Clone, Copy)]
pub struct Dial {
    pub area: Rect,
    /// The positions that one turn stands for.
    pub span: Span,
    /// In columns and rows.
    pub centre: (f64, f64),
    pub aspect: f64,
    /// Of the band's centre line.
    pub radius: f64,
    /// Half the band's width when nothing is highlighted.
    pub half_width: f64,
}

impl Dial {
    /// How many times wider an arc is if it moved.
    pub const THICK: f64 = 1.6;

    /// The largest ring that leaves room in `area` for the old owners' rim and for labels.
    pub fn fit(area: Rect, aspect: f64, span: Span) -> Self {
        let half_height = f64::from(area.height.saturating_sub(1) / 2) + 0.5;
        // Beside the ring a label lies lengthwise, and needs more room than above it.
        let outer = half_height.min(f64::from(area.width) * aspect / 2.0 - 1.0);
        let half_width = (0.16 + outer * 0.028).clamp(0.4, 0.55);
        // In the middle of a cell, so that zero and the quarters have cells of their own.
        let top = f64::from(area.y);
        let centre = (f64::from(area.x + area.width / 2) + 0.5, top + half_height);
        // A small ring needs the room more than its labels do.
        let for_labels = if outer < 7.0 { 0.3 } else { 1.0 };
        let radius = (outer - for_labels - half_width * 2.9).max(0.0);
        Self { area, span, centre, aspect, radius, half_width }
    }

    /// The outer edge of the rim that shows an arc's old owner.
    pub fn rim_radius(&self) -> f64 {
        self.radius + self.half_width * (Self::THICK + 1.3)
    }

    /// Keys lie against the band, even a thick one, and further in where that is taken.
    pub fn key_radius(&self) -> f64 {
        self.radius - self.half_width * Self::THICK - 0.5
    }

    pub fn circumference(&self) -> f64 {
        self.radius * TAU
    }

    pub fn turn_of_position(&self, position: u64) -> f64 {
        (position.clamp(self.span.first, self.span.last) - self.span.first) as f64
            / self.span.width() as f64
    }

    /// The first position at or after `turn`, whose owner is thus the owner of the arc there.
    pub fn position_at(&self, turn: f64) -> u64 {
        let offset = (turn.rem_euclid(1.0) * self.span.width() as f64).ceil() as u128;
        self.span.first + (offset % self.span.width()) as u64
    }

    /// The position nearest to a cell.
    pub fn position_under(&self, cell: Position) -> u64 {
        self.position_at(self.turn_of(cell) - 0.5 / self.span.width() as f64)
    }

    /// In columns and rows.
    pub fn point_at(&self, radius: f64, turn: f64) -> (f64, f64) {
        let (sin, cos) = (turn * TAU).sin_cos();
        (self.centre.0 + radius * sin / self.aspect, self.centre.1 - radius * cos)
    }

    pub fn cell_at(&self, radius: f64, turn: f64) -> Position {
        let (x, y) = self.point_at(radius, turn);
        Position::new(x as u16, y as u16)
    }

    /// Of a point in a cell, where `within` runs from 0 to 1 each way.
    pub fn radius_of(&self, cell: Position, within: (f64, f64)) -> f64 {
        let (x, y) = self.offset(cell, within);
        (x * x + y * y).sqrt()
    }

    pub fn turn_of(&self, cell: Position) -> f64 {
        let (x, y) = self.offset(cell, (0.5, 0.5));
        (x.atan2(-y) / TAU).rem_euclid(1.0)
    }

    /// Whether a click on the cell plainly means a place on the ring.
    pub fn is_near(&self, cell: Position) -> bool {
        (self.radius * 0.4..self.radius + 2.5).contains(&self.radius_of(cell, (0.5, 0.5)))
    }

    pub fn is_inside(&self, cell: Position) -> bool {
        self.radius_of(cell, (0.5, 0.5)) < self.radius
    }

    fn offset(&self, cell: Position, within: (f64, f64)) -> (f64, f64) {
        let x = f64::from(cell.x) + within.0 - self.centre.0;
        (x * self.aspect, f64::from(cell.y) + within.1 - self.centre.1)
    }
}
