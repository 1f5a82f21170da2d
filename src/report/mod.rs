//! What a scene and its change come to, in figures and in words.

mod caption;
mod chart;
mod compare;
mod movement;
mod reporter;
mod scan;
mod top;

pub use chart::{DEFAULT_TRIALS, Trials, VNODE_COUNTS, fewest_vnodes};
pub use compare::{Comparison, Figures, comparison, comparison_with_more, translated};
pub use movement::{Fate, Flow, Movement};
pub use reporter::{Report, Reporter};
pub use scan::{Scan, scan};
pub use top::{Top, top};
