//! Commands on what is looked at.

use anyhow::Result;

use crate::keys::Hits;
use crate::limits;
use crate::script::effect::Effect;
use crate::script::state::State;
use crate::script::verb::{Offer, Verb, spelled, verb};
use crate::script::view::{PARTS, VIEW_NAMES, ViewState};
use crate::text::Args;
use crate::text::args::{check_order, choice, within};
use crate::text::words::{Word, quote};

pub const VERBS: &[Verb] = &[
    verb("view NAME", "show a view, such as strip, versus or chart", |args, state| {
        show(state, choice(&args.word()?, "view", VIEW_NAMES)?)
    })
    .offering(Offer::Words(|| spelled(VIEW_NAMES))),
    verb("show PART...", "beside the picture: all, nothing, or some parts", |args, state| {
        let choices = [&PARTS[..], &["all", "nothing"]].concat();
        let part = |word: &Word| choice(&word.text, "part", &choices);
        let chosen = args.rest()?.iter().map(part).collect::<Result<Vec<_>>>()?;
        state.view.parts = PARTS.into();
        state.view.parts.retain(|part| chosen.contains(part) || chosen.contains(&"all"));
        Ok(Effect::Looked)
    })
    .offering(Offer::Words(|| spelled(&PARTS))),
    verb("inspect [KEY]", "follow one key, or none", |args, state| {
        inspect(state, args.optional()?)
    }),
    verb("explain KEY", "show a key's lookup step by step", |args, state| {
        state.view.name = "explain";
        inspect(state, Some(args.word()?))
    }),
    verb("select [NAME]", "select a server, or the newest", |args, state| {
        state.view.server = server(args, state)?;
        state.view.focus &= state.view.server.is_some();
        Ok(Effect::Looked)
    })
    .offering(Offer::Server),
    verb("focus [NAME]", "grey out all but one server, or none", |args, state| {
        let server = server(args, state)?;
        state.view.focus = server.is_some();
        state.view.server = server.or(state.view.server.take());
        Ok(Effect::Looked)
    })
    .offering(Offer::Server),
    verb("zoom [FIRST LAST]", "show these positions on the strip, or all", zoom),
    verb("before", "show the state before the change", |_, state| {
        state.view.before = true;
        Ok(Effect::Looked)
    }),
    verb("after", "show the state after it", |_, state| {
        state.view.before = false;
        Ok(Effect::Looked)
    }),
    verb("dismiss", "end the highlight", |_, state| {
        state.scene.change = None;
        Ok(Effect::Looked)
    }),
    verb("compare", "the same change under every scheme", |_, state| show(state, "compare")),
    verb("top K", "the hottest keys, busiest servers and widest arcs", |args, state| {
        state.view.top = args.count(1, &limits::KEYS)? as usize;
        show(state, "top")
    }),
    verb("scan FROM TO", "the servers that a range query touches", |args, state| {
        let from = args.word()?;
        let to = args.word()?;
        check_order(&from, &to)?;
        state.view.scan = (from, to);
        show(state, "scan")
    }),
];

fn show(state: &mut State, view: &'static str) -> Result<Effect> {
    state.view.name = view;
    Ok(Effect::Looked)
}

/// A key that the scene lacks is dropped first.
fn inspect(state: &mut State, key: Option<String>) -> Result<Effect> {
    state.view.key = key.clone();
    match key.filter(|key| !state.scene.keys.contains(key)) {
        Some(key) => state.edit_keys(|keys| keys.add([(key, Hits::Unchanged)])),
        None => Ok(Effect::Looked),
    }
}

fn server(args: &mut Args, state: &State) -> Result<Option<String>> {
    let Some(name) = args.optional()? else { return Ok(None) };
    state.scene.cluster.servers.find(&name)?;
    Ok(Some(name))
}

fn zoom(args: &mut Args, state: &mut State) -> Result<Effect> {
    state.view.zoom = None;
    if let Some(first) = args.optional()? {
        let first = within(&first, "a position", i64::MIN, i64::MAX)?;
        state.view.zoom =
            Some((first, within(&args.word()?, "the last position", first, i64::MAX)?));
    }
    show(state, "strip")
}

/// The commands that bring this view back.
pub fn lines(view: &ViewState) -> Vec<String> {
    let with = |word: &str, name: &Option<String>| match name {
        Some(name) => format!("{word} {}", quote(name)),
        None => word.to_owned(),
    };
    let mut lines = vec![
        with("inspect", &view.key),
        with(if view.focus { "focus" } else { "select" }, &view.server),
    ];
    lines.extend(view.zoom.map(|(first, last)| format!("zoom {first} {last}")));
    lines.extend(view.turn.map(|turn| format!("turn {turn}")));
    lines.extend(view.before.then(|| "before".into()));
    if view.parts != PARTS {
        let parts = if view.parts.is_empty() { "nothing".into() } else { view.parts.join(" ") };
        lines.push(format!("show {parts}"));
    }
    lines.push(match view.name {
        "top" => format!("top {}", view.top),
        "scan" => format!("scan {} {}", quote(&view.scan.0), quote(&view.scan.1)),
        name => format!("view {name}"),
    });
    lines
}
