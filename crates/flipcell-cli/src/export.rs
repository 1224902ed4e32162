//! `flipcell export`.

use flipcell::export::Export;
use flipcell::import::Importer;
use flipcell::{Result, Show, Time};

use crate::progress::Bar;
use crate::writing::{ReadLog, until_stopped};
use crate::{args, games, invalid};

pub fn run(args: &args::Export) -> Result<()> {
    let (log, importer) = ReadLog::start();
    let export = configure(open(&args.source, importer)?, args);
    if log.finish(&args.source.file).includes(&args.output) {
        return Err(invalid("this is the input, which would be overwritten; choose another name").in_file(&args.output));
    }
    until_stopped(|permit| {
        let mut bar = Bar::new();
        let report = move |share| {
            bar.show(share);
            permit.goes_on()
        };
        export.progress(report).save(&args.output)
    })
}

fn open<'a>(source: &args::Source, importer: Importer) -> Result<Export<'a>> {
    let input = source.input()?;
    if input.is_replay() {
        let path = input.path.clone();
        return games::export_replay(input.replay()?).map_err(|error| error.in_file(path));
    }
    let show = source.adjust(lively(source.read(input, importer)?))?;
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
    if let Some(graphics) = args.graphics {
        export = export.graphics(graphics);
    }
    if args.dither {
        export = export.dither();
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

/// No events come to an export, so a character that waits for one as a still shows all its frames instead.
fn lively(show: Show) -> Show {
    let Some(character) = show.character() else { return show };
    let moves_by_itself = character.animator().next_change(Time::ZERO).is_some();
    if moves_by_itself {
        return show;
    }
    Show::from(character.sheet().clone()).with_stage(show.stage()).with_still(show.still())
}
