//! Owners as arcs: a space cut into stretches, and for each the servers that hold its keys.

use crate::ring::Arcs;
use crate::servers::ServerId;

/// What ends an arc: a vnode, a token, or the last slot of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ArcEnd {
    /// Nobody, where a loaded table has a hole.
    pub server: Option<ServerId>,
    /// Its number among its server's points.
    pub index: u32,
}

impl ArcEnd {
    pub fn of(server: ServerId, index: u32) -> Self {
        Self { server: Some(server), index }
    }
}

#[derive(Debug)]
pub struct ArcMap {
    pub arcs: Arcs<ArcEnd>,
    width: usize,
    /// Each arc's holders, end to end, each list padded to `width`.
    holders: Vec<Option<ServerId>>,
}

impl ArcMap {
    pub fn new(arcs: Arcs<ArcEnd>, width: usize, holders: Vec<Option<ServerId>>) -> Self {
        assert_eq!(holders.len(), arcs.ends().len() * width);
        Self { arcs, width, holders }
    }

    /// Stretches that each end at a position, and have a list of holders.
    pub fn of_stretches(last_position: u64, stretches: &[(u64, Vec<Option<ServerId>>)]) -> Self {
        let width = stretches.iter().map(|(_, holders)| holders.len()).max().unwrap_or(1);
        let mut all = Vec::new();
        for (_, holders) in stretches {
            all.extend(holders.iter().copied().chain(std::iter::repeat(None)).take(width));
        }
        let ends =
            stretches.iter().map(|(end, holders)| (*end, ArcEnd { server: holders[0], index: 0 }));
        Self::new(Arcs::new(last_position, ends), width, all)
    }

    pub fn len(&self) -> usize {
        self.arcs.ends().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many holders an arc has room for.
    pub fn width(&self) -> usize {
        self.width
    }

    /// An arc's holders, owner first, with any holes.
    #[inline]
    pub fn holders(&self, arc: usize) -> &[Option<ServerId>] {
        &self.holders[arc * self.width..][..self.width]
    }

    #[inline]
    pub fn owner_at(&self, position: u64) -> Option<ServerId> {
        self.holders[self.arcs.index_at(position)? * self.width]
    }

    pub fn holders_at(&self, position: u64) -> impl Iterator<Item = ServerId> {
        let holders = self.arcs.index_at(position).map_or(&[][..], |arc| self.holders(arc));
        holders.iter().flatten().copied()
    }

    /// The numbers that an arc covers, such as `0-5460`.
    pub fn stretch(&self, arc: usize) -> String {
        let ends = self.arcs.ends();
        match (arc.checked_sub(1).map_or(0, |previous| ends[previous] + 1), ends[arc]) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }
    }
}
