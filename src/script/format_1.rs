//! Rewrites a line of a format 1 file so that it means the same in format 2.
//!
//! In format 1 only straight quotes were special, and in a list every comma parted two items.
//! So each word is cut out by those rules, and put in quotes.

use crate::text::words::in_quotes;

const PROSE: [&str; 5] = ["title", "step", "say", "ask", "answer"];
const LISTS: [&str; 4] = ["add", "remove", "down", "up"];
/// These take one word, and then a list.
const NAMED_LISTS: [&str; 3] = ["tokens", "slots", "map"];

pub fn upgrade(line: &str) -> String {
    let Some((verb, rest)) = line.trim_start().split_once(char::is_whitespace) else {
        return line.into();
    };
    if PROSE.iter().any(|prose| prose.eq_ignore_ascii_case(verb)) {
        return line.into();
    }
    let Some(words) = split(rest) else { return line.into() };
    let mut words = words.into_iter();
    let mut upgraded = verb.to_owned();
    let mut verb = verb.to_lowercase();
    if verb == "amend" {
        verb = words.next().unwrap_or_default().to_lowercase();
        upgraded = format!("amend {verb}");
    }
    for (index, word) in words.enumerate() {
        let is_list = LISTS.contains(&&*verb) || (NAMED_LISTS.contains(&&*verb) && index > 0);
        let items = if is_list {
            word.split(',').filter(|item| !item.is_empty()).collect()
        } else {
            vec![&*word]
        };
        upgraded.extend(items.into_iter().map(|item| format!(" {}", in_quotes(item))));
    }
    upgraded
}

/// Gives nothing if a quote is not closed, which format 2 reports too.
fn split(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let mut word = String::new();
        while let Some(quote @ ('"' | '\'')) = rest.chars().next() {
            let (inside, after) = rest[1..].split_once(quote)?;
            word.push_str(inside);
            rest = after;
        }
        let (bare, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        words.push(word + bare);
        rest = after.trim_start();
    }
    Some(words)
}
