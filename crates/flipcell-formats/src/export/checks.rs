//! What an export refuses to do: to carry off text that is not the show's own, and to replace what it was made from.

use std::path::{Path, PathBuf};

use flipcell_core::animation::Origin;
use flipcell_core::error::{Error, Result};
use flipcell_files::system_files;

/// Refuses a show's text if it came from where an export must not take it. See [`Export::root`](super::Export::root).
///
/// # Errors
/// If it did, or if there is no such root.
#[doc(hidden)]
pub fn check_texts(origin: &Origin, root: Option<&Path>) -> Result<()> {
    let resolve = |root: &Path| system_files().resolve(root).map_err(|error| Error::from(error).in_file(root));
    let root = root.map(resolve).transpose()?;
    let is_allowed = |path: &Path| root.as_ref().is_some_and(|root| path.starts_with(root));
    let Some(text) = origin.foreign_texts().into_iter().find(|text| !is_allowed(&text.resolved)) else {
        return Ok(());
    };
    let folder = text.resolved.parent().unwrap_or(&text.resolved);
    let message = format!(
        "its text would be copied into the export, and {} is hidden or outside the folder of the file that names it; \
         if it holds nothing private, allow it with --root {}",
        text.resolved.display(),
        folder.display(),
    );
    Err(Error::invalid(message).in_file(text.path))
}

pub fn check_not_input(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(output) = system_files().resolve(output) else { return Ok(()) };
    if inputs.iter().any(|input| system_files().resolve(input).is_ok_and(|input| input == output)) {
        return Err(Error::invalid(
            "this is an input, which would be overwritten; choose another name, or say --force",
        ));
    }
    Ok(())
}
