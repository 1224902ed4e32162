//! A terminal animation and game engine.
//!
//! Describe shapes, sprites and states once; flipcell plays them smoothly in any terminal, embeds them in your
//! program, and exports them exactly.
//!
//! ```no_run
//! use flipcell::prelude::*;
//!
//! fn main() -> flipcell::Result<()> {
//!     let moon = circle(6.0).minus(circle(5.0).at((3.0, -1.0))).fill(Color::YELLOW);
//!     let floor = rect(80.0, 4.0).at((0.0, 44.0)).outline(Color::GREEN);
//!     let fall = tween(vec2(8.0, 8.0), vec2(72.0, 38.0), secs(2.0)).ease(Ease::OutBounce);
//!
//!     let show = fall.map(move |p| group([floor.clone(), moon.clone().at(p)]));
//!     flipcell::play(show.ping_pong().looped(), Stage::new(80, 24))
//! }
//! ```
//!
//! There are three steps, each built on the last: a picture is a [`Scene`], a picture in time is an
//! [`Animation`], and a picture that answers to keys is a [`Game`](game::Game).
//!
//! # Space
//! One unit is a cell's width, and a cell is two units tall: an 80x24 stage is 80x48 units, with the origin top
//! left and y pointing down. So circles are round, and changing the [`Mode`] moves nothing.
//!
//! # Cargo features
//! | Feature | Gives |
//! |---|---|
//! | `term` (default) | playing in a terminal, full screen or inline; built for `wasm32`, playing in a web page |
//! | `pixels` (default) | real pixels, where a terminal has them; without it, all is shown in characters |
//! | `gif`, `png`, `jpeg`, `webp`, `bmp`, `aseprite`, `json`, `xml`, `text-art`, `cast`, `maps` | reading that kind of file |
//! | `figlet` | large letters: `import::Font`, and any `font` in a scene file |
//! | `icc` | obeying the colour profiles of images; `import` is this and all the readers |
//! | `speaker` | playing sounds on this machine |
//! | `save` | saved games |
//! | `scenefile` | scenes and characters written in TOML |
//! | `export` | GIF, APNG, PNG, WebP, SVG, HTML, video, WAV, asciicast, text and baked frames |
//! | `ratatui` | widgets for pictures and effects |
//! | `indicatif` | its progress bars under an inline picture |
//! | `clap` | the [sets of options](NamedOptions) as arguments of your own program |

mod animation;
#[cfg(all(target_arch = "wasm32", feature = "term"))]
mod browser;
mod color;
pub mod driver;
pub mod effect;
mod encode;
mod encoding;
mod error;
mod frame;
pub mod game;
mod geom;
pub mod limits;
pub mod map;
mod options;
mod render;
mod rng;
mod scene;
mod shape;
pub mod sound;
mod sprite;
mod time;

#[cfg(feature = "export")]
pub mod export;
pub mod import;
#[cfg(feature = "save")]
pub mod save;
#[cfg(feature = "scenefile")]
pub mod scenefile;
#[cfg(feature = "term")]
#[cfg_attr(target_arch = "wasm32", path = "page/mod.rs")]
pub mod term;
#[cfg(feature = "ratatui")]
pub mod widget;

pub use animation::{
    Animation, Animator, Character, CharacterBuilder, Clip, ClipEvent, Cursor, Ease, Facing, Keyframes, Lerp, Origin,
    Playback, Sheet, Show, State, Transition, Value, Warning, parallel, sequence, tween,
};
pub use color::{Color, ColorDepth, Theme};
pub use encode::{Encoder, PixelEncoder};
pub use error::{Diagnostic, Error, ErrorKind, Result};
pub use frame::{Cell, Frame, Mode, Raster, Style};
pub use geom::{Bounds, Size, Vec2, cell, vec2};
pub use options::NamedOptions;
pub use render::Canvas;
pub use rng::Rng;
pub use scene::{Anchor, Border, Graphics, Paint, Scale, Scene, Stage, Stop, Text, group, text};
pub use shape::{Placed, Shape, circle, combine, dot, ellipse, line, polygon, rect, star, triangle};
pub use sprite::Sprite;
#[cfg(feature = "term")]
pub use term::{play, run};
pub use time::{Time, millis, secs};

/// The names that most programs use.
pub mod prelude {
    pub use crate::game::{Action, Game, Key, Session, Tick, View};
    pub use crate::sound::Sound;
    pub use crate::{
        Anchor, Animation, Animator, Bounds, Character, Clip, Color, Ease, Facing, Keyframes, Mode, Paint, Playback,
        Rng, Scene, Shape, Sheet, Show, Size, Sprite, Stage, State, Time, Transition, Vec2, cell, circle, combine, dot,
        ellipse, group, line, millis, parallel, polygon, rect, secs, sequence, star, text, triangle, tween, vec2,
    };
}
