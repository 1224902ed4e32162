//! Draws sprites of pixels.

use std::mem::{replace, take};
use std::ops::Range;

use super::color_transform::ColorTransform;
use super::surface::Span;
use super::{Canvas, Context, floor};
use crate::color::Color;
use crate::frame::Area;
use crate::geom::{Affine, Bounds, Vec2, vec2};
use crate::scene::Flips;
use crate::sprite::{Image, ImageContent, Sprite};

#[derive(Clone, Debug, Default)]
pub(super) struct Buffers {
    /// The columns of a sprite that show.
    columns: Vec<StretchedPixel>,
    /// The part of it that shows, flipped and tinted, if it is at its own size.
    colors: Vec<Color>,
    /// One of its rows as that is drawn, if it is not.
    spans: Vec<Span>,
}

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
        let pixels = image.pixels();
        let area = context.area.intersection(place);
        let across = Stretch { start: place.left, samples: place.columns().len(), pixels: image.width, flip: flips.x };
        let down = Stretch { start: place.top, samples: place.rows().len(), pixels: image.height, flip: flips.y };
        if across.samples == across.pixels && down.samples == down.pixels && !context.is_clipped() {
            return self.stamp(image, area, across, down, context.color_transform);
        }

        let mut buffers = take(&mut self.scratch.sprites);
        let Buffers { columns, spans, .. } = &mut buffers;
        columns.clear();
        columns.extend(across.pixels_in(area.columns()));
        let transform = context.color_transform;
        for StretchedPixel { index, samples } in down.pixels_in(area.rows()) {
            let row = &pixels[index * image.width..][..image.width];
            let strip = Area { top: area.top + samples.start as i32, bottom: area.top + samples.end as i32, ..area };
            if context.is_clipped() {
                self.plot_stretched(row, columns, strip, context);
            } else {
                self.find_spans(row, columns, transform, spans);
                self.surface.fill_spans(strip, spans);
            }
        }
        self.scratch.sprites = buffers;
    }

    /// Draws the part of an image that lies in an area, with a sample to each pixel.
    #[inline]
    fn stamp(&mut self, image: &Image, area: Area, across: Stretch, down: Stretch, transform: ColorTransform) {
        let ImageContent::Pixels { pixels, crisp } = &image.content else { return };
        let columns = across.unstretched(area.columns());
        let rows = down.unstretched(area.rows());
        if transform == ColorTransform::NONE && !across.flip && !down.flip {
            return self.surface.stamp(area, &pixels[rows.start * image.width + columns.start..], image.width, *crisp);
        }
        let colors = &mut self.scratch.sprites.colors;
        colors.clear();
        if columns.len() == image.width && !across.flip && !down.flip {
            colors.extend_from_slice(&pixels[rows.start * image.width..rows.end * image.width]);
        } else {
            for number in 0..rows.len() {
                let y = if down.flip { rows.end - 1 - number } else { rows.start + number };
                let row = &pixels[y * image.width..][columns.clone()];
                if across.flip { colors.extend(row.iter().rev()) } else { colors.extend_from_slice(row) }
            }
        }
        transform.apply_to_all(colors, &self.shades);
        self.surface.stamp(area, colors, area.width(), *crisp && transform.keeps_opacity());
    }

    /// Sets `spans` to what a row of pixels draws, where neighbours of one colour are one span.
    fn find_spans(&self, row: &[Color], columns: &[StretchedPixel], transform: ColorTransform, spans: &mut Vec<Span>) {
        spans.clear();
        for alike in columns.chunk_by(|one, next| row[one.index] == row[next.index]) {
            let color = row[alike[0].index];
            if color != Color::TRANSPARENT {
                let columns = alike[0].samples.start..alike[alike.len() - 1].samples.end;
                spans.push(Span { columns, color: transform.apply(color, &self.shades) });
            }
        }
    }

    fn plot_stretched(&mut self, row: &[Color], columns: &[StretchedPixel], strip: Area, context: &Context<'_>) {
        for y in strip.rows() {
            for column in columns {
                for x in column.samples.clone() {
                    self.plot(strip.left + x as i32, y, row[column.index], context);
                }
            }
        }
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
#[derive(Clone, Copy)]
struct Stretch {
    /// The first sample.
    start: i32,
    samples: usize,
    pixels: usize,
    flip: bool,
}

/// A pixel's place along one axis, and the samples whose centres it is under.
#[derive(Clone, Debug)]
struct StretchedPixel {
    index: usize,
    /// Counted from the first that shows.
    samples: Range<usize>,
}

impl Stretch {
    /// The pixels that show in some of its samples, if it has as many of each.
    #[inline]
    fn unstretched(self, visible: Range<i32>) -> Range<usize> {
        let first = (visible.start - self.start) as usize;
        let past_last = (visible.end - self.start) as usize;
        if self.flip { self.pixels - past_last..self.pixels - first } else { first..past_last }
    }

    /// The pixels that show in some of its samples.
    #[inline]
    fn pixels_in(self, visible: Range<i32>) -> impl Iterator<Item = StretchedPixel> {
        let samples = self.samples as u64;
        let pixels = self.pixels as u64;
        let hidden = (visible.start - self.start) as u64;
        // Counting in half samples keeps a centre a whole number.
        let mut pixel = (2 * hidden + 1) * pixels / (2 * samples);
        let mut start = 0;
        std::iter::from_fn(move || {
            if start >= visible.len() {
                return None;
            }
            let index = if self.flip { pixels - 1 - pixel } else { pixel } as usize;
            pixel += 1;
            let first_of_next = (2 * samples * pixel + pixels - 1) / (2 * pixels);
            let end = (first_of_next - hidden).min(visible.len() as u64) as usize;
            Some(StretchedPixel { index, samples: replace(&mut start, end)..end })
        })
    }
}
