//! What is left to do once a command has run.

use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// The state changed, and `undo` can take that back.
    Edited,
    /// The same, with something that the user should know.
    EditedWithNote(String),
    /// Only what is looked at changed.
    Looked,
    Undo,
    Redo,
    /// Only a file can carry this out.
    Directive(Directive),
    /// Only the prompt can, so that a scene file can write nothing.
    Request(Request),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Directive {
    Format(i64),
    Title(String),
    Step(String),
    Retry(String),
    Score(String),
    Say(String),
    Ask(String),
    Answer(String),
    Choices(Vec<String>),
    Within(f64),
    Revisit(String),
    Expect(Vec<String>),
    Include(String),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    Save { path: PathBuf, replace: bool },
    Export { path: PathBuf, replace: bool, only_step: bool },
    Open(PathBuf),
    Lesson(Option<String>),
    Quiz(Option<u64>),
    Whiteboard,
    GoTo(usize),
    Speed(f64),
    Help,
    Quit,
}
