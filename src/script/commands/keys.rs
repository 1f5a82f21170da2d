//! Commands on the keys and their hits.

use std::path::Path;

use anyhow::{Result, ensure};

use super::whiteboard;
use crate::keys::{DEFAULT_PREFIX, Hits, KeyFile, Keys};
use crate::limits;
use crate::script::effect::Effect;
use crate::script::state::State;
use crate::script::verb::{Offer, Verb, verb};
use crate::text::args::{count, decimal, integer};
use crate::text::words::{in_quotes, quote};
use crate::text::{Args, quoted};

pub const VERBS: &[Verb] = &[
    verb("key TEXT...", "drop keys, and inspect the last; or one `at` a position", drop_keys),
    verb("keys N [PREFIX]", "the generated keys become PREFIX0 and up", generate),
    verb("keys-file PATH", "drop the keys of a list or a CSV table", |args, state| {
        read_file(state, &args.path()?)
    })
    .offering(Offer::Paths),
    verb("hits KEY N", "give a key N hits", |args, state| {
        let key = args.word()?;
        let hits = count(&args.word()?, 0, &limits::HITS)?;
        state.edit_keys(|keys| keys.add([(key, Hits::Exactly(hits))]))
    }),
    verb("skew S", "Zipf traffic on the generated keys; 0 is even", |args, state| {
        state.scene.keys.set_skew(decimal(&args.word()?, "the skew", 0.0, 2.0)?);
        Ok(Effect::Edited)
    }),
    verb("clear", "remove every key", |_, state| {
        state.scene.keys.clear();
        Ok(Effect::Edited)
    }),
];

fn drop_keys(args: &mut Args, state: &mut State) -> Result<Effect> {
    let (words, positions) = whiteboard::split_at(args, &state.scene)?;
    state.view.key = words.last().map(|word| word.text.clone());
    if !positions.is_empty() {
        return whiteboard::place_key(state, &words[0].text, whiteboard::only(&positions)?);
    }
    state.edit_keys(|keys| keys.add(words.into_iter().map(|word| (word.text, Hits::Unchanged))))
}

/// `-` is stdin.
pub fn read_file(state: &mut State, path: &Path) -> Result<Effect> {
    let mut file = KeyFile::open(path)?;
    state.edit_keys(|keys| keys.read(&mut file))?;
    Ok(file.note().map_or(Effect::Edited, Effect::EditedWithNote))
}

fn generate(args: &mut Args, state: &mut State) -> Result<Effect> {
    let count = args.count(0, &limits::KEYS)?;
    let prefix = args.next_word()?;
    if let Some(prefix) = &prefix {
        ensure!(
            prefix.is_quoted || !reads_as_number(&prefix.text),
            "{} reads as part of the number; write the count in digits without spaces, \
             or put a prefix in quotes",
            quoted(&prefix.text)
        );
    }
    let prefix = prefix.as_ref().map_or(DEFAULT_PREFIX, |word| &word.text);
    state.edit_keys(|keys| keys.generate(count, prefix))
}

/// Whether a word after a count goes on with it, as in `10 000` or `1 million`.
fn reads_as_number(word: &str) -> bool {
    const WORDS: [&str; 8] =
        ["dozen", "hundred", "thousand", "lakh", "mil", "million", "billion", "key"];
    integer(word).is_ok() || WORDS.contains(&word.to_lowercase().trim_end_matches('s'))
}

/// The commands that make these keys, in their order.
pub fn lines(keys: &Keys) -> Vec<String> {
    let mut lines = Vec::new();
    if keys.generated > 0 {
        lines.push(format!("keys {} {}", keys.generated, in_quotes(&keys.prefix)));
    }
    if keys.skew > 0.0 {
        lines.push(format!("skew {}", keys.skew));
    }
    // Nobody reads a great many keys, and fewer lines open sooner.
    let width = if keys.stored().nth(10_000).is_none() { 100 } else { 10_000 };
    for (key, hits) in keys.stored() {
        let word = quote(key);
        let has_room =
            |line: &&mut String| line.starts_with("key ") && line.len() + word.len() < width;
        match (hits, lines.last_mut().filter(has_room)) {
            (Some(hits), _) => lines.push(format!("hits {word} {hits}")),
            (None, Some(line)) => line.extend([" ", &word]),
            (None, None) => lines.push(format!("key {word}")),
        }
    }
    lines
}
