//! Finds the tiles of a raster that differ from the one before.

use crate::color::{Color, Shades};
use crate::frame::raster::CellSize;
use crate::frame::{Area, Raster};
use crate::geom::Size;

/// A window has at most this many tiles across and down, since each image has its price.
const MOST_TILES: Size = Size::new(20, 15);
const SMALLEST_TILE: Size = Size::new(4, 2);

/// What must be alike for one raster to be held against another.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    window: Size,
    cell: CellSize,
    paper: Color,
    shades: Shades,
}

impl Setting {
    fn of(raster: &Raster) -> Self {
        Self { window: raster.text.size(), cell: raster.cell, paper: raster.text.paper, shades: raster.shades }
    }
}

#[derive(Default)]
pub(super) struct Damage {
    setting: Option<Setting>,
    shown: Vec<Color>,
    /// The cells that have been drawn on since the start.
    pub extent: Area,
    /// The tiles that differ, cut to the extent.
    pub changed: Vec<Area>,
    /// Those of them in which old pixels would show through the new, if that was asked.
    pub uncovered: Vec<Area>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum TileChange {
    None,
    Some,
    Uncovering,
}

impl Damage {
    pub fn can_update_to(&self, raster: &Raster) -> bool {
        self.setting.is_none_or(|setting| setting == Setting::of(raster))
    }

    /// The terminal shows only paper.
    pub fn forget(&mut self) {
        self.setting = None;
    }

    pub fn compare(&mut self, raster: &Raster, minds_uncovering: bool) {
        if self.setting != Some(Setting::of(raster)) {
            self.setting = Some(Setting::of(raster));
            self.shown.clear();
            self.shown.resize(raster.pixels.len(), raster.text.paper);
            self.extent = Area::default();
        }
        self.extent = self.extent.union(raster.drawn);
        let tiles = self.tiles();
        self.changed.clear();
        self.uncovered.clear();
        // A row of tiles at a time, and that a row of pixels at a time, which is the order of memory.
        for band in tiles.chunk_by(|one, other| one.top == other.top) {
            for (&tile, change) in band.iter().zip(self.compare_band(raster, band, minds_uncovering)) {
                self.changed.extend((change >= TileChange::Some).then_some(tile));
                self.uncovered.extend((change == TileChange::Uncovering).then_some(tile));
            }
        }
    }

    fn compare_band(&mut self, raster: &Raster, band: &[Area], minds_uncovering: bool) -> Vec<TileChange> {
        let width = raster.width() as usize;
        let may_uncover = minds_uncovering && raster.text.paper == Color::TRANSPARENT;
        let mut changes = vec![TileChange::None; band.len()];
        for y in raster.cell.pixels_of(band[0]).rows() {
            for (&tile, change) in band.iter().zip(&mut changes) {
                let pixels = raster.cell.pixels_of(tile);
                let start = y as usize * width + pixels.left as usize;
                let next = &raster.pixels[start..][..pixels.width()];
                let shown = &mut self.shown[start..][..pixels.width()];
                if *change == TileChange::None && are_alike(shown, next) {
                    continue;
                }
                let is_uncovering = *change == TileChange::Uncovering || (may_uncover && uncovers(shown, next));
                *change = if is_uncovering { TileChange::Uncovering } else { TileChange::Some };
                shown.copy_from_slice(next);
            }
        }
        changes
    }

    /// All the tiles, in reading order.
    pub fn tiles(&self) -> Vec<Area> {
        let window = self.setting.map_or(Size::default(), |setting| setting.window);
        let cols = window.cols.div_ceil(MOST_TILES.cols).max(SMALLEST_TILE.cols);
        let rows = window.rows.div_ceil(MOST_TILES.rows).max(SMALLEST_TILE.rows);
        cut_up(self.extent, cols.into(), rows.into())
    }
}

/// The parts of an area that a grid from the window's corner makes, in reading order.
pub(super) fn cut_up(area: Area, cols: i32, rows: i32) -> Vec<Area> {
    let mut parts = Vec::new();
    for top in (area.top / rows * rows..area.bottom).step_by(rows as usize) {
        for left in (area.left / cols * cols..area.right).step_by(cols as usize) {
            parts.push(area.intersection(Area { left, top, right: left + cols, bottom: top + rows }));
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// It does not stop early, so that it compiles to vector instructions.
#[inline]
pub(super) fn are_alike(one: &[Color], other: &[Color]) -> bool {
    one.iter().zip(other).fold(0, |difference, (one, other)| difference | (one.0 ^ other.0)) == 0
}

#[inline]
fn uncovers(shown: &[Color], next: &[Color]) -> bool {
    let shows_through =
        |(&old, &new): (&Color, &Color)| (old != new) & (old != Color::TRANSPARENT) & !new.is_opaque_rgb();
    shown.iter().zip(next).fold(false, |any, pair| any | shows_through(pair))
}
