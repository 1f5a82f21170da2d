//! The parts that views are made of.

pub mod bins;
mod canvas;
mod dial;
mod flows;
pub mod headline;
mod key_table;
mod legend;
mod letters;
pub mod line;
pub mod loads;
mod magnifier;
pub mod narration;
pub mod overview;
mod panel;
mod ribbon;
mod ring;
pub mod slots;
mod stage;
pub mod strip;

pub use canvas::{Canvas, Drawn, Sector, Target, blank, plain, span, strong};
pub use dial::Dial;
pub use letters::large;
pub use panel::{Bar, Panel};
pub use ring::blocks;
pub use stage::{beside_picture, picture};
