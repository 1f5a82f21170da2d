//! A scene is a small description: servers, keys and the change that is highlighted.
//! Who holds what is derived from it on demand, as a [`Spread`].

mod change;
mod cluster;
mod spread;

pub use change::{Cause, Change, Scene};
pub use cluster::Cluster;
pub use spread::{Load, Spread};
