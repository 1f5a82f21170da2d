//! The words after a command's verb, taken one by one.

use std::fmt::Display;
use std::num::IntErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::{Verb, words};
use crate::scene::Newcomer;
use crate::scene::limits::{self, Limit};
use crate::scene::servers::check_name;
use crate::text::{did_you_mean, quoted};

pub struct Args<'a> {
    verb: &'a Verb,
    /// The rest of the line, as long as it has not been split.
    text: &'a str,
    words: std::vec::IntoIter<String>,
    folder: &'a Path,
}

impl<'a> Args<'a> {
    pub fn new(verb: &'a Verb, text: &'a str, folder: &'a Path) -> Self {
        Self { verb, text: text.trim(), words: Default::default(), folder }
    }

    /// The rest of the line as it stands, quotes and all.
    pub fn prose(&mut self) -> String {
        std::mem::take(&mut self.text).to_owned()
    }

    pub fn optional(&mut self) -> Result<Option<String>> {
        if !self.text.is_empty() {
            self.words = words::split(&self.prose())?.into_iter();
        }
        Ok(self.words.next())
    }

    pub fn word(&mut self) -> Result<String> {
        self.optional()?.ok_or_else(|| anyhow!("something is missing; write `{}`", self.verb.usage))
    }

    /// One word or more.
    pub fn rest(&mut self) -> Result<Vec<String>> {
        Ok([self.word()?].into_iter().chain(&mut self.words).collect())
    }

    /// One item or more, set apart by spaces or commas.
    pub fn items(&mut self) -> Result<Vec<String>> {
        let words = self.rest()?;
        let items: Vec<String> = words.iter().flat_map(|word| word.split(',')).map(String::from).collect();
        let items: Vec<String> = items.into_iter().filter(|item| !item.is_empty()).collect();
        ensure!(!items.is_empty(), "something is missing; write `{}`", self.verb.usage);
        Ok(items)
    }

    /// Paths in a file are relative to it.
    pub fn path(&mut self) -> Result<PathBuf> {
        let word = self.word()?;
        Ok(match word.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((inside, home)) => home.join(inside),
            None => self.folder.join(word),
        })
    }

    pub fn count(&mut self, least: u64, limit: &Limit) -> Result<u32> {
        Ok(count(&self.word()?, least, limit)? as u32)
    }

    pub fn finish(mut self) -> Result<()> {
        match self.optional()? {
            Some(extra) => bail!("{} is one word too many; write `{}`", quoted(&extra), self.verb.usage),
            None => Ok(()),
        }
    }
}

/// A whole number, which may group its digits in threes: `1,000` or `1_000`.
pub fn integer(word: &str) -> Result<i128> {
    let mut groups = word.split([',', '_']);
    let is_grouped =
        groups.next().is_some_and(|first| !first.is_empty()) && groups.all(|group| group.len() == 3);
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
    let number = i64::try_from(integer(word)?).ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| anyhow!("{what} is from {least} to {most}, not {}", quoted(word)))
}

pub fn decimal(word: &str, what: &str, least: f64, most: f64) -> Result<f64> {
    let number = word.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| anyhow!("{what} is a number from {least} to {most}, not {}", quoted(word)))
}

/// The one of `all` that `word` names, in any case.
pub fn choice<T: Display + Copy>(word: &str, what: &str, all: &[T]) -> Result<T> {
    let names: Vec<String> = all.iter().map(T::to_string).collect();
    let Some(found) = names.iter().position(|name| name.eq_ignore_ascii_case(word)) else {
        let hint = Some(did_you_mean(word, &names)).filter(|hint| !hint.is_empty());
        bail!(
            "unknown {what} {}{}",
            quoted(word),
            hint.unwrap_or_else(|| format!("; choose from {}", names.join(", ")))
        );
    };
    Ok(all[found])
}

/// `NAME` or `NAME=WEIGHT`.
pub fn newcomer(word: &str) -> Result<Newcomer> {
    let (name, weight) = word.split_once('=').unwrap_or((word, "1"));
    check_name(name)?;
    let weight = count(weight, 1, &limits::VNODES)
        .map_err(|error| anyhow!("the weight of {}: {error}", quoted(name)))?;
    Ok(Newcomer { name: name.to_owned(), weight: weight as u32 })
}
