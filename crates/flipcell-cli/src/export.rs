//! `flipcell export`.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use flipcell::export::Export;
use flipcell::import::Importer;
use flipcell::{Result, Show, Time};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::source::is_same_file;
use crate::{args, games, invalid};

pub fn run(args: &args::Export) -> Result<()> {
    let (source, (log, inputs)) = (&args.source, mpsc::channel());
    let mut scale = None;
    let mut export = match source.replay()? {
        Some(replay) => games::export_replay(replay).map_err(|error| error.in_file(&source.file))?,
        None => {
            let show = source.adjust(lively(source.read(Importer::new().with_log(log))?))?;
            scale = source.scale.map(|_| show.stage().scale());
            Export::new(show)
        }
    };
    if inputs.try_iter().chain([source.file.clone()]).any(|input| is_same_file(&input, &args.output)) {
        return Err(invalid("this is the input, which would be overwritten; choose another name").in_file(&args.output));
    }
    export = export.cell_size(args.cell.cols, args.cell.rows).background(args.background).color(args.color);
    export = args.size.into_iter().fold(export, Export::size);
    export = scale.into_iter().fold(export, Export::scale);
    export = args.mode.into_iter().fold(export, Export::mode);
    export = args.fps.into_iter().fold(export, Export::fps);
    export = args.at.into_iter().fold(export, Export::at);
    export = args.from.into_iter().fold(export, Export::from);
    export = args.to.into_iter().fold(export, Export::to);
    export = if source.looped { export.looped() } else { export };

    // A signal stops the export at its next frame, so that the unfinished file is removed.
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    let mut bar = Bar { due: Instant::now() + Duration::from_millis(300), is_shown: false };
    let seen = signal.clone();
    let report = move |share| {
        bar.show(share);
        seen.load(Ordering::Relaxed) == 0
    };
    let saved = export.progress(report).save(&args.output);

    match signal.load(Ordering::Relaxed) {
        0 => saved,
        number => Ok(signal_hook::low_level::emulate_default_handler(number as i32)?),
    }
}

/// No events come to an export, so a character that waits for one as a still shows all its frames instead.
fn lively(show: Show) -> Show {
    match show.character().filter(|character| character.animator().next_change(Time::ZERO).is_none()) {
        Some(character) => Show::from(character.sheet().clone()).with_stage(show.stage()).with_still(show.still()),
        None => show,
    }
}

/// A progress bar that appears only on a terminal, and only if the work is slow.
struct Bar {
    due: Instant,
    is_shown: bool,
}

impl Bar {
    const WIDTH: usize = 30;

    fn show(&mut self, share: f64) {
        if Instant::now() >= self.due && io::stderr().is_terminal() {
            let (done, width) = ("=".repeat((share * Self::WIDTH as f64) as usize), Self::WIDTH);
            _ = write!(io::stderr(), "\rExporting [{done:width$}] {:3.0}%", share * 100.0);
            (self.due, self.is_shown) = (Instant::now() + Duration::from_millis(100), true);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.is_shown {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(Self::WIDTH + 18));
        }
    }
}
