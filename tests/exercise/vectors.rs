//! `ringscope exercise vectors`.

use std::path::Path;

use ringscope::ring::{ConsistentHashRing, Hash, RingHash};
use serde_json::Value;

use crate::command::run;

#[test]
fn vectors_hold_on_the_real_ring_and_agree_with_their_text() {
    for hash in [Hash::Exercise, Hash::Md5] {
        let vectors = |flags: &[&str]| {
            run(Path::new("."), &[&["vectors", "--hash", hash.name()], flags].concat())
        };
        let json: Value = serde_json::from_slice(&vectors(&["--json"]).stdout).unwrap();
        let text = String::from_utf8(vectors(&[]).stdout).unwrap();
        for hashed in json["positions"].as_array().unwrap() {
            assert_eq!(hashed["position"], hash.position(hashed["text"].as_str().unwrap()));
        }
        let cases = json["cases"].as_array().unwrap();
        assert!(cases.len() > 10);
        for case in cases {
            let mut ring = ConsistentHashRing::new(hash);
            let mut line = String::new();
            for [verb, server] in
                serde_json::from_value::<Vec<[String; 2]>>(case["changes"].clone()).unwrap()
            {
                assert!(if verb == "add" {
                    ring.add_server(&server)
                } else {
                    ring.remove_server(&server)
                });
                line += &format!("{verb} {server}; ");
            }
            let key = case["key"].as_str().unwrap();
            let server = case["server"].as_str();
            assert_eq!(ring.get_server(key), server);
            let line = format!("{line}get {key} -> {}", server.unwrap_or("null"));
            assert!(text.lines().any(|shown| with_key_spelled_out(shown) == line), "{line}");
        }
    }
}

/// Turns `get "z"*3+"y" -> A` into `get zzzy -> A`.
fn with_key_spelled_out(line: &str) -> String {
    let spell = |part: &str| match part.split_once('*') {
        Some((letter, count)) => letter.trim_matches('"').repeat(count.parse().unwrap()),
        None => part.trim_matches('"').to_owned(),
    };
    let words: Vec<String> =
        line.split(' ').map(|word| word.split('+').map(spell).collect()).collect();
    words.join(" ")
}
