//! Grades a ring without starting a process, and reads the report.

use ringscope::exercise::{Run, check};
use ringscope::ring::Hash;

use crate::rings::{ListRing, Ring, serve};

pub const BOTH_HASHES: &[Hash] = &[Hash::Exercise, Hash::Md5];
pub const UNKNOWN: &str = "No known mistake fits these answers";
pub const STRICTLY_AFTER: &str = "> instead of >=";
pub const LAST_ADD: &str = "the last add wins a collision";
pub const BY_POSITION: &str = "removal by position deletes another server's vnode";
pub const DELETED_TWICE: &str = "removal crashes on a position that was deleted twice";
pub const LEFT_BEHIND: &str = "removal leaves vnodes behind";
pub const TOKEN: &str = "the answer is the token, not the server's id";
pub const EMPTY_CRASH: &str = "a crash on an empty ring";

pub struct Graded {
    pub passed: bool,
    pub text: String,
    pub starts: usize,
}

impl Graded {
    pub fn program(hash: Hash, program: impl Fn(&str) -> Run) -> Self {
        let mut starts = 0;
        let outcome = check(hash, &mut |input| {
            starts += 1;
            Ok(program(input))
        });
        let report = outcome.unwrap_or_else(|error| panic!("{error}"));
        Self { passed: report.passed(), text: report.to_string(), starts }
    }

    pub fn ring(hash: Hash, ring: &impl Ring) -> Self {
        Self::program(hash, |input| serve(ring, input))
    }

    pub fn list(hash: Hash, change: fn(&mut ListRing)) -> Self {
        let mut ring = ListRing::new(hash);
        change(&mut ring);
        Self::ring(hash, &ring)
    }

    #[track_caller]
    pub fn assert_names(&self, mistakes: &[&str]) {
        let titles =
            self.text.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit()));
        let named: Vec<&str> =
            titles.map(|title| title[3..].trim_start_matches("Likely mistake: ")).collect();
        assert_eq!(named, mistakes, "{}", self.text);
        assert_eq!(self.passed, mistakes.is_empty(), "{}", self.text);
    }

    #[track_caller]
    pub fn assert_says(&self, text: &str) {
        assert!(self.text.contains(text), "no {text:?} in:\n{}", self.text);
    }
}

#[track_caller]
pub fn assert_diagnosed(hashes: &[Hash], mistakes: &[&str], change: fn(&mut ListRing)) {
    for &hash in hashes {
        let graded = Graded::list(hash, change);
        graded.assert_names(mistakes);
        assert!(!graded.text.contains("Note:"), "{}", graded.text);
        assert!(graded.starts <= 12, "{} starts", graded.starts);
    }
}
