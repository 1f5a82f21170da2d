//! Reads the reply to `CLUSTER NODES`.

use std::collections::HashMap;

use super::{Follower, SLOTS, Slots, parse_slots};
use crate::scheme::{Cluster, ClusterError, ServerId, Table};

struct Node<'a> {
    line: usize,
    id: &'a str,
    name: &'a str,
    failed: bool,
    master: Option<&'a str>,
    slots: Vec<&'a str>,
}

pub fn parse_nodes(text: &str, most_servers: usize) -> Result<Cluster, ClusterError> {
    let mut nodes = Vec::new();
    // A nodes.conf file ends in a line of variables.
    for (text, line) in
        text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty() && !text.starts_with("vars "))
    {
        nodes.extend(parse_node(text, line)?);
        if nodes.len() > most_servers {
            return Err(error(line, format!("the limit is {most_servers} servers")));
        }
    }
    if nodes.is_empty() {
        return Err(error(1, "no nodes; expected the output of CLUSTER NODES".into()));
    }

    let ids: HashMap<&str, ServerId> =
        nodes.iter().enumerate().map(|(at, node)| (node.id, ServerId::new(at))).collect();
    let mut lines_by_name = HashMap::new();
    let mut slots = Slots { owners: vec![None; SLOTS], followers: Vec::new() };
    for (at, node) in nodes.iter().enumerate() {
        let server = ServerId::new(at);
        if let Some(first) = lines_by_name.insert(node.name, node.line) {
            return Err(error(node.line, format!("{} is on line {first} too", node.name)));
        }
        if let Some(master) = node.master {
            let unknown = || error(node.line, format!("its master {master} is not in the file"));
            slots.followers.push(Follower { replica: server, master: *ids.get(master).ok_or_else(unknown)? });
        }
        for item in &node.slots {
            let malformed =
                || error(node.line, format!("`{item}` is not a slot or a range of slots within 0-16383"));
            for slot in parse_slots(item).ok_or_else(malformed)? {
                if let Some(other) = slots.owners[slot].replace(server) {
                    return Err(error(
                        node.line,
                        format!("slot {slot} already belongs to {}", nodes[other.index()].name),
                    ));
                }
            }
        }
    }
    Ok(Cluster {
        names: nodes.iter().map(|node| node.name.to_owned()).collect(),
        down: (0..nodes.len()).filter(|&at| nodes[at].failed).map(ServerId::new).collect(),
        table: Table::Slots(slots.into()),
    })
}

/// Gives nothing for a node that has not joined yet, or that is only a memory without an address.
fn parse_node(text: &str, line: usize) -> Result<Option<Node<'_>>, ClusterError> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let &[id, address, flags, master, _ping, _pong, _epoch, link, ref items @ ..] = &fields[..] else {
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
    let slots: Vec<&str> =
        items.iter().copied().filter(|item| !(item.starts_with('[') && item.ends_with(']'))).collect();
    let master = Some(master).filter(|&master| master != "-");
    if master.is_some() && !slots.is_empty() {
        return Err(error(line, "a replica cannot hold slots".into()));
    }
    let is_member = !slots.is_empty() || !(has_flag("handshake") || has_flag("noaddr"));
    Ok(is_member.then(|| Node { line, id, name, failed: has_flag("fail"), master, slots }))
}

fn error(line: usize, cause: String) -> ClusterError {
    ClusterError { place: format!("line {line}"), cause }
}
