//! Goes through a scene in the order of drawing, passing effects down to what they apply to.

use std::slice;

use super::color_transform::ColorTransform;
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
    #[inline(never)]
    pub(super) fn draw(&mut self, root: &Scene) {
        let mut walk = Walk::new(root, self.surface.area());
        while let Some(scene) = walk.next_scene() {
            let map = walk.level.map.after_shift(scene.position);
            if !map.is_drawable() || walk.level.area.is_empty() {
                continue;
            }
            match &scene.content {
                Content::Empty => {}
                Content::Sprite(sprite) if sprite.is_text() => self.draw_glyphs(sprite, &walk.context(map)),
                Content::Sprite(sprite) if self.prefers_ascii_art && sprite.ascii().is_some() => {
                    self.draw_glyphs(sprite.ascii().unwrap_or(sprite), &walk.context(map));
                }
                Content::Sprite(sprite) if sprite.is_scalable() && self.draws_by_shape(None) => {
                    self.draw_by_shape(&sprite.into(), None, &walk.context(map));
                }
                Content::Sprite(sprite) if sprite.is_scalable() => self.draw_scalable(sprite, &walk.context(map)),
                Content::Sprite(sprite) => self.draw_pixels(sprite, &walk.context(map)),
                Content::Painted(painted) if painted.paint.has_glyphs() => {
                    self.draw_shape_in_glyphs(painted, &walk.context(map));
                }
                Content::Painted(painted) if self.surface.is_fine => self.draw_smooth(painted, &walk.context(map)),
                Content::Painted(painted) => self.draw_shape(painted, &walk.context(map)),
                Content::Tiled(tiling) => self.draw_tiles(&**tiling, &walk.context(map)),
                Content::Group { members, .. } => walk.enter(members, map),
                Content::Altered { altered, .. } => {
                    if let Alteration::Effects(stirs) = &altered.alteration
                        && self.depth < effects::DEEPEST
                    {
                        self.draw_stirred(&altered.scene, stirs, &walk.context(map));
                        continue;
                    }
                    if let Alteration::ByShape(mode) = altered.alteration
                        && self.draws_by_shape(mode)
                    {
                        self.draw_by_shape(&altered.scene, mode, &walk.context(map));
                        continue;
                    }
                    if let Alteration::Extruded(extrusion) = altered.alteration
                        && self.depth < effects::DEEPEST
                    {
                        if self.surface.is_fine {
                            self.draw_extruded(&altered.scene, extrusion, &walk.context(map));
                        } else {
                            self.draw_by_shape(&scene.clone().at(Vec2::ZERO), None, &walk.context(map));
                        }
                        continue;
                    }
                    walk.enter(slice::from_ref(&altered.scene), map);
                    self.apply(altered, &mut walk);
                }
            }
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
