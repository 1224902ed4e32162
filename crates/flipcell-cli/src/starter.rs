//! `flipcell new`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use flipcell::{Error, Result};

use crate::args::Starter;
use crate::input::is_named_toml;
use crate::stopping::until_stopped;
use crate::{as_text, invalid, print};

pub fn write(path: Option<PathBuf>, kind: Starter) -> Result<()> {
    let (usual_name, text) = match kind {
        Starter::Banner => ("banner.toml", include_str!("../demos/new-banner.toml")),
        Starter::Character => ("character.toml", include_str!("../demos/new-character.toml")),
    };
    let mut path = path.unwrap_or_else(|| usual_name.into());
    if path.extension().is_none() {
        path.set_extension("toml");
    }
    if !is_named_toml(&path) {
        return Err(invalid("a scene file is TOML; end its name with .toml").in_file(&path));
    }
    until_stopped(|_| create(&path, text)).map_err(|error| error.in_file(&path))?;
    let name = as_text(&path);
    print(&format!("Wrote {name}. Watch it as you edit it:\n  flipcell play {} --watch\n", quoted(&name)))
}

fn create(path: &Path, text: &str) -> Result<()> {
    match File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).map_err(|error| {
            _ = std::fs::remove_file(path);
            error.into()
        }),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(invalid("it exists already; choose another name"))
        }
        Err(error) => Err(Error::from(error)),
    }
}

/// The name as it would be typed in a shell.
fn quoted(name: &str) -> String {
    if name.contains([' ', '\'', '&', '(', ';']) { format!("\"{name}\"") } else { name.to_owned() }
}
