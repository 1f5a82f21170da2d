//! Position to row, row to servers: the one lookup that every scheme shares.

use std::sync::Arc;

use super::range::KeyOrder;
use super::{
    Placer, Scheme, Server, ServerId, ServerSet, Settings, Table, cassandra, kafka, ketama, nginx, ring,
    sort_by_position,
};
use crate::ring::{Arcs, Move, Span};

/// What ends an arc: a vnode, a token, or the last slot of a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Point {
    /// Nobody, where a loaded table has a hole.
    pub server: Option<ServerId>,
    /// Its number among its server's points, or among the table's rows.
    pub index: u32,
}

impl Point {
    pub fn of(server: ServerId, index: u32) -> Self {
        Self { server: Some(server), index }
    }
}

/// Where a key is, as `locate` prints it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Located {
    /// In the scheme's own space: a hash, slot, vBucket, token or range.
    pub number: i64,
    pub row: Option<usize>,
}

/// Who holds what. Each arc has a *row*, the servers that keep its keys.
/// A scheme without arcs has a row for each remainder.
#[derive(Debug)]
pub struct Layout {
    pub placer: Placer,
    pub circle: Span,
    pub arcs: Option<Arcs<Point>>,
    /// How many times the serving server changes on a trip round the circle.
    pub borders: usize,
    /// Whether the whole cluster refuses every key.
    pub is_down: bool,
    is_nginx: bool,
    rows: Rows,
    serving: Vec<Option<ServerId>>,
    up: ServerSet,
    /// Where each range starts, if the rows are ranges.
    starts: Vec<Arc<str>>,
}

/// Lists of servers of one length, end to end.
#[derive(Debug)]
pub(super) struct Rows {
    pub width: usize,
    pub cells: Vec<Option<ServerId>>,
}

impl Rows {
    pub fn single(servers: impl Iterator<Item = Option<ServerId>>) -> Self {
        Self { width: 1, cells: servers.collect() }
    }

    /// For each point, the first `wanted` distinct servers from it clockwise.
    fn clockwise(points: &[Point], wanted: usize) -> Self {
        if wanted <= 1 {
            return Self::single(points.iter().map(|point| point.server));
        }
        // A point's list is its own server, then the next point's list without it.
        // The first lap backwards only finds the list that the wrap starts from.
        let mut list = vec![None; wanted];
        let mut cells = vec![None; points.len() * wanted];
        for (row, point) in points.iter().enumerate().rev().cycle().take(points.len() * 2) {
            let dropped = list.iter().position(|&server| server == point.server).unwrap_or(wanted - 1);
            list.copy_within(..dropped, 1);
            list[0] = point.server;
            cells[row * wanted..][..wanted].copy_from_slice(&list);
        }
        Self { width: wanted, cells }
    }
}

impl Layout {
    /// `servers` come in the order in which they joined. Only ranges look at `keys`.
    pub fn new(settings: &Settings, servers: &[&Server], table: &Table, keys: &dyn KeyOrder) -> Self {
        let up: ServerSet = servers.iter().filter(|server| !server.down).map(|server| server.id).collect();
        let on_points = |arcs: Arcs<Point>| {
            let rows = Rows::clockwise(arcs.owners(), servers.len().min(settings.copies() as usize));
            (arcs, rows)
        };
        let cut = match (table, settings.scheme) {
            (Table::Slots(slots), _) => Some(slots.cut()),
            (Table::Map(map), _) => Some(map.cut()),
            (Table::Ranges(ranges), _) => Some(on_points(ranges.arcs(keys))),
            (_, Scheme::Ring) => Some(on_points(ring::arcs(settings, servers))),
            (_, Scheme::Cassandra) => Some(on_points(cassandra::arcs(settings.vnodes, servers))),
            (_, Scheme::Ketama) => Some(on_points(ketama::arcs(servers))),
            (_, Scheme::Nginx) => Some(nginx::cut(servers, &up)),
            _ => None,
        };
        let (arcs, rows) = match cut {
            Some((arcs, rows)) => (Some(arcs), rows),
            None => (None, Rows::single(servers.iter().map(|server| Some(server.id)))),
        };
        let last_hash = if settings.scheme == Scheme::Kafka { kafka::LAST_HASH } else { u32::MAX };
        let circle = arcs.as_ref().map_or(Span { first: 0, last: last_hash.into() }, Arcs::circle);

        // A hole in first place stays a hole: nothing has promoted the copies behind it.
        let first_live = |row: &[Option<ServerId>]| row.iter().map_while(|&id| id).find(|&id| up.has(id));
        let is_down = matches!(table, Table::Slots(slots) if !servers.is_empty() && slots.is_down(&up));
        let serving: Vec<_> =
            rows.cells.chunks(rows.width).map(|row| if is_down { None } else { first_live(row) }).collect();
        let borders = serving.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let starts = match table {
            Table::Ranges(ranges) => ranges.iter().map(|(start, _)| start.clone()).collect(),
            _ => Vec::new(),
        };
        Self {
            placer: Placer::of(settings),
            circle,
            arcs,
            borders,
            is_down,
            is_nginx: settings.scheme == Scheme::Nginx,
            rows,
            serving,
            up,
            starts,
        }
    }

    /// Whether no one server has the key, since nginx deals the empty key out round robin.
    #[inline]
    pub fn takes_turns(&self, key: &str) -> bool {
        key.is_empty() && self.is_nginx
    }

    #[inline]
    pub fn locate(&self, key: &str) -> Located {
        match self.placer.position(key) {
            _ if self.takes_turns(key) => Located { number: 0, row: None },
            Some(position) => Located { number: self.placer.number(position), row: self.row_at(position) },
            None => {
                let row = self.starts.partition_point(|start| **start <= *key).checked_sub(1);
                Located { number: row.unwrap_or(0) as i64, row }
            }
        }
    }

    #[inline]
    pub fn row_at(&self, position: u64) -> Option<usize> {
        match &self.arcs {
            Some(arcs) => arcs.index_at(position),
            None => (position as u32).checked_rem(self.serving.len() as u32).map(|row| row as usize),
        }
    }

    /// The server that answers for a row: its first live copy.
    #[inline]
    pub fn serving(&self, row: Option<usize>) -> Option<ServerId> {
        self.serving[row?]
    }

    #[inline]
    pub fn server_at(&self, position: u64) -> Option<ServerId> {
        self.serving(self.row_at(position))
    }

    /// A row as it is assigned, with its holes and its servers that are down.
    #[inline]
    pub fn row(&self, row: Option<usize>) -> &[Option<ServerId>] {
        row.map_or(&[], |row| &self.rows.cells[row * self.rows.width..][..self.rows.width])
    }

    /// The server whose point or remainder a row is, even if it is down.
    pub fn owner(&self, row: usize) -> Option<ServerId> {
        self.arcs.as_ref().map_or(self.row(Some(row))[0], |arcs| arcs.owners()[row].server)
    }

    /// The servers of a row that are up, the one that answers first.
    #[inline]
    pub fn live_copies(&self, row: Option<usize>) -> impl Iterator<Item = ServerId> {
        let served = row.filter(|&row| self.serving[row].is_some());
        self.row(served).iter().flatten().copied().filter(|&id| self.is_up(id))
    }

    #[inline]
    pub fn is_up(&self, server: ServerId) -> bool {
        self.up.has(server)
    }

    pub fn row_count(&self) -> usize {
        self.serving.len()
    }

    /// The stretches of the circle that another server answers for in `after`.
    /// There are none to speak of unless both have arcs on the same circle.
    pub fn moves_to(&self, after: &Self) -> Option<Vec<Move<ServerId>>> {
        let (old, new) = self.arcs_beside(after)?;
        Some(old.diff_by(new, |arc| self.serving[arc], |arc| after.serving[arc]))
    }

    /// The arcs of both, if they can be laid over each other.
    pub fn arcs_beside<'a>(&'a self, other: &'a Self) -> Option<(&'a Arcs<Point>, &'a Arcs<Point>)> {
        self.arcs.as_ref().zip(other.arcs.as_ref()).filter(|_| self.placer == other.placer)
    }
}

/// Arcs from points in any order. Of equal positions, the earlier point wins.
pub(super) fn sorted_arcs(last_position: u64, mut points: Vec<(u64, Point)>) -> Arcs<Point> {
    sort_by_position(&mut points, |&(position, _)| position);
    Arcs::new(last_position, points)
}
