//! Exports of shows and replays.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use flipcell::export::{Durability, Export, ExportOptions, Format, replace};
use flipcell::game::{Game, Replay, Session};
use flipcell::{Error, ErrorKind, Frame, Show, Time};

use crate::callback::{Callback, has_failed};
use crate::function::functions;
use crate::game::{HOW_TO_REPEAT, HostGame, check_session};
use crate::{FromValue, Options, Result, Value};

// Each gives the file's bytes, unless it has written them itself, and the warnings about it.
functions! {
    "Show.export"(show: Show, options: Options<ExportOptions>, output: Output) => {
        // Baked frames have every state, for a player that does get events.
        let show = if Format::of_path(&output.path)? == Format::Json { show } else { show.preview() };
        output.write(Export::new(show).options(options.0))?
    },
    "Replay.export"(replay: Replay, first: HostGame, new_game: Callback, options: Options<ExportOptions>, output: Output) => {
        let start = || {
            let game = new_game.call_for("Replay.export", Vec::new()).unwrap_or_else(|| first.clone());
            Session::replay(game, &replay)
        };
        // A trial finds a divergence before any time is spent on drawing. The checksum cannot see a global, but the
        // pictures of a second trial show one. That is only a warning, since it may be a sparkle that is meant to differ.
        let pictures = trial(Session::replay(first.clone(), &replay), replay.duration())?;
        let repeats = pictures == trial(start(), replay.duration())?;

        let mut options = options.0;
        let snug_size = first.stage().size().filter(|&size| replay.size().holds(size) && size.holds(first.least_size()));
        options.size = options.size.or(snug_size);
        let (bytes, mut warnings) = output.write(Export::of_session(start, replay.duration()).options(options))?;
        if !repeats {
            let path = output.path.display();
            warnings.push(format!("{path}: this is not what was played, since the game looks different on each run. {HOW_TO_REPEAT}"));
        }
        (bytes, warnings)
    },
}

/// Runs a replay to its end, and gives a few of its pictures.
fn trial(mut session: Session<HostGame>, duration: Time) -> Result<Vec<Frame>> {
    const PICTURES: u64 = 8;
    let mut pictures = Vec::new();
    for _ in 0..PICTURES {
        session.run_for(duration / PICTURES);
        check_session(&session)?;
        pictures.push(session.frame().clone());
    }
    session.run_to_end();
    check_session(&session)?;
    Ok(pictures)
}

/// Where an export goes.
struct Output {
    path: PathBuf,
    /// It is called again and again, and stops the export by failing, as at Ctrl-C.
    check_interruption: Option<Callback>,
}

impl FromValue for Output {
    fn from_value(value: &Value) -> Result<Self> {
        let (path, check_interruption) = FromValue::from_value(value)?;
        Ok(Self { path, check_interruption })
    }
}

impl Output {
    fn write(&self, export: Export<'_>) -> Result<(Value, Vec<String>)> {
        let format = export.check_output(&self.path)?;
        let check_interruption = self.check_interruption.clone();
        let goes_on = move |_| {
            if let Some(check) = &check_interruption {
                check.call(Vec::new());
            }
            !has_failed()
        };
        let (sender, warnings) = mpsc::channel();
        let warn = move |warning: &str| _ = sender.send(warning.to_owned());
        let write = |out: &mut dyn Write| {
            export.strict().progress(goes_on).warnings(warn).write(format, out)?;
            // The very last frame may have failed, and no file must be left with a blank one in it.
            if has_failed() { Err(Error::new(ErrorKind::Cancelled, "it was stopped")) } else { Ok(()) }
        };
        let bytes = deliver(&self.path, format, write).map_err(|error| error.in_file(&self.path))?;
        Ok((bytes, warnings.try_iter().map(|warning| format!("{}: {warning}", self.path.display())).collect()))
    }
}

/// Writes the file or, where only the host can, gives its bytes.
fn deliver(
    path: &Path,
    format: Format,
    write: impl FnOnce(&mut dyn Write) -> flipcell::Result<()>,
) -> flipcell::Result<Value> {
    if !cfg!(target_family = "wasm") {
        return replace(path, Durability::Cached, write).map(|()| Value::Nothing);
    }
    if matches!(format, Format::Mp4 | Format::WebM) {
        return Err(Error::new(ErrorKind::Unsupported, "JavaScript cannot write video; write a .gif, .webp or .apng"));
    }
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(Value::Bytes(bytes.into()))
}
