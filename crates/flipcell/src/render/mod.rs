//! From a scene to a frame.

mod fit;
mod glyphs;
mod shapes;
mod sprites;
mod surface;

use crate::color::{Color, Theme};
use crate::frame::Frame;
use crate::geom::Affine;
use crate::geom::{Bounds, Size, Vec2, vec2};
use crate::scene::{Content, Effect};
use crate::scene::{Scene, Stage};
use crate::shape::{Placed, Shape};
use surface::{Area, Surface, Wash};

/// Turns scenes into frames, reusing its buffers from one to the next.
///
/// Drawing cannot fail: empty or non-finite geometry draws nothing, and the rest is clipped.
#[derive(Clone, Debug)]
pub struct Canvas {
    surface: Surface,
    frame: Frame,
    theme: Theme,
    scratch: Scratch,
}

#[derive(Clone, Debug, Default)]
struct Scratch {
    crossings: Vec<f64>,
    masks: [Vec<bool>; 3],
    columns: Vec<usize>,
    colors: Vec<Color>,
}

/// What the scenes above a node have done to it.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// From the node's units to the window's.
    map: Affine,
    /// The samples that may be drawn on.
    area: Area,
    wash: Wash,
    clip: Option<&'a ClipShape<'a>>,
}

/// A clipping shape that is not just an upright box, linked to those outside it.
struct ClipShape<'a> {
    shape: &'a Placed,
    map: Affine,
    outer: Option<&'a ClipShape<'a>>,
}

impl ClipShape<'_> {
    fn contains(&self, point: Vec2) -> bool {
        self.shape.contains(self.map.unapply(point)) && self.outer.is_none_or(|outer| outer.contains(point))
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas {
    /// A canvas for a dark theme.
    pub fn new() -> Self {
        Self { surface: Surface::default(), frame: Frame::new(0, 0), theme: Theme::Dark, scratch: Scratch::default() }
    }

    /// Sets the theme, which picks light art and what translucent pixels are blended with.
    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
    }

    /// Draws a scene at its stage's own size, or at 80x24 if the stage has none.
    pub fn render(&mut self, scene: &Scene, stage: &Stage) -> &Frame {
        self.render_in(scene, stage, stage.size_in(stage.size().unwrap_or(Stage::CLASSIC)))
    }

    /// Draws a scene on its stage, scaled and centred in a window.
    pub fn render_in(&mut self, scene: &Scene, stage: &Stage, window: Size) -> &Frame {
        self.frame.reshape(window);
        let window = self.frame.size();
        self.surface.clear(window, stage, self.theme);
        let context = Context { map: Affine::scale(1.0, 1.0), area: self.surface.area(), wash: Wash::NONE, clip: None };
        self.draw(&stage.place(scene.clone(), window), &context);
        fit::fit(&self.surface, stage.ink(), &mut self.frame);
        &self.frame
    }

    fn draw(&mut self, scene: &Scene, outer: &Context<'_>) {
        let context = Context { map: outer.map.after_shift(scene.position), ..*outer };
        if !context.map.is_drawable() || context.area.is_empty() {
            return;
        }
        match &scene.content {
            Content::Empty => {}
            Content::Sprite(sprite) if sprite.is_text() => self.draw_glyphs(sprite, &context),
            Content::Sprite(sprite) => self.draw_pixels(sprite, &context),
            Content::Group(members) => members.iter().for_each(|member| self.draw(member, &context)),
            Content::Painted(painted) => self.draw_shape(painted, &context),
            Content::Effect(effect) => self.draw_with(&effect.0, &effect.1, context),
        }
    }

    fn draw_with(&mut self, effect: &Effect, scene: &Scene, context: Context<'_>) {
        match effect {
            Effect::Transform(map) => self.draw(scene, &Context { map: context.map.after(*map), ..context }),
            Effect::Opacity(opacity) if *opacity > 0.0 => {
                self.draw(scene, &Context { wash: context.wash.faded(*opacity), ..context });
            }
            Effect::Opacity(_) => {}
            Effect::Tint(color) => self.draw(scene, &Context { wash: context.wash.tinted(*color), ..context }),
            Effect::OnLight(light) => self.draw(self.theme.pick(scene, light), &context),
            Effect::Clip(shape) => {
                let bounds = context.map.bounds(shape.bounds());
                if shape.is_rect() && context.map.is_upright() {
                    let area = context.area.intersection(self.samples_within(bounds));
                    return self.draw(scene, &Context { area, ..context });
                }
                let area = context.area.intersection(self.samples_near(bounds));
                let clip = ClipShape { shape, map: context.map, outer: context.clip };
                self.draw(scene, &Context { area, clip: Some(&clip), ..context });
            }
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

    /// The samples whose centres lie in the half-open box.
    fn samples_within(&self, bounds: Bounds) -> Area {
        let [min, max] = [bounds.min, bounds.max].map(|corner| self.in_samples(corner));
        let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|edge| -floor(0.5 - edge));
        Area { left, top, right, bottom }
    }

    /// The samples that the box touches.
    fn samples_near(&self, bounds: Bounds) -> Area {
        let [min, max] = [bounds.min, bounds.max].map(|corner| self.in_samples(corner));
        Area { left: floor(min.x), top: floor(min.y), right: floor(max.x) + 1, bottom: floor(max.y) + 1 }
    }

    /// Draws one sample, minding the whole context. The sample must lie in the context's area.
    fn plot(&mut self, x: i32, y: i32, color: Color, context: &Context<'_>) {
        if color != Color::TRANSPARENT && context.clip.is_none_or(|clip| clip.contains(self.center(x, y))) {
            self.surface.blend(x as usize, y as usize, context.wash.apply(color, self.theme));
        }
    }
}

/// Rounds down to an integer that is safe to add to. `f64::floor` is a library call on plain x86-64.
#[inline]
fn floor(value: f64) -> i32 {
    let value = value.clamp(-1e9, 1e9);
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
