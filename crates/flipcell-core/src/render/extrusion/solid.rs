//! A flat picture with the distance from each pixel to its outline, which lets a ray cross empty space in a few steps.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use super::light::Light;
use super::projection::{Passage, Projection};
use crate::color::{Color, OPAQUE};
use crate::geom::{Vec2, vec2};
use crate::sprite::Image;

/// Clear pixels are put around the picture, so that nothing that looks near a point of it needs to check its edges.
const MARGIN: usize = 4;
/// The outline lies where pixels are this well covered. It is low, so that thin lines have sides too.
const OUTLINE_COVERAGE: f32 = 0.4;
/// Pixels that are less covered than this count as clear.
const LEAST_COVERAGE: f32 = 0.15;
/// A ray that comes this far inside the outline has hit fully. One that only grazes it gives a soft edge.
const HIT_DISTANCE: f32 = -0.2;
const SHORTEST_STEP: f64 = 0.7;

#[derive(Clone)]
pub(in crate::render) struct Solid {
    pub(super) flat: Arc<Image>,
    /// The pixels in a row of the two lists below, which have margins.
    stride: usize,
    colors: Vec<Color>,
    /// In pixels, and under 0 inside the outline.
    distances: Vec<f32>,
    /// The opacity of the picture's most opaque pixel, which its sides have too.
    opacity: u8,
}

/// The four pixels around a point, each with its share.
struct Neighbors {
    places: [usize; 4],
    weights: [f32; 4],
}

impl Solid {
    pub(super) fn new(flat: Image) -> Self {
        let stride = flat.width + 2 * MARGIN;
        let rows = flat.height + 2 * MARGIN;
        let color_at = |at: usize| flat.pixel((at % stride).wrapping_sub(MARGIN), (at / stride).wrapping_sub(MARGIN));
        let colors: Vec<Color> = (0..stride * rows).map(color_at).collect();
        let opacity = colors.iter().map(|color| color.alpha()).max().unwrap_or(0);
        let own_distance = |color: &Color| match f32::from(color.alpha()) / f32::from(opacity.max(1)) {
            ..LEAST_COVERAGE => (stride + rows) as f32,
            coverage => OUTLINE_COVERAGE - coverage,
        };
        let mut distances: Vec<f32> = colors.iter().map(own_distance).collect();

        // One pass carries distances down and to the right. The second runs on the picture turned over.
        for _ in 0..2 {
            for y in 1..rows {
                for at in y * stride + 1..(y + 1) * stride - 1 {
                    let straight = distances[at - 1].min(distances[at - stride]) + 1.0;
                    let diagonal = distances[at - stride - 1].min(distances[at - stride + 1]) + SQRT_2;
                    distances[at] = distances[at].min(straight).min(diagonal);
                }
            }
            distances.reverse();
        }
        Self { flat: Arc::new(flat), stride, colors, distances, opacity }
    }

    /// The solid as it is seen, in an image of the flat picture's size.
    pub(super) fn image(&self, projection: &Projection) -> Image {
        let Image { width, height, .. } = *self.flat;
        if self.opacity == 0 {
            return Image::clear(width, height);
        }
        let light = Light::on(projection);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| {
                let passage = projection.passage(vec2(x as f64 + 0.5, y as f64 + 0.5));
                passage.map_or(Color::TRANSPARENT, |passage| self.color_along(&passage, &light))
            }));
        }
        Image::of_pixels(width, height, pixels)
    }

    fn color_along(&self, passage: &Passage, light: &Light<'_>) -> Color {
        let face = if passage.enters_by_face { self.color_at(passage.entry) } else { Color::TRANSPARENT };
        let face = if face == Color::TRANSPARENT { face } else { light.face(face, passage.entry) };
        if face.alpha() >= self.opacity {
            return face;
        }
        let way = passage.exit - passage.entry;
        let length = way.length();
        let (point, distance) = self.closest_approach(passage.entry, way / length.max(f64::EPSILON), length);
        // A side that is seen edge on is less than a pixel wide.
        let width = if passage.enters_by_face { length.min(1.0) as f32 } else { 1.0 };
        let coverage = ((OUTLINE_COVERAGE - distance) / (OUTLINE_COVERAGE - HIT_DISTANCE)).min(1.0) * width;
        let Some(inside) = self.most_opaque_near(point).filter(|_| coverage > 0.0) else { return face };
        let [r, g, b] = light.side(self.colors[inside], self.outwards(inside)).channels();
        let side = Color::rgba(r, g, b, (coverage * f32::from(self.opacity) + 0.5) as u8);
        if face == Color::TRANSPARENT { side } else { face.over_translucent(side) }
    }

    /// The first point of a line that is inside the outline or, failing that, the nearest to it; and its distance.
    fn closest_approach(&self, start: Vec2, direction: Vec2, length: f64) -> (Vec2, f32) {
        let mut closest = (start, f32::INFINITY);
        let mut travelled = 0.0;
        while travelled <= length && closest.1 > HIT_DISTANCE {
            let point = start + direction * travelled;
            let Neighbors { places, weights } = self.neighbors(point);
            let distance: f32 = places.iter().zip(weights).map(|(&at, weight)| self.distances[at] * weight).sum();
            if distance < closest.1 {
                closest = (point, distance);
            }
            travelled += f64::from(distance).max(SHORTEST_STEP);
        }
        closest
    }

    #[inline]
    fn neighbors(&self, point: Vec2) -> Neighbors {
        let from_first_center =
            |place: f64, pixels: usize| place.max(0.0).min(pixels as f64) as f32 + MARGIN as f32 - 0.5;
        let x = from_first_center(point.x, self.flat.width);
        let y = from_first_center(point.y, self.flat.height);
        let right = x - (x as u32) as f32;
        let down = y - (y as u32) as f32;
        let first = y as usize * self.stride + x as usize;
        Neighbors {
            places: [first, first + 1, first + self.stride, first + self.stride + 1],
            weights: [(1.0 - right) * (1.0 - down), right * (1.0 - down), (1.0 - right) * down, right * down],
        }
    }

    #[inline]
    fn color_at(&self, point: Vec2) -> Color {
        let Neighbors { places, weights } = self.neighbors(point);
        let colors = places.map(|at| self.colors[at]);
        if colors.iter().all(|&color| color == colors[0]) {
            return colors[0];
        }
        let mut sums = [0.0; 3];
        let mut alpha = 0.0;
        for (color, weight) in colors.into_iter().zip(weights) {
            let weight = weight * f32::from(color.alpha());
            alpha += weight;
            for (sum, channel) in sums.iter_mut().zip(color.channels()) {
                *sum += weight * f32::from(channel);
            }
        }
        let [r, g, b] = sums.map(|sum| (sum / alpha + 0.5) as u8);
        Color::rgba(r, g, b, (alpha + 0.5).min(f32::from(OPAQUE)) as u8)
    }

    fn most_opaque_near(&self, point: Vec2) -> Option<usize> {
        let places = self.neighbors(point).places.into_iter();
        places.max_by_key(|&at| self.colors[at].alpha()).filter(|&at| self.colors[at] != Color::TRANSPARENT)
    }

    /// The way out of the outline at a pixel. It is taken over several pixels, or their steps would streak the sides.
    fn outwards(&self, at: usize) -> Vec2 {
        const REACH: usize = 2;
        let slope = |along: usize, across: usize| -> f32 {
            let line = [at - REACH * across, at - across, at, at + across, at + REACH * across];
            line.iter()
                .map(|&middle| self.distances[middle + REACH * along] - self.distances[middle - REACH * along])
                .sum()
        };
        let gradient = vec2(slope(1, self.stride).into(), slope(self.stride, 1).into());
        gradient / gradient.length().max(f64::EPSILON)
    }
}

impl std::fmt::Debug for Solid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solid").finish_non_exhaustive()
    }
}
