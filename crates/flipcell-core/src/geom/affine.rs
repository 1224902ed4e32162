//! Moving, scaling and turning, as one value.

use super::{Bounds, Vec2, vec2};

/// Where endless shapes, such as a half plane, are cut so that products of their coordinates stay numbers.
const FAR_AWAY: f64 = 1e30;

/// An affine map, given by the images of the two axes and of the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Affine {
    pub x: Vec2,
    pub y: Vec2,
    pub origin: Vec2,
}

impl Affine {
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    pub const fn scale(x: f64, y: f64) -> Self {
        Self { x: vec2(x, 0.0), y: vec2(0.0, y), origin: Vec2::ZERO }
    }

    pub fn rotate(degrees: f64) -> Self {
        let x = Vec2::from_degrees(degrees);
        Self { x, y: vec2(-x.y, x.x), origin: Vec2::ZERO }
    }

    pub fn apply(self, point: Vec2) -> Vec2 {
        self.x * point.x + self.y * point.y + self.origin
    }

    /// The point that maps to `image`. Dividing last keeps whole results exact, as an inverse matrix would not.
    pub fn unapply(self, image: Vec2) -> Vec2 {
        let offset = image - self.origin;
        if self.is_upright() {
            return vec2(offset.x / self.x.x, offset.y / self.y.y);
        }
        vec2(offset.cross(self.y), self.x.cross(offset)) / self.x.cross(self.y)
    }

    /// The map that applies `inner` first.
    pub fn after(self, inner: Self) -> Self {
        let linear = |v: Vec2| self.x * v.x + self.y * v.y;
        Self { x: linear(inner.x), y: linear(inner.y), origin: self.apply(inner.origin) }
    }

    /// The map that adds `offset` first.
    pub fn after_shift(self, offset: Vec2) -> Self {
        Self { origin: self.apply(offset), ..self }
    }

    /// Whether it only scales, mirrors and moves.
    pub fn is_upright(self) -> bool {
        self.x.y == 0.0 && self.y.x == 0.0
    }

    /// Whether it is finite and leaves things some area.
    pub fn is_drawable(self) -> bool {
        self.x.cross(self.y).is_normal() && self.origin.is_finite()
    }

    /// The upright box around the points that map into a box.
    pub fn unapply_bounds(self, image: Bounds) -> Bounds {
        let Bounds { min, max } = image;
        Bounds::around([min, vec2(max.x, min.y), max, vec2(min.x, max.y)].map(|corner| self.unapply(corner)))
    }

    /// The upright box around the image of a box.
    pub fn bounds(self, bounds: Bounds) -> Bounds {
        if bounds.is_empty() {
            return Bounds::EMPTY;
        }
        let cut = |corner: Vec2| vec2(corner.x.clamp(-FAR_AWAY, FAR_AWAY), corner.y.clamp(-FAR_AWAY, FAR_AWAY));
        let min = cut(bounds.min);
        let max = cut(bounds.max);
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        Bounds::around(corners.map(|corner| self.apply(corner)))
    }
}
