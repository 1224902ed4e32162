//! Which entities touched during a tick.

use flipcell_core::geom::{Bounds, Vec2};

use super::Id;
use crate::broad_phase::overlapping_pairs;
use crate::{Body, Hit};

/// Two entities whose bodies touched during the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The older of the two.
    pub a: Id,
    /// The younger.
    pub b: Id,
    /// How far through the tick they first touched, from 0 to 1.
    pub share: f64,
    /// From `b` towards `a` there, at length 1. See [`Vec2::bounced`].
    pub normal: Vec2,
}

/// The way that an entity's body went during a tick.
pub(super) struct Sweep {
    id: Id,
    start: Body,
    motion: Vec2,
}

impl Sweep {
    /// The path of a body that `motion` has brought to where it is.
    pub fn ending_at(body: Body, id: Id, motion: Vec2) -> Self {
        let mut start = body;
        start.center -= motion;
        Self { id, start, motion }
    }

    fn bounds(&self) -> Bounds {
        let start = self.start.bounds();
        start.union(start.shifted(self.motion))
    }
}

/// Where these paths meet, earliest first. They must be in order of id.
pub(super) fn contacts_between(paths: &[Sweep]) -> Vec<Contact> {
    let boxes: Vec<Bounds> = paths.iter().map(Sweep::bounds).collect();
    let mut contacts = Vec::new();
    overlapping_pairs(&boxes, |first, second| {
        let a = &paths[first];
        let b = &paths[second];
        if let Some(Hit { share, normal }) = a.start.sweep(a.motion - b.motion, &b.start) {
            contacts.push(Contact { a: a.id, b: b.id, share, normal });
        }
    });
    // Shares are never negative, so their bits sort as they do.
    contacts.sort_unstable_by_key(|contact| (contact.share.to_bits(), contact.a, contact.b));
    contacts
}
