//! From a scene to a frame or a raster.

mod ascii_shapes;
mod background;
mod blend;
mod by_shape;
mod color_transform;
mod dither;
mod effects;
mod extrusion;
mod fit;
#[doc(hidden)]
pub mod geometry;
mod glyphs;
mod grid;
mod hairlines;
mod paints;
mod pixels;
#[doc(hidden)]
pub mod print;
mod retained;
mod shapes;
mod smooth;
mod sprites;
mod surface;
mod tiles;
mod walk;

use std::mem::take;
use std::ops::Range;

use crate::color::{Color, Shades, Theme};
use crate::frame::{Area, Frame, Mode, Raster};
use crate::geom::{Affine, Bounds, Size, Vec2, cell, vec2};
use crate::scene::piece::Piece;
use crate::scene::{Rows, Scene, Stage, Viewport};
use crate::shape::{Placed, Shape};
use color_transform::ColorTransform;
use dither::Ditherer;
use grid::SampleGrid;
use retained::{Conditions, Retained};
use surface::Surface;

/// Coordinates in samples are cut to this, so that the sum of two fits in an `i32`.
const FURTHEST_SAMPLE: f64 = 1e9;

/// Turns scenes into frames or rasters, reusing its buffers from one to the next.
///
/// Drawing cannot fail: empty or non-finite geometry draws nothing, and the rest is clipped.
#[derive(Clone, Debug)]
pub struct Canvas {
    surface: Surface,
    frame: Frame,
    raster: Raster,
    /// What is known of how each of those two was drawn.
    retained_frame: Retained,
    retained_raster: Retained,
    ditherer: Option<Ditherer>,
    #[doc(hidden)]
    pub shades: Shades,
    /// What draws the scenes that are under effects, and how many canvases this one is within.
    inner: Option<Box<Canvas>>,
    depth: u8,
    /// For such a canvas, the view of the one that it draws for.
    outer_view: Option<Bounds>,
    /// The mode of what is drawn by shape, unless that asks for its own.
    shape_mode: Mode,
    /// A sprite that has ASCII art is drawn as that.
    prefers_ascii_art: bool,
    /// It draws fine pixels only for a canvas that turns them into characters.
    ends_in_cells: bool,
    /// For a canvas within another, whether what it draws will lie on something dark or light.
    outer_background: Option<Theme>,
    /// The latest is first.
    solids: Vec<extrusion::Solid>,
    scratch: Scratch,
}

/// Buffers that are kept only for their memory.
#[derive(Clone, Debug, Default)]
struct Scratch {
    /// Where a shape's edges cross a row.
    crossings: Vec<f64>,
    /// For each row, the samples inside a simple shape.
    chords: Vec<Option<Range<i32>>>,
    /// Which samples of three rows are inside a shape that is being outlined.
    masks: [Vec<bool>; 3],
    sprites: sprites::Buffers,
    /// The cells of a scene that is under an effect.
    pieces: Vec<Piece>,
    paints: paints::Buffers,
    smooth: smooth::Buffers,
}

/// What the scenes above a node have done to it.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// From the node's units to the window's.
    map: Affine,
    /// The samples that may be drawn on.
    area: Area,
    color_transform: ColorTransform,
    /// From the outermost in.
    clips: &'a [ClipShape<'a>],
    dealing: Option<Dealing<'a>>,
}

/// The rows that text is dealt out to, and the corner of their stage.
#[derive(Clone, Copy)]
struct Dealing<'a> {
    rows: &'a Rows,
    corner: Vec2,
}

impl Context<'_> {
    fn is_clipped(&self) -> bool {
        !self.clips.is_empty()
    }

    /// Whether a point of the window is inside every clipping shape.
    fn shows(&self, point: Vec2) -> bool {
        self.clips.iter().rev().all(|clip| clip.shape.contains(clip.map.unapply(point)))
    }
}

/// A clipping shape that is not just an upright box.
struct ClipShape<'a> {
    shape: &'a Placed,
    map: Affine,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas {
    /// A canvas for a dark theme.
    pub fn new() -> Self {
        Self {
            surface: Surface::default(),
            frame: Frame::new(0, 0),
            raster: Raster::empty(),
            retained_frame: Retained::default(),
            retained_raster: Retained::default(),
            ditherer: None,
            inner: None,
            depth: 0,
            outer_view: None,
            shape_mode: Mode::Quadrant,
            prefers_ascii_art: false,
            ends_in_cells: false,
            outer_background: None,
            solids: Vec::new(),
            shades: Shades::default(),
            scratch: Scratch::default(),
        }
    }

    /// Sets the theme, which picks light art and what translucent pixels are blended with.
    pub fn set_theme(&mut self, theme: Theme) {
        self.set_shades(theme.into());
    }

    #[doc(hidden)]
    pub fn set_shades(&mut self, shades: Shades) {
        self.shades = shades;
    }

    /// Draws a scene at its stage's own size, or at 80x24 if the stage has none.
    pub fn render(&mut self, scene: &Scene, stage: &Stage) -> &Frame {
        let own_size = stage.size().unwrap_or(Stage::CLASSIC);
        self.render_in(scene, stage, stage.size_in(own_size))
    }

    /// Draws a scene on its stage, scaled and centred in a window.
    pub fn render_in(&mut self, scene: &Scene, stage: &Stage, window: Size) -> &Frame {
        self.render_viewport(scene, Viewport::plain(*stage, window))
    }

    #[doc(hidden)]
    pub fn render_viewport(&mut self, scene: &Scene, viewport: Viewport) -> &Frame {
        // A frame may not be as large as the window.
        self.frame.reshape(viewport.window);
        let viewport = viewport.in_window(self.frame.size());
        let Viewport { stage, window, medium, .. } = viewport;
        let is_photo = stage.picture_frames.is_some() && stage.shrinks_in(window);
        let mode = match stage.mode() {
            Mode::Half if is_photo && medium.dither.is_none() => medium.finest,
            Mode::Sextant | Mode::Octant | Mode::Braille if medium.needs_blocks => Mode::Quadrant,
            own => own,
        };
        if self.depth == 0 {
            self.prefers_ascii_art = mode == Mode::Ascii || medium.is_colorless;
            self.shape_mode = match (mode, medium.finest) {
                (Mode::Half, Mode::Half) => Mode::Quadrant,
                (Mode::Half, finest) => finest,
                (own, _) => own,
            };
        }
        self.surface.prepare(&viewport, SampleGrid::of_mode(mode), self.shades);
        let mut retained = take(&mut self.retained_frame);
        let has_changed = self.draw(&viewport.place(scene.clone()), self.conditions(&viewport, mode), &mut retained);
        self.retained_frame = retained;
        if !has_changed {
            return &self.frame;
        }
        if let Some(depth) = medium.dither.filter(|_| mode == Mode::Half) {
            Ditherer::reuse(&mut self.ditherer, depth).apply(&mut self.surface);
        }
        if mode == Mode::Ascii && is_photo && stage.ink() == Stage::USUAL_INK {
            fit::fit_ramp(&self.surface, self.shades.theme, &mut self.frame);
        } else {
            fit::fit(&self.surface, mode, stage.ink(), &mut self.frame);
        }
        &self.frame
    }

    /// The surface must have been prepared.
    fn conditions(&self, viewport: &Viewport, mode: Mode) -> Conditions {
        Conditions {
            stage: viewport.stage,
            window: viewport.window,
            grid: self.surface.grid,
            mode,
            is_fine: self.surface.is_fine,
            dither: viewport.medium.dither,
            shades: self.shades,
            outer_view: self.outer_view,
            outer_background: self.outer_background,
            shape_mode: self.shape_mode,
            prefers_ascii_art: self.prefers_ascii_art,
            ends_in_cells: self.ends_in_cells,
        }
    }

    /// A point of the window in samples, where sample (x, y) spans x..x+1 and y..y+1.
    fn in_samples(&self, point: Vec2) -> Vec2 {
        let density = self.surface.density;
        vec2(point.x * density.x, point.y * density.y)
    }

    /// The centre of a sample, in units.
    fn center(&self, x: i32, y: i32) -> Vec2 {
        let density = self.surface.density;
        vec2((f64::from(x) + 0.5) / density.x, (f64::from(y) + 0.5) / density.y)
    }

    /// The box that some samples fill, in units.
    fn bounds_of(&self, area: Area) -> Bounds {
        let SampleGrid { across, down, .. } = self.surface.grid;
        let corner = |x: i32, y: i32| cell(f64::from(x) / across as f64, f64::from(y) / down as f64);
        Bounds::new(corner(area.left, area.top), corner(area.right, area.bottom))
    }

    /// The samples of some cells.
    fn samples_of(&self, cells: Area) -> Area {
        self.samples_within(Bounds::new(cell(cells.left, cells.top), cell(cells.right, cells.bottom)))
    }

    /// What things are pinned to, where an area may be drawn on.
    fn view(&self, area: Area) -> Bounds {
        self.outer_view.unwrap_or_else(|| self.bounds_of(area))
    }

    /// The samples whose centres lie in the half-open box.
    fn samples_within(&self, bounds: Bounds) -> Area {
        let min = self.in_samples(bounds.min);
        let max = self.in_samples(bounds.max);
        let first_from = |edge: f64| -floor(0.5 - edge);
        Area { left: first_from(min.x), top: first_from(min.y), right: first_from(max.x), bottom: first_from(max.y) }
    }

    /// The samples that the box touches.
    fn samples_near(&self, bounds: Bounds) -> Area {
        let min = self.in_samples(bounds.min);
        let max = self.in_samples(bounds.max);
        Area { left: floor(min.x), top: floor(min.y), right: floor(max.x) + 1, bottom: floor(max.y) + 1 }
    }

    /// Draws one sample, minding the whole context. The sample must lie in the context's area.
    fn plot(&mut self, x: i32, y: i32, color: Color, context: &Context<'_>) {
        if color == Color::TRANSPARENT || (context.is_clipped() && !context.shows(self.center(x, y))) {
            return;
        }
        self.surface.blend(x, y, context.color_transform.apply(color, &self.shades));
    }
}

/// Rounds down to an integer that is safe to add to. `f64::floor` is a library call on plain x86-64.
#[inline]
fn floor(value: f64) -> i32 {
    let value = value.clamp(-FURTHEST_SAMPLE, FURTHEST_SAMPLE);
    let truncated = value as i32;
    truncated - i32::from(f64::from(truncated) > value)
}

impl Stage {
    /// Draws one scene. To draw many, keep a [`Canvas`].
    pub fn render(&self, scene: impl Into<Scene>) -> Frame {
        let mut canvas = Canvas::new();
        canvas.render(&scene.into(), self);
        canvas.frame
    }
}
