//! A run of lines of one kind, such as the keys or the table rows of a large saved scene.
//!
//! Nearly all that such a line costs is the copy that it leaves for undo. So the lines wait here
//! until it is clear which are too far back to undo, and those are carried out in place.

use std::mem::discriminant;

use anyhow::{Context, Result};

use crate::scene::history::MOST_EDITS_IN_A_FILE;
use crate::scene::{Change, Command, KeyEdit, Session};

/// A shorter run is not worth it, since loading may have to copy all the keys once.
const LONG_RUN: usize = 4 * MOST_EDITS_IN_A_FILE;
/// Lines of more keys would take much memory while they wait.
const MOST_KEYS_A_LINE: usize = 1_000;

/// The lines that have been read and not yet carried out, each with its place.
#[derive(Default)]
pub struct Backlog(Vec<(Command, String)>);

impl Backlog {
    /// Whether `command` starts a run or goes on with this one.
    pub fn takes(&self, command: &Command, session: &Session) -> bool {
        let can_wait = match command {
            // A scene's first keys may cut its ranges.
            Command::Keys(_) if session.scene().keys.is_empty() => false,
            Command::Keys(KeyEdit::Drop(keys)) => keys.len() <= MOST_KEYS_A_LINE,
            Command::Keys(KeyEdit::Hits(..)) | Command::Change(Change::Table(_)) | Command::Amend(_) => true,
            _ => false,
        };
        can_wait && self.0.first().is_none_or(|(first, _)| discriminant(first) == discriminant(command))
    }

    pub fn push(&mut self, command: Command, place: String, session: &mut Session) -> Result<()> {
        self.0.push((command, place));
        if self.0.len() == LONG_RUN {
            for (command, place) in self.0.drain(..LONG_RUN - MOST_EDITS_IN_A_FILE) {
                session.load(command).context(place)?;
            }
        }
        Ok(())
    }

    /// The rest of the run, to be carried out as any command is.
    pub fn finish(&mut self) -> Vec<(Command, String)> {
        std::mem::take(&mut self.0)
    }
}
