//! The dots of the bins: where each lay before the change, and where it lies now.

use crate::keys::KeyId;
use crate::servers::ServerId;
use crate::tui::model::Model;

/// The bin of the keys that no live server has is `None`.
pub type Bin = Option<ServerId>;

#[derive(Debug, Clone, Copy)]
pub struct Dot {
    /// Each with its place in that bin, counted from the bottom.
    pub from: (Bin, usize),
    pub to: (Bin, usize),
    /// Known where a dot is one key.
    pub key: Option<KeyId>,
}

/// A dot for each `unit` keys. Those that stay lie at the bottom, so only the others move.
pub fn dots(model: &Model, unit: usize) -> Vec<Dot> {
    let mut trips = if unit == 1 { of_keys(model) } else { of_flows(model, unit) };
    let turn = |bin: Bin| bin.map(|id| model.report.server(id).turn);
    trips.sort_by_key(|&(from, to, _)| (from != to, turn(from), turn(to)));
    let mut heights = foldhash::HashMap::<(bool, Bin), usize>::default();
    let mut stack = |is_after: bool, bin: Bin| {
        let height = heights.entry((is_after, bin)).or_default();
        *height += 1;
        (bin, *height - 1)
    };
    let dot = |(from, to, key)| Dot { from: stack(false, from), to: stack(true, to), key };
    trips.into_iter().map(dot).collect()
}

type Trip = (Bin, Bin, Option<KeyId>);

fn of_keys(model: &Model) -> Vec<Trip> {
    let before = model.report.spread(model.movement.is_some());
    let pairs = before.servers.iter().zip(&model.report.after.servers);
    pairs.zip(0..).map(|((&from, &to), key)| (from, to, Some(key))).collect()
}

/// Each bin's running total is rounded, and not each flow, so that small flows add up truly.
fn of_flows(model: &Model, unit: usize) -> Vec<Trip> {
    let after = &model.report.after;
    let mut inflows = foldhash::HashMap::<Bin, Vec<(Bin, usize)>>::default();
    for flow in model.movement.iter().flat_map(|movement| &movement.flows) {
        inflows.entry(flow.to).or_default().push((flow.from, flow.keys));
    }
    let mut trips = Vec::new();
    for bin in after.cluster.servers.ids().iter().copied().map(Some).chain([None]) {
        let load = after.load(bin).keys as usize;
        let mut sources = inflows.remove(&bin).unwrap_or_default();
        let moved: usize = sources.iter().map(|&(_, keys)| keys).sum();
        sources.push((bin, load - moved));
        let mut keys = 0;
        let mut dots = 0;
        for (from, count) in sources {
            keys += count;
            let due = ((keys + unit / 2) / unit).max(keys.min(1));
            trips.extend(std::iter::repeat_n((from, bin, None), due - dots));
            dots = due;
        }
    }
    trips
}
