//! Images, read as browsers read them. Each reader finds the patches of a [`stored_image::StoredImage`], and decodes none yet.

#[cfg(feature = "bmp")]
pub mod bmp;
mod compositor;
mod damage;
#[cfg(feature = "gif")]
pub mod gif;
#[cfg(feature = "jpeg")]
pub mod jpeg;
mod orientation;
#[cfg(feature = "png")]
pub mod png;
#[cfg(feature = "icc")]
mod profile;
mod seekable_decoder;
mod stored_image;
#[cfg(feature = "webp")]
pub mod webp;
