//! The flags that several subcommands share, and the session that they describe.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{Usage, tell, with_progress};
use crate::lesson::Played;
use crate::limits;
use crate::report::Report;
use crate::ring::Hash;
use crate::scheme::{SCHEMES, Scheme, Setting};
use crate::script::commands::{self, keys, servers, systems};
use crate::script::{Effect, Session, State};
use crate::servers::Newcomer;
use crate::text::args::{choice, count};
use crate::text::words::{self, Word};
use crate::text::{Limit, lists, quoted};
use crate::tui::{App, Background, Colours, Theme};

#[derive(clap::Args, Default, Clone, PartialEq)]
#[command(next_help_heading = "Scene (applied in this order)")]
pub struct SceneFlags {
    /// Start from this .ring file
    #[arg(long, value_name = "FILE")]
    pub scene: Option<PathBuf>,
    /// How keys are placed [default: ring]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = one_of(SCHEMES, |scheme| scheme.name))]
    scheme: Option<&'static Scheme>,
    /// The hash of the ring and of modulo [default: xxh3]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = one_of(&Hash::ALL, Hash::name))]
    hash: Option<Hash>,
    /// Vnodes for each unit of weight [default: 100]
    #[arg(long, value_name = "N", value_parser = counter(1, &limits::VNODES))]
    vnodes: Option<u32>,
    /// Copies of each key [default: 1]
    #[arg(long, value_name = "N", value_parser = counter(1, &limits::REPLICAS))]
    replicas: Option<u32>,
    /// A real layout: CLUSTER NODES output for redis, a bucket's JSON for couchbase,
    /// `nodetool ring` output for cassandra
    #[arg(long, value_name = "FILE")]
    cluster: Option<PathBuf>,
    /// The data centre to load, if that file has several
    #[arg(long, value_name = "NAME", requires = "cluster")]
    datacenter: Option<String>,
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
    // Clap prints only the outermost cause of an error.
    let newcomers = Newcomer::list(&words_of(list)?).map_err(|error| anyhow!("{error:#}"))?;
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

pub fn counter(
    least: u64,
    limit: &'static Limit,
) -> impl Fn(&str) -> Result<u32> + Clone + Send + Sync {
    move |word| Ok(count(word, least, limit)? as u32)
}

/// Unlike a plain function, this parser tells the help and the completions what the choices are.
fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Display + Copy + Send + Sync,
{
    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(|word| choice(&word, "name", all))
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
        tell(self.notes(&mut session));
        Ok(session)
    }

    pub fn report(&self) -> Result<Arc<Report>> {
        with_progress(|| Ok(Report::of(self.reported_session()?.scene())))
    }

    pub fn notes(&self, session: &mut Session) -> Vec<String> {
        [session.take_notes(), self.unused(session)].concat()
    }

    /// A note for each setting that was given, and that the scheme has no use for.
    pub fn unused(&self, session: &Session) -> Vec<String> {
        let cluster = &session.scene().cluster;
        let start =
            if self.names_servers() { Session::default() } else { Played::opening().session };
        let flagged =
            [(Setting::Hash, self.hash.is_some()), (Setting::Vnodes, self.vnodes.is_some())];
        let scheme = cluster.scheme;
        let flagged =
            flagged.iter().filter(|&&(setting, is_given)| is_given && !scheme.uses(setting));
        let mut unused: Vec<&str> = flagged.map(|(setting, _)| setting.name()).collect();
        let differences = cluster.idle_differences(&start.scene().cluster);
        unused.retain(|setting| !differences.contains(setting));
        unused.extend(differences);
        unused.iter().map(|it| format!("the {it} setting has no effect under {scheme}")).collect()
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
            session.apply("clear")?;
        }
        // Servers that are about to be replaced must not count towards a limit or take a colour.
        if !self.servers.is_empty() || self.cluster.is_some() {
            set_up(session, |state| servers::replace(state, &[]))?;
        }
        let settings = [
            self.scheme.map(|scheme| format!("scheme {scheme}")),
            self.hash.map(|hash| format!("hash {hash}")),
            self.vnodes.map(|vnodes| format!("vnodes {vnodes}")),
            self.replicas.map(|replicas| format!("replicas {replicas}")),
        ];
        for line in settings.iter().flatten() {
            set_up(session, |state| commands::run(line, Path::new(""), state))?;
        }
        if let Some(path) = &self.cluster {
            let data_centre = self.datacenter.as_deref();
            set_up(session, |state| systems::load_cluster(state, path, data_centre))?;
        }
        if !self.servers.is_empty() {
            set_up(session, |state| servers::replace(state, &self.servers.concat()))?;
        }
        if let Some(count) = self.keys {
            session.apply(&format!("keys {count}"))?;
        }
        if let Some(path) = &self.keys_file {
            session.perform(|state| keys::read_file(state, path))?;
        }
        session.restart(session.state().clone());
        for line in self.commands.iter().flat_map(|text| text.lines()) {
            session.apply(line).with_context(|| format!("-e {}", quoted(line)))?;
        }
        Ok(())
    }
}

/// Makes a change without highlighting it.
fn set_up(session: &mut Session, change: impl FnOnce(&mut State) -> Result<Effect>) -> Result<()> {
    session.perform(change)?;
    session.apply("dismiss")
}

#[derive(clap::Args)]
pub struct ReportFlags {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub scene: SceneFlags,
}

#[derive(clap::Args)]
pub struct ChangeFlags {
    /// A server that joins; may be repeated
    #[arg(long, value_name = "NAME[=WEIGHT]", value_parser = newcomers)]
    add: Vec<Newcomers>,
    /// A server that leaves; may be repeated
    #[arg(long, value_name = "NAME")]
    remove: Vec<String>,
    /// A server that fails, and keeps its place; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with_all = ["add", "remove"])]
    down: Vec<String>,
    #[command(flatten)]
    pub report: ReportFlags,
}

impl ChangeFlags {
    pub fn names_change(&self) -> bool {
        !(self.add.is_empty() && self.remove.is_empty() && self.down.is_empty())
    }

    /// Makes the removals and additions, or the failures, as one change.
    pub fn apply_to(&self, session: &mut Session) -> Result<()> {
        let names = |flags: &[String]| -> Result<Vec<String>> {
            let lists = flags.iter().map(|list| lists::names(&words_of(list)?));
            Ok(lists.collect::<Result<Vec<_>>>()?.concat())
        };
        session.perform(|state| match names(&self.down)? {
            down if down.is_empty() => {
                servers::swap(state, &names(&self.remove)?, &self.add.concat())
            }
            down => servers::set_health(state, &down, servers::Health::Down),
        })?;
        Ok(())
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
            None if self.step.is_none() => {}
            None => bail!(Usage("--step needs a lesson, without other scene flags".into())),
        }
        Ok(app)
    }
}

/// An environment variable, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
