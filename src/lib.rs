//! Consistent hashing that you can see.
//!
//! ```
//! use ringscope::ring::{ConsistentHashRing, Hash};
//!
//! let mut ring = ConsistentHashRing::new(Hash::Xxh3);
//! ring.add_server("A");
//! assert_eq!(ring.get_server("user:1"), Some("A"));
//!
//! // A joining server only takes.
//! let before = ring.clone();
//! ring.add_server("B");
//! assert!(before.diff(&ring).iter().all(|moved| moved.to == Some("B")));
//! ```
//!
//! [`ring`] is the library, and all that is left with `default-features = false`.
//! The other modules are the program's insides, and change freely.

pub mod ring;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cache;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod exercise;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod keys;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod lesson;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod limits;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod report;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod scene;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod scheme;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod script;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod servers;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod sim;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod text;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod tui;
