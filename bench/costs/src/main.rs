//! Times the frames of one scene in one medium: `framecosts SCENE MEDIUM`.
//!
//! It prints three means for a frame: the nanoseconds to draw it, those to encode it, and its bytes.

use std::time::{Duration, Instant};

use flipcell::{Encoder, PixelEncoder};
use framecosts::scenes::{self, FRAMES, Playing};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scene, medium] = &arguments[..] else { panic!("usage: framecosts SCENE MEDIUM") };
    let play = scenes::start(scene);
    let mut encoder = match medium.as_str() {
        "kitty" => PixelEncoder::kitty(1),
        "sixel" => PixelEncoder::sixel(),
        "cells" => return measure_cells(play),
        _ => panic!("the media are cells, kitty and sixel"),
    };
    print_costs(play, |play, out| {
        let raster = play.raster();
        let drawn = Instant::now();
        encoder.encode(raster, out);
        drawn
    });
}

fn measure_cells(play: Box<dyn Playing>) {
    let mut encoder = Encoder::new();
    print_costs(play, |play, out| {
        let frame = play.frame();
        let drawn = Instant::now();
        encoder.encode(frame, out);
        drawn
    });
}

/// `paint` draws and encodes a frame, and says when it had drawn it. Drawing includes the tick, and making the scene.
fn print_costs(mut play: Box<dyn Playing>, mut paint: impl FnMut(&mut dyn Playing, &mut Vec<u8>) -> Instant) {
    let mut drawing = Duration::ZERO;
    let mut encoding = Duration::ZERO;
    let mut bytes = 0;
    let mut out = Vec::new();
    paint(&mut *play, &mut out);
    for _ in 0..FRAMES {
        out.clear();
        let start = Instant::now();
        play.step();
        let drawn = paint(&mut *play, &mut out);
        encoding += drawn.elapsed();
        drawing += drawn - start;
        bytes += out.len();
    }
    println!("{} {} {}", (drawing / FRAMES).as_nanos(), (encoding / FRAMES).as_nanos(), bytes / FRAMES as usize);
}
