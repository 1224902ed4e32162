//! `flipcell play --watch`.
//!
//! It looks at the files by name a few times a second. Unlike a watch on a file, that survives an editor's saving by
//! renaming, a file that does not exist yet, and network folders.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, SystemTime};

use flipcell::game::{Command, Player};
use flipcell::import::Importer;
use flipcell::term::Terminal;
use flipcell::{Result, Scene, Show, Stage, Time};

use crate::args::Source;

const LOOK_EVERY: Duration = Duration::from_millis(100);

pub fn run(source: &Source, terminal: &Terminal) -> Result<()> {
    let Loaded { show, files } = load(source);
    let player = match show {
        Ok(show) => Player::new(show),
        Err(error) if !source.file.exists() => return Err(error),
        Err(error) => {
            let mut player = Player::new(Show::new(Scene::EMPTY, Stage::window()));
            player.command(Command::Notice(error.to_string()), Time::ZERO);
            player
        }
    };
    let (sender, commands) = mpsc::channel();
    let source = source.clone();
    std::thread::spawn(move || reload_on_change(&source, files, &sender));

    let session = player.with_timeline().into();
    terminal.run_with(session, commands, |player, command, now| _ = player.command(command, now))?;
    Ok(())
}

/// Sends the player each new show, or what is wrong with it, until the player has gone.
fn reload_on_change(source: &Source, mut files: Vec<Watched>, player: &Sender<Command>) {
    loop {
        std::thread::sleep(LOOK_EVERY);
        if !files.iter().any(Watched::has_changed) {
            continue;
        }
        let loaded = load(source);
        files = loaded.files;
        let command = match loaded.show {
            Ok(show) => Command::Replace(show.into()),
            Err(error) => Command::Notice(error.to_string()),
        };
        if player.send(command).is_err() {
            return;
        }
    }
}

struct Loaded {
    show: Result<Show>,
    /// Each file that the show was made from, or would have been.
    files: Vec<Watched>,
}

fn load(source: &Source) -> Loaded {
    let began = SystemTime::now();
    let (log, paths) = mpsc::channel();
    let show = source.input().and_then(|input| source.read(input, Importer::new().with_log(log)));
    let show = show.and_then(|show| source.adjust(show));

    let mut files = Vec::new();
    for path in paths.try_iter() {
        // A file saved while this was reading may have been read half written. With no stamp, it is read again.
        let seen = Stamp::of(&path).filter(|stamp| !stamp.was_saved_since(began));
        files.push(Watched { path, seen });
    }
    Loaded { show, files }
}

struct Watched {
    path: PathBuf,
    seen: Option<Stamp>,
}

impl Watched {
    fn has_changed(&self) -> bool {
        Stamp::of(&self.path) != self.seen
    }
}

/// What tells one version of a file from the next.
#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    length: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = std::fs::metadata(path).ok()?;
        Some(Self { modified: metadata.modified().ok()?, length: metadata.len() })
    }

    /// A file's clock is coarse, so just before counts too. A date in the future does not, or it would count for ever.
    fn was_saved_since(&self, moment: SystemTime) -> bool {
        self.modified + LOOK_EVERY / 2 >= moment && self.modified <= SystemTime::now()
    }
}
