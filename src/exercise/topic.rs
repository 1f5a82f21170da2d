//! The topics of a check, each of which gets a line of the report.

/// In the order of asking: a topic may build on those before it.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    #[strum(to_string = "one server")]
    OneServer,
    #[strum(to_string = "next vnode")]
    Lookup,
    #[strum(to_string = "exact hit")]
    ExactHit,
    #[strum(to_string = "wrap around")]
    Wrap,
    Collisions,
    #[strum(to_string = "vnodes 0 to 99")]
    Numbering,
    #[strum(to_string = "32-bit hash")]
    HashRange,
    Removal,
    #[strum(to_string = "adding again")]
    AddingAgain,
    #[strum(to_string = "fresh answers")]
    Freshness,
    #[strum(to_string = "empty ring")]
    Empty,
}
