//! The answer to the last question, for figures that each frame asks for again.

use std::sync::{Arc, Mutex};

#[derive(Debug)]
pub struct Memo<Q, A>(Mutex<Option<(Q, Arc<A>)>>);

impl<Q: PartialEq, A> Memo<Q, A> {
    pub fn get(&self, question: Q, answer: impl FnOnce() -> A) -> Arc<A> {
        let mut last = self.0.lock().expect("no answer panics");
        last.take_if(|(asked, _)| *asked != question);
        last.get_or_insert_with(|| (question, Arc::new(answer()))).1.clone()
    }
}

impl<Q, A> Default for Memo<Q, A> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}
