//! The sorted array of vnodes, with gaps so that lookups and updates touch only a few slots.
//!
//! A point sits at its *home*, the slot proportional to its position, or just after it.
//! A gap repeats the next real point, so the array stays sorted and a search starts at home.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Point {
    pub position: u32,
    pub server: u32,
    pub index: u32,
}

/// Fills the slots after the last point.
const END: Point = Point { position: u32::MAX, server: u32::MAX, index: 0 };
/// How many slots a search compares at once. The array always ends in this many `END`s.
const WINDOW: usize = 4;
const SLOTS_PER_POINT: usize = 2;

#[derive(Debug, Clone)]
pub struct Points {
    slots: Vec<Point>,
    homes: usize,
    len: usize,
}

impl Default for Points {
    fn default() -> Self {
        Self::spread(&[], 1)
    }
}

impl Points {
    /// Sorts by position, and equal positions by `token`.
    pub fn build<T: Ord>(mut points: Vec<Point>, token: impl Fn(Point) -> T) -> Self {
        points.sort_unstable_by(|a, b| a.position.cmp(&b.position).then_with(|| token(*a).cmp(&token(*b))));
        Self::spread(&points, points.len() * SLOTS_PER_POINT + 1)
    }

    #[inline]
    pub fn at_or_after(&self, position: u32) -> Option<Point> {
        Some(self.slots[self.search(position)]).filter(|point| point.server != END.server)
    }

    pub fn first(&self) -> Option<Point> {
        self.at_or_after(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.slots.windows(2).filter(|pair| pair[0] != pair[1]).map(|pair| pair[0])
    }

    pub fn insert<T: Ord>(&mut self, point: Point, token: impl Fn(Point) -> T) {
        if self.len * 3 >= self.homes * 2 {
            *self = Self::spread(&self.iter().collect::<Vec<_>>(), self.homes * 2);
        }
        let mut at = self.search(point.position);
        while self.slots[at] != END
            && self.slots[at].position == point.position
            && token(self.slots[at]) < token(point)
        {
            at += 1;
        }
        let displaced = self.slots[at];
        let gap =
            (at..).find(|&slot| self.slots[slot] == self.slots[slot + 1]).expect("the array ends in gaps");
        self.slots.copy_within(at..gap, at + 1);
        self.slots[at] = point;
        self.repoint_gaps(at, displaced);
        if gap + WINDOW >= self.slots.len() {
            self.slots.push(END);
        }
        self.len += 1;
    }

    pub fn remove(&mut self, point: Point) {
        let is_real = |slot: &usize| self.slots[*slot] == point && self.slots[slot + 1] != point;
        let at = (self.search(point.position)..).find(is_real).expect("the point was inserted");
        // Points that were pushed past their homes step back.
        let mut hole = at;
        loop {
            let next = self.slots[hole + 1];
            self.slots[hole] = next;
            if next == END || self.home(next.position) > hole {
                break;
            }
            hole += 1;
        }
        self.repoint_gaps(at, point);
        self.len -= 1;
    }

    fn spread(sorted: &[Point], homes: usize) -> Self {
        let mut points = Self { slots: Vec::with_capacity(homes + WINDOW), homes, len: sorted.len() };
        for &point in sorted {
            let slot = points.home(point.position).max(points.slots.len());
            points.slots.resize(slot + 1, point);
        }
        points.slots.resize(points.slots.len().max(homes) + WINDOW, END);
        points
    }

    #[inline]
    fn home(&self, position: u32) -> usize {
        ((u64::from(position) * self.homes as u64) >> 32) as usize
    }

    /// The first slot from home that holds `position` or more.
    #[inline]
    fn search(&self, position: u32) -> usize {
        let home = self.home(position);
        let passed = self.slots[home..home + WINDOW].iter().filter(|point| point.position < position).count();
        if passed < WINDOW {
            return home + passed;
        }
        home + self.slots[home..].partition_point(|point| point.position < position)
    }

    /// Makes the gaps before `slot`, which repeated `stale`, repeat what is there now.
    fn repoint_gaps(&mut self, slot: usize, stale: Point) {
        let current = self.slots[slot];
        self.slots[..slot].iter_mut().rev().take_while(|gap| **gap == stale).for_each(|gap| *gap = current);
    }
}
