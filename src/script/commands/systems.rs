//! Commands on the scheme and its table, with those that the schemes bring along.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::whiteboard;
use crate::keys::Keys;
use crate::limits;
use crate::scene::{Cause, Cluster};
use crate::scheme::{ClusterFile, SCHEMES, Scheme, parameters};
use crate::script::effect::Effect;
use crate::script::state::State;
use crate::script::verb::{Offer, Verb, spelled, verb};
use crate::servers::sentence;
use crate::text::args::{choice, count, first_word};
use crate::text::{Args, LineReader, grouped, lists};

pub fn verbs() -> Vec<Verb> {
    let mut verbs = vec![
        verb("scheme NAME", "an algorithm such as ring, or a real system", scheme)
            .offering(Offer::Words(|| spelled(SCHEMES))),
        verb("cluster FILE [DC]", "load a Redis, Couchbase or Cassandra layout", |args, state| {
            load_cluster(state, &args.path()?, args.optional()?.as_deref())
        })
        .offering(Offer::Paths),
        verb("rebalance", "even out slots, vBuckets or ranges", rebalance),
        verb("tokens NAME T1,T2,...", "set a Cassandra node's real tokens", tokens)
            .offering(Offer::Server),
        verb("turn [N|next|back]", "step the scheme's own picture, or show it whole", turn)
            .offering(Offer::Words(|| spelled(&["next", "back"]))),
    ];
    for scheme in SCHEMES {
        verbs.extend(scheme.parameters.iter().map(|it| verb(it.usage, it.about, set_parameter)));
        let table_verb =
            |&(usage, about)| verb(usage, about, change_table).offering(Offer::Servers);
        verbs.extend(scheme.commands.iter().map(table_verb));
    }
    let about = "edit a table, or move, within the highlighted change";
    verbs.push(verb("amend COMMAND", about, amend));
    verbs
}

fn scheme(args: &mut Args, state: &mut State) -> Result<Effect> {
    let scheme = choice(&args.word()?, "scheme", SCHEMES)?;
    state.change(Cause::Other, Some(args.line), |cluster, keys| {
        let title = format!("{} → {scheme}", cluster.scheme);
        cluster.set_scheme(scheme, keys);
        Ok(title.into())
    })
}

pub fn load_cluster(state: &mut State, path: &Path, data_centre: Option<&str>) -> Result<Effect> {
    state.change(Cause::Other, None, |cluster, _| {
        let Some(load) = cluster.scheme.load else {
            let able: Vec<&str> =
                SCHEMES.iter().filter(|it| it.load.is_some()).map(|it| it.name).collect();
            bail!("a cluster file needs the scheme {}, not {}", able.join(" or "), cluster.scheme);
        };
        let text = LineReader::open(path)?.read_all(limits::CLUSTER_FILE_BYTES)?;
        let file = ClusterFile { text: &text, data_centre };
        cluster.table = load(file, &mut cluster.servers, &mut cluster.settings)
            .with_context(|| path.display().to_string())?;
        Ok("cluster loaded".into())
    })
}

fn rebalance(args: &mut Args, state: &mut State) -> Result<Effect> {
    state.change(Cause::Other, Some(args.line), |cluster, keys| {
        let lack = || format!("{} has no table to rebalance", cluster.scheme);
        let table = cluster.table.as_ref().with_context(lack)?;
        if !cluster.servers.is_empty() {
            cluster.table = Some(table.rebalanced(&cluster.input(keys)));
        }
        let is_refused = cluster.layout(keys).placement.outage().is_some();
        Ok(if is_refused { "no rebalance" } else { "rebalanced" }.into())
    })
}

/// The steps go round: the finished picture lies after the last turn, and before turn 0.
fn turn(args: &mut Args, state: &mut State) -> Result<Effect> {
    let last = state.scene.cluster.turns(&state.scene.keys);
    let now = state.view.turn.filter(|&turn| turn <= last);
    state.view.turn = match args.optional()?.map(|word| word.to_lowercase()).as_deref() {
        None => None,
        Some("next") => now.map_or(Some(0), |turn| (turn < last).then_some(turn + 1)),
        Some("back") => now.map_or(Some(last), |turn| turn.checked_sub(1)),
        Some(word) => Some(count(word, 0, &limits::TURNS)? as usize),
    };
    Ok(Effect::Looked)
}

fn tokens(args: &mut Args, state: &mut State) -> Result<Effect> {
    let name = args.word()?;
    let tokens = lists::numbers(&args.rest()?, "a token", i64::MIN, i64::MAX)?;
    state.change(Cause::Other, Some(args.line), |cluster, _| {
        cluster.servers.update(&name, |server| server.tokens = tokens.into())?;
        Ok(sentence![cluster.servers.find(&name)?, ": new tokens"])
    })
}

fn set_parameter(args: &mut Args, state: &mut State) -> Result<Effect> {
    let parameter = parameters().find(|it| it.usage == args.usage).expect("it made this command");
    let value = (parameter.read)(args)?;
    state.change(Cause::Other, Some(args.line), |cluster, keys| {
        let old = cluster.settings.get(parameter);
        cluster.settings.set(parameter, value);
        if value != old && cluster.scheme.owns(parameter) {
            cluster.create_table(keys);
        }
        Ok(format!("{} {} → {}", parameter.label, grouped(old), grouped(value)).into())
    })
}

fn change_table(args: &mut Args, state: &mut State) -> Result<Effect> {
    let has_command = |it: &&&Scheme| it.commands.iter().any(|&(usage, _)| usage == args.usage);
    let owner = *SCHEMES.iter().find(has_command).expect("it made this command");
    state.change(Cause::Other, Some(args.line), |cluster, _| {
        match &mut cluster.table {
            Some(table) if cluster.scheme == owner => {
                *table = table.edited(args, &cluster.servers)?
            }
            _ => bail!("this needs the scheme {owner}"),
        }
        Ok("table edited".into())
    })
}

fn amend(args: &mut Args, state: &mut State) -> Result<Effect> {
    let line = args.prose();
    let commands = SCHEMES.iter().flat_map(|scheme| scheme.commands);
    let verbs =
        commands.map(|&(usage, about)| verb(usage, about, change_table)).chain([whiteboard::MOVE]);
    let Some(verb) = verbs.clone().find(|verb| verb.word().eq_ignore_ascii_case(first_word(&line)))
    else {
        let words: Vec<&str> = verbs.map(|verb| verb.word()).collect();
        bail!("`amend` takes one of the commands {}", words.join(", "));
    };
    let change = state.scene.change.clone();
    let mut inner = args.nested(&line, verb.usage);
    let effect = (verb.run)(&mut inner, state)?;
    inner.finish()?;
    state.scene.change = change;
    Ok(effect)
}

/// The commands that set the cluster's table, unless a new cluster would have the same.
pub fn table_lines(cluster: &Cluster, keys: &Keys) -> Vec<String> {
    let mut fresh = cluster.clone();
    fresh.create_table(keys);
    lines_between(&fresh, cluster)
}

/// The commands that turn one cluster's table into that of another with the same servers.
pub fn lines_between(from: &Cluster, to: &Cluster) -> Vec<String> {
    let lines =
        |cluster: &Cluster| cluster.table.as_ref().map(|table| table.lines(&cluster.servers));
    let wanted = lines(to);
    if wanted == lines(from) { Vec::new() } else { wanted.unwrap_or_default() }
}
