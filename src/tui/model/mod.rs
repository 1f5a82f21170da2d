//! What a view reads. It can change none of it.

mod badges;
mod instant;
mod shading;

pub use instant::{Framing, Model};
pub use shading::{Emphasis, Ink, Shade, letter_of};
