//! A game or a show that has a canvas to itself. Times are seconds on its host's clock.

use flipcell::game::Player;
use flipcell::{Show, Time, secs};
use flipcell_bridge::{HostGame, take_session};
use flipcell_web::WebHost;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::screen::{Either, either};
use crate::value::{argument, value_of};

#[wasm_bindgen(raw_module = "../src/platform")]
extern "C" {
    #[wasm_bindgen(js_name = tellPage)]
    fn tell_page(news: &str, text: &str, bytes: &[u8]);
}

#[wasm_bindgen]
pub struct PageDriver(Either<WebHost<HostGame>, WebHost<Player>>);

#[wasm_bindgen]
impl PageDriver {
    #[wasm_bindgen(js_name = ofSession)]
    pub fn of_session(session: &JsValue) -> Result<Self> {
        Ok(Self(Either::Game(WebHost::new(take_session(&value_of(session)?)?, tell_page))))
    }

    #[wasm_bindgen(js_name = ofShow)]
    pub fn of_show(show: &JsValue) -> Result<Self> {
        Ok(Self(Either::Show(WebHost::new(Player::new(argument::<Show>(show)?).into(), tell_page))))
    }

    pub fn description(&self) -> String {
        either!(&self.0, host => host.description())
    }

    pub fn step(&mut self, lines: &str, now: f64, work: f64) -> Option<f64> {
        either!(&mut self.0, host => host.step(lines, secs(now), secs(work)).map(Time::as_secs))
    }

    pub fn finish(self) -> Result<()> {
        Ok(either!(self.0, host => host.finish().map(drop))?)
    }
}
