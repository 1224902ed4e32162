//! Reads SVG's notation for paths, and cuts its curves into straight pieces.

use kurbo::{BezPath, PathEl, Point, Shape as _};
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use crate::error::{Error, Result};
use crate::geom::{Vec2, vec2};
use crate::limits;

const LARGEST_COORDINATE: f64 = 1e6;
/// The pieces stay this close to a curve: a share of the path's size, since it may be scaled up, or at most so many units.
const TOLERANCE_SHARE: f64 = 1.0 / 4000.0;
const LARGEST_TOLERANCE: f64 = 0.05;
/// Points are rounded to so many steps a unit, which hides the last digits in which machines' trigonometry differs.
const STEPS_PER_UNIT: f64 = 65_536.0;
/// The parser calls itself for each Z that follows another.
const MOST_CLOSES_IN_A_ROW: u64 = 16;

/// The points of each subpath. One that is closed ends with its first point.
pub(super) fn subpaths(data: &str) -> Result<Vec<Vec<Vec2>>> {
    check(data)?;
    let curves = curves(data)?;
    let size = curves.bounding_box().size();
    let tolerance = (size.width.max(size.height) * TOLERANCE_SHARE).clamp(1.0 / STEPS_PER_UNIT, LARGEST_TOLERANCE);
    let rounded = |point: Point| (vec2(point.x, point.y) * STEPS_PER_UNIT).round() / STEPS_PER_UNIT;

    let mut subpaths: Vec<Vec<Vec2>> = Vec::new();
    // Flattening cannot be told to stop, so it is given no more curves once there are too many points.
    let count = std::cell::Cell::new(0);
    let within_limit = curves.iter().take_while(|_| count.get() <= limits::PATH_POINTS);
    kurbo::flatten(within_limit, tolerance, |element| {
        count.set(count.get() + 1);
        match (element, subpaths.last_mut()) {
            (PathEl::MoveTo(point), _) => subpaths.push(vec![rounded(point)]),
            (PathEl::LineTo(point), Some(points)) => points.push(rounded(point)),
            (PathEl::ClosePath, Some(points)) => points.push(points[0]),
            _ => {}
        }
    });
    check_points(count.get())?;
    Ok(subpaths)
}

fn check_points(count: u64) -> Result<()> {
    limits::check_or(count, limits::PATH_POINTS, "points or more in one path", "simplify it, or split it")
}

fn check_coordinates(numbers: &[f64]) -> Result<()> {
    let largest = numbers.iter().fold(0.0, |largest: f64, number| largest.max(number.abs()));
    limits::check_or(largest as u64, LARGEST_COORDINATE as u64, "units in a path", "scale it down")
}

/// Finds mistakes, and whatever would take too long to turn into curves.
fn check(data: &str) -> Result<()> {
    if !data.trim_start().starts_with(['M', 'm']) {
        return Err(Error::invalid("a path starts with M and a point, as in \"M0 0 L10 5\""));
    }
    let mut closes_in_a_row = 0;
    for (count, segment) in (1..).zip(PathParser::from(data)) {
        check_points(count)?;
        let segment = segment.map_err(|error| mistake(data, &error))?;
        if let PathSegment::EllipticalArc { rx, ry, x, y, .. } = segment {
            check_coordinates(&[rx, ry, x, y])?;
        }
        closes_in_a_row = if let PathSegment::ClosePath { .. } = segment { closes_in_a_row + 1 } else { 0 };
        limits::check_or(closes_in_a_row, MOST_CLOSES_IN_A_ROW, "Zs in a row", "keep one")?;
    }
    Ok(())
}

fn mistake(data: &str, error: &svgtypes::Error) -> Error {
    const QUOTED_CHARACTERS: usize = 12;
    const COMMANDS: &str = "M, L and T take 2 numbers, H and V 1, Q and S 4, C 6, A 7 and Z none";
    match error {
        svgtypes::Error::UnexpectedData(column) | svgtypes::Error::InvalidNumber(column) => {
            let rest: String = data.chars().skip(column.saturating_sub(1)).take(QUOTED_CHARACTERS).collect();
            Error::invalid(format!("the path cannot be read from character {column}, {rest:?}; {COMMANDS}"))
        }
        _ => Error::invalid(format!("the path's last command lacks numbers; {COMMANDS}")),
    }
}

fn curves(data: &str) -> Result<BezPath> {
    let point = |x: f64, y: f64| check_coordinates(&[x, y]).map(|()| Point::new(x, y));
    let mut curves = BezPath::new();
    for segment in SimplifyingPathParser::from(data) {
        curves.push(match segment.map_err(|error| mistake(data, &error))? {
            SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo(point(x, y)?),
            SimplePathSegment::LineTo { x, y } => PathEl::LineTo(point(x, y)?),
            SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo(point(x1, y1)?, point(x, y)?),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                PathEl::CurveTo(point(x1, y1)?, point(x2, y2)?, point(x, y)?)
            }
            SimplePathSegment::ClosePath => PathEl::ClosePath,
        });
    }
    Ok(curves)
}
