//! Draws sprites of pixels.

use std::mem::take;

use super::surface::{Area, Wash};
use super::{Canvas, Context, floor};
use crate::color::Color;
use crate::geom::Affine;
use crate::geom::{Bounds, Vec2, vec2};
use crate::sprite::Sprite;
use crate::sprite::{Content, Image};

impl Canvas {
    pub(super) fn draw_pixels(&mut self, sprite: &Sprite, context: &Context<'_>) {
        let image = sprite.image(self.theme);
        let map = context.map.after_shift(-sprite.pivot().unwrap_or_default());
        let size = vec2(image.width as f64, image.height as f64);
        if image.pixels().is_empty() {
            return;
        } else if !map.is_upright() {
            return self.draw_turned(image, map, size, context);
        }

        // Snapping the corner and the size apart keeps a moving sprite the same picture, only shifted.
        let [start, end] = [map.origin, map.apply(size)].map(|corner| self.in_samples(corner));
        let snap = |from: f64, to: f64| (floor(from.min(to) + 0.5), floor((to - from).abs() + 0.5).max(1));
        let ((left, width), (top, height)) = (snap(start.x, end.x), snap(start.y, end.y));
        let place = Area { left, top, right: left + width, bottom: top + height };
        if context.area.intersection(place).is_empty() {
            return;
        }
        let flips = (map.x.x < 0.0, map.y.y < 0.0);
        let (width, height) = (image.width.min(width as usize), image.height.min(height as usize));
        if (width, height) == (image.width, image.height) {
            self.blit(image, place, flips, context);
        } else {
            self.blit(&image.shrunk(width, height), place, flips, context);
        }
    }

    /// Fills `place`, which is at least as large as the image, with the nearest pixels.
    fn blit(&mut self, image: &Image, place: Area, (flip_x, flip_y): (bool, bool), context: &Context<'_>) {
        let Content::Pixels { pixels, crisp } = &image.content else { return };
        let area = context.area.intersection(place);
        let (width, height) = ((place.right - place.left) as usize, (place.bottom - place.top) as usize);
        let source = |offset: i32, drawn: usize, own: usize, flip: bool| {
            let offset = offset as u64;
            let index = if drawn == own { offset } else { (2 * offset + 1) * own as u64 / (2 * drawn as u64) };
            if flip { own - 1 - index as usize } else { index as usize }
        };
        let row = |y: i32| &pixels[source(y - place.top, height, image.height, flip_y) * image.width..][..image.width];

        if width == image.width && !flip_x && context.clip.is_none() && context.wash == Wash::NONE {
            let columns = (area.left - place.left) as usize..(area.right - place.left) as usize;
            for y in area.top..area.bottom {
                self.surface.blend_row(area.left as usize, y as usize, &row(y)[columns.clone()], *crisp);
            }
            return;
        }
        let (mut columns, mut colors) = (take(&mut self.scratch.columns), take(&mut self.scratch.colors));
        columns.clear();
        columns.extend((area.left..area.right).map(|x| source(x - place.left, width, image.width, flip_x)));
        for y in area.top..area.bottom {
            let row = row(y);
            if context.clip.is_some() {
                (area.left..).zip(&columns).for_each(|(x, &column)| self.plot(x, y, row[column], context));
            } else {
                colors.clear();
                colors.extend(columns.iter().map(|&column| context.wash.apply(row[column], self.theme)));
                self.surface.blend_row(area.left as usize, y as usize, &colors, *crisp && context.wash == Wash::NONE);
            }
        }
        (self.scratch.columns, self.scratch.colors) = (columns, colors);
    }

    fn draw_turned(&mut self, image: &Image, map: Affine, size: Vec2, context: &Context<'_>) {
        let area = context.area.intersection(self.samples_near(map.bounds(Bounds::new(Vec2::ZERO, size))));
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let point = map.unapply(self.center(x, y));
                let inside = (0.0..size.x).contains(&point.x) && (0.0..size.y).contains(&point.y);
                let index = || point.y as usize * image.width + point.x as usize;
                self.plot(x, y, if inside { image.pixels()[index()] } else { Color::TRANSPARENT }, context);
            }
        }
    }
}
