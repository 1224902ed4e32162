//! The scenes whose frames are timed, by name.

use flipcell::effect::Effect;
use flipcell::game::{Game, Player};
use flipcell::prelude::*;
use flipcell::{Frame, Raster, Show, Size};

use crate::art::map_view;
use crate::games::{self, Play};

pub const WINDOW: Size = Size::new(200, 60);
pub const CELL_WIDTH: u16 = 10;
pub const CELL_HEIGHT: u16 = 20;
pub const FRAMES: u32 = 300;
/// As long as the frames last.
const DURATION: Time = secs(5.0);

pub trait Playing {
    fn step(&mut self);
    fn frame(&mut self) -> &Frame;
    fn raster(&mut self) -> &Raster;
}

impl<G: Game> Playing for Play<G> {
    fn step(&mut self) {
        Play::step(self);
    }

    fn frame(&mut self) -> &Frame {
        self.session.frame()
    }

    fn raster(&mut self) -> &Raster {
        self.session.raster(CELL_WIDTH, CELL_HEIGHT)
    }
}

pub fn start(name: &str) -> Box<dyn Playing> {
    match name {
        "jetpack" => Box::new(games::jetpack(WINDOW)),
        "dungeon" => Box::new(games::dungeon(WINDOW)),
        "foxrun" => Box::new(games::fox_run(WINDOW)),
        "map" => {
            let view = map_view(100);
            watched(Animation::new(DURATION, move |time| view(60.0 * time.as_secs())))
        }
        "decrypt" => {
            let line = "terminal ".repeat(usize::from(WINDOW.cols) / 9) + "\n";
            let page = Animation::still(Scene::from(text(line.repeat(WINDOW.rows.into()))));
            watched(page.effect(Effect::named("decrypt").unwrap().with_duration(DURATION)))
        }
        _ => panic!("the scenes are jetpack, dungeon, foxrun, map and decrypt"),
    }
}

fn watched(animation: Animation<Scene>) -> Box<dyn Playing> {
    Box::new(Play::watched(Player::new(Show::new(animation, Stage::new(WINDOW.cols, WINDOW.rows))), WINDOW))
}
