//! The vBucket map, and how it changes as servers come, go and fail.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::lookup::{MOST, MapRuns, VBUCKETS};
use super::rebalance::CopyGrid;
use crate::scheme::arc_map::ArcMap;
use crate::scheme::clockwise::copies_detail;
use crate::scheme::interface::{Input, Table};
use crate::scheme::placement::Placement;
use crate::scheme::turnover::Turnover;
use crate::servers::{ServerId, ServerSet, Servers};
use crate::text::args::count;
use crate::text::{Args, counted, lists};

#[derive(Debug, Clone)]
pub struct VBucketMap {
    pub grid: CopyGrid,
    /// A real cluster picks among shuffled maps, so one that we made only illustrates.
    pub generated: bool,
}

impl VBucketMap {
    pub fn create(Input { settings, servers, .. }: &Input) -> Arc<dyn Table> {
        let empty = CopyGrid { width: 1, cells: vec![None; settings.get(&VBUCKETS) as usize] };
        let grid = empty.rebalanced(settings.replicas as usize, servers.ids());
        Arc::new(Self { grid, generated: true })
    }

    /// The last vBucket of each run of equal rows, with that row.
    fn runs(&self) -> Vec<(u64, Vec<Option<ServerId>>)> {
        let mut runs: Vec<(u64, Vec<_>)> = Vec::new();
        for (vbucket, row) in (0..).zip(self.grid.rows()) {
            match runs.last_mut() {
                Some((last, same)) if same == row => *last = vbucket,
                _ => runs.push((vbucket, row.to_vec())),
            }
        }
        runs
    }
}

impl Table for VBucketMap {
    fn place(&self, input: &Input) -> Box<dyn Placement> {
        let vbuckets = self.grid.rows().len();
        let illustration = self.generated.then(|| "illustration".into());
        let details = [Some(counted(vbuckets, "vBucket")), copies_detail(input), illustration];
        Box::new(MapRuns {
            map: ArcMap::of_stretches(vbuckets as u64 - 1, &self.runs()),
            details: details.into_iter().flatten().collect(),
        })
    }

    fn next(&self, turnover: &Turnover, input: &Input) -> Arc<dyn Table> {
        let width = input.settings.replicas as usize;
        let grid = self.grid.next(width, turnover.after, &input.servers.down_ids());
        Arc::new(Self { grid, generated: true })
    }

    /// Strikes servers that are down from every row that has a live copy to promote. They get
    /// nothing back until a rebalance. A row without one waits for its server, as Couchbase
    /// withholds a failover that would lose data.
    fn failed_over(&self, down: &ServerSet) -> Option<Arc<dyn Table>> {
        let mut next = self.clone();
        let is_live = |id: &Option<ServerId>| id.is_some_and(|id| !down.has(id));
        for row in next.grid.cells.chunks_mut(self.grid.width) {
            let has_dead = row.iter().flatten().any(|&id| down.has(id));
            if has_dead && row[0].is_some() && row.iter().any(is_live) {
                let mut live: Vec<_> = row.iter().copied().filter(is_live).collect();
                live.resize(row.len(), None);
                row.copy_from_slice(&live);
            }
        }
        Some(Arc::new(next))
    }

    fn edited(&self, args: &mut Args, servers: &Servers) -> Result<Arc<dyn Table>> {
        let rows = args.word()?;
        if rows.eq_ignore_ascii_case("generated") {
            return Ok(Arc::new(Self { generated: true, ..self.clone() }));
        }
        let (first, last) = rows.split_once('-').unwrap_or((&rows, &rows));
        let first = count(first, 0, &MOST)?;
        let last = count(last, first, &MOST)? as usize;
        let names = lists::names(&args.rest()?)?;
        let mut row =
            names.iter().map(|name| servers.id_or_none(name)).collect::<Result<Vec<_>>>()?;

        let mut grid = self.grid.clone();
        let width = grid.width;
        ensure!(last < grid.rows().len(), "the last vBucket is {}", grid.rows().len() - 1);
        ensure!(row.len() <= width, "the row has more servers than `replicas {width}`");
        let is_repeat = |copy: usize| row[copy].is_some() && row[..copy].contains(&row[copy]);
        ensure!(!(0..row.len()).any(is_repeat), "a row cannot list a server twice");
        row.resize(width, None);
        for old in grid.cells.chunks_mut(width).take(last + 1).skip(first as usize) {
            old.copy_from_slice(&row);
        }
        Ok(Arc::new(Self { grid, generated: false }))
    }

    fn lines(&self, servers: &Servers) -> Vec<String> {
        let mut lines = Vec::new();
        let mut first = 0;
        for (last, row) in self.runs() {
            let names: Vec<String> = row.into_iter().map(|id| servers.word(id)).collect();
            lines.push(format!("map {first}-{last} {}", names.join(" ")));
            first = last + 1;
        }
        lines.extend(self.generated.then(|| "map generated".into()));
        lines
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.grid.cells)
    }
}
