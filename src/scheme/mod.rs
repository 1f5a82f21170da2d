//! The ways of placing keys. Each is one file or folder, and one line in the list below.
//!
//! `interface.rs` says what a scheme provides. Failure is handled once for all, in `layout.rs`.

mod arc_map;
mod clockwise;
mod interface;
mod layout;
mod placement;
mod settings;
mod turnover;
mod zones;

pub use arc_map::{ArcEnd, ArcMap};
pub use interface::{
    ClusterFile, Follower, Input, KeyRole, Kind, Method, Scheme, Shape, Table, Words,
};
pub use layout::Layout;
pub use placement::{Cost, Explanation, Key, Placement, Probe, Row, Stop, Visit};
pub use settings::{Parameter, Setting, Settings};
pub use turnover::Turnover;

macro_rules! schemes {
    ($($name:ident,)*) => {
        $(pub mod $name;)*
        pub static SCHEMES: &[&Scheme] = &[$(&$name::SCHEME),*];
    };
}

// The first is the default.
schemes! {
    ring,
    modulo,
    range,
    redis,
    couchbase,
    cassandra,
    kafka,
    nginx,
    ketama,
    rendezvous,
    jump,
    maglev,
    bounded,
}

/// The parameters of all the schemes.
pub fn parameters() -> impl Iterator<Item = &'static Parameter> {
    SCHEMES.iter().flat_map(|scheme| scheme.parameters).copied()
}
