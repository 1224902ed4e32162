//! Images, read as browsers read them. Each reader finds the patches of a [`film::Film`], and decodes none yet.

#[cfg(feature = "bmp")]
pub mod bmp;
mod damage;
mod film;
#[cfg(feature = "gif")]
pub mod gif;
#[cfg(feature = "jpeg")]
pub mod jpeg;
mod orientation;
#[cfg(feature = "png")]
pub mod png;
#[cfg(feature = "icc")]
mod profile;
mod reel;
mod screen;
#[cfg(feature = "webp")]
pub mod webp;
