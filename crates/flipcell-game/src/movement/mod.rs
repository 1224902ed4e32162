//! Moving and sliding against things that stay where they are.

mod solids;
mod travel;

use flipcell_core::geom::{Vec2, vec2};

use super::Body;
pub use solids::{Solid, Solids};
use travel::{SKIN, Traveller};

/// It is on a surface that is no further away than this.
const NEAR: f64 = 1e-3;
/// A surface is a floor if it faces upwards by more than this, which takes in a slope of 45 degrees.
const FLAT_ENOUGH: f64 = 0.7;
/// A move is cut into at most this many steps. More would only bend its path less, since none can pass through anything.
const MOST_STEPS: f64 = 64.0;

const UP: Vec2 = vec2(0.0, -1.0);
const DOWN: Vec2 = vec2(0.0, 1.0);
const RIGHT: Vec2 = vec2(1.0, 0.0);

/// A body that moves, and slides along what it meets: a hero, or anything else that walks or falls.
///
/// It collides as its box. However fast it goes, it passes through nothing.
///
/// ```
/// use flipcell::game::{Body, Mover};
/// use flipcell::vec2;
///
/// let ground = Body::rect((0, 11), (100, 2));
/// let mut hero = Mover::new(Body::rect((0, 0), (2, 4)));
/// hero.velocity = vec2(6.0, 1000.0);
/// hero.slide(&ground, 1.0);
/// assert_eq!(hero.body.center(), vec2(6.0, 8.0));
/// assert!(hero.is_on_floor() && hero.velocity == vec2(6.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    /// Where it is. Set it to jump elsewhere.
    pub body: Body,
    /// In units a second. Gravity and steering are yours to add.
    pub velocity: Vec2,
    is_on_floor: bool,
    is_on_ceiling: bool,
    wall: f64,
    is_dropping: bool,
}

impl Mover {
    /// One that is at rest. It takes a [`Body`], or the [`Bounds`](flipcell_core::geom::Bounds) of a box.
    pub fn new(body: impl Into<Body>) -> Self {
        Self {
            body: body.into(),
            velocity: Vec2::ZERO,
            is_on_floor: false,
            is_on_ceiling: false,
            wall: 0.0,
            is_dropping: false,
        }
    }

    /// Moves for `dt` seconds. Where it is stopped, that part of its velocity becomes zero.
    ///
    /// If it starts a little inside a box, as when a platform has risen, it is first pushed out.
    pub fn slide(&mut self, solids: &(impl Solids + ?Sized), dt: f64) {
        let start = self.body.bounds();
        let motion = Some(self.velocity * dt).filter(|motion| motion.is_finite()).unwrap_or_default();
        let mut traveller = Traveller { bounds: start, solids: &solids, passes_platforms: self.is_dropping };
        traveller.get_clear();

        // One axis at a time goes round a corner, so each step is kept to half the body.
        let half = start.size() / 2.0;
        let needed = (motion.x.abs() / half.x).max(motion.y.abs() / half.y);
        let is_straight = motion.x == 0.0 || motion.y == 0.0;
        let steps = if is_straight || needed.is_nan() { 1.0 } else { needed.ceil().clamp(1.0, MOST_STEPS) };
        let mut step = motion / steps;
        for _ in 0..steps as u32 {
            // A wall may end, so it goes on pushing at one until the move is over.
            if go_along(&mut traveller, RIGHT * step.x.signum(), step.x.abs()) {
                self.velocity.x = 0.0;
            }
            if go_along(&mut traveller, DOWN * step.y.signum(), step.y.abs()) {
                self.velocity.y = 0.0;
                step.y = 0.0;
            }
            traveller.passes_platforms &= traveller.bounds.min.y <= start.min.y + 2.0 * SKIN;
        }
        self.body = self.body.moved_to(traveller.bounds.center());
        self.is_dropping = traveller.passes_platforms && motion.y >= 0.0 && self.is_on_floor;
        self.feel(&traveller, motion);
    }

    fn feel(&mut self, traveller: &Traveller<'_>, motion: Vec2) {
        let facing = |direction: Vec2| traveller.look(direction, NEAR).map(|stop| stop.normal.y.abs());
        let is_flat = |direction: Vec2| facing(direction).is_some_and(|upwards| upwards > FLAT_ENOUGH);
        let is_wall = |side: f64| facing(RIGHT * side).is_some_and(|upwards| upwards <= FLAT_ENOUGH);
        self.is_on_floor = self.velocity.y >= 0.0 && is_flat(DOWN);
        self.is_on_ceiling = self.velocity.y <= 0.0 && is_flat(UP);
        let ahead = if motion.x < 0.0 { -1.0 } else { 1.0 };
        self.wall = [ahead, -ahead].into_iter().find(|&side| is_wall(side)).unwrap_or(0.0);
    }

    /// Lets it fall through the one-way platform that it stands on.
    pub fn drop_through(&mut self) {
        self.is_dropping = self.is_on_floor;
    }

    /// Whether its last move left it standing on something.
    pub fn is_on_floor(&self) -> bool {
        self.is_on_floor
    }

    /// Whether its last move left it touching something above.
    pub fn is_on_ceiling(&self) -> bool {
        self.is_on_ceiling
    }

    /// -1 if its last move left it against a wall on its left, 1 for one on its right, and otherwise 0.
    pub fn wall(&self) -> f64 {
        self.wall
    }

    /// The middle of its bottom edge, which is where to draw a sprite whose pivot is between its feet.
    pub fn feet(&self) -> Vec2 {
        vec2(self.body.center().x, self.body.bounds().max.y)
    }
}

/// Goes along one axis, walking up gentle slopes and sliding off steep ones. It says whether it was stopped.
fn go_along(traveller: &mut Traveller<'_>, direction: Vec2, distance: f64) -> bool {
    if distance == 0.0 {
        return false;
    }
    let Some(stop) = traveller.go(direction, distance) else { return false };
    let is_flat = stop.normal.y.abs() > FLAT_ENOUGH;
    let is_glancing = is_flat == (direction.y == 0.0);
    if !is_glancing {
        return true;
    }
    let head_on = stop.normal.dot(direction);
    let aside = stop.normal - direction * head_on;
    let left = distance - stop.distance;
    traveller.go(aside.normalized(), left * head_on.abs() / aside.length() + SKIN);
    traveller.go(direction, left).is_some_and(|stop| stop.distance < SKIN)
}
