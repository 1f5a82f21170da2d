//! `ringscope diff` and `ringscope compare`: what a change moves.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::json;

use super::flags::ChangeFlags;
use super::{json, table, with_progress};
use crate::scene::analysis::{Fate, Outcome};
use crate::scene::{Analysis, Change};
use crate::scheme::Scheme;
use crate::text::{counted, escape, grouped, percent};

fn analyse(flags: &ChangeFlags, change: Option<Change>, is_diff: bool) -> Result<Arc<Analysis>> {
    let mut session = flags.flags.session()?;
    let unused = flags.flags.unused(&session, &flags.change()?);
    super::tell(session.take_notes().into_iter().chain(unused.into_iter().filter(|_| is_diff)));
    change.map_or(Ok(()), |change| session.apply(&change.into()))?;
    Ok(session.analysis())
}

pub fn diff(flags: &ChangeFlags, out: &mut impl Write) -> Result<()> {
    let change = flags.change()?.unwrap_or(Change::Servers { remove: Vec::new(), add: Vec::new() });
    let analysis = with_progress(|| analyse(flags, Some(change), true))?;
    let movement = analysis.movement.as_ref().context("there is no change")?;
    let (moved_modulo, copies) = with_progress(|| (movement.moved_modulo(), movement.copies()));
    let (keys, moved) = (analysis.key_count(), movement.count(Fate::Moved));
    let name = |id| analysis.name_if_any(id);
    let mut flows = BTreeMap::new();
    for flow in &movement.flows {
        *flows.entry((name(flow.from), name(flow.to))).or_insert(0) += flow.keys;
    }
    let flows: Vec<_> = flows.into_iter().map(|((from, to), keys)| (from, to, keys)).collect();
    let mut servers: Vec<_> = analysis.roster.iter().collect();
    servers.sort_unstable_by_key(|server| &server.name);
    let loads = servers.iter().map(|server| {
        (&*server.name, [true, false].map(|before| analysis.side(before).load(server.id).keys))
    });

    if flags.json {
        let flows: Vec<_> =
            flows.iter().map(|(from, to, keys)| json!({ "from": from, "to": to, "keys": keys })).collect();
        let servers: Vec<_> = loads
            .map(|(name, [before, after])| json!({ "name": name, "before": before, "after": after }))
            .collect();
        let report = json!({
            "keys": keys, "moved": moved, "moved_modulo": moved_modulo, "moved_share": movement.share,
            "fair_share": movement.fair_share, "copies": copies,
        "covered": movement.count(Fate::Covered), "cut_off": movement.count(Fate::CutOff), "restored": movement.count(Fate::Restored),
        "flows": flows, "servers": servers,
        });
        return json(out, &report);
    }

    let [count, detail] = analysis.headline().unwrap_or_default();
    let detail = if detail.is_empty() { detail } else { format!(" ({detail})") };
    writeln!(out, "{}: {count}{detail}", escape(&analysis.title().unwrap_or_default()))?;
    writeln!(out, "{}", escape(&analysis.caption()))?;
    if flags.change()?.is_none() {
        writeln!(out, "Name the change with --add or --remove; -e only builds the state before it.")?;
    }
    if keys == 0 {
        return Ok(writeln!(out, "Add --keys 1000 or --keys-file to count keys.")?);
    }
    writeln!(
        out,
        "hash % N would have moved {} ({}).",
        grouped(moved_modulo),
        percent(analysis.fraction_of_keys(moved_modulo))
    )?;
    if let Some(copies) = copies {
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

pub fn compare(flags: &ChangeFlags, out: &mut impl Write) -> Result<()> {
    let analysis = with_progress(|| analyse(flags, flags.change()?, false))?;
    let (comparison, keys) = (with_progress(|| analysis.comparison()), analysis.key_count());
    let least = |minimum: f64| (minimum * keys as f64).round() as u64;
    if flags.json {
        let row = |(scheme, outcome): &(Scheme, Option<Outcome>)| {
            json!({
                "scheme": scheme.to_string(), "moved": outcome.map(|it| it.moved), "minimum": outcome.map(|it| least(it.minimum)),
                "moved_share": outcome.map(|it| it.moved_share), "imbalance": outcome.map(|it| it.imbalance),
            "ignores_weights": outcome.map(|it| it.ignores_weights),
            })
        };
        let schemes: Vec<_> = comparison.rows.iter().map(row).collect();
        return json(out, &json!({ "change": comparison.title, "keys": keys, "schemes": schemes }));
    }

    writeln!(out, "{}, on {}", escape(&comparison.title), counted(keys, "key"))?;
    let rows = comparison.rows.iter().map(|(scheme, outcome)| match outcome {
        None => vec![scheme.to_string(), "past a limit".into()],
        Some(outcome) => {
            let busiest = outcome.imbalance.map_or("-".into(), |times| format!("{times:.2}x"));
            vec![
                format!("{scheme}{}", if outcome.ignores_weights { "*" } else { "" }),
                grouped(outcome.moved),
                outcome.portion.map_or("-".into(), percent),
                percent(outcome.minimum),
                busiest,
            ]
        }
    });
    table(
        out,
        &[
            "scheme",
            "moved",
            if comparison.is_failure { "affected" } else { "share" },
            "minimum",
            "imbalance",
        ],
        rows,
    )?;
    if comparison.rows.iter().any(|(_, outcome)| outcome.is_some_and(|it| it.ignores_weights)) {
        writeln!(out, "* ignores weights, but is measured by them like the others")?;
    }
    Ok(writeln!(
        out,
        "\nThe minimum leads from one even spread to the next, so a scheme that moves less is uneven.\nImbalance is the fullest server's load over its fair share."
    )?)
}
