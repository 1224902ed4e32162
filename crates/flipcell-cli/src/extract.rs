//! `flipcell extract`.

use std::path::{Path, PathBuf};

use flipcell::{Error, Result};

use crate::args::Extract;
use crate::writing::{ReadLog, until_stopped};
use crate::{as_text, complain, invalid};

/// Numbers are padded to one width, so that the files sort in order.
const LEAST_DIGITS: usize = 4;

pub fn run(args: &Extract) -> Result<()> {
    let input = &args.source.file;
    let folder = &args.output;
    let (log, importer) = ReadLog::start();
    let show = args.source.adjust(args.source.read(args.source.input()?, importer)?)?;
    let read = log.finish(input);
    let Some(sheet) = show.sheet() else {
        return Err(invalid("a scene has no frames of its own; use export instead").in_file(input));
    };
    let clip = match &args.source.clip {
        Some(name) => sheet.pick(name)?,
        None => sheet.all(),
    };
    let frames = clip.frames();

    let digits = (frames.len() - 1).to_string().len().max(LEAST_DIGITS);
    let stem = |number: usize| folder.join(format!("{number:0digits$}"));
    let paths: Vec<PathBuf> = frames
        .iter()
        .enumerate()
        .map(|(number, frame)| stem(number).with_extension(if frame.is_text() { "txt" } else { "png" }))
        .collect();
    if read.includes(folder) || paths.iter().any(|path| read.includes(path)) {
        return Err(invalid("the frames would overwrite the input; choose another folder").in_file(folder));
    }

    std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
    warn_of_leftovers(&stem(frames.len()));
    until_stopped(|permit| {
        for (frame, path) in frames.iter().zip(paths).take_while(|_| permit.goes_on()) {
            flipcell::export::save_sprite(frame, path)?;
        }
        Ok(())
    })
}

/// A file numbered just after the last frame would be taken for one more.
fn warn_of_leftovers(next_stem: &Path) {
    let candidates = [next_stem.with_extension("png"), next_stem.with_extension("txt")];
    if let Some(leftover) = candidates.iter().find(|path| path.exists()) {
        let leftover = as_text(leftover);
        complain(&format!("flipcell: {leftover} and any after it were there already, and are not from this file"));
    }
}
