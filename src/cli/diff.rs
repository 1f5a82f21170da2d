//! `ringscope diff`: what a change moves.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result};
use serde_json::json;

use super::flags::ChangeFlags;
use super::output::{json, table, tell, with_progress};
use crate::keys::KeyId;
use crate::report::{Fate, Report};
use crate::text::{escape, grouped, percent};

#[derive(clap::Args)]
pub struct Args {
    /// Print each key that has another server: key, from and to, with tabs between
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    flags: ChangeFlags,
}

fn list(report: &Report, keys: &[KeyId], as_json: bool, out: &mut impl Write) -> Result<()> {
    for &id in keys {
        let key = report.after.keys.text(id);
        let [from, to] = [report.before(), &report.after].map(|spread| spread.servers[id as usize]);
        if as_json {
            let [from, to] = [from, to].map(|server| report.name_if_any(server));
            json(out, &json!({ "key": key, "from": from, "to": to }))?;
        } else {
            writeln!(
                out,
                "{}\t{}\t{}",
                escape(&key),
                escape(report.name(from)),
                escape(report.name(to))
            )?;
        }
    }
    Ok(())
}

pub fn diff(Args { list: wants_list, flags }: &Args, out: &mut impl Write) -> Result<()> {
    let report = with_progress(|| -> Result<_> {
        let mut session = flags.flags.session()?;
        flags.apply_to(&mut session)?;
        tell(flags.flags.notes(&mut session));
        Ok(Report::of(session.scene()))
    })?;
    let movement = report.movement.as_ref().context("there is no change")?;
    if *wants_list {
        return list(&report, &movement.changed, flags.json, out);
    }
    let (moved_modulo, copies) = with_progress(|| (movement.moved_modulo(), movement.copies()));
    let keys = report.key_count();
    let moved = movement.count(Fate::Moved);
    let name = |id| report.name_if_any(id);
    let mut flows = BTreeMap::new();
    for flow in &movement.flows {
        *flows.entry((name(flow.from), name(flow.to))).or_insert(0) += flow.keys;
    }
    let flows: Vec<_> = flows.into_iter().map(|((from, to), keys)| (from, to, keys)).collect();
    let mut servers: Vec<_> = report.roster.iter().collect();
    servers.sort_unstable_by_key(|server| &server.name);
    let loads = servers.iter().map(|server| {
        (&*server.name, [true, false].map(|before| report.spread(before).load(server.id).keys))
    });

    if flags.json {
        let flows: Vec<_> = flows
            .iter()
            .map(|(from, to, keys)| json!({ "from": from, "to": to, "keys": keys }))
            .collect();
        let servers: Vec<_> = loads
            .map(
                |(name, [before, after])| json!({ "name": name, "before": before, "after": after }),
            )
            .collect();
        let figures = json!({
            "keys": keys,
            "moved": moved,
            "moved_modulo": moved_modulo,
            "moved_share": movement.share,
            "fair_share": movement.fair_share,
            "copies": copies,
            "covered": movement.count(Fate::Covered),
            "cut_off": movement.count(Fate::CutOff),
            "restored": movement.count(Fate::Restored),
            "flows": flows,
            "servers": servers,
        });
        return json(out, &figures);
    }

    let [count, detail] = report.headline().unwrap_or_default();
    let detail = if detail.is_empty() { detail } else { format!(" ({detail})") };
    writeln!(
        out,
        "{}: {count}{detail}",
        escape(&report.title().map(ToString::to_string).unwrap_or_default())
    )?;
    writeln!(out, "{}", escape(&report.caption().to_string()))?;
    if !flags.names_change() {
        writeln!(
            out,
            "Name the change with --add, --remove or --down; -e only builds the state before it."
        )?;
    }
    if keys == 0 {
        return Ok(writeln!(out, "Add --keys 1000 or --keys-file to count keys.")?);
    }
    let verb = if movement.is_failure() { "cut off" } else { "moved" };
    writeln!(
        out,
        "hash % N would have {verb} {} ({}).",
        grouped(moved_modulo),
        percent(report.fraction_of_keys(moved_modulo))
    )?;
    if let Some(copies) = copies
        && !movement.is_failure()
    {
        writeln!(out, "Copies to make: {}.", grouped(copies))?;
    }
    if !flows.is_empty() {
        let row = |&(from, to, keys): &(Option<&str>, Option<&str>, usize)| {
            vec![format!("{} -> {}", from.unwrap_or("-"), to.unwrap_or("-")), grouped(keys)]
        };
        table(out, &["from -> to", "keys"], flows.iter().map(row))?;
    }
    Ok(table(
        out,
        &["server", "before", "after"],
        loads.map(|(name, [before, after])| vec![name.into(), grouped(before), grouped(after)]),
    )?)
}
