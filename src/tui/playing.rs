//! Where a lesson has got to.

use std::sync::Arc;

use crate::lesson::{Lesson, Page, PageKind};
use crate::script::State;

/// A lesson under way.
#[derive(Debug, Clone)]
pub struct Playing {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    /// The last guess, with the step that it was for.
    pub guess: Option<(usize, String)>,
}

impl Playing {
    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    pub fn is_asking(&self, now: &State) -> bool {
        self.page().kind == PageKind::Question && !self.is_off_script(now)
    }

    /// Whether `now` is no longer what the narration speaks of. Another view of it still is.
    pub fn is_off_script(&self, now: &State) -> bool {
        let script = &self.page().state;
        script.scene.versions() != now.scene.versions() || !script.has_content_of(now)
    }
}
