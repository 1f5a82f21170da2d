//! How figures, lists and users' own words are spelled in messages.

use std::borrow::Cow;

/// Spells out the characters that would steer a terminal, reorder a line or break XML.
pub fn escape(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A user's word in a message: in backticks, and cut short if it would drown the rest.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}...`", escape(&text[..cut])),
        None => format!("`{}`", escape(text)),
    }
}

/// `1,000`.
pub fn grouped(number: impl itoa::Integer) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `950`, `12k` or `1.2M`, for where columns are few.
pub fn rounded(number: u64) -> String {
    match number as f64 {
        ..10_000.0 => grouped(number),
        number @ ..999_500.0 => format!("{:.0}k", number / 1e3),
        number => format!("{:.1}M", number / 1e6),
    }
}

/// `1 key` or `1,000 keys`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `25%` or `0.4%`. Only nothing is 0% and only everything is 100%.
pub fn percent(fraction: f64) -> String {
    match fraction * 100.0 {
        value if value > 0.0 && value < 0.05 => "<0.1%".into(),
        value if (99.5..100.0 - 1e-12).contains(&value) => ">99%".into(),
        value if value > 0.0 && value < 9.95 => format!("{}%", (value * 10.0).round() / 10.0),
        value => format!("{}%", value.abs().round()),
    }
}

/// `part / whole`, and zero of nothing.
pub fn fraction(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// `A`, `A and B`, `A, B and C`, or beyond `most` just how many `noun`s there are.
pub fn listed(names: &[impl AsRef<str>], most: usize, noun: &str) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match &names[..] {
        [only] => (*only).to_owned(),
        [others @ .., last] if names.len() <= most => format!("{} and {last}", others.join(", ")),
        _ => counted(names.len(), noun),
    }
}

/// The end of an error message: the word that was probably meant, if there is one.
pub fn did_you_mean<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    let word: String = word.to_lowercase().chars().take(60).collect();
    let distance = |known: &S| strsim::osa_distance(&word, &known.as_ref().to_lowercase());
    let most = (word.len() / 2).min(2);
    let is_close = |known: &S| known.as_ref().len() < 100 && distance(known) <= most;
    let nearest = known.into_iter().filter(is_close).min_by_key(distance);
    nearest.map_or(String::new(), |known| format!("; did you mean {}?", quoted(known.as_ref())))
}

/// Such as `240 B`, `3.2 kB` or `80 kB`.
pub fn memory(bytes: u64) -> String {
    match bytes as f64 {
        0.0 => "none".into(),
        ..1e3 => format!("{bytes} B"),
        bytes @ ..9_950.0 => format!("{:.1} kB", bytes / 1e3),
        bytes @ ..999_500.0 => format!("{:.0} kB", bytes / 1e3),
        bytes => format!("{:.1} MB", bytes / 1e6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, -999, -123_456_789].map(grouped),
            ["0", "999", "1,000", "-999", "-123,456,789"]
        );
    }

    #[test]
    fn percent_never_rounds_to_all_or_nothing() {
        let shown = [0.0, 1e-9, 0.004, 0.01, 0.252, 0.9999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "0.4%", "1%", "25%", ">99%", "100%"]);
    }

    #[test]
    fn escape_spells_out_controls_and_keeps_the_rest() {
        assert_eq!(escape("a\tb\x1b[2J\u{202e}é\\😀"), "a\\tb\\u{1b}[2J\\u{202e}é\\😀");
    }
}
