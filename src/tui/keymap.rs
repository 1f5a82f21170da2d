//! The one table of keys. It drives dispatch, the footer, the help and the docs.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use strum::VariantArray;

use super::binding::Action::{self, *};
use super::binding::Situation::{self, *};
use super::binding::Way::{Back, On};
use super::binding::{Binding, bind};
use super::prompt::{Purpose, Thing};
use crate::scheme::{Scheme, Setting};

/// Of the bindings that have a key, the one with the narrowest situation wins.
#[rustfmt::skip]
pub static SECTIONS: &[(&str, &[Binding])] = &[
    ("Servers", &[
        bind("a", "add a server", &[(Char('a'), AddServer)])
            .shown("add", &[Always, Change, Aside, InView, OffScript]).basic(),
        bind("A", "add one by name", &[(Char('A'), Ask(Purpose::ServerName))]),
        bind("x", "remove the selected one", &[(Char('x'), RemoveServer)])
            .shown("remove", &[Always, Change, Aside, Whiteboard, OffScript]).basic(),
        bind("↑↓ Tab", "select a server", &[
            (Up, SelectServer(Back)), (Down, SelectServer(On)),
            (BackTab, SelectServer(Back)), (Tab, SelectServer(On)),
        ]).basic(),
        bind("w W", "raise, lower its weight",
            &[(Char('w'), Weight(On)), (Char('W'), Weight(Back))]),
        bind("d", "take it down, bring it up", &[(Char('d'), ToggleDown)]).basic(),
        bind("f", "focus on it", &[(Char('f'), Focus)]),
    ]),
    ("Keys", &[
        bind("k", "drop a key by name", &[(Char('k'), Ask(Purpose::Key))])
            .shown("key", &[Always, Aside]).basic(),
        bind("K", "drop many", &[(Char('K'), MoreKeys)]),
        bind("←→ p n", "step through the keys", &[
            (Left, StepKey(Back)), (Right, StepKey(On)),
            (Char('p'), StepKey(Back)), (Char('n'), StepKey(On)),
        ]),
        bind("c", "clear them", &[(Char('c'), Run("clear"))]),
    ]),
    ("Changes", &[
        bind("+/-", "more, fewer vnodes",
            &[(Char('+'), Vnodes(On)), (Char('='), Vnodes(On)), (Char('-'), Vnodes(Back))])
            .shown("vnodes", &[Always]).basic(),
        bind("h S", "next hash, next scheme", &[(Char('h'), NextHash), (Char('S'), NextScheme)]),
        bind("b", "flip before and after", &[(Char('b'), Flip)])
            .shown("before/after", &[Change]).basic(),
        bind("r", "replay the animation", &[(Char('r'), Replay)])
            .shown("replay", &[Change, Lesson]),
        bind("u", "undo", &[(Char('u'), Run("undo"))])
            .shown("undo", &[Change, Aside, InView, Whiteboard, OffScript]).basic(),
        bind("U", "redo", &[(Char('U'), Run("redo"))]),
        bind("Esc", "close a view or highlight", &[(Esc, Dismiss)]).shown("back", &[Aside, InView]),
    ]),
    ("Whiteboard", &[
        bind("a", "add a server at a position", &[(Char('a'), Ask(Purpose::Place(Thing::Server)))])
            .only(Whiteboard, "server"),
        bind("k", "drop a key at a position", &[(Char('k'), Ask(Purpose::Place(Thing::Key)))])
            .only(Whiteboard, "key"),
        bind("←→", "slide it; also , and .", &[
            (Left, Slide(Back)), (Right, Slide(On)),
            (Char(','), Slide(Back)), (Char('.'), Slide(On)),
        ]).only(Whiteboard, "slide"),
    ]),
    ("Views", &[
        bind("o", "choose a view", &[(Char('o'), Views)])
            .shown("views", &[Always, Change, Aside, Whiteboard]).basic(),
        bind("O", "choose a scheme", &[(Char('O'), Schemes)]).basic(),
        bind("B", "a column of keys a server", &[(Char('B'), Toggle("bins"))]),
        bind("m", "moved keys by name", &[(Char('m'), Toggle("moved"))]),
        bind("e", "explain the key's lookup", &[(Char('e'), Toggle("explain"))]),
        bind("s", "the ring unrolled", &[(Char('s'), Toggle("strip"))]),
        bind("z/Z", "zoom it in, out", &[(Char('z'), Zoom(On)), (Char('Z'), Zoom(Back))]),
        bind(",/.", "pan it; so do ←→ there", &[(Char(','), Pan(Back)), (Char('.'), Pan(On))]),
        bind("v", "two schemes side by side", &[(Char('v'), Toggle("versus"))]),
        bind("C", "compare every scheme", &[(Char('C'), Toggle("compare"))]),
        bind("V", "chart of vnode counts", &[(Char('V'), Toggle("chart"))]),
        bind("T", "hits and hot keys", &[(Char('T'), Toggle("traffic"))]),
        bind("R", "live traffic: run, pause", &[(Char('R'), ToggleTraffic)]).basic(),
        bind("D", "Kafka's durability", &[(Char('D'), Toggle("log"))]),
    ]),
    ("Lessons", &[
        bind("l", "lessons and the whiteboard", &[(Char('l'), Lessons)])
            .shown("lessons", &[Always]).basic(),
        bind("Enter", "guess at a question", &[(Enter, Ask(Purpose::Guess))])
            .only(Question, "guess"),
        bind("Space", "", &[(Char(' '), Page(On))]).only(Question, "reveal"),
        bind("Space", "next; also → ↓ PageDown", &[
            (Char(' '), Page(On)), (Right, Page(On)), (Down, Page(On)), (PageDown, Page(On)),
            (Enter, Page(On)),
        ]).only(Lesson, "next"),
        bind("←", "back; also ↑ PageUp",
            &[(Left, Page(Back)), (Up, Page(Back)), (PageUp, Page(Back)), (Backspace, Page(Back))])
            .only(Lesson, "back").shown("back", &[Question]),
        bind("g", "go to a step", &[(Char('g'), Ask(Purpose::Step))]).only(Lesson, "go to step"),
        bind("Esc", "return to the script", &[(Esc, BackToScript), (Enter, BackToScript)])
            .only(OffScript, "back to the lesson"),
        bind("↑↓", "", &[(Up, SelectServer(Back)), (Down, SelectServer(On))])
            .only(OffScript, "select"),
        bind("L", "leave the lesson", &[(Char('L'), LeaveLesson)]).only(Lesson, "leave"),
    ]),
    ("Presenting", &[
        bind("P", "only picture and headline", &[(Char('P'), Toggle("present"))]),
        bind("E", "echo key presses", &[(Char('E'), ToggleEcho)]),
        bind("< >", "slower, faster", &[(Char('<'), Speed(Back)), (Char('>'), Speed(On))]),
        bind("t", "draw in ASCII", &[(Char('t'), ToggleAscii)]),
        bind("M", "mouse off, to select text", &[(Char('M'), ToggleMouse)]),
        bind(":", "type a command", &[(Char(':'), Ask(Purpose::Command))]),
        bind("?", "help", &[(Char('?'), Help)]).shown("help", Situation::VARIANTS),
        bind("q", "quit", &[(Char('q'), Quit)]).shown("quit", Situation::VARIANTS).basic(),
    ]),
];

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    SECTIONS.iter().flat_map(|(_, bindings)| *bindings)
}

/// `situations` are those that hold, narrowest first.
pub fn action(
    key: KeyCode,
    situations: &[Situation],
    view_keys: &'static [Binding],
) -> Option<Action> {
    let in_situation = |&situation: &Situation| {
        view_keys.iter().chain(bindings()).filter(move |binding| binding.when == situation)
    };
    let mut keys = situations.iter().flat_map(in_situation).flat_map(|binding| binding.keys);
    keys.find(|(bound, _)| *bound == key).map(|&(_, action)| action)
}

/// The bindings for the footer, those particular to the situation first. All of them work now.
pub fn footer(
    situations: &[Situation],
    view_keys: &'static [Binding],
    scheme: &Scheme,
) -> Vec<&'static Binding> {
    let now = situations[0];
    let is_shown = |binding: &&Binding| {
        let is_for_what_if = now == OffScript
            && matches!(binding.when, InView | Whiteboard)
            && situations.contains(&binding.when);
        (binding.when == now && now != Always) || is_for_what_if || binding.in_footer.contains(&now)
    };
    let works = |binding: &&Binding| match binding.keys[0] {
        (_, Vnodes(_)) if binding.when == Always && !scheme.uses(Setting::Vnodes) => false,
        (key, wanted) => action(key, situations, view_keys) == Some(wanted),
    };
    let mut shown: Vec<_> =
        view_keys.iter().chain(bindings()).filter(is_shown).filter(works).collect();
    shown.sort_by_key(|binding| {
        (binding.when == Always, binding.keys[0].1 != BackToScript, binding.when == OffScript)
    });
    shown
}
