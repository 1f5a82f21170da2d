//! The library against reference values from a separate implementation, and against a naive ring.

mod common_mistakes;
mod edges;
mod large_rings;
mod naive;
mod properties;
mod reference_values;
mod support;
mod the_exercise;
