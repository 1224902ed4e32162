//! `flipcell extract`.

use std::path::Path;

use flipcell::Result;
use flipcell::export::{check_texts, write_sprite};

use crate::args::Extract;
use crate::outputs::Outputs;
use crate::stopping::until_stopped;
use crate::{as_text, complain, invalid, source};

/// Numbers are padded to one width, so that the files sort in order.
const LEAST_DIGITS: usize = 4;

pub fn run(args: &Extract) -> Result<()> {
    let folder = &args.output;
    let input = args.source.input()?;
    args.source.refuse(
        &["idle-limit", "speed", "once", "loop", "scale", "set"],
        "frames are written as their file has them",
    )?;
    if input.is_replay() {
        return Err(invalid("a replay has no frames of its own; use export instead").in_file(&input.path));
    }
    let show = args.source.show_of(input)?;
    source::warn_of_all(&show);
    check_texts(show.origin(), args.root.as_deref())?;
    let Some(sheet) = show.sheet() else {
        return Err(invalid("a scene has no frames of its own; use export instead").in_file(&args.source.file));
    };
    let clip = match &args.source.options.clip {
        Some(name) => sheet.pick(name)?,
        None => sheet.all(),
    };
    let mut frames = clip.frames().to_vec();
    if args.source.options.reverse {
        frames.reverse();
    }

    let digits = (frames.len() - 1).to_string().len().max(LEAST_DIGITS);
    let mut names = Vec::new();
    for (number, frame) in frames.iter().enumerate() {
        names.push(format!("{number:0digits$}.{}", if frame.is_text() { "txt" } else { "png" }));
    }
    // Frames are made as they are written, so not even --force can put them in place of their own source.
    let resolved_folder = folder.canonicalize().ok();
    let is_output = |input: &Path| {
        let is_among_frames =
            input.parent() == resolved_folder.as_deref() && names.iter().any(|name| input.ends_with(name));
        is_among_frames || Some(input) == resolved_folder.as_deref()
    };
    if show.origin().files().iter().filter_map(|input| input.canonicalize().ok()).any(|input| is_output(&input)) {
        return Err(invalid("the frames would overwrite the input; choose another folder").in_file(folder));
    }

    let contents = |index: usize| {
        let mut bytes = Vec::new();
        write_sprite(&frames[index], &mut bytes)?;
        Ok(bytes)
    };
    let outputs = Outputs { folder, names: &names, contents, is_forced: args.force };
    until_stopped(|permit| outputs.write(|| permit.goes_on()))?;
    warn_of_leftovers(&folder.join(format!("{:0digits$}", frames.len())));
    Ok(())
}
/// A file numbered just after the last frame would be taken for one more.
fn warn_of_leftovers(next_stem: &Path) {
    let candidates = [next_stem.with_extension("png"), next_stem.with_extension("txt")];
    if let Some(leftover) = candidates.iter().find(|path| path.exists()) {
        let leftover = as_text(leftover);
        complain(&format!("flipcell: {leftover} and any after it were there already, and are not from this file"));
    }
}
