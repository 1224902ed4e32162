//! Keeps what was drawn of the first parts of a scene, for as long as those do not change.
//!
//! A scene is drawn as a list of parts: its sprites, shapes and tile layers, each with its place. What moves is mostly in
//! front of what does not, and so comes later. The surface is saved just before the first part that has changed, and
//! the next frame starts from there. Nothing here is a guess: a part counts as the same only if it must draw the same.

use std::sync::Arc;

use super::Context;
use super::color_transform::ColorTransform;
use super::grid::SampleGrid;
use super::surface::{Snapshot, Surface};
use crate::color::{ColorDepth, Shades, Theme};
use crate::frame::{Area, Mode};
use crate::geom::{Affine, Bounds, Size};
use crate::scene::paint::Ink;
use crate::scene::{Content, Painted, Scene, Stage, TilingVersion};
use crate::sprite::SpriteId;

/// So many parts past the last that was unchanged are remembered, and as many again as were unchanged. So the memory
/// of a still scene doubles in each frame, and a scene in which everything moves pays for only a few.
const FIRST_TRIED: usize = 8;

/// All that decides a picture, beside its parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Conditions {
    pub stage: Stage,
    pub window: Size,
    pub grid: SampleGrid,
    pub mode: Mode,
    pub is_fine: bool,
    pub dither: Option<ColorDepth>,
    pub shades: Shades,
    pub outer_view: Option<Bounds>,
    pub outer_background: Option<Theme>,
    pub shape_mode: Mode,
    pub prefers_ascii_art: bool,
    pub ends_in_cells: bool,
}

#[derive(Clone)]
enum Subject {
    Sprite(SpriteId),
    Painted(Arc<Painted>),
    Tiled(TilingVersion),
}

#[derive(Clone)]
struct Part {
    subject: Subject,
    map: Affine,
    area: Area,
    color_transform: ColorTransform,
}

impl Part {
    /// `None` for one whose drawing may change although it does not: it has an effect, or code of the user's.
    fn of(scene: &Scene, context: &Context<'_>) -> Option<Self> {
        let subject = match &scene.content {
            _ if !is_self_contained(context) => return None,
            Content::Sprite(sprite) => Subject::Sprite(sprite.id()),
            Content::Painted(painted) if painted.shape.is_built_in() && painted.paint.is_built_in() => {
                Subject::Painted(painted.clone())
            }
            Content::Tiled(tiling) => Subject::Tiled(tiling.version()),
            _ => return None,
        };
        Some(Self { subject, map: context.map, area: context.area, color_transform: context.color_transform })
    }

    #[inline(always)]
    fn is(&self, scene: &Scene, context: &Context<'_>) -> bool {
        let has_same_subject = match (&self.subject, &scene.content) {
            (Subject::Sprite(id), Content::Sprite(sprite)) => id.is(sprite),
            (Subject::Painted(known), Content::Painted(painted)) => are_alike(known, painted),
            (Subject::Tiled(version), Content::Tiled(tiling)) => *version == tiling.version(),
            _ => false,
        };
        has_same_subject
            && self.map == context.map
            && self.area == context.area
            && self.color_transform == context.color_transform
            && is_self_contained(context)
    }
}

/// A clipping shape, and the rows that text is dealt out to, are not remembered.
#[inline]
fn is_self_contained(context: &Context<'_>) -> bool {
    !context.is_clipped() && context.dealing.is_none()
}

/// Plain shapes are often made again for each frame.
#[inline]
fn are_alike(one: &Arc<Painted>, other: &Arc<Painted>) -> bool {
    let has_same_color = matches!((&one.paint.0, &other.paint.0), (Ink::Solid(own), Ink::Solid(other)) if own == other);
    Arc::ptr_eq(one, other)
        || (has_same_color && one.outline == other.outline && one.shape.is_same_simple_shape(&other.shape))
}

#[derive(Clone, Default)]
pub(super) struct Retained {
    conditions: Option<Conditions>,
    /// The first parts of the last scene.
    parts: Vec<Part>,
    /// How many parts that scene had in all.
    total: usize,
    /// The surface after the first `saved` of those, if that is not 0.
    snapshot: Snapshot,
    saved: usize,
    /// How many parts of this scene have come, and how many of its first were as they had been.
    count: usize,
    unchanged: usize,
}

impl Retained {
    /// Starts a picture. Says whether anything of the last one still holds.
    pub fn begin(&mut self, conditions: Conditions) -> bool {
        let holds = self.conditions.replace(conditions) == Some(conditions);
        if !holds {
            self.parts.clear();
            self.saved = 0;
        }
        self.count = 0;
        self.unchanged = 0;
        holds
    }

    /// How many parts the snapshot has.
    pub fn saved(&self) -> usize {
        self.saved
    }

    /// Whether the snapshot is of the whole of the last scene.
    pub fn has_saved_all(&self) -> bool {
        self.saved == self.total
    }

    #[inline(always)]
    pub fn has_at(&self, index: usize, scene: &Scene, context: &Context<'_>) -> bool {
        self.parts.get(index).is_some_and(|part| part.is(scene, context))
    }

    /// Puts the saved parts on a surface, in place of drawing them.
    pub fn restore(&mut self, surface: &mut Surface) {
        surface.restore(&self.snapshot);
        self.count = self.saved;
        self.unchanged = self.saved;
    }

    pub fn drop_snapshot(&mut self) {
        self.saved = 0;
    }

    /// Takes note of the next part, before it is drawn.
    #[inline(always)]
    pub fn note(&mut self, scene: &Scene, context: &Context<'_>, surface: &Surface) {
        if self.count == self.unchanged {
            if self.has_at(self.count, scene, context) {
                self.unchanged += 1;
            } else {
                self.save(surface);
            }
        }
        if self.count == self.parts.len() && self.count < 2 * self.unchanged + FIRST_TRIED {
            self.parts.extend(Part::of(scene, context));
        }
        self.count += 1;
    }

    pub fn finish(&mut self, surface: &Surface) {
        if self.count == self.unchanged {
            self.save(surface);
        }
        self.total = self.count;
    }

    /// The parts that are unchanged have ended.
    fn save(&mut self, surface: &Surface) {
        self.parts.truncate(self.unchanged);
        if self.unchanged > self.saved {
            surface.save(&mut self.snapshot);
            self.saved = self.unchanged;
        }
    }
}

impl std::fmt::Debug for Retained {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Retained").field("saved", &self.saved).field("total", &self.total).finish_non_exhaustive()
    }
}
