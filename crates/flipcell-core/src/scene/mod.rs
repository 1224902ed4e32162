//! Immutable pictures.

mod border;
mod camera;
mod content;
mod extrusion;
mod gradient;
mod log;
mod measure;
mod medium;
mod member;
pub(crate) mod paint;
mod panel;
pub(crate) mod piece;
mod pin;
mod rows;
mod stage;
mod text;
mod tiling;
mod viewport;

use std::fmt;
use std::sync::Arc;

use crate::color::Color;
use crate::frame::Mode;
use crate::geom::{Affine, CELL_HEIGHT, Vec2, cell, vec2};
use crate::shape::{Placed, Shape};
use crate::sprite::Sprite;
pub use border::Border;
#[doc(hidden)]
pub use camera::StageCamera;
pub(crate) use content::{Alteration, Altered, Content, Painted};
pub(crate) use extrusion::Extrusion;
#[doc(hidden)]
pub use gradient::Gradient;
pub use gradient::Stop;
pub use log::Log;
pub(crate) use measure::{Flips, text_corner};
pub use medium::Graphics;
#[doc(hidden)]
pub use medium::Medium;
#[doc(hidden)]
pub use member::GroupMember;
pub use paint::Paint;
#[doc(hidden)]
pub use paint::Ramp;
pub use panel::{Panel, panel};
pub use pin::Anchor;
pub(crate) use rows::Rows;
pub use stage::{Scale, Stage};
pub use text::{Text, text};
pub(crate) use tiling::{Tiling, TilingVersion};
#[doc(hidden)]
pub use viewport::Viewport;

/// An immutable picture: painted shapes, sprites and text, drawn in order. It is cheap to clone.
///
/// A scene has a position, and it is scaled, turned and clipped relative to that position. Sprites, text,
/// and an `Option` or a `Vec` of scenes all convert into one.
///
/// Scenes, and the built-in shapes in them, nest to any depth. Only a [`Shape`] of your own, or one in a `Box` or an
/// `Arc`, takes stack for each level.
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

/// Scenes drawn in order, later ones on top. Members are relative to the group's position.
pub fn group(members: impl IntoIterator<Item = impl Into<Scene>>) -> Scene {
    Scene::new(Content::group(members.into_iter().map(Into::into).collect()))
}

/// [`group()`] for members of different types: scenes, sprites and text, and `Option`s, lists and iterators of them.
///
/// ```
/// use flipcell::prelude::*;
///
/// let coins = [2, 4].into_iter().map(|col| text("o").at(cell(col, 0)));
/// assert_eq!(Stage::new(5, 1).render(group![text("@"), coins]).to_string(), "@ o o\n");
/// ```
#[macro_export]
macro_rules! group {
    () => {
        $crate::scene::Scene::EMPTY
    };
    ($($member:expr),+ $(,)?) => {
        $crate::scene::group([$($crate::scene::GroupMember::into_scene($member)),+])
    };
}

impl Scene {
    /// The scene that draws nothing.
    pub const EMPTY: Self = Self::new(Content::Empty);

    const fn new(content: Content) -> Self {
        Self { position: Vec2::ZERO, content }
    }

    pub(crate) fn filled(shape: Placed, paint: Paint) -> Self {
        Self::painted(Painted { shape, paint, outline: false })
    }

    pub(crate) fn outlined(shape: Placed, paint: Paint) -> Self {
        match shape.path().filter(|_| shape.stroke_width().is_none()) {
            // A path's outline is the path itself, so an open one stays open.
            Some(path) => Self::filled(path.stroke(0.0).at(shape.position()), paint),
            None => Self::painted(Painted { shape, paint, outline: true }),
        }
    }

    /// The scene takes over the shape's position, so that paint and effects are relative to it.
    fn painted(painted: Painted) -> Self {
        let position = painted.shape.position();
        let painted = Painted { shape: painted.shape.at(Vec2::ZERO), ..painted };
        Self { position, content: Content::Painted(Arc::new(painted)) }
    }

    fn with(self, alteration: Alteration) -> Self {
        Self { position: self.position, content: Content::altered(alteration, Self::new(self.content)) }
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
        if x == 1.0 && y == 1.0 { self } else { self.with(Alteration::Transform(Affine::scale(x, y))) }
    }

    /// Turns it clockwise about its position.
    pub fn rotate(self, degrees: f64) -> Self {
        if degrees == 0.0 { self } else { self.with(Alteration::Transform(Affine::rotate(degrees))) }
    }

    /// Mirrors left and right. A shape, or a sprite without a pivot, flips in place; the rest, about its position.
    pub fn flip_x(self) -> Self {
        let origin = vec2(2.0 * self.flip_center().x, 0.0);
        self.with(Alteration::Transform(Affine { origin, ..Affine::scale(-1.0, 1.0) }))
    }

    /// Mirrors top and bottom, in the way of [`flip_x`](Scene::flip_x).
    pub fn flip_y(self) -> Self {
        let origin = vec2(0.0, 2.0 * self.flip_center().y);
        self.with(Alteration::Transform(Affine { origin, ..Affine::scale(1.0, -1.0) }))
    }

    /// Makes everything in it translucent, from 0 (unseen) to 1.
    pub fn opacity(self, opacity: f64) -> Self {
        if opacity >= 1.0 { self } else { self.with(Alteration::Opacity(opacity)) }
    }

    /// Clips it to `shape`, which is relative to the scene's position.
    #[doc(alias = "clip")]
    pub fn mask(self, shape: impl Shape) -> Self {
        self.with(Alteration::Clip(shape.placed()))
    }

    /// Lays `color` over everything that it draws, as strongly as the colour is opaque: a flash, or a shadow.
    pub fn tint(self, color: Color) -> Self {
        if color == Color::TRANSPARENT { self } else { self.with(Alteration::Tint(color)) }
    }

    /// Keeps it sharp at a small size, as a logo needs. Each cell gets the block character that is most like its shape,
    /// edges are not blurred, and thin lines are not lost. In real pixels it changes nothing.
    pub fn crisp(self) -> Self {
        self.with(Alteration::ByShape(None))
    }

    /// Draws it [crisply](Scene::crisp) in the characters of a mode, whatever the stage's is, and even among real pixels.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let disc = circle(4.0).at((4, 4)).fill(Color::DEFAULT).in_mode(Mode::Ascii);
    /// assert_eq!(Stage::new(8, 4).render(disc).to_string(), ".od##bo,\nd######b\nY######P\n`*Y##P*'\n");
    /// ```
    pub fn in_mode(self, mode: Mode) -> Self {
        self.with(Alteration::ByShape(Some(mode)))
    }

    /// Gives it another picture to show on a light [`Theme`](crate::color::Theme).
    pub fn with_light(self, light: impl Into<Scene>) -> Self {
        let light = light.into().shifted(-self.position);
        self.with(Alteration::OnLight(light))
    }

    /// Gives it another picture to show in real pixels.
    #[doc(hidden)]
    pub fn with_fine(self, fine: Scene) -> Self {
        let fine = fine.shifted(-self.position);
        self.with(Alteration::InPixels(fine))
    }

    /// Moves it to the nearest sample, so that all of it moves in the same frame.
    #[doc(hidden)]
    pub fn snapped(self) -> Self {
        group([self]).with(Alteration::Snapped)
    }

    /// The same with its sprite [recoloured](Sprite::recolored), if it is one that may have been flipped.
    #[doc(hidden)]
    pub fn with_inks_swapped(self, swaps: &[(Color, Color)]) -> Self {
        match &self.content {
            Content::Sprite(sprite) => sprite.recolored(swaps).at(self.position),
            Content::Altered { altered, .. } => match altered.alteration {
                Alteration::Transform(map) => {
                    altered.scene.clone().with_inks_swapped(swaps).at(self.position).with(Alteration::Transform(map))
                }
                _ => self,
            },
            _ => self,
        }
    }

    /// The scene as a map puts it.
    pub(crate) fn mapped(self, map: Affine) -> Self {
        group([self]).with(Alteration::Transform(map))
    }

    /// Adds an effect. Those that overlap share one set of pieces, so that none cuts off what another has moved.
    pub(crate) fn stirred(self, stir: piece::Stir) -> Self {
        if let Content::Altered { altered, .. } = &self.content
            && let Alteration::Effects(earlier) = &altered.alteration
        {
            let all = earlier.iter().cloned().chain([stir]).collect();
            return altered.scene.clone().at(self.position).with(Alteration::Effects(all));
        }
        self.with(Alteration::Effects(vec![stir]))
    }

    /// Reads its coordinates as the classic grid does: the point (col, row) is that cell's centre.
    pub fn in_cells(self) -> Self {
        let grid = Affine { origin: cell(0.5, 0.5), ..Affine::scale(1.0, CELL_HEIGHT) };
        group([self]).with(Alteration::Transform(grid))
    }
}

impl Sprite {
    /// The sprite as a scene, with its anchor at `position`.
    pub fn at(&self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }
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

impl<T: Into<Scene>, const N: usize> From<[T; N]> for Scene {
    fn from(members: [T; N]) -> Self {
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
