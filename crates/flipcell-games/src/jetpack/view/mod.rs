//! Draws the game.

mod hud;
mod layout;
mod scenery;

use flipcell::game::Camera;
use flipcell::prelude::*;

use super::art::{ART, BLUE, FROST, SNOW};
use super::field::{BOTTOM, TOP};
use super::hero;
use super::missile::Approach;
use super::run::Run;
use super::things::Thing;
use crate::device::Advice;
use crate::logo::logo;
use crate::menus::{Menus, mute_hint};
use crate::panels::bar;
pub use hud::shield_status;
pub use layout::Layout;

/// How fast the scenery drifts behind the title, in units a second.
const TITLE_DRIFT: f64 = 12.0;
const LOGO_TOP: f64 = 3.0;
const CONTROLS: Advice = Advice {
    keys: "Enter starts   w a s fly   q fire   Space shield   b boost   p pause",
    buttons: "Tap to choose   Arrows fly   Esc pauses",
};

pub fn draw(run: &Run, menus: &Menus, view: &View) -> Scene {
    let layout = Layout::new(view.size());
    let title = || {
        let dragon = ART.dragon.animator().render(view.time()).at((layout.room.x.floor() - 10.0, 34.0));
        let world = group([title_world(logo_top(&layout), &layout, view.time()), dragon]);
        group([layout.place(world), bar(CONTROLS.in_view(view), &mute_hint(view), view.size().rows - 1, view)])
    };
    let playing = || {
        let world = group([run_world(run, &layout), speed_lines(run, &layout), warnings(run, &layout)]);
        group([layout.place(world), hud::draw(run, &layout, view)])
    };
    menus.render(view.time(), title, playing)
}

/// The menu does not shrink with the art, so on a phone the name moves up to stay clear of it.
fn logo_top(layout: &Layout) -> f64 {
    const HALF_OF_MENU: f64 = 10.0;
    const LOGO_HEIGHT: f64 = 11.0;
    if layout.zoom >= 1.0 { LOGO_TOP } else { (layout.middle() - HALF_OF_MENU / layout.zoom - LOGO_HEIGHT).round() }
}

/// The hero running through the town, under the game's name.
pub fn title_world(logo_top: f64, layout: &Layout, now: Time) -> Scene {
    let mut camera = Camera::new();
    camera.follow((now.as_secs() * TITLE_DRIFT, 0.0), 1.0);
    let middle = (layout.room.x / 2.0).floor();
    group([
        scenery::scenery(&ART.places[0], &camera, layout.room, now),
        ART.hero.animator().render(now).at((10.0, hero::LOWEST)),
        logo("JETPACK").at((middle, logo_top)),
    ])
}

pub fn run_world(run: &Run, layout: &Layout) -> Scene {
    let now = run.clock.now();
    let action = group([run.particles.render(now), run.world.render(now), shield_glow(run)]);
    group([scenery::along(&run.course, &run.camera, layout.room, now), run.camera.view(action, now)])
}

/// A sign at the window's edge for each missile that is coming, and its path once it has aimed.
fn warnings(run: &Run, layout: &Layout) -> Scene {
    const BLINK: Time = millis(260);
    const PATH: Color = Color::hex(0xff3040);
    let edge = layout.room.x.floor();
    let mut signs = Vec::new();
    for (_, thing) in run.world.iter() {
        let Thing::Missile(missile) = thing else { continue };
        let at = (missile.at - vec2(run.shared.left, 0.0)).round();
        // In a wide window the missile itself is in view: the sign goes before it, until its path takes over.
        let sign = vec2(edge - 4.0, at.y);
        let is_unseen = at.x > edge + 3.0;
        let is_lit = run.clock.real() % BLINK < BLINK.scaled(0.7);
        match missile.approach {
            Approach::Aiming if is_lit => signs.push(ART.warnings[0].at(((at.x - 9.0).min(sign.x), sign.y))),
            Approach::Locked if missile.at.x > run.shared.hero.x => {
                signs.push(rect((at.x - 4.0).clamp(0.0, edge), 1.0).at((0.0, at.y)).fill(PATH.faded(0.45)));
                signs.extend(is_unseen.then(|| ART.warnings[1].at(sign)));
            }
            _ => {}
        }
    }
    group(signs)
}

/// Lines of speed, during a boost.
fn speed_lines(run: &Run, layout: &Layout) -> Scene {
    const COUNT: u64 = 7;
    const LENGTH: f64 = 12.0;
    const SPEED_FACTOR: f64 = 3.0;
    if run.is_over() || !run.boost.is_active(run.clock.real()) {
        return Scene::EMPTY;
    }
    let span = layout.room.x + LENGTH;
    group((0..COUNT).map(|number| {
        let mut rng = Rng::new(number);
        let x = (rng.float(0.0..span) - run.shared.left * SPEED_FACTOR).rem_euclid(span) - LENGTH;
        rect(LENGTH, 1.0).at(vec2(x, rng.float(TOP..BOTTOM)).round()).fill(SNOW.faded(0.22))
    }))
}

/// The shield, which blinks as it runs out, or the glow of the safety after a hit.
fn shield_glow(run: &Run) -> Scene {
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
