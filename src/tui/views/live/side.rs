//! The one or two schemes on screen, each with its figures.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::scheme::Scheme;
use crate::sim::traffic::Outcome;
use crate::tui::model::Model;

/// About how many requests one frame may play, so that a key press never waits for a long run.
const BUDGET: usize = 80_000;

pub struct Side {
    pub scheme: &'static Scheme,
    pub outcome: Arc<Outcome>,
}

impl Side {
    /// The scheme that is put beside the scene's own comes first.
    pub fn all(model: &Model, until: u32) -> Result<Vec<Self>> {
        let traffic = &model.state.traffic;
        let own = traffic.timeline.at(until).map_or(&model.state.scene, |event| &event.scene);
        let budget = if model.progress.is_final { usize::MAX } else { BUDGET };
        let side = |other: Option<&'static Scheme>| {
            let scheme = other.unwrap_or(own.cluster.scheme);
            let outcome = traffic.outcome_within(other, until, budget);
            Ok(Self { scheme, outcome: outcome.with_context(|| format!("Under {scheme}"))? })
        };
        model.state.view.beside.map(Some).into_iter().chain([None]).map(side).collect()
    }
}
