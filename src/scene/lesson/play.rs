//! Runs a `.ring` file once from top to bottom, keeping the state at the end of each step.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::backlog::Backlog;
use super::{Lesson, Page, PageKind, Played, Source, figures};
use crate::scene::history::bytes_beyond;
use crate::scene::language::{self, Directive, Line, format_1};
use crate::scene::{Command, Session, limits};

const DEEPEST_INCLUDE: usize = 8;

#[derive(Default)]
struct Player {
    session: Session,
    backlog: Backlog,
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

pub(super) fn play(source: Source) -> Result<Played> {
    let mut player = Player { session: Session::with_short_history(), ..Player::default() };
    player.read(source)?;
    let Player { mut session, lesson, .. } = player;
    session.restart(session.state().clone());
    Ok(Played { session, lesson: Some(lesson).filter(|lesson| !lesson.pages.is_empty()) })
}

impl Player {
    fn read(&mut self, Source { mut lines, folder }: Source) -> Result<()> {
        let mut format = language::FORMAT;
        while let Some(text) = lines.next_line()? {
            let text = if format == 1 { format_1::upgrade(text) } else { text.to_owned() };
            let parsed = language::parse(&text, folder.as_deref().unwrap_or(Path::new("")));
            match parsed.with_context(|| lines.place())? {
                None => {}
                Some(Line::Lesson(Directive::Format(named))) => {
                    format = named;
                    lines.allow(limits::SAVED_LINE_BYTES);
                }
                Some(Line::Command(command)) if self.backlog.takes(&command, &self.session) => {
                    self.backlog.push(command, lines.place(), &mut self.session)?
                }
                Some(Line::Command(command)) => {
                    self.catch_up()?;
                    self.apply(&command).with_context(|| lines.place())?
                }
                Some(Line::Lesson(directive)) => {
                    self.catch_up()?;
                    self.direct(directive, folder.as_deref(), lines.place())?
                }
                Some(Line::Request(_)) => {
                    bail!("{}: this command works only at the visualizer's prompt", lines.place())
                }
            }
            limits::WORK.check(self.session.work()).with_context(|| lines.place())?;
        }
        self.catch_up()?;
        self.end_step()
    }

    fn catch_up(&mut self) -> Result<()> {
        self.backlog.finish().into_iter().try_for_each(|(command, place)| self.apply(&command).context(place))
    }

    fn apply(&mut self, command: &Command) -> Result<()> {
        let scene = self.session.scene();
        self.is_set_up = match command {
            Command::Reset => false,
            Command::Dismiss => true,
            _ => self.is_set_up || !(scene.keys.is_empty() || scene.cluster.servers.is_empty()),
        };
        self.session.apply(command)?;
        if !self.is_set_up {
            self.session.apply(&Command::Dismiss)?;
        }
        Ok(())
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
            Directive::Expect(claim) => figures::check(&claim, &self.session).with_context(here)?,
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
        self.apply(&Command::Reset)?;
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
            Some((truth, place)) => {
                PageKind::Reveal { truth: figures::truth(truth, &self.session).context(place.clone())? }
            }
            None if draft.asked => PageKind::Reveal { truth: Default::default() },
            None => PageKind::Plain,
        };
        self.end_page(kind)?;
        self.draft = None;
        Ok(())
    }

    fn end_page(&mut self, kind: PageKind) -> Result<()> {
        let Some(draft) = &mut self.draft else { return Ok(()) };
        let fill = |(text, place): (String, String)| figures::fill(&text, &self.session).context(place);
        let narration = draft.narration.drain(..).map(fill).collect::<Result<_>>()?;
        let state = self.session.state().clone();
        if let Some(last) = self.lesson.pages.last() {
            self.bytes += bytes_beyond(&last.state.moment.scene, &state.moment.scene);
            limits::LESSON_BYTES.check(self.bytes as u64).with_context(|| format!("step {}", self.steps))?;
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
