use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use ratatui::layout::Rect;
use ringscope::lesson::Played;
use ringscope::report::Report;
use ringscope::scene::Scene;
use ringscope::scheme::{Layout, SCHEMES};
use ringscope::script::Session;
use ringscope::servers::{ServerId, Servers};
use ringscope::tui::{App, Background, Colours, Theme, export};

pub const BINARY: &str = env!("CARGO_BIN_EXE_ringscope");
pub const STANDARD: Rect = Rect::new(0, 0, 80, 24);
pub const COLOUR: Theme =
    Theme { colours: Colours::Many, background: Background::Dark, ascii: false };
pub const PLAIN: Theme = Theme { colours: Colours::None, ..COLOUR };

/// `PROPTEST_CASES` sets the length, of which a slow property takes a part.
pub fn seeded(divisor: u32) -> Config {
    let config = Config::default();
    Config {
        rng_seed: RngSeed::Fixed(360),
        failure_persistence: None,
        cases: config.cases / divisor,
        ..config
    }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn apply(session: &mut Session, line: &str) -> anyhow::Result<()> {
    session.apply(line)
}

/// Runs commands that are set apart by semicolons.
#[track_caller]
pub fn session(script: &str) -> Session {
    let mut session = Session::default();
    script.split(';').for_each(|line| apply(&mut session, line).unwrap());
    session
}

/// The live copies of `key`, by name.
pub fn copies(session: &Session, key: &str) -> Vec<String> {
    Locator::of(session).copies(key)
}

/// Looks keys up one by one, as `locate` does.
pub struct Locator {
    pub layout: Layout,
    servers: Servers,
}

impl Locator {
    pub fn of(session: &Session) -> Self {
        let Scene { cluster, keys, .. } = session.scene();
        Self { layout: cluster.layout(keys), servers: cluster.servers.clone() }
    }

    pub fn copies(&self, key: &str) -> Vec<String> {
        self.names(self.layout.live_holders(self.layout.key(key)))
    }

    fn names(&self, ids: Vec<ServerId>) -> Vec<String> {
        ids.into_iter().map(|id| self.servers[id].name.to_string()).collect()
    }
}

pub fn opening(theme: Theme) -> App {
    App::new(Played::opening().session, theme)
}

pub fn screen(app: &mut App) -> String {
    export::text(&app.still(STANDARD))
}

#[track_caller]
pub fn assert_has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs the binary with arguments as a shell would split them.
pub fn ringscope(folder: &Path, arguments: &str, stdin: &[u8]) -> Run {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(arguments).unwrap()).current_dir(folder).env_remove("NO_COLOR");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly exit without reading.
        scope.spawn(move || pipe.write_all(stdin).is_ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
pub fn report(arguments: &str) -> String {
    let run = ringscope(&project(""), arguments, b"");
    assert!(
        run.status == 0 && !run.err.lines().any(|line| !line.contains("note:")),
        "{arguments}: {}",
        run.err
    );
    run.out
}

pub fn json_report(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&report(&format!("{arguments} --json"))).unwrap()
}

pub fn saved(session: &Session) -> String {
    ringscope::script::to_ring_file(session.state()).unwrap()
}

pub fn caption(session: &Session) -> String {
    Report::of(session.scene()).caption().to_string()
}

pub fn headline(session: &Session) -> String {
    Report::of(session.scene()).headline().unwrap()[0].clone()
}

pub fn scheme_names() -> Vec<String> {
    SCHEMES.iter().map(|it| it.to_string()).collect()
}

pub fn server_names(session: &Session) -> Vec<String> {
    session.scene().cluster.servers.iter().map(|server| server.name.to_string()).collect()
}

pub fn all_keys(session: &Session) -> BTreeSet<String> {
    let keys = &session.scene().keys;
    let generated = (0..keys.generated).map(|number| format!("{}{number}", keys.prefix));
    generated.chain(keys.stored().map(|(key, _)| key.to_owned())).collect()
}

#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    /// The servers with a copy, up or down.
    pub holders: Vec<String>,
    /// The one that answers.
    pub server: Option<String>,
}

/// Where each key is, found by looking it up on its own.
pub fn placements(session: &Session) -> BTreeMap<String, Placement> {
    let locator = Locator::of(session);
    let place = |key: String| {
        let holders = locator.names(locator.layout.holders(locator.layout.key(&key)));
        let server = locator.copies(&key).first().cloned();
        (key, Placement { holders, server })
    };
    all_keys(session).into_iter().map(place).collect()
}

/// All that a user could tell two sessions apart by.
pub fn fingerprint(session: &Session) -> String {
    let scene = session.scene();
    let servers: Vec<_> = scene
        .cluster
        .servers
        .iter()
        .map(|it| (&it.name, it.weight, it.down, &it.tokens, &it.look))
        .collect();
    let title = scene.change.as_ref().map(|change| change.title.to_string());
    let hits = scene.keys.hits();
    let hits: Vec<u64> =
        all_keys(session).iter().map(|key| hits[scene.keys.id_of(key).unwrap() as usize]).collect();
    format!(
        "{:?} {servers:?} {:?} {hits:?} {title:?} {:?}",
        (scene.cluster.scheme, &scene.cluster.settings),
        placements(session),
        session.state().partition.brokers
    )
}
