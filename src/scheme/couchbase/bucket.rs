//! Reads a bucket's JSON configuration.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};

use serde::Deserialize;
use serde_json::Value;

use super::lookup::{MOST, VBUCKETS};
use super::map::VBucketMap;
use super::rebalance::Grid;
use crate::limits;
use crate::scheme::interface::{ClusterFile, Table};
use crate::scheme::settings::Settings;
use crate::servers::Servers;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a bucket with a vBucketServerMap")]
struct Bucket {
    node_locator: Option<String>,
    v_bucket_server_map: Option<ServerMap>,
    #[serde(default)]
    nodes_ext: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a vBucketServerMap")]
struct ServerMap {
    hash_algorithm: Option<String>,
    num_replicas: Option<u8>,
    server_list: Vec<String>,
    v_bucket_map: Vec<Vec<i64>>,
}

pub fn load(
    file: ClusterFile,
    servers: &mut Servers,
    settings: &mut Settings,
) -> Result<Option<Arc<dyn Table>>> {
    let text = file.whole()?;
    let most_servers = limits::SERVERS.most as usize;
    let bucket = Bucket::deserialize(last_bucket(text)?).map_err(not_json)?;
    let Some(map) = bucket.v_bucket_server_map else {
        return Err(error(
            "vBucketServerMap",
            match bucket.node_locator.as_deref() {
                Some("ketama") => {
                    "a memcached bucket has no vBuckets; its clients use ketama".into()
                }
                _ => "it is missing; ask for /pools/default/buckets/NAME".into(),
            },
        ));
    };
    let ServerMap { hash_algorithm, num_replicas, server_list, v_bucket_map: rows } = map;
    let names = with_tls_ports(server_list, &bucket.nodes_ext);
    let first_width = rows.first().map_or(1, Vec::len).max(1);
    let width = num_replicas.map_or(first_width, |replicas| usize::from(replicas) + 1);

    if let Some(other) = hash_algorithm.filter(|name| !name.eq_ignore_ascii_case("CRC")) {
        return Err(error("hashAlgorithm", format!("`{other}` is not CRC")));
    }
    if !(1..=most_servers).contains(&names.len()) {
        return Err(error(
            "serverList",
            format!("it has {} servers, not 1 to {most_servers}", names.len()),
        ));
    }
    let mut seen = HashSet::new();
    if let Some(repeat) = names.iter().find(|name| !seen.insert(*name)) {
        return Err(error("serverList", format!("{repeat} is listed twice")));
    }
    if !(1..=MOST.most as usize).contains(&rows.len()) {
        return Err(error(
            "vBucketMap",
            format!("it has {} rows, not 1 to {}", rows.len(), MOST.most),
        ));
    }

    limits::REPLICAS.check(width as u64)?;
    servers.replace_all(&names)?;
    let mut cells = Vec::new();
    for (vbucket, row) in rows.iter().enumerate() {
        let error = |cause| error(&format!("vBucketMap row {vbucket}"), cause);
        if row.len() != width {
            return Err(error(format!("it has {} entries, not {width}", row.len())));
        }
        for (copy, &index) in row.iter().enumerate() {
            cells.push(match usize::try_from(index) {
                _ if index == -1 => None,
                _ if row[..copy].contains(&index) => {
                    return Err(error(format!("server {index} is in it twice")));
                }
                Ok(index) if index < names.len() => Some(servers.ids()[index]),
                _ => {
                    return Err(error(format!(
                        "index {index} is outside the {} servers of serverList",
                        names.len()
                    )));
                }
            });
        }
    }
    settings.replicas = width as u32;
    settings.set(&VBUCKETS, rows.len() as u32);
    Ok(Some(Arc::new(VBucketMap { grid: Grid { width, cells }, generated: false })))
}

/// The streaming API sends one configuration after another, and the list of buckets is an array.
/// A paste may have a command line and headers above it, and a prompt below.
fn last_bucket(text: &str) -> Result<Value> {
    let starts_json = |text: &str| {
        let text = text.trim_start();
        text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
    };
    let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let mut line_starts = line_starts.filter(|&at| !text[at..].starts_with('\n'));
    let start = line_starts.find(|&at| starts_json(&text[at..])).unwrap_or(0);
    // Blank lines stand in for the rest, so that errors give the right line.
    let json = "\n".repeat(text[..start].lines().count()) + &text[start..];
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<Value>();
    let mut last = Value::Null;
    while let Some(value) = values.next() {
        last = value.map_err(not_json)?;
        if !starts_json(&json[values.byte_offset()..]) {
            break;
        }
    }
    match last {
        Value::Array(mut buckets) if buckets.len() == 1 => Ok(buckets.remove(0)),
        Value::Array(buckets) if buckets.len() > 1 => {
            let names: Vec<_> =
                buckets.iter().filter_map(|bucket| bucket["name"].as_str()).collect();
            let cause =
                format!("ask for one of {} with /pools/default/buckets/NAME", names.join(", "));
            Err(error(&format!("{} buckets", buckets.len()), cause))
        }
        bucket => Ok(bucket),
    }
}

/// A cluster that takes only TLS lists its servers with port 0, and their real ports elsewhere.
fn with_tls_ports(mut names: Vec<String>, nodes: &[Value]) -> Vec<String> {
    let ports = nodes.iter().filter_map(|node| node["services"]["kvSSL"].as_u64());
    for (name, port) in names.iter_mut().zip(ports) {
        if let Some(host) = name.strip_suffix(":0") {
            *name = format!("{host}:{port}");
        }
    }
    names
}

fn not_json(json: serde_json::Error) -> Error {
    error("not a bucket's JSON", json.to_string())
}

fn error(place: &str, cause: String) -> Error {
    anyhow!("{place}: {cause}")
}
