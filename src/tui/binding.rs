//! What a key can do, and when.

use crossterm::event::KeyCode;

use super::prompt::Purpose;

/// Which way along a list or a scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

impl Way {
    pub fn wrapping(self, index: usize, len: usize) -> usize {
        (index + if self == Self::On { 1 } else { len - 1 }) % len
    }

    /// The first of `steps` that lies this way from `now`.
    pub fn along<T: Copy + PartialOrd>(self, steps: &[T], now: T) -> Option<T> {
        match self {
            Self::On => steps.iter().copied().find(|&step| step > now),
            Self::Back => steps.iter().copied().rfind(|&step| step < now),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// A command that is always the same.
    Run(&'static str),
    AddServer,
    RemoveServer,
    SelectServer(Way),
    Weight(Way),
    ToggleDown,
    Vnodes(Way),
    NextHash,
    NextScheme,
    MoreKeys,
    StepKey(Way),
    Slide(Way),
    Flip,
    Replay,
    Focus,
    /// Opens a view, or closes it if it is open.
    Toggle(&'static str),
    ToggleTraffic,
    StepTraffic,
    ToggleHot,
    ToggleBeside,
    Zoom(Way),
    Pan(Way),
    Page(Way),
    BackToScript,
    LeaveLesson,
    Ask(Purpose),
    Dismiss,
    Lessons,
    Views,
    Schemes,
    Speed(Way),
    ToggleAscii,
    ToggleEcho,
    ToggleMouse,
    Help,
    Quit,
}

/// What the user is in the middle of. Several may hold at once, and the first picks the footer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Situation {
    OffScript,
    Question,
    Lesson,
    /// A view with keys of its own.
    InView,
    Whiteboard,
    /// Any other view than the scheme's own.
    Aside,
    Change,
    Always,
}

pub type KeyActions = &'static [(KeyCode, Action)];

pub struct Binding {
    pub keys: KeyActions,
    pub label: &'static str,
    /// A word or two for the footer.
    pub hint: &'static str,
    /// Empty for one that the help leaves out.
    pub help: &'static str,
    pub when: Situation,
    pub in_footer: &'static [Situation],
    /// Whether it is on the help's first page.
    pub is_basic: bool,
}

pub const fn bind(label: &'static str, help: &'static str, keys: KeyActions) -> Binding {
    let when = Situation::Always;
    Binding { keys, label, hint: "", help, when, in_footer: &[], is_basic: false }
}

/// A key that works only in one view, and shows in its footer.
pub const fn view_key(label: &'static str, hint: &'static str, keys: KeyActions) -> Binding {
    bind(label, "", keys).only(Situation::InView, hint)
}

impl Binding {
    pub const fn shown(self, hint: &'static str, in_footer: &'static [Situation]) -> Self {
        Self { hint, in_footer, ..self }
    }

    /// It then also shows in that situation's footer.
    pub const fn only(self, when: Situation, hint: &'static str) -> Self {
        Self { when, hint, ..self }
    }

    pub const fn basic(self) -> Self {
        Self { is_basic: true, ..self }
    }
}
