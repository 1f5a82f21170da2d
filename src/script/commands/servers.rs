//! Commands on the servers, and on the settings that most schemes share.

use anyhow::{Result, bail, ensure};

use super::whiteboard;

use crate::cache::Version;
use crate::limits;
use crate::ring::Hash;
use crate::scene::Cause;
use crate::script::effect::Effect;
use crate::script::state::State;
use crate::script::verb::{Offer, Verb, spelled, verb};
use crate::servers::{Look, Newcomer, Sentence, Server, Servers, sentence};
use crate::text::args::{choice, within};
use crate::text::words::quote;
use crate::text::{Args, grouped, lists, quoted};

pub const VERBS: &[Verb] = &[
    verb("add NAME[=WEIGHT]...", "add servers, as one change; or one `at` positions", add),
    verb("remove NAME...", "remove servers, as one change", |args, state| {
        swap(state, &lists::names(&args.rest()?)?, &[])
    })
    .offering(Offer::Servers),
    verb("weight NAME W", "give a server W times the vnodes", weight).offering(Offer::Server),
    verb("vnodes N", "vnodes for each unit of weight", vnodes),
    verb("hash NAME", "xxh3, md5, crc32, fnv1a or exercise", hash)
        .offering(Offer::Words(|| spelled(&Hash::ALL))),
    verb("replicas N", "keep N copies of each key", replicas),
    verb("zone ZONE NAME...", "put servers in a zone, or rack; - is none", zone)
        .offering(Offer::Servers),
    verb("down NAME...", "servers or zones fail, but keep their place", |args, state| {
        set_health(state, &lists::names(&args.rest()?)?, Health::Down)
    })
    .offering(Offer::Servers),
    verb("up NAME...", "failed servers or zones come back", |args, state| {
        set_health(state, &lists::names(&args.rest()?)?, Health::Up)
    })
    .offering(Offer::Servers),
    verb("mark NAME MARK COLOUR", "set a server's mark, and its colour from 1 to 10", mark)
        .offering(Offer::Server),
    verb("undo", "take the last edit back", |_, _| Ok(Effect::Undo)),
    verb("redo", "make it again", |_, _| Ok(Effect::Redo)),
    verb("reset", "start from an empty ring", |_, state| {
        *state = State::default();
        Ok(Effect::Edited)
    }),
];

fn add(args: &mut Args, state: &mut State) -> Result<Effect> {
    let (names, positions) = whiteboard::split_at(args, &state.scene)?;
    let newcomers = Newcomer::list(&names)?;
    if positions.is_empty() {
        return swap(state, &[], &newcomers);
    }
    let [Newcomer { name, .. }] = &newcomers[..] else { bail!("`at` places one server") };
    state.follow(None);

    state.change(Cause::Membership, Some(args.line), |cluster, keys| {
        cluster.swap(&[], &newcomers, keys)?;
        cluster.servers.update(name, |server| server.positions = positions.into())?;
        Ok(sentence![cluster.servers.find(name)?, " joined"])
    })
}

/// Removes and adds servers as one change.
pub fn swap(state: &mut State, remove: &[String], add: &[Newcomer]) -> Result<Effect> {
    let line = match (remove, add) {
        ([], [_, ..]) => {
            Some(format!("add {}", add.iter().map(Newcomer::word).collect::<Vec<_>>().join(" ")))
        }
        ([_, ..], []) => Some(format!("remove {}", words(remove))),
        _ => None,
    };
    state.follow(None);
    state.change(Cause::Membership, line.as_deref(), |cluster, keys| {
        let left = few(&cluster.servers, remove).map(|who| sentence![who, " left"]);
        cluster.swap(remove, add, keys)?;
        let joined = few(&cluster.servers, add.iter().map(|new| &new.name));
        let joined = joined.map(|who| sentence![who, " joined"]);
        Ok(match (left, joined) {
            (None, None) => "no change".into(),
            (left, joined) => Sentence::join(left.into_iter().chain(joined), ", "),
        })
    })
}

/// Makes a new cluster of just these servers.
pub fn replace(state: &mut State, newcomers: &[Newcomer]) -> Result<Effect> {
    state.change(Cause::Other, None, |cluster, keys| {
        cluster.servers = Servers::default();
        cluster.servers.change(&[], newcomers)?;
        cluster.create_table(keys);
        Ok("cluster loaded".into())
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Up,
    Down,
}

pub fn set_health(state: &mut State, names: &[String], health: Health) -> Result<Effect> {
    let down = health == Health::Down;
    let (word, happened) = if down { ("down", " went down") } else { ("up", " came back") };
    let last = names.last().map(|name| state.scene.cluster.servers.named_or_in_zone(name));
    let last = last.transpose()?.and_then(|servers| Some(servers.last()?.name.to_string()));
    state.follow(last.as_ref());
    state.change(Cause::Health, Some(&format!("{word} {}", words(names))), |cluster, _| {
        let mut turned = Vec::new();
        for name in names {
            let servers = cluster.servers.clone();
            let mut named = servers.named_or_in_zone(name)?;
            named.retain(|server| server.down != down);
            ensure!(!named.is_empty(), "{} is {word} already", quoted(name));
            for Server { name, .. } in named {
                cluster.servers.update(name, |server| server.down = down)?;
                turned.push(name.to_string());
            }
        }
        Ok(match names {
            [zone] if cluster.servers.get(zone).is_none() => {
                format!("zone {zone}{happened}").into()
            }
            _ => sentence![few(&cluster.servers, &turned).unwrap_or_default(), happened],
        })
    })
}

fn zone(args: &mut Args, state: &mut State) -> Result<Effect> {
    let zone = Some(args.word()?).filter(|zone| zone != "-");
    let names = lists::names(&args.rest()?)?;
    state.change(Cause::Other, Some(args.line), |cluster, _| {
        names.iter().try_for_each(|name| cluster.servers.set_zone(name, zone.as_deref()))?;
        let place = zone.map_or(" in no zone".into(), |zone| format!(" in zone {zone}"));
        Ok(sentence![few(&cluster.servers, &names).unwrap_or_default(), place])
    })
}

fn weight(args: &mut Args, state: &mut State) -> Result<Effect> {
    let name = args.word()?;
    let weight = args.count(1, &limits::VNODES)?;
    state.follow(Some(&name));
    state.change(Cause::Weight, Some(args.line), |cluster, _| {
        let server = cluster.servers.find(&name)?;
        let title = sentence![server, format!(": weight {} → {weight}", server.weight)];
        cluster.servers.update(&name, |server| server.weight = weight)?;
        Ok(title)
    })
}

fn vnodes(args: &mut Args, state: &mut State) -> Result<Effect> {
    let vnodes = args.count(1, &limits::VNODES)?;
    state.change(Cause::Other, Some(args.line), |cluster, _| {
        let old = std::mem::replace(&mut cluster.settings.vnodes, vnodes);
        Ok(format!("vnodes {} → {}", grouped(old), grouped(vnodes)).into())
    })
}

fn hash(args: &mut Args, state: &mut State) -> Result<Effect> {
    let hash = choice(&args.word()?, "hash", &Hash::ALL)?;
    state.change(Cause::Hash, Some(args.line), |cluster, _| {
        let old = std::mem::replace(&mut cluster.settings.hash, hash);
        Ok(format!("{old} → {hash}").into())
    })
}

fn replicas(args: &mut Args, state: &mut State) -> Result<Effect> {
    let replicas = args.count(1, &limits::REPLICAS)?;
    state.change(Cause::Other, Some(args.line), |cluster, keys| {
        let old_copies = cluster.copies();
        let old = std::mem::replace(&mut cluster.settings.replicas, replicas);
        // A table that lists the copies must make room for them.
        if cluster.copies() != old_copies {
            cluster.set_servers(cluster.servers.clone(), keys);
        }
        Ok(format!("replicas {old} → {replicas}").into())
    })
}

fn mark(args: &mut Args, state: &mut State) -> Result<Effect> {
    let name = args.word()?;
    let mark = args.word()?;
    let is_short =
        (1..=3).contains(&mark.len()) && mark.bytes().all(|byte| byte.is_ascii_alphanumeric());
    ensure!(is_short, "a mark is one to three letters or digits, not {}", quoted(&mark));
    let colour = within(&args.word()?, "a colour", 1, Look::COLOURS as i64)? as u8 - 1;
    state.scene.cluster.servers.dress(&name, &Look { mark: mark.into(), colour })?;
    state.scene.cluster.version = Version::next();
    Ok(Effect::Edited)
}

/// Marks and colours depend on who came and went. These lines make `servers` look as `wanted`.
pub fn mark_lines(mut servers: Servers, wanted: &Servers) -> Vec<String> {
    let mut lines = Vec::new();
    for Server { name, look, .. } in wanted.iter() {
        if servers.get(name).is_some_and(|same| same.look != *look) {
            servers.dress(name, look).expect("it is there");
            lines.push(format!("mark {} {} {}", quote(name), look.mark, look.colour + 1));
        }
    }
    lines
}

fn words(names: &[String]) -> String {
    names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(" ")
}

/// One or two servers by name, or else how many they are.
fn few<'a>(servers: &Servers, names: impl IntoIterator<Item = &'a String>) -> Option<Sentence> {
    let named: Vec<&Server> = names.into_iter().filter_map(|name| servers.get(name)).collect();
    (!named.is_empty()).then(|| Sentence::list(named, 2, "server"))
}
