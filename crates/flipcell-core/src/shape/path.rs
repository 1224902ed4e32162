//! Paths: shapes that can also be stroked, drawn bit by bit, and travelled along.

use std::fmt;
use std::sync::Arc;

use super::form::{Form, line_crossings};
use super::{Placed, Shape, checked, path_data};
use crate::error::Result;
use crate::geom::{Affine, Bounds, Vec2};

/// Lines and curves, which [`path`] makes. It is cheap to clone.
///
/// As a [`Shape`] it is the area that it encloses, by SVG's nonzero rule. Its `outline` is the path itself.
#[derive(Clone)]
pub struct PathShape(Arc<Polylines>);

struct Polylines {
    subpaths: Vec<Vec<Vec2>>,
    /// The straight pieces of all the subpaths, in order.
    pieces: Vec<Piece>,
    /// The line back to the start of each open subpath, which only filling needs.
    closings: Vec<[Vec2; 2]>,
    length: f64,
    bounds: Bounds,
}

#[derive(Clone, Copy)]
struct Piece {
    from: Vec2,
    to: Vec2,
    /// How far along the whole path its ends are.
    start: f64,
    end: f64,
}

/// A path in SVG's notation, with points relative to its position.
///
/// ```
/// use flipcell::prelude::*;
///
/// let route = path("M0 1 H4 V5")?;
/// assert_eq!(route.point_at(0.75), vec2(4.0, 3.0));
///
/// let so_far = route.reveal(0.75).outline(Color::DEFAULT);
/// assert_eq!(Stage::new(6, 3).with_mode(Mode::Ascii).render(so_far).to_string(), "#####\n    #\n\n");
/// # Ok::<(), flipcell::Error>(())
/// ```
///
/// # Errors
/// If the notation has a mistake, or the path has [too many points](crate::limits::PATH_POINTS).
pub fn path(data: &str) -> Result<PathShape> {
    path_data::subpaths(data).map(PathShape::new)
}

impl PathShape {
    fn new(subpaths: Vec<Vec<Vec2>>) -> Self {
        Self(Arc::new(Polylines::new(subpaths)))
    }

    /// How long it is, in units. The gaps between its subpaths do not count.
    pub fn length(&self) -> f64 {
        self.0.length
    }

    /// The point that is this share of its length along it, from 0 to 1.
    pub fn point_at(&self, share: f64) -> Vec2 {
        let distance = self.distance_at(share);
        match self.piece_at(distance) {
            Some(piece) => piece.point_at(distance),
            None => self.0.subpaths.iter().flatten().next().copied().unwrap_or_default(),
        }
    }

    /// The way that it goes at that [point](PathShape::point_at), in degrees clockwise from the right.
    pub fn angle_at(&self, share: f64) -> f64 {
        self.piece_at(self.distance_at(share)).map_or(0.0, |piece| (piece.to - piece.from).degrees())
    }

    /// Only its first part, up to this share of its length, as if it were being drawn.
    #[must_use]
    pub fn reveal(&self, share: f64) -> Self {
        if share >= 1.0 {
            return self.clone();
        }
        let distance = self.distance_at(share);
        let mut pieces = self.0.pieces.iter().take_while(|piece| piece.start < distance);
        let mut subpaths = Vec::new();
        for points in &self.0.subpaths {
            let ends = pieces.by_ref().take(points.len() - 1).map(|piece| piece.point_at(distance));
            subpaths.push([points[0]].into_iter().chain(ends).collect());
        }
        // It keeps the box of the whole, so that it stays in place when it is pinned or flipped.
        Self(Arc::new(Polylines { bounds: self.bounds(), ..Polylines::new(subpaths) }))
    }

    /// A line of this width along it, with round ends and corners. A width of 0 is the thinnest that can be shown.
    pub fn stroke(&self, width: f64) -> Placed {
        checked(Form::Stroke { path: self.clone(), radius: width / 2.0 }, &[width], &[])
    }

    /// Whether each of its subpaths ends where it began.
    #[doc(hidden)]
    pub fn is_closed(&self) -> bool {
        self.0.closings.is_empty()
    }

    #[doc(hidden)]
    pub fn piece_count(&self) -> usize {
        self.0.pieces.len()
    }

    fn distance_at(&self, share: f64) -> f64 {
        if share > 0.0 { share.min(1.0) * self.length() } else { 0.0 }
    }

    /// The piece that is so far along. It is never one that has no length, and so no direction.
    fn piece_at(&self, distance: f64) -> Option<Piece> {
        let is_passed = |piece: &Piece| piece.end < distance || piece.end == 0.0;
        self.0.pieces.get(self.0.pieces.partition_point(is_passed)).copied()
    }

    pub(super) fn mapped(&self, map: Affine) -> Self {
        if !map.is_drawable() {
            return Self::new(Vec::new());
        }
        let mapped = |points: &Vec<Vec2>| points.iter().map(|&point| map.apply(point)).collect();
        Self::new(self.0.subpaths.iter().map(mapped).collect())
    }

    /// The ends of each straight piece.
    pub(super) fn lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.0.pieces.iter().map(|piece| [piece.from, piece.to])
    }

    /// Each x at which the edge of its area crosses the row at `y`, with 1 if it goes down there and -1 if up.
    pub(super) fn crossings(&self, y: f64) -> impl Iterator<Item = (f64, i32)> {
        let edges = self.lines().chain(self.0.closings.iter().copied());
        edges.filter(move |[from, to]| (from.y > y) != (to.y > y)).map(move |[from, to]| {
            let x = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
            (x, if to.y > from.y { 1 } else { -1 })
        })
    }

    /// The pieces that come within `radius` of the row at `y`.
    fn lines_near(&self, y: f64, radius: f64) -> impl Iterator<Item = [Vec2; 2]> {
        self.lines().filter(move |[from, to]| from.y.min(to.y) - radius <= y && y <= from.y.max(to.y) + radius)
    }

    pub(super) fn stroke_contains(&self, point: Vec2, radius: f64) -> bool {
        self.lines_near(point.y, radius).any(|[from, to]| point.offset_from_segment(from, to).length() <= radius)
    }

    pub(super) fn stroke_crossings(&self, y: f64, radius: f64, found: &mut Vec<f64>) {
        for [from, to] in self.lines_near(y, radius) {
            line_crossings(from, to, radius, y, found);
        }
    }
}

impl Polylines {
    fn new(subpaths: Vec<Vec<Vec2>>) -> Self {
        let mut pieces = Vec::new();
        let mut closings = Vec::new();
        let mut length = 0.0;
        for points in &subpaths {
            for (&from, &to) in points.iter().zip(points.iter().skip(1)) {
                let start = length;
                length += from.distance(to);
                pieces.push(Piece { from, to, start, end: length });
            }
            if let [first, .., last] = points[..]
                && first != last
            {
                closings.push([last, first]);
            }
        }
        let bounds = Bounds::around(pieces.iter().flat_map(|piece| [piece.from, piece.to]));
        Self { subpaths, pieces, closings, length, bounds }
    }
}

impl Piece {
    /// The point that is so far along the whole path, or else its own end.
    fn point_at(self, distance: f64) -> Vec2 {
        if distance >= self.end {
            return self.to;
        }
        self.from.lerp(self.to, (distance - self.start) / (self.end - self.start))
    }
}

impl Shape for PathShape {
    fn contains(&self, point: Vec2) -> bool {
        let to_the_right = self.crossings(point.y).filter(|&(x, _)| point.x < x);
        let windings: i32 = to_the_right.map(|(_, direction)| direction).sum();
        windings != 0
    }

    fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    fn placed(self) -> Placed {
        Form::Path(self).into()
    }
}

impl fmt::Debug for PathShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathShape").field("length", &self.length()).field("bounds", &self.bounds()).finish()
    }
}
