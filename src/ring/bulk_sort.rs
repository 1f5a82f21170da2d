//! Sorts many points at once. Unlike one insert after another, it stays quick when
//! positions cluster.
//!
//! Each point is dealt to the pile for its sector of the circle, and a pile is sorted
//! within the cache.

use super::points::{Point, Points, home};

const POINTS_PER_PILE: usize = 2048;

pub struct Piles(Vec<Vec<Point>>);

impl Piles {
    /// Empty piles for about `points` points.
    pub fn new(points: usize) -> Self {
        let count = (points / POINTS_PER_PILE).next_power_of_two();
        Self((0..count).map(|_| Vec::with_capacity(points / count * 9 / 8)).collect())
    }

    pub fn deal(&mut self, points: &[Point]) {
        let count = self.0.len();
        points.iter().for_each(|&point| self.0[home(point.position(), count)].push(point));
    }

    /// Equal positions go by `token`.
    pub fn sort<T: Ord>(self, token: impl Fn(Point) -> T) -> Points {
        // A pile's positions begin alike, and their next 16 bits tell nearly all of them apart.
        let shared_bits = self.0.len().ilog2();
        let rough = |point: &Point| (point.position() << shared_bits >> 16) as u16;
        let sort = |mut pile: Vec<Point>| {
            radsort::sort_by_key(&mut pile, rough);
            for close in
                pile.chunk_by_mut(|a, b| rough(a) == rough(b)).filter(|close| close.len() > 1)
            {
                close.sort_by_key(|point| point.position());
                for tied in close.chunk_by_mut(|a, b| a.position() == b.position()) {
                    tied.sort_by_key(|&point| token(point));
                }
            }
            pile
        };
        let len = self.0.iter().map(Vec::len).sum();
        Points::from_sorted(self.0.into_iter().map(sort), len)
    }
}
