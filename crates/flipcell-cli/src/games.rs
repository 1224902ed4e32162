//! `flipcell jetpack` and `dungeon`, and their replays.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;

use flipcell::export::Export;
use flipcell::game::{Game, Replay, Session};
use flipcell::save::SaveFile;
use flipcell::term::{DisplayOptions, Terminal, random_seed};
use flipcell::{ColorDepth, Error, ErrorKind, Mode, Result};
use flipcell_games::{Dungeon, Jetpack, Summary};

use crate::input::{self, InputFile};
use crate::{args, complain, invalid};

pub fn jetpack(args: &args::GameArgs) -> Result<()> {
    play_for_scores(args, Jetpack::NAME, Jetpack::LATEST_RULES, Jetpack::new, Jetpack::save_file())
}

pub fn dungeon(args: &args::GameArgs) -> Result<()> {
    play_for_scores(args, Dungeon::NAME, Dungeon::LATEST_RULES, Dungeon::new, Dungeon::save_file())
}

fn play_for_scores<G: Game>(
    args: &args::GameArgs,
    name: &str,
    rules: u32,
    new: fn(u64) -> G,
    scores: Result<SaveFile>,
) -> Result<()> {
    let (sender, troubles) = mpsc::channel();
    let result = play(args, name, rules, |seed| {
        let session = Session::from(new(seed));
        match scores {
            Ok(file) => session.with_save_file(file.forgiving(move |trouble| _ = sender.send(trouble))),
            Err(error) => {
                _ = sender.send(format!("scores are not saved: {error}"));
                Ok(session)
            }
        }
    });
    // These wait until the screen is the shell's again.
    for trouble in troubles.try_iter() {
        complain(&format!("flipcell: {trouble}"));
    }
    result
}

fn play<G: Game>(
    args: &args::GameArgs,
    name: &str,
    rules: u32,
    start: impl FnOnce(u64) -> Result<Session<G>>,
) -> Result<()> {
    let terminal = terminal_for_games(args.display)?;
    if let Some(path) = &args.replay {
        let replay = InputFile::new(path)?.replay()?;
        let game = replay.game();
        if game != name {
            let message = format!("this is a replay of {game:?}; show it with: flipcell {game} --replay FILE");
            return Err(invalid(message).in_file(path));
        }
        return show_replay(&replay, &terminal).map_err(|error| error.in_file(path));
    }

    let seed = args.seed.unwrap_or_else(random_seed);
    let mut session = start(seed)?;
    // Without a terminal the game will not start, and an earlier recording should not be lost to that.
    if let Some(path) = &args.record
        && terminal.is_terminal()
    {
        session = session.record_to(&Replay::new(name, rules, seed), create_recording(path)?);
    }
    terminal.run(session)?;
    Ok(())
}

pub fn refuse_motion(display: DisplayOptions) -> Result<()> {
    match display.motion {
        Some(_) => Err(flipcell::Error::unused_option("motion", "a game cannot be played with less")),
        None => Ok(()),
    }
}

fn terminal_for_games(display: DisplayOptions) -> Result<Terminal> {
    refuse_motion(display)?;
    let terminal = Terminal::detect().with_options(&display)?;
    // A game fills the screen, so in ASCII it reads far better as coloured spaces than as a wall of #.
    if !terminal.has_unicode() && terminal.color() != ColorDepth::None && display.mode.is_none() {
        return Ok(terminal.with_mode(Mode::Half));
    }
    Ok(terminal)
}

/// Creates the file, unless that would overwrite something other than a replay.
fn create_recording(path: &Path) -> Result<File> {
    let start = input::start_of(path);
    if !start.is_empty() && !Replay::is_replay(&start) {
        return Err(invalid("this is not a replay, and would be overwritten; choose another name").in_file(path));
    }
    File::create(path).map_err(|error| Error::from(error).in_file(path))
}

/// The games whose replays this version can show.
enum Known {
    Jetpack,
    Dungeon,
}

/// A game's `under_rules`.
type Start<G> = fn(u32, u64) -> Result<G>;

/// For a replay that [`game_of`] has accepted.
fn session_of<G: Game>(start: Start<G>, replay: &Replay) -> Session<G> {
    let game = start(replay.rules(), replay.seed()).expect("a game has every version of its rules up to the latest");
    Session::replay(game, replay)
}

fn game_of(replay: &Replay) -> Result<Known> {
    match (replay.game(), replay.rules()) {
        (Jetpack::NAME, 1..=Jetpack::LATEST_RULES) => Ok(Known::Jetpack),
        (Dungeon::NAME, 1..=Dungeon::LATEST_RULES) => Ok(Known::Dungeon),
        (Jetpack::NAME | Dungeon::NAME, rules) => {
            let message = format!("this replay has rules version {rules}, which is too new; upgrade flipcell");
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        (game, _) => Err(invalid(format!(
            "this is a replay of {game:?}, which only that game can show or export; \
             there, use Session::replay in Rust, or Replay.open in Python and JavaScript"
        ))),
    }
}

/// Plays a replay. Off a terminal it is checked at full speed, and its last frame is printed.
pub fn show_replay(replay: &Replay, terminal: &Terminal) -> Result<()> {
    match game_of(replay)? {
        Known::Jetpack => show_with(Jetpack::under_rules, replay, terminal),
        Known::Dungeon => show_with(Dungeon::under_rules, replay, terminal),
    }
}

fn show_with<G: Game>(start: Start<G>, replay: &Replay, terminal: &Terminal) -> Result<()> {
    let mut session = session_of(start, replay);
    if terminal.is_terminal() {
        terminal.run(session)?;
    } else {
        session.run_to_end();
        terminal.print_frame(session.frame())?;
        session.finish()?;
    }
    Ok(())
}

/// How the last run of a replay went, found by playing it through. One that diverges is an error.
pub fn summarize(replay: &Replay) -> Result<Summary> {
    Ok(match game_of(replay)? {
        Known::Jetpack => verify(Jetpack::under_rules, replay)?.summary(),
        Known::Dungeon => verify(Dungeon::under_rules, replay)?.summary(),
    })
}

fn verify<G: Game>(start: Start<G>, replay: &Replay) -> Result<G> {
    let mut session = session_of(start, replay);
    session.run_to_end();
    session.finish()
}

pub fn export_replay<'a>(replay: Replay) -> Result<Export<'a>> {
    Ok(match game_of(&replay)? {
        Known::Jetpack => export_with(Jetpack::under_rules, replay),
        Known::Dungeon => export_with(Dungeon::under_rules, replay),
    })
}

fn export_with<'a, G: Game + 'a>(start: Start<G>, replay: Replay) -> Export<'a> {
    let duration = replay.duration();
    Export::of_session(move || session_of(start, &replay), duration)
}
