//! Tiles by their squares. Only the parts of the grid that have any take memory or time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Square, Tile};

/// The squares along one side of a chunk.
const SIDE: i32 = 16;
const SQUARES: usize = (SIDE * SIDE) as usize;
pub const CHUNK_BYTES: u64 = size_of::<Chunk>() as u64;

type Chunk = [Option<Tile>; SQUARES];

/// Which chunk, in an order that goes row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChunkIndex {
    row: i32,
    col: i32,
}

impl ChunkIndex {
    fn of(square: Square) -> Self {
        Self { row: square.y.div_euclid(SIDE), col: square.x.div_euclid(SIDE) }
    }
}

#[derive(Clone, Default)]
pub struct Chunks(BTreeMap<ChunkIndex, Arc<Chunk>>);

fn index_of(square: Square) -> usize {
    (square.y.rem_euclid(SIDE) * SIDE + square.x.rem_euclid(SIDE)) as usize
}

/// The part of `first..=last` that is in the chunks of this row or column.
fn within(chunk: i32, first: i32, last: i32) -> RangeInclusive<i32> {
    first.max(chunk * SIDE)..=last.min(chunk * SIDE + (SIDE - 1))
}

impl Chunks {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, square: Square) -> Option<&Tile> {
        self.0.get(&ChunkIndex::of(square))?[index_of(square)].as_ref()
    }

    pub fn insert(&mut self, square: Square, tile: Tile) {
        let chunk = self.0.entry(ChunkIndex::of(square)).or_insert_with(|| Arc::new([const { None }; SQUARES]));
        Arc::make_mut(chunk)[index_of(square)] = Some(tile);
    }

    pub fn remove(&mut self, square: Square) -> Option<Tile> {
        Arc::make_mut(self.0.get_mut(&ChunkIndex::of(square))?)[index_of(square)].take()
    }

    /// Gives each tile of a block, row by row.
    pub fn each_in<'a>(&'a self, first: Square, last: Square, mut visit: impl FnMut(Square, &'a Tile)) {
        if first.x > last.x {
            return;
        }
        let from = ChunkIndex::of(first);
        let to = ChunkIndex::of(last);
        let mut next_row = from.row;
        let mut band = Vec::new();
        while let Some((&ChunkIndex { row, .. }, _)) =
            self.0.range(ChunkIndex { row: next_row, col: i32::MIN }..).next()
            && row <= to.row
        {
            band.clear();
            band.extend(self.0.range(ChunkIndex { row, col: from.col }..=ChunkIndex { row, col: to.col }));
            for y in within(row, first.y, last.y) {
                for (key, chunk) in &band {
                    for square in within(key.col, first.x, last.x).map(|x| Square::new(x, y)) {
                        if let Some(tile) = &chunk[index_of(square)] {
                            visit(square, tile);
                        }
                    }
                }
            }
            next_row = row + 1;
        }
    }

    pub fn each<'a>(&'a self, visit: impl FnMut(Square, &'a Tile)) {
        self.each_in(Square::new(i32::MIN, i32::MIN), Square::new(i32::MAX, i32::MAX), visit);
    }
}
