//! `flipcell export`.

use std::path::Path;
use std::sync::mpsc;

use flipcell::export::{Export, Format};
use flipcell::import::Importer;
use flipcell::{Result, Show, Size, Stage};

use crate::args::Backdrop;
use crate::input::on_disk;
use crate::progress::Bar;
use crate::stopping::until_stopped;
use crate::{args, as_text, complain, games, source};

pub fn run(args: &args::Export) -> Result<()> {
    let source = &args.source;
    let input = source.input()?;
    if input.is_replay() {
        source.refuse_for_replay()?;
        let path = input.path.clone();
        let export = games::export_replay(input.replay()?).map_err(|error| error.in_file(path))?;
        return save(configure(export, args), &args.output);
    }
    let format = Format::of_path(&args.output)?;
    let show = source.read(input, Importer::new())?;
    if source.grid.is_some() {
        advise_on_sheet(&show, args, format);
    }
    // Baked frames have every state, for a player that does get events.
    let show = source.adjust(if format == Format::Json { show } else { show.preview() })?;
    let outcome = save(configure(Export::new(&show), args), &args.output);
    // Nobody watches an export, so it tells of every doubt, as `check` does.
    source::warn_of_all(&show);
    outcome
}

/// Writes the file, with a bar, and with a word about anything that is missing from it.
pub fn save(export: Export<'_>, output: &Path) -> Result<()> {
    let (sender, warnings) = mpsc::channel();
    until_stopped(|permit| {
        let mut bar = Bar::new();
        let report = move |share| {
            bar.show(share);
            permit.goes_on()
        };
        export.strict().progress(report).warnings(move |warning| _ = sender.send(warning.to_owned())).save(output)
    })?;
    for warning in warnings {
        complain(&format!("flipcell: {}: warning: {warning}", as_text(output)));
    }
    Ok(())
}

pub fn on_backdrop(export: Export<'_>, backdrop: Option<Backdrop>) -> Export<'_> {
    match backdrop {
        Some(Backdrop::Named(background)) => export.background(background),
        Some(Backdrop::Color(color)) => export.background_color(color),
        None => export,
    }
}

/// Someone with a plain sprite sheet expects to get all its pixels.
fn advise_on_sheet(show: &Show, args: &args::Export, format: Format) {
    use Format::{Apng, Gif, Html, Png, Svg, WebP};
    if !matches!(format, Gif | Apng | Png | WebP | Svg | Html) {
        return;
    }
    let advise = |advice: &str| complain(&format!("flipcell: {}: warning: {advice}", as_text(&args.source.file)));
    let is_sized = args.size.is_some() || args.source.scale.is_some() || args.graphics.is_some() || args.mode.is_some();
    if !is_sized && show.sheet().is_some_and(|sheet| !Stage::CLASSIC.holds(Size::covering(sheet.bounds().size()))) {
        advise("its frames were shrunk to a terminal's 80x24 cells; --graphics on keeps every pixel");
    }
}

fn configure<'a>(export: Export<'a>, args: &args::Export) -> Export<'a> {
    let mut export = on_backdrop(export, args.background).color(args.color).made_from(on_disk(&args.source.file));
    if let Some(cell) = args.cell {
        export = export.cell_size(cell.cols, cell.rows);
    }
    if let Some(scale) = args.source.scale {
        export = export.scale(scale);
    }
    if let Some(root) = &args.root {
        export = export.root(root);
    }
    if args.force {
        export = export.force();
    }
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
