//! One moving picture, drawn by flipcell and by ratatui's Canvas.

use flipcell::prelude::*;
use flipcell::{Canvas, Encoder, Size};
use framecosts::art::{SPRITE_KINDS, color, sprite_pixel, sprites, tone};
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

const DISC_RADIUS: i32 = 8;
const BOX_WIDTH: i32 = 18;
const BOX_HEIGHT: i32 = 10;

#[derive(Clone, Copy)]
pub enum Things {
    /// Discs and boxes, by turns.
    Shapes,
    Sprites,
}

#[derive(Clone, Copy)]
pub enum Movement {
    All,
    /// The last tenth move, over the others.
    Tenth,
}

impl Movement {
    fn first_moving(self, count: u32) -> u32 {
        match self {
            Self::All => 0,
            Self::Tenth => count - count / 10,
        }
    }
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

/// The picture is scaled to fill `size`, so a larger one has as much more to draw.
pub fn with_flipcell(count: u32, things: Things, movement: Movement, size: Size) -> impl FnMut() {
    let sprites = sprites();
    let thing = move |index: u32, frame: u32| {
        let at = place(index, frame);
        match things {
            Things::Sprites => sprites[(index % SPRITE_KINDS) as usize].at(at),
            Things::Shapes if index.is_multiple_of(2) => circle(f64::from(DISC_RADIUS)).at(at).fill(color(index)),
            Things::Shapes => rect(f64::from(BOX_WIDTH), f64::from(BOX_HEIGHT)).at(at).fill(color(index)),
        }
    };
    let first_moving = movement.first_moving(count);
    let background = group((0..first_moving).map(|index| thing(index, 0)));
    let stage = Stage::new(size.cols, size.rows);
    let zoom = f64::from(size.cols) / f64::from(WINDOW.cols);
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    let mut bytes = Vec::new();
    move || {
        for frame in 0..FRAMES {
            let moving = group((first_moving..count).map(|index| thing(index, frame)));
            let scene = group([background.clone(), moving]).scale(zoom);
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

pub fn with_ratatui(count: u32, things: Things, movement: Movement) -> impl FnMut() {
    ratatui::crossterm::style::force_color_output(true);
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, WINDOW.cols, WINDOW.rows)) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(Vec::new()), options).unwrap();
    let first_moving = movement.first_moving(count);
    let stamps: Vec<Vec<Point>> = (0..count).map(|index| points(things, index)).collect();
    move || {
        for frame in 0..FRAMES {
            let picture = canvas::Canvas::default().marker(Marker::HalfBlock).paint(|context| {
                for (index, points) in (0..).zip(&stamps) {
                    let (x, y) = place(index, if index < first_moving { 0 } else { frame });
                    context.draw(&Stamp { points, x, y });
                }
            });
            terminal.backend_mut().writer_mut().clear();
            terminal.draw(|screen| screen.render_widget(picture, screen.area())).unwrap();
        }
    }
}
