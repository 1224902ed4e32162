//! Swept collisions between boxes, circles and capsules.

use crate::{Bounds, Vec2, vec2};

/// Closer than this counts as touching.
const TOUCH: f64 = 1e-9;

/// The solid part of an entity, in world units.
///
/// ```
/// use flipcell::{game::Body, vec2};
///
/// let (bullet, wall) = (Body::circle((0, 0), 0.5), Body::rect((50, 0), (1, 10)));
/// assert_eq!(bullet.sweep(vec2(100.0, 0.0), &wall), Some(0.49));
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

    /// How far along `motion`, from 0 to 1, it first touches `other`, however thin that is.
    pub fn sweep(&self, motion: Vec2, other: &Self) -> Option<f64> {
        // The distance is convex in time, so stepping by its tangent never passes the first touch.
        let mut share = 0.0;
        for _ in 0..64 {
            let gap = Self { center: self.center + motion * share, ..*self }.gap(other);
            let (length, closing) = (gap.length(), motion.dot(gap));
            let distance = length - self.radius - other.radius;
            if distance <= TOUCH {
                return Some(share);
            }
            share = Some(share + distance * length / closing)
                .filter(|&share| closing > 0.0 && share <= 1.0 + TOUCH)?
                .min(1.0);
        }
        None
    }

    /// The shortest way from its box or segment to the other's, leaving out the radii.
    fn gap(&self, other: &Self) -> Vec2 {
        let offset = other.center - self.center;
        if !self.is_segment && !other.is_segment {
            return beyond(offset, self.half + other.half);
        }
        // Two convex shapes overlap unless some line through an edge, or along a segment, parts them.
        let axes = [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-self.half.y, self.half.x), vec2(-other.half.y, other.half.x)];
        if axes.iter().all(|&axis| offset.dot(axis).abs() <= self.reach(axis) + other.reach(axis)) {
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

/// How far a point is outside a box about the origin.
fn beyond(point: Vec2, half: Vec2) -> Vec2 {
    point - vec2(point.x.min(half.x).max(-half.x), point.y.min(half.y).max(-half.y))
}

/// Visits each pair of boxes that overlap, once, lower index first. The work grows with their number, not its square.
pub(super) fn overlapping_pairs(boxes: &[Bounds], mut visit: impl FnMut(usize, usize)) {
    /// A box over more grid squares than this is compared with everything instead.
    const MOST_SQUARES: i64 = 64;
    let mut sides: Vec<f64> = boxes.iter().map(|bounds| bounds.size().x.max(bounds.size().y)).collect();
    let Some(middle) = sides.len().checked_sub(1).map(|last| last / 2) else { return };
    let scale = 1.0 / (2.0 * sides.select_nth_unstable_by(middle, f64::total_cmp).1.max(0.5));
    // Truncating makes the squares at zero twice as wide, which is harmless and quicker than rounding down.
    let square = |point: Vec2| ((point.x * scale) as i32, (point.y * scale) as i32);

    let (mut entries, mut large) = (Vec::with_capacity(boxes.len() * 2), Vec::new());
    for (index, bounds) in boxes.iter().enumerate() {
        let (min, max) = (square(bounds.min), square(bounds.max));
        let span = |from: i32, to: i32| i64::from(to) - i64::from(from) + 1;
        if span(min.0, max.0).saturating_mul(span(min.1, max.1)) > MOST_SQUARES {
            large.push(index);
        } else {
            (min.1..=max.1).for_each(|y| entries.extend((min.0..=max.0).map(|x| ((x, y), index as u32))));
        }
    }

    // Each bucket is a list, threaded through `earlier`, of the entries so far whose squares hash to it.
    let buckets = entries.len().next_power_of_two();
    let (mut latest, mut earlier) = (vec![u32::MAX; buckets], Vec::with_capacity(entries.len()));
    for (number, &(place, index)) in (0..).zip(&entries) {
        let bucket = (place.0 as usize).wrapping_add((place.1 as usize).wrapping_mul(0x9e37_79b1)) & (buckets - 1);
        let (mut link, bounds) = (latest[bucket], boxes[index as usize]);
        while let Some(&(other_place, other)) = entries.get(link as usize) {
            // A pair may share several squares, and is visited in the one where its overlap begins.
            let theirs = boxes[other as usize];
            if other_place == place && bounds.overlaps(theirs) && square(bounds.intersection(theirs).min) == place {
                visit(other as usize, index as usize);
            }
            link = earlier[link as usize];
        }
        earlier.push(std::mem::replace(&mut latest[bucket], number));
    }
    for &one in &large {
        let is_new = |other: usize| other > one || large.binary_search(&other).is_err();
        let others = (0..boxes.len()).filter(|&other| boxes[one].overlaps(boxes[other]) && is_new(other));
        others.for_each(|other| visit(one.min(other), one.max(other)));
    }
}
