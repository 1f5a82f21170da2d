//! The line being typed, with history and completion.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::lesson;
use crate::scene::Scene;
use crate::script::{GROUPS, Offer, verb_of};
use crate::text::words::quote;

const MOST_COMPLETIONS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Command,
    Key,
    ServerName,
    Guess,
    Step,
    Place(Thing),
}

/// What can be put on the whiteboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thing {
    Server,
    Key,
}

impl Purpose {
    pub fn label(self) -> &'static str {
        match self {
            Self::Command => ":",
            Self::Key => "key: ",
            Self::ServerName => "server: ",
            Self::Guess => "your guess: ",
            Self::Step => "go to step: ",
            Self::Place(Thing::Server) => "server at: ",
            Self::Place(Thing::Key) => "key at: ",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Prompt {
    pub purpose: Purpose,
    pub input: Input,
    /// How many entries back in the history the line came from.
    recalled: usize,
    /// The lines that Tab cycles through, the next one first.
    cycle: Vec<String>,
}

impl Prompt {
    pub fn new(purpose: Purpose, text: &str) -> Self {
        Self { purpose, input: text.into(), recalled: 0, cycle: Vec::new() }
    }

    pub fn press(&mut self, key: KeyEvent, history: &[String], scene: &Scene) {
        let is_command = self.purpose == Purpose::Command;
        match key.code {
            KeyCode::Tab if is_command => return self.complete(scene),
            KeyCode::Up | KeyCode::Down if is_command => {
                self.recalled = match key.code {
                    KeyCode::Up => history.len().min(self.recalled + 1),
                    _ => history.len().min(self.recalled.saturating_sub(1)),
                };
                self.input =
                    history.get(history.len() - self.recalled).map_or("", String::as_str).into();
            }
            _ => drop(self.input.handle_event(&Event::Key(key))),
        }
        self.cycle.clear();
    }

    pub fn paste(&mut self, text: &str) {
        let characters = self.input.value().chars();
        let head: String =
            characters.clone().take(self.input.cursor()).chain(text.chars()).collect();
        let tail: String = characters.skip(self.input.cursor()).collect();
        self.input = Input::new(head.clone() + &tail);
        self.input.handle(InputRequest::SetCursor(head.chars().count()));
    }

    /// What to say above the prompt: the words that fit here, or how the command is used.
    pub fn hint(&self, scene: &Scene) -> String {
        let hint = match self.purpose {
            Purpose::Command => return self.command_hint(scene),
            Purpose::Key => "Type any text and press Enter. It lands at its hash.",
            Purpose::ServerName => "Type a name, or NAME=WEIGHT, and press Enter.",
            Purpose::Guess => "Enter shows the truth beside your guess.",
            Purpose::Place(_) => {
                "Type a position, as in 40, or a name and a position, as in ann 40."
            }
            Purpose::Step => "Type a step's number and press Enter.",
        };
        hint.into()
    }

    fn command_hint(&self, scene: &Scene) -> String {
        let line = self.input.value().trim_start();
        let words = completions(line, scene);
        match verb_of(line) {
            Some(verb) if words.is_empty() || !line.contains(' ') => {
                format!("{}: {}", verb.usage, verb.about)
            }
            _ if words.is_empty() => String::new(),
            _ => format!("Tab: {}", words.join("  ")),
        }
    }

    fn complete(&mut self, scene: &Scene) {
        if self.cycle.len() < 2 {
            let line = self.input.value().trim_start();
            let stem = line.trim_end_matches(|c: char| c != ' ');
            let words = completions(line, scene);
            let end = if words.len() == 1 && !words[0].ends_with('/') { " " } else { "" };
            self.cycle = words.iter().map(|word| format!("{stem}{word}{end}")).collect();
        }
        if let Some(line) = self.cycle.first() {
            self.input = line.as_str().into();
            self.cycle.rotate_left(1);
        }
    }
}

/// The words that the last word of `line` could become.
fn completions(line: &str, scene: &Scene) -> Vec<String> {
    let partial = line.rsplit(' ').next().unwrap_or_default();
    let is_first_argument = line.split(' ').count() == 2;
    let servers =
        || scene.cluster.servers.iter().map(|server| quote(&server.name).into()).collect();
    let mut words: Vec<String> = match verb_of(line).map_or(Offer::Nothing, |verb| verb.offer) {
        _ if !line.contains(' ') => {
            let groups = GROUPS.iter().filter(|group| group.works_at_prompt);
            groups.flat_map(|group| &group.verbs).map(|verb| verb.word().into()).collect()
        }
        Offer::Servers => servers(),
        _ if !is_first_argument => Vec::new(),
        Offer::Server => servers(),
        Offer::Words(words) => words(),
        Offer::Lessons => lesson::catalogue().map(|(name, _)| name.into()).collect(),
        Offer::Paths => paths(partial),
        Offer::Nothing => Vec::new(),
    };
    let partial = partial.to_lowercase();
    words.retain(|word| word.trim_start_matches(['\'', '"']).to_lowercase().starts_with(&partial));
    words.truncate(MOST_COMPLETIONS);
    words
}

fn paths(partial: &str) -> Vec<String> {
    let folder = partial.trim_end_matches(|c| c != '/');
    let entries = std::fs::read_dir(if folder.is_empty() { "." } else { folder });
    let path = |entry: std::fs::DirEntry| {
        let slash = if entry.file_type().is_ok_and(|kind| kind.is_dir()) { "/" } else { "" };
        Some(quote(&format!("{folder}{}{slash}", entry.file_name().to_str()?)).into_owned())
    };
    let mut paths: Vec<String> = entries.into_iter().flatten().flatten().filter_map(path).collect();
    paths.sort_unstable();
    paths
}
