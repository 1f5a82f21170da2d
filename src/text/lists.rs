//! Lists of servers, slots and tokens. A comma may part two items or group a number's digits,
//! so a word that could be read both ways is refused.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use super::args::{integer, within};
use super::spelling::quoted;
use super::words::Word;

/// Servers by name, as in `A B`, `A,B=1,000` or `A, B and C`. A weight stays with its name.
pub fn names(words: &[Word]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let text = &word.text;
        if word.is_quoted {
            names.push(text.clone());
        } else if word.is("and") && index > 0 && index + 1 < words.len() {
            continue;
        } else {
            let is_sign = text != "-" && text.chars().all(|c| c.is_ascii_punctuation());
            let is_filler = words.len() > 1 && (is_sign || word.is_reserved());
            ensure!(
                !is_filler && !word.is("at") && !text.contains(';'),
                "{} would become a server's name; if it is one, put it in quotes",
                quoted(text)
            );
            let follows_weight = names.last().is_some_and(|last| last.contains('='));
            ensure!(
                !(follows_weight && is_group(text)),
                "{} may be the end of a weight or a name; leave out the space, or put it in quotes",
                quoted(text)
            );
            names.extend(split_names(text)?);
        }
    }
    Ok(names)
}

fn split_names(text: &str) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for piece in text.split(',').filter(|piece| !piece.is_empty()) {
        match names.last_mut() {
            Some(last) if last.contains('=') && is_group(piece) => last.extend([",", piece]),
            Some(last) if is_padded(piece) && !is_padded(last) && integer(last).is_ok() => {
                bail!("{} is a number, not a list of names", quoted(text))
            }
            _ => names.push(piece.into()),
        }
    }
    Ok(names)
}

/// Whole numbers from `least` to `most`, each of which is `what`.
pub fn numbers(words: &[Word], what: &str, least: i64, most: i64) -> Result<Vec<i64>> {
    /// A number of this many groups is a 64-bit token. Nobody lists seven tiny ones.
    const GROUPS_OF_A_TOKEN: usize = 7;

    let mut numbers = Vec::new();
    for Word { text, is_quoted } in words {
        let pieces: Vec<&str> = text.split(',').collect();
        if let Ok(whole) = within(text, what, least, most)
            && pieces.len() > 1
        {
            let is_one = pieces.len() >= GROUPS_OF_A_TOKEN || pieces.iter().any(|it| is_padded(it));
            ensure!(is_one || *is_quoted, ambiguous(text));
            numbers.push(whole);
            continue;
        }
        for piece in pieces {
            ensure!(*is_quoted || !is_padded(piece), ambiguous(text));
            numbers.push(within(piece, what, least, most)?);
        }
    }
    Ok(numbers)
}

/// Ranges of numbers up to `most`, as in `7`, `0-5,460` or `0-99,200-299`.
pub fn ranges(words: &[Word], most: usize) -> Result<Vec<RangeInclusive<usize>>> {
    let range = |text: &str| {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let [first, last] = [first, last].map(|end| usize::try_from(integer(end).ok()?).ok());
        Some(first?..=last?).filter(|range| !range.is_empty() && *range.end() <= most)
    };
    let mut ranges = Vec::new();
    for Word { text, is_quoted } in words {
        let pieces: Vec<&str> = match range(text) {
            Some(_) => vec![text],
            None => text.split(',').collect(),
        };
        let joins_up = |pair: &[&str]| range(&pair.join(",")).is_some();
        let has_padding = !is_quoted && pieces.iter().any(|piece| is_padded(piece));
        ensure!(!has_padding && !pieces.windows(2).any(joins_up), ambiguous(text));
        for piece in pieces {
            let outside = || format!("{} is not within 0-{most}", quoted(piece));
            ranges.push(range(piece).with_context(outside)?);
        }
    }
    Ok(ranges)
}

fn ambiguous(text: &str) -> String {
    let advice = "write each without commas, with spaces between";
    format!("{} may be one number or part of a list; {advice}", quoted(text))
}

/// Whether `text` could be three digits of a longer number.
fn is_group(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number of its own would not start with a zero.
fn is_padded(text: &str) -> bool {
    is_group(text) && text.starts_with('0')
}
