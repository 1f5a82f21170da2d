//! The figures that narration names in braces, such as `{moved}` or `{owner user:1}`.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Truth;
use crate::scene::Session;
use crate::scene::analysis::{Analysis, Fate, Movement};
use crate::scene::durability::{Reply, named};
use crate::scene::language::words;
use crate::scheme::ServerId;
use crate::text::{did_you_mean, fraction, grouped, listed, percent, quoted};

pub struct Figure {
    pub usage: &'static str,
    value: fn(&Query) -> Result<String>,
}

pub static FIGURES: &[Figure] = &[
    figure("keys", |q| Ok(grouped(q.analysis.key_count()))),
    figure("servers", |q| Ok(grouped(q.analysis.after.cluster.servers.len()))),
    figure("vnodes", |q| Ok(grouped(q.analysis.after.cluster.settings.vnodes))),
    figure("points", |q| Ok(grouped(q.ends()?.len()))),
    figure("positions", |q| Ok(grouped(q.ends()?.chunk_by(PartialEq::eq).count()))),
    figure("lowest", |q| Ok(grouped(q.analysis.after.layout.placer.number(q.ends()?[0])))),
    figure("highest", |q| Ok(grouped(q.analysis.after.layout.placer.number(q.ends()?[q.ends()?.len() - 1])))),
    figure("moved", |q| Ok(grouped(q.movement()?.with_another_server()))),
    figure("moved%", |q| Ok(q.of_keys(q.movement()?.with_another_server()))),
    figure("covered", |q| Ok(grouped(q.movement()?.count(Fate::Covered)))),
    figure("modulo", |q| Ok(grouped(q.movement()?.moved_modulo()))),
    figure("modulo%", |q| Ok(q.of_keys(q.movement()?.moved_modulo()))),
    figure("fair%", |q| Ok(percent(q.movement()?.fair_share))),
    figure("flow FROM TO", |q| {
        let ends = (Some(q.server(0)?), Some(q.server(1)?));
        Ok(grouped(
            q.movement()?.flows.iter().find(|flow| (flow.from, flow.to) == ends).map_or(0, |flow| flow.keys),
        ))
    }),
    figure("receivers", |q| {
        Ok(grouped(
            q.movement()?.flows.iter().filter_map(|flow| flow.to).collect::<foldhash::HashSet<_>>().len(),
        ))
    }),
    figure("copies", |q| Ok(grouped(q.movement()?.copies().unwrap_or(0)))),
    figure("unserved", |q| Ok(grouped(q.analysis.after.unserved.keys))),
    figure("load SERVER", |q| Ok(grouped(q.analysis.after.load(q.server(0)?).keys))),
    figure("load% SERVER", |q| Ok(percent(q.analysis.after.portion(q.server(0)?)))),
    figure("traffic% SERVER", |q| Ok(q.of_hits(q.analysis.after.hits(q.server(0)?)))),
    figure("busiest", |q| Ok(q.analysis.name(Some(q.busiest()?.0)).to_owned())),
    figure("imbalance", |q| Ok(format!("{:.2}×", q.busiest()?.1))),
    figure("hottest", |q| Ok(q.analysis.after.keys.keys.text(q.hottest()?.1))),
    figure("hottest%", |q| Ok(q.of_hits(q.hottest()?.0))),
    figure("position KEY", |q| Ok(grouped(q.analysis.after.layout.locate(&q.args[0]).number))),
    figure("owner KEY", |q| Ok(q.analysis.name(q.analysis.after.server_of(&q.args[0])).to_owned())),
    figure("vnode KEY", |q| Ok(q.analysis.point_name(&q.analysis.after, q.row()?))),
    figure("probes KEY", |q| Ok(grouped(q.analysis.explain(&q.analysis.after, &q.args[0]).probes.len()))),
    figure("holders KEY", |q| {
        let names: Vec<&str> =
            q.analysis.after.layout.live_copies(Some(q.row()?)).map(|id| q.analysis.name(Some(id))).collect();
        Ok(listed(&names, 8, "server"))
    }),
    figure("scanned FROM TO", |q| Ok(grouped(q.scan()?.found.len()))),
    figure("touched FROM TO", |q| Ok(grouped(q.scan()?.holders.len()))),
    figure("readable", |q| Ok(named(q.session.scene().partition.readable()))),
    figure("lost", |q| Ok(named(&q.session.scene().partition.lost()))),
    figure("refused", |q| {
        Ok(named(&q.session.scene().partition.with_reply(Reply::Refused).collect::<Vec<_>>()))
    }),
];

const fn figure(usage: &'static str, value: fn(&Query) -> Result<String>) -> Figure {
    Figure { usage, value }
}

/// Replaces each `{figure}` in `text`. `{{` is a plain brace.
pub fn fill(text: &str, session: &Session) -> Result<String> {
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
        filled.push_str(&value(&figure_words(figure)?, session)?);
        rest = after;
    }
    Ok(filled + rest)
}

/// An answer with its figures filled in. If its one figure is an amount of keys, that is kept too.
pub fn truth(text: &str, session: &Session) -> Result<Truth> {
    const AMOUNTS: [&str; 7] = ["moved", "modulo", "flow", "unserved", "covered", "load", "scanned"];
    let mut truth = Truth { text: fill(text, session)?, amount: None };
    let figure = text.split_once('{').and_then(|(_, rest)| rest.rsplit_once('}'));
    if let Some(Ok(mut words)) = figure.map(|(figure, _)| figure_words(figure))
        && let Some(name) = words.first_mut()
    {
        *name = name.trim_end_matches('%').to_lowercase();
        if AMOUNTS.contains(&name.as_str())
            && let Ok(count) = value(&words, session)
        {
            truth.amount = Some((count.replace(',', "").parse()?, session.scene().keys.len() as u64));
        }
    }
    Ok(truth)
}

fn figure_words(figure: &str) -> Result<Vec<String>> {
    Ok(words::split(figure)?.into_iter().map(|word| word.text).collect())
}

/// Checks a claim such as `moved% < 30` or `owner user:1 = A`.
pub fn check(claim: &[String], session: &Session) -> Result<()> {
    let [figure @ .., relation, expected] = claim else {
        bail!("write `expect FIGURE = VALUE`, or with < or >")
    };
    let actual = value(figure, session)?;
    let number = |text: &str| text.replace([',', '%', '×', '<', '>'], "").parse::<f64>().ok();
    let holds = match (relation.as_str(), number(&actual).zip(number(expected))) {
        ("=", numbers) => {
            actual == *expected || numbers.is_some_and(|(a, b)| a == b && !actual.starts_with(['<', '>']))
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

fn value(words: &[String], session: &Session) -> Result<String> {
    let (name, args) = words.split_first().context("name a figure, such as {moved}")?;
    let word = |figure: &Figure| figure.usage.split(' ').next().unwrap_or_default();
    let unknown =
        || anyhow!("unknown figure {}{}", quoted(name), did_you_mean(name, FIGURES.iter().map(word)));
    let figure = FIGURES.iter().find(|figure| word(figure).eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
    ensure!(figure.usage.split(' ').count() == words.len(), "write {{{}}}", figure.usage);
    (figure.value)(&Query { session, analysis: &session.analysis(), args })
}

struct Query<'a> {
    session: &'a Session,
    analysis: &'a Analysis,
    args: &'a [String],
}

impl Query<'_> {
    fn movement(&self) -> Result<&Movement> {
        self.analysis.movement.as_ref().context("this figure needs a highlighted change")
    }

    fn server(&self, arg: usize) -> Result<ServerId> {
        let name = &self.args[arg];
        let server = self.analysis.roster.iter().find(|server| *server.name == **name);
        Ok(server.with_context(|| format!("there is no server {}", quoted(name)))?.id)
    }

    fn ends(&self) -> Result<&[u64]> {
        let ends = self.analysis.after.layout.arcs.as_ref().map(|arcs| arcs.ends());
        ends.filter(|ends| !ends.is_empty()).context("this figure needs arcs")
    }

    fn row(&self) -> Result<usize> {
        self.analysis.after.layout.locate(&self.args[0]).row.context("this figure needs servers")
    }

    fn scan(&self) -> Result<std::sync::Arc<crate::scene::analysis::Scan>> {
        let [from, to] = [&self.args[0], &self.args[1]];
        ensure!(from <= to, "{} sorts after {}", quoted(from), quoted(to));
        Ok(self.analysis.scan(from, to))
    }

    fn busiest(&self) -> Result<(ServerId, f64)> {
        self.analysis.after.busiest().context("this figure needs servers")
    }

    fn hottest(&self) -> Result<(u64, u32)> {
        self.analysis.top(1).keys.first().copied().context("this figure needs keys")
    }

    fn of_keys(&self, count: usize) -> String {
        percent(self.analysis.fraction_of_keys(count))
    }

    fn of_hits(&self, hits: u64) -> String {
        percent(fraction(hits, self.analysis.after.total_hits()))
    }
}
