//! Brings the colours of an ICC profile into sRGB, which is what terminals show.

use std::sync::Arc;

use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

use super::stored_image::Rgba;

/// The levels of each channel at which a profile is held against sRGB.
const PROBE_LEVELS: [u8; 6] = [0, 16, 64, 128, 192, 255];
/// What rounding makes of the many profiles that only describe sRGB. Applying those would spoil exact palettes.
const ROUNDING: u8 = 2;

pub enum Profile {
    Colour(Arc<Transform8BitExecutor>),
    /// The sRGB level of each grey.
    Grey(Vec<u8>),
}

impl Profile {
    /// `None` if there is nothing to change. Inks have been made RGB by the decoder already.
    pub fn read(icc: &[u8]) -> Result<Option<Self>, CmsError> {
        let source = ColorProfile::new_from_slice(icc)?;
        let transform =
            |from, to| source.create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default());
        let profile = match source.color_space {
            DataColorSpace::Rgb => Self::Colour(transform(Layout::Rgba, Layout::Rgba)?),
            DataColorSpace::Gray => {
                let greys: Vec<u8> = (0..=u8::MAX).collect();
                let mut colours = vec![[0; 3]; greys.len()];
                transform(Layout::Gray, Layout::Rgb)?.transform(&greys, colours.as_flattened_mut())?;
                Self::Grey(colours.into_iter().map(|[_, green, _]| green).collect())
            }
            _ => return Ok(None),
        };
        Ok(Some(profile).filter(|profile| !profile.is_srgb()))
    }

    fn is_srgb(&self) -> bool {
        let mut probes = Vec::new();
        for r in PROBE_LEVELS {
            for g in PROBE_LEVELS {
                probes.extend(PROBE_LEVELS.map(|b| [r, g, b, u8::MAX]));
            }
        }
        let mut results = probes.clone();
        self.apply(&mut results);
        probes
            .as_flattened()
            .iter()
            .zip(results.as_flattened())
            .all(|(probe, &result)| probe.abs_diff(result) <= ROUNDING)
    }

    pub fn apply(&self, row: &mut [Rgba]) {
        match self {
            Self::Colour(transform) => {
                let source = row.to_vec();
                // It fails only for rows of different lengths.
                _ = transform.transform(source.as_flattened(), row.as_flattened_mut());
            }
            Self::Grey(levels) => {
                for channel in row.iter_mut().flat_map(|[colour @ .., _]| colour) {
                    *channel = levels[usize::from(*channel)];
                }
            }
        }
    }
}
