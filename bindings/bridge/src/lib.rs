//! The library as functions of plain [`Value`]s, for the packages of other languages, which are called *hosts* here.
//!
//! Each function checks its arguments and calls the library, so that both packages behave alike and make the same
//! complaints. A host has only to translate its own values, and to give the functions their types and documentation.
//! What needs a terminal or a page is the host's own.

mod callback;
mod convert;
mod failure;
mod function;
mod functions;
mod game;
mod object;
mod options;
mod picture;
mod value;

pub use callback::{catching, has_failed, take_unreported_failure};
pub use convert::FromValue;
pub use failure::{Failure, Result};
pub use function::Function;
pub use functions::{EXPORTING, MAP_READING, main_functions};
pub use game::{HostGame, take_session};
pub use object::Object;
pub use options::{Options, options_among};
pub use value::{HostValue, IntoValue, Value};
