//! Goes through a scene in the order of drawing, passing effects down to what they apply to.

use std::slice;

use super::color_transform::ColorTransform;
use super::retained::{Conditions, Retained};
use super::{Canvas, ClipShape, Context, Dealing, effects};
use crate::frame::Area;
use crate::geom::{Affine, Vec2, vec2};
use crate::scene::{Alteration, Altered, Content, Scene};
use crate::shape::Shape;

/// The scenes of one group or effect that are still to be drawn, and what makes their [`Context`].
#[derive(Clone)]
struct PendingGroup<'a> {
    scenes: slice::Iter<'a, Scene>,
    map: Affine,
    area: Area,
    color_transform: ColorTransform,
    /// How many clipping shapes are around it.
    clips: usize,
    dealing: Option<Dealing<'a>>,
}

/// How far drawing has got. The outer levels wait in a list, since a deep scene would overflow the stack.
struct Walk<'a> {
    level: PendingGroup<'a>,
    waiting: Vec<PendingGroup<'a>>,
    clips: Vec<ClipShape<'a>>,
}

impl<'a> Walk<'a> {
    fn new(root: &'a Scene, area: Area) -> Self {
        let scenes = slice::from_ref(root).iter();
        let level = PendingGroup {
            scenes,
            map: Affine::IDENTITY,
            area,
            color_transform: ColorTransform::NONE,
            clips: 0,
            dealing: None,
        };
        Self { level, waiting: Vec::new(), clips: Vec::new() }
    }

    #[inline]
    fn next_scene(&mut self) -> Option<&'a Scene> {
        if self.level.scenes.as_slice().is_empty() {
            self.level = self.waiting.pop()?;
            self.clips.truncate(self.level.clips);
        }
        self.level.scenes.next()
    }

    /// Makes `scenes` the next to be drawn. A level waits only if it has some left.
    #[inline]
    fn enter(&mut self, scenes: &'a [Scene], map: Affine) {
        if !self.level.scenes.as_slice().is_empty() {
            self.waiting.push(self.level.clone());
        }
        self.level.scenes = scenes.iter();
        self.level.map = map;
    }

    #[inline]
    fn context(&self, map: Affine) -> Context<'_> {
        Context {
            map,
            area: self.level.area,
            color_transform: self.level.color_transform,
            clips: &self.clips,
            dealing: self.level.dealing,
        }
    }
}

impl Canvas {
    /// Draws a scene on the surface, which has been prepared. Says whether its picture may differ from the last one. If
    /// not, the surface is left as it was.
    pub(super) fn draw(&mut self, root: &Scene, conditions: Conditions, retained: &mut Retained) -> bool {
        let is_comparable = retained.begin(conditions);
        let mut walk = Walk::new(root, self.surface.area());
        let is_as_saved = |index: usize| {
            self.next_part(&mut walk).is_some_and(|(scene, map)| retained.has_at(index, scene, &walk.context(map)))
        };
        if !(0..retained.saved()).all(is_as_saved) {
            retained.drop_snapshot();
            walk = Walk::new(root, self.surface.area());
        }
        let mut next = self.next_part(&mut walk);
        if next.is_none() && is_comparable && retained.has_saved_all() {
            return false;
        }
        if retained.saved() > 0 {
            retained.restore(&mut self.surface);
        } else {
            self.surface.clear();
        }
        while let Some((scene, map)) = next {
            let context = walk.context(map);
            retained.note(scene, &context, &self.surface);
            self.draw_part(scene, &context);
            next = self.next_part(&mut walk);
        }
        retained.finish(&self.surface);
        true
    }

    /// The next scene that is drawn as a whole, with the map from its units to the window's.
    #[inline(always)]
    fn next_part<'a>(&self, walk: &mut Walk<'a>) -> Option<(&'a Scene, Affine)> {
        loop {
            let scene = walk.next_scene()?;
            let map = walk.level.map.after_shift(scene.position);
            if !map.is_drawable() || walk.level.area.is_empty() {
                continue;
            }
            match &scene.content {
                Content::Empty => {}
                Content::Group { members, .. } => walk.enter(members, map),
                Content::Altered { altered, .. } if !self.needs_inner_canvas(&altered.alteration) => {
                    walk.enter(slice::from_ref(&altered.scene), map);
                    self.apply(altered, walk);
                }
                _ => return Some((scene, map)),
            }
        }
    }

    fn needs_inner_canvas(&self, alteration: &Alteration) -> bool {
        match alteration {
            Alteration::Effects(_) | Alteration::Extruded(_) => self.depth < effects::DEEPEST,
            Alteration::ByShape(mode) => self.draws_by_shape(*mode),
            _ => false,
        }
    }

    #[inline(always)]
    fn draw_part(&mut self, scene: &Scene, context: &Context<'_>) {
        match &scene.content {
            Content::Sprite(sprite) if sprite.is_text() => self.draw_glyphs(sprite, context),
            Content::Sprite(sprite) if self.prefers_ascii_art && sprite.ascii().is_some() => {
                self.draw_glyphs(sprite.ascii().unwrap_or(sprite), context);
            }
            Content::Sprite(sprite) if sprite.is_scalable() && self.draws_by_shape(None) => {
                self.draw_by_shape(&sprite.into(), None, context);
            }
            Content::Sprite(sprite) if sprite.is_scalable() => self.draw_scalable(sprite, context),
            Content::Sprite(sprite) => self.draw_pixels(sprite, context),
            Content::Painted(painted) if painted.paint.has_glyphs() => self.draw_shape_in_glyphs(painted, context),
            Content::Painted(painted) if self.surface.is_fine => self.draw_smooth(painted, context),
            Content::Painted(painted) => self.draw_shape(painted, context),
            Content::Tiled(tiling) => self.draw_tiles(&**tiling, context),
            Content::Altered { altered, .. } => match &altered.alteration {
                Alteration::Effects(stirs) => self.draw_stirred(&altered.scene, stirs, context),
                Alteration::ByShape(mode) => self.draw_by_shape(&altered.scene, *mode, context),
                Alteration::Extruded(extrusion) if self.surface.is_fine => {
                    self.draw_extruded(&altered.scene, *extrusion, context);
                }
                _ => self.draw_by_shape(&scene.clone().at(Vec2::ZERO), None, context),
            },
            Content::Empty | Content::Group { .. } => {}
        }
    }

    /// Applies an effect to the level that has just been entered for it.
    fn apply<'a>(&self, altered: &'a Altered, walk: &mut Walk<'a>) {
        let level = &mut walk.level;
        if !altered.alteration.keeps_rows() {
            level.dealing = None;
        }
        match &altered.alteration {
            Alteration::Pinned(pin) => {
                level.map = pin.map_in(self.view(level.area));
                // A stage may have shrunk to less than what is pinned to it.
                level.area = self.surface.area();
            }
            Alteration::Snapped => {
                let density = self.surface.density;
                let sample = self.in_samples(level.map.origin).round();
                level.map.origin = vec2(sample.x / density.x, sample.y / density.y);
            }
            Alteration::Rows(rows) => level.dealing = Some(Dealing { rows, corner: level.map.origin }),
            Alteration::Transform(map) => level.map = level.map.after(*map),
            Alteration::Opacity(opacity) if *opacity > 0.0 => {
                level.color_transform = level.color_transform.faded(*opacity)
            }
            Alteration::Opacity(_) => level.scenes = [].iter(),
            Alteration::Tint(color) => level.color_transform = level.color_transform.tinted(*color),
            Alteration::OnLight(light) => {
                level.scenes = slice::from_ref(self.shades.theme.pick(&altered.scene, light)).iter()
            }
            Alteration::InPixels(fine) if self.surface.is_fine => level.scenes = slice::from_ref(fine).iter(),
            Alteration::InPixels(_) | Alteration::Effects(_) | Alteration::ByShape(_) | Alteration::Extruded(_) => {}
            Alteration::Clip(shape) => {
                let bounds = level.map.bounds(shape.bounds());
                if shape.is_rect() && level.map.is_upright() {
                    level.area = level.area.intersection(self.samples_within(bounds));
                } else {
                    level.area = level.area.intersection(self.samples_near(bounds));
                    level.clips += 1;
                    walk.clips.push(ClipShape { shape, map: level.map });
                }
            }
        }
    }
}
