//! How large a scene may grow. Past a limit comes a refusal that names it.

use std::cell::Cell;

use crate::text::Limit;

pub const SERVERS: Limit = Limit { most: 10_000, of: "servers" };
pub const VNODES: Limit = Limit { most: 2_000_000, of: "vnodes in all" };
pub const KEYS: Limit = Limit { most: 10_000_000, of: "keys" };
pub const KEY_BYTES: Limit = Limit { most: 1 << 30, of: "bytes of keys from files" };
pub const HITS: Limit = Limit { most: 1_000_000_000_000, of: "hits" };
pub const REPLICAS: Limit = Limit { most: 32, of: "replicas" };
pub const SCORES: Limit =
    Limit { most: 2_000_000_000, of: "scores under rendezvous, which is keys times servers" };
pub const MAGLEV_ROWS: Limit = Limit { most: 5_000_011, of: "rows in Maglev's table" };
pub const MAGLEV_TURNS: Limit =
    Limit { most: 1_000_000_000, of: "rows times servers in a Maglev table with weights" };
pub const TURNS: Limit = Limit { most: KEYS.most, of: "turns" };
pub const BOUND: Limit = Limit { most: 1_000_000, of: "percent" };

pub const RATE: Limit = Limit { most: 1_000_000, of: "requests a second" };
pub const SECONDS: Limit = Limit { most: 86_400, of: "seconds of traffic" };
pub const REQUESTS: Limit = Limit { most: 500_000_000, of: "requests in all" };
pub const CACHED_COPIES: Limit = Limit { most: 10_000_000, of: "copies of keys under traffic" };
pub const EVENTS: Limit = Limit { most: 2_000, of: "edits once traffic has run" };

pub const TRIALS: Limit = Limit { most: 100_000, of: "trials" };
pub const TRIAL_VNODES: Limit = Limit { most: 3_000_000_000, of: "vnodes over all the trials" };
pub const RECORDS: Limit = Limit { most: 99, of: "writes to the partition" };
pub const STEPS: Limit = Limit { most: 500, of: "steps and includes in a lesson" };
pub const QUESTIONS: Limit = Limit { most: 100, of: "questions in a quiz" };
pub const KEY_LENGTH: Limit = Limit { most: 64 << 10, of: "bytes in one key" };
pub const LESSON_BYTES: Limit =
    Limit { most: 512 << 20, of: "bytes for the scenes of a lesson's steps" };
pub const WORK: Limit =
    Limit { most: 40_000_000, of: "keys and vnodes to read or place while a file opens" };

/// A file that names its format may have longer lines, so that the longest key fits in quotes.
pub const SAVED_LINE_BYTES: usize = 1 << 20;
pub const CLUSTER_FILE_BYTES: usize = 16 << 20;

pub const HISTORY_BYTES: usize = 64 << 20;

thread_local! {
static WORK_DONE: Cell<u64> = const { Cell::new(0) };
}

/// Counts keys and vnodes as they are read or placed, so that a file can be held to [`WORK`].
pub fn count_work(amount: usize) {
    WORK_DONE.set(work_done() + amount as u64);
}

pub fn work_done() -> u64 {
    WORK_DONE.get()
}
