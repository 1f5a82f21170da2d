//! Everything that is derived from a scene: owners, loads, what moved, and the words for it.

mod caption;
mod chart;
mod compare;
mod explain;
mod movement;
mod ranks;
mod scan;
mod side;
mod story;
mod tally;
mod top;

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

pub use chart::{BYTES_PER_VNODE, ChartRow};
pub use compare::{Comparison, Outcome};
pub use explain::{Explanation, Probe, Stop, Visit};
pub use movement::{Fate, Movement};
pub use ranks::RankSet;
pub use scan::Scan;
pub use side::{Load, Side};
pub use tally::Flow;
pub use top::Top;

use super::keys::Keys;
use super::memo::Memo;
use super::sorted::Sorter;
use super::{Cluster, Moment, Version};
use crate::scheme::{Layout, Scheme, Server, ServerId};
use crate::text::fraction;

#[derive(Debug)]
pub struct Analysis {
    pub moment: Moment,
    pub after: Arc<Side>,
    /// What the highlighted change moved.
    pub movement: Option<Movement>,
    /// The servers in the order in which they joined, then those that the change removed.
    pub roster: Vec<Server>,
    place_in_roster: Vec<usize>,
    sorter: Sorter,
    // The figures that only one view needs wait until it asks.
    comparison: OnceLock<Comparison>,
    versus: OnceLock<[Option<Box<Analysis>>; 2]>,
    chart: OnceLock<Vec<ChartRow>>,
    top: Memo<usize, Top>,
    scan: Memo<(String, String), Scan>,
}

impl Analysis {
    pub fn scheme(&self) -> Scheme {
        self.after.cluster.settings.scheme
    }

    pub fn key_count(&self) -> usize {
        self.after.keys.len()
    }

    pub fn fraction_of_keys(&self, count: usize) -> f64 {
        fraction(count as u64, self.key_count() as u64)
    }

    pub fn server(&self, id: ServerId) -> &Server {
        &self.roster[self.place_in_roster[id.index()]]
    }

    /// The server's name, or `-` for none.
    pub fn name(&self, id: Option<ServerId>) -> &str {
        self.name_if_any(id).unwrap_or("-")
    }

    pub fn name_if_any(&self, id: Option<ServerId>) -> Option<&str> {
        id.map(|id| &*self.server(id).name)
    }

    /// The state before the change, if that is asked for and there is one, or else the present.
    pub fn side(&self, before: bool) -> &Side {
        self.movement.as_ref().filter(|_| before).map_or(&self.after, |movement| &movement.before)
    }
}

/// Derives analyses. It remembers enough that one change's "after" is the next one's "before".
#[derive(Debug, Default)]
pub struct Analyst {
    pub sorter: Sorter,
    layouts: RefCell<Vec<([Version; 2], Arc<Layout>)>>,
    sides: RefCell<Vec<Arc<Side>>>,
}

impl Analyst {
    pub fn analyse(&self, moment: &Moment) -> Analysis {
        let (cluster, keys) = (&moment.scene.cluster, &moment.scene.keys);
        let before = moment.highlight.as_ref().map(|highlight| &highlight.before);
        let is_wanted =
            |version: Version| [Some(cluster), before].iter().flatten().any(|it| it.version == version);
        self.layouts.borrow_mut().retain(|([version, _], _)| is_wanted(*version));
        self.sides
            .borrow_mut()
            .retain(|side| is_wanted(side.cluster.version) && side.keys.keys.version == keys.version);

        let before = before.map(|before| self.side(before, keys));
        let after = self.side(cluster, keys);
        let everyone_before = before.iter().flat_map(|before| before.cluster.servers.iter());
        let leavers = everyone_before.filter(|server| cluster.servers.get(&server.name).is_none());
        let roster: Vec<Server> = cluster.servers.iter().chain(leavers).cloned().collect();
        let place_in_roster = turns(&roster.iter().map(|server| server.id).collect::<Vec<_>>());
        Analysis {
            moment: moment.clone(),
            movement: before.map(|before| Movement::new(before, after.clone())),
            after,
            roster,
            place_in_roster,
            sorter: self.sorter.clone(),
            comparison: OnceLock::new(),
            versus: OnceLock::new(),
            chart: OnceLock::new(),
            top: Memo::default(),
            scan: Memo::default(),
        }
    }

    pub fn layout(&self, cluster: &Cluster, keys: &Keys) -> Arc<Layout> {
        let depends_on_keys = cluster.settings.scheme == Scheme::Range;
        let versions = [cluster.version, if depends_on_keys { keys.version } else { Version::default() }];
        let mut layouts = self.layouts.borrow_mut();
        layouts.retain(|(known, _)| known[0] != versions[0] || *known == versions);
        if let Some((_, layout)) = layouts.iter().find(|(known, _)| *known == versions) {
            return layout.clone();
        }
        let layout = Arc::new(cluster.layout(keys, &self.sorter));
        self.sorter.charge(2 * layout.row_count() as u64 + keys.len() as u64 / 16);
        layouts.push((versions, layout.clone()));
        layout
    }

    fn side(&self, cluster: &Cluster, keys: &Keys) -> Arc<Side> {
        let mut sides = self.sides.borrow_mut();
        if let Some(side) = sides.iter().find(|side| side.cluster.version == cluster.version) {
            return side.clone();
        }
        let layout = self.layout(cluster, keys);
        let side = Arc::new(Side::new(cluster.clone(), self.sorter.sorted(keys, layout.placer), layout));
        sides.push(side.clone());
        side
    }
}

/// For each id, its place in `ids`.
fn turns(ids: &[ServerId]) -> Vec<usize> {
    let mut turns = vec![0; ServerId::bound(ids.iter().copied())];
    ids.iter().enumerate().for_each(|(turn, id)| turns[id.index()] = turn);
    turns
}
