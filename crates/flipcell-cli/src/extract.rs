//! `flipcell extract`.

use std::path::{Path, PathBuf};

use flipcell::{Error, Result};

use crate::args::Extract;
use crate::source::is_same_file;
use crate::{complain, invalid};

/// Numbers are padded to one width, so that the files sort in order.
const LEAST_DIGITS: usize = 4;

pub fn run(args: &Extract) -> Result<()> {
    let input = &args.source.file;
    let folder = &args.output;
    let show = args.source.open()?;
    let Some(sheet) = show.sheet() else {
        return Err(invalid("a scene has no frames of its own; use export instead").in_file(input));
    };
    let clip = match &args.source.clip {
        Some(name) => sheet.clip(name)?,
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
    if is_same_file(input, folder) || paths.iter().any(|path| is_same_file(input, path)) {
        return Err(invalid("the frames would overwrite the input; choose another folder").in_file(folder));
    }

    std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
    warn_of_leftovers(&stem(frames.len()));
    for (frame, path) in frames.iter().zip(paths) {
        flipcell::export::save_sprite(frame, path)?;
    }
    Ok(())
}

/// A file numbered just after the last frame would be taken for one more.
fn warn_of_leftovers(next_stem: &Path) {
    let candidates = [next_stem.with_extension("png"), next_stem.with_extension("txt")];
    if let Some(leftover) = candidates.iter().find(|path| path.exists()) {
        let leftover = leftover.display();
        complain(&format!("flipcell: {leftover} and any after it were there already, and are not from this file"));
    }
}
