//! What gives each cell its moment.

use std::fmt;
use std::sync::Arc;

use super::spot::BATCH;
use super::{Piece, Spot};

/// Sets the moment of each of a batch of cells, given the spot of the first.
type FindMoments = dyn Fn(&[Piece], Spot<'_>, &mut [f64]) + Send + Sync;

/// Gives each cell its moment, from 0 for the first to 1 for the last.
#[derive(Clone)]
#[must_use]
pub struct Pattern(Arc<FindMoments>);

impl Pattern {
    /// One of your own.
    pub fn from_fn(moment: impl Fn(&Spot<'_>) -> f64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |pieces, first, moments| {
            for (number, (piece, own)) in pieces.iter().zip(moments).enumerate() {
                *own = moment(&first.moved_to(piece, number)).clamp(0.0, 1.0);
            }
        }))
    }

    /// All at once.
    pub fn together() -> Self {
        Self::from_fn(|_| 0.0)
    }

    /// A straight front, going in the effect's direction.
    pub fn sweep() -> Self {
        Self::from_fn(|spot| spot.along())
    }

    /// Sweeps across in the effect's direction, with a front that leans.
    pub fn slant() -> Self {
        Self::from_fn(|spot| {
            let size = spot.size();
            let (lean, across) = match spot.heading().x {
                0.0 => (0.3, spot.shares().x),
                _ => ((size.y / (size.x + size.y)).min(0.5), spot.shares().y),
            };
            spot.along() * (1.0 - lean) + across * lean
        })
    }

    /// From the middle outwards.
    pub fn radial() -> Self {
        Self::from_fn(|spot| (spot.position() - spot.size() / 2.0).length() / (spot.size() / 2.0).length())
    }

    /// In reading order or, if the effect goes left or up, against it.
    pub fn reading() -> Self {
        Self::from_fn(|spot| if spot.heading().x + spot.heading().y > 0.0 { spot.order() } else { 1.0 - spot.order() })
    }

    /// Each cell by chance.
    pub fn noise() -> Self {
        Self::from_fn(|spot| spot.random(u64::MAX))
    }

    /// Each [lane](Spot::lane) by chance.
    pub fn lanes() -> Self {
        Self::from_fn(|spot| spot.shared_random(spot.lane().into(), u64::MAX))
    }

    /// `share` of the way to another, as for a front that noise has roughened.
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(Arc::new(move |pieces, first, moments| {
            let mut others = [0.0; BATCH];
            self.find_moments(pieces, first, moments);
            other.find_moments(pieces, first, &mut others);
            for (own, other) in moments.iter_mut().zip(others) {
                *own = (*own * (1.0 - share) + other * share).clamp(0.0, 1.0);
            }
        }))
    }

    /// With the last first.
    pub fn reverse(self) -> Self {
        Self(Arc::new(move |pieces, first, moments| {
            self.find_moments(pieces, first, moments);
            moments.iter_mut().for_each(|moment| *moment = 1.0 - *moment);
        }))
    }

    pub(super) fn find_moments(&self, pieces: &[Piece], first: Spot<'_>, moments: &mut [f64]) {
        (self.0)(pieces, first, moments);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern").finish_non_exhaustive()
    }
}
