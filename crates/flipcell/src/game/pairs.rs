//! The broad phase of collisions: a grid that finds the boxes which overlap.

use crate::geom::{Bounds, Vec2};

/// Visits each pair of boxes that overlap, once, lower index first. The work grows with their number, not its square.
pub(super) fn overlapping_pairs(boxes: &[Bounds], mut visit: impl FnMut(usize, usize)) {
    /// A box over more grid squares than this is compared with everything instead.
    const MOST_SQUARES: i64 = 64;
    let mut sides: Vec<f64> = boxes.iter().map(|bounds| bounds.size().x.max(bounds.size().y)).collect();
    let Some(middle) = sides.len().checked_sub(1).map(|last| last / 2) else { return };
    let scale = 1.0 / (2.0 * sides.select_nth_unstable_by(middle, f64::total_cmp).1.max(0.5));
    // Truncating makes the squares at zero twice as wide, which is harmless and quicker than rounding down.
    let square = |point: Vec2| ((point.x * scale) as i32, (point.y * scale) as i32);

    let (mut entries, mut large) = (Vec::with_capacity(boxes.len() * 2), Vec::new());
    for (index, bounds) in boxes.iter().enumerate() {
        let (min, max) = (square(bounds.min), square(bounds.max));
        let span = |from: i32, to: i32| i64::from(to) - i64::from(from) + 1;
        if span(min.0, max.0).saturating_mul(span(min.1, max.1)) > MOST_SQUARES {
            large.push(index);
        } else {
            (min.1..=max.1).for_each(|y| entries.extend((min.0..=max.0).map(|x| ((x, y), index as u32))));
        }
    }

    // Each bucket is a list, threaded through `earlier`, of the entries so far whose squares hash to it.
    let buckets = entries.len().next_power_of_two();
    let (mut latest, mut earlier) = (vec![u32::MAX; buckets], Vec::with_capacity(entries.len()));
    for (number, &(place, index)) in (0..).zip(&entries) {
        let bucket = (place.0 as usize).wrapping_add((place.1 as usize).wrapping_mul(0x9e37_79b1)) & (buckets - 1);
        let (mut link, bounds) = (latest[bucket], boxes[index as usize]);
        while let Some(&(other_place, other)) = entries.get(link as usize) {
            // A pair may share several squares, and is visited in the one where its overlap begins.
            let theirs = boxes[other as usize];
            if other_place == place && bounds.overlaps(theirs) && square(bounds.intersection(theirs).min) == place {
                visit(other as usize, index as usize);
            }
            link = earlier[link as usize];
        }
        earlier.push(std::mem::replace(&mut latest[bucket], number));
    }
    for &one in &large {
        let is_new = |other: usize| other > one || large.binary_search(&other).is_err();
        let others = (0..boxes.len()).filter(|&other| boxes[one].overlaps(boxes[other]) && is_new(other));
        others.for_each(|other| visit(one.min(other), one.max(other)));
    }
}
