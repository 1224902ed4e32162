//! One moving picture, drawn by flipcell and by ratatui's Canvas.

use flipcell::prelude::*;
use flipcell::{Canvas, Encoder, Size};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{self, Painter};
use ratatui::{Terminal, TerminalOptions, Viewport};

/// The frames in one timed run.
pub const FRAMES: u32 = 30;
pub const WINDOW: Size = Size::new(200, 60);
// The window in pixels, two to a cell.
const FIELD_WIDTH: i32 = WINDOW.cols as i32;
const FIELD_HEIGHT: i32 = 2 * WINDOW.rows as i32;

const SPRITE_SIDE: u32 = 8;
const SPRITE_KINDS: u32 = 8;
const DISC_RADIUS: i32 = 8;
const BOX_WIDTH: i32 = 18;
const BOX_HEIGHT: i32 = 10;

#[derive(Clone, Copy)]
pub enum Things {
    /// Discs and boxes, by turns.
    Shapes,
    Sprites,
}

/// Where one of the things is in a frame. Each moves its own way.
fn place(index: u32, frame: u32) -> (i32, i32) {
    let mut rng = Rng::new(index.into());
    let mut along = |side: i32| {
        let start = rng.int(0..side);
        let speed = rng.int(-2..3);
        (start + speed * frame as i32).rem_euclid(side)
    };
    (along(FIELD_WIDTH), along(FIELD_HEIGHT))
}

/// An arbitrary colour for each number.
fn tone(number: u32) -> (u8, u8, u8) {
    let [r, g, b, ..] = Rng::new(number.into()).bits().to_le_bytes();
    (r, g, b)
}

fn color(number: u32) -> Color {
    let (r, g, b) = tone(number);
    Color::rgb(r, g, b)
}

/// The number of a pixel's tone, in a round sprite of three stripes.
fn sprite_pixel(index: u32, x: u32, y: u32) -> Option<u32> {
    // Distances are doubled, so that a pixel's centre is a whole number.
    let dx = (2 * x + 1).abs_diff(SPRITE_SIDE);
    let dy = (2 * y + 1).abs_diff(SPRITE_SIDE);
    let is_inside = dx * dx + dy * dy < SPRITE_SIDE * SPRITE_SIDE;
    let stripe = y / 3;
    is_inside.then_some(index % SPRITE_KINDS * 3 + stripe)
}

pub fn sprites() -> Vec<Sprite> {
    let sprite = |kind| {
        Sprite::from_fn(SPRITE_SIDE, SPRITE_SIDE, |x, y| sprite_pixel(kind, x, y).map_or(Color::TRANSPARENT, color))
    };
    (0..SPRITE_KINDS).map(sprite).collect()
}

/// The picture is scaled to fill `size`, so a larger one has as much more to draw.
pub fn with_flipcell(count: u32, things: Things, size: Size) -> impl FnMut() {
    let sprites = sprites();
    let stage = Stage::new(size.cols, size.rows);
    let zoom = f64::from(size.cols) / f64::from(WINDOW.cols);
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    let mut bytes = Vec::new();
    move || {
        for frame in 0..FRAMES {
            let thing = |index: u32| {
                let at = place(index, frame);
                match things {
                    Things::Sprites => sprites[(index % SPRITE_KINDS) as usize].at(at),
                    Things::Shapes if index.is_multiple_of(2) => {
                        circle(f64::from(DISC_RADIUS)).at(at).fill(color(index))
                    }
                    Things::Shapes => rect(f64::from(BOX_WIDTH), f64::from(BOX_HEIGHT)).at(at).fill(color(index)),
                }
            };
            let scene = group((0..count).map(thing)).scale(zoom);
            bytes.clear();
            encoder.encode(canvas.render(&scene, &stage), &mut bytes);
        }
    }
}

struct Point {
    x: i32,
    y: i32,
    color: ratatui::style::Color,
}

/// A thing for ratatui, painted straight onto its grid, which is its cheapest way to fill an area.
struct Stamp<'a> {
    points: &'a [Point],
    x: i32,
    y: i32,
}

impl canvas::Shape for Stamp<'_> {
    fn draw(&self, painter: &mut Painter) {
        for point in self.points {
            let x = self.x + point.x;
            let y = self.y + point.y;
            if (0..FIELD_WIDTH).contains(&x) && (0..FIELD_HEIGHT).contains(&y) {
                painter.paint(x as usize, y as usize, point.color);
            }
        }
    }
}

/// The pixels of one thing. A disc is placed by its centre, and the others by their top left corner.
fn points(things: Things, index: u32) -> Vec<Point> {
    let mut points = Vec::new();
    for y in -DISC_RADIUS..BOX_HEIGHT {
        for x in -DISC_RADIUS..BOX_WIDTH {
            let is_in_box = x >= 0 && y >= 0;
            let is_in_disc = (2 * x + 1).pow(2) + (2 * y + 1).pow(2) <= (2 * DISC_RADIUS).pow(2);
            let ink = match things {
                Things::Sprites if is_in_box => sprite_pixel(index, x as u32, y as u32),
                Things::Sprites => None,
                Things::Shapes if index.is_multiple_of(2) => is_in_disc.then_some(index),
                Things::Shapes => is_in_box.then_some(index),
            };
            if let Some(ink) = ink {
                points.push(Point { x, y, color: tone(ink).into() });
            }
        }
    }
    points
}

pub fn with_ratatui(count: u32, things: Things) -> impl FnMut() {
    ratatui::crossterm::style::force_color_output(true);
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, WINDOW.cols, WINDOW.rows)) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(Vec::new()), options).unwrap();
    let stamps: Vec<Vec<Point>> = (0..count).map(|index| points(things, index)).collect();
    move || {
        for frame in 0..FRAMES {
            let picture = canvas::Canvas::default().marker(Marker::HalfBlock).paint(|context| {
                for (index, points) in (0..).zip(&stamps) {
                    let (x, y) = place(index, frame);
                    context.draw(&Stamp { points, x, y });
                }
            });
            terminal.backend_mut().writer_mut().clear();
            terminal.draw(|screen| screen.render_widget(picture, screen.area())).unwrap();
        }
    }
}
