//! What the game says: on its title screen, in its status line and in its notices.

use flipcell::prelude::*;

use super::Jetpack;
use super::dragon::Dragon;
use super::run::{Outcome, Run};

/// The last blast is seen out before a notice covers it.
const BEFORE_NOTICE: Time = millis(700);
const KEYS: &str = "\
w up    a left    s right    or the arrows
q fire    Space shield    b boost    p pause
Enter starts    Ctrl-C quits";

pub struct Notice {
    pub heading: String,
    pub lines: String,
}

pub fn welcome(best: u32) -> Notice {
    let heading = match best {
        0 => "Dodge the fire, and beat the dragon".into(),
        _ => format!("Beat the dragon, and your best of {best}"),
    };
    Notice { heading, lines: KEYS.into() }
}

pub fn status(run: &Run) -> String {
    let real = run.clock.real();
    let seconds = |time: Time| time.as_secs().ceil();
    let shield = if run.shield.is_active(real) {
        format!("on {}s", seconds(run.shield.active_left(real)))
    } else if run.shield.ready_in(real) > Time::ZERO {
        format!("in {}s", seconds(run.shield.ready_in(real)))
    } else {
        "ready".into()
    };
    let extra = match run.dragon_health() {
        Some(health) => format!("Boss {health}/{}", Dragon::HEALTH),
        None if run.boost.is_active(real) => "Boost".into(),
        None => String::new(),
    };
    let Run { score, lives, .. } = run;
    let time = seconds(run.time_left());
    format!("Score {score:<4} Lives {lives}   Shield {shield:<7} Time {time:<4} {extra}")
}

/// What covers a run that is paused or over.
pub fn notice(game: &Jetpack) -> Option<Notice> {
    let Jetpack { run, best, seed, .. } = game;
    if run.clock.is_paused() {
        return Some(Notice { heading: "Paused".into(), lines: "p goes on    Ctrl-C quits".into() });
    }
    let ending = run.ending?;
    if run.clock.real() < ending.when + BEFORE_NOTICE {
        return None;
    }
    let heading = match ending.outcome {
        Outcome::Won => "You win! The dragon is beaten",
        Outcome::OutOfLives => "Game over: no lives left",
        Outcome::OutOfTime => "Game over: out of time",
    };
    let lines = format!("Score {}    Best {best}    Seed {seed}\n\nEnter plays again    Esc quits", run.score);
    Some(Notice { heading: heading.into(), lines })
}
