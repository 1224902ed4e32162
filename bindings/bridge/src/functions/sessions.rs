//! Sessions and replays.

use std::io::{self, Write};

use flipcell::game::{Event, Key, Replay, Save, Session};
use flipcell::save::SaveFile;
use flipcell::{Size, Stage, Theme, Time};

use super::shows::frame_value;
use crate::callback::Callback;
use crate::function::functions;
use crate::game::{HostGame, SessionSlot, check_session};
use crate::object::Shared;
use crate::{IntoValue, Result};

type Slot = Shared<SessionSlot>;

/// These games have no way to keep old rules playable, so their replays all name the first.
const RULES: u32 = 1;

functions! {
    "Session.new"(game: HostGame; size: Size, save: Save, save_name: String, theme: Theme) => {
        let mut session = Session::new(game, size.unwrap_or(Stage::CLASSIC));
        session.set_theme(theme.unwrap_or(Theme::Dark));
        if let Some(save) = save {
            session = session.with_save(save)?;
        }
        if let Some(name) = save_name {
            session = session.with_save_file(SaveFile::of_user(&name, "save")?)?;
        }
        Shared::new(Some(session))
    },
    "Session.replay"(game: HostGame, replay: Replay) => Shared::new(Some(Session::replay(game, &replay))),
    "Session.record"(session: Slot, name: String, seed: u64, write: Option<Callback>) => {
        let recording = session.take()?.record_to(&Replay::new(&name, RULES, seed), HostWriter(write));
        *session.lock()? = Some(recording);
    },

    "Session.step"(session: Slot) => run(&session, Session::step)?,
    "Session.run_for"(session: Slot, seconds: Time) => run(&session, |session| session.run_for(seconds))?,
    "Session.run_to_end"(session: Slot) => run(&session, Session::run_to_end)?,
    "Session.hold"(session: Slot, key: Key, seconds: Time) => run(&session, |session| session.hold(key, seconds))?,
    "Session.tap"(session: Slot, key: Key) => session.with(|session| session.tap(key))?,
    "Session.press"(session: Slot, key: Key) => session.with(|session| session.press(key))?,
    "Session.release"(session: Slot, key: Key) => session.with(|session| session.release(key))?,
    "Session.type_text"(session: Slot, text: String) => session.with(|session| session.type_text(&text))?,
    "Session.click"(session: Slot, col: u16, row: u16) => session.with(|session| session.click(col, row))?,
    "Session.move_mouse"(session: Slot, col: u16, row: u16) => session.with(|session| session.move_mouse(col, row))?,
    "Session.resize"(session: Slot, size: Size) => session.with(|session| session.push(Event::Resize(size)))?,
    "Session.frame"(session: Slot) => session.with(|session| frame_value(session.frame()))?,
    "Session.time"(session: Slot) => session.with(|session| session.time())?,
    "Session.is_over"(session: Slot) => session.with(|session| session.is_over())?,
    "Session.saved"(session: Slot) => session.with(|session| session.saved().cloned())?,
    "Session.recording"(session: Slot) => session.with(|session| session.recording())?,
    "Session.take_sounds"(session: Slot) => {
        let cues = session.with(Session::take_cues)?;
        Vec::from_iter(cues.iter().filter_map(|cue| Some(cue.sound()?.name().to_owned())))
    },

    "Replay.parse"(text: String) => text.parse::<Replay>()?,
    "Replay.text"(replay: Replay) => replay.to_string(),
    "Replay.seed"(replay: Replay) => replay.seed(),
    "Replay.duration"(replay: Replay) => replay.duration(),
}

fn run(session: &Slot, ticks: impl FnOnce(&mut Session<HostGame>)) -> Result<()> {
    session.with(|session| {
        ticks(session);
        check_session(session)
    })?
}

/// Gives each line of a recording to the host, if it wants them.
struct HostWriter(Option<Callback>);

impl Write for HostWriter {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        if let Some(write) = &self.0 {
            write.call(vec![String::from_utf8_lossy(lines).into_owned().into_value()]);
        }
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
