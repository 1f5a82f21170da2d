//! The vnodes: a badge on the band for each, and a crossed-out ghost for each that left.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::scene::Spread;
use crate::scheme::{Stop, Visit};
use crate::servers::ServerId;
use crate::tui::draw::canvas::{Canvas, Target, span};
use crate::tui::draw::dial::Dial;
use crate::tui::model::{Emphasis, Model};

/// A mark that has no room steps off the band by these many rows, and so keeps its true angle.
const STEPS_ASIDE: [f64; 5] = [0.0, 1.0, -1.0, 2.0, -2.0];
/// A dense ring marks only this much of a walk's start, and its copies.
const MOST_SKIPPED: usize = 2;

#[derive(Clone, Copy)]
pub struct Mark {
    pub server: ServerId,
    pub position: u64,
    /// Nothing for a ghost.
    pub arc: Option<usize>,
    /// What the inspected key's walk did here.
    pub visit: Option<Visit>,
    pub cells: Rect,
}

/// Returns those that found room.
pub fn draw(
    canvas: &mut Canvas,
    model: &Model,
    dial: &Dial,
    stops: &[Stop],
    is_dense: bool,
) -> Vec<Mark> {
    let mut marks = wanted(model, stops, is_dense);
    // Those that the picture is about choose their cells first.
    marks.sort_by_key(|mark| {
        (mark.visit != Some(Visit::Copy), mark.visit.is_none(), model.sign(mark.server).is_none())
    });
    let spot = |mark: &Mark| dial.cell_at(dial.radius, dial.turn_of_position(mark.position));
    let mut drawn: Vec<Mark> = Vec::new();
    for mark in &marks {
        let is_beside = |other: &&Mark| {
            spot(other).y == spot(mark).y && spot(other).x.abs_diff(spot(mark).x) < 5
        };
        let is_crowded = marks.iter().filter(is_beside).count() > 1;
        let badge = badge(model, mark, is_crowded);
        let width = canvas.theme.width(&badge.content) as u16;
        let turn = dial.turn_of_position(mark.position);
        // A ghost stays on the rim, at the end of the arc that was its own.
        let home = if mark.arc.is_some() { dial.radius } else { dial.rim_radius() - 0.2 };
        let place = |step: f64| {
            let point = dial.point_at(home + step, turn);
            let left = (point.0 - f64::from(width) / 2.0).round() as u16;
            (Rect::new(left, point.1 as u16, width, 1), point)
        };
        let is_free = |(cells, _): &(Rect, _)| {
            let spaced = Rect { x: cells.x.saturating_sub(1), width: width + 2, ..*cells };
            dial.area.intersection(*cells) == *cells
                && !drawn.iter().any(|it| it.cells.intersects(spaced))
        };
        let Some((cells, point)) = STEPS_ASIDE.into_iter().map(place).find(is_free) else {
            continue;
        };
        canvas.fill(cells, canvas.theme.text());
        canvas.line(cells, &[badge]);
        // On their exact points, close neighbours would overlap.
        canvas.drawn.anchors.extend((!is_crowded).then_some((cells, point)));
        canvas.drawn.marks.push((mark.position, cells));
        if mark.arc.is_some() {
            canvas.target(cells, Target::Server(model.report.server(mark.server).name.to_string()));
        }
        drawn.push(Mark { cells, ..*mark });
    }
    drawn
}

fn wanted(model: &Model, stops: &[Stop], is_dense: bool) -> Vec<Mark> {
    let visit = |arc| stops.iter().find(|stop| stop.arc == arc).map(|stop| stop.visit);
    let live = |arc| Some(Mark { visit: visit(arc), ..mark(model.spread, arc)? });
    if is_dense {
        let (copies, skipped): (Vec<Stop>, Vec<Stop>) =
            stops.iter().partition(|stop| stop.visit == Visit::Copy);
        let marked = copies.iter().chain(skipped.iter().take(MOST_SKIPPED));
        return marked.filter_map(|stop| live(stop.arc)).collect();
    }
    let arcs = |spread: &Spread| 0..spread.layout.arcs().map_or(0, |map| map.len());
    let mut marks: Vec<Mark> = arcs(model.spread).filter_map(live).collect();
    let before = model.report.before();
    if model.movement.is_some() && before.layout.shares_space_with(&model.spread.layout) {
        let has_left = |mark: &Mark| model.spread.cluster.servers.with_id(mark.server).is_none();
        let ghosts = arcs(before).filter_map(|arc| mark(before, arc)).filter(has_left);
        marks.extend(ghosts.take(100).map(|ghost| Mark { arc: None, ..ghost }));
    }
    marks
}

fn mark(spread: &Spread, arc: usize) -> Option<Mark> {
    let arcs = &spread.layout.arcs()?.arcs;
    let server = arcs.owners()[arc].server?;
    let position = arcs.ends()[arc];
    Some(Mark { server, position, arc: Some(arc), visit: None, cells: Rect::ZERO })
}

fn badge(model: &Model, mark: &Mark, is_crowded: bool) -> Span<'static> {
    let theme = model.theme;
    let text = model.signed(mark.server, model.mark(mark.server));
    let ink = model.style(model.shade(Some(mark.server), Emphasis::Plain).ink);
    let is_bare = is_crowded && !theme.spells_arcs();
    if is_bare { span(text, theme.filled(ink)) } else { theme.tag(&text, ink) }
}
