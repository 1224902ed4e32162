//! Immutable pictures.

pub(crate) mod paint;
mod stage;
mod text;

use std::fmt;
use std::sync::Arc;

use crate::color::Color;
use crate::geom::{Affine, CELL_HEIGHT};
use crate::geom::{Bounds, Vec2, cell, vec2};
use crate::shape::{Placed, Shape};
use crate::sprite::Sprite;
pub use paint::{Paint, Stop};
pub use stage::{Scale, Stage};
pub use text::{Text, text};

/// An immutable picture: painted shapes, sprites and text, drawn in order. It is cheap to clone.
///
/// A scene has a position, and it is scaled, turned and clipped relative to that position. Sprites, text,
/// and an `Option` or a `Vec` of scenes all convert into one.
///
/// ```
/// use flipcell::prelude::*;
///
/// let shield: Option<Scene> = None;
/// let ship = group![rect(4.0, 2.0).fill(Color::CYAN), shield, text("hi").at((5, 0))];
/// assert_eq!(Stage::new(9, 1).render(ship.at((1, 0))).to_string(), " ████ hi\n");
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Scene {
    pub(crate) position: Vec2,
    pub(crate) content: Content,
}

#[derive(Clone, Default)]
pub(crate) enum Content {
    #[default]
    Empty,
    Sprite(Sprite),
    Group(Arc<[Scene]>),
    Painted(Arc<Painted>),
    Effect(Arc<(Effect, Scene)>),
}

pub(crate) struct Painted {
    pub shape: Placed,
    pub paint: Paint,
    pub outline: bool,
}

pub(crate) enum Effect {
    Transform(Affine),
    Opacity(f64),
    Clip(Placed),
    Tint(Color),
    OnLight(Scene),
}

/// Scenes drawn in order, later ones on top. Members are relative to the group's position.
pub fn group(members: impl IntoIterator<Item = impl Into<Scene>>) -> Scene {
    Scene::new(Content::Group(members.into_iter().map(Into::into).collect()))
}

/// [`group()`] for members of different types: scenes, sprites, text and `Option`s of them.
#[macro_export]
macro_rules! group {
    ($($member:expr),+ $(,)?) => {
        $crate::group([$($crate::Scene::from($member)),+])
    };
}

impl Scene {
    /// The scene that draws nothing.
    pub const EMPTY: Self = Self::new(Content::Empty);

    const fn new(content: Content) -> Self {
        Self { position: Vec2::ZERO, content }
    }

    pub(crate) fn painted(shape: Placed, paint: Paint, outline: bool) -> Self {
        let position = shape.position();
        Self::new(Content::Painted(Arc::new(Painted { shape: shape.at(Vec2::ZERO), paint, outline }))).at(position)
    }

    fn with(self, effect: Effect) -> Self {
        Self::new(Content::Effect(Arc::new((effect, Self::new(self.content))))).at(self.position)
    }

    /// Where its anchor is.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Sets the position.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Adds to the position.
    pub fn shifted(self, by: impl Into<Vec2>) -> Self {
        Self { position: self.position + by.into(), ..self }
    }

    /// Scales it about its position.
    pub fn scale(self, factor: f64) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Scales each axis by its own factor.
    pub fn scale_xy(self, x: f64, y: f64) -> Self {
        if (x, y) == (1.0, 1.0) { self } else { self.with(Effect::Transform(Affine::scale(x, y))) }
    }

    /// Turns it clockwise about its position.
    pub fn rotate(self, degrees: f64) -> Self {
        if degrees == 0.0 { self } else { self.with(Effect::Transform(Affine::rotate(degrees))) }
    }

    /// Mirrors left and right. A shape, or a sprite without a pivot, flips in place; the rest, about its position.
    pub fn flip_x(self) -> Self {
        let origin = vec2(2.0 * self.flip_center().x, 0.0);
        self.with(Effect::Transform(Affine { origin, ..Affine::scale(-1.0, 1.0) }))
    }

    /// Mirrors top and bottom, in the way of [`flip_x`](Scene::flip_x).
    pub fn flip_y(self) -> Self {
        let origin = vec2(0.0, 2.0 * self.flip_center().y);
        self.with(Effect::Transform(Affine { origin, ..Affine::scale(1.0, -1.0) }))
    }

    fn flip_center(&self) -> Vec2 {
        match &self.content {
            Content::Sprite(sprite) if sprite.pivot().is_none() => sprite.size() / 2.0,
            Content::Painted(painted) => painted.shape.bounds().center(),
            Content::Effect(effect) => match &**effect {
                (Effect::Transform(transform), inner) => transform.apply(inner.flip_center()),
                (_, inner) => inner.flip_center(),
            },
            _ => Vec2::ZERO,
        }
    }

    /// Makes everything in it translucent, from 0 (unseen) to 1.
    pub fn opacity(self, opacity: f64) -> Self {
        if opacity >= 1.0 { self } else { self.with(Effect::Opacity(opacity)) }
    }

    /// Clips it to `shape`, which is relative to the scene's position.
    #[doc(alias = "clip")]
    pub fn mask(self, shape: impl Shape) -> Self {
        self.with(Effect::Clip(shape.placed()))
    }

    /// Lays `color` over everything that it draws, as strongly as the colour is opaque: a flash, or a shadow.
    pub fn tint(self, color: Color) -> Self {
        if color == Color::TRANSPARENT { self } else { self.with(Effect::Tint(color)) }
    }

    /// Gives it another picture to show on a light [`Theme`](crate::Theme).
    pub fn with_light(self, light: impl Into<Scene>) -> Self {
        let light = light.into().shifted(-self.position);
        self.with(Effect::OnLight(light))
    }

    /// Reads its coordinates as the classic grid does: the point (col, row) is that cell's centre.
    pub fn in_cells(self) -> Self {
        let grid = Affine { origin: cell(0.5, 0.5), ..Affine::scale(1.0, CELL_HEIGHT) };
        group([self]).with(Effect::Transform(grid))
    }

    /// A box around everything that it draws, which is [`Bounds::EMPTY`] if that is nothing.
    pub fn bounds(&self) -> Bounds {
        self.bounds_under(Affine::scale(1.0, 1.0))
    }

    fn bounds_under(&self, outer: Affine) -> Bounds {
        let map = outer.after_shift(self.position);
        match &self.content {
            Content::Empty => Bounds::EMPTY,
            Content::Sprite(sprite) if sprite.is_text() => {
                Bounds::new(Vec2::ZERO, sprite.size()).shifted(text_corner(sprite, map))
            }
            Content::Sprite(sprite) => {
                map.bounds(Bounds::new(Vec2::ZERO, sprite.size()).shifted(-sprite.pivot().unwrap_or_default()))
            }
            Content::Group(members) => members.iter().map(|m| m.bounds_under(map)).fold(Bounds::EMPTY, Bounds::union),
            Content::Painted(painted) => map.bounds(painted.shape.bounds()),
            Content::Effect(effect) => match &**effect {
                (Effect::Transform(transform), inner) => inner.bounds_under(map.after(*transform)),
                (Effect::Opacity(..=0.0), _) => Bounds::EMPTY,
                (Effect::Clip(shape), inner) => inner.bounds_under(map).intersection(map.bounds(shape.bounds())),
                (_, inner) => inner.bounds_under(map),
            },
        }
    }
}

/// Where the top left corner of text art falls. Glyphs cannot be scaled or turned, only moved and mirrored.
pub(crate) fn text_corner(sprite: &Sprite, map: Affine) -> Vec2 {
    let (pivot, size, (flip_x, flip_y)) = (sprite.pivot().unwrap_or_default(), sprite.size(), text_flips(map));
    map.origin - vec2(if flip_x { size.x - pivot.x } else { pivot.x }, if flip_y { size.y - pivot.y } else { pivot.y })
}

/// Whether text art is mirrored along each axis.
pub(crate) fn text_flips(map: Affine) -> (bool, bool) {
    (map.is_upright() && map.x.x < 0.0, map.is_upright() && map.y.y < 0.0)
}

impl From<Sprite> for Scene {
    fn from(sprite: Sprite) -> Self {
        Self::new(Content::Sprite(sprite))
    }
}

impl From<&Sprite> for Scene {
    fn from(sprite: &Sprite) -> Self {
        sprite.clone().into()
    }
}

impl From<&Scene> for Scene {
    fn from(scene: &Scene) -> Self {
        scene.clone()
    }
}

impl<T: Into<Scene>> From<Option<T>> for Scene {
    fn from(slot: Option<T>) -> Self {
        slot.map_or(Self::EMPTY, Into::into)
    }
}

impl<T: Into<Scene>> From<Vec<T>> for Scene {
    fn from(members: Vec<T>) -> Self {
        group(members)
    }
}

impl<T: Into<Scene>> FromIterator<T> for Scene {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        group(members)
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("position", &self.position).field("bounds", &self.bounds()).finish()
    }
}
