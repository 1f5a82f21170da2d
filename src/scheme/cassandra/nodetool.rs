//! Reads what `nodetool ring` prints: a row for each token, under each data centre's name.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::scheme::interface::{ClusterFile, Table};
use crate::scheme::settings::Settings;
use crate::servers::Servers;
use crate::text::{listed, quoted};

const STATES: [&str; 4] = ["normal", "leaving", "moving", "joining"];

#[derive(Default)]
struct DataCentre<'a> {
    name: &'a str,
    rows: Vec<TokenRow<'a>>,
    /// The last token, which nodetool also prints above the first row to show the wrap.
    closing_token: Option<i64>,
}

struct TokenRow<'a> {
    line: usize,
    address: &'a str,
    rack: &'a str,
    is_down: bool,
    /// It lists its tokens, but does not hold their rows yet.
    is_joining: bool,
    token: i64,
}

pub fn load(
    file: ClusterFile,
    servers: &mut Servers,
    _: &mut Settings,
) -> Result<Option<Arc<dyn Table>>> {
    let DataCentre { mut rows, closing_token, .. } = choose(read(file.text)?, file.data_centre)?;
    if let Some(closing) = closing_token.filter(|&it| rows.iter().all(|row| row.token != it)) {
        bail!("the output is cut short: no row has its last token, {closing}");
    }
    rows.retain(|row| !row.is_joining);
    ensure!(!rows.is_empty(), "every node is still joining");
    rows.sort_by_key(|row| (row.address.parse::<IpAddr>().ok(), row.address));
    let nodes = || rows.chunk_by(|a, b| a.address == b.address);
    servers.replace_all(&nodes().map(|rows| rows[0].address).collect::<Vec<_>>())?;
    for rows in nodes() {
        let TokenRow { line, address, rack, is_down, .. } = rows[0];
        if let Some(other) = rows.iter().find(|row| row.rack != rack) {
            bail!("line {}: {address} is in {} on line {line}", other.line, quoted(rack));
        }
        let place = || format!("line {line}");
        servers.set_zone(address, Some(rack)).with_context(place)?;
        let updated = servers.update(address, |server| {
            server.tokens = rows.iter().map(|row| row.token).collect();
            server.down = is_down;
        });
        updated.with_context(place)?;
    }
    Ok(None)
}

/// Passes over prompts, headings, notes and warnings.
fn read(text: &str) -> Result<Vec<DataCentre<'_>>> {
    let mut centres = vec![DataCentre::default()];
    for (text, line) in text.lines().zip(1..) {
        // A mail or a chat quotes with `>`.
        let text = text.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
        let words: Vec<&str> = text.split_whitespace().collect();
        let centre = centres.last_mut().expect("there is one from the start");
        match text.split_once(':') {
            Some((label, name)) if label.eq_ignore_ascii_case("datacenter") => {
                centres.push(DataCentre { name: name.trim(), ..DataCentre::default() });
            }
            _ if is_row(&words) => {
                centre.rows.push(row(&words, line).with_context(|| format!("line {line}"))?);
            }
            _ if centre.rows.is_empty() => {
                centre.closing_token = text.trim().parse().ok().or(centre.closing_token);
            }
            _ => {}
        }
    }
    centres.retain(|centre| !centre.rows.is_empty());
    Ok(centres)
}

fn choose<'a>(mut centres: Vec<DataCentre<'a>>, wanted: Option<&str>) -> Result<DataCentre<'a>> {
    ensure!(!centres.is_empty(), "no tokens; expected the output of `nodetool ring`");
    let names: Vec<String> = centres.iter().map(|centre| quoted(centre.name)).collect();
    let names = listed(&names, 20, "data centre");
    centres.retain(|centre| wanted.is_none_or(|name| centre.name.eq_ignore_ascii_case(name)));
    let Some(centre) = centres.pop() else {
        bail!("there is no data centre {}, only {names}", quoted(wanted.unwrap_or_default()));
    };
    ensure!(
        centres.iter().all(|other| other.name == centre.name),
        "there are several data centres, {names}; \
         choose one with --datacenter NAME, or `cluster FILE NAME`"
    );
    ensure!(centres.is_empty(), "the data centre {} is there twice", quoted(centre.name));
    Ok(centre)
}

/// Either sign is enough, so that a damaged row is refused and not passed over.
fn is_row(words: &[&str]) -> bool {
    let has_address = words.first().is_some_and(|word| word.parse::<IpAddr>().is_ok());
    let has_status = |pair: &[&str]| is_state(pair[1]) && split_status(pair[0]).is_some();
    has_address || words.windows(2).any(has_status)
}

fn is_state(word: &str) -> bool {
    STATES.iter().any(|state| state.eq_ignore_ascii_case(word))
}

/// What precedes the status in a word, and whether it says down. A long rack runs into it.
fn split_status(word: &str) -> Option<(&str, bool)> {
    ["up", "down", "?"].into_iter().find_map(|status| {
        let (before, end) = word.split_at_checked(word.len().checked_sub(status.len())?)?;
        end.eq_ignore_ascii_case(status).then_some((before, status == "down"))
    })
}

fn row<'a>(words: &[&'a str], line: usize) -> Result<TokenRow<'a>> {
    const SHAPE: &str = "a row has an address, rack, status, state, load, share and token";
    let state = words.iter().rposition(|word| is_state(word)).context(SHAPE)?;
    let (status, before) = words[..state].split_last().context(SHAPE)?;
    let (address, rack, is_down) = match (before, split_status(status).context(SHAPE)?) {
        (&[address, rack], ("", is_down)) => (address, rack, is_down),
        (&[address], (rack, is_down)) if !rack.is_empty() => (address, rack, is_down),
        _ => bail!(SHAPE),
    };
    let last = words[words.len() - 1];
    let token = last.parse().ok().with_context(|| {
        format!("the row ends in {}, which is not a Murmur3 token; was it wrapped?", quoted(last))
    })?;
    let is_joining = words[state].eq_ignore_ascii_case("joining");
    Ok(TokenRow { line, address, rack, is_down, is_joining, token })
}
