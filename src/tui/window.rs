//! Which stretch of positions is on screen, and how zoom and pan move it.

use std::sync::Arc;

use super::binding::Way;
use crate::report::Report;
use crate::ring::Span;
use crate::scene::Spread;
use crate::script::ViewState;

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
pub fn fitted(report: &Report, spread: &Spread) -> Span {
    let circle = spread.layout.circle();
    if !spread.layout.space.is_crowded() {
        return circle;
    }
    let mut extremes = Vec::new();
    for side in report.sides().into_iter().filter(|side| side.layout.space.is_crowded()) {
        let ends = side.layout.arcs().map_or(&[][..], |map| map.arcs.ends());
        extremes.extend(ends.first().into_iter().chain(ends.last()));
        let keys = side.order().first().into_iter().chain(side.order().last());
        extremes.extend(keys.map(|&id| side.key(id).position));
    }
    let Some((first, last)) = extremes.iter().min().zip(extremes.iter().max()) else {
        return circle;
    };
    let margin = (last - first) / 40 + 2;
    Span { first: first.saturating_sub(margin), last: (last + margin).min(circle.last) }
}

/// The stretch that the strip shows.
pub fn zoomed_span(report: &Report, view: &ViewState) -> Span {
    let Some((first, last)) = view.zoom else { return fitted(report, &report.after) };
    let layout = &report.after.layout;
    let circle = layout.circle();
    let first = layout.space.position_of_number(first.into()).min(circle.last);
    let past_last = layout.space.position_of_number(i128::from(last) + 1);
    let last = if last == i64::MAX { u64::MAX } else { past_last.saturating_sub(1) };
    Span { first, last: last.clamp(first, circle.last) }
}

/// Its methods give the `zoom` command for the next window.
pub struct Window {
    report: Arc<Report>,
    span: Span,
    key: Option<u64>,
}

impl Window {
    pub fn new(report: Arc<Report>, view: &ViewState) -> Self {
        let key = view.key.as_ref().map(|key| report.after.key_named(key).position);
        Self { span: zoomed_span(&report, view), report, key }
    }

    /// Zooming in heads for `target`, the inspected key or the nearest point, never for a void.
    pub fn zoomed(&self, way: Way, target: Option<u64>) -> String {
        let middle = position_at(self.span, 0.5);
        if way == Way::Back {
            return self.centred(middle, self.span.width() * ZOOM_STEP);
        }
        let nearest =
            [Way::Back, Way::On].into_iter().filter_map(|way| self.point_from(middle, way));
        let nearest = nearest.min_by_key(|point| point.abs_diff(middle));
        let mut aims = [target, self.key, nearest].into_iter().flatten();
        let centre = aims.find(|&position| self.span.contains(position));
        self.centred(centre.unwrap_or(middle), self.span.width() / ZOOM_STEP)
    }

    /// Moves by a quarter, or across a void to the next point.
    pub fn panned(&self, way: Way) -> String {
        let middle = position_at(self.span, 0.5);
        let step = (self.span.width() / 4).max(1) as u64;
        let (centre, behind) = match way {
            Way::On => (middle.saturating_add(step), self.span.first.saturating_add(step)),
            Way::Back => (middle.saturating_sub(step), self.span.last.saturating_sub(step)),
        };
        let is_far = |point: &u64| u128::from(point.abs_diff(behind)) >= self.span.width();
        let next = self.point_from(behind, way).filter(is_far);
        self.centred(next.unwrap_or(centre), self.span.width())
    }

    fn point_from(&self, position: u64, way: Way) -> Option<u64> {
        let ends = self.report.after.layout.arcs().map(|map| &map.arcs)?.ends();
        match way {
            Way::On => ends.get(ends.partition_point(|&end| end < position)).copied(),
            Way::Back => ends[..ends.partition_point(|&end| end <= position)].last().copied(),
        }
    }

    fn centred(&self, centre: u64, width: u128) -> String {
        let layout = &self.report.after.layout;
        let whole = fitted(&self.report, &self.report.after);
        let one_position = layout.space.position_of_number(1) - layout.space.position_of_number(0);
        let width = width.max(NARROWEST * u128::from(one_position));
        if width >= whole.width() {
            return "zoom".into();
        }
        let reach = width as u64 - 1;
        let first = centre.saturating_sub(reach / 2 + 1).clamp(whole.first, whole.last - reach);
        let first = first - first % one_position;
        format!("zoom {} {}", layout.space.number(first), layout.space.number(first + reach))
    }
}
