//! Finds the tiles of a raster that differ from the one before.

use std::mem::swap;

use super::runs::{RunImage, side_by_side};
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
    /// The pixels of the latest raster, and of the one before. Outside the extent no image has been sent, so that is paper.
    pub image: RunImage,
    previous: RunImage,
    /// The cells that have been drawn on since the start.
    pub extent: Area,
    /// The tiles that differ, cut to the extent.
    pub changed: Vec<Area>,
    /// Those of them in which old pixels would show through the new, if that was asked.
    pub uncovered: Vec<Area>,
}

/// What has happened to a row of tiles, with a bit for each column of them.
#[derive(Clone, Copy, Default)]
struct TileChanges {
    changed: u32,
    uncovered: u32,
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
            self.extent = Area::default();
            self.image.load_raster(raster, self.extent);
        }
        self.extent = self.extent.union(raster.drawn);
        swap(&mut self.image, &mut self.previous);
        self.image.load_raster(raster, self.extent);
        self.changed.clear();
        self.uncovered.clear();
        let may_uncover = minds_uncovering && raster.text.paper == Color::TRANSPARENT;
        for row in self.tiles().chunk_by(|one, other| one.top == other.top) {
            let TileChanges { changed, uncovered } = self.compare_tiles(row, raster.cell, may_uncover);
            for &tile in row {
                let bit = self.bit_of(tile);
                self.changed.extend((changed & bit != 0).then_some(tile));
                self.uncovered.extend((uncovered & bit != 0).then_some(tile));
            }
        }
    }

    fn bit_of(&self, tile: Area) -> u32 {
        1 << (tile.left / i32::from(self.tile_size().cols))
    }

    fn compare_tiles(&self, tiles: &[Area], cell: CellSize, may_uncover: bool) -> TileChanges {
        let tile_width = u32::from(self.tile_size().cols) * u32::from(cell.width);
        let all = tiles.iter().fold(0, |bits, &tile| bits | self.bit_of(tile));
        let rows = cell.pixels_of(tiles[0]).row_indexes();
        let mut changes = TileChanges::default();
        for band in self.image.bands_in(rows.clone()) {
            for old_band in self.previous.bands_in(band.rows.start.max(rows.start)..band.rows.end.min(rows.end)) {
                let mut start = 0;
                for (end, old, new) in side_by_side(self.previous.runs_of(old_band), self.image.runs_of(band)) {
                    if old.color != new.color {
                        let first_tile = u32::from(start) / tile_width;
                        let last_tile = u32::from(end - 1) / tile_width;
                        let bits = (2 << last_tile) - (1 << first_tile);
                        let shows_through =
                            may_uncover && old.color != Color::TRANSPARENT && !new.color.is_opaque_rgb();
                        changes.changed |= bits;
                        changes.uncovered |= if shows_through { bits } else { 0 };
                    }
                    start = end;
                }
                if changes.changed == all && (!may_uncover || changes.uncovered == all) {
                    return changes;
                }
            }
        }
        changes
    }

    fn tile_size(&self) -> Size {
        let window = self.setting.map_or(Size::default(), |setting| setting.window);
        let cols = window.cols.div_ceil(MOST_TILES.cols).max(SMALLEST_TILE.cols);
        let rows = window.rows.div_ceil(MOST_TILES.rows).max(SMALLEST_TILE.rows);
        Size::new(cols, rows)
    }

    /// All the tiles, in reading order.
    pub fn tiles(&self) -> Vec<Area> {
        let size = self.tile_size();
        cut_up(self.extent, size.cols.into(), size.rows.into())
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
