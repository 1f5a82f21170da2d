//! The same keys and the same change under other schemes.

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::movement::Fate;
use super::reporter::Report;
use crate::scene::{Cause, Change, Scene};
use crate::scheme::{SCHEMES, Scheme, Setting};
use crate::servers::{Newcomer, Sentence};

#[derive(Debug)]
pub struct Comparison {
    /// The change, such as "D joined", or "If D joined" where the scene has none.
    pub title: Sentence,
    /// Nothing for a scheme under which the scene would pass a limit.
    pub rows: Vec<(&'static Scheme, Option<Outcome>)>,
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

/// Every scheme on the highlighted change of servers or, without one, on one more joining.
pub fn comparison(report: &Report) -> Arc<Comparison> {
    report.extra("comparison", || {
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
        let row = |scheme| outcome(&Report::of(&translated(scene.as_ref()?, scheme).ok()?));
        // Only two at a time, since each may hold ten million keys.
        let schemes = SCHEMES.par_iter().with_min_len(SCHEMES.len() / 2);
        Comparison {
            title,
            is_failure: report.movement.as_ref().is_some_and(|movement| movement.is_failure()),
            rows: schemes.map(|&scheme| (scheme, row(scheme))).collect(),
        }
    })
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
        let mut servers = cluster.servers.clone();
        servers.change(&[], &[Newcomer::named(name)])?;
        cluster.set_servers(servers, keys);
        Ok(Sentence::default())
    })?;
    Ok(scene)
}

fn outcome(report: &Report) -> Option<Outcome> {
    let movement = report.movement.as_ref()?;
    let has_weights =
        [report.before(), &report.after].iter().any(|it| it.cluster.servers.has_weights());
    let of_keys = (report.key_count() > 0).then(|| report.fraction_of_keys(movement.changed.len()));
    Some(Outcome {
        moved: movement.count(Fate::Moved),
        moved_share: movement.share,
        portion: of_keys.or(movement.share),
        ignores_weights: has_weights && !report.scheme().uses(Setting::Weight),
        minimum: movement.minimum(),
        imbalance: report.after.imbalance(),
    })
}
