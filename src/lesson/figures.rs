//! The figures that narration names in braces, such as `{moved}` or `{owner user:1}`.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::truth::Truth;
use crate::report::{self, Fate, Movement, Report, Reporter, Scan};
use crate::scheme::{Key, SCHEMES, Scheme};
use crate::script::State;
use crate::servers::{ServerId, ServerSet};
use crate::sim::partition::{Reply, named};
use crate::sim::traffic::Outcome;
use crate::text::args::{check_order, choice};
use crate::text::{did_you_mean, grouped, listed, percent, quoted, words};

/// What figures are read from.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub state: &'a State,
    pub reporter: &'a Reporter,
}

pub struct Figure {
    pub usage: &'static str,
    value: fn(&Query) -> Result<String>,
}

pub static FIGURES: &[Figure] = &[
    figure("keys", |q| Ok(grouped(q.report.key_count()))),
    figure("servers", |q| Ok(grouped(q.report.after.cluster.servers.len()))),
    figure("vnodes", |q| Ok(grouped(q.report.after.cluster.settings.vnodes))),
    figure("points", |q| Ok(grouped(q.ends()?.len()))),
    figure("positions", |q| Ok(grouped(q.ends()?.chunk_by(PartialEq::eq).count()))),
    figure("lowest", |q| q.place_of_point(0)),
    figure("highest", |q| q.place_of_point(q.ends()?.len() - 1)),
    figure("moved", |q| Ok(grouped(q.movement()?.with_another_server()))),
    figure("moved%", |q| Ok(q.of_keys(q.movement()?.with_another_server()))),
    figure("movers", |q| {
        let ranks = q.movement()?.changed_ranks().iter();
        let spread = &q.report.after;
        let names: Vec<String> = ranks.map(|&it| spread.keys.text(spread.order()[it])).collect();
        Ok(if names.is_empty() { "none".into() } else { listed(&names, 12, "key") })
    }),
    figure("evener", |q| {
        let left = q.movement()?.before.imbalance();
        let right = q.report.after.imbalance();
        ensure!(left != right, "both sides of the change are spread alike");
        Ok(if left < right { "left" } else { "right" }.into())
    }),
    figure("covered", |q| Ok(grouped(q.movement()?.count(Fate::Covered)))),
    figure("modulo", |q| Ok(grouped(q.movement()?.moved_modulo()))),
    figure("modulo%", |q| Ok(q.of_keys(q.movement()?.moved_modulo()))),
    figure("fair%", |q| Ok(percent(q.movement()?.fair_share))),
    figure("flow FROM TO", |q| {
        let ends = (Some(q.server(0)?), Some(q.server(1)?));
        let flow = q.movement()?.flows.iter().find(|flow| (flow.from, flow.to) == ends);
        Ok(grouped(flow.map_or(0, |flow| flow.keys)))
    }),
    figure("receivers", |q| {
        let receivers: ServerSet = q.movement()?.flows.iter().filter_map(|it| it.to).collect();
        Ok(grouped(q.report.roster.iter().filter(|server| receivers.has(server.id)).count()))
    }),
    figure("copies", |q| Ok(grouped(q.movement()?.copies().unwrap_or(0)))),
    figure("needless", |q| Ok(grouped(q.report.between_bystanders(q.movement()?)))),
    figure("steps", |q| Ok(grouped(q.report.after.layout.placement.cost().steps.round() as u64))),
    figure("stored SERVER", |q| Ok(grouped(q.report.after.copies(q.server(0)?)))),
    figure("unserved", |q| Ok(grouped(q.report.after.load(None).keys))),
    figure("load SERVER", |q| Ok(grouped(q.report.after.load(q.server(0)?).keys))),
    figure("load% SERVER", |q| Ok(percent(q.report.after.portion(q.server(0)?)))),
    figure("traffic% SERVER", |q| Ok(q.of_hits(q.report.after.hits(q.server(0)?)))),
    figure("busiest", |q| Ok(q.report.name(Some(q.busiest()?.0)).to_owned())),
    figure("imbalance", |q| Ok(format!("{:.2}×", q.busiest()?.1))),
    figure("hottest", |q| Ok(q.report.after.keys.text(q.hottest()?.1))),
    figure("hottest%", |q| Ok(q.of_hits(q.hottest()?.0))),
    figure("position KEY", |q| Ok(grouped(q.report.after.layout.number(q.key())))),
    figure("owner KEY", |q| Ok(q.report.name(q.report.after.server_of(&q.args[0])).to_owned())),
    figure("vnode KEY", |q| Ok(q.report.after.layout.row(q.row()?).name.to_string())),
    figure("reached KEY", |q| q.place_of_point(q.row()?)),
    figure("probes KEY", |q| Ok(grouped(q.report.after.layout.explain(q.key()).probes.len()))),
    figure("holders KEY", |q| {
        q.row()?;
        let holders = q.report.after.layout.live_holders(q.key());
        let names: Vec<&str> = holders.into_iter().map(|id| q.report.name(id)).collect();
        Ok(listed(&names, 8, "server"))
    }),
    figure("scanned FROM TO", |q| Ok(grouped(q.scan()?.found))),
    figure("touched FROM TO", |q| Ok(grouped(q.scan()?.holders.len()))),
    figure("second", |q| Ok(grouped(q.outcome(None)?.seconds()))),
    figure("misses", |q| q.of_traffic("misses", None)),
    figure("peak", |q| q.of_traffic("peak", None)),
    figure("missing", |q| q.of_traffic("missing", None)),
    figure("overloaded", |q| q.of_traffic("overloaded", None)),
    figure("under SCHEME FIGURE", |q| {
        q.of_traffic(&q.args[1], Some(choice(&q.args[0], "scheme", SCHEMES)?))
    }),
    figure("requests SERVER", |q| {
        Ok(grouped(q.outcome(None)?.tally(q.report.server(q.server(0)?)).requests))
    }),
    figure("readable", |q| Ok(named(q.state.partition.readable()))),
    figure("lost", |q| Ok(named(&q.state.partition.lost()))),
    figure("refused", |q| {
        Ok(named(&q.state.partition.with_reply(Reply::Refused).collect::<Vec<_>>()))
    }),
];

const fn figure(usage: &'static str, value: fn(&Query) -> Result<String>) -> Figure {
    Figure { usage, value }
}

/// Replaces each `{figure}` in `text`. `{{` is a plain brace.
pub fn fill(text: &str, facts: Facts) -> Result<String> {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('{') {
        filled.push_str(before);
        if let Some(after) = after.strip_prefix('{') {
            filled.push('{');
            rest = after;
            continue;
        }
        // A key inside the figure may have braces of its own, as a Redis hash tag does.
        let mut depth = 1;
        let is_end = |character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        };
        let (figure, after) =
            after.split_once(is_end).context("a { is not closed; write {{ for a plain one")?;
        filled.push_str(&value(&figure_words(figure)?, facts)?);
        rest = after;
    }
    Ok(filled + rest)
}

/// An answer with its figures filled in. If its one figure is an amount of keys, that is kept too.
pub fn truth(text: &str, facts: Facts) -> Result<Truth> {
    const AMOUNTS: [&str; 7] =
        ["moved", "modulo", "flow", "unserved", "covered", "load", "scanned"];
    let mut truth = Truth { text: fill(text, facts)?, ..Truth::default() };
    let figure = text.split_once('{').and_then(|(_, rest)| rest.rsplit_once('}'));
    if let Some(Ok(mut words)) = figure.map(|(figure, _)| figure_words(figure))
        && let Some(name) = words.first_mut()
    {
        *name = name.trim_end_matches('%').to_lowercase();
        if AMOUNTS.contains(&name.as_str())
            && let Ok(count) = value(&words, facts)
        {
            truth.amount =
                Some((count.replace(',', "").parse()?, facts.state.scene.keys.len() as u64));
        }
    }
    Ok(truth)
}

fn figure_words(figure: &str) -> Result<Vec<String>> {
    Ok(words::split(figure)?.into_iter().map(|word| word.text).collect())
}

/// Checks a claim such as `moved% < 30` or `owner user:1 = A`.
pub fn check(claim: &[String], facts: Facts) -> Result<()> {
    let [figure @ .., relation, expected] = claim else {
        bail!("write `expect FIGURE = VALUE`, or with < or >")
    };
    let actual = value(figure, facts)?;
    let number = |text: &str| text.replace([',', '%', '×', '<', '>'], "").parse::<f64>().ok();
    let holds = match (relation.as_str(), number(&actual).zip(number(expected))) {
        ("=", numbers) => {
            actual == *expected
                || numbers.is_some_and(|(a, b)| a == b && !actual.starts_with(['<', '>']))
        }
        ("<", Some((actual, expected))) => actual < expected,
        (">", Some((actual, expected))) => actual > expected,
        ("<" | ">", None) => {
            bail!("{relation} needs numbers, not {} and {}", quoted(&actual), quoted(expected))
        }
        _ => bail!("{} is not =, < or >", quoted(relation)),
    };
    ensure!(holds, "expected {} {relation} {expected}, but it is {actual}", figure.join(" "));
    Ok(())
}

fn value(words: &[String], facts: Facts) -> Result<String> {
    let (name, args) = words.split_first().context("name a figure, such as {moved}")?;
    let word = |figure: &Figure| figure.usage.split(' ').next().unwrap_or_default();
    let unknown = || {
        anyhow!("unknown figure {}{}", quoted(name), did_you_mean(name, FIGURES.iter().map(word)))
    };
    let figure =
        FIGURES.iter().find(|it| word(it).eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
    ensure!(figure.usage.split(' ').count() == words.len(), "write {{{}}}", figure.usage);
    let report = &facts.reporter.report(&facts.state.scene);
    (figure.value)(&Query { state: facts.state, report, args })
}

struct Query<'a> {
    state: &'a State,
    report: &'a Report,
    args: &'a [String],
}

impl Query<'_> {
    fn movement(&self) -> Result<&Movement> {
        self.report.movement.as_ref().context("this figure needs a highlighted change")
    }

    fn server(&self, arg: usize) -> Result<ServerId> {
        let name = &self.args[arg];
        let server = self.report.roster.iter().find(|server| *server.name == **name);
        Ok(server.with_context(|| format!("there is no server {}", quoted(name)))?.id)
    }

    fn ends(&self) -> Result<&[u64]> {
        let ends = self.report.after.layout.arcs().map(|map| map.arcs.ends());
        ends.filter(|ends| !ends.is_empty()).context("this figure needs arcs")
    }

    fn place_of_point(&self, index: usize) -> Result<String> {
        Ok(grouped(self.report.after.layout.space.number(self.ends()?[index])))
    }

    fn key(&self) -> Key<'_> {
        self.report.after.key_named(&self.args[0])
    }

    fn row(&self) -> Result<usize> {
        self.report.after.layout.explain(self.key()).row.context("this figure needs servers")
    }

    fn scan(&self) -> Result<std::sync::Arc<Scan>> {
        check_order(&self.args[0], &self.args[1])?;
        Ok(report::scan(self.report, &self.args[0], &self.args[1]))
    }

    fn busiest(&self) -> Result<(ServerId, f64)> {
        self.report.after.busiest().context("this figure needs servers")
    }

    fn hottest(&self) -> Result<(u64, u32)> {
        report::top(self.report, 1).keys.first().copied().context("this figure needs keys")
    }

    fn outcome(&self, scheme: Option<&'static Scheme>) -> Result<std::sync::Arc<Outcome>> {
        ensure!(self.state.traffic.timeline.seconds > 0, "this figure needs a `run` before it");
        self.state.traffic.outcome(scheme)
    }

    fn of_traffic(&self, figure: &str, scheme: Option<&'static Scheme>) -> Result<String> {
        let outcome = self.outcome(scheme)?;
        Ok(match choice(figure, "figure", &["misses", "peak", "missing", "overloaded"])? {
            "misses" => grouped(outcome.all_misses()),
            "peak" => grouped(outcome.peak()),
            "missing" => grouped(outcome.total.misses),
            _ => grouped(outcome.seconds_over(self.state.traffic.database)),
        })
    }

    fn of_keys(&self, count: usize) -> String {
        percent(self.report.fraction_of_keys(count))
    }

    fn of_hits(&self, hits: u64) -> String {
        percent(self.report.after.share_of_hits(hits))
    }
}
