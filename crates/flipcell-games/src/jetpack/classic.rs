//! The screens and keys of the first rules, which have no menus and no sound. They stay as they were released.

use flipcell::prelude::*;

use super::Jetpack;
use super::dragon::Dragon;
use super::run::Run;
use super::view::{Layout, run_world, shield_status, title_world};
use crate::panels::{bar, card};

/// The heights in the world at which the name and the cards start.
const LOGO_TOP: f64 = 9.0;
const WELCOME_TOP: f64 = 24.0;
const NOTICE_TOP: f64 = 14.0;
/// The last blast is seen out before a notice covers it.
const BEFORE_NOTICE: Time = millis(700);
const KEYS: &str = "\
w up    a left    s right    or the arrows
q fire    Space shield    b boost    p pause
Enter starts    Ctrl-C quits";

pub fn tick(game: &mut Jetpack, tick: &Tick) {
    let input = tick.input();
    let is_between_runs = game.run.is_over() || !game.has_started;
    if is_between_runs && input.pressed(Key::Esc) {
        tick.quit();
    } else if is_between_runs && input.pressed(Key::Enter) {
        game.start(game.seed);
    } else if game.has_started {
        if !is_between_runs && input.pressed('p') {
            game.run.clock.set_paused(!game.run.clock.is_paused());
        }
        if !game.run.clock.is_paused() {
            game.step(tick);
        }
    }
}

pub fn draw(game: &Jetpack, view: &View) -> Scene {
    let layout = Layout::new(view.size());
    let meter = view.meter().to_string();
    if game.has_started {
        let world = layout.place(run_world(&game.run, &layout));
        let notice = notice(game, layout.row(NOTICE_TOP), view);
        return group([world, bar(&status(&game.run), &meter, 0, view), notice.into()]);
    }
    let heading = match game.best {
        0 => "Dodge the fire, and beat the dragon".into(),
        best => format!("Beat the dragon, and your best of {best}"),
    };
    group([
        layout.place(title_world(LOGO_TOP, &layout, view.time())),
        card(&heading, KEYS, layout.row(WELCOME_TOP), view),
        bar("Jetpack", &meter, 0, view),
    ])
}

fn status(run: &Run) -> String {
    let extra = match run.dragon_health() {
        Some(health) => format!("Boss {health}/{}", Dragon::HEALTH),
        None if run.boost.is_active(run.clock.real()) => "Boost".into(),
        None => String::new(),
    };
    let Run { score, lives, .. } = run;
    let time = run.time_left().as_secs().ceil();
    format!("Score {score:<4} Lives {lives}   Shield {:<7} Time {time:<4} {extra}", shield_status(run))
}

/// What covers a run that is paused or over.
fn notice(game: &Jetpack, row: u16, view: &View) -> Option<Scene> {
    let Jetpack { run, best, seed, .. } = game;
    if run.clock.is_paused() {
        return Some(card("Paused", "p goes on    Ctrl-C quits", row, view));
    }
    let ending = run.ending?;
    if run.clock.real() < ending.when + BEFORE_NOTICE {
        return None;
    }
    let lines = format!("Score {}    Best {best}    Seed {seed}\n\nEnter plays again    Esc quits", run.score);
    Some(card(ending.end.heading(), &lines, row, view))
}
