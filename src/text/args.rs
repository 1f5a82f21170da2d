//! The words after a command's verb, taken one by one.

use std::fmt::Display;
use std::num::IntErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::spelling::{did_you_mean, grouped, quoted};
use super::words::{self, Word};

/// The most that a count may be, and what it counts.
pub struct Limit {
    pub most: u64,
    pub of: &'static str,
}

impl Limit {
    pub fn check(&self, count: u64) -> Result<()> {
        ensure!(count <= self.most, "the limit is {} {}", grouped(self.most), self.of);
        Ok(())
    }
}

pub struct Args<'a> {
    /// The whole line.
    pub line: &'a str,
    /// How the command is written, such as `weight NAME W`.
    pub usage: &'static str,
    /// Paths are relative to this.
    pub folder: &'a Path,
    is_command: fn(&str) -> bool,
    /// The rest of the line, as long as it has not been split.
    text: &'a str,
    words: std::vec::IntoIter<Word>,
}

impl<'a> Args<'a> {
    pub fn new(
        line: &'a str,
        usage: &'static str,
        folder: &'a Path,
        is_command: fn(&str) -> bool,
    ) -> Self {
        let text = line.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim());
        Self { line, usage, folder, is_command, text, words: Default::default() }
    }

    /// The arguments of a command within this one.
    pub fn nested<'b>(&self, line: &'b str, usage: &'static str) -> Args<'b>
    where
        'a: 'b,
    {
        Args::new(line, usage, self.folder, self.is_command)
    }

    pub fn command(&self) -> &'static str {
        first_word(self.usage)
    }

    /// The rest of the line as it stands, quotes and all.
    pub fn prose(&mut self) -> String {
        std::mem::take(&mut self.text).to_owned()
    }

    pub fn next_word(&mut self) -> Result<Option<Word>> {
        if !self.text.is_empty() {
            let words = words::before_comment(&self.prose())?;
            if let Some(word) = words.iter().find(|word| self.joins_commands(word)) {
                let advice = "if it is text, put it in quotes";
                bail!(
                    "{} has a semicolon, but a line holds one command; {advice}",
                    quoted(&word.text)
                );
            }
            self.words = words.into_iter();
        }
        Ok(self.words.next())
    }

    pub fn optional(&mut self) -> Result<Option<String>> {
        Ok(self.next_word()?.map(|word| word.text))
    }

    pub fn word(&mut self) -> Result<String> {
        self.optional()?.ok_or_else(|| self.missing())
    }

    /// One word or more.
    pub fn rest(&mut self) -> Result<Vec<Word>> {
        let first = self.next_word()?.ok_or_else(|| self.missing())?;
        Ok([first].into_iter().chain(&mut self.words).collect())
    }

    /// Whether the word's semicolon was meant to end a command, as in `add A; add B`.
    fn joins_commands(&self, word: &Word) -> bool {
        let ends_command = |(before, after): (&str, &str)| {
            before.is_empty() || after.is_empty() || (self.is_command)(after)
        };
        !word.is_quoted && word.text.rsplit_once(';').is_some_and(ends_command)
    }

    fn missing(&self) -> anyhow::Error {
        anyhow!("something is missing; write `{}`", self.usage)
    }

    pub fn path(&mut self) -> Result<PathBuf> {
        let word = self.word()?;
        Ok(match word.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((inside, home)) => home.join(inside),
            // Only a flag can name stdin.
            None if word == "-" => self.folder.join("./-"),
            None => self.folder.join(word),
        })
    }

    pub fn count(&mut self, least: u64, limit: &Limit) -> Result<u32> {
        Ok(count(&self.word()?, least, limit)? as u32)
    }

    pub fn finish(&mut self) -> Result<()> {
        let Some(extra) = self.optional()? else { return Ok(()) };
        bail!("{} is one word too many; write `{}`", quoted(&extra), self.usage)
    }
}

pub fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// A whole number, which may group its digits in threes: `1,000` or `1_000`.
pub fn integer(word: &str) -> Result<i128> {
    let mut groups = word.split([',', '_']);
    let is_grouped = groups.next().is_some_and(|first| !first.is_empty())
        && groups.all(|group| group.len() == 3);
    let digits = if is_grouped { word.replace([',', '_'], "") } else { word.to_owned() };
    match digits.parse::<i128>() {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(i128::MAX),
        Err(_) => bail!("{} is not a whole number", quoted(word)),
    }
}

pub fn count(word: &str, least: u64, limit: &Limit) -> Result<u64> {
    let number = integer(word)?;
    ensure!(number >= least.into(), "{} is too small; the least is {least}", quoted(word));
    let number = u64::try_from(number).unwrap_or(u64::MAX);
    limit.check(number)?;
    Ok(number)
}

pub fn within(word: &str, what: &str, least: i64, most: i64) -> Result<i64> {
    let number =
        i64::try_from(integer(word)?).ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| anyhow!("{what} is from {least} to {most}, not {}", quoted(word)))
}

pub fn decimal(word: &str, what: &str, least: f64, most: f64) -> Result<f64> {
    // Speeds are shown as `2×`.
    let number = word.trim_end_matches(['×', 'x']).parse().ok();
    let number = number.filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| anyhow!("{what} is a number from {least} to {most}, not {}", quoted(word)))
}

/// The ends of a range query, which go in text order.
pub fn check_order(from: &str, to: &str) -> Result<()> {
    ensure!(from <= to, "{} sorts after {}", quoted(from), quoted(to));
    Ok(())
}

/// The one of `all` that `word` names, in any case.
pub fn choice<T: Display + Copy>(word: &str, what: &str, all: &[T]) -> Result<T> {
    let names: Vec<String> = all.iter().map(T::to_string).collect();
    if let Some(found) = names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        return Ok(all[found]);
    }
    match did_you_mean(word, &names).as_str() {
        "" => bail!("unknown {what} {}; choose from {}", quoted(word), names.join(", ")),
        hint => bail!("unknown {what} {}{hint}", quoted(word)),
    }
}
