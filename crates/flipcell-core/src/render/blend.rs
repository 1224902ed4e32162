//! Lays colours over the samples of a row.

use crate::color::{Color, FAINTEST, OPAQUE, Shades};
use crate::simd::vectorized;

/// The samples that one vector instruction stores.
const BLOCK: usize = 4;
/// The same, with AVX2.
const WIDE_BLOCK: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blender {
    pub shades: Shades,
    /// Samples are real pixels, which may be translucent.
    pub keeps_translucency: bool,
}

impl Blender {
    /// `color` laid over a sample, which leaves one that is opaque or wholly transparent.
    #[inline]
    pub fn over(&self, color: Color, beneath: Color) -> Color {
        match color.alpha() {
            OPAQUE => color,
            0 => beneath,
            1..FAINTEST if beneath == Color::TRANSPARENT => beneath,
            alpha => color.over(self.shades.flatten(beneath), alpha),
        }
    }

    #[inline]
    pub fn blend(&self, sample: &mut Color, color: Color) {
        let beneath = *sample;
        let stays_translucent =
            self.keeps_translucency && beneath.alpha() < OPAQUE && (1..OPAQUE).contains(&color.alpha());
        *sample = match beneath {
            Color::TRANSPARENT if stays_translucent => color,
            _ if stays_translucent => color.over_translucent(beneath),
            _ => self.over(color, beneath),
        };
    }

    #[inline(always)]
    pub fn fill(&self, samples: &mut [Color], color: Color) {
        if color.alpha() == OPAQUE {
            fill_by_blocks(samples, color);
        } else {
            self.veil(samples, color);
        }
    }

    fn veil(&self, samples: &mut [Color], color: Color) {
        vectorized(
            #[inline(always)]
            || {
                if !color.is_rgb() || !is_all_rgb(samples) {
                    return samples.iter_mut().for_each(|sample| self.blend(sample, color));
                }
                // With no case to tell apart, this compiles to vector instructions.
                let alpha = color.alpha();
                for sample in samples {
                    *sample = color.over(*sample, alpha);
                }
            },
        );
    }

    /// Lays a pixel over each sample. `crisp` says that none is translucent.
    #[inline(always)]
    pub fn cover(&self, samples: &mut [Color], pixels: &[Color], crisp: bool) {
        if crisp {
            cover_by_blocks(samples, pixels);
        } else {
            self.mix(samples, pixels);
        }
    }

    fn mix(&self, samples: &mut [Color], pixels: &[Color]) {
        vectorized(
            #[inline(always)]
            || {
                let (blocks, rest) = samples.as_chunks_mut::<WIDE_BLOCK>();
                let (own_blocks, own_rest) = pixels.as_chunks::<WIDE_BLOCK>();
                for (block, own) in blocks.iter_mut().zip(own_blocks) {
                    self.mix_block(block, own);
                }
                self.blend_each(rest, own_rest);
            },
        );
    }

    /// The first two cases compile to vector instructions.
    #[inline(always)]
    fn mix_block(&self, block: &mut [Color; WIDE_BLOCK], pixels: &[Color; WIDE_BLOCK]) {
        if Color::are_crisp(pixels) {
            cover_block(block, pixels);
        } else if Color::are_plain(pixels) && is_all_rgb(block) {
            let mut mixed = *block;
            for (sample, pixel) in mixed.iter_mut().zip(pixels) {
                *sample = pixel.over(*sample, pixel.rgb_alpha());
            }
            *block = mixed;
        } else {
            self.blend_each(block, pixels);
        }
    }

    #[inline]
    fn blend_each(&self, samples: &mut [Color], pixels: &[Color]) {
        samples.iter_mut().zip(pixels).for_each(|(sample, &pixel)| self.blend(sample, pixel));
    }
}

/// It does not stop early, so that it compiles to vector instructions.
#[inline(always)]
fn is_all_rgb(samples: &[Color]) -> bool {
    samples.iter().fold(true, |all, sample| all & sample.is_opaque_rgb())
}

/// Whole blocks, the last overlapping, spare a loop over the odd samples, whose count is never predicted.
#[inline]
fn fill_by_blocks(samples: &mut [Color], color: Color) {
    if let Some(last) = samples.last_chunk_mut() {
        *last = [color; BLOCK];
        let (blocks, _) = samples.as_chunks_mut();
        blocks.fill([color; BLOCK]);
    } else {
        samples.fill(color);
    }
}

/// Copies the pixels that are not transparent, in the same way.
#[inline(always)]
fn cover_by_blocks(samples: &mut [Color], pixels: &[Color]) {
    let (blocks, rest) = samples.as_chunks_mut::<BLOCK>();
    let (own_blocks, own_rest) = pixels.as_chunks();
    for (block, own) in blocks.iter_mut().zip(own_blocks) {
        cover_block(block, own);
    }
    for (sample, &pixel) in rest.iter_mut().zip(own_rest) {
        *sample = cover(*sample, pixel);
    }
}

#[inline(always)]
fn cover_block<const N: usize>(block: &mut [Color; N], pixels: &[Color; N]) {
    let mut covered = *block;
    for (sample, &pixel) in covered.iter_mut().zip(pixels) {
        *sample = cover(*sample, pixel);
    }
    *block = covered;
}

/// Choosing, rather than branching, lets the compiler use vector instructions.
#[inline(always)]
fn cover(sample: Color, pixel: Color) -> Color {
    if pixel == Color::TRANSPARENT { sample } else { pixel }
}
