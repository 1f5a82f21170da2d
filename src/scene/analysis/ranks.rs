//! A set of ranks, held as runs, since the keys of an arc are neighbours.

use std::ops::Range;

#[derive(Debug, Default)]
pub struct RankSet {
    runs: Vec<Run>,
    len: usize,
    end: usize,
}

#[derive(Debug, Clone, Copy)]
struct Run {
    start: u32,
    members_before: u32,
}

impl RankSet {
    /// Adds ranks that lie past all the others.
    #[inline]
    pub fn push(&mut self, ranks: Range<usize>) {
        if ranks.is_empty() {
            return;
        }
        if self.runs.is_empty() || ranks.start != self.end {
            self.runs.push(Run { start: ranks.start as u32, members_before: self.len as u32 });
        }
        self.len += ranks.len();
        self.end = ranks.end;
    }

    /// Adds a set that lies past all of this one.
    pub fn append(&mut self, later: &Self) {
        for (index, run) in later.runs.iter().enumerate() {
            let start = run.start as usize;
            self.push(start..start + later.members_before(index + 1) - later.members_before(index));
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many members lie below `rank`.
    pub fn count_below(&self, rank: usize) -> usize {
        let next = self.runs.partition_point(|run| (run.start as usize) < rank);
        let Some(run) = next.checked_sub(1).map(|run| self.runs[run]) else { return 0 };
        (run.members_before as usize + rank - run.start as usize).min(self.members_before(next))
    }

    pub fn contains(&self, rank: usize) -> bool {
        self.count_below(rank + 1) > self.count_below(rank)
    }

    /// The `n`th member, from 0.
    pub fn nth(&self, n: usize) -> Option<usize> {
        let run =
            self.runs[self.runs.partition_point(|run| run.members_before as usize <= n).checked_sub(1)?];
        (n < self.len).then_some(run.start as usize + n - run.members_before as usize)
    }

    /// The `n`th rank that is not a member.
    pub fn nth_outside(&self, n: usize) -> usize {
        n + self
            .members_before(self.runs.partition_point(|run| (run.start - run.members_before) as usize <= n))
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..).map_while(|n| self.nth(n))
    }

    fn members_before(&self, run: usize) -> usize {
        self.runs.get(run).map_or(self.len, |run| run.members_before as usize)
    }
}
