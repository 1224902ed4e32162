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
//! | `gif`, `png`, `jpeg`, `webp`, `bmp`, `aseprite`, `json`, `xml`, `text-art`, `cast`, `maps`, `svg` | reading that kind of file |
//! | `figlet` | large letters: `import::Font`, and any `font` in a scene file |
//! | `truetype` | large letters from TrueType and OpenType fonts |
//! | `audio` | reading sounds in Ogg Vorbis, MP3, FLAC and compressed WAV |
//! | `icc` | obeying the colour profiles of images; `import` is this and all the readers |
//! | `speaker` | playing sounds on this machine |
//! | `save` | saved games |
//! | `scenefile` | scenes and characters written in TOML |
//! | `export` | GIF, APNG, PNG, WebP, SVG, HTML, video, WAV, asciicast, text and baked frames |
//! | `ratatui` | widgets for pictures and effects |
//! | `indicatif` | its progress bars under an inline picture |
//! | `clap` | the [sets of options](NamedOptions) as arguments of your own program |

#[cfg(feature = "ratatui")]
pub mod widget;

#[doc(hidden)]
pub use flipcell_core::animation::snapshot;
pub use flipcell_core::animation::{
    Animation, Animator, Character, CharacterBuilder, Clip, ClipEvent, Cursor, Ease, Facing, Keyframes, Lerp, Origin,
    Playback, Sheet, Show, State, Transition, Value, Warning, parallel, sequence, tween,
};
pub use flipcell_core::color::{Color, ColorDepth, Theme};
pub use flipcell_core::encode::{Encoder, PixelEncoder};
pub use flipcell_core::error::{Diagnostic, Error, ErrorKind, Result};
pub use flipcell_core::frame::{Cell, Frame, Mode, Raster, Style};
pub use flipcell_core::geom::{Bounds, Size, Vec2, cell, vec2};
pub use flipcell_core::options::NamedOptions;
pub use flipcell_core::render::Canvas;
pub use flipcell_core::rng::Rng;
pub use flipcell_core::scene::{
    Anchor, Border, Graphics, Log, Paint, Panel, Scale, Scene, Stage, Stop, Text, group, panel, text,
};
pub use flipcell_core::shape::{
    PathShape, Placed, Shape, circle, combine, dot, ellipse, line, path, polygon, rect, star, triangle,
};
pub use flipcell_core::sprite::{CellGrid, PixelBuffer, Sprite};
pub use flipcell_core::time::{Time, millis, secs};
#[doc(inline)]
pub use flipcell_core::{effect, group, limits, map, sound};
#[doc(inline)]
pub use flipcell_driver as driver;
#[cfg(feature = "save")]
#[doc(inline)]
pub use flipcell_files::save;
#[cfg(feature = "export")]
#[doc(inline)]
pub use flipcell_formats::export;
#[doc(inline)]
pub use flipcell_formats::import;
#[cfg(feature = "scenefile")]
#[doc(inline)]
pub use flipcell_formats::scenefile;
#[doc(inline)]
pub use flipcell_game as game;
#[cfg(all(feature = "term", not(target_arch = "wasm32")))]
#[doc(inline)]
pub use flipcell_term as term;
#[cfg(all(feature = "term", target_arch = "wasm32"))]
#[doc(inline)]
pub use flipcell_web::page as term;
#[cfg(feature = "term")]
pub use term::{play, run};

/// The names that most programs use.
pub mod prelude {
    pub use crate::game::{Action, Game, Key, Session, Tick, View};
    pub use crate::sound::Sound;
    pub use crate::{
        Anchor, Animation, Animator, Bounds, CellGrid, Character, Clip, Color, Ease, Facing, Keyframes, Log, Mode,
        Paint, PixelBuffer, Playback, Rng, Scene, Shape, Sheet, Show, Size, Sprite, Stage, State, Time, Transition,
        Vec2, cell, circle, combine, dot, ellipse, group, line, millis, panel, parallel, path, polygon, rect, secs,
        sequence, star, text, triangle, tween, vec2,
    };
}
