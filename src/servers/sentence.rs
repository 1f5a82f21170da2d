//! Text that knows where it names a server, so that a screen can colour or shorten the name.

use std::fmt;

use super::server::Server;
use crate::text::counted;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence(pub Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Server(Server),
}

/// Joins texts, servers and other sentences: `sentence![server, " joined"]`.
macro_rules! sentence {
    ($($part:expr),* $(,)?) => {
        $crate::servers::Sentence([$($crate::servers::Sentence::from($part).0),*].concat())
    };
}
pub(crate) use sentence;

impl Sentence {
    pub fn join(parts: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let mut pieces = Vec::new();
        for part in parts {
            if !pieces.is_empty() {
                pieces.push(Piece::Text(separator.into()));
            }
            pieces.extend(part.into().0);
        }
        Self(pieces)
    }

    /// `A`, `A and B`, `A, B and C`, or beyond `most` just how many `noun`s there are.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>, most: usize, noun: &str) -> Self {
        let mut items: Vec<Self> = items.into_iter().map(Into::into).collect();
        let count = items.len();
        match items.pop() {
            Some(only) if count == 1 => only,
            Some(last) if count <= most => sentence![Self::join(items, ", "), " and ", last],
            _ => counted(count, noun).into(),
        }
    }

    /// The text, with each long name swapped for its server's mark.
    pub fn short(&self) -> String {
        self.0.iter().map(Piece::short).collect()
    }
}

impl Piece {
    pub fn short(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Server(server) => server.short_name(),
        }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Server(server) => f.write_str(&server.name),
        })
    }
}

impl From<String> for Sentence {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Sentence {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&Server> for Sentence {
    fn from(server: &Server) -> Self {
        Self(vec![Piece::Server(server.clone())])
    }
}

/// No server is a dash.
impl From<Option<&Server>> for Sentence {
    fn from(server: Option<&Server>) -> Self {
        server.map_or("-".into(), Self::from)
    }
}
