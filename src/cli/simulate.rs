//! `ringscope simulate`: the scene's traffic, a row for each second.

use std::io::Write;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::flags::SceneFlags;
use super::output::{Out, Usage, json, with_progress};
use crate::sim::traffic::Simulation;
use crate::text::{escape, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON, an object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SceneFlags,
}

#[derive(Serialize)]
struct Second<'a> {
    second: u32,
    requests: u32,
    hits: u32,
    misses: u32,
    servers: Vec<ServerRow<'a>>,
}

#[derive(Serialize)]
struct ServerRow<'a> {
    name: &'a str,
    requests: u32,
}

pub fn run(args: &Args, out: &mut Out) -> Result<()> {
    let session = with_progress(|| args.flags.reported_session())?;
    let timeline = &session.state().traffic.timeline;
    ensure!(timeline.seconds > 0, Usage("no time passes in this scene; add -e 'run 10'".into()));
    if !args.json {
        writeln!(out, "second   requests       hits     misses  servers")?;
    }
    // Rows are printed as they come, since a long run of many servers would not fit in memory.
    let mut simulation = Simulation::under(None);
    for second in 1..=timeline.seconds {
        simulation.play(timeline, second, usize::MAX)?;
        let row = Second::last_of(&simulation);
        if args.json { json(out, &row)? } else { row.print(out)? }
    }
    Ok(())
}

impl<'a> Second<'a> {
    fn last_of(simulation: &'a Simulation) -> Self {
        let outcome = simulation.outcome();
        let servers = simulation.cluster().servers.iter().map(|server| ServerRow {
            name: &server.name,
            requests: outcome.tally(server).requests,
        });
        Self {
            second: outcome.seconds(),
            requests: outcome.total.requests,
            hits: outcome.total.hits(),
            misses: outcome.total.misses,
            servers: servers.collect(),
        }
    }

    fn print(&self, out: &mut Out) -> Result<()> {
        write!(out, "{:>6}", grouped(self.second))?;
        for count in [self.requests, self.hits, self.misses] {
            write!(out, "{:>11}", grouped(count))?;
        }
        for ServerRow { name, requests } in &self.servers {
            write!(out, "  {}={}", escape(name), grouped(*requests))?;
        }
        Ok(writeln!(out)?)
    }
}
