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

    /// The number in reading order of the probe at a sample, if it is one.
    #[inline]
    pub fn probe_at(&self, x: usize, y: usize) -> Option<usize> {
        let row = self.probe_rows().iter().position(|&row| row == y % self.down)?;
        let col = self.probe_cols().iter().position(|&col| col == x % self.across)?;
        Some(row * self.probe_cols().len() + col)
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
