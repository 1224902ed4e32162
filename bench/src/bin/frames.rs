//! Three of the ways of `hosts/frames.py`, in Rust: `frames flipcell` draws its balls, `frames pixels` its buffers, and
//! `frames plasma` the built-in plasma.

use std::cell::Cell;
use std::time::{Duration, Instant};

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use rustix::time::{ClockId, clock_gettime};

const WIDTH: u32 = 200;
const HEIGHT: u32 = 120;
const WARMING_FRAMES: usize = 120;
const FRAMES: usize = 300;
const LAST_FRAME: usize = WARMING_FRAMES + FRAMES;
const BALLS: u8 = 40;
const RADIUS: f64 = 6.0;
const SKY: [u8; 8] = [17, 18, 19, 20, 26, 32, 38, 44];
const BUFFERS: u32 = 16;
const PLASMA: &str = include_str!("../../../crates/flipcell-demos/scenes/backdrops/plasma.toml");

struct Frames {
    picture: Box<dyn Fn(usize) -> Scene>,
    frame: Cell<usize>,
    /// The processor's time and the clock's, when the frames that count began.
    start: Cell<(Duration, Instant)>,
}

fn now() -> (Duration, Instant) {
    (clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap(), Instant::now())
}

impl Game for Frames {
    fn tick(&mut self, _: &mut Tick) {}

    fn render(&self, _: &View) -> Scene {
        let frame = self.frame.replace(self.frame.get() + 1);
        if frame == WARMING_FRAMES {
            self.start.set(now());
        }
        if frame == LAST_FRAME {
            let (cpu, clock) = self.start.get();
            let milliseconds = (now().0 - cpu).as_secs_f64() * 1000.0 / FRAMES as f64;
            std::fs::write("result.txt", format!("{milliseconds} {}\n", FRAMES as f64 / clock.elapsed().as_secs_f64()))
                .unwrap();
        }
        (self.picture)((frame + 1).min(LAST_FRAME))
    }
}

fn buffer(number: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| [x + 7 * number, 2 * y + 5 * number, x * y, 255].map(|level| level as u8);
    (0..HEIGHT).flat_map(|y| (0..WIDTH).flat_map(move |x| pixel(x, y))).collect()
}

fn balls(frame: usize) -> Scene {
    let band = f64::from(HEIGHT) / SKY.len() as f64;
    let sky = (0..)
        .zip(SKY)
        .map(|(index, color)| rect(WIDTH.into(), band).at((0, f64::from(index) * band)).fill(Color::palette(color)));
    let ball = |index: u8| {
        let number = usize::from(index);
        let x = ((number * 47 + frame * (1 + number % 2)) % 376).abs_diff(188) as f64;
        let y = ((number * 29 + frame) % 216).abs_diff(108) as f64;
        circle(RADIUS).at((RADIUS + x, RADIUS + y)).fill(Color::palette(190 + index))
    };
    group![sky, (0..BALLS).map(ball)]
}

fn main() -> flipcell::Result<()> {
    let buffers = Vec::from_iter((0..BUFFERS).map(buffer));
    let pixels = move |frame: usize| Sprite::from_rgba(WIDTH, HEIGHT, &buffers[frame % buffers.len()]).unwrap().into();
    let picture: Box<dyn Fn(usize) -> Scene> = match std::env::args().nth(1).as_deref() {
        Some("pixels") => Box::new(pixels),
        Some("plasma") => {
            let plasma = SceneFile::parse(PLASMA)?.show().animation_in(Size::new(WIDTH as u16, HEIGHT as u16 / 2));
            Box::new(move |frame| plasma.at(Time::per_second(60.0) * frame as u64))
        }
        _ => Box::new(balls),
    };
    flipcell::run(Frames { picture, frame: Cell::new(0), start: Cell::new(now()) }).map(drop)
}
