//! The manual says what the program does.

use ringscope::lesson::{FIGURES, Played};
use ringscope::script::verbs;
use ringscope::tui::keymap;

use crate::support::{assert_has, project, report};

fn page(path: &str) -> String {
    std::fs::read_to_string(project(path)).unwrap()
}

fn blocks(path: &str, language: &str) -> Vec<String> {
    let blocks = page(path)
        .split("```")
        .filter_map(|block| Some(block.strip_prefix(language)?[1..].to_owned()))
        .collect::<Vec<_>>();
    assert!(!blocks.is_empty(), "{path} has no {language} block");
    blocks
}

#[test]
fn every_key_command_and_figure_is_listed() {
    let keys = page("docs/visualizer.md");
    let listed: Vec<_> = keymap::bindings().filter(|binding| !binding.help.is_empty()).collect();
    listed.iter().for_each(|binding| {
        assert_has(&keys, &format!("| `{}` | {} |", binding.label, binding.help))
    });
    let table = keys.split("## ").find(|section| section.starts_with("Keys")).unwrap();
    assert_eq!(table.lines().filter(|line| line.starts_with('|')).count(), listed.len() + 2);

    let commands = (page("docs/scenes.md") + &page("docs/lessons.md")).replace("\\|", "|");
    verbs()
        .for_each(|verb| assert_has(&commands, &format!("| `{}` | {} |", verb.usage, verb.about)));
    FIGURES.iter().for_each(|figure| assert_has(&commands, &format!("`{}`", figure.usage)));
}

#[test]
fn the_examples_run_and_print_what_is_shown() {
    for block in
        ["README.md", "docs/cli.md", "docs/traffic.md"].map(|it| blocks(it, "console")).concat()
    {
        let (command, output) = block.split_once('\n').unwrap();
        assert_eq!(report(command.strip_prefix("$ ringscope ").unwrap()), output);
    }
    for path in ["docs/scenes.md", "docs/lessons.md"] {
        assert!(
            Played::text(path, &blocks(path, "text")[0]).unwrap().session.scene().change.is_some()
        );
    }
}
