//! The smaller reports: `explain`, `top`, `scan` and the list of lessons.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;

use super::flags::{SceneFlags, counter};
use super::{Usage, json, table, with_progress};
use crate::scene::{lesson, limits};
use crate::scheme::ServerId;
use crate::text::{counted, escape, fraction, grouped, percent, quoted};

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// The key to look up
    key: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SceneFlags,
}

pub fn explain(args: &ExplainArgs, out: &mut impl Write) -> Result<()> {
    let analysis = with_progress(|| args.flags.reported_session().map(|session| session.analysis()))?;
    let (side, key) = (&*analysis.after, &args.key);
    let explanation = analysis.explain(side, key);
    let row = explanation.located.row;
    if args.json {
        let copies = side.layout.live_copies(row).take(side.cluster.settings.copies() as usize);
        let replicas: Vec<&str> = copies.map(|id| analysis.name(Some(id))).collect();
        let report = json!({
            "key": key, "scheme": analysis.scheme().to_string(), "position": explanation.located.number,
            "server": replicas.first(), "replicas": replicas, "index": row,
            "vnode": row.map(|row| analysis.point_name(side, row)), "search": explanation.probes,
            "wrapped": explanation.wrapped, "exact": explanation.exact, "tied": explanation.ties > 0,
            "steps": ([&explanation.hashing[..], &explanation.verdict[..]].concat()),
        });
        return json(out, &report);
    }

    writeln!(out, "{} under {}", escape(key), side.summary().join(", "))?;
    explanation.hashing.iter().try_for_each(|line| writeln!(out, "{}", escape(line)))?;
    if !explanation.probes.is_empty() {
        let point = analysis.scheme().profile().point;
        writeln!(out, "Binary search of the sorted array of {}:", counted(side.layout.row_count(), point))?;
        let rows = explanation.probes.iter().zip(1..).map(|(probe, step)| {
            let verdict = if probe.before_key { "< key: go right" } else { ">= key: go left" };
            let [place, name] =
                [analysis.point_place(side, probe.middle), analysis.point_name(side, probe.middle)];
            vec![
                format!("{step}"),
                probe.low.to_string(),
                probe.high.to_string(),
                probe.middle.to_string(),
                name,
                place,
                verdict.into(),
            ]
        });
        table(out, &["step", "low", "high", "middle", point, "position", ""], rows)?;
        writeln!(out)?;
    }
    explanation.verdict.iter().try_for_each(|line| writeln!(out, "{}", escape(line)))?;
    Ok(writeln!(out, "Server: {}", escape(analysis.name(explanation.server)))?)
}

#[derive(clap::Args)]
pub struct TopArgs {
    /// How many of each
    #[arg(value_name = "K", default_value = "10", value_parser = counter(1, &limits::KEYS))]
    count: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SceneFlags,
}

pub fn top(args: &TopArgs, out: &mut impl Write) -> Result<()> {
    let analysis = with_progress(|| args.flags.reported_session().map(|session| session.analysis()))?;
    let (side, top) = (&*analysis.after, with_progress(|| analysis.top(args.count as usize)));
    let name = |id| analysis.name_if_any(id);
    let keys = top
        .keys
        .iter()
        .map(|&(hits, id)| (side.keys.keys.text(id), hits))
        .map(|(key, hits)| (side.server_of(&key), key, hits));
    let share = |width: u128| width as f64 / side.layout.circle.width() as f64;
    if args.json {
        let keys =
            keys.map(|(server, key, hits)| json!({ "key": key, "hits": hits, "server": name(server) }));
        let servers = top.servers.iter().map(|&(hits, id)| {
            json!({
            "name": name(Some(id)), "hits": hits, "keys": side.load(id).keys,
            "weight": analysis.server(id).weight, "load": side.busyness(id),
            })
        });
        let arcs = top.arcs.iter().map(|&(width, arc)| {
            json!({
            "arc": analysis.point_name(side, arc), "server": name(side.layout.serving(Some(arc))),
            "share": share(width),
            })
        });
        // The lists go out item by item, since they may hold millions.
        let mut list = |opening: &str, items: &mut dyn Iterator<Item = serde_json::Value>| {
            write!(out, "{opening}")?;
            serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut *out), items)
                .map_err(std::io::Error::from)
        };
        list("{\"arcs\":", &mut { arcs })?;
        list(",\"keys\":", &mut { keys })?;
        list(",\"servers\":", &mut { servers })?;
        return Ok(writeln!(out, "}}")?);
    }

    let of_all = |hits| percent(fraction(hits, side.total_hits()));
    writeln!(out, "{}, {}", counted(side.keys.len(), "key"), counted(side.total_hits() as usize, "hit"))?;
    let keys =
        keys.map(|(server, key, hits)| vec![key, grouped(hits), of_all(hits), analysis.name(server).into()]);
    table(out, &["hottest keys", "hits", "share", "server"], keys)?;
    let servers = top.servers.iter().map(|&(hits, id)| {
        vec![
            analysis.name(Some(id)).into(),
            grouped(hits),
            of_all(hits),
            grouped(side.load(id).keys),
            grouped(analysis.server(id).weight),
            format!("{:.2}x", side.busyness(id)),
        ]
    });
    table(out, &["busiest servers", "hits", "share", "keys", "weight", "of its due"], servers)?;
    let arcs = top.arcs.iter().map(|&(width, arc)| {
        vec![analysis.point_name(side, arc), percent(share(width)), analysis.point_place(side, arc)]
    });
    Ok(table(out, &["widest arcs", "share", "at"], arcs)?)
}

#[derive(clap::Args)]
pub struct ScanArgs {
    /// The first key, in text order
    from: String,
    /// The last key
    to: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SceneFlags,
}

pub fn scan(args: &ScanArgs, out: &mut impl Write) -> Result<()> {
    let ScanArgs { from, to, flags, .. } = args;
    ensure!(from <= to, Usage(format!("{} sorts after {}", quoted(from), quoted(to))));
    let analysis = with_progress(|| flags.reported_session().map(|session| session.analysis()))?;
    let (scan, servers) = (with_progress(|| analysis.scan(from, to)), analysis.after.cluster.servers.len());
    if args.json {
        let holder =
            |&(id, keys): &(ServerId, usize)| json!({ "name": analysis.name(Some(id)), "keys": keys });
        let holders: Vec<_> = scan.holders.iter().map(holder).collect();
        return json(out, &json!({ "keys": scan.found.len(), "asked": scan.asked, "servers": holders }));
    }
    writeln!(out, "{}.", scan.summary(servers))?;
    writeln!(out, "A client must ask {}.", counted(scan.asked, "server"))?;
    Ok(table(
        out,
        &["server", "keys"],
        scan.holders.iter().map(|&(id, keys)| vec![analysis.name(Some(id)).into(), grouped(keys)]),
    )?)
}

pub fn lessons(out: &mut impl Write) -> Result<()> {
    lesson::catalogue().try_for_each(|(name, title)| writeln!(out, "{name:12}{title}"))?;
    Ok(writeln!(out, "\nStart one with: ringscope lesson NAME")?)
}
