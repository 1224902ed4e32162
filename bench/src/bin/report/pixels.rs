//! Real pixels, beside chafa and timg on the same files at the same size.

use std::hint::black_box;
use std::time::{Duration, Instant};

use flipcell::export::{Background, Export};
use flipcell::game::Camera;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::{Canvas, Graphics, PixelEncoder, Scale};
use flipcell_testkit::Pty;

use crate::{Finding, path, run};

const FPS: u64 = 25;
/// Too long for its frames to be kept, so that each is sent as a game's would be.
const SCROLLER_FRAMES: u64 = 300;
const LASTS: Duration = Duration::from_secs(8);
/// What each frame begins or ends with.
const OUR_FRAME: &str = "\x1b[?2026h";
const KITTY_IMAGE: &str = "a=T";
const SIXEL_IMAGE: &str = "\x1bP";

pub fn measure(findings: &mut Vec<Finding>) {
    assert!(run("cargo build --quiet --release -p flipcell-cli"));
    let program = path("target/release/flipcell");
    findings.push(mascot(&program, "idle", 8));
    findings.push(mascot(&program, "walk", 20));

    let scroller = path("bench/target/scroller.gif");
    write_scroller(&scroller);
    let ours = Cost::of(&format!("{program} play {scroller}"), OUR_FRAME, Duration::ZERO);
    let [chafa, timg] = peers_in_kitty(&scroller, "80x24", Duration::ZERO);
    let best = Cost { bytes: chafa.bytes.min(timg.bytes), cpu_ms: chafa.cpu_ms.min(timg.cpu_ms), load: 0.0 };
    findings.push(ours.against(&best, "A 640x384 scroller in kitty, against the better of chafa and timg"));

    let ours = Cost::of(&format!("{program} play {scroller} --graphics sixel"), OUR_FRAME, Duration::ZERO);
    let chafa = Cost::of(
        &format!("chafa -f sixels --dither none -s 80x24 --threads 1 {scroller}"),
        SIXEL_IMAGE,
        Duration::ZERO,
    );
    findings.push(ours.against(&chafa, "The same in sixel, against chafa without dithering"));

    findings.push(full_window("kitty", PixelEncoder::kitty(1)));
    findings.push(full_window("sixel", PixelEncoder::sixel()));
}

fn mascot(program: &str, clip: &str, fps: u32) -> Finding {
    const FIRST_CYCLE: Duration = Duration::from_secs(3);
    let file = path("bench/target/mascot.gif");
    let mimic = SceneFile::open(path("crates/flipcell-games/assets/mimic.toml")).unwrap().show();
    let sheet = mimic.sheet().unwrap();
    let frames = Sheet::new(sheet.clip(clip).unwrap().frames().to_vec()).with_delays([secs(1.0 / f64::from(fps))]);
    Export::new(frames).scale(Scale::Exact(1.0)).background(Background::Transparent).save(&file).unwrap();

    let ours = Cost::of(&format!("{program} play {file} --inline"), OUR_FRAME, FIRST_CYCLE);
    let [chafa, timg] = peers_in_kitty(&file, "16x8", FIRST_CYCLE);
    let peers =
        format!("timg {:.0} and {:.2}%, chafa {:.0} and {:.2}%", timg.bytes, timg.load, chafa.bytes, chafa.load);
    let measured = format!("{:.0} bytes a frame and {:.2}% of a core; {peers}", ours.bytes, ours.load);
    let what = format!("A 128x128 mascot at {fps} fps in kitty, after its first cycle");
    Finding::new(what, measured)
}

fn peers_in_kitty(file: &str, size: &str, settles: Duration) -> [Cost; 2] {
    let lines =
        [format!("chafa -f kitty -s {size} --threads 1 {file}"), format!("timg -p kitty --compress -g {size} {file}")];
    lines.map(|line| Cost::of(&line, KITTY_IMAGE, settles))
}

/// Bytes and CPU are for one frame, and the load is a percentage of a core.
struct Cost {
    bytes: f64,
    cpu_ms: f64,
    load: f64,
}

impl Cost {
    /// With no time to settle it counts from the start, since timg decodes a whole file before it shows any.
    fn of(line: &str, frame_mark: &str, settles: Duration) -> Self {
        let words: Vec<&str> = ["TERM=xterm-kitty"].into_iter().chain(line.split(' ')).collect();
        let mut pty = Pty::spawn_with_pixels(&words, 80, 25);
        pty.emulator.judges_images = false;
        let mut before = Duration::ZERO;
        if !settles.is_zero() {
            pty.run_for(settles);
            pty.output.clear();
            before = pty.cpu_time();
        }
        let lasts = if settles.is_zero() { Duration::from_secs(SCROLLER_FRAMES / FPS) } else { LASTS };
        pty.wait_until(|pty| pty.output.len() > 100);
        pty.run_for(lasts);
        let cpu = pty.cpu_time() - before;
        let frames = pty.count(frame_mark) as f64;
        let cost = Self {
            bytes: pty.output.len() as f64 / frames,
            cpu_ms: cpu.as_secs_f64() * 1e3 / frames,
            load: 100.0 * cpu.div_duration_f64(lasts),
        };
        eprintln!("{line}: {frames} frames of {:.0} bytes and {:.2} ms", cost.bytes, cost.cpu_ms);
        cost
    }

    fn against(&self, peer: &Self, what: &str) -> Finding {
        let fewer = peer.bytes / self.bytes;
        let less = peer.cpu_ms / self.cpu_ms;
        let measured =
            format!("{fewer:.1}x fewer bytes ({:.0} a frame), {less:.1}x less CPU ({:.2} ms)", self.bytes, self.cpu_ms);
        Finding::new(what, measured)
    }
}

fn write_scroller(name: &str) {
    let world = World::new(160, 96);
    let frames = Animation::new(millis(SCROLLER_FRAMES * 1000 / FPS), move |time| {
        world.at((time.as_secs() * FPS as f64).round(), Vec2::round)
    });
    let show = Show::new(frames.looped(), Stage::new(160, 48));
    Export::new(show).fps(FPS as f64).cell_size(4, 8).graphics(Graphics::Off).save(name).unwrap();
}

/// Three layers of parallax and twenty sprites.
struct World {
    size: Vec2,
    layers: [Sprite; 3],
    coin: Sprite,
}

impl World {
    fn new(width: u32, height: u32) -> Self {
        let ridge = |x: u32, turns: f64, reach: f64| {
            reach * (f64::from(x) * turns * std::f64::consts::TAU / f64::from(width)).sin()
        };
        let far = Sprite::from_fn(width, height, |x, y| {
            let band = (y * 8 / height) as u8;
            let is_mountain = f64::from(y) > f64::from(height) / 2.0 + ridge(x, 2.0, 12.0) + ridge(x, 7.0, 4.0);
            if is_mountain { Color::hex(0x3c466e) } else { Color::rgb(40 + band * 14, 50 + band * 10, 120 + band * 8) }
        });
        let hills = Sprite::from_fn(width, height, |x, y| {
            let is_hill = f64::from(y) > f64::from(height) * 0.7 + ridge(x, 3.0, 7.0);
            if is_hill { Color::hex(0x287846) } else { Color::TRANSPARENT }
        });
        let earth = [0x785032, 0x785032, 0x785032, 0x5a3c28, 0x966e46].map(Color::hex);
        let tile = |x: u32, y: u32| *Rng::new((x % 16 * 16 + y % 16).into()).pick(&earth).unwrap();
        let ground =
            Sprite::from_fn(width, height, |x, y| if y + 16 >= height { tile(x, y) } else { Color::TRANSPARENT });
        let coin = Sprite::from_fn(8, 8, |x, y| match (f64::from(x) - 3.5).hypot(f64::from(y) - 3.5) {
            ..1.5 => Color::hex(0xfff3b0),
            ..3.0 => Color::hex(0xffcc33),
            ..4.0 => Color::hex(0xa05a1e),
            _ => Color::TRANSPARENT,
        });
        Self { size: vec2(width.into(), height.into()), layers: [far, hills, ground], coin }
    }

    /// The picture so many steps along, with each sprite's place passed through `snap`.
    fn at(&self, step: f64, snap: fn(Vec2) -> Vec2) -> Scene {
        let mut camera = Camera::new();
        camera.follow((step, 0.0), 1.0);
        let layers = self.layers.iter().zip([0.25, 0.5, 1.0]);
        let backdrop = group(layers.map(|(layer, depth)| camera.backdrop(layer, 0.0, depth, self.size.x, Time::ZERO)));
        let mut rng = Rng::new(1);
        let coins = (0..20).map(|_| {
            let x = (rng.float(0.0..self.size.x) + step * rng.float(-1.0..1.0)).rem_euclid(self.size.x);
            self.coin.at(snap(vec2(x, rng.float(0.0..self.size.y - 16.0) + 5.0 * (step / 9.0 + x / 30.0).sin())))
        });
        group([backdrop, group(coins)])
    }
}

/// Everything moves by fractions of a unit, under a line of text.
fn full_window(protocol: &str, mut encoder: PixelEncoder) -> Finding {
    let world = World::new(320, 180);
    let mut canvas = Canvas::new();
    let mut bytes = Vec::new();
    let frame = |step: u32| {
        let start = Instant::now();
        let scene = group![world.at(f64::from(step) * 1.3, |place| place), text(format!("Score {step}")).at((4, 4))];
        bytes.clear();
        encoder.encode(canvas.rasterize(&scene, &Stage::new(320, 90), Size::new(192, 54), 10, 20), &mut bytes);
        black_box(&bytes);
        start.elapsed().as_secs_f64() * 1e3
    };
    let time = peerbench::median((0..300).map(frame));
    let what = format!("A 320x180 game filling 1920x1080, drawn and encoded for {protocol}");
    Finding::new(what, format!("{time:.1} ms and {} KB a frame", bytes.len() / 1000))
}
