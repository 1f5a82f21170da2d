//! A scene's changes or a lesson's pages, played into one looping SVG.

use std::time::Duration;

use ratatui::layout::Rect;

use super::svg;
use crate::script::{Session, State};
use crate::tui::animation::Motion;
use crate::tui::app::App;
use crate::tui::playing::Playing;

const FRAMES_PER_MOTION: u32 = 12;
const MOST_CHANGES: usize = 12;
const REST: Duration = Duration::from_millis(2800);
const TIME_PER_WORD: Duration = Duration::from_millis(250);

/// Frames as the SVG of each row, with how long each stays.
type Film = Vec<(Vec<String>, Duration)>;

pub fn animated_svg(app: &App, area: Rect) -> String {
    let mut actor = App::new(Session::default(), app.theme);
    let mut film = Film::new();
    if !app.is_off_script()
        && let Some(playing) = app.playing.as_ref()
    {
        actor.playing = Some(Playing::new(playing.lesson.clone()));
        for (index, page) in playing.lesson.pages.iter().enumerate().filter(|it| it.1.is_for_all())
        {
            actor.turn_to(index);
            let words = page.narration.iter().map(|text| text.split(' ').count()).sum::<usize>();
            shoot(&mut actor, area, REST + TIME_PER_WORD * words as u32, &mut film);
        }
    } else if app.session.view().name == "live" {
        // The timeline has every change in it. Nobody can pause a film, so it goes at half speed.
        actor.session.restart(app.session.state().clone());
        actor.speed = 0.5;
        actor.replay_since(&State::default());
        shoot(&mut actor, area, REST, &mut film);
    } else {
        let now = app.session.state();
        let past = app.session.past();
        let skipped = past.len().saturating_sub(MOST_CHANGES);
        for state in past.skip(skipped).chain([now]) {
            let old = actor.session.state().clone();
            actor.session.restart(State { view: now.view.clone(), ..state.clone() });
            actor.animate_since(&old);
            shoot(&mut actor, area, REST, &mut film);
        }
    }
    let body: String = (0..area.height.into()).map(|y| animated_row(&film, y)).collect();
    svg::document(area, &app.theme, &body)
}

fn shoot(actor: &mut App, area: Rect, rest: Duration, film: &mut Film) {
    let step = Motion::LENGTH / FRAMES_PER_MOTION;
    for time in (0..).map(|frame| step * frame) {
        let mut frame = actor.frame(area, time);
        while actor.last_frame().is_unfinished {
            frame = actor.frame(area, time);
        }
        let rows = (0..area.height).map(|y| svg::row(&frame, y, &actor.theme)).collect();
        film.push((rows, if actor.is_animating() { step } else { rest }));
        if !actor.is_animating() {
            return;
        }
    }
}

/// Each look of a row is written once, with the times when it shows.
/// A viewer that does not animate shows the last frame.
fn animated_row(film: &Film, y: usize) -> String {
    let total: Duration = film.iter().map(|(_, stay)| *stay).sum();
    let mut seen = foldhash::HashSet::default();
    let looks =
        film.iter().map(|(rows, _)| &rows[y]).filter(|&look| !look.is_empty() && seen.insert(look));
    let group = |look: &String| {
        let mut time = Duration::ZERO;
        let mut times = Vec::new();
        let mut values = Vec::new();
        for (rows, stay) in film {
            let value = if rows[y] == *look { "visible" } else { "hidden" };
            if values.last() != Some(&value) {
                times.push(format!("{:.6}", time.div_duration_f64(total)));
                values.push(value);
            }
            time += *stay;
        }
        if values.len() == 1 {
            return format!("{look}\n");
        }
        let last = values[values.len() - 1];
        let times = times.join(";");
        let values = values.join(";");
        let seconds = total.as_secs_f64();
        format!(
            "<g visibility=\"{last}\"><animate attributeName=\"visibility\" \
             calcMode=\"discrete\" dur=\"{seconds:.2}s\" \
             repeatCount=\"indefinite\" keyTimes=\"{times}\" values=\"{values}\"/>{look}</g>\n"
        )
    };
    looks.map(group).collect()
}
