//! Runs a `.ring` file once from top to bottom, keeping the state at the end of each step.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::figures::{self, Facts};
use super::page::{Lesson, Page, PageKind};
use super::quiz;
use super::source::{OPENING, Source};
use super::truth::{Marking, Truth};
use crate::limits;
use crate::report::Reporter;
use crate::script::history::bytes_beyond;
use crate::script::{Directive, Effect, FORMAT, Session, format_1, verb_of};

const DEEPEST_INCLUDE: usize = 8;

/// A played file: the session as its last line left it, and its lesson if it has steps.
#[derive(Debug)]
pub struct Played {
    pub session: Session,
    pub lesson: Option<Lesson>,
}

impl Played {
    pub fn file(path: &Path) -> Result<Self> {
        play(Source::file(path)?)
    }

    /// A built-in lesson by name, or a fresh quiz, or else a file.
    pub fn lesson(name: &str) -> Result<Self> {
        if quiz::is_named(name) {
            return Self::quiz(None, None);
        }
        play(Source::named(name, None)?)
    }

    pub fn quiz(seed: Option<u64>, count: Option<u32>) -> Result<Self> {
        Self::text("quiz", &quiz::text(seed, count))
    }

    /// Paths in `text` are relative to the current folder.
    pub fn text(name: &str, text: &str) -> Result<Self> {
        play(Source::text(name, text))
    }

    /// The scene that the visualizer opens on.
    pub fn opening() -> Self {
        Self::text("opening", OPENING).expect("the opening scene is tested")
    }
}

#[derive(Default)]
struct Player {
    session: Session,
    reporter: Reporter,
    /// The work that had been done before the file was opened.
    earlier_work: u64,
    lesson: Lesson,
    draft: Option<Draft>,
    steps: usize,
    includes: usize,
    depth: usize,
    /// About how much memory the pages keep alive.
    bytes: usize,
    /// Until a scene has servers and keys, or says `dismiss`, its changes only set it up.
    is_set_up: bool,
}

/// The page being read. Its figures are filled in at its end, so they match its picture.
#[derive(Default)]
struct Draft {
    heading: String,
    /// With the place of each line, for errors.
    narration: Vec<(String, String)>,
    asked: bool,
    answer: Option<(String, String)>,
    marking: Option<(Marking, String)>,
    revisit: Vec<String>,
    is_retry: bool,
    is_score: bool,
}

fn play(source: Source) -> Result<Played> {
    let mut player = Player { earlier_work: limits::work_done(), ..Player::default() };
    player.read(source)?;
    let Player { mut session, lesson, .. } = player;
    session.restart(session.state().clone());
    Ok(Played { session, lesson: Some(lesson).filter(|lesson| !lesson.pages.is_empty()) })
}

impl Player {
    fn read(&mut self, Source { mut lines, folder }: Source) -> Result<()> {
        let mut format = FORMAT;
        while let Some(line) = lines.next_line()? {
            let line = if format == 1 { format_1::upgrade(line) } else { line.to_owned() };
            let effect = self.run(&line, folder.as_deref().unwrap_or(Path::new("")));
            match effect.with_context(|| lines.place())? {
                Effect::Directive(Directive::Format(named)) => {
                    format = named;
                    lines.allow(limits::SAVED_LINE_BYTES);
                }
                Effect::Directive(directive) => {
                    self.direct(directive, folder.as_deref(), lines.place())?
                }
                Effect::Request(_) => {
                    bail!("{}: this command works only at the visualizer's prompt", lines.place())
                }
                _ => {}
            }
            let work = limits::work_done() - self.earlier_work;
            limits::WORK.check(work).with_context(|| lines.place())?;
        }
        self.end_step()
    }

    fn run(&mut self, line: &str, folder: &Path) -> Result<Effect> {
        let scene = self.session.scene();
        self.is_set_up = match verb_of(line).map(|verb| verb.word()) {
            Some("reset") => false,
            Some("dismiss") => true,
            _ => self.is_set_up || !(scene.keys.is_empty() || scene.cluster.servers.is_empty()),
        };
        let effect = self.session.run(line, folder)?;
        if !self.is_set_up && self.session.scene().change.is_some() {
            self.session.apply("dismiss")?;
        }
        Ok(effect)
    }

    fn facts(&self) -> Facts<'_> {
        Facts { state: self.session.state(), reporter: &self.reporter }
    }

    fn direct(&mut self, directive: Directive, folder: Option<&Path>, place: String) -> Result<()> {
        let here = || place.clone();
        match directive {
            Directive::Format(_) => {}
            Directive::Title(title) if self.depth == 0 => self.lesson.title = title,
            Directive::Title(_) => {}
            Directive::Step(heading) => _ = self.begin_step(heading, &place)?,
            Directive::Retry(heading) => {
                let is_marked = |page: &Page| page.heading == heading && page.marking().is_some();
                self.end_step()?;
                ensure!(
                    self.lesson.pages.iter().any(is_marked),
                    "{place}: `retry` needs an earlier marked question with the same heading"
                );
                self.begin_step(heading, &place)?.is_retry = true;
            }
            Directive::Score(heading) => self.begin_step(heading, &place)?.is_score = true,
            Directive::Say(text) => self.draft(&place)?.narration.push((text, here())),
            Directive::Ask(question) => {
                let draft = self.draft(&place)?;
                ensure!(!draft.asked, "{place}: a step asks one question");
                ensure!(!draft.is_score, "{place}: the score asks no question");
                draft.narration.push((question, here()));
                draft.asked = true;
                self.end_page(PageKind::Question)?;
            }
            Directive::Answer(text) => self.asked("answer", &place)?.answer = Some((text, here())),
            Directive::Choices(choices) => {
                self.asked("choices", &place)?.marking = Some((Marking::Choices(choices), here()))
            }
            Directive::Within(points) => {
                self.asked("within", &place)?.marking = Some((Marking::Within(points), here()))
            }
            Directive::Revisit(name) => self.asked("revisit", &place)?.revisit.push(name),
            Directive::Expect(claim) => figures::check(&claim, self.facts()).with_context(here)?,
            Directive::Include(name) => {
                self.end_step()?;
                self.include(&name, folder).with_context(here)?;
            }
        }
        Ok(())
    }

    fn include(&mut self, name: &str, folder: Option<&Path>) -> Result<()> {
        self.includes += 1;
        limits::STEPS.check((self.steps + self.includes) as u64)?;
        let fits = self.depth < DEEPEST_INCLUDE;
        ensure!(
            fits,
            "includes nest more than {DEEPEST_INCLUDE} deep; does a file include itself?"
        );
        self.run("reset", Path::new(""))?;
        self.depth += 1;
        self.read(Source::named(name, folder)?)?;
        self.depth -= 1;
        Ok(())
    }

    fn draft(&mut self, place: &str) -> Result<&mut Draft> {
        self.draft.as_mut().with_context(|| format!("{place}: begin a `step` first"))
    }

    /// The draft, for a command that belongs to a question.
    fn asked(&mut self, word: &str, place: &str) -> Result<&mut Draft> {
        let draft = self.draft(place)?;
        ensure!(draft.asked, "{place}: `{word}` needs an `ask` before it");
        Ok(draft)
    }

    fn begin_step(&mut self, heading: String, place: &str) -> Result<&mut Draft> {
        self.end_step()?;
        self.steps += 1;
        limits::STEPS.check((self.steps + self.includes) as u64).context(place.to_owned())?;
        Ok(self.draft.insert(Draft { heading, ..Draft::default() }))
    }

    fn truth(&self, draft: &Draft) -> Result<Truth> {
        let mut truth = match &draft.answer {
            Some((text, place)) => figures::truth(text, self.facts()).context(place.clone())?,
            None => Truth::default(),
        };
        truth.revisit = draft.revisit.clone();
        if let Some((marking, place)) = &draft.marking {
            ensure!(draft.answer.is_some(), "{place}: a marked question needs an `answer`");
            truth.marking = Some(marking.clone());
            // A question whose answer no guess could match should fail now, and not in class.
            let trial = if let Marking::Within(_) = marking { "0" } else { &truth.text };
            truth.mark(trial).context(place.clone())?;
        }
        Ok(truth)
    }

    fn end_step(&mut self) -> Result<()> {
        let kind = match &self.draft {
            None => return Ok(()),
            Some(draft) if draft.asked => PageKind::Reveal { truth: self.truth(draft)? },
            Some(draft) if draft.is_score => PageKind::Score,
            Some(_) => PageKind::Plain,
        };
        self.end_page(kind)?;
        self.draft = None;
        Ok(())
    }

    fn end_page(&mut self, kind: PageKind) -> Result<()> {
        let Some(draft) = &mut self.draft else { return Ok(()) };
        let facts = Facts { state: self.session.state(), reporter: &self.reporter };
        let fill = |(text, place): (String, String)| figures::fill(&text, facts).context(place);
        let narration = draft.narration.drain(..).map(fill).collect::<Result<_>>()?;
        let state = self.session.state().clone();
        if let Some(last) = self.lesson.pages.last() {
            self.bytes += bytes_beyond(&last.state.scene, &state.scene);
            let place = || format!("step {}", self.steps);
            limits::LESSON_BYTES.check(self.bytes as u64).with_context(place)?;
        }
        self.lesson.pages.push(Page {
            step: self.steps,
            heading: draft.heading.clone(),
            narration,
            kind,
            state,
            is_retry: draft.is_retry,
        });
        Ok(())
    }
}
