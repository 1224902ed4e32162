//! Exports a show, while other threads run and Ctrl-C is heard.

use std::path::Path;

use flipcell::export::{Export, ExportOptions, Format};
use pyo3::prelude::*;

use crate::error::{self, Result, guarded};
use crate::show::Show;

/// Each look at the signals waits for the interpreter's lock, which a busy thread keeps for 5 ms.
const LOOK_EVERY: std::time::Duration = std::time::Duration::from_millis(50);

pub fn save(py: Python<'_>, source: &Show, path: &Path, options: ExportOptions) -> Result<()> {
    // Baked frames have every state, for a player that does get events.
    let show = if Format::of_path(path)? == Format::Json { source.show.clone() } else { source.show.clone().preview() };
    let mut warnings = Vec::new();
    let mut interruption = None;
    let mut last_look = std::time::Instant::now();
    let goes_on = |_| {
        if interruption.is_none() && last_look.elapsed() > LOOK_EVERY {
            interruption = Python::attach(|py| py.check_signals()).err();
            last_look = std::time::Instant::now();
        }
        interruption.is_none()
    };
    let warn = |warning: &str| warnings.push(format!("{}: {warning}", path.display()));
    let saved = py
        .detach(|| guarded(|| Export::new(show).options(options).strict().progress(goes_on).warnings(warn).save(path)));
    if let Some(interruption) = interruption {
        return Err(interruption.into());
    }
    saved?;
    for warning in warnings {
        error::warn(py, &warning)?;
    }
    Ok(())
}
