//! `flipcell new`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use flipcell::{Error, Result};

use crate::args::Starter;
use crate::source::is_named_toml;
use crate::{invalid, print};

pub fn write(path: Option<PathBuf>, kind: Starter) -> Result<()> {
    let (usual, text) = match kind {
        Starter::Banner => ("banner.toml", include_str!("../demos/new-banner.toml")),
        Starter::Character => ("character.toml", include_str!("../demos/new-character.toml")),
    };
    let path =
        path.map_or(usual.into(), |path| if path.extension().is_none() { path.with_extension("toml") } else { path });
    if !is_named_toml(&path) {
        return Err(invalid("a scene file is TOML; end its name with .toml").in_file(&path));
    }
    File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
        let exists = error.kind() == ErrorKind::AlreadyExists;
        if exists { invalid("it exists already; choose another name") } else { Error::from(error) }.in_file(&path)
    })?;
    let name = path.display().to_string();
    let quoted = if name.contains([' ', '\'', '&', '(', ';']) { format!("\"{name}\"") } else { name.clone() };
    print(&format!("Wrote {name}. Watch it as you edit it:\n  flipcell play {quoted} --watch\n"))
}
