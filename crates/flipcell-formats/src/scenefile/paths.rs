//! Paths: lines along them, and things that travel along them.

use flipcell_core::animation::Animation;
use flipcell_core::geom::Vec2;
use flipcell_core::scene::Scene;
use flipcell_core::shape::{PathShape, Placed, Shape};
use flipcell_core::time::Time;

use super::fields::{Fields, LENGTH, Node, SHARE};
use super::keys::keyed;
use super::loader::Loader;
use super::values::{number, point};

/// A moment of a journey along a path.
#[derive(Clone, Copy)]
struct Waypoint {
    point: Vec2,
    degrees: f64,
}

/// How a thing that is drawn facing right comes to face the way that it goes.
type Face = fn(Scene, f64) -> Scene;

const TURN: Face = Scene::rotate;
const FLIP: Face = |scene, degrees| if Vec2::from_degrees(degrees).x < 0.0 { scene.flip_x() } else { scene };
const STAY: Face = |scene, _| scene;

impl<'a> Loader<'a> {
    /// A point, which may travel along a path.
    pub fn position(&mut self, node: Node<'a>) -> Option<Animation<Vec2>> {
        if node.peek("along").is_none() {
            return point(node);
        }
        Some(self.journey(node, &["along"])?.map(|waypoint| waypoint.point))
    }

    /// Puts a scene where its `at` says.
    pub fn at(&mut self, scene: Animation<Scene>, node: Node<'a>) -> Option<Animation<Scene>> {
        if node.peek("along").is_none() {
            return Some(scene.zip(point(node)?, Scene::at));
        }
        let face = node.peek("face").map_or(Some(STAY), face);
        let journey = self.journey(node, &["along", "face"])?;
        let face = face?;
        Some(scene.zip(journey, move |scene, waypoint| face(scene, waypoint.degrees).at(waypoint.point)))
    }

    fn journey(&mut self, node: Node<'a>, own_keys: &[&str]) -> Option<Animation<Waypoint>> {
        let share = if node.peek("keys").is_some() {
            keyed(node, own_keys, |share| number(share, SHARE))
        } else if let Some(by) = node.peek("by") {
            node.fields(&[own_keys, &["by"]]).and_then(|_| progress(by))
        } else {
            // It has neither, which this reports.
            node.fields(&[own_keys, &["keys", "by"]])?.one_of(&["keys", "by"]);
            None
        };
        let name = node.peek("along")?;
        let written = name.string()?;
        let is_path_data = written.starts_with(['M', 'm']) && written.contains(' ');
        if !self.shapes.contains_key(written) && (self.shapes.is_empty() || is_path_data) {
            return name
                .error("this needs the name of a path; give one a name, as in shape.route.path = \"M0 0 L40 10\"");
        }
        let route = self.shape(name)?;
        if !is_path(&route) {
            return name.error("this shape is not a path, so nothing can travel along it; give it a path");
        }
        Some(route.zip(share?, |route, share| match route.path() {
            Some(path) => Waypoint { point: route.position() + path.point_at(share), degrees: path.angle_at(share) },
            None => Waypoint { point: route.position(), degrees: 0.0 },
        }))
    }
}

fn progress(by: Node<'_>) -> Option<Animation<f64>> {
    if by.is_formula() { by.formula_with_period(Some(1.0)) } else { by.driver() }
}

fn face(node: Node<'_>) -> Option<Face> {
    match node.as_str() {
        Some("flip") => Some(FLIP),
        Some(_) => node.expected("true, false or \"flip\""),
        None => node.flag().map(|turns| if turns { TURN } else { STAY }),
    }
}

fn is_path(shape: &Animation<Placed>) -> bool {
    shape.at(Time::ZERO).path().is_some()
}

/// A path that has a `width` or a `reveal` is a line along it, rather than its area.
pub fn stroked(mut shape: Animation<Placed>, fields: Fields<'_>) -> Animation<Placed> {
    for key in ["width", "reveal"] {
        if let Some(node) = fields.get(key).filter(|_| !is_path(&shape)) {
            node.warn("this has no effect, since the shape is not a path");
            return shape;
        }
    }
    if let Some(width) = fields.read("width", |width| number(width, LENGTH)) {
        shape = shape.zip(width, |shape, width| with_path(shape, |path| path.stroke(width)));
    }
    if let Some(share) = fields.read("reveal", |share| number(share, SHARE)) {
        shape = shape.zip(share, |shape, share| {
            let width = shape.stroke_width().unwrap_or(0.0);
            with_path(shape, |path| path.reveal(share).stroke(width))
        });
    }
    shape
}

/// Another shape that is made from a shape's path, in the same position.
pub fn with_path(shape: Placed, make: impl Fn(&PathShape) -> Placed) -> Placed {
    match shape.path() {
        Some(path) => make(path).at(shape.position()),
        None => shape,
    }
}
