//! Where a turned slab lies on the screen, and how a ray from the eye passes through it.
//!
//! As everywhere, x points right and y down. z points at the viewer.

use crate::geom::{Bounds, Vec2, vec2};
use crate::scene::Extrusion;

/// How far away the eye is, in diagonals of the picture.
const EYE_DISTANCE: f64 = 2.0;
/// Perspective and shine come in over the first few degrees, so that at rest the solid is exactly the flat picture.
const FULLY_TURNED_SINE: f64 = 0.35;

/// A direction or a point in space.
pub(super) type Vec3 = [f64; 3];

pub(super) struct Projection {
    center: Vec2,
    /// Half of the slab's width, height and depth.
    half: Vec3,
    /// The slab's own three axes, as the viewer has them.
    axes: [Vec3; 3],
    /// One over the distance to the eye.
    convergence: f64,
    /// Shrinks it as far as keeps it within the flat picture's box.
    scale: f64,
    /// From 0 while a face is square to us, to 1.
    pub turned: f64,
}

/// The part of a ray that is inside the slab, as points of the flat picture.
pub(super) struct Passage {
    pub entry: Vec2,
    pub exit: Vec2,
    /// It comes in by the front or the back, and not by the rim.
    pub enters_by_face: bool,
}

impl Projection {
    /// `bounds` is the flat picture's box, in a measure that has `density` to a unit.
    pub fn new(bounds: Bounds, extrusion: Extrusion, density: f64) -> Self {
        let (turn_sine, turn_cosine) = libm::sincos(extrusion.turn.to_radians());
        let (tilt_sine, tilt_cosine) = libm::sincos(extrusion.tilt.to_radians());
        let axes = [
            [turn_cosine, -turn_sine * tilt_sine, -turn_sine * tilt_cosine],
            [0.0, tilt_cosine, -tilt_sine],
            [turn_sine, turn_cosine * tilt_sine, turn_cosine * tilt_cosine],
        ];
        let size = bounds.size();
        let half = [size.x / 2.0, size.y / 2.0, extrusion.depth * density / 2.0];
        let turned = (libm::hypot(axes[2][0], axes[2][1]) / FULLY_TURNED_SINE).min(1.0);
        let convergence = turned / (EYE_DISTANCE * 2.0 * dot(half, half).sqrt());
        let mut projection = Self { center: bounds.center(), half, axes, convergence, scale: 1.0, turned };

        let mut scale: f64 = 1.0;
        for corner in 0..8 {
            let place = projection
                .on_screen([0, 1, 2].map(|axis| if corner >> axis & 1 == 1 { half[axis] } else { -half[axis] }));
            scale = scale.min(half[0] / place.x.abs()).min(half[1] / place.y.abs());
        }
        projection.scale = scale;
        projection
    }

    /// A direction of the slab's, as the viewer has it.
    pub fn to_viewer(&self, direction: Vec3) -> Vec3 {
        [0, 1, 2].map(|axis| dot(direction, self.axes.map(|own| own[axis])))
    }

    /// The way that the face which we see is looking.
    pub fn face_normal(&self) -> Vec3 {
        self.axes[2].map(|part| part * self.axes[2][2].signum())
    }

    /// Where a point of the flat picture is on the way to its upper left corner (-1) or its lower right one (1).
    pub fn slant_of(&self, point: Vec2) -> f64 {
        const STEEPNESS: f64 = 0.5;
        let offset = point - self.center;
        (offset.x + STEEPNESS * offset.y) / (self.half[0] + STEEPNESS * self.half[1])
    }

    /// Where a point of the flat picture is seen. `behind` is 0 on the face that we see, and 1 on the other.
    pub fn place_of(&self, point: Vec2, behind: f64) -> Vec2 {
        let offset = point - self.center;
        let z = self.half[2] * (1.0 - 2.0 * behind) * self.axes[2][2].signum();
        self.center + self.on_screen([offset.x, offset.y, z])
    }

    fn on_screen(&self, point: Vec3) -> Vec2 {
        let [x, y, z] = self.to_viewer(point);
        vec2(x, y) * (self.scale / (1.0 - self.convergence * z))
    }

    /// How the ray through a point of the screen passes through the slab, unless it misses.
    #[inline]
    pub fn passage(&self, point: Vec2) -> Option<Passage> {
        let Vec2 { x, y } = (point - self.center) / self.scale;
        // The ray is at `start + step * z`, where z is the viewer's.
        let start = self.axes.map(|axis| dot(axis, [x, y, 0.0]));
        let step = self.axes.map(|axis| dot(axis, [-self.convergence * x, -self.convergence * y, 1.0]));
        let mut nearest = f64::INFINITY;
        let mut furthest = f64::NEG_INFINITY;
        let mut entry_axis = 0;
        for axis in 0..3 {
            let reach = self.half[axis].copysign(step[axis]);
            let near = (reach - start[axis]) / step[axis];
            if near < nearest {
                nearest = near;
                entry_axis = axis;
            }
            furthest = furthest.max((-reach - start[axis]) / step[axis]);
        }
        let at = |z: f64| self.center + vec2(start[0] + step[0] * z, start[1] + step[1] * z);
        let is_hit = nearest >= furthest && (nearest - furthest).is_finite();
        is_hit.then(|| Passage { entry: at(nearest), exit: at(furthest), enters_by_face: entry_axis == 2 })
    }
}

#[inline]
pub(super) fn dot(a: Vec3, b: Vec3) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
