//! What the tests of both rules share.

mod bot;
mod first;
mod second;

use flipcell::prelude::*;

use super::Jetpack;
use super::beam::{Beam, Motion};
use super::run::Run;
use super::things::Thing;

/// Taps a key, and then waits.
fn hit(session: &mut Session<Jetpack>, key: impl Into<Key>, seconds: f64) -> &mut Run {
    session.tap(key);
    wait(session, seconds)
}

fn wait(session: &mut Session<Jetpack>, seconds: f64) -> &mut Run {
    session.run_for(secs(seconds));
    &mut session.game_mut().run
}

/// Puts something this far ahead of the hero.
fn ahead(session: &mut Session<Jetpack>, distance: f64, thing: impl Fn(Vec2) -> Thing) {
    let run = &mut session.game_mut().run;
    run.world.spawn(thing(run.shared.hero + vec2(distance, 0.0)));
}

fn wall(at: Vec2) -> Thing {
    Thing::Beam(Beam::new(at - vec2(0.0, 10.0), at + vec2(0.0, 2.0), Motion::Still))
}

/// Flies into three beams, and waits for the game to say that it is over.
fn lose(session: &mut Session<Jetpack>) -> &mut Run {
    for distance in [20.0, 70.0, 120.0] {
        ahead(session, distance, wall);
    }
    wait(session, 8.0)
}
