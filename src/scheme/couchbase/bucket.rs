//! Reads a bucket's JSON configuration.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use serde::Deserialize;
use serde_json::Value;

use super::lookup::{MOST, VBUCKETS};
use super::map::VBucketMap;
use super::rebalance::CopyGrid;
use crate::limits;
use crate::scheme::interface::{ClusterFile, Table};
use crate::scheme::settings::Settings;
use crate::servers::{ServerId, Servers};
use crate::text::Limit;

const NOT_JSON: &str = "not a bucket's JSON";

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
    let bucket = Bucket::deserialize(last_bucket(file.whole()?)?).context(NOT_JSON)?;
    let map = bucket.v_bucket_server_map.context(match bucket.node_locator.as_deref() {
        Some("ketama") => "a memcached bucket has no vBuckets; its clients use ketama",
        _ => "it is missing; ask for /pools/default/buckets/NAME",
    });
    let map = map.context("vBucketServerMap")?;
    let ServerMap { hash_algorithm, num_replicas, server_list, v_bucket_map: rows } = map;
    let names = with_tls_ports(server_list, &bucket.nodes_ext);
    let first_width = rows.first().map_or(1, Vec::len).max(1);
    let width = num_replicas.map_or(first_width, |replicas| usize::from(replicas) + 1);

    if let Some(other) = hash_algorithm.filter(|name| !name.eq_ignore_ascii_case("CRC")) {
        bail!("hashAlgorithm: `{other}` is not CRC");
    }
    check_length("serverList", names.len(), "servers", &limits::SERVERS)?;
    let mut seen = HashSet::new();
    if let Some(repeat) = names.iter().find(|name| !seen.insert(*name)) {
        bail!("serverList: {repeat} is listed twice");
    }
    check_length("vBucketMap", rows.len(), "rows", &MOST)?;
    limits::REPLICAS.check(width as u64)?;
    servers.replace_all(&names)?;
    let mut cells = Vec::new();
    for (vbucket, row) in rows.iter().enumerate() {
        let place = || format!("vBucketMap row {vbucket}");
        cells.extend(read_row(row, width, servers.ids()).with_context(place)?);
    }
    settings.replicas = width as u32;
    settings.set(&VBUCKETS, rows.len() as u32);
    Ok(Some(Arc::new(VBucketMap { grid: CopyGrid { width, cells }, generated: false })))
}

fn check_length(list: &str, length: usize, of: &str, Limit { most, .. }: &Limit) -> Result<()> {
    ensure!(
        (1..=*most).contains(&(length as u64)),
        "{list}: it has {length} {of}, not 1 to {most}"
    );
    Ok(())
}

/// A row holds indexes into the list of servers, and -1 for none.
fn read_row(row: &[i64], width: usize, servers: &[ServerId]) -> Result<Vec<Option<ServerId>>> {
    ensure!(row.len() == width, "it has {} entries, not {width}", row.len());
    let server = |(copy, &index): (usize, &i64)| match usize::try_from(index) {
        _ if index == -1 => Ok(None),
        _ if row[..copy].contains(&index) => bail!("server {index} is in it twice"),
        Ok(index) if index < servers.len() => Ok(Some(servers[index])),
        _ => bail!("index {index} is outside the {} servers of serverList", servers.len()),
    };
    row.iter().enumerate().map(server).collect()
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
        last = value.context(NOT_JSON)?;
        if !starts_json(&json[values.byte_offset()..]) {
            break;
        }
    }
    match last {
        Value::Array(mut buckets) if buckets.len() == 1 => Ok(buckets.remove(0)),
        Value::Array(buckets) if buckets.len() > 1 => {
            let names = buckets.iter().filter_map(|bucket| bucket["name"].as_str());
            let names = Vec::from_iter(names).join(", ");
            let count = buckets.len();
            bail!("{count} buckets: ask for one of {names} with /pools/default/buckets/NAME")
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
