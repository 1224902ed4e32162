//! Values in time.
//!
//! An [`Animation`] is a function of time, a [`Clip`] is timed frames, and a [`Sheet`] holds named clips. A
//! [`Character`] joins those by states, and a [`Show`] puts any of them on a stage.

mod animator;
mod base;
mod builder;
mod character;
#[doc(hidden)]
pub mod chart;
mod clip;
mod combine;
#[doc(hidden)]
pub mod copies;
mod cursor;
mod delay;
mod ease;
mod formulas;
#[doc(hidden)]
pub mod instance;
mod keyframes;
#[doc(hidden)]
pub mod live;
pub(crate) mod marks;
mod now;
#[doc(hidden)]
pub mod origin;
mod plan;
mod playback;
mod pose;
mod retime;
mod room;
mod schedule;
#[doc(hidden)]
pub mod sheet;
mod show;
#[doc(hidden)]
pub mod snapshot;
mod soundtrack;
mod state;
mod timeline;
mod timing;
mod transition;
#[doc(hidden)]
pub mod value;

pub use animator::Animator;
pub use base::Animation;
pub use builder::CharacterBuilder;
pub use character::{Character, Facing};
pub use clip::{Clip, ClipEvent};
pub use combine::{parallel, sequence};
pub use cursor::Cursor;
pub use ease::Ease;
#[doc(hidden)]
pub use keyframes::Blend;
pub use keyframes::{Keyframes, Lerp, tween};
pub use origin::{Origin, Warning};
pub use playback::Playback;
#[doc(hidden)]
pub use room::Room;
pub use sheet::Sheet;
pub use show::Show;
pub use state::State;
pub use transition::Transition;
pub use value::Value;
