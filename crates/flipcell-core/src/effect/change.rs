//! What happens to a cell in its moment.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::spot::BATCH;
use super::{Piece, Spot};
use crate::animation::Ease;
use crate::geom::Vec2;
use crate::time::{Time, millis};

/// Colours change in steps that the eye does not part, since each costs bytes in a terminal and an entry in a GIF.
const COLOR_STEPS: f64 = 12.0;
/// How long a scrambled glyph stays.
const FLICKER: Time = millis(70);

/// Changes a batch of cells, given the spot of the first, and the share of each one's moment that has passed.
type Apply = dyn Fn(&mut [Piece], Spot<'_>, &[f64]) + Send + Sync;

/// What happens to a cell in its moment, written as a way in: it is furthest from rest at 0, and at 1 it is left alone.
#[derive(Clone)]
#[must_use]
pub struct Change(Arc<Apply>);

struct Tint {
    /// How far it is through the effect's colours.
    place: f64,
    strength: f64,
}

impl Change {
    /// One of your own. It is given the share of the cell's moment that has passed.
    pub fn from_fn(apply: impl Fn(&mut Piece, &Spot<'_>, f64) + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |pieces, first, shares| {
            for (number, (piece, &share)) in pieces.iter_mut().zip(shares).enumerate() {
                if share < 1.0 {
                    apply(piece, &first.moved_to(piece, number), share.max(0.0));
                }
            }
        }))
    }

    /// From unseen to opaque.
    pub fn fade() -> Self {
        Self::from_fn(|piece, _, share| piece.fade(stepped(share)))
    }

    /// Through the effect's colours, and then to its own.
    pub fn ramp() -> Self {
        const LAST_COLOR_AT: f64 = 0.7;
        Self::tint(|share| Tint { place: share / LAST_COLOR_AT, strength: (1.0 - share) / (1.0 - LAST_COLOR_AT) })
    }

    /// From its own colour, through the effect's, and back.
    pub fn flash() -> Self {
        const EDGE: f64 = 0.25;
        Self::tint(|share| Tint { place: (share - EDGE / 2.0) / (1.0 - EDGE), strength: share.min(1.0 - share) / EDGE })
    }

    /// A tint that depends only on how far a cell has got, and so is worked out once for each step.
    fn tint(tint_at: fn(f64) -> Tint) -> Self {
        Self(Arc::new(move |pieces, first, shares| {
            let mut known = [None; COLOR_STEPS as usize + 1];
            for (piece, &share) in pieces.iter_mut().zip(shares).filter(|&(_, &share)| share < 1.0) {
                let (color, strength) = *known[step_of(share) as usize].get_or_insert_with(|| {
                    let Tint { place, strength } = tint_at(stepped(share));
                    (first.color(place), strength)
                });
                piece.tint(color, strength);
            }
        }))
    }

    /// Through these characters in turn.
    pub fn glyphs(glyphs: &str) -> Self {
        let glyphs: Vec<char> = glyphs.chars().collect();
        Self::from_fn(move |piece, _, share| set_among(piece, &glyphs, share))
    }

    /// Any of these characters, and another many times a second.
    pub fn scramble(glyphs: &str) -> Self {
        let glyphs: Vec<char> = glyphs.chars().collect();
        Self(Arc::new(move |pieces, first, shares| {
            // Each cell changes at its own point within a turn, so it is in this turn or the next.
            let turn = first.time().count(FLICKER);
            let rest_of_turn = 1.0 - (first.time() % FLICKER).share_of(FLICKER);
            let leads = first.randoms(0);
            let choices = [turn, turn + 1].map(|turn| first.randoms(turn));
            for (piece, _) in pieces.iter_mut().zip(shares).filter(|&(_, &share)| share < 1.0) {
                let is_in_next_turn = leads.of_cell(piece.col, piece.row) >= rest_of_turn;
                let choice = choices[usize::from(is_in_next_turn)].of_cell(piece.col, piece.row);
                set_among(piece, &glyphs, choice);
            }
        }))
    }

    /// In a straight line to its place, from so many units away.
    pub fn travel(ease: Ease, from: impl Fn(&Spot<'_>) -> Vec2 + Send + Sync + 'static) -> Self {
        Self::from_fn(move |piece, spot, share| piece.shift(from(spot) * (1.0 - ease.apply(share))))
    }

    /// Takes only this part of the moment. Before that it is as at its start.
    pub fn during(self, part: Range<f64>) -> Self {
        Self(Arc::new(move |pieces, first, shares| {
            let mut own_shares = [1.0; BATCH];
            for (own, &share) in own_shares.iter_mut().zip(shares) {
                *own = if share < 1.0 { (share.max(0.0) - part.start) / (part.end - part.start) } else { 1.0 };
            }
            self.apply(pieces, first, &own_shares);
        }))
    }

    pub(super) fn apply(&self, pieces: &mut [Piece], first: Spot<'_>, shares: &[f64]) {
        (self.0)(pieces, first, shares);
    }
}

/// The nearest step to a share. `f64::round` is a library call on plain x86-64.
#[inline]
fn step_of(share: f64) -> i32 {
    (share.max(0.0) * COLOR_STEPS + 0.5) as i32
}

#[inline]
pub(super) fn stepped(share: f64) -> f64 {
    f64::from(step_of(share)) / COLOR_STEPS
}

#[inline]
fn set_among(piece: &mut Piece, glyphs: &[char], share: f64) {
    if let Some(&glyph) = glyphs.get((share * f64::from(glyphs.len() as u32)) as u32 as usize) {
        piece.set_glyph(glyph);
    }
}

impl fmt::Debug for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Change").finish_non_exhaustive()
    }
}
