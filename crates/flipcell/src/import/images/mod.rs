//! GIF, PNG, JPEG and WebP, read as browsers read them.

#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(any(feature = "gif", feature = "png", feature = "webp"))]
mod patches;
#[cfg(feature = "png")]
mod png;
#[cfg(feature = "webp")]
mod webp;

#[cfg(feature = "gif")]
pub(super) use self::gif::read as gif;
#[cfg(feature = "jpeg")]
pub(super) use self::jpeg::read as jpeg;
#[cfg(feature = "png")]
pub(super) use self::png::read as png;
#[cfg(feature = "webp")]
pub(super) use self::webp::read as webp;
