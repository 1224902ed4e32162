//! How one use of a tile is flipped, sized and tinted.

use flipcell_core::color::{Color, OPAQUE};
use flipcell_core::geom::{Bounds, Vec2, vec2};
use flipcell_core::sprite::Sprite;

// The top four bits of a tile's number. The last turns hexagons, and is only cleared.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
pub const NUMBER_BITS: u32 = (1 << 28) - 1;

/// Red, green, blue and opacity, by which a layer's colours are multiplied.
pub type Tint = [u8; 4];
pub const NO_TINT: Tint = [OPAQUE; 4];

pub fn multiplied(a: Tint, b: Tint) -> Tint {
    let full = u32::from(OPAQUE);
    std::array::from_fn(|channel| ((u32::from(a[channel]) * u32::from(b[channel]) + full / 2) / full) as u8)
}

#[derive(Clone, Copy)]
pub struct TileAppearance {
    /// A tile's number, for its top bits.
    pub flags: u32,
    pub tint: Tint,
    /// The colour that stands for none.
    pub key: Option<Color>,
}

impl TileAppearance {
    fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn turned_size(self, size: Vec2) -> Vec2 {
        if self.has(TRANSPOSED) { vec2(size.y, size.x) } else { size }
    }

    /// A part of an image, as it looks when it is drawn at a size. It is transposed first, and then flipped.
    pub fn draw(self, image: &Sprite, part: Bounds, size: Vec2) -> Sprite {
        let image = image.image(Default::default());
        let own = self.turned_size(size);
        Sprite::from_fn(own.x as u32, own.y as u32, |x, y| {
            let unflipped = self.flipped(vec2(f64::from(x) + 0.5, f64::from(y) + 0.5), own);
            let point = self.turned_size(unflipped);
            let source = part.min + vec2(point.x * part.size().x / size.x, point.y * part.size().y / size.y);
            let pixel = image.pixel(source.x as usize, source.y as usize);
            if Some(pixel) == self.key {
                return Color::TRANSPARENT;
            }
            let [r, g, b, alpha] = multiplied(pixel.to_rgba(), self.tint);
            Color::rgba(r, g, b, alpha)
        })
    }

    fn flipped(self, point: Vec2, size: Vec2) -> Vec2 {
        let x = if self.has(FLIPPED_ACROSS) { size.x - point.x } else { point.x };
        let y = if self.has(FLIPPED_DOWN) { size.y - point.y } else { point.y };
        vec2(x, y)
    }

    /// Where a box on a tile of this size goes, from the tile's bottom left corner.
    pub fn moved_box(self, bounds: Bounds, size: Vec2) -> Bounds {
        let own = self.turned_size(size);
        Bounds::around([bounds.min, bounds.max].map(|corner| self.flipped(self.turned_size(corner), own)))
            .shifted((0.0, -own.y))
    }
}
