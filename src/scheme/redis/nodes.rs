//! Reads the reply to `CLUSTER NODES`.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::lookup::SLOTS;
use super::slots::Slots;
use crate::limits;
use crate::scheme::interface::{ClusterFile, Follower, Table};
use crate::scheme::settings::Settings;
use crate::servers::{ServerId, Servers};

struct Node<'a> {
    line: usize,
    id: &'a str,
    name: String,
    failed: bool,
    /// Flagged `fail?`: out of reach of the node that was asked, but not yet voted down.
    suspected: bool,
    master: Option<&'a str>,
    slots: Vec<RangeInclusive<usize>>,
}

pub fn load(
    file: ClusterFile,
    servers: &mut Servers,
    _: &mut Settings,
) -> Result<Option<Arc<dyn Table>>> {
    let mut nodes = Vec::new();
    let lines: Vec<(&str, usize)> = file.whole()?.lines().map(str::trim).zip(1..).collect();
    // A paste may start with a prompt, the command and its warnings.
    let first = lines.iter().position(|(text, _)| is_about_a_node(text)).unwrap_or(0);
    for &(text, line) in lines[first..].iter().filter(|(text, _)| !is_aside(text)) {
        let place = || format!("line {line}");
        nodes.extend(parse_node(text, line).with_context(place)?);
        limits::SERVERS.check(nodes.len() as u64).with_context(place)?;
    }
    ensure!(!nodes.is_empty(), "line 1: no nodes; expected the output of CLUSTER NODES");
    name_apart(&mut nodes);
    servers.replace_all(&nodes.iter().map(|node| &node.name).collect::<Vec<_>>())?;
    let ids: HashMap<&str, ServerId> =
        nodes.iter().map(|node| node.id).zip(servers.ids().iter().copied()).collect();
    let mut lines_by_id = HashMap::new();
    let mut slots = Slots { owners: vec![None; SLOTS], followers: Vec::new() };
    for (node @ Node { line, id, .. }, &server) in nodes.iter().zip(servers.ids()) {
        if let Some(first) = lines_by_id.insert(id, line) {
            bail!("line {line}: the node {id} is on line {first} too");
        }
        if let Some(master) = node.master {
            let unknown = || format!("line {line}: its master {master} is not in the file");
            let master = *ids.get(master).with_context(unknown)?;
            slots.followers.push(Follower { replica: server, master });
        }
        for slot in node.slots.iter().cloned().flatten() {
            if let Some(other) = slots.owners[slot].replace(server) {
                bail!("line {line}: slot {slot} already belongs to {}", servers[other].name);
            }
        }
    }

    // A minority cannot vote anyone down, so it sees only `fail?`, and it stops serving.
    let masters = || nodes.iter().filter(|node| !node.slots.is_empty());
    let is_minority =
        masters().filter(|node| node.failed || node.suspected).count() * 2 >= masters().count();
    let is_down = |node: &Node| node.failed || (node.suspected && is_minority);
    for node in nodes.iter().filter(|node| is_down(node)) {
        servers.update(&node.name, |server| server.down = true)?;
    }
    Ok(Some(Arc::new(slots)))
}

/// Reads `7` or `0-5460`.
fn parse_slots(item: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last && last < SLOTS => Ok(first..=last),
        _ => bail!("`{item}` is not a slot or a range of slots within 0-16383"),
    }
}

fn is_about_a_node(line: &str) -> bool {
    let mut fields = line.split_whitespace();
    let has_id =
        fields.next().is_some_and(|id| id.len() >= 20 && id.chars().all(|c| c.is_ascii_hexdigit()));
    has_id || fields.any(|field| matches!(field, "connected" | "disconnected"))
}

/// A blank line, a prompt, the end of a code block, or the variables that end a nodes.conf file.
fn is_aside(line: &str) -> bool {
    let has_prompt =
        line.split_whitespace().take(3).any(|word| word.ends_with(['>', '$', '#', '%']));
    !is_about_a_node(line)
        && (line.is_empty() || has_prompt || line.starts_with("vars ") || line.starts_with("```"))
}

/// Nodes go by address, but only their ids are sure to differ.
fn name_apart(nodes: &mut [Node]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    nodes.iter().for_each(|node| *uses.entry(node.name.clone()).or_default() += 1);
    let starts =
        |length| nodes.iter().map(|node| node.id.get(..length)).collect::<HashSet<_>>().len();
    let length = (6..40).find(|&length| starts(length) == nodes.len()).unwrap_or(40);
    for node in nodes.iter_mut().filter(|node| uses[&node.name] > 1) {
        node.name = format!("{}/{}", node.name, node.id.get(..length).unwrap_or(node.id));
    }
}

/// Gives nothing for a node that has not joined yet, or that is only a memory without an address.
fn parse_node(text: &str, line: usize) -> Result<Option<Node<'_>>> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let &[id, address, flags, master, _ping, _pong, _epoch, link, ref items @ ..] = &fields[..]
    else {
        bail!("a CLUSTER NODES line has at least 8 fields, and this has {}", fields.len());
    };
    let name = address.split(['@', ',']).next().unwrap_or(address);
    let has_port = name.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    ensure!(has_port, "`{address}` is not an ip:port address");
    let is_link = matches!(link, "connected" | "disconnected");
    ensure!(is_link, "field 8 is `{link}`, not connected or disconnected");
    let has_flag = |wanted: &str| flags.split(',').any(|flag| flag == wanted);
    // Slots in brackets are on their way, and still belong to whoever lists them plainly.
    let settled = items.iter().filter(|item| !(item.starts_with('[') && item.ends_with(']')));
    let slots: Vec<_> = settled.map(|item| parse_slots(item)).collect::<Result<_>>()?;
    let master = Some(master).filter(|&master| master != "-");
    ensure!(master.is_none() || slots.is_empty(), "a replica cannot hold slots");
    let is_member = !slots.is_empty() || !(has_flag("handshake") || has_flag("noaddr"));
    Ok(is_member.then(|| Node {
        line,
        id,
        name: name.into(),
        failed: has_flag("fail"),
        suspected: has_flag("fail?"),
        master,
        slots,
    }))
}
