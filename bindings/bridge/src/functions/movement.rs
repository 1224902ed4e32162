//! Bodies, movers, the camera and particles.

use std::ops::Range;

use flipcell::game::{Body, Burst, Camera, Mover, Particles, Solid};
use flipcell::map::TileMap;
use flipcell::{Bounds, Color, Scene, Sprite, Time, Vec2};

use crate::function::functions;
use crate::object::Shared;
use crate::options::IfGiven;
use crate::value::list;
use crate::{Failure, FromValue, Result, Value};

functions! {
    "Body.rect"(center: Vec2, size: Vec2) => Body::rect(center, size),
    "Body.circle"(center: Vec2, radius: f64) => Body::circle(center, radius),
    "Body.capsule"(start: Vec2, end: Vec2, radius: f64) => Body::capsule(start, end, radius),
    "Body.center"(body: Body) => body.center(),
    "Body.moved_to"(body: Body, center: Vec2) => body.moved_to(center),
    "Body.touches"(body: Body, other: Body) => body.touches(&other),
    "Body.sweep"(body: Body, motion: Vec2, other: Body) => body.sweep(motion, &other).map(|hit| (hit.share, hit.normal)),
    "Body.one_way"(body: Body) => body.one_way(),

    // The host keeps a mover's velocity, so that its x and its y can be changed in place.
    "Mover.new"(body: Body) => Shared::new(Mover::new(body)),
    "Mover.slide"(mover: Shared<Mover>, velocity: Vec2, solids: AllSolids, dt: f64) => {
        let mut mover = mover.lock()?;
        mover.velocity = velocity;
        mover.slide(&(solids.maps, solids.bodies), dt);
        list![mover.velocity, mover.is_on_floor(), mover.is_on_ceiling(), mover.wall()]
    },
    "Mover.body"(mover: Shared<Mover>) => mover.lock()?.body,
    "Mover.set_body"(mover: Shared<Mover>, body: Body) => mover.lock()?.body = body,
    "Mover.feet"(mover: Shared<Mover>) => mover.lock()?.feet(),
    "Mover.drop_through"(mover: Shared<Mover>) => mover.lock()?.drop_through(),

    "Camera.new"(size: Vec2; bounds: Bounds) => Shared::new(Camera::new().with_size(size).if_given(bounds, Camera::with_bounds)),
    "Camera.visible"(camera: Shared<Camera>) => camera.lock()?.visible(),
    "Camera.to_world"(camera: Shared<Camera>, point: Vec2) => camera.lock()?.to_world(point),
    "Camera.follow"(camera: Shared<Camera>, target: Vec2, share: f64) => camera.lock()?.follow(target, share),
    "Camera.center_on"(camera: Shared<Camera>, target: Vec2, share: f64) => camera.lock()?.center_on(target, share),
    "Camera.shake"(camera: Shared<Camera>, strength: f64, now: Time) => camera.lock()?.shake(strength, now),
    "Camera.view"(camera: Shared<Camera>, scene: Scene, now: Time) => camera.lock()?.view(scene, now),
    "Camera.parallax"(camera: Shared<Camera>, scene: Scene, depth: f64, now: Time) => {
        camera.lock()?.parallax(scene, depth, now)
    },
    "Camera.backdrop"(camera: Shared<Camera>, sprite: Sprite, y: f64, depth: f64, now: Time) => {
        let camera = camera.lock()?;
        camera.backdrop(&sprite, y, depth, camera.visible().size().x, now)
    },

    "Burst.new"(count: u16, colors: Vec<Color>; speed: Range<f64>, direction: Range<f64>, gravity: f64, life: Time) => {
        Burst::new(count, colors)
            .if_given(speed, Burst::speed)
            .if_given(direction, Burst::direction)
            .if_given(gravity, Burst::gravity)
            .if_given(life, Burst::life)
    },
    "Particles.new"(seed: u64) => Shared::new(Particles::new(seed)),
    "Particles.emit"(particles: Shared<Particles>, burst: Burst, at: Vec2, now: Time) => particles.lock()?.emit(burst, at, now),
    "Particles.is_over"(particles: Shared<Particles>, now: Time) => particles.lock()?.is_over(now),
    "Particles.render"(particles: Shared<Particles>, now: Time) => particles.lock()?.render(now),
}

impl FromValue for Body {
    fn from_value(value: &Value) -> Result<Self> {
        let body = value.object().copied().or_else(|| Bounds::from_value(value).ok().map(Self::from));
        body.ok_or_else(|| Failure::mismatch("a Body, or Bounds", value))
    }
}

/// A map, a body, a platform, or a list of any of those.
#[derive(Default)]
struct AllSolids {
    maps: Vec<TileMap>,
    bodies: Vec<Solid>,
}

impl AllSolids {
    fn add(&mut self, value: &Value) -> Result<()> {
        if let Some(map) = value.object::<Shared<TileMap>>() {
            self.maps.push(map.lock()?.clone());
        } else if let Some(&platform) = value.object() {
            self.bodies.push(platform);
        } else if let Ok(body) = Body::from_value(value) {
            self.bodies.push(body.into());
        } else if let Value::List(items) = value {
            items.iter().try_for_each(|item| self.add(item))?;
        } else {
            return Err(Failure::mismatch("a TileMap, a Body, or a list of those", value));
        }
        Ok(())
    }
}

impl FromValue for AllSolids {
    fn from_value(value: &Value) -> Result<Self> {
        let mut solids = Self::default();
        solids.add(value)?;
        Ok(solids)
    }
}
