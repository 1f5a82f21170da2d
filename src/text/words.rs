//! Splitting a line into words, and the inverse.

use std::borrow::Cow;

use anyhow::{Result, anyhow};

use super::spelling::quoted;

/// Each opening quote, with the quotes that close it. Word processors curl them in many ways.
const QUOTES: [(char, &[char]); 7] = [
    ('"', &['"']),
    ('\'', &['\'']),
    ('“', &['”', '“', '"']),
    ('”', &['”']),
    ('„', &['“', '”']),
    ('‘', &['’', '\'']),
    ('«', &['»']),
];

/// Words that a command may give a meaning to, unless they are quoted.
const RESERVED: [&str; 7] = ["at", "and", "server", "servers", "node", "nodes", "weight"];

#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    pub text: String,
    /// A quoted word is only text: never a keyword, a comment or a list.
    pub is_quoted: bool,
}

impl Word {
    /// Whether this is `keyword`, in any letter case and without quotes.
    pub fn is(&self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn is_reserved(&self) -> bool {
        RESERVED.iter().any(|keyword| self.is(keyword))
    }
}

/// The words of a command, up to one that starts with `#`.
pub fn before_comment(line: &str) -> Result<Vec<Word>> {
    read(line, |rest| rest.starts_with('#'))
}

/// The words of a flag or a figure, where there are no comments.
pub fn split(text: &str) -> Result<Vec<Word>> {
    read(text, |_| false)
}

/// A quote opens only at the start of a word or right after another, so `O'Brien` needs none.
/// There are no escapes: `"it's"'"'` joins two quoted pieces.
fn read(line: &str, is_comment: fn(&str) -> bool) -> Result<Vec<Word>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !is_comment(rest) {
        let mut word = Word { text: String::new(), is_quoted: false };
        while let Some((inside, closers)) = open_quote(rest) {
            let unclosed = || anyhow!("the quote in {} is not closed", quoted(rest));
            let (piece, after) = inside.split_once(closers).ok_or_else(unclosed)?;
            word.text.push_str(piece);
            word.is_quoted = true;
            rest = after;
        }
        let (bare, after) = rest.split_at(bare_length(rest, word.is_quoted));
        if word.is_quoted && bare.starts_with(';') {
            words.extend([word, Word { text: bare.into(), is_quoted: false }]);
        } else {
            word.text.push_str(bare);
            words.extend((word.is_quoted || !bare.is_empty()).then_some(word));
        }
        rest = after.strip_prefix(',').unwrap_or(after).trim_start();
    }
    Ok(words)
}

fn open_quote(text: &str) -> Option<(&str, &'static [char])> {
    QUOTES.iter().find_map(|&(opener, closers)| Some((text.strip_prefix(opener)?, closers)))
}

/// A word ends at white space, or at a comma that plainly parts a list: `a, b` or `"a","b"`.
fn bare_length(text: &str, follows_quote: bool) -> usize {
    let ends_word = |&(at, character): &(usize, char)| match character {
        ',' => {
            let next = &text[at + 1..];
            let is_last = next.chars().next().is_none_or(char::is_whitespace);
            is_last || open_quote(next).is_some() || (follows_quote && at == 0)
        }
        _ => character.is_whitespace(),
    };
    text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// `text` as one word that every command reads back unchanged.
pub fn quote(text: &str) -> Cow<'_, str> {
    let is_plain = text.contains(char::is_alphanumeric)
        && !text.starts_with('#')
        && open_quote(text).is_none()
        && !text.contains(|c: char| c.is_whitespace() || c == ',' || c == ';')
        && !RESERVED.iter().any(|keyword| text.eq_ignore_ascii_case(keyword));
    if is_plain { text.into() } else { in_quotes(text).into() }
}

pub fn in_quotes(text: &str) -> String {
    if text.contains('\'') {
        format!("\"{}\"", text.replace('"', "\"'\"'\""))
    } else {
        format!("'{text}'")
    }
}
