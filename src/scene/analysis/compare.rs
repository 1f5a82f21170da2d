//! The same keys and the same change under other schemes.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use strum::VariantArray;

use super::{Analysis, Analyst};
use crate::scene::sorted::Sorter;
use crate::scene::{Change, Cluster, Highlight, Moment, Scene};
use crate::scheme::{Scheme, Setting, Settings};

#[derive(Debug)]
pub struct Comparison {
    /// The change, such as "D joined", or "if D joined" where the scene has none.
    pub title: String,
    /// Nothing for a scheme under which the scene would pass a limit.
    pub rows: Vec<(Scheme, Option<Outcome>)>,
    /// Servers only went down or came back, so the keys are affected and not moved.
    pub is_failure: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    pub moved: usize,
    pub moved_share: Option<f64>,
    /// The fraction of the keys that moved or, where there are none, of the circle.
    pub portion: Option<f64>,
    /// The servers have weights, and this scheme has no use for them.
    pub ignores_weights: bool,
    /// What moves from one even spread to the next, by the given weights.
    pub minimum: f64,
    /// The busiest server's load after the change, over its fair share.
    pub imbalance: Option<f64>,
}

impl Analysis {
    /// Every scheme on the highlighted change of servers or, without one, on one more joining.
    pub fn comparison(&self) -> &Comparison {
        self.comparison.get_or_init(|| {
            let now = &self.after.cluster;
            let changed_servers = |highlight: &&Arc<Highlight>| {
                matches!(
                    highlight.change,
                    Change::Servers { .. } | Change::Weight(..) | Change::Down(_) | Change::Up(_)
                )
            };
            let (title, moment) = match self.moment.highlight.as_ref().filter(changed_servers) {
                Some(_) => (self.title().unwrap_or_default(), Some(self.moment.clone())),
                None => {
                    let name = now.servers.unused_name();
                    let change = Change::add(&name);
                    let after = now.changed(&change, &self.sorter.text_order(&self.moment.scene.keys)).ok();
                    let highlight = Some(Arc::new(Highlight { before: now.clone(), change }));
                    let moment =
                        |cluster| Moment { scene: Scene { cluster, ..self.moment.scene.clone() }, highlight };
                    (format!("If {name} joined"), after.map(moment))
                }
            };
            let outcome = |scheme| {
                let analysis = self.under(scheme, moment.as_ref()?)?;
                let movement = analysis.movement.as_ref()?;
                Some(Outcome {
                    moved: movement.count(super::Fate::Moved),
                    ignores_weights: !scheme.uses(Setting::Weight)
                        && [true, false]
                            .iter()
                            .any(|&before| analysis.side(before).cluster.servers.has_weights()),
                    moved_share: movement.share,
                    portion: if analysis.key_count() > 0 {
                        Some(analysis.fraction_of_keys(movement.moved.len()))
                    } else {
                        movement.share
                    },
                    minimum: movement.minimum(),
                    imbalance: analysis.after.imbalance(),
                })
            };
            // Only two at a time, since each may hold ten million sorted keys.
            let schemes = Scheme::VARIANTS.par_iter().with_min_len(Scheme::VARIANTS.len() / 2);
            let is_failure = self.movement.as_ref().is_some_and(|movement| movement.is_failure());
            Comparison { title, is_failure, rows: schemes.map(|&scheme| (scheme, outcome(scheme))).collect() }
        })
    }

    /// This moment under modulo and under the ring.
    pub fn versus(&self) -> [Option<&Analysis>; 2] {
        let pair = self.versus.get_or_init(|| {
            let under = |scheme| self.under(scheme, &self.moment).map(Box::new);
            rayon::join(|| under(Scheme::Modulo), || under(Scheme::Ring)).into()
        });
        pair.each_ref().map(Option::as_deref)
    }

    /// Its analyst starts from what this analysis has, and evicts none of the session's layouts.
    fn under(&self, scheme: Scheme, moment: &Moment) -> Option<Analysis> {
        let sides = self.movement.iter().map(|movement| &movement.before).chain([&self.after]);
        let analyst = Analyst {
            sorter: self.sorter.clone(),
            sides: RefCell::new(sides.cloned().collect()),
            ..Analyst::default()
        };
        Some(analyst.analyse(&translated(moment, scheme, &self.sorter).ok()?))
    }
}

/// `moment` as if the cluster had been created under `scheme` just before its change.
fn translated(moment: &Moment, scheme: Scheme, sorter: &Sorter) -> Result<Moment> {
    let keys = sorter.text_order(&moment.scene.keys);
    let under = |cluster: &Cluster, like: &Cluster| {
        let masters = Cluster { servers: without_replicas(cluster), ..cluster.clone() };
        masters.with_settings(Settings { scheme, ..like.settings }, &keys)
    };
    let now = &moment.scene.cluster;
    let highlight =
        moment.highlight.as_ref().filter(|highlight| highlight.before.settings.scheme == now.settings.scheme);
    let (cluster, highlight) = match highlight {
        _ if scheme == now.settings.scheme => (now.clone(), highlight.cloned()),
        None => (under(now, now), None),
        Some(highlight) => {
            // Whoever was a Redis replica before the change takes no part, even if it was promoted.
            let before = under(&highlight.before, &highlight.before);
            before.check_vnodes()?;
            let unchanged = before.with_settings(Settings { scheme, ..now.settings }, &keys);
            let servers = without_replicas(&Cluster { table: highlight.before.table.clone(), ..now.clone() });
            // A failure or a new weight is no reason to rebalance.
            let mut after = match highlight.change {
                Change::Servers { .. } => unchanged.with_servers(servers, &keys),
                _ => Cluster { servers, version: crate::scene::Version::next(), ..unchanged },
            };
            after.fail_over();
            (after, Some(Arc::new(Highlight { before, change: highlight.change.clone() })))
        }
    };
    cluster.check_vnodes()?;
    Ok(Moment { scene: Scene { cluster, ..moment.scene.clone() }, highlight })
}

fn without_replicas(cluster: &Cluster) -> crate::scene::Servers {
    let (mut servers, replicas) = (cluster.servers.clone(), cluster.table.replicas());
    let names = cluster.servers.iter().filter(|server| replicas.has(server.id));
    let names: Vec<String> = names.map(|server| server.name.to_string()).collect();
    servers.change(&names, &[]).expect("they are there");
    servers
}
