//! `ringscope vnodes`: how many are enough, measured on many rings.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::flags::{ReportFlags, counter};
use super::output::{Out, json, table, with_progress};
use crate::limits;
use crate::report::{DEFAULT_TRIALS, Trials, VNODE_COUNTS, fewest_vnodes};
use crate::text::args::decimal;
use crate::text::{counted, grouped, memory, percent};

#[derive(clap::Args)]
pub struct Args {
    /// How many rings to build for each vnode count
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TRIALS as u32)]
    #[arg(value_parser = counter(1, &limits::TRIALS))]
    trials: u32,
    /// How far above its fair share the busiest server may be
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percentage)]
    within: f64,
    #[command(flatten)]
    flags: ReportFlags,
}

fn percentage(word: &str) -> Result<f64> {
    decimal(word.trim_end_matches('%'), "the percentage", 0.0, 10_000.0)
}

pub fn run(args: &Args, out: &mut Out) -> Result<()> {
    let session = args.flags.scene.reported_session()?;
    let cluster = &session.scene().cluster;
    ensure!(!cluster.servers.is_empty(), "the scene has no servers");
    let mut rows: Vec<Trials> =
        VNODE_COUNTS.iter().map_while(|&vnodes| Trials::new(cluster, vnodes)).collect();
    let most =
        rows.last().context("even one vnode for each unit of weight passes the limit")?.vnodes;
    let points: u64 = rows.iter().map(Trials::points).sum();
    limits::TRIAL_VNODES.check(points * u64::from(args.trials)).context("give fewer --trials")?;
    let fewest = with_progress(|| {
        rows.iter_mut().for_each(|row| row.run_up_to(args.trials as usize));
        fewest_vnodes(cluster, &rows, args.within / 100.0)
    });

    if args.flags.json {
        let row = |row: &Trials| {
            json!({
                "vnodes": row.vnodes,
                "spread": row.mean_spread(),
                "busiest_median": row.busiest(50),
                "busiest_p95": row.busiest(95),
                "bytes": row.bytes(),
            })
        };
        let rows: Vec<_> = rows.iter().map(row).collect();
        let figures =
            json!({ "trials": args.trials, "within": args.within, "fewest": fewest, "rows": rows });
        return json(out, &figures);
    }
    let servers = counted(cluster.servers.len(), "server");
    let rings = counted(args.trials as usize, "ring");
    writeln!(out, "{servers} on {rings}, with {}", cluster.settings.hash)?;
    let row = |row: &Trials| {
        let [typical, unlucky] = [50, 95].map(|percent| format!("{:.2}x", row.busiest(percent)));
        vec![grouped(row.vnodes), percent(row.mean_spread()), typical, unlucky, memory(row.bytes())]
    };
    table(out, &["vnodes", "spread", "busiest, typical", "in 19 of 20", "memory"], &rows, row)?;
    let verdict = match fewest {
        Some(vnodes) => format!("It takes {}", counted(vnodes as usize, "vnode")),
        None => format!("It takes more than {} vnodes", grouped(most)),
    };
    let aim = format!("to keep the busiest within {}% of fair", args.within);
    Ok(writeln!(out, "\n{verdict} {aim}, in 19 rings of 20.")?)
}
