//! Every command, by topic. These lists drive parsing, completion, help and the docs' test.

pub mod keys;
mod lessons;
pub mod log;
mod prompt;
pub mod servers;
pub mod systems;
pub mod traffic;
pub mod views;
pub mod whiteboard;

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, anyhow, ensure};

use super::effect::Effect;
use super::state::State;
use super::verb::{Offer, Verb};
use crate::text::args::first_word;
use crate::text::{Args, did_you_mean, quoted};

pub struct Group {
    pub title: &'static str,
    pub verbs: Vec<Verb>,
    pub works_at_prompt: bool,
}

pub static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let group = |title, verbs: &[Verb]| Group { title, verbs: verbs.into(), works_at_prompt: true };
    vec![
        group("Servers", servers::VERBS),
        group("Keys", keys::VERBS),
        group("Whiteboard", whiteboard::VERBS),
        group("Systems", &[&systems::verbs(), log::VERBS].concat()),
        group("Traffic", traffic::VERBS),
        group("Views", views::VERBS),
        group("Prompt", prompt::VERBS),
        Group { works_at_prompt: false, ..group("Lessons", lessons::VERBS) },
    ]
});

pub fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    GROUPS.iter().flat_map(|group| &group.verbs)
}

/// The command that a line begins with.
pub fn verb_of(line: &str) -> Option<&'static Verb> {
    let word = first_word(line);
    verbs().find(|verb| verb.word().eq_ignore_ascii_case(word))
}

/// Reads a line and does it. Paths are relative to `folder`.
pub fn run(line: &str, folder: &Path, state: &mut State) -> Result<Effect> {
    ensure!(!line.contains(['\n', '\r']), "a command is one line");
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(Effect::Looked);
    }
    let verb = verb_of(line).ok_or_else(|| {
        let word = first_word(line);
        anyhow!("unknown command {}{}", quoted(word), did_you_mean(word, verbs().map(Verb::word)))
    })?;
    let mut args = Args::new(line, verb.usage, folder, |word| verb_of(word).is_some());
    let effect = (verb.run)(&mut args, state)?;
    args.finish()?;
    let reads_file = matches!(verb.offer, Offer::Paths);
    state.record((!reads_file).then_some(line))?;
    Ok(effect)
}
