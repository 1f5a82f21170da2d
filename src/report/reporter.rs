//! A scene's report, and the caches that make the next one quick.

use std::any::Any;
use std::sync::Arc;

use super::movement::Movement;
use crate::cache::{Cache, Version};
use crate::keys::Keys;
use crate::scene::{Cause, Cluster, Scene, Spread};
use crate::scheme::{KeyRole, Layout, Scheme};
use crate::servers::{Sentence, Server, ServerId};
use crate::text::fraction;

#[derive(Debug)]
pub struct Report {
    pub scene: Scene,
    pub after: Arc<Spread>,
    /// What the highlighted change moved.
    pub movement: Option<Movement>,
    /// The servers in the order in which they joined, then those that the change removed.
    pub roster: Vec<Server>,
    extras: Cache<String, Arc<dyn Any + Send + Sync>>,
}

impl Report {
    pub fn of(scene: &Scene) -> Arc<Self> {
        Reporter::default().report(scene)
    }

    pub fn scheme(&self) -> &'static Scheme {
        self.after.cluster.scheme
    }

    /// What happened, such as "D joined".
    pub fn title(&self) -> Option<&Sentence> {
        self.scene.change.as_ref().map(|change| &change.title)
    }

    pub fn cause(&self) -> Option<Cause> {
        self.scene.change.as_ref().map(|change| change.cause)
    }

    /// The spread before the change or, without one, the present spread.
    pub fn before(&self) -> &Spread {
        self.movement.as_ref().map_or(&self.after, |movement| &movement.before)
    }

    /// The spreads before and after.
    pub fn sides(&self) -> [&Spread; 2] {
        [self.before(), &self.after]
    }

    /// Whether a server has a weight, before or after.
    pub fn has_weights(&self) -> bool {
        self.sides().iter().any(|side| side.cluster.servers.has_weights())
    }

    pub fn spread(&self, before: bool) -> &Spread {
        if before { self.before() } else { &self.after }
    }

    pub fn key_count(&self) -> usize {
        self.after.keys.len()
    }

    pub fn fraction_of_keys(&self, count: usize) -> f64 {
        fraction(count as u64, self.key_count() as u64)
    }

    /// A server of the roster.
    pub fn server(&self, id: ServerId) -> &Server {
        let present = self.after.cluster.servers.with_id(id);
        present.unwrap_or_else(|| &self.before().cluster.servers[id])
    }

    /// The server's name, or `-` for none.
    pub fn name(&self, id: impl Into<Option<ServerId>>) -> &str {
        self.name_if_any(id.into()).unwrap_or("-")
    }

    pub fn name_if_any(&self, id: Option<ServerId>) -> Option<&str> {
        id.map(|id| &*self.server(id).name)
    }

    /// A figure that only some view needs, worked out when `name` is first asked for.
    pub fn extra<T: Any + Send + Sync>(&self, name: &str, work_out: impl Fn() -> T) -> Arc<T> {
        let extra = self.extras.get(name.into(), 12, &|| Arc::new(work_out()));
        Arc::clone(&*extra).downcast().expect("a name stands for one figure")
    }
}

/// Remembers enough that one change's "after" is the next one's "before".
#[derive(Debug, Default)]
pub struct Reporter {
    layouts: Cache<[Version; 2], Layout>,
    spreads: Cache<[Version; 2], Spread>,
    reports: Cache<[Option<Version>; 3], Report>,
}

impl Reporter {
    pub fn report(&self, scene: &Scene) -> Arc<Report> {
        self.reports.get(scene.versions(), 1, &|| {
            let before =
                scene.change.as_ref().map(|change| self.spread(&change.before, &scene.keys));
            let after = self.spread(&scene.cluster, &scene.keys);
            let servers = &scene.cluster.servers;
            let earlier = before.iter().flat_map(|before| before.cluster.servers.iter());
            let leavers = earlier.filter(|server| servers.get(&server.name).is_none());
            Report {
                scene: scene.clone(),
                roster: servers.iter().chain(leavers).cloned().collect(),
                movement: before.map(|before| Movement::new(before, after.clone())),
                after,
                extras: Cache::default(),
            }
        })
    }

    fn spread(&self, cluster: &Cluster, keys: &Keys) -> Arc<Spread> {
        self.spreads.get([cluster.version, keys.version], 2, &|| {
            let keys_matter = cluster.scheme.keys != KeyRole::None
                || cluster.settings.last_position < u32::MAX
                || !keys.placed.is_empty();
            let edition = if keys_matter { keys.edition } else { Version::default() };
            let layout = self.layouts.get([cluster.version, edition], 2, &|| cluster.layout(keys));
            Spread::with_layout(cluster, keys, layout)
        })
    }
}
