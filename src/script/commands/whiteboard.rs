//! Commands that put servers and keys on the circle by hand.

use anyhow::{Context, Result, bail, ensure};

use crate::keys::Keys;
use crate::scene::{Cause, Cluster, Scene};
use crate::scheme::Setting;
use crate::script::effect::Effect;
use crate::script::state::State;
use crate::script::verb::{Offer, Verb, verb};
use crate::servers::{Server, Servers, sentence};
use crate::text::args::{integer, within};
use crate::text::words::{Word, quote};
use crate::text::{Args, did_you_mean, grouped, lists, quoted};

pub const VERBS: &[Verb] =
    &[verb("circle N", "positions run from 0 to N-1; 2^32 unless given", circle), MOVE];

pub const MOVE: Verb =
    verb("move NAME to P", "move a key, or a server that has one vnode", move_to)
        .offering(Offer::Server);

/// The words before `at`, and the positions after it, if it is there.
pub fn split_at(args: &mut Args, scene: &Scene) -> Result<(Vec<Word>, Vec<u32>)> {
    let mut words = args.rest()?;
    let Some(at) = words.iter().position(|word| word.is("at")) else {
        return Ok((words, Vec::new()));
    };
    let after = words.split_off(at);
    ensure!(
        words.len() == 1 && after.len() > 1,
        "`at` goes between one name and its position; as a key or a name, put it in quotes"
    );
    Ok((words, positions(&after[1..], &scene.cluster)?))
}

fn positions(words: &[Word], cluster: &Cluster) -> Result<Vec<u32>> {
    let last = cluster.settings.last_position.into();
    // Positions are printed with commas, so a lone word that reads as one number is one.
    let positions = match words {
        [word] if integer(&word.text).is_ok() => vec![within(&word.text, "a position", 0, last)?],
        _ => lists::numbers(words, "a position", 0, last)?,
    };
    Ok(positions.into_iter().map(|position| position as u32).collect())
}

pub fn only(positions: &[u32]) -> Result<u32> {
    match *positions {
        [position] => Ok(position),
        _ => bail!("give one position, not {}", positions.len()),
    }
}

pub fn place_key(state: &mut State, key: &str, position: u32) -> Result<Effect> {
    let effect = state.edit_keys(|keys| keys.place(key, position))?;
    let scheme = state.scene.cluster.scheme;
    let note = format!("a key's place has no effect under {scheme}");
    Ok(if scheme.uses(Setting::Circle) { effect } else { Effect::EditedWithNote(note) })
}

fn circle(args: &mut Args, state: &mut State) -> Result<Effect> {
    let word = args.word()?;
    let size = if word == "2^32" { 1 << 32 } else { integer(&word)? };
    let fits = (2..=1 << 32).contains(&size);
    ensure!(fits, "a circle has from 2 to 2^32 positions, not {}", quoted(&word));
    let last = (size - 1) as u32;
    state.view.zoom = None;
    state.change(Cause::Hash, Some(args.line), |cluster, keys| {
        let vnodes =
            cluster.servers.iter().flat_map(|it| it.positions.iter().map(move |at| (&it.name, at)));
        if let Some((name, &position)) = vnodes.chain(&keys.placed).find(|(_, at)| **at > last) {
            let [position, size] = [position.into(), size].map(grouped);
            bail!("{} is at {position}, which a circle of {size} does not reach", quoted(name));
        }
        cluster.settings.last_position = last;
        Ok(format!("circle of {}", grouped(size)).into())
    })
}

fn move_to(args: &mut Args, state: &mut State) -> Result<Effect> {
    let words = args.rest()?;
    let Scene { cluster, keys, .. } = &state.scene;
    let usage = || format!("write `{}`", args.usage);
    let to = words.iter().rposition(|word| word.is("to")).with_context(usage)?;
    let (name, is_key) = match &words[..to] {
        [kind, name] if kind.is("key") || kind.is("server") => (&name.text, kind.is("key")),
        [name] => (&name.text, is_key(&name.text, &cluster.servers, keys)?),
        _ => bail!(usage()),
    };
    let position = only(&positions(&words[to + 1..], cluster)?)?;
    if is_key {
        ensure!(keys.contains(name), "there is no key {}", quoted(name));
        state.view.key = Some(name.clone());
        return place_key(state, name, position);
    }
    let server = cluster.servers.find(name)?;
    let vnodes = match server.positions.len() {
        0 => cluster.settings.vnodes as usize * server.weight as usize,
        placed => placed,
    };
    let rule = "only a server with one can move";
    ensure!(vnodes == 1, "{} has {} vnodes, and {rule}", quoted(name), grouped(vnodes));
    state.follow(Some(name));
    state.change(Cause::Other, Some(args.line), |cluster, _| {
        cluster.servers.update(name, |server| server.positions = [position].into())?;
        Ok(sentence![cluster.servers.find(name)?, " moved"])
    })
}

fn is_key(name: &str, servers: &Servers, keys: &Keys) -> Result<bool> {
    match (keys.contains(name), servers.get(name)) {
        (true, Some(_)) => bail!("{} is both; write `move key` or `move server`", quoted(name)),
        (false, None) => {
            let names = servers.iter().map(|server| &server.name).chain(keys.placed.keys());
            bail!("there is no server or key {}{}", quoted(name), did_you_mean(name, names))
        }
        (is_key, _) => Ok(is_key),
    }
}

/// The commands that put the placed keys where they are.
pub fn key_lines(keys: &Keys) -> impl Iterator<Item = String> {
    keys.placed.iter().map(|(key, position)| format!("key {} at {position}", quote(key)))
}

/// The commands that slide the servers of one cluster to where they are in another.
pub fn lines_between(from: &Cluster, to: &Cluster) -> Vec<String> {
    let has_slid = |new: &&Server| {
        from.servers.get(&new.name).is_some_and(|old| old.positions != new.positions)
    };
    let slid = to.servers.iter().filter(has_slid);
    slid.map(|it| format!("move server {} to {}", quote(&it.name), it.positions[0])).collect()
}

/// What follows a server's name in `add`.
pub fn at_clause(positions: &[u32]) -> String {
    let numbers: String = positions.iter().map(|position| format!(" {position}")).collect();
    if positions.is_empty() { numbers } else { format!(" at{numbers}") }
}
