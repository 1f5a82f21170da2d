//! From `ringscope exercise init` to a pass, as a learner gets there.

use std::fs;
use std::path::Path;
use std::process::Command;

use ringscope::ring::ConsistentHashRing;
use tempfile::tempdir;

use crate::command::{assert_ends, run};

#[test]
fn init_writes_the_task_and_replaces_nothing() {
    let folder = tempdir().unwrap();
    for (language, name) in [
        ("python", "ring.py"),
        ("java", "Ring.java"),
        ("javascript", "ring.js"),
        ("rust", "ring.rs"),
    ] {
        let file = folder.path().join(name);
        let output = run(folder.path(), &["init", language]);
        assert_ends(&output, 0, &[name, "ringscope exercise check -- "]);
        let starter = fs::read_to_string(&file).unwrap();
        let command = String::from_utf8(output.stdout).unwrap();
        assert!(
            starter.contains(command.lines().last().unwrap().trim())
                && starter.contains("about half")
        );
        // Compilers disagree on the encoding of anything else.
        assert!(starter.is_ascii());

        fs::write(&file, "my work").unwrap();
        assert_ends(&run(folder.path(), &["init", language]), 1, &["exists already"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), "my work");
    }
}

#[test]
fn the_warning_about_half_has_true_figures() {
    let moved = |first, second| {
        let mut ring = ConsistentHashRing::exercise();
        ring.add_server(first);
        ring.add_server(second);
        (0..1000)
            .filter(|number| ring.get_server(&format!("user:{number}")) == Some(second))
            .count()
    };
    assert_eq!(moved("A", "B"), 0);
    let claim = format!("Add node-b to node-a, and {} do", moved("node-a", "node-b"));
    assert!(include_str!("../../assets/starters/task.txt").contains(&claim));
}

#[test]
fn the_rust_starter_asks_to_be_filled_in_and_then_passes() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let build = || {
        assert!(
            Command::new("rustc").arg("ring.rs").current_dir(folder).status().unwrap().success()
        )
    };
    let ring = folder.join("ring");
    let ring = ring.to_str().unwrap();
    run(folder, &["init", "rust"]);
    build();
    assert_ends(&run(folder, &["check", "--", ring]), 1, &["Fill in the three methods"]);

    let add = r#"for i in 0..VNODES {
        let token = format!("{server_id}#{i}");
        self.0.insert((position(&token), token), server_id.to_owned());
    }"#;
    let get =
        "self.0.range((position(key), String::new())..).chain(&self.0).next().map(|it| &**it.1)";
    let filled = fs::read_to_string(folder.join("ring.rs"))
        .unwrap()
        .replace("Ring {}", "Ring(std::collections::BTreeMap<(u32, String), String>);")
        .replacen("&str) {}", &format!("&str) {{ {add} }}"), 1)
        .replacen("&str) {}", "&str) { self.0.retain(|_, id| id != server_id) }", 1)
        .replace("  None\n", get);
    fs::write(folder.join("ring.rs"), filled).unwrap();
    build();
    assert_ends(&run(folder, &["check", "--", ring]), 0, &["are right"]);
    assert_ends(&run(folder, &["check", "--hash", "md5", "--", ring, "--md5"]), 0, &["are right"]);
    assert_ends(&run(folder, &["check", "--hash", "md5", "--", ring]), 1, &["different hashes"]);

    #[cfg(unix)]
    {
        let check = |script| run(folder, &["check", "--", "sh", "-c", script]);
        assert_ends(
            &check(r#"./ring | while read -r it; do printf '%s\r\n' "$it"; done"#),
            0,
            &["are right"],
        );
        assert_ends(&check("echo thinking >&2; ./ring; echo"), 0, &["are right"]);
        assert_ends(
            &check("echo ready; ./ring"),
            1,
            &["no answer: ready", "debug output to stderr"],
        );
        assert_ends(
            &check("./ring; exit 3"),
            1,
            &["gave its answers and then failed", "status: 3"],
        );
        assert_ends(&check("grep -v reset | ./ring"), 1, &["from before the last reset"]);
    }
}

#[test]
fn a_missing_program_is_named() {
    let output = run(Path::new("."), &["check", "--", "./no-such-ring"]);
    assert_ends(&output, 1, &["no-such-ring", "could not be started"]);
}
