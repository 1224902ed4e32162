//! Swept collisions between boxes, circles and capsules.

use crate::geom::{Bounds, Vec2, vec2};
use crate::shape::Shape;

/// Closer than this counts as touching.
const TOUCH: f64 = 1e-9;

/// Where a moving body first touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the motion, from 0 to 1.
    pub share: f64,
    /// The way that the other's surface faces there, at length 1. See [`Vec2::bounced`].
    pub normal: Vec2,
}

/// The solid part of an entity, in world units. It is a [`Shape`] too, so it can be drawn exactly where it is.
///
/// ```
/// use flipcell::{game::Body, vec2};
///
/// let (bullet, wall) = (Body::circle((0, 0), 0.5), Body::rect((50, 0), (1, 10)));
/// let hit = bullet.sweep((100, 0), &wall).unwrap();
/// assert_eq!((hit.share, vec2(100.0, 0.0).bounced(hit.normal)), (0.49, vec2(-100.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub(super) center: Vec2,
    /// From the centre to a corner of a box, or to an end of a segment. The body is that, grown by `radius`.
    half: Vec2,
    is_segment: bool,
    radius: f64,
}

impl Body {
    /// An upright box, by its centre and size.
    pub fn rect(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self { center: center.into(), half: vec2(size.x.abs(), size.y.abs()) / 2.0, is_segment: false, radius: 0.0 }
    }

    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f64) -> Self {
        Self { radius, ..Self::rect(center, Vec2::ZERO) }
    }

    /// Everything within `radius` of a segment: the same points as a [`line`](crate::line) twice as wide.
    pub fn capsule(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f64) -> Self {
        let (from, to) = (from.into(), to.into());
        Self { center: (from + to) / 2.0, half: (to - from) / 2.0, is_segment: true, radius }
    }

    /// The box around it.
    pub fn bounds(&self) -> Bounds {
        let half = vec2(self.half.x.abs() + self.radius, self.half.y.abs() + self.radius);
        Bounds::new(self.center - half, self.center + half)
    }

    /// Whether the two share a point.
    pub fn touches(&self, other: &Self) -> bool {
        self.sweep(Vec2::ZERO, other).is_some()
    }

    /// Where along `motion` it first touches `other`, however thin that is.
    ///
    /// Bodies that touch already hit at 0, even if they are parting. [`Vec2::bounced`] allows for that.
    pub fn sweep(&self, motion: impl Into<Vec2>, other: &Self) -> Option<Hit> {
        // The distance is convex in time, so stepping by its tangent never passes the first touch.
        let (motion, mut share, mut way) = (motion.into(), 0.0, None);
        for _ in 0..64 {
            let gap = Self { center: self.center + motion * share, ..*self }.gap(other);
            let (length, closing) = (gap.length(), motion.dot(gap));
            let distance = length - self.radius - other.radius;
            way = if length > TOUCH { Some(gap / length) } else { way };
            if distance <= TOUCH {
                return Some(Hit { share, normal: -way.unwrap_or_else(|| self.way_in(other)) });
            }
            share = Some(share + distance * length / closing)
                .filter(|&share| closing > 0.0 && share <= 1.0 + TOUCH)?
                .min(1.0);
        }
        None
    }

    /// For bodies that overlap so far that there is no gap: towards the other, across the shallowest overlap.
    fn way_in(&self, other: &Self) -> Vec2 {
        let offset = other.center - self.center;
        let depth = |axis: &Vec2| self.reach(*axis) + other.reach(*axis) - offset.dot(*axis).abs();
        let axes = self.axes(other).into_iter().filter(|&axis| axis != Vec2::ZERO).map(Vec2::normalized);
        let axis = axes.min_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap_or_default();
        axis * offset.dot(axis).signum()
    }

    /// Two convex shapes overlap unless they are apart along one of these: across an edge, or across a segment.
    fn axes(&self, other: &Self) -> [Vec2; 4] {
        [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-self.half.y, self.half.x), vec2(-other.half.y, other.half.x)]
    }

    /// The shortest way from its box or segment to the other's, leaving out the radii.
    fn gap(&self, other: &Self) -> Vec2 {
        let offset = other.center - self.center;
        if !self.is_segment && !other.is_segment {
            return beyond(offset, self.half + other.half);
        }
        if self.axes(other).iter().all(|&axis| offset.dot(axis).abs() <= self.reach(axis) + other.reach(axis)) {
            return Vec2::ZERO;
        }
        let ways = other
            .corners()
            .map(|corner| self.way_to(corner))
            .into_iter()
            .chain(self.corners().map(|corner| -other.way_to(corner)));
        ways.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).unwrap_or_default()
    }

    fn reach(&self, axis: Vec2) -> f64 {
        if self.is_segment {
            self.half.dot(axis).abs()
        } else {
            self.half.x * axis.x.abs() + self.half.y * axis.y.abs()
        }
    }

    fn corners(&self) -> [Vec2; 4] {
        let other = if self.is_segment { self.half } else { vec2(self.half.x, -self.half.y) };
        [self.half, -self.half, other, -other].map(|corner| self.center + corner)
    }

    fn way_to(&self, point: Vec2) -> Vec2 {
        if self.is_segment {
            point.offset_from_segment(self.center - self.half, self.center + self.half)
        } else {
            beyond(point - self.center, self.half)
        }
    }
}

impl Shape for Body {
    fn contains(&self, point: Vec2) -> bool {
        self.way_to(point).length() <= self.radius
    }

    fn bounds(&self) -> Bounds {
        Self::bounds(self)
    }
}

/// How far a point is outside a box about the origin.
fn beyond(point: Vec2, half: Vec2) -> Vec2 {
    point - vec2(point.x.min(half.x).max(-half.x), point.y.min(half.y).max(-half.y))
}
