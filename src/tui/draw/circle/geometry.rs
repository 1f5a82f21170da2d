//! Where the ring lies. Lengths are in rows, and angles in turns clockwise from the top.

use std::f64::consts::TAU;

use ratatui::layout::{Position, Rect};

use crate::tui::model::Emphasis;

#[derive(Debug, Clone, Copy)]
pub struct Circle {
    pub area: Rect,
    centre: (f64, f64),
    aspect: f64,
    /// Of the band's centre line.
    pub radius: f64,
    /// Half the band's width when nothing is highlighted.
    half_width: f64,
}

impl Circle {
    /// The largest ring in `area` that leaves the top row for zero and `margin` for labels.
    pub fn fit(area: Rect, aspect: f64, margin: f64) -> Self {
        let rows = (f64::from(area.height) - 1.0).max(0.0);
        // Beside the ring a label lies lengthwise, and needs more room than above it.
        let outer =
            (rows / 2.0 - margin).min(f64::from(area.width) * aspect / 2.0 - margin * 2.0).max(0.0);
        let half_width = (0.3 + outer * 0.036).clamp(0.55, 1.3);
        // On the middle of a column, so that zero has a cell of its own.
        let centre = (
            f64::from(area.x + area.width / 2) + 0.5,
            f64::from(area.y) + 1.0 + (rows / 2.0).floor(),
        );
        let radius = (outer.min((rows / 2.0).floor()) - half_width * 1.6).max(0.0);
        Self { area, centre, aspect, radius, half_width }
    }

    pub fn half_width(&self, emphasis: Emphasis) -> f64 {
        match emphasis {
            Emphasis::Plain => self.half_width,
            Emphasis::Lit => self.half_width * 1.6,
            Emphasis::Unlit => (self.half_width * 0.55).max(0.4),
        }
    }

    pub fn outer_radius(&self) -> f64 {
        self.radius + self.half_width(Emphasis::Lit)
    }

    /// The pointer runs in lane 0, just inside the band. Keys sit in the lanes within.
    pub fn lane(&self, lane: usize) -> f64 {
        self.radius - self.half_width(Emphasis::Lit) - 0.45 - lane as f64 * 0.9
    }

    pub fn circumference(&self) -> f64 {
        self.radius * TAU
    }

    pub fn centre(&self) -> Position {
        self.cell_at(0.0, 0.0)
    }

    /// How many columns lie within `radius` of the centre.
    pub fn columns_within(&self, radius: f64) -> u16 {
        (radius * 2.0 / self.aspect) as u16
    }

    pub fn cell_at(&self, radius: f64, turn: f64) -> Position {
        let (sin, cos) = (turn * TAU).sin_cos();
        Position::new(
            (self.centre.0 + radius * sin / self.aspect) as u16,
            (self.centre.1 - radius * cos) as u16,
        )
    }

    /// The offset from the centre of a point in a cell, where `within` runs from 0 to 1 each way.
    fn offset(&self, cell: Position, within: (f64, f64)) -> (f64, f64) {
        (
            (f64::from(cell.x) + within.0 - self.centre.0) * self.aspect,
            f64::from(cell.y) + within.1 - self.centre.1,
        )
    }

    pub fn radius_of(&self, cell: Position, within: (f64, f64)) -> f64 {
        let (x, y) = self.offset(cell, within);
        (x * x + y * y).sqrt()
    }

    pub fn turn_of(&self, cell: Position) -> f64 {
        let (x, y) = self.offset(cell, (0.5, 0.5));
        (x.atan2(-y) / TAU).rem_euclid(1.0)
    }
}
