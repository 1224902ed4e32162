//! How a stage meets a window of another size.

use super::rows::Fit;
use super::{Alteration, Graphics, Rows, Scale, Scene, Stage, group};
use crate::frame::Mode;
use crate::geom::{CELL_HEIGHT, Size, Vec2, vec2};
use crate::shape::rect;

impl Stage {
    /// The cells that it takes once it is scaled for `window`. That may be more than the window has.
    pub fn size_in(&self, window: Size) -> Size {
        if self.outer_extent().is_some() { Size::covering(self.units_in(window)) } else { window }
    }

    /// The same, in the window's units.
    pub(crate) fn units_in(&self, window: Size) -> Vec2 {
        self.outer_extent().map_or(window.units(), |extent| product(extent, self.factors(window)))
    }

    /// How much it is scaled for `window` if units are taken to be square.
    fn plain_factor(&self, window: Size) -> f64 {
        let Some(extent) = self.extent else { return 1.0 };
        let fitting = fitting(extent, window.units());
        match self.scale() {
            Scale::Exact(factor) => factor,
            Scale::Fit if fitting > 1.0 => fitting.floor(),
            Scale::Fit | Scale::Shrink => fitting.min(1.0),
        }
    }

    /// Whether half blocks are too coarse to show all of it.
    pub(crate) fn shrinks_in(&self, window: Size) -> bool {
        let rows = window.rows.saturating_sub(self.rows_kept_by_game.unwrap_or(0));
        self.plain_factor(Size::new(window.cols, rows.max(1))) < 1.0
    }

    /// Whether it is best in pixels, given a wish that outranks its own.
    pub(crate) fn wants_pixels(&self, wish: Graphics, window: Size) -> bool {
        match if wish == Graphics::Auto { self.graphics() } else { wish } {
            Graphics::Auto => self.mode() == Mode::Half && self.shrinks_in(window),
            Graphics::Off => false,
            Graphics::On | Graphics::Kitty | Graphics::Sixel | Graphics::Iterm => true,
        }
    }

    /// Whether it makes any difference, in this window, that it has text.
    pub(crate) fn minds_text(&self, window: Size) -> bool {
        self.medium.cell.is_some() && self.outer_extent().is_some() && self.medium.in_pixels != self.shrinks_in(window)
    }

    /// How much it is scaled for `window`, along each axis.
    fn factors(&self, window: Size) -> Vec2 {
        let Some(extent) = self.outer_extent() else { return vec2(1.0, 1.0) };
        let plain = self.plain_factor(window);
        let Some(cell) = self.medium.cell else { return vec2(plain, plain) };
        // A unit of the window in pixels, which is square only if a cell is twice as tall as it is wide.
        let unit = vec2(cell.width.into(), f64::from(cell.height) / CELL_HEIGHT);
        let shrinks = plain < 1.0;
        // Text ties a stage to the cells, until shrinking has pulled the two apart anyway.
        let pixels_to_a_unit = if self.medium.in_pixels && (shrinks || self.is_textless) {
            let rows = window.rows.saturating_sub(self.medium.spare_rows).max(1);
            self.whole_pixels(fitting(extent, product(Size::new(window.cols, rows).units(), unit)), unit)
        } else if shrinks && self.is_textless && !matches!(self.scale(), Scale::Exact(_)) {
            fitting(extent, product(window.units(), unit)).min(unit.x).min(unit.y)
        } else {
            return vec2(plain, plain);
        };
        vec2(pixels_to_a_unit / unit.x, pixels_to_a_unit / unit.y)
    }

    /// The pixels that one of its units takes. From one upwards they are whole, which keeps pixel art crisp.
    fn whole_pixels(&self, fitting: f64, unit: Vec2) -> f64 {
        let own = unit.x.min(unit.y).floor().max(1.0);
        let wanted = match self.scale() {
            Scale::Exact(factor) => own * factor,
            Scale::Fit => fitting,
            Scale::Shrink => fitting.min(own),
        };
        if wanted > 1.0 { wanted.floor() } else { wanted }
    }

    /// The top left corner in the window: centred on whole cells, or flush where it overflows.
    fn corner(&self, window: Size) -> Vec2 {
        let used = self.size_in(window);
        let margin = |room: u16, used: u16| f64::from(room.saturating_sub(used) / 2);
        vec2(margin(window.cols, used.cols), margin(window.rows, used.rows) * CELL_HEIGHT)
    }

    /// A scene of this stage as it lies in `window`: clipped, scaled and centred.
    pub(crate) fn place(&self, scene: Scene, window: Size) -> Scene {
        let Some(extent) = self.outer_extent() else { return scene };
        let factors = self.factors(window);
        let rows = self.fit(extent, window).and_then(|fit| Rows::plan(&scene, fit));
        let notice = rows.as_ref().and_then(Rows::notice);
        let mut placed = group([scene]).scale_xy(factors.x, factors.y);
        if let Some(rows) = rows {
            placed = placed.with(Alteration::Rows(Box::new(rows)));
        }
        // Where it fills the window, the window's edges do the clipping.
        if self.size_in(window) != window || self.medium.in_pixels {
            let size = product(extent, factors);
            placed = placed.mask(rect(size.x, size.y));
        }
        if let Some(notice) = notice {
            placed = group([placed, notice]);
        }
        placed.at(self.corner(window))
    }

    /// How it lies in a window, if that has made it shrink. A scale that was asked for is left to do as it does.
    fn fit(&self, extent: Vec2, window: Size) -> Option<Fit> {
        let factors = self.factors(window);
        let corner = self.corner(window);
        let span = |before: f64, whole: u16| -(before as i32)..i32::from(whole) - before as i32;
        let may_lose_rows = factors.y < 1.0 && !self.is_textless && !matches!(self.scale(), Scale::Exact(_));
        let cols = span(corner.x, window.cols);
        let rows = span(corner.y / CELL_HEIGHT, window.rows);
        may_lose_rows.then_some(Fit { extent, factors, cols, rows })
    }

    /// The point of the stage that lies at a point of the window.
    pub(crate) fn unplace(&self, point: Vec2, window: Size) -> Vec2 {
        let offset = point - self.corner(window);
        let factors = self.factors(window);
        vec2(offset.x / factors.x, offset.y / factors.y)
    }

    /// The point of the window at which a point of the stage lies.
    pub(crate) fn place_point(&self, point: Vec2, window: Size) -> Vec2 {
        product(point, self.factors(window)) + self.corner(window)
    }
}

fn product(a: Vec2, b: Vec2) -> Vec2 {
    vec2(a.x * b.x, a.y * b.y)
}

/// The largest factor by which an extent fits a room.
fn fitting(extent: Vec2, room: Vec2) -> f64 {
    (room.x / extent.x.max(1.0)).min(room.y / extent.y.max(1.0))
}
