//! Sheets whose background is a flat colour, such as magenta, in place of transparency.

use flipcell_core::animation::Sheet;
use flipcell_core::color::{Color, Theme};
use flipcell_core::error::{Error, Result};
use flipcell_core::sprite::Sprite;

use super::{BYTES_PER_PIXEL, Reading};

/// The red, green and blue of the colour that stands for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ColorKey([u8; 3]);

impl ColorKey {
    pub fn new(color: Color) -> Self {
        Self(color.resolved(Theme::Dark).channels())
    }

    pub(super) fn remove(self, sheet: Sheet, reading: &Reading<'_>) -> Result<Sheet> {
        let [r, g, b] = self.0;
        let key = Color::rgb(r, g, b);
        let Some(first) = sheet.frames().first().filter(|frame| !frame.is_text()) else {
            return Err(Error::invalid("--transparent is for an image, and this is not one; leave it out"));
        };
        let corner = first.pixel(0, 0);
        let pixels: u64 = sheet.frames().iter().map(|frame| u64::from(frame.width()) * u64::from(frame.height())).sum();
        reading.hold(pixels * BYTES_PER_PIXEL)?;

        let mut is_found = false;
        let mut sheet = sheet.map(|frame| {
            let image = frame.image(Theme::Dark);
            is_found |= image.pixels().contains(&key);
            let keyed = Sprite::from_fn(frame.width(), frame.height(), |x, y| {
                let pixel = image.pixel(x as usize, y as usize);
                if pixel == key { Color::TRANSPARENT } else { pixel }
            });
            match frame.pivot() {
                Some(pivot) => keyed.with_pivot(pivot),
                None => keyed,
            }
        });
        if !is_found {
            sheet.warnings.push(format!("no pixel is {key}, so none was made transparent; its corner is {corner}"));
        }
        Ok(sheet)
    }
}
