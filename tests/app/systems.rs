//! Real systems as they behave when a node fails and returns, and their files as people paste them.

use ringscope::script::Session;

use crate::support::{
    apply, assert_has, caption, copies, json_report, placements, project, report, ringscope, saved,
    server_names, session,
};

fn load(scheme: &str, file: &str) -> Session {
    let path = project(&format!("tests/{file}"));
    session(&format!("scheme {scheme}; keys 300; cluster '{}'", path.display()))
}

fn redis(recording: &str) -> Session {
    load("redis", &format!("vectors/redis-cluster-nodes-{recording}.txt"))
}

fn served(session: &Session) -> usize {
    placements(session).values().filter(|placement| placement.server.is_some()).count()
}

#[track_caller]
fn assert_moves_nothing(session: &mut Session, line: &str) {
    let servers = |session: &Session| -> Vec<_> {
        placements(session)
            .into_values()
            .map(|it| (it.holders.first().cloned(), it.server))
            .collect()
    };
    let before = servers(session);
    apply(session, line).unwrap();
    assert_eq!(servers(session), before, "{line}");
}

#[test]
fn redis_refuses_every_key_while_a_slot_has_no_live_master() {
    assert_eq!(served(&redis("master-down")), 0);
    assert_eq!(served(&session("scheme redis; add A B C; keys 50; slots - 7")), 0);
    let mut cluster = session("scheme redis; add A B C; keys 50; down C");
    assert_has(&caption(&cluster), "CLUSTERDOWN");
    apply(&mut cluster, "up C").unwrap();
    assert_eq!(served(&cluster), 50);
}

#[test]
fn redis_promotes_a_replica_only_while_most_masters_are_up() {
    assert_eq!(served(&redis("two-masters-down")), 0);
    let mut cluster = redis("with-replicas");
    apply(&mut cluster, "down 127.0.0.1:7002 127.0.0.1:7003").unwrap();
    assert_eq!(served(&cluster), 0);
    apply(&mut cluster, "up 127.0.0.1:7002").unwrap();
    assert_eq!(served(&cluster), 300);
    assert_eq!(copies(&cluster, "a")[0], "127.0.0.1:7005");
}

#[test]
fn a_redis_master_returns_as_a_replica_and_replicas_leave_without_a_move() {
    let mut cluster = redis("with-replicas");
    apply(&mut cluster, "down 127.0.0.1:7003").unwrap();
    assert_moves_nothing(&mut cluster, "up 127.0.0.1:7003");
    assert_has(&caption(&cluster), "back as a replica of 127.0.0.1:7005");
    assert_moves_nothing(&mut cluster, "remove 127.0.0.1:7003");
    apply(&mut cluster, "slots 127.0.0.1:7001 0-9000").unwrap();
    assert_moves_nothing(&mut cluster, "remove 127.0.0.1:7004");
    assert_moves_nothing(&mut redis("returned"), "remove 127.0.0.1:7300");
}

#[test]
fn redis_does_not_rebalance_while_a_master_is_down() {
    let mut cluster = session("scheme redis; add A B C; keys 300; down C");
    for line in ["add D", "rebalance"] {
        assert_moves_nothing(&mut cluster, line);
        assert_has(&caption(&cluster), "will not rebalance");
    }
}

#[test]
fn only_redis_masters_count_under_other_schemes() {
    let flags = "--scheme redis --cluster tests/cases/redis-with-replicas.txt --keys 3000 \
                 --add 192.0.2.9:6379";
    assert_eq!(json_report(&format!("diff {flags}"))["moved_modulo"], 2043);
    let comparison = json_report(&format!("compare {flags}"));
    assert_eq!(comparison["schemes"][1]["moved"], 2043);
    assert!(comparison["schemes"].as_array().unwrap().iter().all(|row| row["minimum"] == 1000));
}

#[test]
fn a_couchbase_node_that_was_failed_over_serves_again_only_after_a_rebalance() {
    let serves = |session: &Session| {
        placements(session).values().any(|it| it.server.as_deref() == Some("C"))
    };
    let mut cluster = session("scheme couchbase; replicas 2; add A B C; keys 300; down C; up C");
    assert!(!serves(&cluster));
    apply(&mut cluster, "rebalance").unwrap();
    assert!(serves(&cluster));
    let without_replicas = session("scheme couchbase; add A B C; keys 300; down C; up C");
    assert!(serves(&without_replicas), "a failover that would lose data is withheld");
}

#[test]
fn nginx_names_no_server_for_the_empty_key() {
    let explained = report("explain --scheme nginx --servers A,B ''");
    assert_has(&explained, "round robin");
    assert_has(&explained, "Server: -");
}

#[test]
fn the_header_names_the_variant() {
    for (scheme, variant) in [
        ("kafka", "Java client"),
        ("ketama", "libmemcached, weighted"),
        ("cassandra", "SimpleStrategy"),
    ] {
        let screen = report(&format!("render --scheme {scheme}"));
        assert_has(screen.lines().next().unwrap(), variant);
    }
}

#[test]
fn a_setting_without_effect_says_so() {
    for (flags, note) in [
        ("--scheme ketama --hash fnv1a", "hash setting has no effect under ketama"),
        ("-e 'tokens A 5'", "tokens setting has no effect under ring"),
        ("-e 'vbuckets 64'", "vbuckets setting has no effect under ring"),
        ("--scheme redis --replicas 2", "replicas setting has no effect under redis"),
    ] {
        let run = ringscope(&project(""), &format!("locate --servers A,B {flags} k"), b"");
        assert_has(&run.err, note);
        assert_eq!(run.status, 0);
    }
    assert_has(&caption(&session("add A B; keys 9; vbuckets 64")), "does not apply under ring");
}

#[test]
fn redis_nodes_load_as_people_paste_them() {
    let names = |file| server_names(&load("redis", &format!("cases/redis-{file}.txt")));
    assert_eq!(names("prompt-line"), ["192.0.2.1:6379", "192.0.2.2:6379"]);
    assert_eq!(names("two-noaddr"), [":0/aaaaaa", "192.0.2.2:6379", ":0/cccccc"]);
    assert_eq!(
        names("same-address"),
        ["192.0.2.1:6379/aaaaaa", "192.0.2.2:6379", "192.0.2.1:6379/cccccc"]
    );
}

#[test]
fn couchbase_buckets_load_as_the_server_sends_them() {
    let owners = |session: &Session| ["a", "c"].map(|key| copies(session, key).remove(0));
    let case = |file| load("couchbase", &format!("cases/couchbase-{file}.json"));
    let plain = ["192.0.2.2:11210", "192.0.2.1:11210"];
    assert_eq!(owners(&case("no-numreplicas")), plain);
    assert_eq!(owners(&case("stream")), plain);
    assert_eq!(owners(&case("tls-only")), ["db.example.com:31002", "db.example.com:31001"]);

    let bucket = std::fs::read_to_string(project("tests/cases/couchbase-no-numreplicas.json"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("[me@db ~]$ curl db\n[{}]me@db:~$ ", bucket.unwrap())).unwrap();
    let pasted = session(&format!("scheme couchbase; cluster '{}'", file.path().display()));
    assert_eq!(owners(&pasted), plain);

    let flags = "--scheme couchbase --cluster tests/cases/couchbase-memcached-bucket.json";
    assert_has(&ringscope(&project(""), &format!("locate {flags} a"), b"").err, "has no vBuckets");
}

#[test]
fn keys_that_get_a_new_owner_as_an_outage_ends_have_moved() {
    let session = session("scheme redis; add A B C; keys 900; down A; slots C 0-6470");
    let report = ringscope::report::Report::of(session.scene());
    let count = |fate| report.movement.as_ref().unwrap().count(fate);
    let [moved, restored] =
        [ringscope::report::Fate::Moved, ringscope::report::Fate::Restored].map(count);
    let on_slots = |key: &String| report.after.key_named(key).position <= 6470;
    assert_eq!(
        moved,
        crate::support::all_keys(&session).iter().filter(|key| on_slots(key)).count()
    );
    assert_eq!(moved + restored, 900);
}

#[test]
fn ranges_count_the_keys_that_are_there_after_an_undo() {
    let start = "scheme range; key b d f h; add A B; key a1 a2 a3; add C";
    let mut took_back = session(&format!("{start}; key x1 x2 x3 x4; add D; undo; undo"));
    let mut direct = session(start);
    for line in ["key c1 c2 c3 c4", "add D", "key g1", "add E"] {
        took_back.apply(line).unwrap();
        direct.apply(line).unwrap();
        assert_eq!(placements(&took_back), placements(&direct), "{line}");
    }
    let starts = ["range A ''", "range C a3", "range D c2", "range B f"];
    starts.iter().for_each(|line| assert_has(&saved(&took_back), line));
}
