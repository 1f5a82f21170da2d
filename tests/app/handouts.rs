//! Lessons on paper, and single steps as figures.

use ringscope::lesson::{Played, catalogue};
use roxmltree::{Document, Node, ParsingOptions};

use crate::steps::*;
use crate::support::{COLOUR, assert_has, opening, project, report, ringscope, screen};

/// A handout is also well-formed XML, so a strict parser can read it.
fn parsed(page: &str) -> Document<'_> {
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    Document::parse_with_options(page, options).unwrap()
}

fn elements<'a>(page: &'a Document, name: &str) -> Vec<Node<'a, 'a>> {
    page.descendants().filter(|node| node.tag_name().name() == name).collect()
}

fn paragraphs<'a>(page: &'a Document) -> Vec<&'a str> {
    elements(page, "p").iter().filter_map(Node::text).collect()
}

#[test]
fn every_lesson_has_a_figure_for_each_step_and_its_answers_only_in_the_key() {
    for (name, _) in catalogue() {
        let lesson = Played::lesson(name).unwrap().lesson.unwrap();
        let [sheet, key] = ["", "--answers"].map(|flag| report(&format!("handout {name} {flag}")));
        for outside in ["src=", "href=\"h", "@import", "<script", "q quit", "Press Enter"] {
            assert!(!sheet.contains(outside) && !key.contains(outside), "{name}: {outside}");
        }
        let [sheet, key] = [parsed(&sheet), parsed(&key)];
        assert_eq!(elements(&sheet, "figure").len(), lesson.step_count(), "{name}");
        for page in &lesson.pages {
            for text in &page.narration {
                assert!(paragraphs(&key).contains(&text.as_str()), "{name}: {text}");
                let is_on_sheet = paragraphs(&sheet).contains(&text.as_str());
                assert_eq!(is_on_sheet, page.truth().is_none(), "{name}: {text}");
            }
        }
        let blanks = paragraphs(&sheet).into_iter().filter(|text| *text == "Answer").count();
        assert_eq!(blanks, lesson.pages.iter().filter(|page| page.is_question()).count());
    }
}

#[test]
fn a_quiz_on_paper_has_its_seed_and_no_retries() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("q.ring"), report("quiz --seed 7 --count 4 --print"))
        .unwrap();
    let sheet = report("handout quiz --seed 7 --count 4");
    assert_eq!(ringscope(folder.path(), "handout q.ring", b"").out, sheet);
    assert_has(&sheet, "seed 7");
    assert_eq!(elements(&parsed(&sheet), "section").len(), 4);
    for wrong in ["handout quiz --answers", "handout ring --seed 7"] {
        let run = ringscope(&project(""), wrong, b"");
        assert_eq!((run.status, run.out.as_str()), (2, ""));
        assert_has(&run.err, "--seed");
    }
}

#[test]
fn users_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let text = "</title><script>&amp;";
    let lesson = format!(
        "title {text}\nstep {text}\nadd '{text}'\nkey '{text}'\nsay {text}\u{1b}\nask {text}\n\
         answer {text}\nchoices '<b>' x\nanswer x\nrevisit '{text}'"
    );
    std::fs::write(folder.path().join("mine.ring"), lesson).unwrap();
    let run = ringscope(folder.path(), "handout mine.ring --answers", b"");
    let page = parsed(&run.out);
    assert!(elements(&page, "script").is_empty() && elements(&page, "b").is_empty());
    assert_eq!(paragraphs(&page)[..2], [&format!("{text}\\u{{1b}}"), text]);
    assert_has(elements(&page, "h1")[0].text().unwrap(), text);
}

#[test]
fn a_scene_without_steps_is_one_figure() {
    let page = report("handout assets/opening.ring");
    assert_eq!(elements(&parsed(&page), "figure").len(), 1);
}

#[test]
fn export_can_write_just_the_present_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("step.svg");
    let mut app = opening(COLOUR);
    press(&mut app, &[":lesson movement\n", &go_to(2)]);
    screen(&mut app);
    app.run_line(&format!("export '{}' step", path.display())).unwrap();
    let figure = report("render --lesson movement --step 2 --figure --format svg");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), figure);
    let refused = app.run_line(&format!("export! '{}' stop", path.display())).unwrap_err();
    assert_has(&refused.to_string(), "did you mean `step`");
}
