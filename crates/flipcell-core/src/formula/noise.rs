//! Random numbers and smooth noise, as pure functions. Scene files depend on them, so their values never change.

use super::functions::{floor, remainder};
use crate::rng::Rng;

/// Large odd numbers, one for each axis, which keep the seeds of neighbouring corners apart.
const AXIS_SPREADS: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9];
/// How far from the middle the noise may be at a whole coordinate, and how steep. Together they fill 0 to 1.
const HEIGHT: f64 = 0.38;
const SLOPE: f64 = 0.6;

/// A number from 0 up to 1 that depends on nothing but the seeds.
#[inline]
pub(super) fn random<const N: usize>(seeds: [f64; N]) -> f64 {
    let mut state = 0;
    for seed in seeds {
        // Adding zero turns -0 into 0.
        state = Rng::new(state ^ (seed + 0.0).to_bits()).bits();
    }
    Rng::new(state).float(0.0..1.0)
}

/// A smooth number from 0 to 1, with about one hill or valley to a unit. Along each axis it repeats after its period,
/// which is whole, unless that is 0.
///
/// Each corner of the grid has a random height and a random slope. Heights alone would show the grid as blocks, and
/// slopes alone would give 0.5 at every whole number.
#[inline]
pub(super) fn noise<const N: usize>(point: [f64; N], periods: [f64; N]) -> f64 {
    let axes: [Axis; N] = std::array::from_fn(|axis| Axis::new(point[axis], periods[axis].abs(), AXIS_SPREADS[axis]));
    let mut sum = 0.5;
    for corner in 0..1_usize << N {
        let side_on = |axis: usize| &axes[axis].sides[corner >> axis & 1];
        let seed = (0..N).fold(0, |seed: u64, axis| seed.wrapping_add(side_on(axis).seed));
        let bits = Rng::new(seed).bits();
        // Each quarter of the bits gives a number from -1 to 1.
        let signed = |quarter: usize| f64::from((bits >> (quarter as u32 * i16::BITS)) as i16) / f64::from(i16::MAX);

        let mut value = HEIGHT * signed(N);
        let mut weight = 1.0;
        for axis in 0..N {
            value += SLOPE * signed(axis) * side_on(axis).offset;
            weight *= side_on(axis).weight;
        }
        sum += value * weight;
    }
    sum.clamp(0.0, 1.0)
}

/// The whole numbers on either side of a coordinate.
struct Axis {
    sides: [Side; 2],
}

struct Side {
    seed: u64,
    /// From the whole number to the coordinate.
    offset: f64,
    weight: f64,
}

impl Axis {
    #[inline]
    fn new(coordinate: f64, period: f64, spread: u64) -> Self {
        let below = floor(coordinate);
        let offset = coordinate - below;
        let weight_above = offset * offset * (3.0 - 2.0 * offset);
        let seed = |whole: f64| {
            let wrapped = if period == 0.0 { whole } else { remainder(whole, period) };
            (wrapped as i64 as u64).wrapping_mul(spread)
        };
        let sides = [
            Side { seed: seed(below), offset, weight: 1.0 - weight_above },
            Side { seed: seed(below + 1.0), offset: offset - 1.0, weight: weight_above },
        ];
        Self { sides }
    }
}
