//! What is in motion. Time is always passed in, so any frame can be drawn at will.

use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// Arcs change hands.
    Change,
    /// The inspected key's pointer walks to its vnode.
    Walk,
}

impl Motion {
    pub const LENGTH: Duration = Duration::from_millis(1100);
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
    /// Whether no frame follows, so that a view cannot leave work for a later one.
    pub is_final: bool,
}

impl Progress {
    pub const REST: Self = Self { change: 1.0, walk: 1.0, is_final: true };
    /// At rest, on a screen that can be drawn again.
    pub const PAUSED: Self = Self { is_final: false, ..Self::REST };
}

impl Animation {
    /// Nothing once it is over.
    pub fn progress(&self, now: Duration, speed: f64) -> Option<Progress> {
        let elapsed = now.saturating_sub(self.started.unwrap_or(now));
        let time = elapsed.div_duration_f64(Motion::LENGTH) * speed;
        let eased = time * time * (3.0 - 2.0 * time);
        (speed > 0.0 && time < 1.0).then_some(match self.motion {
            Motion::Change => Progress { change: eased, ..Progress::PAUSED },
            Motion::Walk => Progress { walk: eased, ..Progress::PAUSED },
        })
    }
}
