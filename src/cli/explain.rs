//! `ringscope explain`: one key's lookup, step by step.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::flags::ReportFlags;
use super::output::{Out, json, line, table};
use crate::scheme::Row;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The key to look up
    key: String,
    #[command(flatten)]
    flags: ReportFlags,
}

pub fn run(Args { key: text, flags }: &Args, out: &mut Out) -> Result<()> {
    let report = flags.scene.report()?;
    let spread = &report.after;
    let layout = &spread.layout;
    let key = spread.key_named(text);
    let explanation = layout.explain(key);
    let hashing = layout.space.steps(text);
    let verdict: Vec<String> = explanation.verdict.iter().map(ToString::to_string).collect();
    if flags.json {
        let copies = layout.live_holders(key).into_iter().take(spread.cluster.copies());
        let replicas: Vec<&str> = copies.map(|id| report.name(id)).collect();
        let figures = json!({
            "key": text,
            "scheme": report.scheme().name,
            "position": layout.number(key),
            "server": replicas.first(),
            "replicas": replicas,
            "index": explanation.row,
            "vnode": explanation.row.map(|row| layout.row(row).name.to_string()),
            "search": explanation.probes,
            "wrapped": explanation.wrapped,
            "exact": explanation.exact,
            "tied": explanation.ties > 0,
            "steps": ([hashing, verdict].concat()),
        });
        return json(out, &figures);
    }

    line(out, format!("{text} under {}", spread.summary().join(", ")))?;
    hashing.iter().try_for_each(|step| line(out, step))?;
    if !explanation.probes.is_empty() {
        let point = report.scheme().words.row;
        let points = counted(layout.placement.row_count(), point);
        writeln!(out, "Binary search of the sorted array of {points}:")?;
        let header = ["step", "low", "high", "middle", point, "position", ""];
        let steps: Vec<_> = explanation.probes.iter().zip(1..).collect();
        table(out, &header, &steps, |&(probe, step)| {
            let numbers = [step, probe.low, probe.high, probe.middle].map(|it| it.to_string());
            let Row { name, place, .. } = layout.row(probe.middle);
            let way = if probe.before_key { "< key: go right" } else { ">= key: go left" };
            [&numbers[..], &[name.to_string(), place, way.into()]].concat()
        })?;
        writeln!(out)?;
    }
    verdict.iter().try_for_each(|step| line(out, step))?;
    line(out, format!("Server: {}", report.name(layout.server(key))))
}
