//! What a page shows of a learner's own ring: its answers beside the right ones.

use crate::servers::Servers;

#[derive(Debug, Clone)]
pub struct SideBySide {
    /// Every server that the case added, even if it left again.
    pub servers: Servers,
    /// In the order of their hashes.
    pub keys: Vec<Answered>,
    /// The index of the key that the page is about.
    pub current: usize,
    /// The stretch of the sorted vnodes that decides that key.
    pub nearby: Vec<Nearby>,
}

#[derive(Debug, Clone)]
pub struct Answered {
    pub key: String,
    pub position: u32,
    pub right: String,
    /// A server's name, or words such as "a crash".
    pub yours: String,
    pub differs: bool,
}

/// A row of the sorted vnodes.
#[derive(Debug, Clone)]
pub enum Nearby {
    Vnode {
        position: u32,
        server: String,
        token: String,
        note: &'static str,
    },
    /// Where the key's hash falls.
    Key,
    /// Rows that are left out, or the wrap.
    Aside(String),
}
