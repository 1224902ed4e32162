//! `flipcell check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use flipcell::Result;
use flipcell::import::Importer;
use flipcell::scenefile::SceneFile;

use crate::{complain, print, source};

/// Checks every file, even after one has failed.
pub fn run(files: &[PathBuf]) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in files {
        match warnings(path) {
            Ok(warnings) => {
                for warning in &warnings {
                    complain(warning);
                }
                _ = print(&format!("{}: ok\n", path.display()));
            }
            Err(error) => {
                complain(&error.to_string());
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

/// Opens a file of any kind. Only a scene file can have warnings.
fn warnings(path: &Path) -> Result<Vec<String>> {
    if source::is_scene(path) {
        return Ok(SceneFile::open(path)?.warnings().to_vec());
    }
    _ = source::open(path, &Importer::new())?;
    Ok(Vec::new())
}
