//! `.ring` files. A plain scene is commands alone; a lesson adds steps, narration and questions.

mod amount;
mod attempt;
mod choices;
mod figures;
mod page;
mod play;
pub mod quiz;
mod side_by_side;
mod source;
mod truth;

pub use attempt::{Attempt, Marks};
pub use figures::FIGURES;
pub use page::{Lesson, Page, PageKind};
pub use play::Played;
pub use side_by_side::{Answered, Nearby, SideBySide};
pub use source::{catalogue, is_in_file, text_of};
pub use truth::{Marking, Truth};
