//! Times the frames of one scene in one medium: `framecosts SCENE MEDIUM`.
//!
//! It prints three means for a frame: the nanoseconds to draw it, those to encode it, and its bytes.

use std::time::{Duration, Instant};

use flipcell::effect::Effect;
use flipcell::game::{Game, Player};
use flipcell::prelude::*;
use flipcell::{Encoder, PixelEncoder, Show, Size};
use framecosts::art::map_view;
use framecosts::games::{self, Play};

const WINDOW: Size = Size::new(200, 60);
const CELL_WIDTH: u16 = 10;
const CELL_HEIGHT: u16 = 20;
const FRAMES: u32 = 300;
/// As long as the frames last.
const DURATION: Time = secs(5.0);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scene, medium] = &arguments[..] else { panic!("usage: framecosts SCENE MEDIUM") };
    match scene.as_str() {
        "jetpack" => measure(games::jetpack(WINDOW), medium),
        "dungeon" => measure(games::dungeon(WINDOW), medium),
        "foxrun" => measure(games::fox_run(WINDOW), medium),
        "map" => {
            let view = map_view(100);
            measure(watched(Animation::new(DURATION, move |time| view(60.0 * time.as_secs()))), medium);
        }
        "decrypt" => {
            let line = "terminal ".repeat(usize::from(WINDOW.cols) / 9) + "\n";
            let page = Animation::still(Scene::from(text(line.repeat(WINDOW.rows.into()))));
            measure(watched(page.effect(Effect::named("decrypt").unwrap().with_duration(DURATION))), medium);
        }
        _ => panic!("the scenes are jetpack, dungeon, foxrun, map and decrypt"),
    }
}

fn watched(animation: Animation<Scene>) -> Play<Player> {
    Play::watched(Player::new(Show::new(animation, Stage::new(WINDOW.cols, WINDOW.rows))), WINDOW)
}

fn measure<G: Game>(play: Play<G>, medium: &str) {
    let mut encoder = match medium {
        "kitty" => PixelEncoder::kitty(1),
        "sixel" => PixelEncoder::sixel(),
        "cells" => return measure_cells(play),
        _ => panic!("the media are cells, kitty and sixel"),
    };
    print_costs(play, |play, out| {
        let raster = play.session.raster(CELL_WIDTH, CELL_HEIGHT);
        let drawn = Instant::now();
        encoder.encode(raster, out);
        drawn
    });
}

fn measure_cells<G: Game>(play: Play<G>) {
    let mut encoder = Encoder::new();
    print_costs(play, |play, out| {
        let frame = play.session.frame();
        let drawn = Instant::now();
        encoder.encode(frame, out);
        drawn
    });
}

/// `paint` draws and encodes a frame, and says when it had drawn it. Drawing includes the tick, and making the scene.
fn print_costs<G: Game>(mut play: Play<G>, mut paint: impl FnMut(&mut Play<G>, &mut Vec<u8>) -> Instant) {
    let mut drawing = Duration::ZERO;
    let mut encoding = Duration::ZERO;
    let mut bytes = 0;
    let mut out = Vec::new();
    paint(&mut play, &mut out);
    for _ in 0..FRAMES {
        out.clear();
        let start = Instant::now();
        play.step();
        let drawn = paint(&mut play, &mut out);
        encoding += drawn.elapsed();
        drawing += drawn - start;
        bytes += out.len();
    }
    println!("{} {} {}", (drawing / FRAMES).as_nanos(), (encoding / FRAMES).as_nanos(), bytes / FRAMES as usize);
}
