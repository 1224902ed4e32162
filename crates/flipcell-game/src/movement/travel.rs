//! How far a box can go along one axis.

use flipcell_core::geom::{Bounds, Vec2, vec2};

use super::{Solid, Solids};
use crate::Body;

/// Boxes that overlap by less than this only touch. It is why nothing catches on the seam between two tiles.
pub(super) const SKIN: f64 = 1e-6;

/// Where a way is blocked.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub distance: f64,
    /// The way that the surface faces there.
    pub normal: Vec2,
}

/// A box that is about to move.
#[derive(Clone, Copy)]
pub(super) struct Traveller<'a> {
    pub bounds: Bounds,
    pub solids: &'a dyn Solids,
    pub passes_platforms: bool,
}

/// The least and the most of a box along a direction that is one of the four.
fn extent(bounds: Bounds, direction: Vec2) -> (f64, f64) {
    let a = bounds.min.dot(direction);
    let b = bounds.max.dot(direction);
    (a.min(b), a.max(b))
}

impl Traveller<'_> {
    /// The first thing in its way, within `distance` along one of the four directions.
    pub fn look(&self, direction: Vec2, distance: f64) -> Option<Obstacle> {
        let way = self.bounds.union(self.bounds.shifted(direction * distance));
        let mut nearest: Option<Obstacle> = None;
        self.solids.each_near(way.grown(SKIN), &mut |solid| {
            let stop = self.stop_at(solid, direction, distance);
            if let Some(stop) = stop.filter(|stop| nearest.is_none_or(|nearest| stop.distance < nearest.distance)) {
                nearest = Some(stop);
            }
        });
        nearest
    }

    fn stop_at(&self, solid: Solid, direction: Vec2, distance: f64) -> Option<Obstacle> {
        if solid.is_one_way && (self.passes_platforms || direction.y <= 0.0) {
            return None;
        }
        if !solid.body.is_rect() {
            let hit = Body::from(self.bounds).sweep(direction * distance, &solid.body)?;
            // What it only brushes, or is leaving, does not stop it.
            return (hit.normal.dot(direction) < -SKIN)
                .then_some(Obstacle { distance: hit.share * distance, normal: hit.normal });
        }
        let sideways = vec2(direction.y, direction.x);
        let (own_low, own_high) = extent(self.bounds, sideways);
        let (low, high) = extent(solid.body.bounds(), sideways);
        let is_in_line = own_low + SKIN < high && low + SKIN < own_high;
        let (_, front) = extent(self.bounds, direction);
        let (face, _) = extent(solid.body.bounds(), direction);
        let gap = face - front;
        (is_in_line && (-SKIN..=distance).contains(&gap)).then_some(Obstacle { distance: gap, normal: -direction })
    }

    /// Goes as far as it can, and gives what stopped it.
    pub fn go(&mut self, direction: Vec2, distance: f64) -> Option<Obstacle> {
        let stop = self.look(direction, distance);
        self.bounds = self.bounds.shifted(direction * stop.map_or(distance, |stop| stop.distance));
        stop
    }

    /// The solid boxes that it is inside.
    fn overlapped(&self) -> Vec<Bounds> {
        let inner = self.bounds.grown(-2.0 * SKIN);
        let mut found = Vec::new();
        self.solids.each_near(inner, &mut |solid| {
            if !solid.is_one_way && solid.body.is_rect() && solid.body.bounds().overlaps(inner) {
                found.push(solid.body.bounds());
            }
        });
        found
    }

    /// Leaves any boxes that it has been put in, by the shortest straight way that is no longer than itself.
    pub fn get_clear(&mut self) {
        let own = self.bounds;
        let ways_out = |other: Bounds| {
            let before = other.min - own.max;
            let after = other.max - own.min;
            [vec2(0.0, before.y), vec2(before.x, 0.0), vec2(after.x, 0.0), vec2(0.0, after.y)]
        };
        let mut ways: Vec<Vec2> = self.overlapped().into_iter().flat_map(ways_out).collect();
        ways.retain(|way| way.x.abs() <= own.size().x && way.y.abs() <= own.size().y);
        ways.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let mut places = ways.into_iter().map(|way| Self { bounds: own.shifted(way), ..*self });
        if let Some(clear) = places.find(|place| place.overlapped().is_empty()) {
            *self = clear;
        }
    }
}
