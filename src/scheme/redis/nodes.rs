//! Reads the reply to `CLUSTER NODES`.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};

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
    slots: Vec<&'a str>,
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
        nodes.extend(parse_node(text, line)?);
        limits::SERVERS
            .check(nodes.len() as u64)
            .map_err(|limit| error(line, limit.to_string()))?;
    }
    if nodes.is_empty() {
        return Err(error(1, "no nodes; expected the output of CLUSTER NODES".into()));
    }

    name_apart(&mut nodes);
    servers.replace_all(&nodes.iter().map(|node| &node.name).collect::<Vec<_>>())?;
    let ids: HashMap<&str, ServerId> =
        nodes.iter().map(|node| node.id).zip(servers.ids().iter().copied()).collect();
    let mut lines_by_id = HashMap::new();
    let mut slots = Slots { owners: vec![None; SLOTS], followers: Vec::new() };
    for (node, &server) in nodes.iter().zip(servers.ids()) {
        if let Some(first) = lines_by_id.insert(node.id, node.line) {
            return Err(error(node.line, format!("the node {} is on line {first} too", node.id)));
        }
        if let Some(master) = node.master {
            let unknown = || error(node.line, format!("its master {master} is not in the file"));
            slots
                .followers
                .push(Follower { replica: server, master: *ids.get(master).ok_or_else(unknown)? });
        }
        for item in &node.slots {
            let malformed = || {
                error(
                    node.line,
                    format!("`{item}` is not a slot or a range of slots within 0-16383"),
                )
            };
            for slot in parse_slots(item).ok_or_else(malformed)? {
                if let Some(other) = slots.owners[slot].replace(server) {
                    return Err(error(
                        node.line,
                        format!("slot {slot} already belongs to {}", servers[other].name),
                    ));
                }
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
fn parse_slots(item: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    let slots = first.parse().ok()?..=last.parse().ok()?;
    (!slots.is_empty() && *slots.end() < SLOTS).then_some(slots)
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
        return Err(error(
            line,
            format!("a CLUSTER NODES line has at least 8 fields, and this has {}", fields.len()),
        ));
    };
    let name = address.split(['@', ',']).next().unwrap_or(address);
    if name.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_err()) {
        return Err(error(line, format!("`{address}` is not an ip:port address")));
    }
    if !matches!(link, "connected" | "disconnected") {
        return Err(error(line, format!("field 8 is `{link}`, not connected or disconnected")));
    }
    let has_flag = |wanted: &str| flags.split(',').any(|flag| flag == wanted);
    // Slots in brackets are on their way, and still belong to whoever lists them plainly.
    let slots: Vec<&str> = items
        .iter()
        .copied()
        .filter(|item| !(item.starts_with('[') && item.ends_with(']')))
        .collect();
    let master = Some(master).filter(|&master| master != "-");
    if master.is_some() && !slots.is_empty() {
        return Err(error(line, "a replica cannot hold slots".into()));
    }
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

fn error(line: usize, cause: String) -> Error {
    anyhow!("line {line}: {cause}")
}
