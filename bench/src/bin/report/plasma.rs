//! A plasma that is a formula, beside the same written by hand in Rust, and beside asciimatics's.

use std::process::Command;

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::{Canvas, Encoder, Frame};

use crate::frames::play;
use crate::hosts::FOLDER;
use crate::scenes::race;
use crate::{Finding, path, run};

const WINDOW: Size = Size::new(200, 60);
const WIDTH: usize = 200;
const HEIGHT: usize = 120;
const FRAMES: u64 = 120;
const SHADES: usize = 256;
/// By hand the colours come from a table, and so are a little off.
const MOST_CHANNEL_ERROR: u8 = 4;

const SIMPLE: &str = r#"
    version = 1
    stage.size = "window"
    [[draw]]
    rect = ["= width", "= height"]
    fill = { by = "= 0.5 + 0.5 * sin(x / 6 + t) * cos(y / 9 - t)", stops = ["navy", "teal", "gold"] }
"#;

/// For a time, gives each row of pixels as places among the colours.
type ByHand = fn(f64, &mut dyn FnMut(&[f64]));

pub fn measure(findings: &mut Vec<Finding>) {
    findings.push(against_rust("The manual's plasma", SIMPLE, simple_by_hand, &[0x000080, 0x008080, 0xffd700]));
    // A seamless loop would change its speeds a little.
    let demo = std::fs::read_to_string(path("crates/flipcell-demos/scenes/backdrops/plasma.toml")).unwrap();
    let colors = [0x1b0f4d, 0xe8408f, 0xffd98a, 0x17a8c9, 0x1b0f4d];
    findings.push(against_rust("`demo:plasma`", &demo.replace("seamless = true", ""), demo_by_hand, &colors));
    findings.push(against_asciimatics());
}

fn centers(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(|pixel| pixel as f64 + 0.5)
}

/// As a careful programmer would write it: one sine for each column, and one cosine for each row.
fn simple_by_hand(time: f64, put_row: &mut dyn FnMut(&[f64])) {
    let columns = Vec::from_iter(centers(WIDTH).map(|x| 0.5 * (x / 6.0 + time).sin()));
    for y in centers(HEIGHT) {
        let row = (y / 9.0 - time).cos();
        put_row(&Vec::from_iter(columns.iter().map(|column| 0.5 + column * row)));
    }
}

fn demo_by_hand(time: f64, put_row: &mut dyn FnMut(&[f64])) {
    let wavelength = ((WIDTH * HEIGHT) as f64).sqrt() / 10.0;
    let center = vec2(7.0 + 4.0 * (time * 0.2).sin(), 4.0 + 3.0 * (time * 0.4).cos());
    let acrosses = centers(WIDTH).map(|x| x / wavelength);
    let columns = Vec::from_iter(acrosses.map(|across| (across, (across * 0.8 + time * 0.6).sin())));
    for down in centers(HEIGHT).map(|y| y / wavelength) {
        let row = (down - time * 0.4).sin();
        let place = |&(across, column): &(f64, f64)| {
            let bands = column + row + ((across + down) * 0.5 + time * 0.2).sin();
            let distance = ((across - center.x).powi(2) + (down - center.y).powi(2)).sqrt();
            let sum = (bands + (distance - time * 0.8).sin()) / 4.0 + time / 30.0;
            sum - sum.floor()
        };
        put_row(&Vec::from_iter(columns.iter().map(place)));
    }
}

fn against_rust(what: &str, file: &str, by_hand: ByHand, colors: &[u32]) -> Finding {
    let formula = SceneFile::parse(file).unwrap().show().animation_in(WINDOW);
    let gradient = Paint::linear((0, 0), ((SHADES - 1) as f64, 0.0), colors.iter().copied().map(Color::hex));
    let shades: [[u8; 4]; SHADES] = std::array::from_fn(|shade| gradient.at(vec2(shade as f64, 0.0)).to_rgba());
    let hand_written = Animation::new(secs(10.0), move |time| {
        let mut pixels = Vec::with_capacity(WIDTH * HEIGHT);
        let shade = |place: &f64| shades[usize::from((place * (SHADES - 1) as f64 + 0.5) as u8)];
        by_hand(time.as_secs(), &mut |row| pixels.extend(row.iter().map(shade)));
        Scene::from(Sprite::from_rgba(WIDTH as u32, HEIGHT as u32, pixels.as_flattened()).unwrap())
    });

    let [one, other] =
        [&formula, &hand_written].map(|plasma| Stage::new(WINDOW.cols, WINDOW.rows).render(plasma.at(secs(1.0))));
    assert!(look_alike(&one, &other), "{what} differs from the one that is written by hand");
    let [ours, theirs] = race([&mut player(formula), &mut player(hand_written)]);
    let micros = ours * 1e6 / FRAMES as f64;
    let measured = format!("{micros:.0} µs a frame, which is {:.2}x the time by hand in Rust", ours / theirs);
    Finding::new(format!("{what} at 200x60, from a scene to bytes"), measured)
}

fn player(plasma: Animation<Scene>) -> impl FnMut() {
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    let mut bytes = Vec::new();
    move || {
        for frame in 0..FRAMES {
            bytes.clear();
            let scene = plasma.at(Time::per_second(60.0) * frame);
            encoder.encode(canvas.render_in(&scene, &Stage::window(), WINDOW), &mut bytes);
        }
    }
}

fn look_alike(one: &Frame, other: &Frame) -> bool {
    let mut cells = (0..WINDOW.rows).flat_map(|row| (0..WINDOW.cols).map(move |col| (col, row)));
    cells.all(|(col, row)| {
        let [one, other] = [one, other].map(|frame| frame.get(col, row).unwrap().bg().to_rgba());
        one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= MOST_CHANNEL_ERROR)
    })
}

fn against_asciimatics() -> Finding {
    assert!(run("cargo build --quiet --release --manifest-path bench/Cargo.toml --bin frames"));
    let install = format!(
        "mkdir -p {FOLDER} && cp bench/hosts/frames.py {FOLDER} && cd {FOLDER} &&
        python3 -m venv venv && venv/bin/pip -q install asciimatics"
    );
    assert!(Command::new("sh").args(["-c", &install]).current_dir(path("")).status().unwrap().success());
    let ours = play("../release/frames", "plasma").cpu_ms_per_frame;
    let theirs = play("venv/bin/python frames.py", "plasma").cpu_ms_per_frame;
    let measured = format!("{ours:.2} ms of CPU a frame; asciimatics's Plasma {theirs:.0} ms ({:.0}x)", theirs / ours);
    Finding::new("`demo:plasma` at 200x60, on a pty", measured)
}
