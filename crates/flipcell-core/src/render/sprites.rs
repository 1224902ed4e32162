//! Draws sprites of pixels.

use std::mem::take;

use super::color_transform::ColorTransform;
use super::{Canvas, Context, floor};
use crate::color::Color;
use crate::frame::Area;
use crate::geom::{Affine, Bounds, Vec2, vec2};
use crate::scene::Flips;
use crate::sprite::{Image, ImageContent, Sprite};

impl Canvas {
    pub(super) fn draw_pixels(&mut self, sprite: &Sprite, context: &Context<'_>) {
        let image = sprite.image(self.shades.theme);
        let image: &Image = &image;
        if image.pixels().is_empty() {
            return;
        }
        let map = context.map.after_shift(-sprite.pivot().unwrap_or_default());
        let size = vec2(image.width as f64, image.height as f64);
        if !map.is_upright() {
            return self.draw_turned(image, map, size, context);
        }

        let place = snapped(self.in_samples(map.origin), self.in_samples(map.apply(size)));
        self.draw_upright(image, place, Flips::of(map), context);
    }

    /// Draws a sprite that is made at the size that is shown.
    pub(super) fn draw_scalable(&mut self, sprite: &Sprite, context: &Context<'_>) {
        let map = context.map.after_shift(-sprite.pivot().unwrap_or_default());
        let size = sprite.size();
        let area = context.area.intersection(self.samples_near(map.bounds(Bounds::new(Vec2::ZERO, size))));
        if area.is_empty() {
            return;
        }
        let background = self.background_in(area);
        if map.is_upright() {
            let place = snapped(self.in_samples(map.origin), self.in_samples(map.apply(size)));
            let image = sprite.image_for(self.shades.theme, background, place.width(), place.height());
            return self.draw_upright(&image, place, Flips::of(map), context);
        }
        // The size is the same at every angle, so that a picture that turns is made only once.
        let density = self.surface.density.x.max(self.surface.density.y);
        let samples = |side: Vec2| (side.length() * density).round() as usize;
        let image = sprite.image_for(self.shades.theme, background, samples(map.x * size.x), samples(map.y * size.y));
        let pixels = vec2(image.width as f64, image.height as f64);
        self.draw_turned(&image, map.after(Affine::scale(size.x / pixels.x, size.y / pixels.y)), pixels, context);
    }

    /// Fills `place` with an image, enlarged or shrunk.
    #[inline]
    pub(super) fn draw_upright(&mut self, image: &Image, place: Area, flips: Flips, context: &Context<'_>) {
        if context.area.intersection(place).is_empty() {
            return;
        }
        self.surface.drawn = self.surface.drawn.union(context.area.intersection(place));
        let width = image.width.min(place.columns().len());
        let height = image.height.min(place.rows().len());
        if width == image.width && height == image.height {
            self.blit(image, place, flips, context);
        } else {
            self.blit(&image.shrunk(width, height), place, flips, context);
        }
    }

    /// Fills `place`, which is at least as large as the image, with the nearest pixels.
    fn blit(&mut self, image: &Image, place: Area, flips: Flips, context: &Context<'_>) {
        let ImageContent::Pixels { pixels, crisp } = &image.content else { return };
        let area = context.area.intersection(place);
        let across = Stretch { start: place.left, samples: place.columns().len(), pixels: image.width, flip: flips.x };
        let down = Stretch { start: place.top, samples: place.rows().len(), pixels: image.height, flip: flips.y };
        let row_at = |y: i32| &pixels[down.pixel_at(y) * image.width..][..image.width];

        let rows_are_unchanged =
            across.samples == across.pixels && !flips.x && context.color_transform == ColorTransform::NONE;
        if rows_are_unchanged && !context.is_clipped() {
            let columns = (area.left - place.left) as usize..(area.right - place.left) as usize;
            if *crisp && down.samples == down.pixels && !flips.y {
                let first = (area.top - place.top) as usize * image.width + columns.start;
                return self.surface.stamp(area, &pixels[first..], image.width);
            }
            for y in area.rows() {
                self.surface.blend_row(area.left as usize, y as usize, &row_at(y)[columns.clone()], *crisp);
            }
            return;
        }

        let mut columns = take(&mut self.scratch.columns);
        let mut colors = take(&mut self.scratch.colors);
        columns.clear();
        columns.extend(area.columns().map(|x| across.pixel_at(x)));
        let is_crisp = *crisp && context.color_transform == ColorTransform::NONE;
        // An enlarged row is worked out once, and without its transparent ends.
        let mut stretched = None;
        let mut visible = 0..0;
        for y in area.rows() {
            let row = row_at(y);
            if context.is_clipped() {
                for (x, &column) in area.columns().zip(&columns) {
                    self.plot(x, y, row[column], context);
                }
                continue;
            }
            if stretched != Some(row.as_ptr()) {
                stretched = Some(row.as_ptr());
                colors.clear();
                if context.color_transform == ColorTransform::NONE {
                    colors.extend(columns.iter().map(|&column| row[column]));
                } else {
                    colors
                        .extend(columns.iter().map(|&column| context.color_transform.apply(row[column], &self.shades)));
                }
                let is_visible = |color: &Color| *color != Color::TRANSPARENT;
                let end = colors.iter().rposition(is_visible).map_or(0, |last| last + 1);
                visible = colors[..end].iter().position(is_visible).unwrap_or(0)..end;
            }
            self.surface.blend_row(area.left as usize + visible.start, y as usize, &colors[visible.clone()], is_crisp);
        }
        self.scratch.columns = columns;
        self.scratch.colors = colors;
    }

    fn draw_turned(&mut self, image: &Image, map: Affine, size: Vec2, context: &Context<'_>) {
        let bounds = map.bounds(Bounds::new(Vec2::ZERO, size));
        let area = context.area.intersection(self.samples_near(bounds));
        self.surface.drawn = self.surface.drawn.union(area);
        for y in area.rows() {
            for x in area.columns() {
                let point = map.unapply(self.center(x, y));
                if (0.0..size.x).contains(&point.x) && (0.0..size.y).contains(&point.y) {
                    let pixel = image.pixels()[point.y as usize * image.width + point.x as usize];
                    self.plot(x, y, pixel, context);
                }
            }
        }
    }
}

/// The samples between two opposite corners, of which there is at least one.
///
/// Rounding the corner and the size apart keeps a moving sprite the same picture, only shifted.
fn snapped(from: Vec2, to: Vec2) -> Area {
    let round = |value: f64| floor(value + 0.5);
    let left = round(from.x.min(to.x));
    let top = round(from.y.min(to.y));
    let width = round((to.x - from.x).abs()).max(1);
    let height = round((to.y - from.y).abs()).max(1);
    Area { left, top, right: left + width, bottom: top + height }
}

/// How the pixels along one axis are spread over as many samples or more.
struct Stretch {
    /// The first sample.
    start: i32,
    samples: usize,
    pixels: usize,
    flip: bool,
}

impl Stretch {
    /// The pixel under the centre of a sample.
    #[inline]
    fn pixel_at(&self, sample: i32) -> usize {
        let offset = (sample - self.start) as u64;
        let pixel = if self.samples == self.pixels {
            offset
        } else {
            // Counting in half samples keeps the centre a whole number.
            (2 * offset + 1) * self.pixels as u64 / (2 * self.samples as u64)
        };
        if self.flip { self.pixels - 1 - pixel as usize } else { pixel as usize }
    }
}
