//! Following, parallax and shake.

use flipcell_core::geom::{Bounds, Vec2, vec2};
use flipcell_core::rng::Rng;
use flipcell_core::scene::{Scene, group};
use flipcell_core::sprite::Sprite;
use flipcell_core::time::{Time, millis};

const SHAKE_LASTS: Time = millis(300);
/// A shake jolts the view to a new place about 30 times a second, whatever the frame rate.
const BETWEEN_JOLTS: Time = millis(33);

/// Which part of a world is in view. It snaps to whole units, or in real pixels to whole pixels, so that scrolling is a
/// pure shift of the picture.
///
/// ```
/// use flipcell::game::Camera;
/// use flipcell::prelude::*;
///
/// let mut camera = Camera::new().with_size((8, 2));
/// camera.center_on((100, 1), 1.0);
/// let world = text("@").at((100, 0));
/// assert_eq!(Stage::new(8, 1).render(camera.view(world, Time::ZERO)).to_string(), "    @\n");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    position: Vec2,
    size: Vec2,
    bounds: Option<Bounds>,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shake {
    strength: f64,
    start: Time,
}

impl Shake {
    /// How far it has moved the camera at `now`.
    fn jolt(self, now: Time) -> Vec2 {
        let reach = self.strength * (1.0 - (now - self.start).share_of(SHAKE_LASTS));
        // The time is the seed, so that the same moment always looks the same.
        let mut rng = Rng::new(now.count(BETWEEN_JOLTS));
        vec2(rng.float(-1.0..1.0), rng.float(-1.0..1.0)) * reach
    }
}

impl Camera {
    /// A camera with the world's origin at the top left.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells it the size of the view, in units, which centring and bounds need. That is usually the stage's.
    #[must_use]
    pub fn with_size(self, size: impl Into<Vec2>) -> Self {
        Self { size: size.into(), ..self }.kept_in_bounds()
    }

    /// Keeps the view within a part of the world, such as a map's bounds. One that is smaller than the view is centred.
    #[must_use]
    pub fn with_bounds(self, bounds: Bounds) -> Self {
        Self { bounds: Some(bounds), ..self }.kept_in_bounds()
    }

    fn kept_in_bounds(self) -> Self {
        let Some(bounds) = self.bounds else { return self };
        let centered = bounds.center() - self.size / 2.0;
        let spare = (bounds.size() - self.size).clamp(Vec2::ZERO, bounds.size()) / 2.0;
        Self { position: self.position.clamp(centered - spare, centered + spare), ..self }
    }

    /// The part of the world that is in view.
    pub fn visible(&self) -> Bounds {
        Bounds::new(self.position, self.position + self.size)
    }

    /// The point of the world at a point of the stage, such as the [mouse](super::Input::mouse). Shake does not count.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        point.into() + self.position.round()
    }

    /// The point of the world at the top left of the view.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Moves `share` of the way to `target`: 1 jumps there, and 0.1 on each tick trails smoothly.
    pub fn follow(&mut self, target: impl Into<Vec2>, share: f64) {
        self.position = target.into() * share + self.position * (1.0 - share);
        *self = self.kept_in_bounds();
    }

    /// Moves the middle of the view a share of the way to `target`: 1 jumps there, and 0.1 on each tick trails it.
    pub fn center_on(&mut self, target: impl Into<Vec2>, share: f64) {
        self.follow(target.into() - self.size / 2.0, share);
    }

    /// Shakes it by up to `strength` units, dying away in 0.3 s.
    pub fn shake(&mut self, strength: f64, now: Time) {
        self.shake = Shake { strength, start: now };
    }

    /// What `shifted` makes of how far a scene at this depth has moved: rounded for cells, and exactly for pixels.
    fn at_depth(&self, depth: f64, now: Time, shifted: impl Fn(Vec2) -> Scene) -> Scene {
        let moved = (self.position + self.shake.jolt(now)) * depth;
        let coarse = shifted(-moved.round());
        if moved == moved.round() { coarse } else { coarse.with_fine(shifted(-moved)) }
    }

    /// A scene in world units, as the camera sees it.
    pub fn view(&self, scene: impl Into<Scene>, now: Time) -> Scene {
        self.parallax(scene, 1.0, now)
    }

    /// A scene that moves `depth` times as far as the world: less for what is far away.
    pub fn parallax(&self, scene: impl Into<Scene>, depth: f64, now: Time) -> Scene {
        let mut scene = scene.into();
        // On a stage that is scaled, a whole unit is no whole sample. Programs that give no size count on the units.
        if self.size != Vec2::ZERO {
            scene = scene.snapped();
        }
        self.at_depth(depth, now, |offset| scene.clone().shifted(offset))
    }

    /// A sprite repeated sideways without end, with its top at `y`, across a view `width` units wide.
    pub fn backdrop(&self, sprite: &Sprite, y: f64, depth: f64, width: f64, now: Time) -> Scene {
        let step = sprite.size().x.max(1.0);
        // The first copy is partly off the left edge, so one more is needed than would fill the view.
        let last = (width / step).ceil() as u16;
        let copies = group((0..=last).map(|copy| sprite.at((f64::from(copy) * step, y))));
        self.at_depth(depth, now, |offset| copies.clone().at((-(-offset.x).rem_euclid(step), offset.y)))
    }
}
