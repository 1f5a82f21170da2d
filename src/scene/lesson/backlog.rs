//! A run of `key` and `hits` lines, such as the hundred thousand of a large saved scene.
//!
//! Nearly all that such a line costs is the moment that it leaves for undo. So the lines wait here
//! until it is clear which are too far back to undo, and those are loaded like a key file.

use anyhow::{Context, Result};

use crate::scene::history::MOST_EDITS_IN_A_FILE;
use crate::scene::{Command, KeyEdit, Session};

/// A shorter run is not worth it, since loading may have to copy all the keys once.
const LONG_RUN: usize = 4 * MOST_EDITS_IN_A_FILE;
/// Lines of more keys would take much memory while they wait.
const MOST_KEYS_A_LINE: usize = 1_000;

/// The lines that have been read and not yet carried out, each with its place.
#[derive(Default)]
pub struct Backlog(Vec<(KeyEdit, String)>);

impl Backlog {
    /// A scene's first keys cannot wait, since they may cut its ranges.
    pub fn takes(edit: &KeyEdit, session: &Session) -> bool {
        !session.scene().keys.is_empty()
            && match edit {
                KeyEdit::Drop(keys) => keys.len() <= MOST_KEYS_A_LINE,
                other => matches!(other, KeyEdit::Hits(..)),
            }
    }

    pub fn push(&mut self, edit: KeyEdit, place: String, session: &mut Session) -> Result<()> {
        self.0.push((edit, place));
        if self.0.len() == LONG_RUN {
            for (edit, place) in self.0.drain(..LONG_RUN - MOST_EDITS_IN_A_FILE) {
                session.load_keys(edit).context(place)?;
            }
        }
        Ok(())
    }

    /// The rest of the run, to be carried out as any command is.
    pub fn finish(&mut self) -> impl Iterator<Item = (Command, String)> + use<> {
        std::mem::take(&mut self.0).into_iter().map(|(edit, place)| (edit.into(), place))
    }
}
