//! Commands that ask the visualizer for something. They work only at its prompt.

use anyhow::Result;

use crate::limits;
use crate::script::effect::{Effect, Request};
use crate::script::verb::{Offer, Verb, verb};
use crate::text::args::decimal;

pub const VERBS: &[Verb] = &[
    verb("save FILE", "save the scene as a .ring file", |args, _| {
        ask(Request::Save { path: args.path()?, replace: false })
    }),
    verb("save! FILE", "the same, replacing the file", |args, _| {
        ask(Request::Save { path: args.path()?, replace: true })
    })
    .offering(Offer::Paths),
    verb("export FILE", "write the scene or lesson as an animated SVG", |args, _| {
        ask(Request::Export { path: args.path()?, replace: false })
    }),
    verb("export! FILE", "the same, replacing the file", |args, _| {
        ask(Request::Export { path: args.path()?, replace: true })
    })
    .offering(Offer::Paths),
    verb("open FILE", "open a scene or a lesson", |args, _| ask(Request::Open(args.path()?)))
        .offering(Offer::Paths),
    verb("lesson [NAME]", "start a lesson, or list them", |args, _| {
        ask(Request::Lesson(args.optional()?))
    })
    .offering(Offer::Lessons),
    verb("whiteboard", "start from an empty circle of 0 to 99", |_, _| ask(Request::Whiteboard)),
    verb("goto STEP", "jump to a step of the lesson", |args, _| {
        ask(Request::GoTo(args.count(1, &limits::STEPS)? as usize))
    }),
    verb("speed TIMES", "animation speed; 1 is normal and 0 is off", |args, _| {
        ask(Request::Speed(decimal(&args.word()?, "the speed", 0.0, 8.0)?))
    }),
    verb("help", "list the keys and commands", |_, _| ask(Request::Help)),
    verb("quit", "leave", |_, _| ask(Request::Quit)),
];

fn ask(request: Request) -> Result<Effect> {
    Ok(Effect::Request(request))
}
