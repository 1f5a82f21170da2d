//! Narrows a binary search over sorted positions to a few neighbours, by the position's top bits.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Directory {
    /// Where each sector of the circle starts in the list.
    starts: Vec<usize>,
    /// The low bits, which do not tell sectors apart.
    shift: u32,
    /// Every search covers as much as the fullest sector, so that none has a length to mispredict.
    reach: usize,
}

impl Directory {
    pub fn new(positions: &[u64]) -> Self {
        let sectors = (positions.len() / 2).next_power_of_two().max(2);
        let bits = positions.last().map_or(0, |last| u64::BITS - last.leading_zeros());
        let shift = bits.saturating_sub(sectors.ilog2());
        let mut starts = vec![0; sectors];
        positions.iter().for_each(|position| starts[(position >> shift) as usize] += 1);
        let reach = starts.iter().copied().max().unwrap_or(0);
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        Self { starts, shift, reach }
    }

    /// How many of the same `positions` lie before `position`.
    #[inline]
    pub fn count_before(&self, positions: &[u64], position: u64) -> usize {
        let sector = (position >> self.shift).min(self.starts.len() as u64 - 1);
        let start = self.starts[sector as usize].min(positions.len() - self.reach);
        start + positions[start..][..self.reach].partition_point(|&other| other < position)
    }
}
