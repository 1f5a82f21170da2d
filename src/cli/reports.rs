//! The smaller reports: `explain`, `top`, `scan` and the list of lessons.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;

use super::flags::{SceneFlags, counter};
use super::output::{Usage, json, table, with_progress};
use crate::report;
use crate::scheme::{Probe, Row};
use crate::servers::ServerId;
use crate::text::{counted, escape, fraction, grouped, percent, quoted};
use crate::{lesson, limits};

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
    let report = args.flags.report()?;
    let spread = &report.after;
    let layout = &spread.layout;
    let key = spread.key_named(&args.key);
    let explanation = layout.explain(key);
    let hashing = layout.space.steps(&args.key);
    let verdict: Vec<String> = explanation.verdict.iter().map(ToString::to_string).collect();
    if args.json {
        let copies = layout.live_holders(key).into_iter().take(spread.cluster.copies());
        let replicas: Vec<&str> = copies.map(|id| report.name(Some(id))).collect();
        let probe = |&Probe { low, high, middle, before_key }: &Probe| {
            json!({
                "low": low,
                "high": high,
                "middle": middle,
                "before_key": before_key,
            })
        };
        let figures = json!({
            "key": args.key,
            "scheme": report.scheme().name,
            "position": layout.number(key),
            "server": replicas.first(),
            "replicas": replicas,
            "index": explanation.row,
            "vnode": explanation.row.map(|row| layout.row(row).name.to_string()),
            "search": explanation.probes.iter().map(probe).collect::<Vec<_>>(),
            "wrapped": explanation.wrapped,
            "exact": explanation.exact,
            "tied": explanation.ties > 0,
            "steps": ([hashing, verdict].concat()),
        });
        return json(out, &figures);
    }

    writeln!(out, "{} under {}", escape(&args.key), spread.summary().join(", "))?;
    hashing.iter().try_for_each(|line| writeln!(out, "{}", escape(line)))?;
    if !explanation.probes.is_empty() {
        let point = report.scheme().words.row;
        writeln!(
            out,
            "Binary search of the sorted array of {}:",
            counted(spread.layout.placement.row_count(), point)
        )?;
        let rows = explanation.probes.iter().zip(1..).map(|(probe, step)| {
            let verdict = if probe.before_key { "< key: go right" } else { ">= key: go left" };
            let Row { name, place, .. } = layout.row(probe.middle);
            vec![
                format!("{step}"),
                probe.low.to_string(),
                probe.high.to_string(),
                probe.middle.to_string(),
                name.to_string(),
                place,
                verdict.into(),
            ]
        });
        table(out, &["step", "low", "high", "middle", point, "position", ""], rows)?;
        writeln!(out)?;
    }
    verdict.iter().try_for_each(|line| writeln!(out, "{}", escape(line)))?;
    Ok(writeln!(out, "Server: {}", escape(report.name(layout.server(key))))?)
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
    let report = args.flags.report()?;
    let spread = &report.after;
    let top = with_progress(|| report::top(&report, args.count as usize));
    let name = |id| report.name_if_any(id);
    let keys = top
        .keys
        .iter()
        .map(|&(hits, id)| (spread.keys.text(id), hits))
        .map(|(key, hits)| (spread.server_of(&key), key, hits));
    let share = |width: u128| width as f64 / spread.layout.circle().width() as f64;
    if args.json {
        let keys = keys
            .map(|(server, key, hits)| json!({ "key": key, "hits": hits, "server": name(server) }));
        let servers = top.servers.iter().map(|&(hits, id)| {
            json!({
                "name": name(Some(id)),
                "hits": hits,
                "keys": spread.load(id).keys,
                "weight": report.server(id).weight,
                "load": spread.busyness(id),
            })
        });
        let arcs = top.arcs.iter().map(|&(width, arc)| {
            json!({
                "arc": spread.layout.row(arc).name.to_string(),
                "server": name(spread.layout.server_of_arc(arc)),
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

    let of_all = |hits| percent(fraction(hits, spread.total_hits()));
    writeln!(
        out,
        "{}, {}",
        counted(spread.keys.len(), "key"),
        counted(spread.total_hits() as usize, "hit")
    )?;
    let keys = keys.map(|(server, key, hits)| {
        vec![key, grouped(hits), of_all(hits), report.name(server).into()]
    });
    table(out, &["hottest keys", "hits", "share", "server"], keys)?;
    let servers = top.servers.iter().map(|&(hits, id)| {
        vec![
            report.name(Some(id)).into(),
            grouped(hits),
            of_all(hits),
            grouped(spread.load(id).keys),
            grouped(report.server(id).weight),
            format!("{:.2}x", spread.busyness(id)),
        ]
    });
    table(out, &["busiest servers", "hits", "share", "keys", "weight", "of its due"], servers)?;
    let arcs = top.arcs.iter().map(|&(width, arc)| {
        vec![
            spread.layout.row(arc).name.to_string(),
            percent(share(width)),
            spread.layout.row(arc).place,
        ]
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
    let report = flags.report()?;
    let scan = with_progress(|| report::scan(&report, from, to));
    let servers = report.after.cluster.servers.len();
    if args.json {
        let name = |id: ServerId| report.name(Some(id));
        let holder = |&(id, keys): &(ServerId, usize)| json!({ "name": name(id), "keys": keys });
        let holders: Vec<_> = scan.holders.iter().map(holder).collect();
        return json(out, &json!({ "keys": scan.found, "asked": scan.asked, "servers": holders }));
    }
    writeln!(out, "{}.", scan.summary(servers))?;
    writeln!(out, "A client must ask {}.", counted(scan.asked, "server"))?;
    Ok(table(
        out,
        &["server", "keys"],
        scan.holders.iter().map(|&(id, keys)| vec![report.name(Some(id)).into(), grouped(keys)]),
    )?)
}

pub fn lessons(out: &mut impl Write) -> Result<()> {
    lesson::catalogue().try_for_each(|(name, title)| writeln!(out, "{name:14}{title}"))?;
    Ok(writeln!(out, "\nStart one with: ringscope lesson NAME\nThen practise: ringscope quiz")?)
}
