//! Where the time of a whole frame goes, in real games, a tile map and an effect that fills the window.

use std::time::{Duration, Instant};

use flipcell::effect::Effect;
use flipcell::game::{Game, Player};
use flipcell::prelude::*;
use flipcell::{Encoder, PixelEncoder, Show};
use peerbench::games::{self, Play};
use peerbench::workloads::FRAMES;

use crate::drawing::WINDOW;
use crate::maps;

const CELL_WIDTH: u16 = 10;
const CELL_HEIGHT: u16 = 20;
/// As long as the frames last.
const DURATION: Time = secs(5.0);

pub fn measure() {
    println!("\n| At {WINDOW} | In cells: draw µs | encode µs | bytes | In kitty: draw µs | encode µs | bytes |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    print_row("Jetpack", || games::jetpack(WINDOW));
    print_row("The dungeon", || games::dungeon(WINDOW));
    print_row("Fox Run", || games::fox_run(WINDOW));
    print_row("A tile map", || {
        let view = maps::view(100);
        watched(Animation::new(DURATION, move |time| view(60.0 * time.as_secs())))
    });
    print_row("`decrypt` over a window of text", || {
        let line = "terminal ".repeat(usize::from(WINDOW.cols) / 9) + "\n";
        let page = Animation::still(Scene::from(text(line.repeat(WINDOW.rows.into()))));
        watched(page.effect(Effect::named("decrypt").unwrap().with_duration(DURATION)))
    });
}

fn watched(animation: Animation<Scene>) -> Play<Player> {
    Play::watched(Player::new(Show::new(animation, Stage::new(WINDOW.cols, WINDOW.rows))), WINDOW)
}

fn print_row<G: Game>(name: &str, start: impl Fn() -> Play<G>) {
    let mut encoder = Encoder::new();
    let in_cells = Cost::of(start(), |play, out| {
        let frame = play.session.frame();
        let drawn = Instant::now();
        encoder.encode(frame, out);
        drawn
    });
    let mut encoder = PixelEncoder::kitty(1);
    let in_pixels = Cost::of(start(), |play, out| {
        let raster = play.session.raster(CELL_WIDTH, CELL_HEIGHT);
        let drawn = Instant::now();
        encoder.encode(raster, out);
        drawn
    });
    println!("| {name} | {in_cells} | {in_pixels} |");
}

/// Sums over all the frames. Drawing includes the tick, and making the scene.
#[derive(Default)]
struct Cost {
    drawing: Duration,
    encoding: Duration,
    bytes: usize,
}

impl Cost {
    /// `paint` draws and encodes a frame, and says when it had drawn it.
    fn of<G: Game>(mut play: Play<G>, mut paint: impl FnMut(&mut Play<G>, &mut Vec<u8>) -> Instant) -> Self {
        let mut cost = Self::default();
        let mut out = Vec::new();
        paint(&mut play, &mut out);
        for _ in 0..FRAMES {
            out.clear();
            let start = Instant::now();
            play.step();
            let drawn = paint(&mut play, &mut out);
            cost.encoding += drawn.elapsed();
            cost.drawing += drawn - start;
            cost.bytes += out.len();
        }
        cost
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let micros = |total: Duration| total.as_micros() / FRAMES as u128;
        write!(f, "{} | {} | {}", micros(self.drawing), micros(self.encoding), self.bytes / FRAMES)
    }
}
