//! Splitting a line into words, and the inverse.

use std::borrow::Cow;

use anyhow::{Result, anyhow};

use crate::text::quoted;

const QUOTES: [char; 2] = ['"', '\''];

/// A quote opens only at the start of a word or right after another, so `O'Brien` needs none.
/// There are no escapes: `"it's"'"'` joins two quoted pieces.
pub fn split(line: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let mut word = String::new();
        while let Some(quote) = rest.chars().next().filter(|first| QUOTES.contains(first)) {
            let unclosed = || anyhow!("the quote in {} is not closed", quoted(rest));
            let (inside, after) = rest[1..].split_once(quote).ok_or_else(unclosed)?;
            word.push_str(inside);
            rest = after;
        }
        let (bare, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        words.push(word + bare);
        rest = after.trim_start();
    }
    Ok(words)
}

/// `text` as one word that [`split`] gives back unchanged.
pub fn quote(text: &str) -> Cow<'_, str> {
    if !(text.is_empty() || text.starts_with(QUOTES) || text.contains(char::is_whitespace)) {
        text.into()
    } else if text.contains('\'') {
        format!("\"{}\"", text.replace('"', "\"'\"'\"")).into()
    } else {
        format!("'{text}'").into()
    }
}
