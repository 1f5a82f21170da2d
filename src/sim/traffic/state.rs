//! A scene's traffic: its settings, its timeline, and the way to its figures.

use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::Result;

use super::outcome::Outcome;
use super::simulation::Simulation;
use super::timeline::{Sizes, Timeline};
use crate::scheme::Scheme;

#[derive(Debug, Clone)]
pub struct Traffic {
    pub sizes: Sizes,
    /// The misses a second that the database can bear. It judges the history, and alters none.
    pub database: u32,
    pub timeline: Timeline,
    /// How far the scene's own scheme and one other have been played. All copies share them, so
    /// that there is one set of caches however many states undo keeps.
    simulations: Arc<Mutex<[Simulation; 2]>>,
}

impl Default for Traffic {
    fn default() -> Self {
        Self {
            sizes: Sizes::default(),
            database: 300,
            timeline: Timeline::default(),
            simulations: Arc::default(),
        }
    }
}

impl PartialEq for Traffic {
    fn eq(&self, other: &Self) -> bool {
        self.sizes == other.sizes
            && self.database == other.database
            && self.timeline == other.timeline
    }
}

impl Traffic {
    /// The whole history, under the scene's own scheme unless another is given.
    pub fn outcome(&self, scheme: Option<&'static Scheme>) -> Result<Arc<Outcome>> {
        self.outcome_within(scheme, self.timeline.seconds, usize::MAX)
    }

    /// The history up to second `until`, or as far as `budget` goes. The next call goes on from
    /// there.
    pub fn outcome_within(
        &self,
        scheme: Option<&'static Scheme>,
        until: u32,
        budget: usize,
    ) -> Result<Arc<Outcome>> {
        let simulation = &mut self.simulations()[usize::from(scheme.is_some())];
        if !simulation.leads_to(&self.timeline, scheme, until) {
            *simulation = Simulation::under(scheme);
        }
        simulation.play(&self.timeline, until, budget)?;
        Ok(simulation.outcome().clone())
    }

    /// Frees the caches, unless `successor` goes on using them.
    pub fn give_way_to(&self, successor: &Self) {
        if !Arc::ptr_eq(&self.simulations, &successor.simulations) {
            *self.simulations() = Default::default();
        }
    }

    fn simulations(&self) -> MutexGuard<'_, [Simulation; 2]> {
        self.simulations.lock().expect("a simulation does not panic")
    }
}
