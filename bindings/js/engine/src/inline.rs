//! The calls of an inline driver.

use flipcell::driver::{InlineDriver, Placement, Settings};
use flipcell::{Result, Show, Time};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::settings::Terminal;
use crate::{give, link};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    terminal: Terminal,
    window: (u16, u16),
    seed: u32,
    shows_cursor: bool,
}

impl Start {
    pub fn driver(self, show: Show) -> Result<InlineDriver> {
        // Node is not told a window's size in pixels.
        let settings = self.terminal.settings()?.with_seed(self.seed).with_unmeasured_cells();
        let mut driver = InlineDriver::docked(show.clone(), &settings, self.window);
        if driver.wonders_about_tmux()
            && let Some(answer) = link::ask_text("tmux", Settings::TMUX_QUESTION)
        {
            driver = InlineDriver::docked(show, &settings.with_tmux(&answer), self.window);
        }
        Ok(driver.with_cursor(self.shows_cursor))
    }
}

/// Those that take bytes ask for them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Send(String),
    Set(String, String),
    Message(String),
    Footer(String),
    Print,
    Log,
    PrepareFor,
    Feed,
    TakeTyped,
    Skip,
    IsMoving,
    HasQuestions,
    Ask,
    BeginWait,
    EndWait,
    Suspend,
    Resume,
    EraseLeftPicture,
    Finish,
    Clear,
    #[serde(rename_all = "camelCase")]
    Output {
        window: (u16, u16),
        repairs: bool,
        has_children: bool,
    },
}

pub fn answer(driver: &mut InlineDriver, call: Call, now: Time) -> Result<Json> {
    let payload = || link::ask("payload", "", &[]).unwrap_or_default();
    match call {
        Call::Send(event) => return Ok(driver.send(&event, now).into()),
        Call::IsMoving => return Ok(driver.is_moving().into()),
        Call::HasQuestions => return Ok(driver.has_questions().into()),
        Call::BeginWait => {
            driver.begin_wait();
            return Ok(driver.settles(now).as_secs().into());
        }
        Call::Output { window, repairs, has_children } => {
            if has_children {
                driver.note_unseen_output(now);
            } else if repairs {
                driver.repair(now);
            }
            driver.resize(window, now);
            return Ok(output(driver, now));
        }
        Call::Feed => {
            driver.feed(&payload(), now);
            return Ok(driver.awaits_reply().into());
        }
        Call::Set(name, value) => driver.set(&name, value, now)?,
        Call::Message(message) => driver.set_message(message),
        Call::Footer(lines) => driver.set_footer(lines),
        Call::EndWait => driver.end_wait(now),
        Call::TakeTyped => give(&driver.take_typed()),
        Call::Print => driver.print(&payload()),
        Call::Log => driver.log(&payload()),
        Call::Skip => driver.skip(now),
        Call::Ask => {
            let mut question = Vec::new();
            driver.ask(&mut question);
            give(&question);
        }
        Call::PrepareFor => {
            let mut bytes = Vec::new();
            driver.prepare_for(&payload(), &mut bytes);
            give(&bytes);
        }
        Call::Suspend => driver.suspend(),
        Call::Resume => driver.resume(),
        Call::EraseLeftPicture => give(&InlineDriver::eraser_of_left_picture()),
        Call::Finish => driver.finish(now),
        Call::Clear => driver.clear(),
    }
    Ok(Json::Null)
}

/// Gives what is to be written, if anything is, and both forms of its undo.
fn output(driver: &mut InlineDriver, now: Time) -> Json {
    let mut bytes = Vec::new();
    driver.output(now, &mut bytes);
    if !bytes.is_empty() {
        let undo = driver.undo();
        give(&bytes);
        give(undo.bytes());
        give(undo.erasing());
    }
    json!({"wake": driver.next_wake().map(Time::as_secs), "isDocked": driver.placement() == Placement::Docked})
}
