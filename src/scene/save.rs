//! A session as a `.ring` file that needs no other file and reopens identically.

use anyhow::{Result, bail};

use super::keys::Keys;
use super::language::FORMAT;
use super::language::words::{in_quotes, quote};
use super::{Change, Cluster, Newcomer, Panel, Servers, Session, TableEdit, View};
use crate::scene::limits::SAVED_LINE_BYTES;
use crate::scheme::range::KeyOrder;
use crate::scheme::{Scheme, Server, ServerId, Settings, Table};
use crate::text::quoted;

impl Session {
    pub fn to_ring_file(&self) -> Result<String> {
        let scene = self.scene();
        let order = self.analyst().sorter.text_order(&scene.keys);
        let mut lines = vec![format!("format {FORMAT}")];

        // Keys come first, since the first keys would cut a table of ranges afresh.
        if scene.keys.generated > 0 {
            lines.push(format!("keys {} {}", scene.keys.generated, in_quotes(&scene.keys.prefix)));
        }
        lines.extend((scene.keys.skew > 0.0).then(|| format!("skew {}", scene.keys.skew)));
        lines.extend(key_lines(&scene.keys));

        // The highlight reopens too: the file holds the state before it, and then its change.
        let replay = self.highlight().and_then(|highlight| {
            let line = highlight.change.line().filter(|line| line.len() <= SAVED_LINE_BYTES)?;
            Some((&highlight.before, line, highlight.before.changed(&highlight.change, &order).ok()?))
        });
        lines.extend(cluster_lines(replay.as_ref().map_or(&scene.cluster, |(before, ..)| before), &order));
        lines.push("dismiss".into());
        if let Some((_, line, replayed)) = replay {
            lines.push(line);
            // A range splits by the keys of its time, which may since have changed.
            if replayed.table != scene.cluster.table {
                lines.extend(table_edits(&scene.cluster).iter().map(|edit| format!("amend {}", edit.line())));
            }
            lines.extend(mark_lines(replayed.servers, &scene.cluster.servers));
        }
        lines.extend(scene.partition.steps.iter().map(|step| step.line()));
        lines.extend(view_lines(self.view()));

        let fits = |line: &String| line.len() <= SAVED_LINE_BYTES && !line.contains(['\n', '\r']);
        if let Some(line) = lines.iter().find(|line| !fits(line)) {
            bail!("{} does not fit on one line of a .ring file", quoted(line));
        }
        Ok(lines.join("\n") + "\n")
    }
}

fn cluster_lines(cluster: &Cluster, keys: &dyn KeyOrder) -> Vec<String> {
    let Settings { scheme, hash, vnodes, replicas, vbuckets } = cluster.settings;
    let newcomer = |server: &Server| Newcomer { name: server.name.to_string(), weight: server.weight };
    let newcomers: Vec<Newcomer> = cluster.servers.iter().map(newcomer).collect();

    // Servers join under modulo, which has no limit on vnodes and no table to keep up.
    let needs_detour = cluster.table != Table::None || scheme == Scheme::Cassandra;
    let mut changes = vec![Change::Scheme(if needs_detour { Scheme::Modulo } else { scheme })];
    changes.extend([Change::Hash(hash), Change::Vnodes(vnodes)]);
    changes.extend((replicas != 1).then_some(Change::Replicas(replicas)));
    changes.extend((vbuckets != Settings::default().vbuckets).then_some(Change::VBuckets(vbuckets)));
    changes.extend(
        newcomers.iter().map(|server| Change::Servers { remove: Vec::new(), add: vec![server.clone()] }),
    );
    for server in cluster.servers.iter() {
        let name = || server.name.to_string();
        changes.extend((!server.tokens.is_empty()).then(|| Change::Tokens(name(), server.tokens.to_vec())));
        changes.extend(server.down.then(|| Change::Down(vec![name()])));
    }
    changes.extend(needs_detour.then_some(Change::Scheme(scheme)));
    if cluster.table != Table::create(&cluster.settings, cluster.servers.ids(), keys) {
        changes.extend(table_edits(cluster).into_iter().map(Change::Table));
    }
    let mut lines: Vec<String> = changes.iter().filter_map(Change::line).collect();

    let mut joined = Servers::default();
    joined.change(&[], &newcomers).expect("these servers are in a scene");
    lines.extend(mark_lines(joined, &cluster.servers));
    lines
}

/// Marks and colours depend on who came and went, so these lines set the ones that differ.
fn mark_lines(mut servers: Servers, wanted: &Servers) -> Vec<String> {
    let mut lines = Vec::new();
    for server in wanted.iter() {
        if servers.get(&server.name).is_some_and(|same| same.look != server.look) {
            servers.dress(&server.name, &server.look).expect("it is there");
            lines.push(format!(
                "mark {} {} {}",
                quote(&server.name),
                server.look.mark,
                server.look.colour + 1
            ));
        }
    }
    lines
}

fn table_edits(cluster: &Cluster) -> Vec<TableEdit> {
    let names: foldhash::HashMap<ServerId, &str> =
        cluster.servers.iter().map(|server| (server.id, &*server.name)).collect();
    let name = |id: ServerId| names[&id].to_owned();
    match &cluster.table {
        Table::None => Vec::new(),
        Table::Slots(slots) => {
            let runs = slots.runs().map(|(run, master)| TableEdit::Slots(master.map(name), vec![run]));
            let followers = slots.followers.iter();
            runs.chain(
                followers.map(|pair| TableEdit::Follows {
                    replica: name(pair.replica),
                    master: name(pair.master),
                }),
            )
            .collect()
        }
        Table::Map(map) => {
            let names = |row: &[Option<ServerId>]| row.iter().map(|id| id.map(name)).collect();
            let rows =
                map.runs().into_iter().map(|(first, last, row)| TableEdit::MapRows(first..=last, names(row)));
            rows.chain(map.generated.then_some(TableEdit::MapGenerated)).collect()
        }
        Table::Ranges(ranges) => ranges
            .iter()
            .map(|(start, owner)| TableEdit::Range { server: name(owner), start: start.to_string() })
            .collect(),
    }
}

fn view_lines(view: &View) -> Vec<String> {
    let mut lines = vec![view.key.as_ref().map_or("inspect".into(), |key| format!("inspect {}", quote(key)))];
    let verb = if view.focus { "focus" } else { "select" };
    lines.push(view.server.as_ref().map_or("select".into(), |name| format!("{verb} {}", quote(name))));
    lines.extend(view.zoom.map(|(first, last)| format!("zoom {first} {last}")));
    lines.extend(view.before.then(|| "before".into()));
    lines.push(match view.panel {
        Panel::Top => format!("top {}", view.top),
        Panel::Scan => format!("scan {} {}", quote(&view.scan.0), quote(&view.scan.1)),
        panel => format!("view {panel}"),
    });
    lines
}

/// The stored keys in their order, on as many readable lines as they need.
fn key_lines(keys: &Keys) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (key, hits) in keys.stored() {
        let word = quote(key);
        let has_room = |line: &&mut String| line.starts_with("key ") && line.len() + word.len() < 100;
        match (hits, lines.last_mut().filter(has_room)) {
            (Some(hits), _) => lines.push(format!("hits {word} {hits}")),
            (None, Some(line)) => line.extend([" ", &word]),
            (None, None) => lines.push(format!("key {word}")),
        }
    }
    lines
}
