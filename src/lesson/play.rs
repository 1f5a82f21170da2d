//! Runs a `.ring` file once from top to bottom, keeping the state at the end of each step.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::figures::{self, Facts};
use super::page::{Lesson, Page, PageKind};
use super::source::{OPENING, Source};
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

    /// A built-in lesson by name, or else a file.
    pub fn lesson(name: &str) -> Result<Self> {
        play(Source::named(name, None)?)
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
}

fn play(source: Source) -> Result<Played> {
    let mut player = Player {
        session: Session::with_short_history(),
        earlier_work: limits::work_done(),
        ..Player::default()
    };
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
            limits::WORK
                .check(limits::work_done() - self.earlier_work)
                .with_context(|| lines.place())?;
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
            Directive::Step(heading) => {
                self.end_step()?;
                self.steps += 1;
                limits::STEPS.check((self.steps + self.includes) as u64).with_context(here)?;
                self.draft = Some(Draft { heading, ..Draft::default() });
            }
            Directive::Say(text) => self.draft(&place)?.narration.push((text, here())),
            Directive::Ask(question) => {
                let draft = self.draft(&place)?;
                ensure!(!draft.asked, "{place}: a step asks one question");
                draft.narration.push((question, here()));
                draft.asked = true;
                self.end_page(PageKind::Question)?;
            }
            Directive::Answer(truth) => {
                let draft = self.draft(&place)?;
                ensure!(draft.asked, "{place}: `answer` needs an `ask` before it");
                draft.answer = Some((truth, here()));
            }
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
        ensure!(
            self.depth < DEEPEST_INCLUDE,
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

    fn end_step(&mut self) -> Result<()> {
        let Some(draft) = &self.draft else { return Ok(()) };
        let kind = match &draft.answer {
            Some((truth, place)) => PageKind::Reveal {
                truth: figures::truth(truth, self.facts()).context(place.clone())?,
            },
            None if draft.asked => PageKind::Reveal { truth: Default::default() },
            None => PageKind::Plain,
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
            limits::LESSON_BYTES
                .check(self.bytes as u64)
                .with_context(|| format!("step {}", self.steps))?;
        }
        self.lesson.pages.push(Page {
            step: self.steps,
            heading: draft.heading.clone(),
            narration,
            kind,
            state,
        });
        Ok(())
    }
}
