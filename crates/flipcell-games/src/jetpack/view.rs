//! Draws the game.

use flipcell::game::Camera;
use flipcell::prelude::*;

use super::Jetpack;
use super::art::{ART, ICE};
use super::run::{Outcome, Run};
use super::things::{BOTTOM, Dragon, FIELD};
use crate::{bar, card, logo};

const HEIGHT: f64 = 48.0;
const KEYS: &str = "\
w up    a left    s right    or the arrows
q fire    Space shield    b boost    p pause
Enter starts    Ctrl-C quits";

pub fn draw(game: &Jetpack, view: &View) -> Scene {
    // A larger window shows the world at a whole multiple of its size, and more of what lies ahead.
    let window = view.size().units();
    let zoom = (window.x / FIELD).min(window.y / HEIGHT).floor().max(1.0);
    let margin = ((window.y / zoom - HEIGHT) / 4.0).floor().max(0.0) * 2.0;
    let placed = |scene: Scene| group([scene.shifted((0.0, margin))]).scale(zoom);
    let row = |y: f64| ((y + margin) * zoom / 2.0) as u16;
    let (run, room) = (&game.run, window / zoom);

    if !game.has_started {
        let (mut camera, now) = (Camera::new(), view.time());
        camera.follow((now.as_secs() * 12.0, 0.0), 1.0);
        let title = group([
            scenery(&camera, room, now),
            ART.hero.animator().render(now).at((10.0, BOTTOM - 4.0)),
            logo("JETPACK").at(((room.x / 2.0).floor(), 9.0)),
        ]);
        let heading = if game.best > 0 {
            format!("Beat the dragon, and your best of {}", game.best)
        } else {
            "Dodge the fire, and beat the dragon".into()
        };
        return group([
            placed(title),
            card(&heading, KEYS, row(24.0), view),
            bar("Jetpack", &view.meter().to_string(), 0, view),
        ]);
    }
    let now = run.clock.now();
    let action = run.camera.view(group([run.particles.render(now), run.world.render(now), aura(run)]), now);
    let notice = notice(game).map(|(heading, lines)| card(heading, &lines, row(14.0), view));
    group([
        placed(group([scenery(&run.camera, room, now), action])),
        bar(&status(run), &view.meter().to_string(), 0, view),
        notice.into(),
    ])
}

fn scenery(camera: &Camera, room: Vec2, now: Time) -> Scene {
    let dusk = [(0.0, Color::hex(0x1b1744)), (0.55, Color::hex(0x5a3378)), (1.0, Color::hex(0xd8707a))];
    let sky = rect(room.x, 2.0 * room.y).at((0.0, -room.y)).fill(Paint::linear(
        (0.0, room.y + 4.0),
        (0.0, room.y + 34.0),
        dusk,
    ));
    let layer = |sprite: &Sprite, y: f64, depth: f64| camera.backdrop(sprite, y, depth, room.x, now);
    let floors =
        (0..=((room.y - BOTTOM) / 4.0) as u16).map(|course| layer(&ART.bricks, BOTTOM + 4.0 * f64::from(course), 1.0));
    let overcast = rect(room.x, room.y).at((0.0, 3.0 - room.y)).fill(ART.clouds.pixel(0, 0));
    group([
        sky,
        layer(&ART.mountains, 22.0, 0.12),
        layer(&ART.city, 31.0, 0.4),
        overcast,
        layer(&ART.clouds, 2.0, 0.6),
        group(floors),
    ])
}

/// The shield, which blinks as it runs out, or the glow of the safety after a hit.
fn aura(run: &Run) -> Scene {
    let real = run.clock.real();
    let (left, blink) = (run.shield.active_left(real), real % millis(240) < millis(120));
    let bubble = || circle(6.5).at(run.shared.hero.round());
    if left > secs(2.0) || (left > Time::ZERO && blink) {
        return group([bubble().fill(ICE[2].faded(0.25)), bubble().outline(ICE[1])]);
    }
    (run.safety.is_active(real) && run.lives > 0 && blink)
        .then(|| bubble().outline(Color::hex(0xff8080).faded(0.6)))
        .into()
}

fn status(run: &Run) -> String {
    let (real, seconds) = (run.clock.real(), |time: Time| time.as_secs().ceil());
    let shield = match (run.shield.active_left(real), run.shield.ready_in(real)) {
        (_, Time::ZERO) => "ready".into(),
        (Time::ZERO, wait) => format!("in {}s", seconds(wait)),
        (left, _) => format!("on {}s", seconds(left)),
    };
    let extra = match run.dragon_health() {
        Some(health) => format!("Boss {health}/{}", Dragon::HEALTH),
        None => if run.boost.is_active(real) { "Boost" } else { "" }.into(),
    };
    format!(
        "Score {:<4} Lives {}   Shield {shield:<7} Time {:<4} {extra}",
        run.score,
        run.lives,
        seconds(run.time_left())
    )
}

fn notice(game: &Jetpack) -> Option<(&'static str, String)> {
    let run = &game.run;
    if run.clock.is_paused() {
        return Some(("Paused", "p goes on    Ctrl-C quits".into()));
    }
    let heading = match run.outcome.filter(|&(_, when)| run.clock.real() >= when + millis(700))?.0 {
        Outcome::Won => "You win! The dragon is beaten",
        Outcome::OutOfLives => "Game over: no lives left",
        Outcome::OutOfTime => "Game over: out of time",
    };
    Some((
        heading,
        format!("Score {}    Best {}    Seed {}\n\nEnter plays again    Esc quits", run.score, game.best, game.seed),
    ))
}
