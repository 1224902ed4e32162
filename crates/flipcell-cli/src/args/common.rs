//! Options that several commands take, beside the library's own sets.

use std::path::PathBuf;

use clap::Args;
use flipcell::import::OpenOptions;

use super::values::{Assignment, assignment};

/// A file, and how to read it.
#[derive(Args, Clone)]
pub struct Source {
    /// An image, a sprite file, text art, a folder of frames, a recording, a pet pack, a map, a scene file, a built-in such as pet:cat or demo:mimic, or - for stdin
    pub file: PathBuf,
    #[command(flatten)]
    pub options: OpenOptions,
    /// Set one of a scene file's variables. It may be given many times
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<Assignment>,
}

/// How tall a picture is among other output.
#[derive(Args, Clone, Copy)]
pub struct Height {
    /// Let an inline picture take up to this many rows [default: its own, or fewer if it is very tall]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub rows: Option<u16>,
}
