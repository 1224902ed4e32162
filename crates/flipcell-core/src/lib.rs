//! The core of flipcell: values, scenes, animations, drawing and encoding, without any I/O.
//!
//! Use it through the crate `flipcell`. Whatever that does not show is for flipcell's own crates, and may change.

pub mod animation;
#[doc(hidden)]
pub mod ansi;
pub mod color;
pub mod effect;
pub mod encode;
pub mod encoding;
pub mod error;
#[doc(hidden)]
pub mod formula;
pub mod frame;
pub mod geom;
pub mod limits;
pub mod map;
#[doc(hidden)]
pub mod memo;
pub mod options;
pub mod render;
pub mod rng;
pub mod scene;
pub mod shape;
mod simd;
pub mod sound;
pub mod sprite;
pub mod time;
