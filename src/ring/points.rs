//! The sorted array of vnodes, with gaps so that lookups and updates touch only a few slots.
//!
//! A point sits at its *home*, the slot proportional to its position, or just after it.
//! A gap repeats the next real point, so the array stays sorted and a search starts at home.
//! With ten homes for the positions 0 to 99, and gaps in brackets:
//!
//! ```text
//! slot    0     1    2     3     4    5    6     7    8     9
//! point  (17)  17  (41)  (41)   41   48   52   (85)   85   END
//! ```
//!
//! Most loops here would end after one or two steps, but the processor cannot guess which, and
//! a wrong guess costs more than the steps. So they go a whole window at a time, without branching.

use std::hint::{black_box, select_unpredictable};

/// A vnode's position and number, in one word so that it moves and compares in one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Point(u64);

impl Point {
    #[inline]
    pub fn new(position: u32, number: u32) -> Self {
        Self(u64::from(number) << 32 | u64::from(position))
    }

    #[inline]
    pub fn position(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub fn number(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// Fills the slots after the last point.
const END: Point = Point(u64::MAX);
/// How many slots are searched or moved at once.
const WINDOW: usize = 4;
/// In a crowded array points sit further from home, so a search takes in more.
const WIDE_WINDOW: usize = 2 * WINDOW;
/// The array ends in at least this many `END`s, so that no window overruns it.
const PADDING: usize = WIDE_WINDOW + 2;

#[derive(Debug, Clone)]
pub struct Points {
    slots: Vec<Point>,
    homes: usize,
    len: usize,
    is_crowded: bool,
}

impl Default for Points {
    fn default() -> Self {
        Self::spread([], 0)
    }
}

impl Points {
    /// Takes `len` points that come sorted, pile after pile.
    pub fn from_sorted(piles: impl IntoIterator<Item = Vec<Point>>, len: usize) -> Self {
        // As the array outgrows one cache after another, its size costs more than crowding does.
        let homes = match len {
            ..32_000 => len * 2,
            32_000..256_000 => len * 8 / 5,
            256_000.. => len * 4 / 3,
        };
        Self::spread(piles, homes)
    }

    #[inline(always)]
    pub fn at_or_after(&self, position: u32) -> Option<Point> {
        Some(self.search(position).1).filter(|&point| point != END)
    }

    #[inline]
    pub fn first(&self) -> Option<Point> {
        Some(self.slots[0]).filter(|&point| point != END)
    }

    pub fn to_vec(&self) -> Vec<Point> {
        let mut points = vec![END; self.len + 1];
        let mut len = 0;
        // A gap is written too, and then overwritten.
        for pair in self.slots.windows(2) {
            points[len] = pair[0];
            len += usize::from(pair[0] != pair[1]);
        }
        points.truncate(len);
        points
    }

    /// Renumbers the points from 0, clockwise.
    pub fn number_in_order(&mut self) {
        let mut number = 0;
        for slot in 0..self.slots.len() - PADDING {
            let point = self.slots[slot];
            if point != END {
                self.slots[slot] = Point::new(point.position(), number);
                number += u32::from(point != self.slots[slot + 1]);
            }
        }
    }

    /// Puts each point in its place, among equal positions by `token`.
    pub fn insert<T: Ord>(&mut self, points: &[Point], token: impl Fn(Point) -> T) {
        let len = self.len + points.len();
        if is_crowded(len, self.homes) {
            *self = Self::spread([self.to_vec()], (len * 3).max(self.homes * 2));
        }
        self.prefetch(points);
        for &point in points {
            let goes_before = |other: Point| {
                other.position() == point.position() && other != END && token(other) < token(point)
            };
            let (mut at, _) = self.search(point.position());
            while goes_before(self.slots[at]) {
                at += 1;
            }
            self.insert_at(at, point);
        }
        self.len = len;
    }

    /// Takes out points, which must be present.
    pub fn remove(&mut self, points: &[Point]) {
        self.prefetch(points);
        for &point in points {
            let (mut at, _) = self.search(point.position());
            while self.slots[at] != point {
                at += 1;
            }
            self.remove_at(at);
        }
        self.len -= points.len();
        // Long gaps are slow to repoint.
        if self.len * 16 < self.homes {
            *self = Self::spread([self.to_vec()], self.len * 4);
        }
    }

    fn spread(piles: impl IntoIterator<Item = Vec<Point>>, homes: usize) -> Self {
        // A few points may be pushed past the last home.
        let mut slots = Vec::with_capacity(homes + 8 * PADDING);
        slots.resize(homes + PADDING, END);
        let mut len = 0;
        let mut next = 0;
        for pile in piles {
            len += pile.len();
            for point in pile {
                let slot = home(point.position(), homes).max(next);
                if slot >= homes {
                    slots.push(END);
                }
                // Too many copies, overwritten later, cost less than counting out the right number.
                slots[next..][..WIDE_WINDOW].fill(point);
                if slot >= next + WIDE_WINDOW {
                    slots[next..=slot].fill(point);
                }
                next = slot + 1;
            }
        }
        slots[next..].fill(END);
        Self { slots, homes, len, is_crowded: is_crowded(len, homes) }
    }

    /// The first slot from home that holds `position` or more, and the point in it.
    #[inline(always)]
    fn search(&self, position: u32) -> (usize, Point) {
        if self.is_crowded {
            self.search_near::<WIDE_WINDOW>(position)
        } else {
            self.search_near::<WINDOW>(position)
        }
    }

    #[inline(always)]
    fn search_near<const SLOTS: usize>(&self, position: u32) -> (usize, Point) {
        let home = home(position, self.homes);
        let near = &self.slots[home..home + SLOTS + 1];
        if near[SLOTS].position() < position {
            return self.search_far(home, position);
        }
        let passed = near[..SLOTS].iter().filter(|point| point.position() < position).count();
        (home + passed, near[passed])
    }

    /// Doubles its reach before it bisects: the slot is usually near, but a weak hash can
    /// put it anywhere.
    #[cold]
    fn search_far(&self, home: usize, position: u32) -> (usize, Point) {
        let rest = &self.slots[home..];
        let mut reach = 2 * WINDOW;
        while rest.get(reach).is_some_and(|point| point.position() < position) {
            reach *= 2;
        }
        let passed =
            rest[..reach.min(rest.len())].partition_point(|point| point.position() < position);
        (home + passed, rest[passed])
    }

    /// Reads the points' homes all at once, so that their cache misses overlap.
    fn prefetch(&self, points: &[Point]) {
        for point in points {
            let home = home(point.position(), self.homes);
            black_box(self.slots[home.saturating_sub(WINDOW)].0 ^ self.slots[home + WINDOW].0);
        }
    }

    /// Pushes the points from `at` one slot on, as far as the next gap.
    fn insert_at(&mut self, at: usize, point: Point) {
        let displaced = self.slots[at];
        let mut slot = at;
        let mut carried = point;
        let mut pushing = true;
        while pushing {
            let window = &mut self.slots[slot..slot + WINDOW + 1];
            for i in 0..WINDOW {
                let here = window[i];
                window[i] = select_unpredictable(pushing, carried, here);
                pushing &= here != window[i + 1];
                carried = here;
            }
            slot += WINDOW;
        }
        self.repoint_gaps(at, displaced);
        if self.slots[self.slots.len() - PADDING] != END {
            self.slots.push(END);
        }
    }

    /// Pulls the points after `at` one slot back, as far as they had been pushed from home.
    fn remove_at(&mut self, at: usize) {
        let removed = self.slots[at];
        let mut slot = at;
        let mut pulling = true;
        while pulling {
            let window = &mut self.slots[slot..slot + WINDOW + 1];
            for i in 0..WINDOW {
                let next = window[i + 1];
                window[i] = select_unpredictable(pulling, next, window[i]);
                pulling &= (next != END) & (home(next.position(), self.homes) <= slot + i);
            }
            slot += WINDOW;
        }
        self.repoint_gaps(at, removed);
    }

    /// Makes the gaps before `slot`, which repeated `stale`, repeat what is there now.
    #[inline]
    fn repoint_gaps(&mut self, slot: usize, stale: Point) {
        let current = self.slots[slot];
        let repoint = |gaps: &mut [Point]| {
            gaps.iter_mut()
                .for_each(|gap| *gap = select_unpredictable(*gap == stale, current, *gap));
        };
        let (start, windows) = self.slots[..slot].as_rchunks_mut::<WINDOW>();
        for window in windows.iter_mut().rev() {
            let is_last = window[0] != stale;
            repoint(window);
            if is_last {
                return;
            }
        }
        repoint(start);
    }
}

/// Past two thirds full, each insert would push many points along.
fn is_crowded(len: usize, homes: usize) -> bool {
    len * 3 > homes * 2
}

#[inline]
pub fn home(position: u32, homes: usize) -> usize {
    ((u64::from(position) * homes as u64) >> 32) as usize
}
