//! The one table of keys. It drives dispatch, the footer, the help and the docs.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};

use super::prompt::Purpose;
use crate::scheme::{Scheme, Setting};

/// Which way along a list or a scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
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
    Flip,
    Replay,
    Focus,
    Toggle(&'static str),
    Zoom(Way),
    Pan(Way),
    Page(Way),
    BackToScript,
    LeaveLesson,
    Ask(Purpose),
    Dismiss,
    Lessons,
    Speed(Way),
    ToggleAscii,
    ToggleEcho,
    ToggleMouse,
    Help,
    Quit,
}

/// What the user is in the middle of. Several may hold at once, and the first picks the footer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Situation {
    OffScript,
    Question,
    Lesson,
    Log,
    Strip,
    /// Any other view than the ring's own.
    Aside,
    Change,
    Always,
}

impl Situation {
    pub const ALL: &[Self] = &[OffScript, Question, Lesson, Log, Strip, Aside, Change, Always];
}

pub struct Binding {
    pub keys: &'static [(KeyCode, Action)],
    pub label: &'static str,
    /// A word or two for the footer.
    pub hint: &'static str,
    pub help: &'static str,
    pub when: Situation,
    pub in_footer: &'static [Situation],
}

use Action as A;
use Situation::{Always, Aside, Change, Lesson, Log, OffScript, Question, Strip};
use Way::{Back, On};

/// Of the bindings that have a key, the one with the narrowest situation wins.
#[rustfmt::skip]
pub static SECTIONS: &[(&str, &[Binding])] = &[
    ("Servers", &[
        bind("a", "add", "add a server", &[(Char('a'), A::AddServer)]).shown(&[Always, Change, Aside, Strip, OffScript]),
        bind("A", "", "add one by name", &[(Char('A'), A::Ask(Purpose::ServerName))]),
        bind("x", "remove", "remove the selected one", &[(Char('x'), A::RemoveServer)]).shown(&[Always, Change, Aside, OffScript]),
        bind("↑↓ Tab", "", "select a server", &[(Up, A::SelectServer(Back)), (Down, A::SelectServer(On)), (BackTab, A::SelectServer(Back)), (Tab, A::SelectServer(On))]),
        bind("w W", "", "raise, lower its weight", &[(Char('w'), A::Weight(On)), (Char('W'), A::Weight(Back))]),
        bind("d", "", "take it down, bring it up", &[(Char('d'), A::ToggleDown)]),
        bind("f", "focus", "focus on it", &[(Char('f'), A::Focus)]).shown(&[Strip]),
    ]),
    ("Keys", &[
        bind("k", "key", "drop a key by name", &[(Char('k'), A::Ask(Purpose::Key))]).shown(&[Always, Aside]),
        bind("K", "", "drop many", &[(Char('K'), A::MoreKeys)]),
        bind("←→ p n", "", "step through the keys", &[(Left, A::StepKey(Back)), (Right, A::StepKey(On)), (Char('p'), A::StepKey(Back)), (Char('n'), A::StepKey(On))]),
        bind("c", "", "clear them", &[(Char('c'), A::Run("clear"))]),
    ]),
    ("Changes", &[
        bind("+/-", "vnodes", "more, fewer vnodes", &[(Char('+'), A::Vnodes(On)), (Char('='), A::Vnodes(On)), (Char('-'), A::Vnodes(Back))]).shown(&[Always]),
        bind("h S", "", "next hash, next scheme", &[(Char('h'), A::NextHash), (Char('S'), A::NextScheme)]),
        bind("b", "before/after", "flip before and after", &[(Char('b'), A::Flip)]).shown(&[Change]),
        bind("r", "replay", "replay the animation", &[(Char('r'), A::Replay)]).shown(&[Change, Lesson]),
        bind("u", "undo", "undo", &[(Char('u'), A::Run("undo"))]).shown(&[Always, Change, Aside, Log, OffScript]),
        bind("U", "", "redo", &[(Char('U'), A::Run("redo"))]),
        bind("Esc", "back", "close a view or highlight", &[(Esc, A::Dismiss)]).shown(&[Aside, Strip, Log]),
    ]),
    ("Views", &[
        bind("m", "moved", "moved keys by name", &[(Char('m'), A::Toggle("moved"))]).shown(&[Change]),
        bind("e", "", "explain the key's lookup", &[(Char('e'), A::Toggle("explain"))]),
        bind("s", "", "the ring unrolled", &[(Char('s'), A::Toggle("strip"))]),
        bind("z/Z", "zoom", "zoom it in, out", &[(Char('z'), A::Zoom(On)), (Char('Z'), A::Zoom(Back))]).shown(&[Strip]),
        bind(",/.", "pan", "pan it; so do ←→ there", &[(Char(','), A::Pan(Back)), (Char('.'), A::Pan(On))]),
        bind("←→", "pan", "", &[(Left, A::Pan(Back)), (Right, A::Pan(On))]).only(Strip),
        bind("v", "", "modulo beside the ring", &[(Char('v'), A::Toggle("versus"))]),
        bind("C", "", "compare every scheme", &[(Char('C'), A::Toggle("compare"))]),
        bind("V", "", "chart of vnode counts", &[(Char('V'), A::Toggle("chart"))]),
        bind("T", "", "traffic and hot keys", &[(Char('T'), A::Toggle("traffic"))]),
        bind("D", "", "Kafka's durability", &[(Char('D'), A::Toggle("log"))]),
        bind("0/1/w", "write", "", &[(Char('0'), A::Run("log write 0")), (Char('1'), A::Run("log write 1")), (Char('w'), A::Run("log write"))]).only(Log),
        bind("f", "fetch", "", &[(Char('f'), A::Run("log fetch"))]).only(Log),
        bind("r", "read", "", &[(Char('r'), A::Run("log read"))]).only(Log),
        bind("x", "kill leader", "", &[(Char('x'), A::Run("log kill"))]).only(Log),
    ]),
    ("Lessons", &[
        bind("l", "lessons", "pick a lesson", &[(Char('l'), A::Lessons)]).shown(&[Always]),
        bind("Enter", "guess", "guess at a question", &[(Enter, A::Ask(Purpose::Guess))]).only(Question),
        bind("Space", "reveal", "", &[(Char(' '), A::Page(On))]).only(Question),
        bind("Space", "next", "next; also → ↓ PageDown", &[(Char(' '), A::Page(On)), (Right, A::Page(On)), (Down, A::Page(On)), (PageDown, A::Page(On))]).only(Lesson),
        bind("←", "back", "back; also ↑ PageUp", &[(Left, A::Page(Back)), (Up, A::Page(Back)), (PageUp, A::Page(Back)), (Backspace, A::Page(Back))]).only(Lesson).shown(&[Lesson, Question]),
        bind("g", "go to step", "go to a step", &[(Char('g'), A::Ask(Purpose::Step))]).only(Lesson),
        bind("Esc", "back to the lesson", "return to the script", &[(Esc, A::BackToScript), (Enter, A::BackToScript)]).only(OffScript),
        bind("↑↓", "select", "", &[(Up, A::SelectServer(Back)), (Down, A::SelectServer(On))]).only(OffScript),
        bind("L", "leave", "leave the lesson", &[(Char('L'), A::LeaveLesson)]).only(Lesson),
    ]),
    ("Presenting", &[
        bind("P", "", "only ring and headline", &[(Char('P'), A::Toggle("present"))]),
        bind("E", "", "echo key presses", &[(Char('E'), A::ToggleEcho)]),
        bind("< >", "", "slower, faster", &[(Char('<'), A::Speed(Back)), (Char('>'), A::Speed(On))]),
        bind("t", "", "draw in ASCII", &[(Char('t'), A::ToggleAscii)]),
        bind("M", "", "mouse off, to select text", &[(Char('M'), A::ToggleMouse)]),
        bind(":", "command", "type a command", &[(Char(':'), A::Ask(Purpose::Command))]),
        bind("?", "help", "help", &[(Char('?'), A::Help)]).shown(Situation::ALL),
        bind("q", "quit", "quit", &[(Char('q'), A::Quit)]).shown(Situation::ALL),
    ]),
];

const fn bind(
    label: &'static str,
    hint: &'static str,
    help: &'static str,
    keys: &'static [(KeyCode, Action)],
) -> Binding {
    Binding { keys, label, hint, help, when: Always, in_footer: &[] }
}

impl Binding {
    const fn shown(self, in_footer: &'static [Situation]) -> Self {
        Self { in_footer, ..self }
    }

    /// It then also shows in that situation's footer.
    const fn only(self, when: Situation) -> Self {
        Self { when, ..self }
    }
}

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    SECTIONS.iter().flat_map(|(_, bindings)| *bindings)
}

/// `situations` are those that hold, narrowest first.
pub fn action(key: KeyCode, situations: &[Situation]) -> Option<Action> {
    let in_situation =
        |&situation: &Situation| bindings().filter(move |binding| binding.when == situation);
    let mut keys = situations.iter().flat_map(in_situation).flat_map(|binding| binding.keys);
    keys.find(|(bound, _)| *bound == key).map(|&(_, action)| action)
}

/// The bindings for the footer, those particular to the situation first. All of them work now.
pub fn footer(situations: &[Situation], scheme: &Scheme) -> Vec<&'static Binding> {
    let now = situations[0];
    let is_shown = |binding: &&Binding| {
        let is_for_view = now == OffScript
            && matches!(binding.when, Log | Strip)
            && situations.contains(&binding.when);
        (binding.when == now && now != Always) || is_for_view || binding.in_footer.contains(&now)
    };
    let works = |binding: &&Binding| match binding.keys[0] {
        (_, A::Vnodes(_)) if !scheme.uses(Setting::Vnodes) => false,
        (key, wanted) => action(key, situations) == Some(wanted),
    };
    let mut shown: Vec<_> = bindings().filter(is_shown).filter(works).collect();
    shown.sort_by_key(|binding| {
        (binding.when == Always, binding.keys[0].1 != A::BackToScript, binding.when == OffScript)
    });
    shown
}
