//! The driver of the whole screen. Times are seconds on its host's clock.

use flipcell::driver::{self, Settings};
use flipcell::game::Player;
use flipcell::{Show, Time, secs};
use flipcell_bridge::{HostGame, take_session};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::inline::written;
use crate::terminal::Terminal;
use crate::value::{argument, value_of};

/// What stands in for a line feed. Even in raw mode, Node may have that return the cursor to the left too.
const INDEX: &[u8] = b"\x1bD";

/// Something that there is one of for a game, and another for a show.
pub enum Either<G, S> {
    Game(G),
    Show(S),
}

/// Does the same with either.
macro_rules! either {
    ($either:expr, $name:pat => $work:expr) => {
        match $either {
            $crate::screen::Either::Game($name) => $work,
            $crate::screen::Either::Show($name) => $work,
        }
    };
}
pub(crate) use either;

#[wasm_bindgen]
pub struct ScreenDriver(Either<driver::ScreenDriver<HostGame>, driver::ScreenDriver<Player>>);

#[wasm_bindgen(getter_with_clone)]
pub struct ScreenUndo {
    pub bytes: Vec<u8>,
    /// How many replies the terminal will have sent by the time that it has obeyed them.
    pub fences: u32,
}

/// Node has no speaker, and is not told a window's size in pixels.
fn settings_of(terminal: &Terminal, tmux_answer: Option<String>) -> Result<Settings> {
    let settings = terminal.settings()?.with_sound(false).with_unmeasured_cells();
    Ok(match tmux_answer {
        Some(answer) => settings.with_tmux(&answer),
        None => settings,
    })
}

#[wasm_bindgen]
impl ScreenDriver {
    #[wasm_bindgen(js_name = tmuxQuestion)]
    pub fn tmux_question(terminal: &Terminal) -> Result<Option<String>> {
        Ok(terminal.settings()?.is_in_tmux().then(|| Settings::TMUX_QUESTION.into()))
    }

    #[wasm_bindgen(js_name = ofSession)]
    pub fn of_session(
        session: &JsValue,
        terminal: &Terminal,
        tmux: Option<String>,
        cols: u16,
        rows: u16,
    ) -> Result<Self> {
        let settings = settings_of(terminal, tmux)?;
        if !settings.is_terminal() {
            let message = "this needs a terminal that can move its cursor; run it without a pipe, and with TERM set";
            return Err(flipcell::Error::new(flipcell::ErrorKind::Io, message).into());
        }
        Ok(Self(Either::Game(driver::ScreenDriver::new(take_session(&value_of(session)?)?, &settings, (cols, rows)))))
    }

    #[wasm_bindgen(js_name = ofShow)]
    pub fn of_show(show: &JsValue, terminal: &Terminal, tmux: Option<String>, cols: u16, rows: u16) -> Result<Self> {
        let settings = settings_of(terminal, tmux)?;
        Ok(Self(Either::Show(driver::ScreenDriver::play(argument::<Show>(show)?, &settings, (cols, rows)))))
    }

    /// What to print instead of playing a show, if there can be no motion.
    #[wasm_bindgen(js_name = stillOf)]
    pub fn still_of(show: &JsValue, terminal: &Terminal, cols: u16, rows: u16) -> Result<Option<Vec<u8>>> {
        let settings = settings_of(terminal, None)?;
        let show: Show = argument(show)?;
        let window = settings.window((cols, rows).into());
        Ok((!settings.animates()).then(|| written(|out| settings.encode_still(&show, window, None, out))))
    }

    pub fn feed(&mut self, bytes: &[u8], now: f64) {
        either!(&mut self.0, driver => driver.feed(bytes, secs(now)));
    }

    pub fn resize(&mut self, cols: u16, rows: u16, now: f64) {
        either!(&mut self.0, driver => driver.resize((cols, rows), secs(now)));
    }

    /// `work` is how long the last call took.
    pub fn output(&mut self, now: f64, work: f64) -> Vec<u8> {
        let bytes = either!(&mut self.0, driver => {
            driver.count_work(secs(work));
            driver.take_cues();
            written(|out| driver.output(secs(now), out))
        });
        if bytes.contains(&b'\n') { Vec::from_iter(bytes.split(|&byte| byte == b'\n')).join(INDEX) } else { bytes }
    }

    pub fn undo(&self) -> ScreenUndo {
        let undo = either!(&self.0, driver => driver.undo());
        ScreenUndo { bytes: undo.bytes().into(), fences: undo.fences }
    }

    #[wasm_bindgen(js_name = nextWake)]
    pub fn next_wake(&self) -> Option<f64> {
        either!(&self.0, driver => driver.next_wake().map(Time::as_secs))
    }

    pub fn resume(&mut self) {
        either!(&mut self.0, driver => driver.resume());
    }

    #[wasm_bindgen(js_name = wantsSuspend)]
    pub fn wants_suspend(&self) -> bool {
        either!(&self.0, driver => driver.wants_suspend())
    }

    #[wasm_bindgen(js_name = isInterrupted)]
    pub fn is_interrupted(&self) -> bool {
        either!(&self.0, driver => driver.is_interrupted())
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        either!(&self.0, driver => driver.is_over())
    }

    pub fn finish(self) -> Result<()> {
        Ok(either!(self.0, driver => driver.finish().map(drop))?)
    }
}
