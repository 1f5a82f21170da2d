//! Redis Cluster: a key hashes to one of 16,384 slots, and a table names each slot's master.

mod lookup;
mod nodes;
mod rebalance;
mod slots;

use std::sync::Arc;

pub use lookup::SLOTS;
pub use rebalance::{Master, rebalance};
pub use slots::Slots;

use super::interface::{Kind, Method, Scheme, Shape, Words};

pub static SCHEME: Scheme = Scheme {
    brief: "Redis Cluster: 16,384 slots, and a table of their masters",
    cannot: "serve with a slot down",
    kind: Kind::Product,
    space: |_| Arc::new(lookup::SlotSpace),
    shape: Shape::Table,
    view: "table",
    uses: &[],
    commands: &[
        ("slots NAME FIRST-LAST...", "give Redis slots to a master"),
        ("follows REPLICA MASTER", "make a Redis node a replica"),
    ],
    load: Some(nodes::load),
    words: Words {
        position: "slot",
        row: "slot range",
        taken: "slots from the others",
        ..Words::TABLE
    },
    ..Scheme::plain(
        "redis",
        "A key hashes to one of 16,384 slots, and a table names each slot's master.",
        Method::Remembered(|input| Arc::new(Slots::create(input.servers.ids()))),
    )
};
