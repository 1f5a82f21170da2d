//! The few sorted vnodes that decide a key: its neighbours, the ties, and those that have left.

use super::protocol::{Case, Step};
use crate::lesson::{Answered, Nearby};
use crate::ring::{Hash, Vnode};

/// The most vnodes that are listed for the position that decides.
const MOST_TIED: usize = 4;

type Pile<'a> = &'a [(u32, Vnode<'a>)];

pub fn nearby(hash: Hash, case: &Case, key: &Answered) -> Vec<Nearby> {
    // Servers that left are listed too, since a removal goes wrong where they were.
    let everyone = Case(case.0.iter().filter_map(Step::added).map(Step::Add).collect()).ring(hash);
    let vnodes: Vec<(u32, Vnode)> = everyone.vnodes().collect();
    let piles: Vec<Pile> = vnodes.chunk_by(|a, b| a.0 == b.0).collect();
    let next = piles.partition_point(|pile| pile[0].0 < key.position);
    let is_live = |pile: Pile| pile.iter().any(|(_, vnode)| case.keeps(vnode.server));
    let Some(winner) = (next..next + piles.len()).find(|it| is_live(piles[it % piles.len()]))
    else {
        return vec![Nearby::Key, Nearby::Aside("the ring is empty".into())];
    };

    let mut rows = Vec::new();
    for pile in &piles[next.saturating_sub(2)..next] {
        rows.push(row(case, &pile[0], ""));
    }
    rows.push(Nearby::Key);
    // Indexes past the end have wrapped round.
    let mut wanted = vec![next, winner, winner + 1];
    wanted.dedup();
    let mut last = next;
    for index in wanted {
        if index > last + 1 {
            rows.push(Nearby::Aside("more that are gone".into()));
        }
        if index >= piles.len() && (last < piles.len() || index == next) {
            rows.push(Nearby::Aside("wraps through 0".into()));
        }
        let pile = piles[index % piles.len()];
        if index == winner {
            rows.extend(deciding(case, pile, &key.right));
        } else {
            rows.push(row(case, &pile[0], ""));
        }
        last = index;
    }
    rows
}

/// The vnodes on the position that the key reaches, smallest token first.
fn deciding(case: &Case, pile: Pile, right: &str) -> Vec<Nearby> {
    let winner = pile.iter().position(|(_, vnode)| vnode.server == right);
    // Each server's first vnode here comes before any server's second.
    let is_first =
        |index: usize| pile[..index].iter().all(|it| it.1.server != pile[index].1.server);
    let mut listed: Vec<usize> = (0..pile.len()).collect();
    listed.sort_by_key(|&index| !is_first(index));
    listed.truncate(MOST_TIED);
    listed.sort();
    let note = |index| if Some(index) == winner { "wins" } else { "tied" };
    let mut rows: Vec<Nearby> = listed.iter().map(|&it| row(case, &pile[it], note(it))).collect();
    if pile.len() > MOST_TIED {
        rows.push(Nearby::Aside(format!("and {} more here", pile.len() - MOST_TIED)));
    }
    rows
}

fn row(case: &Case, &(position, vnode): &(u32, Vnode), note: &'static str) -> Nearby {
    let note = if case.keeps(vnode.server) { note } else { "gone" };
    Nearby::Vnode { position, server: vnode.server.into(), token: vnode.to_string(), note }
}
