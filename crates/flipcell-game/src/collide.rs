//! Swept collisions between boxes, circles and capsules.

use flipcell_core::geom::{Bounds, Vec2, vec2};
use flipcell_core::shape::Shape;

/// Closer than this counts as touching.
const TOUCH: f64 = 1e-9;
/// A sweep that has not closed the gap in this many steps is a miss, so that none can run on.
const MOST_STEPS: u32 = 64;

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
/// let bullet = Body::circle((0, 0), 0.5);
/// let wall = Body::rect((50, 0), (1, 10));
/// let hit = bullet.sweep((100, 0), &wall).unwrap();
/// assert_eq!(hit.share, 0.49);
/// assert_eq!(vec2(100.0, 0.0).bounced(hit.normal), vec2(-100.0, 0.0));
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

    /// Everything within `radius` of a segment: the same points as a [`line`](flipcell_core::shape::line) twice as wide.
    pub fn capsule(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f64) -> Self {
        let from = from.into();
        let to = to.into();
        Self { center: (from + to) / 2.0, half: (to - from) / 2.0, is_segment: true, radius }
    }

    /// Its centre.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// The same body with its centre somewhere else.
    #[must_use]
    pub fn moved_to(self, center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), ..self }
    }

    pub(super) fn is_rect(&self) -> bool {
        !self.is_segment && self.radius == 0.0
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
    /// Bodies that touch already hit at 0, even if they are parting. So for a bounce, ignore a hit unless
    /// `motion.dot(hit.normal) < 0.0`, or the body will stick. To walk along things, use a [`Mover`](super::Mover).
    pub fn sweep(&self, motion: impl Into<Vec2>, other: &Self) -> Option<Hit> {
        let motion = motion.into();
        let mut share = 0.0;
        // The direction of the last gap that was wide enough to have one.
        let mut towards_other = None;
        for _ in 0..MOST_STEPS {
            let moved = Self { center: self.center + motion * share, ..*self };
            let gap = moved.gap(other);
            let length = gap.length();
            if length > TOUCH {
                towards_other = Some(gap / length);
            }
            let distance = length - self.radius - other.radius;
            if distance <= TOUCH {
                let way_in = towards_other.unwrap_or_else(|| self.way_in(other));
                return Some(Hit { share, normal: -way_in });
            }

            // The distance is convex in time, so stepping by its tangent never passes the first touch.
            let closing = motion.dot(gap);
            let next_share = share + distance * length / closing;
            let may_touch = closing > 0.0 && next_share <= 1.0 + TOUCH;
            if !may_touch {
                return None;
            }
            share = next_share.min(1.0);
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
        let overlap_along = |axis: Vec2| offset.dot(axis).abs() <= self.reach(axis) + other.reach(axis);
        if self.axes(other).into_iter().all(overlap_along) {
            return Vec2::ZERO;
        }
        // Between shapes that are apart, the shortest way has a corner at one end.
        let to_its_corners = other.corners().map(|corner| self.way_to(corner));
        let from_own_corners = self.corners().map(|corner| -other.way_to(corner));
        let ways = to_its_corners.into_iter().chain(from_own_corners);
        ways.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).unwrap_or_default()
    }

    /// How far its box or segment extends from its centre along `axis`, times the length of `axis`.
    fn reach(&self, axis: Vec2) -> f64 {
        if self.is_segment {
            self.half.dot(axis).abs()
        } else {
            self.half.x * axis.x.abs() + self.half.y * axis.y.abs()
        }
    }

    /// The corners of its box, or each end of its segment twice.
    fn corners(&self) -> [Vec2; 4] {
        let across = if self.is_segment { self.half } else { vec2(self.half.x, -self.half.y) };
        [self.half, -self.half, across, -across].map(|corner| self.center + corner)
    }

    /// The shortest way from its box or segment to a point.
    fn way_to(&self, point: Vec2) -> Vec2 {
        if self.is_segment {
            point.offset_from_segment(self.center - self.half, self.center + self.half)
        } else {
            beyond(point - self.center, self.half)
        }
    }
}

impl From<Bounds> for Body {
    fn from(bounds: Bounds) -> Self {
        Self::rect(bounds.center(), bounds.size())
    }
}

impl Shape for Body {
    fn contains(&self, point: Vec2) -> bool {
        if self.is_segment || self.radius > 0.0 {
            return self.way_to(point).length() <= self.radius;
        }
        // Like any rectangle, a box leaves out its right and bottom edges, so that it is drawn at its own size.
        let bounds = Self::bounds(self);
        (bounds.min.x..bounds.max.x).contains(&point.x) && (bounds.min.y..bounds.max.y).contains(&point.y)
    }

    fn bounds(&self) -> Bounds {
        Self::bounds(self)
    }
}

/// How far a point is outside a box about the origin.
fn beyond(point: Vec2, half: Vec2) -> Vec2 {
    // Not `clamp`, which panics on a size that is not a number.
    let nearest = vec2(point.x.min(half.x).max(-half.x), point.y.min(half.y).max(-half.y));
    point - nearest
}
