//! How a cell is divided into samples.

use crate::frame::Mode;
use crate::frame::raster::CellSize;

const MOST_PROBES_ACROSS: usize = 2;
const MOST_PROBES_DOWN: usize = 4;

/// A few samples of each cell, its probes, speak for it wherever it meets a glyph. In a mode, every sample is one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SampleGrid {
    pub across: usize,
    pub down: usize,
    /// The samples are real pixels.
    pub is_of_pixels: bool,
    probe_cols: [usize; MOST_PROBES_ACROSS],
    probe_rows: [usize; MOST_PROBES_DOWN],
}

impl SampleGrid {
    pub fn of_mode(mode: Mode) -> Self {
        let (across, down) = mode.grid();
        Self::new(across, down)
    }

    pub fn of_pixels(cell: CellSize) -> Self {
        Self { is_of_pixels: true, ..Self::new(cell.width.into(), cell.height.into()) }
    }

    fn new(across: usize, down: usize) -> Self {
        Self { across, down, is_of_pixels: false, probe_cols: spread(across), probe_rows: spread(down) }
    }

    #[inline]
    pub fn probe_cols(&self) -> &[usize] {
        &self.probe_cols[..self.across.min(MOST_PROBES_ACROSS)]
    }

    #[inline]
    pub fn probe_rows(&self) -> &[usize] {
        &self.probe_rows[..self.down.min(MOST_PROBES_DOWN)]
    }

    pub fn probes(&self) -> usize {
        self.probe_cols().len() * self.probe_rows().len()
    }

    /// The x and y of each of a cell's probes, in reading order.
    #[inline]
    pub fn probes_of(&self, col: usize, row: usize) -> impl Iterator<Item = [usize; 2]> {
        let in_row = move |y| self.probe_cols().iter().map(move |x| [col * self.across + x, row * self.down + y]);
        self.probe_rows().iter().flat_map(in_row)
    }

    /// The probe half way down the left side.
    pub fn spokesman(&self) -> usize {
        self.probe_rows().len() / 2 * self.probe_cols().len()
    }
}

/// The middles of up to `N` equal parts of so many samples.
fn spread<const N: usize>(samples: usize) -> [usize; N] {
    let parts = samples.min(N);
    std::array::from_fn(|part| (2 * part + 1) * samples / (2 * parts))
}
