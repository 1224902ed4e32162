//! Where the parts of a scene lie.

use std::slice;

use super::{Alteration, Altered, Content, Scene};
use crate::geom::{Affine, Bounds, Vec2, vec2};
use crate::shape::Shape;
use crate::sprite::Sprite;

impl Scene {
    /// A box around everything that it draws, which is [`Bounds::EMPTY`] if that is nothing.
    pub fn bounds(&self) -> Bounds {
        self.bounds_in(None)
    }

    /// The same, with what is pinned in its place in a room, if one is known.
    pub(crate) fn bounds_in(&self, room: Option<Bounds>) -> Bounds {
        let mut waiting = Vec::new();
        let mut level = MeasuredGroup::new(slice::from_ref(self), Affine::IDENTITY);
        loop {
            if let Some(scene) = level.scenes.next() {
                if let Some(inner) = level.measure(scene, room) {
                    waiting.push(level);
                    level = inner;
                }
            } else {
                let found = level.clip.map_or(level.found, |clip| level.found.intersection(clip));
                let Some(outer) = waiting.pop() else { return found };
                level = outer;
                level.add(found);
            }
        }
    }

    /// Whether there is any text or text art in it that is not pinned.
    #[doc(hidden)]
    pub fn has_text(&self) -> bool {
        let mut waiting = vec![self];
        while let Some(scene) = waiting.pop() {
            match &scene.content {
                Content::Sprite(sprite) if sprite.is_text() => return true,
                Content::Painted(painted) if painted.paint.has_glyphs() => return true,
                Content::Tiled(tiling) if tiling.is_text() => return true,
                Content::Altered { altered, .. } if matches!(altered.alteration, Alteration::Pinned(_)) => {}
                Content::Group { members, .. } => waiting.extend(members.iter()),
                Content::Altered { altered, .. } => waiting.push(&altered.scene),
                Content::Empty | Content::Sprite(_) | Content::Painted(_) | Content::Tiled(_) => {}
            }
        }
        false
    }

    /// The point, relative to its position, that a flip leaves where it is.
    pub(super) fn flip_center(&self) -> Vec2 {
        let mut transforms = Vec::new();
        let mut content = &self.content;
        while let Content::Altered { altered, .. } = content {
            if let Alteration::Transform(transform) = &altered.alteration {
                transforms.push(transform);
            }
            content = &altered.scene.content;
        }
        let center = match content {
            Content::Sprite(sprite) if sprite.pivot().is_none() => sprite.size() / 2.0,
            Content::Painted(painted) => painted.shape.bounds().center(),
            _ => Vec2::ZERO,
        };
        transforms.iter().rev().fold(center, |point, transform| transform.apply(point))
    }
}

/// The scenes of one group or effect, part of the way through being measured.
struct MeasuredGroup<'a> {
    scenes: slice::Iter<'a, Scene>,
    map: Affine,
    clip: Option<Bounds>,
    found: Bounds,
    /// The bounds of a lone scene pass up as they are, since a union would drop any NaN in them.
    is_group: bool,
}

impl<'a> MeasuredGroup<'a> {
    fn new(scenes: &'a [Scene], map: Affine) -> Self {
        Self { scenes: scenes.iter(), map, clip: None, found: Bounds::EMPTY, is_group: false }
    }

    fn add(&mut self, bounds: Bounds) {
        self.found = if self.is_group { self.found.union(bounds) } else { bounds };
    }

    /// Adds a scene to what is found or, if it holds others, gives the level that they make.
    fn measure(&mut self, scene: &'a Scene, room: Option<Bounds>) -> Option<Self> {
        let map = self.map.after_shift(scene.position);
        match &scene.content {
            Content::Empty => {}
            Content::Sprite(sprite) => self.add(sprite_bounds(sprite, map)),
            Content::Painted(painted) => self.add(map.bounds(painted.shape.bounds())),
            Content::Tiled(tiling) => self.add(map.bounds(tiling.bounds())),
            Content::Group { members, .. } => return Some(Self { is_group: true, ..Self::new(members, map) }),
            Content::Altered { altered, .. } => return Self::under(altered, map, room),
        }
        None
    }

    /// The level that an effect makes, unless it hides its scene.
    fn under(altered: &'a Altered, map: Affine, room: Option<Bounds>) -> Option<Self> {
        let level = Self::new(slice::from_ref(&altered.scene), map);
        match &altered.alteration {
            Alteration::Transform(transform) => Some(Self { map: map.after(*transform), ..level }),
            Alteration::Clip(shape) => Some(Self { clip: Some(map.bounds(shape.bounds())), ..level }),
            Alteration::Pinned(pin) => Some(Self { map: room.map_or(map, |room| pin.map_in(room)), ..level }),
            Alteration::Opacity(..=0.0) => None,
            Alteration::Opacity(_)
            | Alteration::Tint(_)
            | Alteration::OnLight(_)
            | Alteration::InPixels(_)
            | Alteration::ByShape(_)
            | Alteration::Extruded(_)
            | Alteration::Snapped
            | Alteration::Rows(_)
            | Alteration::Effects(_) => Some(level),
        }
    }
}

fn sprite_bounds(sprite: &Sprite, map: Affine) -> Bounds {
    let own = Bounds::new(Vec2::ZERO, sprite.size());
    if sprite.is_text() {
        own.shifted(text_corner(sprite, map))
    } else {
        map.bounds(own.shifted(-sprite.pivot().unwrap_or_default()))
    }
}

/// Whether an image is mirrored along each axis.
#[derive(Clone, Copy)]
pub(crate) struct Flips {
    pub x: bool,
    pub y: bool,
}

impl Flips {
    /// A map that turns things mirrors nothing.
    pub fn of(map: Affine) -> Self {
        Self { x: map.is_upright() && map.x.x < 0.0, y: map.is_upright() && map.y.y < 0.0 }
    }
}

/// Where the top left corner of text art falls. Glyphs cannot be scaled or turned, only moved and mirrored.
pub(crate) fn text_corner(sprite: &Sprite, map: Affine) -> Vec2 {
    let pivot = sprite.pivot().unwrap_or_default();
    let size = sprite.size();
    let flips = Flips::of(map);
    let left_of_pivot = if flips.x { size.x - pivot.x } else { pivot.x };
    let above_pivot = if flips.y { size.y - pivot.y } else { pivot.y };
    map.origin - vec2(left_of_pivot, above_pivot)
}
