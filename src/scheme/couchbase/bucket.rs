//! Reads a bucket's JSON configuration.

use std::collections::HashSet;

use serde::Deserialize;

use super::{MOST_VBUCKETS, VBucketMap};
use crate::scheme::{Cluster, ClusterError, ServerId, Table};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a bucket with a vBucketServerMap")]
struct Bucket {
    v_bucket_server_map: ServerMap,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a vBucketServerMap")]
struct ServerMap {
    hash_algorithm: Option<String>,
    num_replicas: u8,
    server_list: Vec<String>,
    v_bucket_map: Vec<Vec<i64>>,
}

pub fn parse_bucket(text: &str, most_servers: usize) -> Result<Cluster, ClusterError> {
    let error = |place: &str, cause: String| ClusterError { place: place.to_owned(), cause };
    let bucket: Bucket =
        serde_json::from_str(text).map_err(|json| error("not a bucket's JSON", json.to_string()))?;
    let ServerMap { hash_algorithm, num_replicas, server_list: names, v_bucket_map: rows } =
        bucket.v_bucket_server_map;
    let width = usize::from(num_replicas) + 1;

    if let Some(other) = hash_algorithm.filter(|name| !name.eq_ignore_ascii_case("CRC")) {
        return Err(error("hashAlgorithm", format!("`{other}` is not CRC")));
    }
    if !(1..=most_servers).contains(&names.len()) {
        return Err(error("serverList", format!("it has {} servers, not 1 to {most_servers}", names.len())));
    }
    let mut seen = HashSet::new();
    if let Some(repeat) = names.iter().find(|name| !seen.insert(*name)) {
        return Err(error("serverList", format!("{repeat} is listed twice")));
    }
    if !(1..=MOST_VBUCKETS as usize).contains(&rows.len()) {
        return Err(error("vBucketMap", format!("it has {} rows, not 1 to {MOST_VBUCKETS}", rows.len())));
    }

    let mut cells = Vec::new();
    for (vbucket, row) in rows.iter().enumerate() {
        let error = |cause| error(&format!("vBucketMap row {vbucket}"), cause);
        if row.len() != width {
            return Err(error(format!("it has {} entries, but numReplicas asks for {width}", row.len())));
        }
        for (copy, &index) in row.iter().enumerate() {
            cells.push(match usize::try_from(index) {
                _ if index == -1 => None,
                _ if row[..copy].contains(&index) => {
                    return Err(error(format!("server {index} is in it twice")));
                }
                Ok(index) if index < names.len() => Some(ServerId::new(index)),
                _ => {
                    return Err(error(format!(
                        "index {index} is outside the {} servers of serverList",
                        names.len()
                    )));
                }
            });
        }
    }
    Ok(Cluster {
        names,
        down: Vec::new(),
        table: Table::Map(VBucketMap { width, cells, generated: false }.into()),
    })
}
