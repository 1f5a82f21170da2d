//! Every command word, with what it takes and what it becomes.

use anyhow::{Context, Result, bail, ensure};
use strum::VariantArray;

use super::Group::{self, Keys, Lessons, Prompt, Servers, Systems, Views};
use super::args::{Args, choice, count, decimal, integer, within};
use super::lists::{names, newcomers, numbers, slot_ranges};
use super::words::Word;
use super::{Directive, FORMAT, Line, Request, Verb};
use crate::ring::Hash;
use crate::scene::durability::{Acks, BROKERS, LogStep, STEP_WORDS};
use crate::scene::keys::DEFAULT_PREFIX;
use crate::scene::{Change, Command, KeyEdit, Panel, TableEdit, ViewEdit, limits};
use crate::scheme::{Look, Scheme};
use crate::text::quoted;

pub static VERBS: &[Verb] = &[
    verb(Servers, "add NAME[=WEIGHT]...", "add servers, as one change", |args| {
        let add = newcomers(&without_at(args)?)?;
        command(Change::Servers { remove: Vec::new(), add })
    }),
    verb(Servers, "remove NAME...", "remove servers, as one change", |args| {
        command(Change::Servers { remove: names(&args.rest()?)?, add: Vec::new() })
    }),
    verb(Servers, "weight NAME W", "give a server W times the vnodes", |args| {
        command(Change::Weight(args.word()?, args.count(1, &limits::VNODES)?))
    }),
    verb(Servers, "vnodes N", "vnodes for each unit of weight", |args| {
        command(Change::Vnodes(args.count(1, &limits::VNODES)?))
    }),
    verb(Servers, "hash NAME", "xxh3, md5, crc32, fnv1a or exercise", |args| {
        command(Change::Hash(choice(&args.word()?, "hash", &Hash::ALL)?))
    }),
    verb(Servers, "replicas N", "keep N copies of each key", |args| {
        command(Change::Replicas(args.count(1, &limits::REPLICAS)?))
    }),
    verb(Servers, "down NAME...", "servers fail, but keep their place", |args| {
        command(Change::Down(names(&args.rest()?)?))
    }),
    verb(Servers, "up NAME...", "failed servers come back", |args| {
        command(Change::Up(names(&args.rest()?)?))
    }),
    verb(Servers, "mark NAME MARK COLOUR", "set a server's mark, and its colour from 1 to 10", mark),
    verb(Servers, "undo", "take the last edit back", |_| command(Command::Undo)),
    verb(Servers, "redo", "make it again", |_| command(Command::Redo)),
    verb(Servers, "reset", "start from an empty ring", |_| command(Command::Reset)),
    verb(Keys, "key TEXT...", "drop keys, and inspect the last", |args| {
        command(KeyEdit::Drop(texts(without_at(args)?)))
    }),
    verb(Keys, "keys N [PREFIX]", "the generated keys become PREFIX0 and up", keys),
    verb(Keys, "keys-file PATH", "drop the keys of a list or a CSV table", |args| {
        command(KeyEdit::Read(args.path()?))
    }),
    verb(Keys, "hits KEY N", "give a key N hits", |args| {
        command(KeyEdit::Hits(args.word()?, count(&args.word()?, 0, &limits::HITS)?))
    }),
    verb(Keys, "skew S", "Zipf traffic on the generated keys; 0 is even", |args| {
        command(KeyEdit::Skew(decimal(&args.word()?, "the skew", 0.0, 2.0)?))
    }),
    verb(Keys, "clear", "remove every key", |_| command(KeyEdit::Clear)),
    verb(Systems, "scheme NAME", "ring, modulo, range, or a real system", |args| {
        command(Change::Scheme(choice(&args.word()?, "scheme", Scheme::VARIANTS)?))
    }),
    verb(Systems, "cluster FILE", "load CLUSTER NODES output or a bucket's JSON", |args| {
        command(Change::Cluster(args.path()?))
    }),
    verb(Systems, "rebalance", "even out slots, vBuckets or ranges", |_| command(Change::Rebalance)),
    verb(Systems, "tokens NAME T1,T2,...", "set a Cassandra node's real tokens", |args| {
        let name = args.word()?;
        command(Change::Tokens(name, numbers(&args.rest()?, "a token", i64::MIN, i64::MAX)?))
    }),
    verb(Systems, "slots NAME FIRST-LAST...", "give Redis slots to a master", slots),
    verb(Systems, "follows REPLICA MASTER", "make a Redis node a replica", |args| {
        command(Change::Table(TableEdit::Follows { replica: args.word()?, master: args.word()? }))
    }),
    verb(Systems, "vbuckets N", "recreate the Couchbase map with N rows", |args| {
        command(Change::VBuckets(args.count(1, &limits::VBUCKETS)?))
    }),
    verb(Systems, "map FIRST-LAST NAME...", "set rows of the Couchbase map", map),
    verb(Systems, "range NAME START", "start a server's key range at START", |args| {
        command(Change::Table(TableEdit::Range { server: args.word()?, start: args.word()? }))
    }),
    verb(Systems, "amend COMMAND", "edit a table as part of the highlighted change", amend),
    verb(Systems, "log STEP", "write ACKS, fetch, lag, kill, return, read, min-insync", log),
    verb(Views, "view NAME", "show a view, such as strip, versus or chart", |args| {
        command(ViewEdit::Show(choice(&args.word()?, "view", Panel::VARIANTS)?))
    }),
    verb(Views, "inspect [KEY]", "follow one key, or none", |args| {
        command(ViewEdit::Inspect(args.optional()?))
    }),
    verb(Views, "explain KEY", "show a key's lookup step by step", |args| {
        command(ViewEdit::Explain(args.word()?))
    }),
    verb(Views, "select [NAME]", "select a server, or the newest", |args| {
        command(ViewEdit::Select(args.optional()?))
    }),
    verb(Views, "focus [NAME]", "grey out all but one server, or none", |args| {
        command(ViewEdit::Focus(args.optional()?))
    }),
    verb(Views, "zoom [FIRST LAST]", "show these positions on the strip, or all", zoom),
    verb(Views, "before", "show the state before the change", |_| command(ViewEdit::Before(true))),
    verb(Views, "after", "show the state after it", |_| command(ViewEdit::Before(false))),
    verb(Views, "dismiss", "end the highlight", |_| command(Command::Dismiss)),
    verb(Views, "compare", "the same change under every scheme", |_| command(ViewEdit::Show(Panel::Compare))),
    verb(Views, "top K", "the hottest keys, busiest servers and widest arcs", |args| {
        command(ViewEdit::Top(args.count(1, &limits::KEYS)? as usize))
    }),
    verb(Views, "scan FROM TO", "the servers that a range query touches", |args| {
        let (from, to) = (args.word()?, args.word()?);
        ensure!(from <= to, "{} sorts after {}", quoted(&from), quoted(&to));
        command(ViewEdit::Scan(from, to))
    }),
    verb(Prompt, "save FILE", "save the scene as a .ring file", |args| {
        request(Request::Save { path: args.path()?, replace: false })
    }),
    verb(Prompt, "save! FILE", "the same, replacing the file", |args| {
        request(Request::Save { path: args.path()?, replace: true })
    }),
    verb(Prompt, "export FILE", "write the scene or lesson as an animated SVG", |args| {
        request(Request::Export { path: args.path()?, replace: false })
    }),
    verb(Prompt, "export! FILE", "the same, replacing the file", |args| {
        request(Request::Export { path: args.path()?, replace: true })
    }),
    verb(Prompt, "open FILE", "open a scene or a lesson", |args| request(Request::Open(args.path()?))),
    verb(Prompt, "lesson [NAME]", "start a lesson, or list them", |args| {
        request(Request::Lesson(args.optional()?))
    }),
    verb(Prompt, "goto STEP", "jump to a step of the lesson", |args| {
        request(Request::GoTo(args.count(1, &limits::STEPS)? as usize))
    }),
    verb(Prompt, "speed TIMES", "animation speed; 1 is normal and 0 is off", |args| {
        request(Request::Speed(decimal(&args.word()?, "the speed", 0.0, 8.0)?))
    }),
    verb(Prompt, "help", "list the keys and commands", |_| request(Request::Help)),
    verb(Prompt, "quit", "leave", |_| request(Request::Quit)),
    verb(Lessons, "format N", "the file's format version", |args| {
        let format = within(&args.word()?, "the format", 1, i64::MAX)?;
        ensure!(format <= FORMAT, "this file has format {format}; a newer ringscope is needed to open it");
        directive(Directive::Format(format))
    }),
    verb(Lessons, "title TEXT", "name the lesson", |args| directive(Directive::Title(args.prose()))),
    verb(Lessons, "step [HEADING]", "begin a step", |args| directive(Directive::Step(args.prose()))),
    verb(Lessons, "say TEXT", "a paragraph of narration", |args| directive(Directive::Say(args.prose()))),
    verb(Lessons, "ask TEXT", "a question; the rest of the step is the reveal", |args| {
        directive(Directive::Ask(args.prose()))
    }),
    verb(Lessons, "answer TEXT", "the truth to show beside the guess", |args| {
        directive(Directive::Answer(args.prose()))
    }),
    verb(Lessons, "expect FIGURE =|<|> VALUE", "refuse the lesson unless this holds", |args| {
        directive(Directive::Expect(texts(args.rest()?)))
    }),
    verb(Lessons, "include NAME|FILE", "play another lesson's steps here", |args| {
        directive(Directive::Include(args.word()?))
    }),
];

const fn verb(
    group: Group,
    usage: &'static str,
    about: &'static str,
    parse: fn(&mut Args) -> Result<Line>,
) -> Verb {
    Verb { usage, about, group, parse }
}

fn command(command: impl Into<Command>) -> Result<Line> {
    Ok(Line::Command(command.into()))
}

fn request(request: Request) -> Result<Line> {
    Ok(Line::Request(request))
}

fn directive(directive: Directive) -> Result<Line> {
    Ok(Line::Lesson(directive))
}

fn server_or_none(name: String) -> Option<String> {
    Some(name).filter(|name| name != "-")
}

fn texts(words: Vec<Word>) -> Vec<String> {
    words.into_iter().map(|word| word.text).collect()
}

fn without_at(args: &mut Args) -> Result<Vec<Word>> {
    let words = args.rest()?;
    ensure!(
        !words.iter().any(|word| word.is("at")),
        "the word `at` is reserved; for a key or a name, put it in quotes"
    );
    Ok(words)
}

fn keys(args: &mut Args) -> Result<Line> {
    let count = args.count(0, &limits::KEYS)?;
    let Some(prefix) = args.next()? else {
        return command(KeyEdit::Generate { count, prefix: DEFAULT_PREFIX.into() });
    };
    ensure!(
        prefix.is_quoted || !reads_as_number(&prefix.text),
        "{} reads as part of the number; write the count in digits without spaces, or put a prefix in quotes",
        quoted(&prefix.text)
    );
    command(KeyEdit::Generate { count, prefix: prefix.text })
}

/// Whether a word after a count goes on with it, as in `10 000` or `1 million`.
pub fn reads_as_number(word: &str) -> bool {
    const WORDS: [&str; 8] = ["dozen", "hundred", "thousand", "lakh", "mil", "million", "billion", "key"];
    let singular = word.to_lowercase();
    integer(word).is_ok() || WORDS.contains(&singular.trim_end_matches('s'))
}

fn mark(args: &mut Args) -> Result<Line> {
    let (name, mark) = (args.word()?, args.word()?);
    let is_short = (1..=3).contains(&mark.len()) && mark.bytes().all(|byte| byte.is_ascii_alphanumeric());
    ensure!(is_short, "a mark is one to three letters or digits, not {}", quoted(&mark));
    let colour = within(&args.word()?, "a colour", 1, Look::COLOURS as i64)? as u8 - 1;
    command(Command::Mark(name, Look { mark: mark.into(), colour }))
}

fn slots(args: &mut Args) -> Result<Line> {
    let master = server_or_none(args.word()?);
    command(Change::Table(TableEdit::Slots(master, slot_ranges(&args.rest()?)?)))
}

fn map(args: &mut Args) -> Result<Line> {
    let rows = args.word()?;
    if rows.eq_ignore_ascii_case("generated") {
        return command(Change::Table(TableEdit::MapGenerated));
    }
    let (first, last) = rows.split_once('-').unwrap_or((&rows, &rows));
    let first = count(first, 0, &limits::VBUCKETS)?;
    let rows = first as usize..=count(last, first, &limits::VBUCKETS)? as usize;
    command(Change::Table(TableEdit::MapRows(
        rows,
        names(&args.rest()?)?.into_iter().map(server_or_none).collect(),
    )))
}

fn amend(args: &mut Args) -> Result<Line> {
    let line = args.prose();
    // Checked first, or a line of nothing but `amend` would recurse thousands deep.
    let is_nested = line.to_lowercase().starts_with("amend");
    match if is_nested { None } else { super::parse_command(&line)? } {
        Some(Command::Change(Change::Table(edit))) => command(Command::Amend(edit)),
        _ => bail!("`amend` takes a `slots`, `follows`, `map` or `range` command"),
    }
}

fn zoom(args: &mut Args) -> Result<Line> {
    let Some(first) = args.optional()? else { return command(ViewEdit::Zoom(None)) };
    let first = within(&first, "a position", i64::MIN, i64::MAX)?;
    command(ViewEdit::Zoom(Some((first, within(&args.word()?, "the last position", first, i64::MAX)?))))
}

fn log(args: &mut Args) -> Result<Line> {
    let which = || format!("name a broker by its number, from 1 to {BROKERS}");
    let broker = |word: String| match within(&word, "a broker", 1, BROKERS as i64) {
        Ok(number) => Ok(number as usize - 1),
        Err(_) => bail!("{}, not {}", which(), quoted(&word)),
    };
    command(Command::Log(match choice(&args.word()?, "step", &STEP_WORDS)? {
        "write" => {
            let acks = args.optional()?.unwrap_or(Acks::Default.to_string());
            LogStep::Write(choice(acks.trim_start_matches("acks="), "acks", Acks::VARIANTS)?)
        }
        "fetch" => LogStep::Fetch(args.optional()?.map(broker).transpose()?),
        "lag" => LogStep::Lag(broker(args.optional()?.with_context(which)?)?),
        "kill" => LogStep::Kill(args.optional()?.filter(|word| word != "leader").map(broker).transpose()?),
        "return" => LogStep::Return(broker(args.optional()?.with_context(which)?)?),
        "read" => LogStep::Read,
        "min-insync" => LogStep::MinInSync(within(&args.word()?, "the minimum", 1, BROKERS as i64)? as usize),
        _ => LogStep::Reset,
    }))
}
