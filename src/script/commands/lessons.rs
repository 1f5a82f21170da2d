//! Commands that make a file a lesson. They work only in a file.

use anyhow::{Result, ensure};

use crate::script::effect::{Directive, Effect};
use crate::script::verb::{FORMAT, Verb, verb};
use crate::text::args::{decimal, within};

pub const VERBS: &[Verb] = &[
    verb("format N", "the file's format version", |args, _| {
        let format = within(&args.word()?, "the format", 1, i64::MAX)?;
        let advice = "a newer ringscope is needed to open it";
        ensure!(format <= FORMAT, "this file has format {format}; {advice}");
        direct(Directive::Format(format))
    }),
    verb("title TEXT", "name the lesson", |args, _| direct(Directive::Title(args.prose()))),
    verb("step [HEADING]", "begin a step", |args, _| direct(Directive::Step(args.prose()))),
    verb("say TEXT", "a paragraph of narration", |args, _| direct(Directive::Say(args.prose()))),
    verb("ask TEXT", "a question; the rest of the step is the reveal", |args, _| {
        direct(Directive::Ask(args.prose()))
    }),
    verb("answer TEXT", "the truth to show beside the guess", |args, _| {
        direct(Directive::Answer(args.prose()))
    }),
    verb("choices NAME...", "mark the guess, which names some of these", |args, _| {
        let choices: Vec<String> = args.rest()?.into_iter().map(|word| word.text).collect();
        let is_word = |choice: &String| !choice.is_empty() && !choice.contains([' ', ',']);
        ensure!(choices.iter().all(is_word), "a choice is one word, without a comma");
        direct(Directive::Choices(choices))
    }),
    verb("within POINTS", "mark the guess as an estimate, in percentage points", |args, _| {
        let points = decimal(args.word()?.trim_end_matches('%'), "the margin", 0.0, 100.0)?;
        direct(Directive::Within(points))
    }),
    verb("revisit LESSON", "the lesson that the score advises after a miss", |args, _| {
        direct(Directive::Revisit(args.word()?))
    }),
    verb("retry [HEADING]", "begin a step that only a miss under this heading earns", |args, _| {
        direct(Directive::Retry(args.prose()))
    }),
    verb("score [HEADING]", "begin a step that shows the marks", |args, _| {
        direct(Directive::Score(args.prose()))
    }),
    verb("expect FIGURE =|<|> VALUE", "refuse the lesson unless this holds", |args, _| {
        direct(Directive::Expect(args.rest()?.into_iter().map(|word| word.text).collect()))
    }),
    verb("include NAME|FILE", "play another lesson's steps here", |args, _| {
        direct(Directive::Include(args.word()?))
    }),
];

fn direct(directive: Directive) -> Result<Effect> {
    Ok(Effect::Directive(directive))
}
