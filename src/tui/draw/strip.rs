//! The ring unrolled, before and after, at any zoom.
//!
//! ```text
//! Unrolled ─ 280 to 287 ───────────────────────
//! vnodes   A#1    D#0
//! before ━━━━━━━███████━━━━
//! after  ━━━━━━━███████━━━━
//! keys      •     ◆ ◆
//! ```

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, Target, cell, span};
use super::dither::Dither;
use crate::ring::Span;
use crate::scene::Spread;
use crate::text::grouped;
use crate::tui::model::{Emphasis, Ink, Model, Shade};
use crate::tui::theme::glyph;
use crate::tui::window::{fraction_of, position_at, zoomed_span};

pub const HEIGHT: u16 = 7;
const LABEL_WIDTH: u16 = 7;
const POINT_ROWS: u16 = 3;

struct Strip {
    /// The first row, right of the labels.
    lane: Rect,
    span: Span,
}

impl Strip {
    fn cell(&self, position: u64, row: u16) -> Position {
        let column = (fraction_of(self.span, position) * f64::from(self.lane.width)) as u16;
        Position::new(self.lane.x + column.min(self.lane.width - 1), self.lane.y + row)
    }

    fn fractions(&self, x: u16) -> std::ops::Range<f64> {
        let edge = |x: u16| f64::from(x - self.lane.x) / f64::from(self.lane.width);
        edge(x)..edge(x + 1)
    }
}

pub fn draw(canvas: &mut Canvas, model: &Model, area: Rect) {
    if area.height < HEIGHT || area.width < LABEL_WIDTH + 8 {
        return;
    }
    let (theme, report) = (canvas.theme, model.report);
    let lane =
        Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, height: 1, y: area.y };
    let strip = Strip { lane, span: zoomed_span(report, model.view) };
    let label = |canvas: &mut Canvas, row: u16, text: &str| {
        canvas.line(Rect::new(area.x, area.y + row, LABEL_WIDTH, 1), &[span(text, theme.quiet())]);
    };
    let number = |position| grouped(report.after.layout.space.number(position));
    let zoom = report.after.layout.circle().width() / strip.span.width();
    let zoom = if zoom > 1 { format!(", zoom {}×", grouped(zoom)) } else { String::new() };

    let scale = format!(" {} to {}{zoom} ", number(strip.span.first), number(strip.span.last));
    let title = [span("Unrolled", theme.strong()), span(scale, theme.text())];
    let rule = String::from(glyph::RULE)
        .repeat(usize::from(area.width).saturating_sub(theme.width_of(&title)));
    canvas.line(Rect { height: 1, ..area }, &[&title[..], &[span(rule, theme.grey())]].concat());

    // Under another hash or scheme, "before" is another circle and has no place on this one.
    let comparable = model.comparable();
    let spread = if comparable.is_some() { model.spread } else { &report.after };
    if points(canvas, model, spread, &strip) {
        label(canvas, POINT_ROWS, if spread.cluster.table.is_none() { "vnodes" } else { "ends" });
    }
    let bands = match comparable {
        Some(movement) => vec![("before", &*movement.before), ("after", &*report.after)],
        None => vec![("owner", &*report.after)],
    };
    for (&(name, spread), row) in bands.iter().zip(POINT_ROWS + 1..) {
        label(canvas, row, name);
        band(canvas, model, spread, &strip, row);
    }
    if model.spread.layout.shares_space_with(&report.after.layout) {
        let row = POINT_ROWS + 1 + bands.len() as u16;
        label(canvas, row, "keys");
        if !keys(canvas, model, &strip, row) {
            canvas.right(Rect { height: 1, ..area }, &[span(" keys: a sample", theme.quiet())]);
        }
    }
}

/// Names the points above the band, stacked where they collide, with the winner at the bottom.
fn points(canvas: &mut Canvas, model: &Model, spread: &Spread, strip: &Strip) -> bool {
    let (theme, Some(arcs)) = (canvas.theme, spread.layout.arcs().map(|map| &map.arcs)) else {
        return false;
    };
    let ends = arcs.ends();
    let visible = ends.partition_point(|&end| end < strip.span.first)
        ..ends.partition_point(|&end| end <= strip.span.last);
    let has_single_positions = strip.span.width() * 6 <= strip.lane.width.into();
    if visible.len() > usize::from(strip.lane.width) && !has_single_positions {
        let note = format!("{} here; press z to zoom in", grouped(visible.len()));
        canvas.line(
            Rect { y: strip.lane.y + POINT_ROWS, ..strip.lane },
            &[span(note, theme.quiet())],
        );
        return true;
    }
    let is_roomy = has_single_positions || visible.len() * 5 <= strip.lane.width.into();
    let mut arc = visible.start;
    while arc < visible.end {
        let tied = ends[arc..].partition_point(|&end| end == ends[arc]);
        let shown = if tied > POINT_ROWS.into() { usize::from(POINT_ROWS) - 1 } else { tied };
        let mut labels: Vec<_> = (arc..arc + shown)
            .map(|point| {
                let server = arcs.owners()[point].server;
                let mark = server.map_or("-", |id| &model.report.server(id).look.mark);
                let name = Some(spread.layout.row(point).name.to_string())
                    .filter(|name| is_roomy && theme.width(name) <= 7);
                let style = model.style(model.shade(server, Emphasis::Plain).ink, &theme);
                span(name.unwrap_or(mark.into()), if point == arc { style.bold() } else { style })
            })
            .collect();
        labels.extend((tied > shown).then(|| {
            span(if is_roomy { format!("+{}", tied - shown) } else { "+".into() }, theme.quiet())
        }));
        for label in labels {
            // A label ends on its point, as the point's arc does.
            let width = theme.width(&label.content) as u16;
            let area = |row| {
                let at = strip.cell(ends[arc], row);
                let x = (at.x + 1 + if has_single_positions { width / 2 } else { 0 })
                    .saturating_sub(width);
                Rect::new(x.max(strip.lane.x), at.y, width, 1)
            };
            let is_free = |area: &Rect| {
                (area.x - u16::from(is_roomy)..area.right())
                    .all(|x| canvas.is_blank(Position::new(x, area.y)))
            };
            if let Some(area) = (1..=POINT_ROWS).rev().map(area).find(is_free) {
                canvas.line(area, &[label]);
            }
        }
        arc += tied;
    }
    true
}

fn band(canvas: &mut Canvas, model: &Model, spread: &Spread, strip: &Strip, row: u16) {
    let theme = canvas.theme;
    let shade_at = |position| model.arc_on(spread, position);
    let mut dither = Dither::default();
    for at in (Rect { y: strip.lane.y + row, ..strip.lane }).positions() {
        let fractions = strip.fractions(at.x);
        let span = Span {
            first: position_at(strip.span, fractions.start),
            last: position_at(strip.span, fractions.end),
        };
        let Shade { ink, emphasis } = dither.pick(strip.span, fractions, 1.0, shade_at);
        let glyph = match (ink, emphasis) {
            (_, Emphasis::Unlit) => glyph::THIN,
            _ if theme.spells_arcs() => model.spelling(ink, at.x),
            (Ink::Nobody, _) => glyph::LOST,
            _ => glyph::BAR,
        };
        canvas.glyph(at, glyph, model.style(ink, &theme));
        canvas.target(cell(at), Target::Positions(span));
    }
}

/// Returns whether every key got a dot.
fn keys(canvas: &mut Canvas, model: &Model, strip: &Strip, row: u16) -> bool {
    let theme = canvas.theme;
    let ranks = model.spread.ranks_in(strip.span);
    let inspected = model
        .view
        .key
        .as_ref()
        .and_then(|key| model.spread.rank_of(key))
        .filter(|rank| ranks.contains(rank));
    let sample = model.sample(ranks.clone(), usize::from(strip.lane.width) * 2 / 3);
    let mut drawn = 0;
    for rank in
        inspected.into_iter().chain(sample.into_iter().filter(|&rank| Some(rank) != inspected))
    {
        let (at, shade) = (strip.cell(model.position_of_rank(rank), row), model.key_at(rank));
        let Some(at) = [at.x, at.x + 1, at.x - 1]
            .into_iter()
            .map(|x| Position { x, ..at })
            .find(|&at| (strip.lane.x..strip.lane.right()).contains(&at.x) && canvas.is_blank(at))
        else {
            continue;
        };
        let (glyph, style) = model.dot(shade, &theme);
        canvas.glyph(at, glyph, if Some(rank) == inspected { theme.filled(style) } else { style });
        canvas.target(cell(at), Target::Key(model.text_of_rank(rank)));
        drawn += 1;
    }
    drawn == ranks.len()
}
