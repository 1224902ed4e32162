//! How the faces and the sides of a solid are lit.

use super::projection::{Projection, Vec3, dot};
use crate::color::Color;
use crate::geom::Vec2;

/// The way to the light, which is above our left shoulder.
const LIGHT: Vec3 = [-0.48, -0.6, 0.64];
/// How much a face darkens as it turns from the light.
const FACE_SHADING: f64 = 0.3;
/// The band of light that crosses a face as it turns: how white it is, and half of its width.
const SHINE: f64 = 0.5;
const SHINE_REACH: f64 = 0.55;
/// A side's brightness in shadow, and what full light adds to that.
const SIDE_AMBIENT: f64 = 0.4;
const SIDE_DIFFUSE: f64 = 0.25;
/// The white that a side has in shadow, and what full light adds.
const SIDE_SHEEN: f64 = 0.02;
const SIDE_GLOSS: f64 = 0.1;
/// What cannot be darkened is lightened instead, by up to this much, or something black would show no sides.
const BLACK_SIDE_SHEEN: f64 = 0.2;

pub(super) struct Light<'a> {
    projection: &'a Projection,
    face_brightness: f64,
    /// The slant at which the shine is brightest.
    shine_slant: f64,
}

impl<'a> Light<'a> {
    pub fn on(projection: &'a Projection) -> Self {
        /// The shine is past the last corner at rest, and crosses in about an eighth of a turn.
        const SHINE_SPEED: f64 = 4.0;
        let normal = projection.face_normal();
        let face_brightness = (1.0 + FACE_SHADING * (dot(normal, LIGHT) - LIGHT[2])).min(1.0);
        let shine_slant = 1.0 + SHINE_REACH - SHINE_SPEED * libm::hypot(normal[0], normal[1]);
        Self { projection, face_brightness, shine_slant }
    }

    /// A colour of the face, at a point of the flat picture.
    #[inline]
    pub fn face(&self, color: Color, point: Vec2) -> Color {
        let distance = (self.projection.slant_of(point) - self.shine_slant) / SHINE_REACH;
        let shine = SHINE * self.projection.turned * (1.0 - distance * distance).max(0.0).powi(2);
        lit(color, self.face_brightness * (1.0 - shine), shine)
    }

    /// A colour of a side, which looks this way in the flat picture.
    #[inline]
    pub fn side(&self, color: Color, outwards: Vec2) -> Color {
        let light = dot(self.projection.to_viewer([outwards.x, outwards.y, 0.0]), LIGHT).max(0.0);
        let darkness = 1.0 - f64::from(color.channels().into_iter().max().unwrap_or(0)) / 255.0;
        let white = SIDE_SHEEN + SIDE_GLOSS * light + BLACK_SIDE_SHEEN * darkness * darkness;
        lit(color, SIDE_AMBIENT + SIDE_DIFFUSE * light, white)
    }
}

#[inline]
fn lit(color: Color, brightness: f64, white: f64) -> Color {
    let [r, g, b] = color.channels().map(|channel| (f64::from(channel) * brightness + 255.0 * white + 0.5) as u8);
    Color::rgba(r, g, b, color.alpha())
}
