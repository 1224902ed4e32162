//! Mixes the few colours of a palette in a fixed pattern, so that what stays still never shimmers.
//!
//! This is Thomas Knoll's method: a few palette colours are chosen whose mean is near the wanted one, and a sample's place
//! in the pattern picks among them by lightness.

use super::surface::Surface;
use crate::color::{Color, ColorDepth, Reducer};

/// Bayer's matrix, halved to one entry for each choice.
const PATTERN: [[usize; 4]; 4] = [[0, 4, 1, 5], [6, 2, 7, 3], [1, 5, 0, 4], [7, 3, 6, 2]];
const CHOICES: usize = 8;
/// Making up for all of the error would sprinkle far colours about.
const ERROR_DIVISOR: i32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Ditherer {
    depth: ColorDepth,
    reducer: Option<Reducer>,
}

impl Ditherer {
    /// The one that is kept, if it is for this depth.
    pub fn reuse(kept: &mut Option<Self>, depth: ColorDepth) -> &mut Self {
        kept.take_if(|ditherer| ditherer.depth != depth);
        kept.get_or_insert_with(|| Self { depth, reducer: Reducer::for_mixing(depth) })
    }

    pub fn apply(&mut self, surface: &mut Surface) {
        let Some(reducer) = &mut self.reducer else { return };
        let mut asked = Color::TRANSPARENT;
        let mut mix = [Color::TRANSPARENT; CHOICES];
        surface.samples.change_each(surface.area(), |y, row| {
            let pattern = &PATTERN[y % PATTERN.len()];
            for (sample, &choice) in row.iter_mut().zip(pattern.iter().cycle()) {
                if !sample.is_rgb() || *sample == surface.paper {
                    continue;
                }
                if *sample != asked {
                    asked = *sample;
                    mix = mix_for(asked, reducer);
                }
                *sample = mix[choice];
            }
        });
    }
}

/// From the darkest.
fn mix_for(wanted: Color, reducer: &mut Reducer) -> [Color; CHOICES] {
    let wanted = wanted.channels().map(i32::from);
    let mut error = [0; 3];
    let mut mix = [Color::TRANSPARENT; CHOICES];
    for choice in &mut mix {
        let [r, g, b] = std::array::from_fn(|i| (wanted[i] + error[i] / ERROR_DIVISOR).clamp(0, 255) as u8);
        *choice = reducer.reduce(Color::rgb(r, g, b));
        for ((error, wanted), got) in error.iter_mut().zip(wanted).zip(choice.to_rgba()) {
            *error += wanted - i32::from(got);
        }
    }
    mix.sort_by_key(|color| color.to_rgba().map(u32::from).iter().sum::<u32>());
    mix
}
