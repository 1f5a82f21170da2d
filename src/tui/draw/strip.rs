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

use super::Target;
use super::canvas::{Canvas, cell, span};
use super::ledger::Ledger;
use super::picture::{Emphasis, Ink, Picture, Shade};
use crate::ring::Span;
use crate::scene::analysis::Side;
use crate::text::grouped;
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

pub fn draw(canvas: &mut Canvas, picture: &Picture, area: Rect) {
    if area.height < HEIGHT || area.width < LABEL_WIDTH + 8 {
        return;
    }
    let (theme, analysis) = (canvas.theme, picture.analysis);
    let lane = Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, height: 1, y: area.y };
    let strip = Strip { lane, span: zoomed_span(analysis, picture.view) };
    let label = |canvas: &mut Canvas, row: u16, text: &str| {
        canvas.line(Rect::new(area.x, area.y + row, LABEL_WIDTH, 1), &[span(text, theme.quiet())]);
    };
    let number = |position| grouped(analysis.after.layout.placer.number(position));
    let zoom = analysis.after.layout.circle.width() / strip.span.width();
    let zoom = if zoom > 1 { format!(", zoom {}×", grouped(zoom)) } else { String::new() };

    let scale = format!(" {} to {}{zoom} ", number(strip.span.first), number(strip.span.last));
    let title = [span("Unrolled", theme.strong()), span(scale, theme.text())];
    let rule =
        String::from(glyph::RULE).repeat(usize::from(area.width).saturating_sub(theme.width_of(&title)));
    canvas.line(Rect { height: 1, ..area }, &[&title[..], &[span(rule, theme.grey())]].concat());

    // Under another hash or scheme, "before" is another circle and has no place on this one.
    let comparable = picture.comparable();
    let side = if comparable.is_some() { picture.side } else { &analysis.after };
    if points(canvas, picture, side, &strip) {
        label(canvas, POINT_ROWS, if side.cluster.table == Default::default() { "vnodes" } else { "ends" });
    }
    let bands = match comparable {
        Some(movement) => vec![("before", &*movement.before), ("after", &*analysis.after)],
        None => vec![("owner", &*analysis.after)],
    };
    for (&(name, side), row) in bands.iter().zip(POINT_ROWS + 1..) {
        label(canvas, row, name);
        band(canvas, picture, side, &strip, row);
    }
    if picture.side.layout.placer == analysis.after.layout.placer {
        let row = POINT_ROWS + 1 + bands.len() as u16;
        label(canvas, row, "keys");
        if !keys(canvas, picture, &strip, row) {
            canvas.right(Rect { height: 1, ..area }, &[span(" keys: a sample", theme.quiet())]);
        }
    }
}

/// Names the points above the band, stacked where they collide, with the winner at the bottom.
fn points(canvas: &mut Canvas, picture: &Picture, side: &Side, strip: &Strip) -> bool {
    let (theme, Some(arcs)) = (canvas.theme, &side.layout.arcs) else { return false };
    let ends = arcs.ends();
    let visible = ends.partition_point(|&end| end < strip.span.first)
        ..ends.partition_point(|&end| end <= strip.span.last);
    let has_single_positions = strip.span.width() * 6 <= strip.lane.width.into();
    if visible.len() > usize::from(strip.lane.width) && !has_single_positions {
        let note = format!("{} here; press z to zoom in", grouped(visible.len()));
        canvas.line(Rect { y: strip.lane.y + POINT_ROWS, ..strip.lane }, &[span(note, theme.quiet())]);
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
                let mark = server.map_or("-", |id| &picture.analysis.server(id).look.mark);
                let name = Some(picture.analysis.point_name(side, point))
                    .filter(|name| is_roomy && theme.width(name) <= 7);
                let style = picture.style(picture.shade(server, Emphasis::Plain).ink, &theme);
                span(name.unwrap_or(mark.into()), if point == arc { style.bold() } else { style })
            })
            .collect();
        labels.extend(
            (tied > shown).then(|| {
                span(if is_roomy { format!("+{}", tied - shown) } else { "+".into() }, theme.quiet())
            }),
        );
        for label in labels {
            // A label ends on its point, as the point's arc does.
            let width = theme.width(&label.content) as u16;
            let area = |row| {
                let at = strip.cell(ends[arc], row);
                let x = (at.x + 1 + if has_single_positions { width / 2 } else { 0 }).saturating_sub(width);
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

fn band(canvas: &mut Canvas, picture: &Picture, side: &Side, strip: &Strip, row: u16) {
    let theme = canvas.theme;
    let shade_at = |position| picture.arc_on(side, position);
    let mut ledger = Ledger::default();
    for at in (Rect { y: strip.lane.y + row, ..strip.lane }).positions() {
        let fractions = strip.fractions(at.x);
        let span = Span {
            first: position_at(strip.span, fractions.start),
            last: position_at(strip.span, fractions.end),
        };
        let Shade { ink, emphasis } = ledger.pick(strip.span, fractions, 1.0, shade_at);
        let glyph = match (ink, emphasis) {
            (_, Emphasis::Unlit) => glyph::THIN,
            _ if theme.spells_arcs() => picture.spelling(ink, at.x),
            (Ink::Nobody, _) => glyph::LOST,
            _ => glyph::BAR,
        };
        canvas.glyph(at, glyph, picture.style(ink, &theme));
        canvas.target(cell(at), Target::Positions(span));
    }
}

/// Returns whether every key got a dot.
fn keys(canvas: &mut Canvas, picture: &Picture, strip: &Strip, row: u16) -> bool {
    let (theme, keys) = (canvas.theme, &picture.side.keys);
    let ranks = keys.ranks_in(strip.span);
    let inspected =
        picture.view.key.as_ref().and_then(|key| keys.rank_of(key)).filter(|rank| ranks.contains(rank));
    let sample = picture.sample(ranks.clone(), usize::from(strip.lane.width) * 2 / 3);
    let mut drawn = 0;
    for rank in inspected.into_iter().chain(sample.into_iter().filter(|&rank| Some(rank) != inspected)) {
        let (at, shade) = (strip.cell(keys.all()[rank].position, row), picture.key_at(rank));
        let Some(at) = [at.x, at.x + 1, at.x - 1]
            .into_iter()
            .map(|x| Position { x, ..at })
            .find(|&at| (strip.lane.x..strip.lane.right()).contains(&at.x) && canvas.is_blank(at))
        else {
            continue;
        };
        let (glyph, style) = picture.dot(shade, &theme);
        canvas.glyph(at, glyph, if Some(rank) == inspected { theme.filled(style) } else { style });
        canvas.target(cell(at), Target::Key(keys.text(rank)));
        drawn += 1;
    }
    drawn == ranks.len()
}
