//! Every row recorded from the real software, through `ringscope locate` where it has keys.

use std::collections::HashMap;

use ringscope::scheme::redis::{self, Slots};
use ringscope::servers::ServerId;

use crate::support::{copies, project, ringscope, session};

struct Vectors {
    config: Vec<(String, String)>,
    rows: Vec<HashMap<String, String>>,
}

impl Vectors {
    fn read(name: &str) -> Self {
        let text = std::fs::read_to_string(project(&format!("tests/vectors/{name}.tsv"))).unwrap();
        let mut lines = text.lines().peekable();
        let comments = std::iter::from_fn(|| lines.next_if(|line| line.starts_with("# ")));
        let config = comments
            .filter_map(|line| line[2..].split_once(": "))
            .map(|(a, b)| (a.into(), b.into()))
            .collect();
        let header: Vec<&str> = lines.next().unwrap().split('\t').collect();
        let row = |line: &str| {
            header.iter().zip(line.split('\t')).map(|(&a, b)| (a.into(), b.into())).collect()
        };
        let rows: Vec<_> = lines.map(row).collect();
        assert!(rows.len() >= 19, "{name} is cut short");
        Self { config, rows }
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.config.iter().filter(move |(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// Compares field 1 (the position) or 2 (the servers) of `locate` with what `expected`
    /// reads from a row.
    #[track_caller]
    fn check(
        &self,
        flags: &str,
        field: usize,
        expected: impl Fn(&HashMap<String, String>) -> String,
    ) {
        let keys: String = self.rows.iter().map(|row| format!("{}\n", row["key"])).collect();
        let run = ringscope(&project("tests/vectors"), &format!("locate {flags}"), keys.as_bytes());
        assert_eq!((run.out.lines().count(), &*run.err), (self.rows.len(), ""));
        for (line, row) in run.out.lines().zip(&self.rows) {
            assert_eq!(line.split('\t').nth(field).unwrap(), expected(row), "{line} with {flags}");
        }
    }

    fn server_flags(&self) -> String {
        let servers: Vec<String> = self
            .all("server")
            .map(|line| line.replace(" weight", "").replace(" down", ""))
            .collect();
        let down = self
            .all("server")
            .filter(|line| line.ends_with(" down"))
            .map(|line| format!(" -e 'down {}'", line.split(' ').next().unwrap()));
        format!("--servers {}{}", servers.join(","), down.collect::<String>())
    }
}

#[test]
fn nginx() {
    for name in ["down", "equal", "removed", "weighted", "weighted-removed"] {
        let vectors = Vectors::read(&format!("nginx-{name}"));
        vectors.check(&format!("--scheme nginx {}", vectors.server_flags()), 2, |row| {
            row["server"].clone()
        });
    }
}

#[test]
fn ketama() {
    for name in ["25-servers", "equal", "other-port", "removed", "weighted", "weighted-removed"] {
        let vectors = Vectors::read(&format!("ketama-{name}"));
        let flags = format!("--scheme ketama {}", vectors.server_flags());
        vectors.check(&flags, 1, |row| row["hash"].clone());
        vectors.check(&flags, 2, |row| row["server"].clone());
        vectors.check(&flags.replace(":11211", ""), 2, |row| row["server"].replace(":11211", ""));
    }
}

#[test]
fn ketama_on_unix_sockets() {
    let vectors = Vectors::read("ketama-unix");
    vectors.check(&format!("--scheme ketama {}", vectors.server_flags()), 2, |row| {
        row["server"].clone()
    });
}

#[test]
fn go_redis_rendezvous() {
    let vectors = Vectors::read("go-redis-ring");
    for servers in vectors.rows[0].keys().filter(|&column| column != "key") {
        for weighted in [servers.clone(), servers.replace(',', "=3,") + "=3"] {
            let flags = format!("--scheme rendezvous --servers {weighted}");
            vectors.check(&flags, 2, |row| row[servers].clone());
        }
    }
}

#[test]
fn jump() {
    use ringscope::scheme::jump::bucket;
    let mut vectors = Vectors::read("jump");
    for row in &vectors.rows {
        for (count, expected) in row.iter().filter_map(|(it, cell)| Some((it.parse().ok()?, cell)))
        {
            assert_eq!(bucket(row["u64"].parse().unwrap(), count), expected.parse().ok());
        }
    }
    assert_eq!(bucket(7_036_915_148_532_262_134, 1000), Some(70));

    vectors.rows.retain(|row| row["key"] != "-");
    for count in [1, 2, 5, 11, 1000] {
        let names: Vec<String> = (0..count).map(|number| format!("b{number}")).collect();
        let flags = format!("--scheme jump --servers {}", names.join(","));
        vectors.check(&flags, 1, |row| row["u64"].clone());
        vectors.check(&flags, 2, |row| format!("b{}", row[&count.to_string()]));
    }
}

#[test]
fn envoy_maglev() {
    let vectors = Vectors::read("envoy-maglev");
    for column in vectors.rows[0].keys().filter(|&column| column != "key" && column != "xxh64") {
        let label = format!("column {column}");
        let servers = vectors.all(&label).next().unwrap().split(" {").next().unwrap();
        let size = column.split_once("table").map_or("65537", |(_, size)| size);
        let flags = format!("--scheme maglev --servers '{servers}' -e 'table-size {size}'");
        vectors.check(&flags, 2, |row| row[column].clone());
    }
}

#[test]
fn cassandra_racks_from_nodetool_ring() {
    for name in ["2-racks-single-token", "3-racks", "uneven-racks"] {
        let vectors = Vectors::read(&format!("cassandra-nts-{name}"));
        let mut output = String::new();
        for node in vectors.all("node") {
            let fields: Vec<&str> = node.split([' ', '=']).collect();
            for token in fields[6].split(',') {
                output += &format!("{} {} Up Normal 1 MiB ? {token}\n", fields[0], fields[4]);
            }
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, output).unwrap();
        for column in vectors.rows[0].keys().filter(|column| column.starts_with("dc1:")) {
            let path = file.path().display();
            let script = format!("scheme cassandra; replicas {}; cluster '{path}'", &column[4..]);
            let locator = crate::support::Locator::of(&session(&script));
            for row in &vectors.rows {
                let mut copies = locator.copies(&row["key"]);
                let mut expected: Vec<&str> = row[column].split(',').collect();
                copies.sort_unstable();
                expected.sort_unstable();
                assert_eq!(copies, expected, "{} in {name}", row["key"]);
            }
        }
    }
}

#[test]
fn kafka_durability() {
    use ringscope::sim::partition::Reply;
    let records =
        |log: &[usize]| log.iter().map(|record| format!("m{record}")).collect::<Vec<_>>().join(" ");
    for scenario in
        Vectors::read("kafka-durability").rows.chunk_by(|a, b| a["scenario"] == b["scenario"])
    {
        let mut session = session("");
        for row in scenario {
            crate::support::apply(&mut session, &format!("log {}", row["step"])).unwrap();
            let partition = &session.state().partition;
            let brokers = || (1..).zip(&partition.brokers);
            let in_sync: String = brokers()
                .filter(|(_, it)| it.in_sync)
                .map(|(number, _)| format!("{number}"))
                .collect();
            let logs: Vec<_> =
                brokers().map(|(number, it)| format!("{number}[{}]", records(&it.log))).collect();
            let replies = (1..).zip(&partition.writes).map(|(record, write)| {
                let reply = match write.reply {
                    Reply::Success => "ok",
                    Reply::Buffered | Reply::Waiting => "waiting",
                    Reply::Refused => "NotEnoughReplicasException",
                    Reply::Unknown => "NetworkException",
                };
                format!("m{record}={reply}")
            });
            let modelled = [
                partition.leader.map_or("-".into(), |leader| (leader + 1).to_string()),
                in_sync,
                logs.join(" "),
                records(partition.readable()),
                format!("{{{}}}", replies.collect::<Vec<_>>().join(", ")),
            ];
            let recorded =
                ["leader", "isr", "logs", "readable", "replies"].map(|column| row[column].clone());
            assert_eq!(modelled, recorded, "{} at {}", row["scenario"], row["step"]);
        }
    }
}

#[test]
fn cassandra() {
    Vectors::read("cassandra-token")
        .check("--scheme cassandra --servers A", 1, |row| row["token"].clone());
    for name in ["single-token", "vnodes"] {
        let vectors = Vectors::read(&format!("cassandra-replicas-{name}"));
        let nodes: Vec<(&str, &str)> =
            vectors.all("node").map(|line| line.split_once(" tokens=").unwrap()).collect();
        let flags: String = nodes
            .iter()
            .map(|(node, tokens)| format!(" --servers {node} -e 'tokens {node} {tokens}'"))
            .collect();
        for factor in 1..=3 {
            vectors.check(&format!("--scheme cassandra --replicas {factor}{flags}"), 2, |row| {
                row[&format!("rf{factor}")].clone()
            });
        }
    }
}

#[test]
fn kafka() {
    let vectors = Vectors::read("kafka-murmur2");
    vectors.check("--scheme kafka --servers A", 1, |row| {
        (row["murmur2"].parse::<i32>().unwrap() & i32::MAX).to_string()
    });
    for count in [1, 3, 4, 6, 12, 50] {
        let partitions: Vec<String> = (0..count).map(|partition| partition.to_string()).collect();
        vectors.check(&format!("--scheme kafka --servers {}", partitions.join(",")), 2, |row| {
            row[&format!("n{count}")].clone()
        });
    }
}

#[test]
fn couchbase() {
    for count in [64, 128, 1024] {
        let flags = format!("--scheme couchbase --servers A -e 'vbuckets {count}'");
        Vectors::read(&format!("couchbase-vbucket-{count}"))
            .check(&flags, 1, |row| row["vbucket"].clone());
    }
    for name in ["healthy", "failed-over"] {
        let vectors = Vectors::read(&format!("couchbase-map-{name}"));
        let flags = format!("--scheme couchbase --cluster {}", vectors.all("map").next().unwrap());
        vectors.check(&flags, 1, |row| row["vbucket"].clone());
        vectors.check(&flags, 2, |row| {
            format!("{},{}", row["active"], row["replicas"]).replace(",-", "")
        });
    }
}

fn runs_of(slots: &Slots, master: ServerId) -> String {
    let runs = slots
        .runs()
        .filter(|(_, owner)| *owner == Some(master))
        .map(|(run, _)| format!("{}-{}", run.start(), run.end()));
    runs.reduce(|a, b| format!("{a},{b}")).unwrap_or("-".into())
}

#[test]
fn redis_slots_and_create() {
    Vectors::read("redis-keyslot")
        .check("--scheme redis --servers A", 1, |row| row["slot"].clone());
    for row in Vectors::read("redis-create").rows {
        let masters: Vec<ServerId> =
            (0..row["masters"].parse().unwrap()).map(ServerId::new).collect();
        assert_eq!(
            runs_of(&Slots::create(&masters), masters[row["node"].parse::<usize>().unwrap()]),
            row["slots"]
        );
    }
}

#[test]
fn redis_rebalance() {
    for run in Vectors::read("redis-rebalance").rows.chunk_by(|a, b| a["run"] == b["run"]) {
        let id = |row: &HashMap<String, String>| ServerId::new(row["node"].parse().unwrap());
        let mut slots = Slots::create(&[]);
        for row in run {
            row["before"]
                .split(',')
                .filter_map(|held| held.split_once('-').filter(|_| held != "-"))
                .for_each(|(first, last)| {
                    slots.owners[first.parse().unwrap()..=last.parse().unwrap()].fill(Some(id(row)))
                });
        }
        let master = |row: &HashMap<String, String>| redis::Master {
            id: id(row),
            slots: slots.owners.iter().filter(|&&owner| owner == Some(id(row))).count() as u16,
            stays: row["operation"] != format!("weight {}=0", row["node"]),
        };
        let masters: Vec<_> = run.iter().map(master).collect();
        redis::rebalance(&mut slots.owners, &masters);
        run.iter().for_each(|row| {
            assert_eq!(runs_of(&slots, id(row)), row["after"], "run {}", row["run"])
        });
    }
}

#[test]
fn redis_remembers_its_past() {
    let grown = session("scheme redis; add A B C; add D");
    let table = crate::support::saved(&session("scheme redis; add A B C; add D; dismiss"));
    let runs: Vec<_> = table.lines().filter_map(|line| line.strip_prefix("slots D ")).collect();
    assert_eq!(runs, ["0-1364", "5461-6826", "10923-12287"]);
    assert_eq!(
        ringscope::report::Report::of(grown.scene()).movement.as_ref().unwrap().share,
        Some(0.25)
    );
}

#[test]
fn cluster_nodes() {
    // These keys hash to the slots 100 to 5460, 5461 to 10922 and above.
    let keys = ["b", "c", "a"];
    let load = |name: &str| {
        let path = project(&format!("tests/vectors/redis-cluster-nodes-{name}.txt"));
        session(&format!("scheme redis; cluster \"{}\"", path.display()))
    };
    let ports = |session: &_| keys.map(|key| copies(session, key)[0].replace("127.0.0.1:", ""));
    for name in ["3-masters", "with-replicas", "importing", "migrating", "after-rebalance"] {
        assert_eq!(ports(&load(name)), ["7001", "7002", "7003"], "{name}");
    }
    assert_eq!(ports(&load("with-replicas-v8")), ["7101", "7102", "7103"]);
    assert_eq!(ports(&load("after-failover")), ["7001", "7002", "7005"]);

    let mut failing = load("with-replicas");
    crate::support::apply(&mut failing, "down 127.0.0.1:7003").unwrap();
    assert_eq!(ports(&failing), ["7001", "7002", "7005"], "the replica that real Redis promoted");
}
