//! BMP, and the largest image of a Windows icon.

use std::io::Cursor;

use flipcell_core::error::{Error, Result};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::stored_image::{StoredImage, give_rows};
use crate::import::{FileBytes, undecodable};

pub fn read(bytes: &FileBytes) -> Result<StoredImage> {
    let (width, height) = decoder(bytes)?.dimensions();
    let stored_image = StoredImage::new("BMP", width as usize, height as usize, bytes)?;
    let bytes = bytes.clone();
    stored_image.with_still(Box::new(move |take| {
        let mut image = DynamicImage::from_decoder(decoder(&bytes)?).map_err(fault)?;
        // Only a PNG inside an icon can have more than a byte to a sample.
        if image.color().bytes_per_pixel() > image.color().channel_count() {
            image = image.into_rgba8().into();
        }
        give_rows(image.as_bytes(), image.width() as usize, image.color().channel_count().into(), take);
        Ok(())
    }))
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder> {
    let format = if bytes.starts_with(b"BM") { ImageFormat::Bmp } else { ImageFormat::Ico };
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(fault)
}

fn fault(error: ImageError) -> Error {
    undecodable("BMP or icon", error)
}
