//! What is being looked at. Lessons and saved scenes set it, so it lives beside the scene.

use crate::scene::Scene;
use crate::scheme::Scheme;

/// The one list of views. Each name is a file in `tui/views/`, and the first is the default.
/// Commands need the names and the visualizer the files, so each hands in a macro of its own.
macro_rules! with_views {
    ($use_them:ident) => {
        $use_them! {
            ring,
            bins,
            remainders,
            table,
            line,
            scores,
            jumps,
            wishes,
            caps,
            moved,
            strip,
            versus,
            pair,
            explain,
            compare,
            chart,
            traffic,
            live,
            top,
            scan,
            log,
            present,
        }
    };
}
pub(crate) use with_views;

macro_rules! names {
    ($($name:ident,)*) => { pub const VIEW_NAMES: &[&str] = &[$(stringify!($name)),*]; };
}
with_views!(names);

#[derive(Debug, Clone, PartialEq)]
pub struct ViewState {
    /// One of [`VIEW_NAMES`].
    pub name: &'static str,
    /// The key being inspected.
    pub key: Option<String>,
    /// The selected server. Without one, the newest counts as selected.
    pub server: Option<String>,
    /// Whether all but the selected server are greyed out.
    pub focus: bool,
    /// The strip's first and last position, as the scheme writes them.
    pub zoom: Option<(i64, i64)>,
    /// Whether the picture shows the state before the highlighted change.
    pub before: bool,
    /// The scheme that live traffic is also played under.
    pub beside: Option<&'static Scheme>,
    /// How many turns of the scheme's mechanism are shown, unless all are.
    pub turn: Option<usize>,
    pub top: usize,
    pub scan: (String, String),
    /// Which of [`PARTS`] a lesson wants beside the picture.
    pub parts: Vec<&'static str>,
}

/// What can stand beside a picture, and be left out.
pub const PARTS: [&str; 6] = ["keys", "loads", "flows", "modulo", "legend", "settings"];

impl Default for ViewState {
    fn default() -> Self {
        Self {
            name: VIEW_NAMES[0],
            key: None,
            server: None,
            focus: false,
            zoom: None,
            before: false,
            beside: None,
            turn: None,
            top: 3,
            scan: ("a".into(), "z".into()),
            parts: PARTS.into(),
        }
    }
}

impl ViewState {
    /// Lets go of a key, a server or a change that the scene no longer has.
    pub fn forget_missing(&mut self, scene: &Scene) {
        self.key.take_if(|key| !scene.keys.contains(key));
        if self.server.take_if(|name| scene.cluster.servers.get(name).is_none()).is_some() {
            self.focus = false;
        }
        self.before &= scene.change.is_some();
    }
}
