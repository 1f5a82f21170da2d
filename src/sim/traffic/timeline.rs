//! How many seconds have passed, and what was changed when.

use anyhow::{Context, Result, ensure};
use rpds::VectorSync;

use crate::cache::Version;
use crate::limits;
use crate::scene::Scene;
use crate::servers::Sentence;

/// Edits of the keys in a row, within one second. Any more are joined into one event.
const MOST_KEY_EDITS: usize = 16;

/// The settings that decide what hits and what misses.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sizes {
    /// Requests a second.
    pub rate: u32,
    /// The keys that a server can hold for each unit of its weight.
    pub cache: Option<u32>,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { rate: 1000, cache: None }
    }
}

/// The start of the traffic, or an edit since.
#[derive(Debug)]
pub struct Event {
    pub id: Version,
    /// How many seconds had passed.
    pub second: u32,
    /// What it led to.
    pub scene: Scene,
    pub sizes: Sizes,
    /// Such as "D joined".
    pub title: Sentence,
    /// The command that makes it again, if one can without a file.
    pub line: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Timeline {
    /// Empty until time first passes.
    pub events: VectorSync<Event>,
    pub seconds: u32,
    requests: u64,
}

impl PartialEq for Timeline {
    fn eq(&self, other: &Self) -> bool {
        self.events.len() == other.events.len() && self.seconds_since(other) == Some(0)
    }
}

impl Timeline {
    /// Says what a scene lacks for traffic.
    pub fn check(Scene { cluster, keys, .. }: &Scene) -> Result<()> {
        ensure!(!cluster.servers.is_empty(), "traffic needs servers, such as `add A B C`");
        ensure!(!keys.is_empty(), "traffic needs keys, such as `keys 1000`");
        ensure!(
            !keys.has_traffic() || keys.hits().iter().any(|&hits| hits > 0),
            "traffic needs a key with hits, and every key has 0"
        );
        limits::CACHED_COPIES.check((keys.len() * cluster.copies()) as u64)
    }

    pub fn run(&mut self, seconds: u32, scene: &Scene, sizes: Sizes) -> Result<()> {
        Self::check(scene)?;
        self.seconds += seconds;
        self.requests += u64::from(seconds) * u64::from(sizes.rate);
        let fits = limits::SECONDS.check(self.seconds.into());
        fits.and(limits::REQUESTS.check(self.requests)).context("the run would be too long")?;
        if self.events.is_empty() {
            self.events.push_back_mut(Event::new(0, scene, sizes));
        }
        Ok(())
    }

    /// Notes what has been edited since the last event, if anything has.
    pub fn record(&mut self, scene: &Scene, sizes: Sizes, line: Option<&str>) -> Result<()> {
        let Some(last) = self.events.last() else { return Ok(()) };
        let is_same_cluster = last.scene.cluster.version == scene.cluster.version;
        if is_same_cluster && last.scene.keys.version == scene.keys.version && last.sizes == sizes {
            return Ok(());
        }
        // A saved file may spell a key file out in thousands of lines, which must fit the limit.
        let differs_only_in_keys = |old: &&Event| {
            old.second == self.seconds
                && old.scene.cluster.version == scene.cluster.version
                && old.sizes == sizes
        };
        if self.events.iter().rev().take_while(differs_only_in_keys).count() > MOST_KEY_EDITS {
            self.events.drop_last_mut();
            return self.record(scene, sizes, None);
        }
        let is_new = |before: Version| !is_same_cluster && before == last.scene.cluster.version;
        let title = match (&scene.change, line) {
            (Some(change), _) if is_new(change.before.version) => change.title.clone(),
            (_, Some(line)) => line.into(),
            (_, None) => "keys changed".into(),
        };
        let fits = limits::EVENTS.check(self.events.len() as u64);
        fits.context("type `stop` to forget the traffic so far")?;
        let line = line.map(String::from);
        self.events.push_back_mut(Event { title, line, ..Event::new(self.seconds, scene, sizes) });
        Ok(())
    }

    /// The last event that had happened once `second` seconds had passed.
    pub fn at(&self, second: u32) -> Option<&Event> {
        self.events.iter().rfind(|event| event.second <= second)
    }

    /// How much longer this has run than `earlier`, if it goes on from there.
    pub fn seconds_since(&self, earlier: &Self) -> Option<u32> {
        let shares_events = earlier.events.last().is_none_or(|last| {
            self.events.get(earlier.events.len() - 1).is_some_and(|same| same.id == last.id)
        });
        if shares_events { self.seconds.checked_sub(earlier.seconds) } else { None }
    }
}

impl Event {
    fn new(second: u32, scene: &Scene, sizes: Sizes) -> Self {
        let title = Sentence::default();
        Self { id: Version::next(), second, scene: scene.clone(), sizes, title, line: None }
    }
}
