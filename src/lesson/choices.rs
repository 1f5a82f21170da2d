//! A choice among names as people type it: `b`, `server B`, `k3, k4`, `3 and 4`, `none`.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use crate::text::{listed, quoted};

/// Words that stand round an answer. One that is also a choice counts as the choice.
const FILLERS: [&str; 16] = [
    "and", "only", "just", "the", "a", "it", "is", "its", "it's", "on", "server", "servers", "key",
    "keys", "ring", "one",
];
const NOTHING: [&str; 3] = ["none", "nothing", "nobody"];

/// The indexes of the choices that `typed` names.
pub fn named(typed: &str, choices: &[String]) -> Result<HashSet<usize>> {
    let mut named = HashSet::new();
    let mut says_none = false;
    let unknown =
        |text: &str| format!("{} is not among {}", quoted(text), listed(choices, 12, "choice"));
    for word in typed.split(|c: char| c.is_whitespace() || ",;&+/".contains(c)) {
        let plain = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        if let Some(index) = exactly(word, choices).or_else(|| exactly(&plain, choices)) {
            named.insert(index);
        } else if NOTHING.contains(&plain.as_str()) {
            says_none = true;
        } else if !plain.is_empty() && !FILLERS.contains(&plain.as_str()) {
            let found = shortened(&plain, choices).or_else(|| run_together(&plain, choices));
            named.extend(found.with_context(|| unknown(word))?);
        }
    }
    ensure!(says_none || !named.is_empty(), unknown(typed));
    Ok(named)
}

/// Letter case counts only where it tells two choices apart.
fn exactly(word: &str, choices: &[String]) -> Option<usize> {
    let in_any_case = || choices.iter().position(|choice| choice.to_lowercase() == word);
    choices.iter().position(|choice| choice == word).or_else(in_any_case)
}

/// `mod` for `modulo`, `ranges` for `range` or `3` for `k3`, if only one choice fits.
fn shortened(word: &str, choices: &[String]) -> Option<Vec<usize>> {
    let fits = |&index: &usize| {
        let choice = choices[index].to_lowercase();
        choice.starts_with(word)
            || word.strip_suffix('s') == Some(&choice)
            || choice.trim_start_matches(|c: char| !c.is_ascii_digit()) == word
    };
    let fitting: Vec<usize> = (0..choices.len()).filter(fits).collect();
    (fitting.len() == 1).then_some(fitting)
}

/// `ac` for A and C, or `k3k4`.
fn run_together(mut word: &str, choices: &[String]) -> Option<Vec<usize>> {
    let mut found = Vec::new();
    while !word.is_empty() {
        let rests = choices.iter().enumerate().filter_map(|(index, choice)| {
            Some((index, word.strip_prefix(&choice.to_lowercase())?))
        });
        let (index, rest) = rests.min_by_key(|(_, rest)| rest.len())?;
        if found.contains(&index) {
            return None;
        }
        found.push(index);
        word = rest;
    }
    Some(found)
}
