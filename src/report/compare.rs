//! The same keys and the same change under other schemes.

use std::sync::Mutex;

use anyhow::Result;
use rayon::prelude::*;

use super::movement::Fate;
use super::reporter::Report;
use crate::scene::{Cause, Change, Scene};
use crate::scheme::{Cost, Kind, SCHEMES, Scheme, Setting};
use crate::servers::{Newcomer, Sentence};
use crate::text::{counted, memory};

/// There is no outcome for a scheme under which the scene would pass a limit.
type SchemeRow = (&'static Scheme, Option<Figures>);

#[derive(Debug, Clone)]
pub struct Comparison {
    /// The scene that each scheme is put to, unless it passes a limit.
    scene: Option<Scene>,
    /// How many of the rows have been worked out.
    pub done: usize,
    /// The change, such as "D joined", or "If D joined" where the scene has none.
    pub title: Sentence,
    pub rows: Vec<SchemeRow>,
    /// The fraction that must move under the scene's own scheme to stay even.
    pub minimum: Option<f64>,
    /// Servers only went down or came back, so the keys are affected and not moved.
    pub is_failure: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Figures {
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
    /// Of a lookup after the change.
    pub cost: Cost,
}

impl Comparison {
    pub fn of_kind(&self, kind: Kind) -> Vec<SchemeRow> {
        self.rows.iter().copied().filter(|(scheme, _)| scheme.kind == kind).collect()
    }

    /// The largest fraction that moved, or had to.
    pub fn longest(&self) -> f64 {
        let outcomes = self.rows.iter().filter_map(|(_, outcome)| *outcome);
        let fractions = outcomes.map(|it| it.minimum.max(it.portion.unwrap_or(0.0)));
        fractions.fold(f64::EPSILON, f64::max)
    }
}

impl Figures {
    /// Such as "9 probes".
    pub fn lookup(&self) -> String {
        counted(self.cost.steps.round() as usize, self.cost.step)
    }

    pub fn memory(&self) -> String {
        memory(self.cost.bytes as u64)
    }
}

/// Every scheme on the highlighted change of servers or, without one, on one more joining.
pub fn comparison(report: &Report) -> Comparison {
    comparison_with_more(report, SCHEMES.len())
}

/// The comparison as far as it has got, once `more` of its rows have been worked out.
pub fn comparison_with_more(report: &Report, more: usize) -> Comparison {
    let shared = report.extra("comparison", || Mutex::new(Comparison::begin(report)));
    let mut comparison = shared.lock().expect("a scheme does not panic");
    let Comparison { scene, done, rows, minimum, .. } = &mut *comparison;
    let next = &mut rows[*done..SCHEMES.len().min(*done + more)];
    // Only two at a time, since each may hold ten million keys.
    let half = next.len() / 2;
    next.par_iter_mut().with_min_len(half).for_each(|(scheme, row)| {
        let translated = scene.as_ref().and_then(|scene| translated(scene, scheme).ok());
        *row = translated.and_then(|scene| outcome(&Report::of(&scene)));
    });
    *done += next.len();
    let own = rows.iter().find(|(scheme, _)| *scheme == report.scheme());
    *minimum = own.and_then(|(_, outcome)| Some(outcome.as_ref()?.minimum));
    comparison.clone()
}

impl Comparison {
    fn begin(report: &Report) -> Self {
        let (title, scene) = match &report.scene.change {
            Some(change)
                if matches!(change.cause, Cause::Membership | Cause::Weight | Cause::Health) =>
            {
                (change.title.clone(), Some(report.scene.clone()))
            }
            _ => {
                let name = report.after.cluster.servers.unused_name();
                (format!("If {name} joined").into(), with_newcomer(&report.scene, &name).ok())
            }
        };
        Self {
            scene,
            done: 0,
            title,
            minimum: None,
            is_failure: report.movement.as_ref().is_some_and(|movement| movement.is_failure()),
            rows: SCHEMES.iter().map(|&scheme| (scheme, None)).collect(),
        }
    }

    pub fn is_pending(&self, scheme: &Scheme) -> bool {
        self.rows[self.done..].iter().any(|(other, _)| *other == scheme)
    }
}

/// `scene` as if its cluster had been created under `scheme` just before its change.
pub fn translated(scene: &Scene, scheme: &'static Scheme) -> Result<Scene> {
    let Scene { cluster: now, keys, .. } = scene;
    let change = scene.change.clone().filter(|change| change.before.scheme == now.scheme);
    let Some(change) = change else {
        let cluster = if scheme == now.scheme { now.clone() } else { now.under(scheme, keys)? };
        return Ok(Scene { cluster, keys: keys.clone(), change: None });
    };
    if scheme == now.scheme {
        return Ok(scene.clone());
    }
    let Change { before, cause, title, .. } = &*change;
    let mut other = Scene { cluster: before.under(scheme, keys)?, ..scene.clone() };
    other.change(*cause, None, |cluster, keys| {
        cluster.settings = now.settings.clone();
        // Whoever was a follower before the change takes no part, even if it was promoted.
        let servers = before.without_followers(&now.servers);
        // A failure or a new weight is no reason to rebalance.
        if servers.ids() == cluster.servers.ids() && *cause != Cause::Membership {
            cluster.servers = servers;
        } else {
            cluster.set_servers(servers, keys);
        }
        Ok(title.clone())
    })?;
    Ok(other)
}

fn with_newcomer(scene: &Scene, name: &str) -> Result<Scene> {
    let mut scene = scene.clone();
    scene.change(Cause::Membership, None, |cluster, keys| {
        cluster.swap(&[], &[Newcomer::named(name)], keys).map(|()| Sentence::default())
    })?;
    Ok(scene)
}

fn outcome(report: &Report) -> Option<Figures> {
    let movement = report.movement.as_ref()?;

    let of_keys = (report.key_count() > 0).then(|| report.fraction_of_keys(movement.changed.len()));
    Some(Figures {
        moved: movement.count(Fate::Moved),
        moved_share: movement.share,
        portion: of_keys.or(movement.share),
        ignores_weights: report.has_weights() && !report.scheme().uses(Setting::Weight),
        minimum: movement.minimum(),
        imbalance: report.after.imbalance(),
        cost: report.after.layout.placement.cost(),
    })
}
