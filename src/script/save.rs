//! A state as a `.ring` file that needs no other file and reopens identically.

use std::path::Path;

use anyhow::{Result, bail};

use super::commands::{self, keys, log, servers, systems, traffic, views, whiteboard};
use super::state::State;
use super::verb::FORMAT;
use crate::keys::Keys;
use crate::limits::SAVED_LINE_BYTES;
use crate::scene::{Cluster, Scene};
use crate::scheme::{KeyRole, Setting, modulo, parameters};
use crate::servers::{Newcomer, Server, Servers};
use crate::sim::traffic::Timeline;
use crate::text::quoted;
use crate::text::words::quote;

pub fn to_ring_file(state: &State) -> Result<String> {
    let mut lines = vec![format!("format {FORMAT}")];
    // With traffic, the file holds the scene at its start, and then all that happened.
    let (scene, sizes) = match state.traffic.timeline.events.first() {
        Some(start) => (&start.scene, start.sizes),
        None => (&state.scene, state.traffic.sizes),
    };
    // Keys come first, since the first keys would cut a table of ranges afresh.
    lines.extend(keys::lines(&scene.keys));
    lines.extend(scene_lines(scene));
    lines.extend(whiteboard::key_lines(&scene.keys));
    lines.extend(traffic::lines(state, sizes));
    lines.extend(timeline_lines(&state.traffic.timeline));
    if state.traffic.timeline.seconds > 0 && state.scene.change.is_none() {
        lines.push("dismiss".into());
    }
    lines.extend(state.partition.steps.iter().map(log::line));
    lines.extend(views::lines(&state.view));

    let fits = |line: &String| line.len() <= SAVED_LINE_BYTES && !line.contains(['\n', '\r']);
    if let Some(line) = lines.iter().find(|line| !fits(line)) {
        bail!("{} does not fit on one line of a .ring file", quoted(line));
    }
    Ok(lines.join("\n") + "\n")
}

fn timeline_lines(timeline: &Timeline) -> Vec<String> {
    let run = |from: u32, to: u32| (to > from).then(|| format!("run {}", to - from));
    let mut lines = Vec::new();
    for (last, event) in timeline.events.iter().zip(timeline.events.iter().skip(1)) {
        lines.extend(run(last.second, event.second));
        match &event.line {
            Some(line) => lines.push(line.clone()),
            None => lines.extend(replacing_lines(&last.scene, &event.scene)),
        }
    }
    lines.extend(timeline.events.last().and_then(|last| run(last.second, timeline.seconds)));
    lines
}

/// What stands in for a command that read a file: all the keys, or all the servers, anew.
fn replacing_lines(old: &Scene, Scene { cluster, keys, .. }: &Scene) -> Vec<String> {
    if old.keys.version == keys.version {
        let names: Vec<_> = old.cluster.servers.iter().map(|server| quote(&server.name)).collect();
        let removal = (!names.is_empty()).then(|| format!("remove {}", names.join(" ")));
        return removal.into_iter().chain(cluster_lines(cluster, keys)).collect();
    }
    let mut lines = [vec!["clear".into()], keys::lines(keys)].concat();
    lines.extend(whiteboard::key_lines(keys));
    if let (Some(table), KeyRole::CutTable) = (&cluster.table, cluster.scheme.keys) {
        lines.extend(table.lines(&cluster.servers).iter().map(|line| format!("amend {line}")));
    }
    lines
}

/// The highlight reopens too: the file holds the cluster before it, and then its command.
fn scene_lines(scene: &Scene) -> Vec<String> {
    let Some((before, line, replayed)) = replay(scene) else {
        return cluster_lines(&scene.cluster, &scene.keys);
    };
    let mut lines = cluster_lines(before, &scene.keys);
    lines.push(line.into());
    // A range splits by the keys of its time, which may since have changed.
    let amendments = [systems::lines_between, whiteboard::lines_between]
        .map(|lines| lines(&replayed, &scene.cluster))
        .concat();
    lines.extend(amendments.iter().map(|line| format!("amend {line}")));
    lines.extend(servers::mark_lines(replayed.servers, &scene.cluster.servers));
    lines
}

/// The cluster before the highlighted change, its command, and what that makes of it today.
fn replay(scene: &Scene) -> Option<(&Cluster, &str, Cluster)> {
    let change = scene.change.as_ref()?;
    let line = change.line.as_ref().filter(|line| line.len() <= SAVED_LINE_BYTES)?;
    let scene = Scene { cluster: change.before.clone(), ..scene.clone() };
    let mut state = State { scene, ..State::default() };
    commands::run(line, Path::new(""), &mut state).ok()?;
    Some((&change.before, line, state.scene.cluster))
}

fn cluster_lines(cluster: &Cluster, keys: &Keys) -> Vec<String> {
    let Cluster { scheme, settings, .. } = cluster;
    // Servers join under modulo, which has no limit on vnodes and no table to keep up.
    let needs_detour = cluster.table.is_some() || scheme.uses(Setting::Tokens);
    let mut lines = vec![
        format!("scheme {}", if needs_detour { &modulo::SCHEME } else { scheme }),
        format!("hash {}", settings.hash),
        format!("vnodes {}", settings.vnodes),
    ];
    lines.extend((settings.replicas != 1).then(|| format!("replicas {}", settings.replicas)));
    let size = u64::from(settings.last_position) + 1;
    lines.extend((settings.last_position < u32::MAX).then(|| format!("circle {size}")));
    for parameter in parameters().filter(|it| settings.get(it) != it.default) {
        lines.push(format!("{} {}", parameter.name(), settings.get(parameter)));
    }
    let newcomer =
        |server: &Server| Newcomer { name: server.name.to_string(), weight: server.weight };
    let newcomers: Vec<Newcomer> = cluster.servers.iter().map(newcomer).collect();
    for (newcomer, server) in newcomers.iter().zip(cluster.servers.iter()) {
        lines.push(format!("add {}{}", newcomer.word(), whiteboard::at_clause(&server.positions)));
    }
    for Server { name, tokens, down, zone, .. } in cluster.servers.iter() {
        if !tokens.is_empty() {
            let tokens: Vec<String> = tokens.iter().map(i64::to_string).collect();
            lines.push(format!("tokens {} {}", quote(name), tokens.join(" ")));
        }
        lines.extend(zone.iter().map(|zone| format!("zone {} {}", quote(zone), quote(name))));
        lines.extend(down.then(|| format!("down {}", quote(name))));
    }
    lines.extend(needs_detour.then(|| format!("scheme {scheme}")));
    lines.extend(systems::table_lines(cluster, keys));

    let mut joined = Servers::default();
    joined.change(&[], &newcomers).expect("these servers are in a scene");
    lines.extend(servers::mark_lines(joined, &cluster.servers));
    lines.push("dismiss".into());
    lines
}
