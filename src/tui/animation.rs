//! What is in motion. Time is always passed in, so any frame can be drawn at will.

use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// Arcs change hands.
    Change,
    /// The inspected key's pointer walks to its vnode.
    Walk,
    /// The last seconds of the traffic pass again, quickly.
    Traffic { seconds: u32 },
}

impl Motion {
    pub const LENGTH: Duration = Duration::from_millis(1100);

    fn length(self) -> Duration {
        match self {
            Self::Change | Self::Walk => Self::LENGTH,
            Self::Traffic { seconds } => Duration::from_millis(250) * seconds.min(24),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Animation {
    pub motion: Motion,
    /// Unset until its first frame, so that slow work before it does not eat into it.
    pub started: Option<Duration>,
}

/// How far each motion has come, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Progress {
    pub change: f64,
    pub walk: f64,
    pub flow: Stream,
    /// Whether no frame follows, so that a view cannot leave work for a later one.
    pub is_final: bool,
}

/// How live traffic moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stream {
    /// How many of the seconds that have passed are yet to be shown.
    pub lag: u32,
    /// For how many seconds the requests have been moving, unless they stand still.
    pub travel: Option<f64>,
}

impl Progress {
    pub const REST: Self =
        Self { change: 1.0, walk: 1.0, flow: Stream { lag: 0, travel: None }, is_final: true };
    /// At rest, on a screen that can be drawn again.
    pub const PAUSED: Self = Self { is_final: false, ..Self::REST };
}

impl Animation {
    /// Nothing once it is over.
    pub fn progress(&self, now: Duration, speed: f64) -> Option<Progress> {
        let elapsed = now.saturating_sub(self.started.unwrap_or(now));
        let time = elapsed.div_duration_f64(self.motion.length()) * speed;
        let eased = time * time * (3.0 - 2.0 * time);
        (speed > 0.0 && time < 1.0).then_some(match self.motion {
            Motion::Change => Progress { change: eased, ..Progress::PAUSED },
            Motion::Walk => Progress { walk: eased, ..Progress::PAUSED },
            Motion::Traffic { seconds } => {
                let lag = (f64::from(seconds) * (1.0 - time)).ceil() as u32;
                let travel = Some(elapsed.as_secs_f64() * speed);
                Progress { flow: Stream { lag, travel }, ..Progress::PAUSED }
            }
        })
    }
}

/// Turns the time between frames into simulated seconds.
#[derive(Debug, Default)]
pub struct Clock {
    last_frame: Option<Duration>,
    /// The simulated seconds since it was started.
    pub elapsed: f64,
}

impl Clock {
    /// A longer gap between frames, as when the program was suspended, is not made up for.
    const LONGEST_GAP: Duration = Duration::from_secs(1);

    /// How many whole seconds have ended since the last frame.
    pub fn advance(&mut self, now: Duration, speed: f64) -> u32 {
        let gap = now.saturating_sub(self.last_frame.replace(now).unwrap_or(now));
        let ended = self.elapsed as u32;
        self.elapsed += gap.min(Self::LONGEST_GAP).as_secs_f64() * speed;
        self.elapsed as u32 - ended
    }
}
