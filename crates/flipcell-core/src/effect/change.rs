//! What happens to a cell in its moment.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Piece, Spot};
use crate::animation::Ease;
use crate::geom::Vec2;
use crate::time::{Time, millis};

/// Colours change in steps that the eye does not part, since each costs bytes in a terminal and an entry in a GIF.
const COLOR_STEPS: f64 = 12.0;
/// How long a scrambled glyph stays.
const FLICKER: Time = millis(70);

type Apply = dyn Fn(&mut Piece, &Spot<'_>, f64) + Send + Sync;

/// What happens to a cell in its moment, written as a way in: it is furthest from rest at 0, and at 1 it is left alone.
#[derive(Clone)]
#[must_use]
pub struct Change(Arc<Apply>);

impl Change {
    /// One of your own. It is given the share of the cell's moment that has passed.
    pub fn from_fn(apply: impl Fn(&mut Piece, &Spot<'_>, f64) + Send + Sync + 'static) -> Self {
        Self(Arc::new(apply))
    }

    /// From unseen to opaque.
    pub fn fade() -> Self {
        Self::from_fn(|piece, _, share| piece.fade(stepped(share)))
    }

    /// Through the effect's colours, and then to its own.
    pub fn ramp() -> Self {
        const LAST_COLOR_AT: f64 = 0.7;
        Self::from_fn(|piece, spot, share| {
            let share = stepped(share);
            piece.tint(spot.color(share / LAST_COLOR_AT), (1.0 - share) / (1.0 - LAST_COLOR_AT));
        })
    }

    /// From its own colour, through the effect's, and back.
    pub fn flash() -> Self {
        const EDGE: f64 = 0.25;
        Self::from_fn(|piece, spot, share| {
            let share = stepped(share);
            piece.tint(spot.color((share - EDGE / 2.0) / (1.0 - EDGE)), share.min(1.0 - share) / EDGE);
        })
    }

    /// Through these characters in turn.
    pub fn glyphs(glyphs: &str) -> Self {
        let glyphs: Vec<char> = glyphs.chars().collect();
        Self::from_fn(move |piece, _, share| set_among(piece, &glyphs, share))
    }

    /// Any of these characters, and another many times a second.
    pub fn scramble(glyphs: &str) -> Self {
        let glyphs: Vec<char> = glyphs.chars().collect();
        Self::from_fn(move |piece, spot, _| {
            let turn = (spot.time() + FLICKER.scaled(spot.random(0))).count(FLICKER);
            set_among(piece, &glyphs, spot.random(turn));
        })
    }

    /// In a straight line to its place, from so many units away.
    pub fn travel(ease: Ease, from: impl Fn(&Spot<'_>) -> Vec2 + Send + Sync + 'static) -> Self {
        Self::from_fn(move |piece, spot, share| piece.shift(from(spot) * (1.0 - ease.apply(share))))
    }

    /// Takes only this part of the moment. Before that it is as at its start.
    pub fn during(self, part: Range<f64>) -> Self {
        Self::from_fn(move |piece, spot, share| self.apply(piece, spot, (share - part.start) / (part.end - part.start)))
    }

    pub(super) fn apply(&self, piece: &mut Piece, spot: &Spot<'_>, share: f64) {
        if share < 1.0 {
            (self.0)(piece, spot, share.max(0.0));
        }
    }
}

pub(super) fn stepped(share: f64) -> f64 {
    (share * COLOR_STEPS).round() / COLOR_STEPS
}

fn set_among(piece: &mut Piece, glyphs: &[char], share: f64) {
    if let Some(&glyph) = glyphs.get((share * glyphs.len() as f64) as usize) {
        piece.set_glyph(glyph);
    }
}

impl fmt::Debug for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Change").finish_non_exhaustive()
    }
}
