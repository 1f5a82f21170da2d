//! `hash % N` over the servers in the order in which they joined. It has no arcs to give.

use super::{Profile, Setting, Shape};

pub const PROFILE: Profile = Profile {
    shape: Shape::Remainder,
    uses: &[Setting::Hash],
    space: "hash % N",
    position: "hash",
    point: "remainder",
    rule: "A key belongs to server number hash % N, so neighbours have different owners.",
};
