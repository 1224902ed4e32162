//! The cells of a scene, loosened for an effect.

use std::sync::Arc;

use crate::color::{Color, Shades};
use crate::frame::Cell;
use crate::geom::{Bounds, Size, Vec2};

/// What an effect does at one moment.
pub(crate) type Stir = Arc<dyn Fn(&mut Swarm) + Send + Sync>;

pub(crate) struct Swarm {
    /// The cells that have something in them, in reading order.
    pub pieces: Vec<Piece>,
    /// What effects have added, which is drawn first.
    pub extras: Vec<Piece>,
    /// The box around the scene.
    pub size: Size,
    /// All that can be seen, in units from the box's corner.
    pub room: Bounds,
    pub shades: Shades,
    /// Pixels and block letters move by samples, rather than by whole cells.
    pub moves_finely: bool,
}

/// One cell of a picture, as a [`Change`](crate::effect::Change) has it.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Its background is transparent unless it has one of its own.
    pub(crate) cell: Cell,
    pub(crate) col: u16,
    pub(crate) row: u16,
    pub(crate) offset: Vec2,
    pub(crate) opacity: f64,
    pub(crate) shades: Shades,
    /// What the effect that is changing it multiplies each move by, and each tint.
    pub(crate) move_strength: f64,
    pub(crate) tint_strength: f64,
    /// All its tints as one, for the real pixels that it may stand for.
    tint: Color,
    tint_share: f64,
}

impl Piece {
    pub(crate) fn new(cell: Cell, col: u16, row: u16, shades: Shades) -> Self {
        Self {
            cell,
            col,
            row,
            offset: Vec2::ZERO,
            opacity: 1.0,
            shades,
            move_strength: 1.0,
            tint_strength: 1.0,
            tint: Color::BLACK,
            tint_share: 0.0,
        }
    }

    /// The first character of its glyph.
    pub fn glyph(&self) -> char {
        self.cell.char()
    }

    /// Shows another character in its colour.
    #[inline]
    pub fn set_glyph(&mut self, glyph: char) {
        let background = if self.cell.is_pixels() { Color::TRANSPARENT } else { self.cell.bg() };
        self.cell = Cell::new(glyph, Color::DEFAULT, Color::DEFAULT).with_colors(self.cell.fg(), background);
    }

    /// Moves it by so many units. It is drawn in the nearest cell.
    pub fn shift(&mut self, by: impl Into<Vec2>) {
        self.offset += by.into() * self.move_strength;
    }

    /// Multiplies its opacity by this, from 0 (unseen) to 1.
    #[inline]
    pub fn fade(&mut self, opacity: f64) {
        self.opacity *= opacity.clamp(0.0, 1.0);
    }

    /// Takes its colour `share` of the way to another. Text keeps its background, so that it can still be read.
    #[inline(always)]
    pub fn tint(&mut self, color: Color, share: f64) {
        let share = share.clamp(0.0, 1.0) * self.tint_strength;
        let tinted = |own: Color| if share > 0.0 { self.shades.resolve_ink(own).mix(color, share) } else { own };
        let is_tinted_too = self.cell.is_pixels() && self.cell.bg() != Color::TRANSPARENT;
        let background = if is_tinted_too { tinted(self.cell.bg()) } else { self.cell.bg() };
        self.cell = self.cell.with_colors(tinted(self.cell.fg()), background);
        if share > 0.0 {
            let share = share.min(1.0);
            self.tint_share += (1.0 - self.tint_share) * share;
            self.tint = self.tint.mix(self.shades.resolve(color), share / self.tint_share);
        }
    }

    /// One of its real pixels, tinted as its cell has been.
    pub(crate) fn tinted(&self, pixel: Color) -> Color {
        let [red, green, blue, alpha] = pixel.to_rgba();
        if self.tint_share == 0.0 || alpha == 0 {
            return pixel;
        }
        let [red, green, blue] = Color::rgb(red, green, blue).mix(self.tint, self.tint_share).channels();
        Color::rgba(red, green, blue, alpha)
    }
}
