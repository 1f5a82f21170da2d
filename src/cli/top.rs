//! `ringscope top`: the hottest keys, the busiest servers and the widest arcs.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::flags::{ReportFlags, counter};
use super::output::{Out, table, with_progress};
use crate::limits;
use crate::report::{self, Report, Top};
use crate::scheme::Row;
use crate::text::{counted, grouped, percent};

#[derive(clap::Args)]
pub struct Args {
    /// How many of each
    #[arg(value_name = "K", default_value = "10", value_parser = counter(1, &limits::KEYS))]
    count: u32,
    #[command(flatten)]
    flags: ReportFlags,
}

pub fn run(Args { count, flags }: &Args, out: &mut Out) -> Result<()> {
    let report = flags.scene.report()?;
    let spread = &report.after;
    let top = with_progress(|| report::top(&report, *count as usize));
    if flags.json {
        return print_json(&report, &top, out);
    }
    let keys = counted(spread.keys.len(), "key");
    writeln!(out, "{keys}, {}", counted(spread.total_hits() as usize, "hit"))?;
    let share = |hits| percent(spread.share_of_hits(hits));
    table(out, &["hottest keys", "hits", "share", "server"], &top.keys, |&(hits, id)| {
        let server = report.name(spread.servers[id as usize]);
        vec![spread.keys.text(id), grouped(hits), share(hits), server.into()]
    })?;
    let header = ["busiest servers", "hits", "share", "keys", "weight", "of its due"];
    table(out, &header, &top.servers, |&(hits, id)| {
        let [keys, weight] = [spread.load(id).keys, report.server(id).weight.into()].map(grouped);
        let busyness = format!("{:.2}x", spread.busyness(id));
        vec![report.name(id).into(), grouped(hits), share(hits), keys, weight, busyness]
    })?;
    table(out, &["widest arcs", "share", "at"], &top.arcs, |&(share, arc)| {
        let Row { name, place, .. } = spread.layout.row(arc);
        vec![name.to_string(), percent(share), place]
    })
}

fn print_json(report: &Report, top: &Top, out: &mut Out) -> Result<()> {
    let spread = &report.after;
    let mut keys = top.keys.iter().map(|&(hits, id)| {
        let server = report.name_if_any(spread.servers[id as usize]);
        json!({ "key": spread.keys.text(id), "hits": hits, "server": server })
    });
    let mut servers = top.servers.iter().map(|&(hits, id)| {
        json!({
            "name": report.name(id),
            "hits": hits,
            "keys": spread.load(id).keys,
            "weight": report.server(id).weight,
            "load": spread.busyness(id),
        })
    });
    let mut arcs = top.arcs.iter().map(|&(share, arc)| {
        let server = report.name_if_any(spread.layout.server_of_arc(arc));
        json!({ "arc": spread.layout.row(arc).name.to_string(), "server": server, "share": share })
    });
    // The lists go out item by item, since they may hold millions.
    let mut list = |opening: &str, items: &mut dyn Iterator<Item = Value>| {
        write!(out, "{opening}")?;
        serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut *out), items)
            .map_err(std::io::Error::from)
    };
    list("{\"arcs\":", &mut arcs)?;
    list(",\"keys\":", &mut keys)?;
    list(",\"servers\":", &mut servers)?;
    Ok(writeln!(out, "}}")?)
}
