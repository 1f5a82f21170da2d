//! The vnodes: a lettered pin on the band, and the token outside it where there is room.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::geometry::Circle;
use crate::scheme::Shape;
use crate::servers::{Server, ServerId};
use crate::tui::draw::canvas::{Canvas, Target, cell, span};
use crate::tui::model::{Emphasis, Ink, Model};
use crate::tui::theme::{Colours, Theme, glyph};
use crate::tui::window::{fraction_of, position_at};

/// In rows of band for each pin. With less, pins would hide the arcs.
const ROOM_PER_PIN: f64 = 1.6;

#[derive(Clone, Copy)]
pub struct Pin {
    /// Nothing for a pin that only names the owner of a place.
    pub arc: Option<usize>,
    pub server: ServerId,
    pub turn: f64,
}

/// The pins that are on the band, and their cells.
#[derive(Default)]
pub struct Pins(Vec<(Pin, Rect)>);

impl Pins {
    pub fn draw(canvas: &mut Canvas, model: &Model, circle: &Circle, has_margin: bool) -> Self {
        let mut drawn = Self::default();
        for pin in pins(model, (circle.circumference() / ROOM_PER_PIN) as usize) {
            let Some(at) = drawn.free_cell(circle, pin.turn) else { continue };
            drawn.put(canvas, model, circle, pin, at);
            if has_margin {
                label(canvas, model, circle, pin);
            }
        }
        drawn
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn covers(&self, at: Position) -> bool {
        self.0.iter().any(|(_, area)| area.contains(at))
    }

    /// The cells of `pin`, which is drawn now if it was left out.
    pub fn insist_on(
        &mut self,
        canvas: &mut Canvas,
        model: &Model,
        circle: &Circle,
        pin: Pin,
    ) -> Rect {
        let ideal = circle.cell_at(circle.radius, pin.turn);
        let stands_for_it = |(drawn, area): &&(Pin, Rect)| match pin.arc {
            Some(_) => drawn.arc == pin.arc,
            None => drawn.server == pin.server && area.contains(ideal),
        };
        match self.0.iter().find(stands_for_it) {
            Some(&(_, area)) => area,
            None => self.put(
                canvas,
                model,
                circle,
                pin,
                self.free_cell(circle, pin.turn).unwrap_or(ideal),
            ),
        }
    }

    /// Neighbours in one cell step aside clockwise, which keeps their order.
    fn free_cell(&self, circle: &Circle, turn: f64) -> Option<Position> {
        let nudged = |nudge| {
            circle.cell_at(circle.radius, turn + f64::from(nudge) * 0.35 / circle.circumference())
        };
        (0..5).map(nudged).find(|&at| !self.covers(at))
    }

    pub fn put(
        &mut self,
        canvas: &mut Canvas,
        model: &Model,
        circle: &Circle,
        pin: Pin,
        at: Position,
    ) -> Rect {
        let (theme, server) = (canvas.theme, model.report.server(pin.server));
        let area =
            Rect { width: server.look.mark.len() as u16, ..cell(at) }.intersection(circle.area);
        let symbol = match pin.arc {
            Some(_) => symbol(&theme, server),
            None => span(&server.look.mark, theme.filled(style(model, &theme, pin))),
        };
        canvas.fill(
            Rect { width: theme.width(&symbol.content) as u16, ..area }.intersection(area),
            theme.text(),
        );
        canvas.line(area, &[symbol]);
        canvas.target(area, Target::Server(server.name.to_string()));
        self.0.push((pin, area));
        area
    }
}

fn style(model: &Model, theme: &Theme, pin: Pin) -> Style {
    let is_up = !model.spread.cluster.servers[pin.server].down;
    model.style(
        if is_up { model.shade(Some(pin.server), Emphasis::Plain).ink } else { Ink::Nobody },
        theme,
    )
}

fn label(canvas: &mut Canvas, model: &Model, circle: &Circle, pin: Pin) {
    let (theme, server) = (canvas.theme, model.report.server(pin.server));
    let name = pin
        .arc
        .map_or(server.name.to_string(), |arc| model.spread.layout.row(arc).name.to_string());
    let names = [name, server.look.mark.to_string()];
    let fitting = names
        .iter()
        .find_map(|name| Some((label_area(canvas, circle, pin.turn, theme.width(name))?, name)));
    if let Some((area, name)) = fitting {
        canvas.line(area, &[span(name, style(model, &theme, pin).bold())]);
        canvas.target(area, Target::Server(server.name.to_string()));
    }
}

/// Points too many to pin may still huddle, under a weak hash. Marks inside the band show where.
pub fn draw_huddles(canvas: &mut Canvas, model: &Model, circle: &Circle) {
    let Some(arcs) = model.spread.layout.arcs().map(|map| &map.arcs).filter(|_| model.is_fitted())
    else {
        return;
    };
    let steps = circle.circumference() * 2.0;
    for step in 0..steps as u32 {
        let [first, next] =
            [step, step + 1].map(|step| position_at(model.span, f64::from(step) / steps));
        let at = circle.cell_at(circle.lane(0), (f64::from(step) + 0.5) / steps);
        if arcs.index_at(first).is_some_and(|arc| (first..next).contains(&arcs.ends()[arc]))
            && canvas.is_blank(at)
        {
            canvas.glyph(at, glyph::PIN, canvas.theme.strong());
        }
    }
}

/// Without colours, a letter would be lost among the letters of the band.
pub fn symbol(theme: &Theme, server: &Server) -> Span<'static> {
    match theme.colours {
        Colours::None => span(glyph::PIN, theme.chip()),
        _ if server.down => span(&server.look.mark, theme.filled(theme.alarm())),
        _ => span(&server.look.mark, theme.chip()),
    }
}

/// All the pins, or those of the server in focus, or none if they are more than `most`.
fn pins(model: &Model, most: usize) -> Vec<Pin> {
    let spread = model.spread;
    let Some(arcs) = spread.layout.arcs().map(|map| &map.arcs) else { return Vec::new() };
    let ends = arcs.ends();
    let pin = |arc, server: Option<ServerId>, position| {
        Some(Pin { arc, server: server?, turn: fraction_of(model.span, position) })
    };
    if spread.cluster.scheme.shape == Shape::Table {
        // A table has no points to mark, so each server's stretches are named in the middle.
        let rows: Vec<usize> = (0..ends.len()).take_while(|_| spread.borders < most).collect();
        let name = |run: &[usize]| {
            let (start, end) = (
                run[0].checked_sub(1).map_or(0, |previous| ends[previous] + 1),
                ends[run[run.len() - 1]],
            );
            // An empty first range still has the position 0.
            let is_empty = end < start || (end == 0 && spread.layout.space.position("").is_none());
            pin(
                None,
                spread.layout.server_of_arc(run[0]).filter(|_| !is_empty),
                start.midpoint(end),
            )
        };
        return rows
            .chunk_by(|&a, &b| spread.layout.server_of_arc(a) == spread.layout.server_of_arc(b))
            .filter_map(name)
            .collect();
    }
    let only = model.focus.filter(|_| ends.len() > most);
    if ends.len() > most * only.map_or(1, |_| spread.cluster.servers.len()) {
        return Vec::new();
    }
    let wanted = (0..ends.len()).filter(|&arc| only.is_none() || arcs.owners()[arc].server == only);
    let pins: Vec<Pin> =
        wanted.filter_map(|arc| pin(Some(arc), arcs.owners()[arc].server, ends[arc])).collect();
    if pins.len() > most { Vec::new() } else { pins }
}

/// Free cells just outside the band, growing away from it.
fn label_area(canvas: &Canvas, circle: &Circle, turn: f64, width: usize) -> Option<Rect> {
    let width = u16::try_from(width).ok().filter(|&width| width <= 16)?;
    let leftward = (0.5 - (turn * std::f64::consts::TAU).sin() * 1.5).clamp(0.0, 1.0);
    let area = |gap: f64| {
        let anchor = circle.cell_at(circle.outer_radius() + gap, turn);
        Some(Rect::new(
            anchor.x.checked_sub((f64::from(width - 1) * leftward).round() as u16)?,
            anchor.y,
            width,
            1,
        ))
    };
    let is_free = |area: &Rect| {
        let spaced = Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..*area };
        circle.area.intersection(*area) == *area && spaced.positions().all(|at| canvas.is_blank(at))
    };
    [0.5, 1.0, 1.5].into_iter().filter_map(area).find(is_free)
}
