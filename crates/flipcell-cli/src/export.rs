//! `flipcell export`.

use std::path::Path;
use std::sync::mpsc;

use flipcell::export::{Export, Format};
use flipcell::import::Importer;
use flipcell::{Result, Show, Size, Stage};

use crate::args::Backdrop;
use crate::input::Input;
use crate::progress::Bar;
use crate::writing::{FilesRead, ReadLog, until_stopped};
use crate::{args, as_text, complain, games, invalid};

/// The frames a second of a sheet that has no delays of its own.
const SHEET_FPS: f64 = 10.0;

pub fn run(args: &args::Export) -> Result<()> {
    let (log, importer) = ReadLog::start();
    let format = Format::of_path(&args.output).ok();
    let export = configure(open(args, format, importer)?, args);
    save(export, &args.output, &log.finish(&args.source.file))
}

/// Writes the file, with a bar, and with a word about anything that is missing from it.
pub fn save(export: Export<'_>, output: &Path, read: &FilesRead) -> Result<()> {
    if read.includes(output) {
        return Err(invalid("this is the input, which would be overwritten; choose another name").in_file(output));
    }
    let (sender, warnings) = mpsc::channel();
    until_stopped(|permit| {
        let mut bar = Bar::new();
        let report = move |share| {
            bar.show(share);
            permit.goes_on()
        };
        export.progress(report).warnings(move |warning| _ = sender.send(warning.to_owned())).save(output)
    })?;
    for warning in warnings {
        complain(&format!("flipcell: {}: warning: {warning}", as_text(output)));
    }
    Ok(())
}

pub fn on_backdrop(export: Export<'_>, backdrop: Backdrop) -> Export<'_> {
    match backdrop {
        Backdrop::Named(background) => export.background(background),
        Backdrop::Color(color) => export.background_color(color),
    }
}

fn open<'a>(args: &args::Export, format: Option<Format>, importer: Importer) -> Result<Export<'a>> {
    let source = &args.source;
    let input = source.input()?;
    if input.is_replay() {
        let path = input.path.clone();
        return games::export_replay(input.replay()?).map_err(|error| error.in_file(path));
    }
    let show = read(source, input, importer)?;
    if source.grid.is_some() {
        advise_on_sheet(&show, args, format);
    }
    // Baked frames have every state, for a player that does get events.
    let show = source.adjust(if format == Some(Format::Json) { show } else { show.lively() })?;
    // This is the show's and not the flag's, since text art ignores the flag.
    let scale = show.stage().scale();
    let export = Export::new(show);
    Ok(if source.scale.is_some() { export.scale(scale) } else { export })
}

/// Nobody watches an export, so it tells of a scene file's doubts as `check` does.
fn read(source: &args::Source, input: Input, importer: Importer) -> Result<Show> {
    if !input.is_scene() || input.demo_name().is_some() {
        return source.read(input, importer);
    }
    let importer = source.importer(&input, importer)?;
    let file = input.scene(importer)?;
    for warning in file.warnings() {
        complain(warning);
    }
    Ok(file.show())
}

/// The flags that someone with a plain sprite sheet expects to do more than they do.
fn advise_on_sheet(show: &Show, args: &args::Export, format: Option<Format>) {
    use Format::{Apng, Gif, Html, Png, Svg, WebP};
    if !matches!(format, Some(Gif | Apng | Png | WebP | Svg | Html)) {
        return;
    }
    let advise = |advice: &str| complain(&format!("flipcell: {}: warning: {advice}", as_text(&args.source.file)));
    if let Some(fps) = args.fps {
        let speed = fps / SHEET_FPS;
        advise(&format!(
            "a sheet plays at {SHEET_FPS} frames a second whatever --fps says; for {fps}, say --speed {speed}"
        ));
    }
    let is_sized = args.size.is_some() || args.source.scale.is_some() || args.graphics.is_some() || args.mode.is_some();
    if !is_sized && show.sheet().is_some_and(|sheet| !Stage::CLASSIC.holds(Size::covering(sheet.bounds().size()))) {
        advise("its frames were shrunk to a terminal's 80x24 cells; --graphics on keeps every pixel");
    }
}

fn configure<'a>(export: Export<'a>, args: &args::Export) -> Export<'a> {
    let mut export = on_backdrop(export, args.background).cell_size(args.cell.cols, args.cell.rows).color(args.color);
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
