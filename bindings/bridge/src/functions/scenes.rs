//! Scenes, paints and colours.

use flipcell::{Anchor, Color, Paint, Placed, Scene, Stop, Vec2};

use crate::callback::Callback;
use crate::convert::{Entries, items_of};
use crate::function::functions;
use crate::{FromValue, IntoValue, Result, Value};

functions! {
    "group"(members: Scene) => members,
    "Scene.bounds"(scene: Scene) => scene.bounds(),
    "Scene.at"(scene: Scene, position: Vec2) => scene.at(position),
    "Scene.shifted"(scene: Scene, offset: Vec2) => scene.shifted(offset),
    "Scene.scale"(scene: Scene, factor: f64, vertical: Option<f64>) => scene.scale_xy(factor, vertical.unwrap_or(factor)),
    "Scene.rotate"(scene: Scene, degrees: f64) => scene.rotate(degrees),
    "Scene.extruded"(scene: Scene, depth: f64, turn: f64, tilt: f64) => scene.extruded(depth, turn, tilt),
    "Scene.flip_x"(scene: Scene) => scene.flip_x(),
    "Scene.flip_y"(scene: Scene) => scene.flip_y(),
    "Scene.opacity"(scene: Scene, opacity: f64) => scene.opacity(opacity),
    "Scene.mask"(scene: Scene, shape: Placed) => scene.mask(shape),
    "Scene.tint"(scene: Scene, color: Color) => scene.tint(color),
    "Scene.with_light"(scene: Scene, light: Scene) => scene.with_light(light),
    "Scene.pinned"(scene: Scene, anchor: Anchor) => scene.pinned(anchor),
    "Scene.in_cells"(scene: Scene) => scene.in_cells(),

    "Paint.linear"(start: Vec2, end: Vec2, stops: Vec<Stop>) => Paint::linear(start, end, stops),
    "Paint.radial"(center: Vec2, radius: f64, stops: Vec<Stop>) => Paint::radial(center, radius, stops),
    "Paint.formula"(formula: String, stops: Vec<Stop>, values: Entries<String, f64>) => {
        Paint::formula(&formula, stops, &named_numbers(&values))?
    },
    "Paint.glyphs"(formula: String, ramp: String, color: Paint, values: Entries<String, f64>) => {
        Paint::glyphs(&formula, &ramp, color, &named_numbers(&values))?
    },
    "Paint.from_function"(color_at: Callback) => Paint::from_fn(move |point| {
        color_at.call_for("Paint.from_function", vec![point.into_value()]).unwrap_or(Color::TRANSPARENT)
    }),

    "hsv"(hue: f64, saturation: f64, value: f64) => Color::hsv(hue, saturation, value),
    "mix"(first: Color, second: Color, share: f64) => first.mix(second, share),
    "faded"(color: Color, opacity: f64) => color.faded(opacity),
}

fn named_numbers(values: &Entries<String, f64>) -> Vec<(&str, f64)> {
    values.0.iter().map(|(name, number)| (name.as_str(), *number)).collect()
}

/// A colour, or a place from 0 to 1 and a colour.
impl FromValue for Stop {
    fn from_value(value: &Value) -> Result<Self> {
        if items_of(value).len() == 2 {
            <(f64, Color)>::from_value(value).map(Self::from)
        } else {
            Color::from_value(value).map(Self::from)
        }
    }
}
