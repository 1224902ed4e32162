//! Draws the game.

use flipcell::game::Camera;
use flipcell::prelude::*;

use super::art::{ART, BLUE, FROST};
use super::field::FIELD;
use super::run::Run;
use super::scenery::scenery;
use super::{Jetpack, hero, words};
use crate::logo::logo;
use crate::panels::{bar, card};

/// The height of the world, in units.
const HEIGHT: f64 = 48.0;
const UNITS_PER_ROW: f64 = 2.0;
/// How fast the scenery drifts behind the title, in units a second.
const TITLE_DRIFT: f64 = 12.0;
/// The heights in the world at which the cards start.
const WELCOME_TOP: f64 = 24.0;
const NOTICE_TOP: f64 = 14.0;

/// How the world sits in the window. A larger one shows it at a whole multiple of its size, and more of what is ahead.
struct Layout {
    zoom: f64,
    /// The size of the window, in the world's units.
    room: Vec2,
    /// The space above the world, which centres it to the nearest row.
    margin: f64,
}

impl Layout {
    fn new(window: Size) -> Self {
        let window = window.units();
        let zoom = (window.x / FIELD).min(window.y / HEIGHT).floor().max(1.0);
        let room = window / zoom;
        let spare_rows = (room.y - HEIGHT) / UNITS_PER_ROW;
        let margin = (spare_rows / 2.0).floor().max(0.0) * UNITS_PER_ROW;
        Self { zoom, room, margin }
    }

    fn place(&self, world: Scene) -> Scene {
        group([world.shifted((0.0, self.margin))]).scale(self.zoom)
    }

    /// The row of the window at this height in the world.
    fn row(&self, y: f64) -> u16 {
        ((y + self.margin) * self.zoom / UNITS_PER_ROW) as u16
    }
}

pub fn draw(game: &Jetpack, view: &View) -> Scene {
    let layout = Layout::new(view.size());
    if game.has_started { draw_run(game, &layout, view) } else { draw_title(game, &layout, view) }
}

fn draw_title(game: &Jetpack, layout: &Layout, view: &View) -> Scene {
    let now = view.time();
    let mut camera = Camera::new();
    camera.follow((now.as_secs() * TITLE_DRIFT, 0.0), 1.0);
    let middle = (layout.room.x / 2.0).floor();
    let world = group([
        scenery(&camera, layout.room, now),
        ART.hero.animator().render(now).at((10.0, hero::LOWEST)),
        logo("JETPACK").at((middle, 9.0)),
    ]);
    let welcome = words::welcome(game.best);
    group([
        layout.place(world),
        card(&welcome.heading, &welcome.lines, layout.row(WELCOME_TOP), view),
        bar("Jetpack", &view.meter().to_string(), 0, view),
    ])
}

fn draw_run(game: &Jetpack, layout: &Layout, view: &View) -> Scene {
    let run = &game.run;
    let now = run.clock.now();
    let action = group([run.particles.render(now), run.world.render(now), aura(run)]);
    let world = group([scenery(&run.camera, layout.room, now), run.camera.view(action, now)]);
    let status = bar(&words::status(run), &view.meter().to_string(), 0, view);
    let notice = words::notice(game).map(|notice| card(&notice.heading, &notice.lines, layout.row(NOTICE_TOP), view));
    group([layout.place(world), status, notice.into()])
}

/// The shield, which blinks as it runs out, or the glow of the safety after a hit.
fn aura(run: &Run) -> Scene {
    const BLINK: Time = millis(240);
    const SHIELD_WARNING: Time = secs(2.0);
    const GLOW: Color = Color::hex(0xff8080);

    let real = run.clock.real();
    let is_lit = real % BLINK < BLINK / 2;
    let is_steady = run.shield.active_left(real) > SHIELD_WARNING;
    let bubble = || circle(6.5).at(run.shared.hero.round());
    if run.shield.is_active(real) && (is_steady || is_lit) {
        group([bubble().fill(BLUE.faded(0.25)), bubble().outline(FROST)])
    } else if run.safety.is_active(real) && run.lives > 0 && is_lit {
        bubble().outline(GLOW.faded(0.6))
    } else {
        Scene::EMPTY
    }
}
