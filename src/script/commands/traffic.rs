//! Commands on live traffic.

use anyhow::Result;

use crate::keys::Hits;
use crate::limits;
use crate::scheme::SCHEMES;
use crate::script::effect::Effect;
use crate::script::state::State;
use crate::script::verb::{Offer, Verb, spelled, verb};
use crate::sim::traffic::{Sizes, Timeline, Traffic};
use crate::text::Args;
use crate::text::args::{choice, count};

pub const VERBS: &[Verb] = &[
    verb("run SECONDS", "let simulated time pass", |args, state| {
        state.view.name = "live";
        state.run(args.count(1, &limits::SECONDS)?)?;
        Ok(Effect::Edited)
    }),
    verb("rate N", "requests a second; 1,000 unless given", |args, state| {
        state.traffic.sizes.rate = args.count(1, &limits::RATE)?;
        Ok(Effect::Edited)
    }),
    verb("cache N|all", "the keys that a server holds for each unit of weight", cache),
    verb("database N", "the misses a second that it bears; 300 unless given", |args, state| {
        state.traffic.database = args.count(1, &limits::RATE)?;
        Ok(Effect::Edited)
    }),
    verb("hot KEY", "give a key as many hits as all the others", hot),
    verb("beside [SCHEME]", "play the same requests under another scheme, or none", beside)
        .offering(Offer::Words(|| spelled(SCHEMES))),
    verb("stop", "forget the traffic so far", |_, state| {
        state.traffic.timeline = Timeline::default();
        Ok(Effect::Edited)
    }),
];

fn cache(args: &mut Args, state: &mut State) -> Result<Effect> {
    let word = args.word()?;
    let limit = (!word.eq_ignore_ascii_case("all")).then(|| count(&word, 1, &limits::KEYS));
    state.traffic.sizes.cache = limit.transpose()?.map(|keys| keys as u32);
    Ok(Effect::Edited)
}

fn hot(args: &mut Args, state: &mut State) -> Result<Effect> {
    let key = args.word()?;
    state.edit_keys(|keys| {
        let hits = keys.hits();
        let own = keys.id_of(&key).map_or(0, |id| hits[id as usize]);
        let others = hits.iter().sum::<u64>() - own;
        keys.add([(key, Hits::Exactly(others.clamp(1, limits::HITS.most)))])
    })
}

fn beside(args: &mut Args, state: &mut State) -> Result<Effect> {
    let scheme = args.optional()?.map(|word| choice(&word, "scheme", SCHEMES)).transpose()?;
    if let Some(scheme) = scheme {
        state.scene.cluster.under(scheme, &state.scene.keys)?;
    }
    state.view.beside = scheme;
    state.view.name = "live";
    Ok(Effect::Looked)
}

/// The commands that set the sizes at the start, and what judges the history.
pub fn lines(state: &State, sizes: Sizes) -> Vec<String> {
    let usual = Traffic::default();
    let database = state.traffic.database;
    let lines = [
        (sizes.rate != usual.sizes.rate).then(|| format!("rate {}", sizes.rate)),
        sizes.cache.map(|keys| format!("cache {keys}")),
        (database != usual.database).then(|| format!("database {database}")),
        state.view.beside.map(|scheme| format!("beside {scheme}")),
    ];
    lines.into_iter().flatten().collect()
}
