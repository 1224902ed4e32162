//! `flipcell export`.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use flipcell::export::Export;
use flipcell::import::Importer;
use flipcell::{Result, Show, Time};

use crate::progress::Bar;
use crate::source::is_same_file;
use crate::{args, games, invalid};

/// The signals that ask for an end.
const STOPPERS: &[i32] = &[
    signal_hook::consts::SIGINT,
    signal_hook::consts::SIGTERM,
    #[cfg(unix)]
    signal_hook::consts::SIGHUP,
];
/// No signal has this number.
const NO_SIGNAL: usize = 0;

pub fn run(args: &args::Export) -> Result<()> {
    let source = &args.source;
    let (log, files_read) = mpsc::channel();
    let export = open(source, Importer::new().with_log(log))?;
    let mut inputs = files_read.try_iter().chain([source.file.clone()]);
    if inputs.any(|input| is_same_file(&input, &args.output)) {
        return Err(invalid("this is the input, which would be overwritten; choose another name").in_file(&args.output));
    }
    save(configure(export, args), &args.output)
}

fn open(source: &args::Source, importer: Importer) -> Result<Export<'static>> {
    if let Some(replay) = source.replay()? {
        return games::export_replay(replay).map_err(|error| error.in_file(&source.file));
    }
    let show = source.adjust(lively(source.read(importer)?))?;
    // This is the show's and not the flag's, since text art ignores the flag.
    let scale = show.stage().scale();
    let export = Export::new(show);
    Ok(if source.scale.is_some() { export.scale(scale) } else { export })
}

fn configure<'a>(export: Export<'a>, args: &args::Export) -> Export<'a> {
    let mut export = export.cell_size(args.cell.cols, args.cell.rows).background(args.background).color(args.color);
    if let Some(size) = args.size {
        export = export.size(size);
    }
    if let Some(mode) = args.mode {
        export = export.mode(mode);
    }
    if let Some(fps) = args.fps {
        export = export.fps(fps);
    }
    if let Some(at) = args.at {
        export = export.at(at);
    }
    if let Some(from) = args.from {
        export = export.from(from);
    }
    if let Some(to) = args.to {
        export = export.to(to);
    }
    if args.source.looped {
        export = export.looped();
    }
    export
}

/// Saves it, with a progress bar. A signal stops it at its next frame, so that the unfinished file is removed.
fn save(export: Export<'_>, path: &Path) -> Result<()> {
    let signal = Arc::new(AtomicUsize::new(NO_SIGNAL));
    for &number in STOPPERS {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    let mut bar = Bar::new();
    let seen = signal.clone();
    let goes_on = move |share| {
        bar.show(share);
        seen.load(Ordering::Relaxed) == NO_SIGNAL
    };
    let saved = export.progress(goes_on).save(path);

    match signal.load(Ordering::Relaxed) {
        NO_SIGNAL => saved,
        number => Ok(signal_hook::low_level::emulate_default_handler(number as i32)?),
    }
}

/// No events come to an export, so a character that waits for one as a still shows all its frames instead.
fn lively(show: Show) -> Show {
    let Some(character) = show.character() else { return show };
    let moves_by_itself = character.animator().next_change(Time::ZERO).is_some();
    if moves_by_itself {
        return show;
    }
    Show::from(character.sheet().clone()).with_stage(show.stage()).with_still(show.still())
}
