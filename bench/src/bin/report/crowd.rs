//! A world of sprites that collide.

use std::hint::black_box;

use flipcell::game::{Body, Entity, Turn, World};
use flipcell::prelude::*;
use flipcell::{Canvas, Encoder};
use framecosts::art::sprites;

use crate::drawing::{FRAMES, WINDOW};

/// Each ball has a square of this side to itself, on average. About half of them then touch another.
const SPACING: f64 = 16.0;
const RADIUS: f64 = 4.0;

/// What the balls share: a square that they stay in.
struct Arena {
    side: f64,
}

struct Ball {
    at: Vec2,
    velocity: Vec2,
    sprite: Sprite,
}

impl Entity<Arena, Ball> for Ball {
    fn tick(&mut self, turn: &mut Turn<'_, Arena, Ball>) {
        let inside = 0.0..turn.shared().side;
        self.at += self.velocity;
        if !inside.contains(&self.at.x) || !inside.contains(&self.at.y) {
            self.velocity = -self.velocity;
        }
    }

    fn render(&self, _: Time) -> Scene {
        self.sprite.at(self.at)
    }

    fn body(&self) -> Option<Body> {
        Some(Body::circle(self.at, RADIUS))
    }
}

/// Ticks, collides and draws this many sprites at a fixed density, seen through the window.
pub fn crowd(count: u32) -> impl FnMut() {
    let mut arena = Arena { side: f64::from(count).sqrt() * SPACING };
    let mut rng = Rng::new(1);
    let mut world = World::new();
    for sprite in sprites().into_iter().cycle().take(count as usize) {
        let at = vec2(rng.float(0.0..arena.side), rng.float(0.0..arena.side));
        let velocity = Vec2::from_degrees(rng.float(0.0..360.0));
        world.spawn(Ball { at, velocity, sprite });
    }
    let stage = Stage::new(WINDOW.cols, WINDOW.rows);
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    move || {
        for _ in 0..FRAMES {
            world.tick(&mut arena);
            black_box(world.contacts());
            let frame = canvas.render(&world.render(Time::ZERO), &stage);
            encoder.encode(frame, &mut Vec::new());
        }
    }
}
