//! The parts that views are made of.

mod canvas;
pub mod circle;
mod dial;
mod dither;
mod flows;
mod legend;
mod letters;
pub mod loads;
pub mod narration;
pub mod overview;
mod panel;
mod stage;
mod strip;

pub use canvas::{Canvas, Drawn, Target, span};
pub use dial::Dial;
pub use letters::large;
pub use panel::{Bar, Panel};
pub use stage::beside_ring;
