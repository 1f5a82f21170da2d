//! `ringscope scan`: the servers that a range query touches.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::flags::ReportFlags;
use super::output::{Out, Usage, json, table, with_progress};
use crate::report;
use crate::servers::ServerId;
use crate::text::args::check_order;
use crate::text::{counted, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// The first key, in text order
    from: String,
    /// The last key
    to: String,
    #[command(flatten)]
    flags: ReportFlags,
}

pub fn run(Args { from, to, flags }: &Args, out: &mut Out) -> Result<()> {
    check_order(from, to).map_err(|error| Usage(error.to_string()))?;
    let report = flags.scene.report()?;
    let scan = with_progress(|| report::scan(&report, from, to));
    if flags.json {
        let holder = |&(id, keys): &(ServerId, _)| json!({ "name": report.name(id), "keys": keys });
        let holders: Vec<_> = scan.holders.iter().map(holder).collect();
        return json(out, &json!({ "keys": scan.found, "asked": scan.asked, "servers": holders }));
    }
    writeln!(out, "{}.", scan.summary(report.after.cluster.servers.len()))?;
    writeln!(out, "A client must ask {}.", counted(scan.asked, "server"))?;
    table(out, &["server", "keys"], &scan.holders, |&(id, keys)| {
        vec![report.name(id).into(), grouped(keys)]
    })
}
