//! What happens in time, and not at once.

pub mod partition;
pub mod traffic;
