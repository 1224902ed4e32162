//! How a stage lies in a window: how large it is, where, and whether in cells or in pixels.

use super::rows::Fit;
use super::{Alteration, Graphics, Medium, Rows, Scale, Scene, Stage, group};
use crate::frame::Mode;
use crate::geom::{CELL_HEIGHT, Size, Vec2, vec2};
use crate::shape::rect;

/// A stage in a window, on a medium. Everything that is drawn is sized and placed by one of these.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Viewport {
    pub stage: Stage,
    pub window: Size,
    pub medium: Medium,
    /// Its scenes are known to have no text, so nothing needs to line up with the cells.
    pub is_textless: bool,
}

impl Viewport {
    /// `has_text` may be slow. It is called only if the answer changes how the stage lies.
    pub fn new(stage: Stage, window: Size, medium: Medium, has_text: impl FnOnce() -> bool) -> Self {
        let viewport = Self { medium, ..Self::plain(stage, window) };
        Self { is_textless: viewport.depends_on_text() && !has_text(), ..viewport }
    }

    /// A stage in cells of which nothing is known, so that units are square.
    pub fn plain(stage: Stage, window: Size) -> Self {
        Self { stage, window, medium: Medium::default(), is_textless: false }
    }

    /// The same stage and medium, in another window.
    pub fn in_window(self, window: Size) -> Self {
        Self { window, ..self }
    }

    /// Whether it makes any difference here that the stage has text.
    pub fn depends_on_text(&self) -> bool {
        let has_own_size = self.stage.outer_extent().is_some();
        self.medium.cell.is_some() && has_own_size && self.medium.in_pixels != self.stage.shrinks_in(self.window)
    }

    /// The cells that the stage takes. That may be more than the window has.
    pub fn size(&self) -> Size {
        if self.stage.outer_extent().is_some() { Size::covering(self.units()) } else { self.window }
    }

    /// The cells of the window that the stage takes.
    pub fn visible_size(&self) -> Size {
        self.size().min(self.window)
    }

    /// The stage's size in the window's units.
    pub fn units(&self) -> Vec2 {
        self.stage.outer_extent().map_or(self.window.units(), |extent| product(extent, self.factors()))
    }

    /// How much the stage is scaled, along each axis.
    fn factors(&self) -> Vec2 {
        let Self { stage, window, medium, is_textless } = *self;
        let Some(extent) = stage.outer_extent() else { return vec2(1.0, 1.0) };
        let plain = stage.plain_factor(window);
        let Some(cell) = medium.cell else { return vec2(plain, plain) };
        // A unit of the window in pixels, which is square only if a cell is twice as tall as it is wide.
        let unit = vec2(cell.width.into(), f64::from(cell.height) / CELL_HEIGHT);
        let shrinks = plain < 1.0;
        // Text ties a stage to the cells, until shrinking has pulled the two apart anyway.
        let pixels_to_a_unit = if medium.in_pixels && (shrinks || is_textless) {
            let rows = window.rows.saturating_sub(medium.spare_rows).max(1);
            self.whole_pixels(fitting(extent, product(Size::new(window.cols, rows).units(), unit)), unit)
        } else if shrinks && is_textless && !matches!(stage.scale(), Scale::Exact(_)) {
            fitting(extent, product(window.units(), unit)).min(unit.x).min(unit.y)
        } else {
            return vec2(plain, plain);
        };
        vec2(pixels_to_a_unit / unit.x, pixels_to_a_unit / unit.y)
    }

    /// The pixels that one of the stage's units takes. From one upwards they are whole, which keeps pixel art crisp.
    fn whole_pixels(&self, fitting: f64, unit: Vec2) -> f64 {
        let own = unit.x.min(unit.y).floor().max(1.0);
        let wanted = match self.stage.scale() {
            Scale::Exact(factor) => own * factor,
            Scale::Fit => fitting,
            Scale::Shrink => fitting.min(own),
        };
        if wanted > 1.0 { wanted.floor() } else { wanted }
    }

    /// The stage's top left corner in the window: centred on whole cells, or flush where it overflows.
    fn corner(&self) -> Vec2 {
        let used = self.size();
        let margin = |room: u16, used: u16| f64::from(room.saturating_sub(used) / 2);
        vec2(margin(self.window.cols, used.cols), margin(self.window.rows, used.rows) * CELL_HEIGHT)
    }

    /// A scene of the stage as it lies in the window: clipped, scaled and centred.
    pub fn place(&self, scene: Scene) -> Scene {
        let Some(extent) = self.stage.outer_extent() else { return scene };
        let factors = self.factors();
        let rows = self.fit(extent).and_then(|fit| Rows::plan(&scene, fit));
        let notice = rows.as_ref().and_then(Rows::notice);
        let mut placed = group([scene]).scale_xy(factors.x, factors.y);
        if let Some(rows) = rows {
            placed = placed.with(Alteration::Rows(Box::new(rows)));
        }
        // Where it fills the window, the window's edges do the clipping.
        if self.size() != self.window || self.medium.in_pixels {
            let size = product(extent, factors);
            placed = placed.mask(rect(size.x, size.y));
        }
        if let Some(notice) = notice {
            placed = group([placed, notice]);
        }
        placed.at(self.corner())
    }

    /// How the stage lies, if the window has made it shrink. A scale that was asked for is left to do as it does.
    fn fit(&self, extent: Vec2) -> Option<Fit> {
        let factors = self.factors();
        let corner = self.corner();
        let span = |before: f64, whole: u16| -(before as i32)..i32::from(whole) - before as i32;
        let may_lose_rows = factors.y < 1.0 && !self.is_textless && !matches!(self.stage.scale(), Scale::Exact(_));
        let cols = span(corner.x, self.window.cols);
        let rows = span(corner.y / CELL_HEIGHT, self.window.rows);
        may_lose_rows.then_some(Fit { extent, factors, cols, rows })
    }

    /// The point of the window on which whatever is pinned to the centre is centred.
    pub fn view_center(&self) -> Vec2 {
        let (across, down) = match self.medium.cell.filter(|_| self.medium.in_pixels) {
            Some(cell) => (cell.width.into(), cell.height.into()),
            None => self.stage.mode().grid(),
        };
        // The stage is clipped to whole samples.
        let to_sample = |units: f64, density: f64| (units * density - 0.5).ceil() / density;
        let units = self.units();
        let size = vec2(to_sample(units.x, across as f64), to_sample(units.y, down as f64 / CELL_HEIGHT));
        self.corner() + size.clamp(Vec2::ZERO, self.window.units()) / 2.0
    }

    /// The point of the stage that lies at a point of the window.
    pub fn point_on_stage(&self, point: Vec2) -> Vec2 {
        let offset = point - self.corner();
        let factors = self.factors();
        vec2(offset.x / factors.x, offset.y / factors.y)
    }

    /// The point of the window at which a point of the stage lies.
    pub fn point_in_window(&self, point: Vec2) -> Vec2 {
        product(point, self.factors()) + self.corner()
    }
}

impl Stage {
    /// The cells that it takes once it is scaled for `window`. That may be more than the window has.
    pub fn size_in(&self, window: Size) -> Size {
        Viewport::plain(*self, window).size()
    }

    /// How much it is scaled for `window` if units are taken to be square.
    pub(crate) fn plain_factor(&self, window: Size) -> f64 {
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
    #[doc(hidden)]
    pub fn wants_pixels(&self, wish: Graphics, window: Size) -> bool {
        match if wish == Graphics::Auto { self.graphics() } else { wish } {
            Graphics::Auto => self.mode() == Mode::Half && self.shrinks_in(window),
            Graphics::Off => false,
            Graphics::On | Graphics::Kitty | Graphics::Sixel | Graphics::Iterm => true,
        }
    }
}

fn product(a: Vec2, b: Vec2) -> Vec2 {
    vec2(a.x * b.x, a.y * b.y)
}

/// The largest factor by which an extent fits a room.
fn fitting(extent: Vec2, room: Vec2) -> f64 {
    (room.x / extent.x.max(1.0)).min(room.y / extent.y.max(1.0))
}
