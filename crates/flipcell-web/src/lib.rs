//! flipcell on a canvas in a web page: a whole game with the feature `page`, or a show among other content.
//!
//! Use it through the crate `flipcell`, or the npm package.

mod canvas_painter;
mod canvas_widget;
mod game_host;
#[cfg(feature = "page")]
pub mod page;

pub use canvas_painter::Painting;
pub use canvas_widget::CanvasWidget;
pub use game_host::{TellPage, WebHost};
