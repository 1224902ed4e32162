//! What a web page does for the game in it, in place of an operating system. The other end is `page/game.js`.

mod link;

pub use link::{ask, ask_text, tell};
