//! `flipcell export`.

use std::path::Path;
use std::sync::mpsc;

use flipcell::export::{Export, ExportOptions, Format};
use flipcell::import::Importer;
use flipcell::{Result, Show, Size, Stage};

use crate::input::on_disk;
use crate::progress::Bar;
use crate::stopping::until_stopped;
use crate::{args, as_text, complain, games, source};

pub fn run(args: &args::ExportArgs) -> Result<()> {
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
    if source.options.grid.is_some() {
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

/// Someone with a plain sprite sheet expects to get all its pixels.
fn advise_on_sheet(show: &Show, args: &args::ExportArgs, format: Format) {
    use Format::{Apng, Gif, Html, Png, Svg, WebP};
    if !matches!(format, Gif | Apng | Png | WebP | Svg | Html) {
        return;
    }
    let advise = |advice: &str| complain(&format!("flipcell: {}: warning: {advice}", as_text(&args.source.file)));
    let ExportOptions { size, graphics, mode, .. } = args.options;
    let is_sized = size.is_some() || args.source.options.scale.is_some() || graphics.is_some() || mode.is_some();
    if !is_sized && show.sheet().is_some_and(|sheet| !Stage::CLASSIC.holds(Size::covering(sheet.bounds().size()))) {
        advise("its frames were shrunk to a terminal's 80x24 cells; --graphics on keeps every pixel");
    }
}

fn configure<'a>(export: Export<'a>, args: &args::ExportArgs) -> Export<'a> {
    let opening = &args.source.options;
    let options = ExportOptions { scale: opening.scale, looped: opening.looped, ..args.options.clone() };
    export.options(options).made_from(on_disk(&args.source.file))
}
