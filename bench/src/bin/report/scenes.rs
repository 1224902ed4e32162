//! The whole path from a scene to bytes, its growth, and exporting.

use std::hint::black_box;

use flipcell::export::{Export, Format};
use flipcell::game::{Body, Entity, Turn, World};
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::{Canvas, Encoder};
use ratatui::widgets::canvas::{self, Painter};
use ratatui::{Terminal, TerminalOptions, Viewport, backend::CrosstermBackend, layout::Rect, symbols::Marker};

use crate::{Finding, finding, path, race};

const FRAMES: u32 = 30;
const SIDE: u32 = 8;

pub fn measure(findings: &mut Vec<Finding>) {
    for (what, count, are_sprites) in [("100 shapes", 100, false), ("1,000 sprites", 1000, true)] {
        let [ours, theirs] = race([&mut ours(count, are_sprites, (200, 60)), &mut ratatui(count, are_sprites)]);
        let measured = format!("{:.1}x faster ({:.0} µs a frame)", theirs / ours, ours * 1e6 / f64::from(FRAMES));
        findings.push(finding(
            format!("Scene to bytes against ratatui's Canvas, {what}"),
            measured,
            "5x",
            theirs / ours >= 5.0,
        ));
    }
    let [few, many] = race([&mut ours(100, false, (200, 60)), &mut ours(100, false, (632, 190))]);
    findings.push(finding("10x the cells", format!("{:.1}x the time", many / few), "12x", many / few <= 12.0));
    let [few, many] = race([&mut crowd(1000), &mut crowd(10_000)]);
    findings.push(finding("10x the entities", format!("{:.1}x the time", many / few), "12x", many / few <= 12.0));
    let tick = many * 1e3 / f64::from(FRAMES);
    findings.push(finding(
        "10,000 colliding sprites: tick, contacts, render",
        format!("{tick:.1} ms"),
        "16 ms",
        tick <= 16.0,
    ));

    let show = SceneFile::open(path("crates/flipcell-cli/demos/showcase.toml")).unwrap().show();
    let [took] = race([&mut || Export::new(&show).to(secs(10.0)).write(Format::Gif, std::io::sink()).unwrap()]);
    findings.push(finding(
        "10 s of `demo:showcase` to GIF, 30 fps",
        format!("{:.0}x real time", 10.0 / took),
        "20x",
        took <= 0.5,
    ));
}

/// Where one of the things is in a frame of a 200x120 field. Each moves its own way.
fn place(index: u32, frame: u32) -> (i32, i32) {
    let mut rng = Rng::new(index.into());
    let mut along = |side: i32| (rng.int(0..side) + rng.int(-2..3) * frame as i32).rem_euclid(side);
    (along(200), along(120))
}

fn tone(index: u32) -> (u8, u8, u8) {
    let [r, g, b, ..] = Rng::new(index.into()).bits().to_le_bytes();
    (r, g, b)
}

fn color(index: u32) -> Color {
    let (r, g, b) = tone(index);
    Color::rgb(r, g, b)
}

/// A round sprite of three colours, in one of eight kinds.
fn pixel(kind: u32, x: u32, y: u32) -> Option<u32> {
    ((2 * x).abs_diff(7).pow(2) + (2 * y).abs_diff(7).pow(2) < 64).then_some(kind % 8 * 3 + y / 3)
}

fn sprites() -> Vec<Sprite> {
    (0..8).map(|kind| Sprite::from_fn(SIDE, SIDE, |x, y| pixel(kind, x, y).map_or(Color::TRANSPARENT, color))).collect()
}

/// The picture is scaled to fill `size`, so a larger one has as much more to draw.
fn ours(count: u32, are_sprites: bool, size: (u16, u16)) -> impl FnMut() {
    let (sprites, mut canvas, mut encoder, mut bytes) = (sprites(), Canvas::new(), Encoder::new(), Vec::new());
    move || {
        for frame in 0..FRAMES {
            let thing = |index: u32| match index % 2 {
                _ if are_sprites => sprites[index as usize % 8].at(place(index, frame)),
                0 => circle(8.0).at(place(index, frame)).fill(color(index)),
                _ => rect(18.0, 10.0).at(place(index, frame)).fill(color(index)),
            };
            let scene = group((0..count).map(thing)).scale(f64::from(size.0) / 200.0);
            bytes.clear();
            encoder.encode(canvas.render(&scene, &Stage::new(size.0, size.1)), &mut bytes);
        }
    }
}

/// The same thing for ratatui, painted straight onto its grid, which is its cheapest way to fill an area.
struct Stamp<'a>(&'a [(i32, i32, ratatui::style::Color)], (i32, i32));

impl canvas::Shape for Stamp<'_> {
    fn draw(&self, painter: &mut Painter) {
        for (x, y, color) in self.0.iter().map(|&(x, y, color)| (x + self.1.0, y + self.1.1, color)) {
            if (0..200).contains(&x) && (0..120).contains(&y) {
                painter.paint(x as usize, y as usize, color);
            }
        }
    }
}

fn ratatui(count: u32, are_sprites: bool) -> impl FnMut() {
    ratatui::crossterm::style::force_color_output(true);
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, 200, 60)) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(Vec::new()), options).unwrap();
    let points = |index: u32| {
        let ink = move |(x, y): (i32, i32)| match index % 2 {
            _ if are_sprites => (x >= 0 && y >= 0).then(|| pixel(index, x as u32, y as u32)).flatten(),
            0 => ((2 * x + 1).pow(2) + (2 * y + 1).pow(2) <= 256).then_some(index),
            _ => (x >= 0 && y >= 0).then_some(index),
        };
        let near = (-8..10).flat_map(|y| (-8..18).map(move |x| (x, y)));
        near.filter_map(|(x, y)| Some((x, y, tone(ink((x, y))?).into()))).collect::<Vec<_>>()
    };
    let stamps: Vec<_> = (0..count).map(points).collect();
    move || {
        for frame in 0..FRAMES {
            let paint = |context: &mut canvas::Context| {
                (0..).zip(&stamps).for_each(|(index, stamp)| context.draw(&Stamp(stamp, place(index, frame))))
            };
            terminal.backend_mut().writer_mut().clear();
            terminal
                .draw(|screen| {
                    screen
                        .render_widget(canvas::Canvas::default().marker(Marker::HalfBlock).paint(paint), screen.area())
                })
                .unwrap();
        }
    }
}

struct Ball {
    at: Vec2,
    velocity: Vec2,
    sprite: Sprite,
}

impl Entity<f64, Ball> for Ball {
    fn tick(&mut self, turn: &mut Turn<'_, f64, Ball>) {
        let side = *turn.shared();
        self.at += self.velocity;
        if !(0.0..side).contains(&self.at.x) || !(0.0..side).contains(&self.at.y) {
            self.velocity = -self.velocity;
        }
    }

    fn render(&self, _: Time) -> Scene {
        self.sprite.at(self.at)
    }

    fn body(&self) -> Option<Body> {
        Some(Body::circle(self.at, 4.0))
    }
}

/// Sprites at a fixed density, in which about half touch another, seen through a 200x60 window.
fn crowd(count: u32) -> impl FnMut() {
    let (mut side, sprites, mut rng, mut world) =
        (f64::from(count).sqrt() * 16.0, sprites(), Rng::new(1), World::new());
    for sprite in sprites.iter().cycle().take(count as usize).cloned() {
        world.spawn(Ball {
            at: vec2(rng.float(0.0..side), rng.float(0.0..side)),
            velocity: Vec2::from_degrees(rng.float(0.0..360.0)),
            sprite,
        });
    }
    let (mut canvas, mut encoder) = (Canvas::new(), Encoder::new());
    move || {
        for _ in 0..FRAMES {
            world.tick(&mut side);
            black_box(world.contacts());
            encoder.encode(canvas.render(&world.render(Time::ZERO), &Stage::new(200, 60)), &mut Vec::new());
        }
    }
}
