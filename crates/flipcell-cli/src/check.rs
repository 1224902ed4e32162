//! `flipcell check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use flipcell::Result;
use flipcell::import::Importer;

use crate::input::InputFile;
use crate::{as_text, complain, print};

/// Checks every file, even after one has failed.
pub fn run(files: &[PathBuf]) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in files {
        match warnings(path) {
            Ok(warnings) => {
                for warning in &warnings {
                    complain(warning);
                }
                _ = print(&format!("{}: ok\n", as_text(path)));
            }
            Err(error) => {
                complain(&error.to_string());
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

/// Opens a file of any kind.
fn warnings(path: &Path) -> Result<Vec<String>> {
    let input = InputFile::new(path)?;
    if input.is_replay() {
        return input.replay().map(|_| Vec::new());
    }
    let show = input.show(Importer::new())?;
    Ok(show.origin().warnings().iter().map(ToString::to_string).collect())
}
