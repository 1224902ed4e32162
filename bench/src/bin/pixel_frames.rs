//! The way `pixels` of `hosts/frames.py`, in Rust: a whole window from a buffer in each frame.

use std::cell::Cell;
use std::time::{Duration, Instant};

use flipcell::prelude::*;
use rustix::time::{ClockId, clock_gettime};

const WIDTH: u32 = 200;
const HEIGHT: u32 = 120;
const WARMING_FRAMES: usize = 120;
const FRAMES: usize = 300;
const LAST_FRAME: usize = WARMING_FRAMES + FRAMES;
const BUFFERS: u32 = 16;

struct Frames {
    buffers: Vec<Vec<u8>>,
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
        let buffer = &self.buffers[(frame + 1).min(LAST_FRAME) % self.buffers.len()];
        Sprite::from_rgba(WIDTH, HEIGHT, buffer).unwrap().into()
    }
}

fn buffer(number: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| [x + 7 * number, 2 * y + 5 * number, x * y, 255].map(|level| level as u8);
    (0..HEIGHT).flat_map(|y| (0..WIDTH).flat_map(move |x| pixel(x, y))).collect()
}

fn main() -> flipcell::Result<()> {
    let buffers = (0..BUFFERS).map(buffer).collect();
    flipcell::run(Frames { buffers, frame: Cell::new(0), start: Cell::new(now()) }).map(drop)
}
