//! The broad phase of collisions: a grid that finds the boxes which overlap.

use flipcell_core::geom::{Bounds, Vec2};

/// A box over more grid squares than this is compared with everything instead.
const MOST_SQUARES: i64 = 64;
/// The side of the smallest square, in units, so that a crowd of points still has a grid.
const SMALLEST_SQUARE: f64 = 1.0;
/// A prime near 2³² divided by the golden ratio, which spreads rows evenly over a hash table.
const ROW_SPREAD: usize = 0x9e37_79b1;
/// Ends a list of entries. It is past every index.
const NO_ENTRY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct SpatialHash {
    squares_per_unit: f64,
}

#[derive(Clone, Copy, PartialEq)]
struct Bucket {
    x: i32,
    y: i32,
}

/// Says that the box of this index reaches into a square.
struct BucketEntry {
    square: Bucket,
    index: u32,
}

impl SpatialHash {
    /// A grid with squares twice as wide as the median box, so that most boxes are in few. There must be a box.
    fn fitting(boxes: &[Bounds]) -> Self {
        let mut sides: Vec<f64> = boxes.iter().map(|bounds| bounds.size().x.max(bounds.size().y)).collect();
        let (_, &mut median, _) = sides.select_nth_unstable_by((boxes.len() - 1) / 2, f64::total_cmp);
        Self { squares_per_unit: 1.0 / (2.0 * median).max(SMALLEST_SQUARE) }
    }

    fn square_at(self, point: Vec2) -> Bucket {
        // Truncating makes the squares at zero twice as wide, which is harmless and quicker than rounding down.
        Bucket { x: (point.x * self.squares_per_unit) as i32, y: (point.y * self.squares_per_unit) as i32 }
    }
}

impl Bucket {
    /// How many squares there are in the block from this corner to that one.
    fn count_to(self, corner: Self) -> i64 {
        let cols = i64::from(corner.x) - i64::from(self.x) + 1;
        let rows = i64::from(corner.y) - i64::from(self.y) + 1;
        cols.saturating_mul(rows)
    }

    fn hash(self) -> usize {
        (self.x as usize).wrapping_add((self.y as usize).wrapping_mul(ROW_SPREAD))
    }
}

/// Visits each pair of boxes that overlap, once, lower index first. The work grows with their number, not its square.
pub(super) fn overlapping_pairs(boxes: &[Bounds], mut visit: impl FnMut(usize, usize)) {
    if boxes.is_empty() {
        return;
    }
    let grid = SpatialHash::fitting(boxes);
    let mut entries = Vec::with_capacity(boxes.len() * 2);
    let mut large = Vec::new();
    for (index, bounds) in boxes.iter().enumerate() {
        let min = grid.square_at(bounds.min);
        let max = grid.square_at(bounds.max);
        if min.count_to(max) > MOST_SQUARES {
            large.push(index);
            continue;
        }
        for y in min.y..=max.y {
            entries.extend((min.x..=max.x).map(|x| BucketEntry { square: Bucket { x, y }, index: index as u32 }));
        }
    }
    visit_small_pairs(boxes, grid, &entries, &mut visit);
    visit_large_pairs(boxes, &large, &mut visit);
}

/// Compares the boxes that share a square.
fn visit_small_pairs(
    boxes: &[Bounds],
    grid: SpatialHash,
    entries: &[BucketEntry],
    visit: &mut impl FnMut(usize, usize),
) {
    // Each bucket is a list of the entries so far whose squares hash to it. `latest` has the head of each list, and
    // `earlier` has the link from each entry to the next.
    let buckets = entries.len().next_power_of_two();
    let mut latest = vec![NO_ENTRY; buckets];
    let mut earlier = Vec::with_capacity(entries.len());
    for (number, entry) in entries.iter().enumerate() {
        let bounds = boxes[entry.index as usize];
        let bucket = entry.square.hash() & (buckets - 1);
        let mut link = latest[bucket];
        while let Some(other) = entries.get(link as usize) {
            let other_bounds = boxes[other.index as usize];
            if other.square == entry.square && bounds.overlaps(other_bounds) {
                // A pair may share several squares, and is visited in the one where its overlap begins.
                let overlap = bounds.intersection(other_bounds);
                if grid.square_at(overlap.min) == entry.square {
                    visit(other.index as usize, entry.index as usize);
                }
            }
            link = earlier[link as usize];
        }
        earlier.push(latest[bucket]);
        latest[bucket] = number as u32;
    }
}

/// Compares each box that is too large for the grid with all the others. `large` has their indexes, in order.
fn visit_large_pairs(boxes: &[Bounds], large: &[usize], visit: &mut impl FnMut(usize, usize)) {
    for &one in large {
        // Two large boxes are visited from the earlier.
        let is_new = |other: usize| other > one || large.binary_search(&other).is_err();
        for (other, &other_bounds) in boxes.iter().enumerate() {
            if boxes[one].overlaps(other_bounds) && is_new(other) {
                visit(one.min(other), one.max(other));
            }
        }
    }
}
