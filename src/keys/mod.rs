//! Keys: a scene's set of them, where each sits, and the files that they come from.

mod batch;
mod file;
mod order;
mod set;
mod space;
mod table;

pub use batch::Hits;
pub use file::KeyFile;
pub use set::{DEFAULT_PREFIX, KEYS_PER_TASK, KeyId, Keys};
pub use space::{Formula, Hashed, Space, TextOrder, Whiteboard, Xxh64};
