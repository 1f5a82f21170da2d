//! An amount of keys as people type it: `250`, `25%`, `1/4`, `about a quarter`.

/// Words that say nothing about the amount.
const FILLERS: [&str; 11] =
    ["about", "around", "roughly", "approx", "maybe", "a", "an", "of", "the", "keys", "them"];

const PARTS: [&str; 9] =
    ["half", "third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const NUMBERS: [&str; 10] =
    ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Amount {
    /// A part of all the keys, from 0 to 1.
    Share(f64),
    /// A number without a unit: a count, or a percentage whose sign was left out.
    Bare(f64),
}

impl Amount {
    pub fn read(typed: &str) -> Option<Self> {
        let spaced = typed
            .to_lowercase()
            .replace("out of", "/")
            .replace("per cent", "%")
            .replace("percent", "%")
            .replace('%', " % ")
            .replace('/', " / ")
            .replace(['~', '≈'], " ");
        let words = spaced.trim_end_matches(['.', '?', '!']).split_whitespace();
        let words: Vec<&str> = words.filter(|word| !FILLERS.contains(word)).collect();
        let share = match words[..] {
            ["all"] => 1.0,
            [word] => match (number(word), denominator(word)) {
                (Some(number), _) if number > 0.0 && number < 1.0 => number,
                (Some(number), _) => return Some(Self::Bare(number)),
                (None, denominator) => 1.0 / denominator?,
            },
            [percentage, "%"] => number(percentage)? / 100.0,
            [part, "/" | "in", whole] => number(part)? / number(whole)?,
            [part, word] => number(part)? / denominator(word)?,
            _ => return None,
        };
        share.is_finite().then_some(Self::Share(share))
    }
}

fn number(word: &str) -> Option<f64> {
    if let Some(number) = NUMBERS.iter().position(|name| *name == word) {
        return Some(number as f64);
    }
    let (digits, scale) = word.strip_suffix('k').map_or((word, 1.0), |digits| (digits, 1000.0));
    // A comma before three digits groups them, as in 2,500. Otherwise it is decimal, as in 12,5.
    let is_grouped = !digits.starts_with('0') && digits.split(',').skip(1).all(|it| it.len() == 3);
    let number: f64 = digits.replace(',', if is_grouped { "" } else { "." }).parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some(number * scale)
}

fn denominator(word: &str) -> Option<f64> {
    let index = PARTS.iter().position(|part| *part == word.trim_end_matches('s'))?;
    Some(index as f64 + 2.0)
}
