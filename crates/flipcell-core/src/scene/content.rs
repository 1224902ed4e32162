//! What a scene is made of.

use std::mem::take;
use std::sync::Arc;

use super::piece::Stir;
use super::pin::Pin;
use super::{Extrusion, Paint, Rows, Scene, Tiling};
use crate::color::Color;
use crate::frame::Mode;
use crate::geom::Affine;
use crate::shape::Placed;
use crate::sprite::Sprite;

/// It nests without limit, so whatever walks it keeps a list of its own rather than calling itself.
///
/// Those that hold scenes count the `levels` of nesting in them, as far as a byte can.
#[derive(Clone, Default)]
#[doc(hidden)]
pub enum Content {
    #[default]
    Empty,
    Sprite(Sprite),
    Group {
        members: Arc<[Scene]>,
        levels: u8,
    },
    Painted(Arc<Painted>),
    Tiled(Arc<dyn Tiling>),
    Altered {
        altered: Arc<Altered>,
        levels: u8,
    },
}

pub(crate) struct Painted {
    pub shape: Placed,
    pub paint: Paint,
    pub outline: bool,
}

pub(crate) struct Altered {
    pub alteration: Alteration,
    pub scene: Scene,
}

pub(crate) enum Alteration {
    Transform(Affine),
    Opacity(f64),
    Clip(Placed),
    Tint(Color),
    OnLight(Scene),
    InPixels(Scene),
    /// Its cells are handed to each of these in turn.
    Effects(Vec<Stir>),
    /// Each of its cells has the glyph that is most like its shape: one of this mode, or else of the finest at hand.
    ByShape(Option<Mode>),
    Extruded(Extrusion),
    Pinned(Pin),
    Snapped,
    /// Its text goes in these rows.
    Rows(Box<Rows>),
}

impl Alteration {
    /// Whether the text under it is dealt out with the rest, on a stage that has shrunk.
    pub fn keeps_rows(&self) -> bool {
        !matches!(self, Self::Clip(_) | Self::Effects(_) | Self::ByShape(_) | Self::Extruded(_) | Self::Pinned(_))
    }
}

impl Content {
    pub(super) fn group(members: Arc<[Scene]>) -> Self {
        let within = members.iter().map(|member| member.content.levels()).max().unwrap_or(0);
        Self::Group { members, levels: within.saturating_add(1) }
    }

    #[inline]
    pub(super) fn altered(alteration: Alteration, scene: Scene) -> Self {
        let mut within = scene.content.levels();
        if let Alteration::OnLight(other) | Alteration::InPixels(other) = &alteration {
            within = within.max(other.content.levels());
        }
        Self::Altered { altered: Arc::new(Altered { alteration, scene }), levels: within.saturating_add(1) }
    }

    #[inline]
    fn levels(&self) -> u8 {
        match self {
            Self::Group { levels, .. } | Self::Altered { levels, .. } => *levels,
            Self::Empty | Self::Sprite(_) | Self::Painted(_) | Self::Tiled(_) => 0,
        }
    }

    /// Whether dropping it in the usual way, with a call for each level, might overflow the stack.
    #[inline]
    fn is_deep(&self) -> bool {
        self.levels() == u8::MAX
    }

    /// Drops what is nested in it one level at a time.
    #[cold]
    fn dismantle(&mut self) {
        let mut pending = Vec::new();
        self.detach_deep(&mut pending);
        while let Some(mut content) = pending.pop() {
            content.detach_deep(&mut pending);
        }
    }

    /// Moves out each of its scenes that is deep. What is shared is left to its last holder.
    fn detach_deep(&mut self, pending: &mut Vec<Self>) {
        let mut detach = |scene: &mut Scene| {
            if scene.content.is_deep() {
                pending.push(take(&mut scene.content));
            }
        };
        match self {
            Self::Group { members, .. } => {
                for member in Arc::get_mut(members).unwrap_or_default() {
                    detach(member);
                }
            }
            Self::Altered { altered, .. } => {
                let Some(altered) = Arc::get_mut(altered) else { return };
                detach(&mut altered.scene);
                if let Alteration::OnLight(other) | Alteration::InPixels(other) = &mut altered.alteration {
                    detach(other);
                }
            }
            Self::Empty | Self::Sprite(_) | Self::Painted(_) | Self::Tiled(_) => {}
        }
    }
}

impl Drop for Content {
    #[inline]
    fn drop(&mut self) {
        if self.is_deep() {
            self.dismantle();
        }
    }
}
