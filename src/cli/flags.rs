//! The flags that several subcommands share, and the session that they describe.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use super::Usage;
use crate::ring::Hash;
use crate::scene::keys::DEFAULT_PREFIX;
use crate::scene::language::args::{choice, count};
use crate::scene::language::words::{self, Word};
use crate::scene::language::{lists, parse_command};
use crate::scene::lesson::Played;
use crate::scene::limits::{self, Limit};
use crate::scene::{Change, Command, KeyEdit, Newcomer, Session};
use crate::scheme::{Scheme, Setting};
use crate::text::quoted;
use crate::tui::{App, Background, Colours, Theme};

#[derive(clap::Args, Default, Clone, PartialEq)]
#[command(next_help_heading = "Scene (applied in this order)")]
pub struct SceneFlags {
    /// Start from this .ring file
    #[arg(long, value_name = "FILE")]
    pub scene: Option<PathBuf>,
    /// How keys are placed [default: ring]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Scheme::VARIANTS, <&str>::from))]
    scheme: Option<Scheme>,
    /// The hash of the ring and of modulo [default: xxh3]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(&Hash::ALL, Hash::name))]
    hash: Option<Hash>,
    /// Vnodes for each unit of weight [default: 100]
    #[arg(long, value_name = "N", value_parser = counter(1, &limits::VNODES))]
    vnodes: Option<u32>,
    /// Copies of each key [default: 1]
    #[arg(long, value_name = "N", value_parser = counter(1, &limits::REPLICAS))]
    replicas: Option<u32>,
    /// A real layout: CLUSTER NODES output for redis, a bucket's JSON for couchbase
    #[arg(long, value_name = "FILE")]
    cluster: Option<PathBuf>,
    /// The servers, with optional weights
    #[arg(long, value_name = "A,B,C=2", value_parser = newcomers)]
    servers: Vec<Newcomers>,
    /// Generate the keys user:0 to user:N-1
    #[arg(long, value_name = "N", value_parser = counter(0, &limits::KEYS))]
    keys: Option<u32>,
    /// One key a line, or a .csv or .tsv table; - is stdin
    #[arg(long, value_name = "PATH")]
    pub keys_file: Option<PathBuf>,
    /// A scene command, such as 'add D'; may be repeated
    #[arg(short = 'e', value_name = "COMMAND")]
    commands: Vec<String>,
}

/// One flag's list. Clap would take a plain `Vec` for many values.
type Newcomers = Box<[Newcomer]>;

fn newcomers(list: &str) -> Result<Newcomers> {
    let newcomers = lists::newcomers(&words_of(list)?)?;
    // Folders and sockets are often named like servers.
    ensure!(
        !(list.contains('.') && Path::new(list).is_file()),
        "that is a file, not a server's name; to use the names in it, write \"$(cat {list})\""
    );
    Ok(newcomers.into())
}

fn words_of(list: &str) -> Result<Vec<Word>> {
    let words = words::split(list)?;
    ensure!(!words.is_empty(), "a server needs a name");
    Ok(words)
}

pub fn counter(least: u64, limit: &'static Limit) -> impl Fn(&str) -> Result<u32> + Clone + Send + Sync {
    move |word| Ok(count(word, least, limit)? as u32)
}

/// Unlike a plain function, this parser tells the help and the completions what the choices are.
fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Display + Copy + Send + Sync,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|word| choice(&word, "name", all))
}

impl SceneFlags {
    /// For the reports, which have no opening scene to fall back on.
    pub fn session(&self) -> Result<Session> {
        let hint = "name the servers with --servers A,B,C, or load them with --scene or --cluster";
        ensure!(self.names_servers(), Usage(hint.into()));
        Ok(self.played()?.session)
    }

    /// The same, once stderr has been told what the user should know.
    pub fn reported_session(&self) -> Result<Session> {
        let mut session = self.session()?;
        super::tell(self.notes(&mut session));
        Ok(session)
    }

    pub fn notes(&self, session: &mut Session) -> Vec<String> {
        [session.take_notes(), self.unused(session, &None)].concat()
    }

    /// A note for each setting that was given, and that the scheme has no use for.
    pub fn unused(&self, session: &Session, change: &Option<Change>) -> Vec<String> {
        let cluster = &session.scene().cluster;
        let start = if self.names_servers() { Session::default() } else { Played::opening().session };
        let adds_weight =
            matches!(change, Some(Change::Servers { add, .. }) if add.iter().any(|new| new.weight > 1));
        let flagged = [
            (Setting::Hash, self.hash.is_some()),
            (Setting::Vnodes, self.vnodes.is_some()),
            (Setting::Weight, adds_weight),
        ];
        let scheme = cluster.settings.scheme;
        let is_given = |setting| {
            flagged.contains(&(setting, true)) || cluster.differs_in(&start.scene().cluster, setting)
        };
        let unused = Setting::VARIANTS.iter().filter(|&&setting| is_given(setting) && !scheme.uses(setting));
        unused.map(|setting| format!("the {setting} setting has no effect under {scheme}")).collect()
    }

    /// With no file, cluster or servers, this starts from the opening scene.
    pub fn played(&self) -> Result<Played> {
        let mut played = match &self.scene {
            Some(path) => Played::file(path)?,
            None if self.names_servers() => Played { session: Session::default(), lesson: None },
            None => Played::opening(),
        };
        self.apply_to(&mut played.session)?;
        // A lesson's steps have scenes of their own, so with flags only its last scene is meant.
        played.lesson.take_if(|_| *self != Self { scene: self.scene.clone(), ..Self::default() });
        Ok(played)
    }

    fn names_servers(&self) -> bool {
        self.scene.is_some() || self.cluster.is_some() || !self.servers.is_empty()
    }

    fn apply_to(&self, session: &mut Session) -> Result<()> {
        // The opening scene's keys are only there for want of the user's own.
        if !self.names_servers() && (self.keys.is_some() || self.keys_file.is_some()) {
            session.apply(&KeyEdit::Clear.into())?;
        }
        let replaces_servers = !self.servers.is_empty() || self.cluster.is_some();
        let changes = [
            // Servers that are about to be replaced must not count towards a limit or take a colour.
            replaces_servers.then(|| Change::ReplaceServers(Vec::new())),
            self.scheme.map(Change::Scheme),
            self.hash.map(Change::Hash),
            self.vnodes.map(Change::Vnodes),
            self.replicas.map(Change::Replicas),
            self.cluster.clone().map(Change::Cluster),
            (!self.servers.is_empty()).then(|| Change::ReplaceServers(self.servers.concat())),
        ];
        for change in changes.into_iter().flatten() {
            session.apply(&change.into())?;
            session.apply(&Command::Dismiss)?;
        }
        let generate = self.keys.map(|count| KeyEdit::Generate { count, prefix: DEFAULT_PREFIX.into() });
        for edit in generate.into_iter().chain(self.keys_file.clone().map(KeyEdit::Read)) {
            session.apply(&edit.into())?;
        }
        session.restart(session.state().clone());
        for line in self.commands.iter().flat_map(|text| text.lines()) {
            let run = |session: &mut Session| {
                parse_command(line)?.map_or(Ok(()), |command| session.apply(&command))
            };
            run(session).with_context(|| format!("-e {}", quoted(line)))?;
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct ChangeFlags {
    /// A server that joins; may be repeated
    #[arg(long, value_name = "NAME[=WEIGHT]", value_parser = newcomers)]
    add: Vec<Newcomers>,
    /// A server that leaves; may be repeated
    #[arg(long, value_name = "NAME")]
    remove: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: SceneFlags,
}

impl ChangeFlags {
    /// The removals and additions as one change, if there are any.
    pub fn change(&self) -> Result<Option<Change>> {
        let is_asked = !(self.add.is_empty() && self.remove.is_empty());
        let remove = self.remove.iter().map(|list| lists::names(&words_of(list)?));
        let remove = remove.collect::<Result<Vec<_>>>()?.concat();
        Ok(is_asked.then(|| Change::Servers { remove, add: self.add.concat() }))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub struct LookFlags {
    /// Draw with 7-bit characters only
    #[arg(long)]
    pub ascii: bool,
    /// The background to draw for
    #[arg(long)]
    pub theme: Option<Background>,
    /// How many colours to use; NO_COLOR means none
    #[arg(long)]
    colors: Option<Colours>,
    /// Start a lesson at this step
    #[arg(long, value_name = "N", value_parser = counter(1, &limits::STEPS))]
    pub step: Option<u32>,
}

impl LookFlags {
    /// The colours that the flag or `NO_COLOR` asks for.
    pub fn colours(&self) -> Option<Colours> {
        self.colors.or(variable("NO_COLOR").map(|_| Colours::None))
    }

    /// The visualizer's state for a played file.
    pub fn app(&self, Played { session, lesson }: Played, theme: Theme) -> Result<App> {
        let mut app = App::new(session, theme);
        match lesson {
            Some(lesson) => app.start_lesson(lesson, self.step.unwrap_or(1) as usize)?,
            None => {
                ensure!(self.step.is_none(), Usage("--step needs a lesson, without other scene flags".into()))
            }
        }
        Ok(app)
    }
}

/// An environment variable, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
