//! `.ring` files. A plain scene is commands alone; a lesson adds steps, narration and questions.

mod figures;
mod page;
mod play;
mod source;
mod truth;

pub use figures::FIGURES;
pub use page::{Lesson, Page, PageKind};
pub use play::Played;
pub use source::{catalogue, is_in_file, text_of};
pub use truth::Truth;
