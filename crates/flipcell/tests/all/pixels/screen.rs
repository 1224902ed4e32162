//! On the whole screen.

use std::collections::VecDeque;

use flipcell::driver::{ScreenDriver, Settings};
use flipcell::prelude::*;
use flipcell::{Canvas, Graphics, PixelEncoder};
use flipcell_testkit::Emulator;

use super::{INKS, ROUNDING, every_way, mascot, terminal};

pub struct Bench<G> {
    pub driver: ScreenDriver<G>,
    pub terminal: Emulator,
    pub now: Time,
    bytes_per_second: f64,
    link_is_free: Time,
    answers: VecDeque<(Time, String)>,
    pub writes: Vec<Vec<u8>>,
}

impl<G: Game> Bench<G> {
    pub fn new(game: G, settings: &Settings, cols: u16, rows: u16) -> Self {
        Self {
            driver: ScreenDriver::new(game, settings, (cols, rows)),
            terminal: Emulator::new(cols, rows),
            now: Time::ZERO,
            bytes_per_second: 1e9,
            link_is_free: Time::ZERO,
            answers: VecDeque::new(),
            writes: Vec::new(),
        }
    }

    pub fn run_for(&mut self, duration: Time) {
        let end = self.now + duration;
        loop {
            let answer = self.answers.front().map(|&(time, _)| time);
            let Some(wake) = self.driver.next_wake().into_iter().chain(answer).min().filter(|&wake| wake <= end) else {
                break;
            };
            self.now = self.now.max(wake);
            if answer == Some(wake) {
                self.driver.feed(self.answers.pop_front().unwrap().1.as_bytes(), self.now);
            }
            let mut bytes = Vec::new();
            self.driver.output(self.now, &mut bytes);
            for packet in bytes.chunks(512) {
                self.link_is_free = self.link_is_free.max(self.now) + secs(packet.len() as f64 / self.bytes_per_second);
                self.answers.push_back((self.link_is_free + millis(1), self.terminal.feed(packet)));
            }
            self.writes.extend(Some(bytes).filter(|bytes| !bytes.is_empty()));
        }
        self.now = end;
    }
}

/// What moves is chosen by seed, ten times a second: a few sprites and words, or everything.
#[derive(Clone, Copy)]
struct Busy {
    background: Color,
}

fn wall() -> Sprite {
    Sprite::from_fn(200, 40, |x, y| INKS[((x / 3 + y / 2) % 3) as usize])
}

impl Game for Busy {
    fn tick(&mut self, _: &mut Tick) {}

    fn render(&self, view: &View) -> Scene {
        let step = view.time().as_millis() / 100;
        let mut rng = Rng::new(step);
        let mut place = || vec2(rng.float(-3.0..32.0), rng.float(-3.0..30.0));
        let scroll = if step / 6 % 2 == 1 { step as f64 } else { 0.0 };
        let backdrop = (step / 12 % 2 != 1).then(|| wall().at((-scroll, 2)));
        let dot = Sprite::from_fn(2, 2, |_, _| INKS[3]);
        let word = text(format!("a {step}")).color(INKS[3]);
        let word = if step % 3 == 1 { word.background(INKS[2]) } else { word };
        group![backdrop, dot.at(place()), dot.at(place()), (step % 5 > 1).then(|| word.at(place()))]
    }

    fn stage(&self) -> Stage {
        Stage::window().with_background(self.background).with_graphics(Graphics::On)
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        Some(millis((now.as_millis() / 100 + 1) * 100))
    }
}

fn large_game(background: Color, settings: Settings) -> Bench<Busy> {
    // Large cells make it too large to be taken for a mascot.
    let mut bench = Bench::new(Busy { background }, &settings.with_cell_size(16, 24), 32, 16);
    bench.terminal.cell_size = (16, 24);
    bench
}

#[test]
fn every_protocol_shows_each_frame_exactly_even_after_a_resize() {
    for background in [Color::TRANSPARENT, Color::hex(0x003366)] {
        for (name, settings) in every_way() {
            let mut bench = large_game(background, settings);
            let mut twin = Session::new(Busy { background }, (32, 16));
            bench.run_for(millis(50));
            for step in 0..30 {
                if step == 20 {
                    bench.driver.resize((32, 16), bench.now);
                }
                bench.run_for(millis(100));
                twin.run_for(bench.now - twin.time());
                let rows = if matches!(name, "kitty" | "placeholders") { 16 } else { 15 };
                assert_eq!(bench.terminal.pixel_difference(twin.raster(16, 24), rows, ROUNDING), None, "{name} {step}");
            }
        }
    }
}

#[test]
fn leaving_deletes_every_image() {
    for background in [Color::TRANSPARENT, Color::hex(0x003366)] {
        for (name, settings) in every_way() {
            let mut bench = large_game(background, settings);
            // Long enough for the backdrop to start scrolling.
            bench.run_for(millis(750));
            bench.driver.resize((32, 16), bench.now);
            bench.run_for(millis(200));
            assert!(bench.terminal.images_received() > 0, "{name}");
            bench.driver.leave();
            bench.run_for(secs(1.0));
            assert!(bench.terminal.is_clean() && bench.driver.has_left(), "{name}");
            assert_eq!(bench.terminal.images_stored(), 0, "{name}");
            assert_eq!(bench.terminal.transcript_with_images(), "", "{name}");
        }
    }
}

#[test]
fn no_frame_flickers() {
    for (name, settings) in every_way() {
        let mut bench = Bench::new(Busy { background: INKS[0] }, &settings, 32, 16);
        bench.run_for(secs(1.0));
        let frames: Vec<String> = bench.writes[3..].iter().map(|bytes| String::from_utf8_lossy(bytes).into()).collect();
        assert!(frames.len() > 8);
        for frame in frames {
            assert!(frame.starts_with("\x1b[?2026h") && frame.ends_with("\x1b[?2026l\x1b[6n"), "{name}");
            assert!(!frame.contains("\x1b[2J") && !frame.contains("\x1b[4X"), "{name}");
        }
    }
}

#[test]
fn a_mascots_frames_are_uploaded_once() {
    let mut bench = Bench::new(flipcell::game::Player::new(mascot(128)), &terminal("TERM=xterm-kitty"), 80, 24);
    bench.run_for(secs(2.0));
    assert_eq!(bench.terminal.images_received(), 4);
    assert!(bench.writes.iter().rev().take(10).all(|frame| frame.len() <= 100));
}

#[test]
fn a_game_sends_only_what_moved() {
    let backdrop = Sprite::from_fn(320, 192, |x, y| INKS[Rng::new((x * 999 + y).into()).int(0..3) as usize]);
    for mut encoder in [PixelEncoder::kitty(1), PixelEncoder::sixel(), PixelEncoder::iterm()] {
        let mut canvas = Canvas::new();
        let mut terminal = Emulator::new(80, 25);
        let mut sizes = Vec::new();
        for step in 0..40 {
            let scene = group([backdrop.at((0, 0)), rect(5.0, 5.0).at((step * 7, 50)).fill(INKS[3])]);
            let raster = canvas.rasterize(&scene, &Stage::new(320, 96), Size::new(80, 25), 8, 16);
            let mut bytes = Vec::new();
            encoder.encode(raster, &mut bytes);
            terminal.feed(&bytes);
            sizes.push(bytes.len());
            assert_eq!(terminal.pixel_difference(raster, 24, ROUNDING), None);
            encoder.encode(raster, &mut bytes);
            assert_eq!(bytes.len(), sizes[sizes.len() - 1], "an unchanged frame costs nothing");
        }
        assert!(sizes[5..].iter().all(|size| size * 10 < sizes[0]), "{sizes:?}");
        assert!(terminal.images_stored() <= 300);
    }
}

#[test]
fn art_at_any_size_reaches_the_terminal_exactly() {
    let rng = &mut Rng::new(1);
    for round in 0..40 {
        // Sixel has neither so many colours nor translucent ones.
        let (mut encoder, colors, alpha) = match round % 4 {
            0 => (PixelEncoder::sixel(), 9, 255),
            1 => (PixelEncoder::kitty(1), 9, 255),
            2 => (PixelEncoder::kitty(1), 5000, 255),
            _ => (PixelEncoder::iterm(), 5000, 99),
        };
        let mut any_color = || {
            let [r, g, b, ..] = Rng::new(rng.int(0..colors) as u64).bits().to_le_bytes();
            if r < 40 { Color::TRANSPARENT } else { Color::rgba(r, g, b, alpha) }
        };
        let art = Sprite::from_fn(30, 20, |_, _| any_color());
        let mut canvas = Canvas::new();
        let mut terminal = Emulator::new(24, 8);
        for _ in 0..3 {
            let scene =
                group([art.at((0, 0)).scale(rng.float(0.13..1.2)), art.at((rng.float(0.0..20.0), 3)).scale(0.3)]);
            let raster = canvas.rasterize(&scene, &Stage::window(), Size::new(24, 8), 8, 16);
            let mut bytes = Vec::new();
            encoder.encode(raster, &mut bytes);
            terminal.feed(&bytes);
            assert_eq!(terminal.pixel_difference(raster, 7, ROUNDING), None, "round {round}");
        }
    }
}

#[test]
fn a_photo_is_as_exact_as_its_protocol_allows() {
    let photo = Sprite::from_fn(1100, 64, |x, y| Color::rgb((x / 5) as u8, (y * 3) as u8, 90));
    let fading = rect(200.0, 16.0).fill(Paint::linear((0, 0), (200, 0), [(0.0, INKS[0].faded(0.1)), (1.0, INKS[2])]));
    let cases = [
        (PixelEncoder::kitty(1), photo.at((0, 0)), 0),
        (PixelEncoder::iterm(), photo.at((0, 0)), 0),
        (PixelEncoder::sixel(), photo.at((0, 0)), 14),
        (PixelEncoder::kitty(1), fading, 0),
    ];
    for (mut encoder, scene, tolerance) in cases {
        let mut canvas = Canvas::new();
        let raster = canvas.rasterize(&scene, &Stage::new(1100, 32), Size::new(140, 5), 8, 16);
        let mut terminal = Emulator::new(140, 5);
        let mut bytes = Vec::new();
        encoder.encode(raster, &mut bytes);
        terminal.feed(&bytes);
        assert_eq!(terminal.pixel_difference(raster, 5, tolerance), None);
    }
}

#[test]
fn the_undo_ends_an_upload_that_was_cut_short() {
    let mut driver = ScreenDriver::play(mascot(256), &terminal("TERM=xterm-kitty"), (80, 24));
    let mut bytes = Vec::new();
    while driver.next_wake() == Some(Time::ZERO) {
        driver.output(Time::ZERO, &mut bytes);
    }
    let mut terminal = Emulator::new(80, 24);
    terminal.feed(&bytes[..bytes.len() / 2]);
    assert!(terminal.awaits_image());
    terminal.feed(driver.undo().bytes());
    assert!(!terminal.awaits_image() && terminal.is_clean());
    assert_eq!((terminal.images_stored(), terminal.transcript()), (0, "".into()));
}

#[test]
fn a_slow_link_gets_characters_unless_a_protocol_was_named() {
    for (variables, keeps_pixels) in [("TERM=foot", false), ("TERM=foot FLIPCELL_GRAPHICS=sixel", true)] {
        // With cells this large, a frame takes twice the bytes in pixels, which is well past the point of changing.
        let settings = terminal(variables).with_cell_size(10, 20);
        let mut bench = Bench::new(flipcell::game::Player::new(mascot(160)), &settings, 30, 10);
        bench.terminal.cell_size = (10, 20);
        bench.bytes_per_second = 30_000.0;
        bench.run_for(secs(5.0));
        assert!(bench.terminal.images_received() > 1);
        assert_eq!(bench.terminal.transcript_with_images().contains('%'), keeps_pixels);
        assert!(bench.link_is_free < bench.now + millis(600), "frames are queueing");
    }
}

#[test]
fn over_ssh_a_large_image_waits_until_the_link_is_known_to_be_quick() {
    for (bytes_per_second, gets_pixels) in [(10_000.0, false), (1e7, true)] {
        let mut rng = Rng::new(1);
        let noise = Sheet::new([Sprite::from_fn(300, 300, |_, _| Color::hex(rng.bits() as u32))]);
        let mut bench = Bench::new(flipcell::game::Player::new(noise), &terminal("TERM=xterm-kitty SSH_TTY=1"), 60, 20);
        bench.bytes_per_second = bytes_per_second;
        bench.run_for(Time::ZERO);
        assert_eq!(bench.terminal.images_received(), 0);
        bench.run_for(secs(8.0));
        assert_eq!(bench.terminal.images_received() > 0, gets_pixels);
    }
}

struct Pointer(Option<Vec2>);

impl Game for Pointer {
    fn tick(&mut self, tick: &mut Tick) {
        self.0 = tick.input().mouse();
    }

    fn render(&self, _: &View) -> Scene {
        Scene::EMPTY
    }

    fn stage(&self) -> Stage {
        Stage::new(400, 100)
    }
}

#[test]
fn the_mouse_points_at_what_is_drawn_under_it() {
    // At one pixel to a unit the stage takes 50 columns, from the 15th, where half blocks would take all 80.
    let mut bench = Bench::new(Pointer(None), &terminal("TERM=xterm-kitty"), 80, 24);
    bench.run_for(millis(50));
    bench.driver.feed(b"\x1b[<35;21;13M", bench.now);
    bench.run_for(millis(50));
    let x = bench.driver.session().game().0.unwrap().x;
    assert!((40.0..48.0).contains(&x), "{x}");
}
