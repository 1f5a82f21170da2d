//! A circle cut into arcs, and the exact difference between two such cuts.

use super::points::{Point, Points};

/// The positions `first..=last`. A span never crosses zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub first: u64,
    pub last: u64,
}

impl Span {
    /// How many positions it holds. A whole 64-bit circle does not fit in a `u64`.
    pub fn width(self) -> u128 {
        u128::from(self.last - self.first) + 1
    }

    pub fn contains(self, position: u64) -> bool {
        (self.first..=self.last).contains(&position)
    }
}

/// A stretch of the circle that changed hands. `None` stands for an empty ring.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move<O> {
    pub span: Span,
    pub from: Option<O>,
    pub to: Option<O>,
}

/// Arcs on a circle of any size. Each runs from just after the previous end up to its own,
/// and the first also takes what lies past the last end.
#[derive(Debug, Clone)]
pub struct Arcs<O> {
    last_position: u64,
    ends: Vec<u64>,
    owners: Vec<O>,
    /// The ends again, for searching: each as 32 bits, with its index.
    points: Points,
    /// How far a position is shifted up before its top 32 bits are taken.
    shift: u32,
}

impl<O: PartialEq> PartialEq for Arcs<O> {
    fn eq(&self, other: &Self) -> bool {
        self.circle() == other.circle() && self.ends == other.ends && self.owners == other.owners
    }
}

impl<O: Eq> Eq for Arcs<O> {}

impl<O> Arcs<O> {
    /// Cuts the circle `0..=last_position` at `ends`, which must ascend.
    /// Of equal ends the first takes the arc, and the rest are kept with nothing.
    pub fn new(last_position: u64, ends: impl IntoIterator<Item = (u64, O)>) -> Self {
        let (ends, owners): (Vec<u64>, Vec<O>) = ends.into_iter().unzip();
        assert!(ends.is_sorted(), "the ends of arcs must ascend");
        let shift = last_position.leading_zeros().min(63);
        let points =
            ends.iter().zip(0..).map(|(&end, index)| Point::new(top_bits(end, shift), index));
        let points = Points::from_sorted([points.collect()], ends.len());
        Self { last_position, ends, owners, points, shift }
    }

    /// The arcs of a ring whose `points` are numbered in order.
    pub(super) fn over(
        points: Points,
        last_position: u64,
        (ends, owners): (Vec<u64>, Vec<O>),
    ) -> Self {
        Self { last_position, ends, owners, points, shift: 32 }
    }

    pub fn circle(&self) -> Span {
        Span { first: 0, last: self.last_position }
    }

    pub fn ends(&self) -> &[u64] {
        &self.ends
    }

    pub fn owners(&self) -> &[O] {
        &self.owners
    }

    /// The index of the arc that holds `position`.
    #[inline]
    pub fn index_at(&self, position: u64) -> Option<usize> {
        let point = self.points.at_or_after(top_bits(position.min(self.last_position), self.shift));
        let mut arc = point.map_or(self.ends.len(), |point| point.number() as usize);
        // On a 64-bit circle, ends that share their top bits may still lie before the position.
        if self.shift < 32 && self.ends.get(arc).is_some_and(|&end| end < position) {
            arc += self.ends[arc..].partition_point(|&end| end < position);
        }
        self.wrapped(arc)
    }

    /// The whole circle in order, as spans with their arc's index.
    /// The arc that crosses zero comes twice: first and last.
    pub fn spans(&self) -> impl Iterator<Item = (Span, usize)> {
        self.overlay(self).filter_map(|(span, arc, _)| Some((span, arc?)))
    }

    /// The whole circle in order, cut at the ends of both, with each span's arc in each.
    /// Panics if the two circles differ in size.
    pub fn overlay<P>(
        &self,
        other: &Arcs<P>,
    ) -> impl Iterator<Item = (Span, Option<usize>, Option<usize>)> {
        assert_eq!(
            self.last_position, other.last_position,
            "only arcs on one circle can be laid over each other"
        );
        let mut ours = 0;
        let mut theirs = 0;
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let first = next?;
            let last = self.advance(&mut ours, first).min(other.advance(&mut theirs, first));
            next = (last < self.last_position).then(|| last + 1);
            Some((Span { first, last }, self.wrapped(ours), other.wrapped(theirs)))
        })
    }

    /// Steps `arc` forward to the one that holds `position`, and says where it ends.
    fn advance(&self, arc: &mut usize, position: u64) -> u64 {
        while self.ends.get(*arc).is_some_and(|&end| end < position) {
            *arc += 1;
        }
        self.ends.get(*arc).copied().unwrap_or(self.last_position)
    }

    #[inline]
    fn wrapped(&self, arc: usize) -> Option<usize> {
        (!self.ends.is_empty()).then_some(if arc == self.ends.len() { 0 } else { arc })
    }
}

impl<O: Copy + PartialEq> Arcs<O> {
    /// The stretches whose owner differs in `after`, in order, with like neighbours joined.
    pub fn diff(&self, after: &Self) -> Vec<Move<O>> {
        self.diff_by(after, |arc| Some(self.owners[arc]), |arc| Some(after.owners[arc]))
    }
}

impl<O> Arcs<O> {
    /// Like [`Arcs::diff`], where functions say who holds each arc, by its index.
    pub fn diff_by<S: Copy + PartialEq>(
        &self,
        after: &Self,
        holder_before: impl Fn(usize) -> Option<S>,
        holder_after: impl Fn(usize) -> Option<S>,
    ) -> Vec<Move<S>> {
        let mut moves: Vec<Move<S>> = Vec::new();
        for (span, old, new) in self.overlay(after) {
            let from = old.and_then(&holder_before);
            let to = new.and_then(&holder_after);
            match moves.last_mut() {
                _ if from == to => {}
                Some(last)
                    if (last.span.last + 1, last.from, last.to) == (span.first, from, to) =>
                {
                    last.span.last = span.last;
                }
                _ => moves.push(Move { span, from, to }),
            }
        }
        moves
    }
}

#[inline]
fn top_bits(position: u64, shift: u32) -> u32 {
    (position << shift >> 32) as u32
}
