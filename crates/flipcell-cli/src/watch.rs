//! `flipcell play --watch`.
//!
//! It looks at the files by name a few times a second. Unlike a watch on a file, that survives an editor's saving by
//! renaming, a file that does not exist yet, and network folders.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use flipcell::game::{Command, Player};
use flipcell::import::Importer;
use flipcell::term::Terminal;
use flipcell::{Result, Scene, Show, Stage};

use crate::args::Source;

const PERIOD: Duration = Duration::from_millis(100);

type Stamp = Option<(SystemTime, u64)>;

pub fn run(source: &Source, terminal: &Terminal) -> Result<()> {
    let (first, mut files) = load(source);
    let player = match first {
        Ok(show) => Player::new(show),
        Err(error) if !source.file.exists() => return Err(error),
        Err(error) => {
            let mut player = Player::new(Show::new(Scene::EMPTY, Stage::window()));
            player.command(Command::Notice(error.to_string()), flipcell::Time::ZERO);
            player
        }
    };
    let (source, (post, commands)) = (source.clone(), mpsc::channel());
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(PERIOD);
            if files.iter().any(|(path, seen)| stamp(path) != *seen) {
                let loaded;
                (loaded, files) = load(&source);
                let command = loaded
                    .map_or_else(|error| Command::Notice(error.to_string()), |show| Command::Replace(show.into()));
                if post.send(command).is_err() {
                    return;
                }
            }
        }
    });
    terminal
        .run_with(player.with_timeline().into(), commands, |player, command, now| _ = player.command(command, now))
        .map(drop)
}

fn stamp(path: &PathBuf) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The show, and each file that it was or would have been made from.
fn load(source: &Source) -> (Result<Show>, Vec<(PathBuf, Stamp)>) {
    let (began, (log, paths)) = (SystemTime::now(), mpsc::channel());
    let show = source.open_with(Importer::new().with_log(log));
    // A file saved while this was reading may have been read half written, so it is marked to be read again.
    let settled = |(modified, _): &(SystemTime, u64)| *modified + PERIOD / 2 < began || *modified > SystemTime::now();
    (show, paths.try_iter().map(|path| (path.clone(), stamp(&path).filter(settled))).collect())
}
