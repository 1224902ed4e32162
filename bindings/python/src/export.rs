//! Exports a show, while other threads run and Ctrl-C is heard.

use std::path::{Path, PathBuf};

use flipcell::export::{Export, Format};
use flipcell::{ColorDepth, Graphics, Mode, Scale, Time};
use pyo3::prelude::*;

use crate::error::{self, Result, guarded};
use crate::show::Show;

/// Each look at the signals waits for the interpreter's lock, which a busy thread keeps for 5 ms.
const LOOK_EVERY: std::time::Duration = std::time::Duration::from_millis(50);

pub struct ExportOptions<'a> {
    pub at: Option<Time>,
    pub start: Option<Time>,
    pub end: Option<Time>,
    pub fps: Option<f64>,
    pub scale: Option<Scale>,
    pub size: Option<(u16, u16)>,
    pub cell: Option<(u16, u16)>,
    pub background: Option<&'a str>,
    pub mode: Option<Mode>,
    pub graphics: Option<Graphics>,
    pub color: Option<ColorDepth>,
    pub is_looped: bool,
    pub root: Option<PathBuf>,
    pub is_forced: bool,
}

pub fn save(py: Python<'_>, source: &Show, path: &Path, options: ExportOptions<'_>) -> Result<()> {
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
    let saved = py.detach(|| guarded(|| options.apply(Export::new(show).strict())?.progress(goes_on).warnings(warn).save(path)));
    if let Some(interruption) = interruption {
        return Err(interruption.into());
    }
    saved?;
    for warning in warnings {
        error::warn(py, &warning)?;
    }
    Ok(())
}

impl ExportOptions<'_> {
    fn apply(self, mut export: Export<'_>) -> flipcell::Result<Export<'_>> {
        if let Some(at) = self.at {
            export = export.at(at);
        }
        if let Some(start) = self.start {
            export = export.from(start);
        }
        if let Some(end) = self.end {
            export = export.to(end);
        }
        if let Some(fps) = self.fps {
            export = export.fps(fps);
        }
        if let Some(scale) = self.scale {
            export = export.scale(scale);
        }
        if let Some(size) = self.size {
            export = export.size(size);
        }
        if let Some((width, height)) = self.cell {
            export = export.cell_size(width, height);
        }
        if let Some(name) = self.background {
            export = match name.parse() {
                Ok(background) => export.background(background),
                Err(_) => export.background_color(name.parse()?),
            };
        }
        if let Some(mode) = self.mode {
            export = export.mode(mode);
        }
        if let Some(graphics) = self.graphics {
            export = export.graphics(graphics);
        }
        if let Some(depth) = self.color {
            export = export.color(depth);
        }
        if let Some(root) = self.root {
            export = export.root(root);
        }
        if self.is_forced {
            export = export.force();
        }
        Ok(if self.is_looped { export.looped() } else { export })
    }
}
