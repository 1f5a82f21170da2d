//! Which stretch of positions is on screen, and how zoom and pan move it.

use std::sync::Arc;

use super::keymap::Way;
use crate::ring::{Hash, Span};
use crate::scene::analysis::{Analysis, Side};
use crate::scene::{Session, View, ViewEdit};
use crate::scheme::Placer;

const ZOOM_STEP: u128 = 4;
/// At this width each position has room for the tokens that collide on it.
const NARROWEST: u128 = 8;

/// How far along `span` the middle of `position` lies, from 0 to 1.
pub fn fraction_of(span: Span, position: u64) -> f64 {
    (position.clamp(span.first, span.last) - span.first) as f64 / span.width() as f64
        + 0.5 / span.width() as f64
}

pub fn position_at(span: Span, fraction: f64) -> u64 {
    span.first + ((fraction * span.width() as f64) as u64).min(span.last - span.first)
}

/// What the whole ring shows: the circle or, under the exercise's hash, the part that is occupied.
pub fn fitted(analysis: &Analysis, side: &Side) -> Span {
    let is_huddled = |side: &&Side| side.layout.placer == Placer::Hash(Hash::Exercise);
    let sides = [analysis.side(true), analysis.side(false)].into_iter().filter(is_huddled);
    let extremes = sides.flat_map(|side| {
        let (ends, keys) = (side.layout.arcs.as_ref().map_or(&[][..], |arcs| arcs.ends()), side.keys.all());
        let keys = [keys.first(), keys.last()].map(|key| key.map(|key| key.position));
        [ends.first().copied(), ends.last().copied()].into_iter().chain(keys).flatten()
    });
    match extremes.clone().min().zip(extremes.max()).filter(|_| is_huddled(&side)) {
        Some((first, last)) => {
            let margin = (last - first) / 40 + 2;
            Span { first: first.saturating_sub(margin), last: (last + margin).min(side.layout.circle.last) }
        }
        None => side.layout.circle,
    }
}

/// The stretch that the strip shows.
pub fn zoomed_span(analysis: &Analysis, view: &View) -> Span {
    let layout = &analysis.after.layout;
    let position = |number| layout.placer.position_of_number(number).min(layout.circle.last);
    view.zoom.map_or_else(
        || fitted(analysis, &analysis.after),
        |(first, last)| {
            let end =
                last.checked_add(1).map(|next| layout.placer.position_of_number(next).saturating_sub(1));
            Span {
                first: position(first),
                last: end.unwrap_or(u64::MAX).clamp(position(first), layout.circle.last),
            }
        },
    )
}

pub struct Window {
    analysis: Arc<Analysis>,
    span: Span,
    key: Option<u64>,
}

impl Window {
    pub fn of(session: &Session) -> Self {
        let analysis = session.analysis();
        let key = session.view().key.as_ref().map(|key| analysis.after.keys.position_of(key));
        Self { span: zoomed_span(&analysis, session.view()), analysis, key }
    }

    /// Zooming in heads for `target`, the inspected key or the nearest point, so it never ends on nothing.
    pub fn zoomed(&self, way: Way, target: Option<u64>) -> ViewEdit {
        let middle = position_at(self.span, 0.5);
        if way == Way::Back {
            return self.centred(middle, self.span.width() * ZOOM_STEP);
        }
        let nearest = [Way::Back, Way::On].into_iter().filter_map(|way| self.point_from(middle, way));
        let nearest = nearest.min_by_key(|point| point.abs_diff(middle));
        let centre =
            [target, self.key, nearest].into_iter().flatten().find(|&position| self.span.contains(position));
        self.centred(centre.unwrap_or(middle), self.span.width() / ZOOM_STEP)
    }

    /// Moves by a quarter, or across a void to the next point.
    pub fn panned(&self, way: Way) -> ViewEdit {
        let (middle, step) = (position_at(self.span, 0.5), (self.span.width() / 4).max(1) as u64);
        let (centre, behind) = match way {
            Way::On => (middle.saturating_add(step), self.span.first.saturating_add(step)),
            Way::Back => (middle.saturating_sub(step), self.span.last.saturating_sub(step)),
        };
        let next = self
            .point_from(behind, way)
            .filter(|point| u128::from(point.abs_diff(behind)) >= self.span.width());
        self.centred(next.unwrap_or(centre), self.span.width())
    }

    fn point_from(&self, position: u64, way: Way) -> Option<u64> {
        let ends = self.analysis.after.layout.arcs.as_ref()?.ends();
        match way {
            Way::On => ends.get(ends.partition_point(|&end| end < position)).copied(),
            Way::Back => ends[..ends.partition_point(|&end| end <= position)].last().copied(),
        }
    }

    fn centred(&self, centre: u64, width: u128) -> ViewEdit {
        let (layout, whole) = (&self.analysis.after.layout, fitted(&self.analysis, &self.analysis.after));
        let one_position = layout.placer.position_of_number(1) - layout.placer.position_of_number(0);
        let width = width.max(NARROWEST * u128::from(one_position));
        if width >= whole.width() {
            return ViewEdit::Zoom(None);
        }
        let reach = width as u64 - 1;
        let first = centre.saturating_sub(reach / 2 + 1).clamp(whole.first, whole.last - reach);
        let first = first - first % one_position;
        ViewEdit::Zoom(Some((layout.placer.number(first), layout.placer.number(first + reach))))
    }
}
