//! The inline driver. Times are seconds on its host's clock.

use flipcell::driver::{self, Placement, Settings};
use flipcell::{Show, Time, secs};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::terminal::Terminal;
use crate::value::argument;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../src/node/host.js').InlineStart")]
    pub type InlineStart;

    #[wasm_bindgen(method, getter)]
    fn terminal(this: &InlineStart) -> Terminal;

    #[wasm_bindgen(method, getter)]
    fn seed(this: &InlineStart) -> u32;

    #[wasm_bindgen(method, getter, js_name = showsCursor)]
    fn shows_cursor(this: &InlineStart) -> bool;

    #[wasm_bindgen(method, js_name = askTmux)]
    fn ask_tmux(this: &InlineStart, question: &str) -> Option<String>;
}

#[wasm_bindgen]
pub struct InlineDriver(driver::InlineDriver);

#[wasm_bindgen]
impl InlineDriver {
    #[wasm_bindgen(constructor)]
    pub fn new(show: &JsValue, start: &InlineStart, cols: u16, rows: u16) -> Result<InlineDriver> {
        let show: Show = argument(show)?;
        // Node is not told a window's size in pixels.
        let settings = start.terminal().settings()?.with_seed(start.seed()).with_unmeasured_cells();
        let mut driver = driver::InlineDriver::docked(&show, &settings, (cols, rows));
        if driver.wonders_about_tmux()
            && let Some(answer) = start.ask_tmux(Settings::TMUX_QUESTION)
        {
            driver = driver::InlineDriver::docked(&show, &settings.with_tmux(&answer), (cols, rows));
        }
        Ok(Self(driver.with_cursor(start.shows_cursor())))
    }

    pub fn send(&mut self, event: &str, now: f64) -> bool {
        self.0.send(event, secs(now))
    }

    pub fn set(&mut self, name: &str, value: &str, now: f64) -> Result<()> {
        Ok(self.0.set(name, value, secs(now))?)
    }

    #[wasm_bindgen(js_name = setMessage)]
    pub fn set_message(&mut self, message: String) {
        self.0.set_message(message);
    }

    #[wasm_bindgen(js_name = setFooter)]
    pub fn set_footer(&mut self, lines: String) {
        self.0.set_footer(lines);
    }

    pub fn skip(&mut self, now: f64) {
        self.0.skip(secs(now));
    }

    pub fn print(&mut self, text: &[u8]) {
        self.0.print(text);
    }

    pub fn log(&mut self, lines: &[u8]) {
        self.0.log(lines);
    }

    #[wasm_bindgen(js_name = prepareFor)]
    pub fn prepare_for(&mut self, text: &[u8]) -> Vec<u8> {
        written(|out| self.0.prepare_for(text, out))
    }

    #[wasm_bindgen(js_name = noteUnseenOutput)]
    pub fn note_unseen_output(&mut self, now: f64) {
        self.0.note_unseen_output(secs(now));
    }

    pub fn repair(&mut self, now: f64) {
        self.0.repair(secs(now));
    }

    #[wasm_bindgen(js_name = skipFrameGap)]
    pub fn skip_frame_gap(&mut self) {
        self.0.skip_frame_gap();
    }

    pub fn output(&mut self, cols: u16, rows: u16, now: f64) -> Vec<u8> {
        self.0.resize((cols, rows), secs(now));
        written(|out| self.0.output(secs(now), out))
    }

    pub fn undo(&self) -> Undo {
        let undo = self.0.undo();
        Undo { keeping: undo.bytes().into(), erasing: undo.erasing().into() }
    }

    #[wasm_bindgen(js_name = nextWake)]
    pub fn next_wake(&self) -> Option<f64> {
        self.0.next_wake().map(Time::as_secs)
    }

    #[wasm_bindgen(js_name = isMoving)]
    pub fn is_moving(&self) -> bool {
        self.0.is_moving()
    }

    #[wasm_bindgen(js_name = isDocked)]
    pub fn is_docked(&self) -> bool {
        self.0.placement() == Placement::Docked
    }

    #[wasm_bindgen(js_name = hasQuestions)]
    pub fn has_questions(&self) -> bool {
        self.0.has_questions()
    }

    pub fn ask(&mut self) -> Vec<u8> {
        written(|out| self.0.ask(out))
    }

    pub fn feed(&mut self, bytes: &[u8], now: f64) {
        self.0.feed(bytes, secs(now));
    }

    #[wasm_bindgen(js_name = awaitsReply)]
    pub fn awaits_reply(&self) -> bool {
        self.0.awaits_reply()
    }

    #[wasm_bindgen(js_name = takeTyped)]
    pub fn take_typed(&mut self) -> Vec<u8> {
        self.0.take_typed()
    }

    #[wasm_bindgen(js_name = beginWait)]
    pub fn begin_wait(&mut self, now: f64) -> f64 {
        self.0.begin_wait();
        self.0.settles(secs(now)).as_secs()
    }

    #[wasm_bindgen(js_name = endWait)]
    pub fn end_wait(&mut self, now: f64) {
        self.0.end_wait(secs(now));
    }

    pub fn suspend(&mut self) {
        self.0.suspend();
    }

    pub fn resume(&mut self) {
        self.0.resume();
    }

    #[wasm_bindgen(js_name = eraserOfLeftPicture)]
    pub fn eraser_of_left_picture() -> Vec<u8> {
        driver::InlineDriver::eraser_of_left_picture()
    }

    pub fn finish(&mut self, now: f64) {
        self.0.finish(secs(now));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// The bytes that give the terminal back, with the picture or without.
#[wasm_bindgen(getter_with_clone)]
pub struct Undo {
    pub keeping: Vec<u8>,
    pub erasing: Vec<u8>,
}

pub fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes);
    bytes
}
