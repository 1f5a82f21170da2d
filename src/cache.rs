//! Figures that are worked out once, and reused until what they came from changes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

/// Tells one state of a value from all others. The default stands for the value's own default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Version(u64);

impl Version {
    pub fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The answers to the last few questions.
#[derive(Debug)]
pub struct Cache<Q, A>(Mutex<Vec<(Q, Arc<A>)>>);

impl<Q: PartialEq, A> Cache<Q, A> {
    /// Gives the known answer or works it out, and keeps at most `room` answers.
    pub fn get(&self, question: Q, room: usize, work_out: impl FnOnce() -> A) -> Arc<A> {
        let recent = || self.0.lock().expect("the lock is never held during work");
        let known = recent().extract_if(.., |(asked, _)| *asked == question).last();
        recent().truncate(room - 1);
        let entry = known.unwrap_or_else(|| (question, Arc::new(work_out())));
        let answer = entry.1.clone();
        recent().insert(0, entry);
        answer
    }
}

impl<Q, A> Default for Cache<Q, A> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
