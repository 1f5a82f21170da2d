//! Figures that are worked out once, and reused until what they came from changes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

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
    pub fn get(&self, question: Q, room: usize, work_out: &dyn Fn() -> A) -> Arc<A> {
        let known = self.recent().extract_if(.., |(asked, _)| *asked == question).last();
        self.recent().truncate(room - 1);
        let entry = known.unwrap_or_else(|| (question, Arc::new(work_out())));
        let answer = entry.1.clone();
        self.recent().insert(0, entry);
        answer
    }

    /// The latest answer to any question that `fits`.
    pub fn find(&self, fits: impl Fn(&Q) -> bool) -> Option<Arc<A>> {
        self.recent().iter().find(|(asked, _)| fits(asked)).map(|(_, answer)| answer.clone())
    }

    fn recent(&self) -> MutexGuard<'_, Vec<(Q, Arc<A>)>> {
        self.0.lock().expect("the lock is never held during work")
    }
}

impl<Q, A> Default for Cache<Q, A> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
