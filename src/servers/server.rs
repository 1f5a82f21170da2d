//! A server, as every scheme sees it.

use std::num::NonZeroU16;
use std::sync::Arc;

/// A small number that stands for a server while it lives.
/// No two servers share one within a change, so before and after compare directly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ServerId(NonZeroU16);

impl ServerId {
    pub fn new(index: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(u16::try_from(index).expect("servers are limited")))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    /// The length of a list that has a place for each of `ids`.
    pub fn bound(ids: impl IntoIterator<Item = Self>) -> usize {
        ids.into_iter().max().map_or(0, |id| id.index() + 1)
    }
}

/// A set of servers that is quick to make and to ask.
#[derive(Debug, Clone, Default)]
pub struct ServerSet(Vec<bool>);

impl ServerSet {
    #[inline]
    pub fn has(&self, id: ServerId) -> bool {
        self.0.get(id.index()) == Some(&true)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<ServerId> for ServerSet {
    fn from_iter<I: IntoIterator<Item = ServerId>>(ids: I) -> Self {
        let mut has = Vec::new();
        for id in ids {
            if id.index() >= has.len() {
                has.resize((id.index() + 1).next_power_of_two(), false);
            }
            has[id.index()] = true;
        }
        Self(has)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Server {
    pub id: ServerId,
    /// When it joined, counted in joins since the scene began.
    pub turn: u64,
    pub name: Arc<str>,
    pub weight: u32,
    /// A server that is down keeps its place but answers nothing.
    pub down: bool,
    /// Its zone, or rack. The servers without one share a zone.
    pub zone: Option<Arc<str>>,
    /// Its real Cassandra tokens. Without any, they are derived from the name.
    pub tokens: Arc<[i64]>,
    /// Where its vnodes were put by hand. Without any, they are hashed.
    pub positions: Arc<[u32]>,
    pub look: Look,
}

impl Server {
    /// How a sentence on screen calls it.
    pub fn short_name(&self) -> &str {
        self.name_within(14)
    }

    /// Its name or, if that has more than `width` characters, its mark.
    pub fn name_within(&self, width: usize) -> &str {
        if self.name.chars().count() > width { &self.look.mark } else { &self.name }
    }
}

/// How a server is told from the others for as long as it lives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Look {
    /// One to three letters or digits, unique in the scene.
    pub mark: Arc<str>,
    /// An index into the theme's palette, below [`Look::COLOURS`].
    pub colour: u8,
}

impl Look {
    pub const COLOURS: usize = 10;
}
