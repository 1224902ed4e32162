//! Draws the tiles that are in view.

use super::{Canvas, Context, floor};
use crate::frame::Area;
use crate::geom::{Vec2, vec2};
use crate::scene::{Flips, Tiling};
use crate::sprite::Sprite;

impl Canvas {
    pub(super) fn draw_tiles(&mut self, tiling: &dyn Tiling, context: &Context<'_>) {
        let center = context.map.unapply(self.view(context.area).center());
        let map = context.map.after_shift(tiling.shift(center));
        // Rounding may bring in a tile from just outside.
        let view = map.unapply_bounds(self.bounds_of(context.area).grown(1.0));
        let is_plain = map.is_upright() && map.x.x > 0.0 && map.y.y > 0.0;
        let origin = self.in_samples(map.origin).round();
        let scale = self.in_samples(vec2(map.x.x, map.y.y));
        tiling.each(view, &mut |sprite, corner| {
            let own = Context { map: map.after_shift(corner + sprite.pivot().unwrap_or_default()), ..*context };
            if sprite.is_text() {
                self.draw_glyphs(sprite, &own);
            } else if is_plain {
                self.draw_tile(sprite, corner, origin, scale, context);
            } else {
                self.draw_pixels(sprite, &own);
            }
        });
    }

    /// Each edge is rounded by itself, from an origin that is on a sample. So at any scale tiles meet without a gap,
    /// and scroll as one picture.
    fn draw_tile(&mut self, sprite: &Sprite, corner: Vec2, origin: Vec2, scale: Vec2, context: &Context<'_>) {
        let size = sprite.size();
        let across = |x: f64| floor(origin.x + (x * scale.x + 0.5).floor());
        let down = |y: f64| floor(origin.y + (y * scale.y + 0.5).floor());
        let own = Area {
            left: across(corner.x),
            top: down(corner.y),
            right: across(corner.x + size.x),
            bottom: down(corner.y + size.y),
        };
        let area = context.area.intersection(own);
        if area.is_empty() {
            return;
        }
        // A sprite keeps one shrunk copy, so it is drawn at the larger of the two sizes that it comes in, and cut.
        let drawn =
            |own: usize, pixels: f64, scale: f64| if scale < 1.0 { (pixels * scale).ceil() as i32 } else { own as i32 };
        let right = own.left + drawn(own.width(), size.x, scale.x);
        let bottom = own.top + drawn(own.height(), size.y, scale.y);
        let image = sprite.image(self.shades.theme);
        self.draw_upright(
            &image,
            Area { right, bottom, ..own },
            Flips { x: false, y: false },
            &Context { area, ..*context },
        );
    }
}
