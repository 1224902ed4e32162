//! Colours and paints.

use std::collections::BTreeMap;

use flipcell_core::animation::Animation;
use flipcell_core::animation::value::ValueKind;
use flipcell_core::color::Color;
use flipcell_core::error::nearest;
use flipcell_core::formula::Field;
use flipcell_core::geom::Vec2;
use flipcell_core::scene::{Gradient, Paint, Ramp, Stop};

use super::fields::{ANY_NUMBER, LENGTH, Node};
use super::keys::keyed;
use super::loader::Loader;
use super::values::{number, point, settled};

impl<'a> Loader<'a> {
    pub fn color(&self, node: Node<'a>) -> Option<Color> {
        let name = node.string()?;
        if let Some(&color) = self.palette.get(name) {
            return color;
        }
        if node.is_variable() {
            return node.expected("a colour");
        }
        if node.is_formula() {
            return node
                .error("a formula gives a number; for a colour, write { by = \"= …\", stops = [\"navy\", \"gold\"] }");
        }
        let parsed = name.parse();
        if parsed.is_err()
            && let Some(near) = nearest(name, self.palette.keys().copied())
        {
            return node.error(format!("unknown colour {name:?} (did you mean {near:?}?)"));
        }
        node.check(parsed)
    }

    pub fn animated_color(&self, node: Node<'a>) -> Option<Animation<Color>> {
        if node.peek("stops").is_some() && node.peek("by").is_some() {
            let fields = node.fields(&[&["by", "stops"]])?;
            let place = fields.need("by").and_then(Node::driver);
            let stops = self.stops(fields.need("stops")?)?;
            return Some(place?.zip(stops, |place, stops| Gradient::new(stops).at(place)));
        }
        if node.is_table() {
            return keyed(node, &[], |color| self.animated_color(color));
        }
        if !node.is_variable() || node.as_str().is_some_and(|name| self.palette.contains_key(name)) {
            return self.color(node).map(Animation::still);
        }
        // A name is looked up when it is drawn, since each theme has its own palette.
        let palette: BTreeMap<String, Color> =
            self.palette.iter().filter_map(|(&name, &color)| Some((name.into(), color?))).collect();
        let var = node.variable_of_kind(ValueKind::Color(palette.keys().cloned().collect()))?;
        Some(var.value.map(move |value| palette.get(&value.to_string()).copied().unwrap_or_else(|| value.color())))
    }

    pub fn paint(&self, node: Node<'a>) -> Option<Animation<Paint>> {
        if !node.is_table() || node.peek("keys").is_some() {
            return Some(self.animated_color(node)?.map(Paint::from));
        }
        let fields = node.fields(&[&["linear", "radial", "by", "center", "stops", "keys"]])?;
        let stops = fields.need("stops").and_then(|stops| self.stops(stops));
        match fields.one_of(&["linear", "radial", "by"])? {
            ("by", place) => {
                Some(place.field()?.zip(stops?, |place, stops| Paint::of_field(place, Gradient::new(stops))))
            }
            ("linear", ends) => {
                let [from, to] = ends.pair("two points, as in [[0, 0], [0, 48]]", point)?;
                let ends = from.zip(to, |from, to| (from, to));
                Some(ends.zip(stops?, |(from, to), stops| Paint::linear(from, to, stops)))
            }
            (_, radius) => {
                let center = fields.read("center", point).unwrap_or(Animation::still(Vec2::ZERO));
                let circle = center.zip(number(radius, LENGTH)?, |center, radius| (center, radius));
                Some(circle.zip(stops?, |(center, radius), stops| Paint::radial(center, radius, stops)))
            }
        }
    }

    /// Colours spread evenly, or pairs of a place and a colour.
    pub fn stops(&self, node: Node<'a>) -> Option<Animation<Vec<Stop>>> {
        let stops = node.list(|item| self.stop(item))?;
        // Each copy makes its own gradient in every frame.
        if node.copy_depth() > 0 {
            node.add_lone_steps(stops.len())?;
        }
        Some(settled(Animation::all(stops)))
    }

    fn stop(&self, node: Node<'a>) -> Option<Animation<Stop>> {
        if !node.is_array() {
            return Some(self.animated_color(node)?.map(Stop::from));
        }
        let [place, color] = node.tuple("a place and a colour, as in [0.5, \"gold\"]")?;
        let place = number(place, ANY_NUMBER);
        let color = self.animated_color(color);
        Some(place?.zip(color?, |place, color| Stop::from((place, color))))
    }
}

/// Which glyph each cell has: a place in a ramp.
pub fn glyphs(node: Node<'_>) -> Option<Animation<(Field, Ramp)>> {
    let ramp = |node: Node<'_>| node.check(Ramp::new(node.string()?));
    if !node.is_table() {
        return node.expected("a formula and a ramp, as in { by = \"= x / width\", ramp = \" .:*#\" }");
    }
    let fields = node.fields(&[&["by", "ramp"]])?;
    let place = fields.need("by").and_then(Node::field);
    let ramp = fields.need("ramp").and_then(ramp)?;
    Some(place?.map(move |place| (place, ramp.clone())))
}
