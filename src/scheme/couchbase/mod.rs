//! Couchbase: key to vBucket, vBucket to map row, row to servers.

mod bucket;
mod lookup;
mod map;
mod rebalance;

use std::sync::Arc;

use lookup::{VBUCKETS, VBuckets};

use super::interface::{Kind, Method, Scheme, Shape, Words};
use super::settings::Setting;

pub static SCHEME: Scheme = Scheme {
    brief: "vBuckets, and a map that lists the servers of each",
    cannot: "route without its map",
    kind: Kind::Product,
    space: |settings| Arc::new(VBuckets(settings.get(&VBUCKETS))),
    shape: Shape::Table,
    view: "table",
    uses: &[Setting::Replicas],
    parameters: &[&VBUCKETS],
    commands: &[("map FIRST-LAST NAME...", "set rows of the Couchbase map")],
    load: Some(bucket::load),
    words: Words {
        position: "vBucket",
        row: "vBucket range",
        taken: "vBuckets from the others",
        ..Words::TABLE
    },
    ..Scheme::plain(
        "couchbase",
        "A key hashes to a vBucket, whose row in the map lists its servers.",
        Method::Remembered(map::VBucketMap::create),
    )
};
