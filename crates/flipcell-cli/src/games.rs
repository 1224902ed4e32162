//! `flipcell jetpack` and `dungeon`, and their replays.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc;

use flipcell::export::Export;
use flipcell::game::{Game, Replay, Session};
use flipcell::term::Terminal;
use flipcell::{ColorDepth, Error, ErrorKind, Mode, Result};
use flipcell_games::{Dungeon, Jetpack};

use crate::scores::Scores;
use crate::{args, complain, invalid, source};

pub fn jetpack(args: &args::Game) -> Result<()> {
    let (post, troubles) = mpsc::channel();
    let result = play(args, Jetpack::NAME, Jetpack::RULES, |seed| {
        let scores = Scores::of_user();
        let best = scores.best().unwrap_or(0);
        Jetpack::new(seed).with_scores(best, move |score| _ = post.send(scores.add(score, seed)))
    });
    // These wait until the screen is the shell's again.
    for trouble in troubles
        .try_iter()
        .filter_map(|saved| saved.unwrap_or_else(|error| Some(format!("the score was not saved: {error}"))))
    {
        complain(&format!("flipcell: {trouble}"));
    }
    result
}

pub fn dungeon(args: &args::Game) -> Result<()> {
    play(args, Dungeon::NAME, Dungeon::RULES, Dungeon::new)
}

fn play<G: Game>(args: &args::Game, name: &str, rules: u32, new: impl FnOnce(u64) -> G) -> Result<()> {
    let mut terminal = args.display.terminal();
    // A game fills the screen, so in ASCII it reads far better as coloured spaces than as a wall of #.
    if !terminal.has_unicode() && terminal.color() != ColorDepth::None && args.display.mode.is_none() {
        terminal = terminal.with_mode(Mode::Half);
    }
    if let Some(path) = &args.replay {
        let replay = source::read_replay(path)?;
        let other =
            || invalid(format!("this is a replay of {0:?}; show it with: flipcell {0} --replay FILE", replay.game()));
        return if replay.game() == name { show_replay(&replay, &terminal) } else { Err(other()) }
            .map_err(|error| error.in_file(path));
    }
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let mut session = Session::from(new(seed));
    if let Some(path) = args.record.as_ref().filter(|_| terminal.is_terminal()) {
        let start = source::start_of(path);
        if !start.is_empty() && !Replay::is_replay(&start) {
            return Err(invalid("this is not a replay, and would be overwritten; choose another name").in_file(path));
        }
        let file = File::create(path).map_err(|error| Error::from(error).in_file(path))?;
        session = session.record_to(&Replay::new(name, rules, seed), file);
    }
    terminal.run(session).map(drop)
}

/// Does something with a function that starts the replay's game, whichever that is.
macro_rules! with_game {
    ($replay:expr, |$new:ident| $body:expr) => {
        match ($replay.game(), $replay.rules()) {
            (Jetpack::NAME, Jetpack::RULES) => {
                let $new = Jetpack::new;
                $body
            }
            (Dungeon::NAME, Dungeon::RULES) => {
                let $new = Dungeon::new;
                $body
            }
            (Jetpack::NAME | Dungeon::NAME, rules) => {
                let message = format!("this replay has rules version {rules}, which is too new; upgrade flipcell");
                Err(Error::new(ErrorKind::Unsupported, message))
            }
            (game, _) => Err(invalid(format!("this is a replay of {game:?}, which only that game can show"))),
        }
    };
}

/// Plays a replay. Off a terminal it is checked at full speed, and its last frame is printed.
pub fn show_replay(replay: &Replay, terminal: &Terminal) -> Result<()> {
    with_game!(replay, |new| {
        let mut session = Session::replay(new(replay.seed()), replay);
        if terminal.is_terminal() {
            return terminal.run(session).map(drop);
        }
        session.run_to_end();
        terminal.print_frame(session.frame())?;
        session.finish().map(drop)
    })
}

pub fn export_replay(replay: Replay) -> Result<Export<'static>> {
    let (duration, own) = (replay.duration(), replay.clone());
    with_game!(replay, |new| Ok(Export::of_session(move || Session::replay(new(own.seed()), &own), duration)))
}
