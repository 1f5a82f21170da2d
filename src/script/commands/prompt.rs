//! Commands that ask the visualizer for something. They work only at its prompt.

use anyhow::Result;

use crate::limits;
use crate::script::effect::{Effect, Request};
use crate::script::verb::{Offer, Verb, verb};
use crate::text::Args;
use crate::text::args::{choice, decimal, within};

pub const VERBS: &[Verb] = &[
    verb("save FILE", "save the scene as a .ring file", |args, _| {
        ask(Request::Save { path: args.path()?, replace: false })
    }),
    verb("save! FILE", "the same, replacing the file", |args, _| {
        ask(Request::Save { path: args.path()?, replace: true })
    })
    .offering(Offer::Paths),
    verb("export FILE [step]", "an animated SVG, or a figure of just this step", |args, _| {
        export(args, false)
    }),
    verb("export! FILE [step]", "the same, replacing the file", |args, _| export(args, true))
        .offering(Offer::Paths),
    verb("open FILE", "open a scene or a lesson", |args, _| ask(Request::Open(args.path()?)))
        .offering(Offer::Paths),
    verb("lesson [NAME]", "start a lesson, or list them", |args, _| {
        ask(Request::Lesson(args.optional()?))
    })
    .offering(Offer::Lessons),
    verb("quiz [SEED]", "start a quiz", |args, _| {
        let seed = args.optional()?.map(|seed| within(&seed, "the seed", 0, i64::MAX));
        ask(Request::Quiz(seed.transpose()?.map(|seed| seed as u64)))
    }),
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

fn export(args: &mut Args, replace: bool) -> Result<Effect> {
    let path = args.path()?;
    let part = args.optional()?.map(|word| choice(&word, "part", &["step"])).transpose()?;
    ask(Request::Export { path, replace, only_step: part.is_some() })
}

fn ask(request: Request) -> Result<Effect> {
    Ok(Effect::Request(request))
}
