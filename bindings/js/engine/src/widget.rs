//! The driver of a show in someone else's layout. Times are seconds on its host's clock.

use flipcell::{Show, Time, secs};
use flipcell_web::CanvasWidget;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::terminal::Terminal;
use crate::value::argument;

#[wasm_bindgen]
pub struct WidgetDriver(CanvasWidget);

#[wasm_bindgen]
pub struct PixelSize {
    pub width: u32,
    pub height: u32,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Painting {
    pub width: usize,
    pub rgba: Vec<u8>,
    /// A list in JSON.
    pub letters: String,
}

#[wasm_bindgen]
impl WidgetDriver {
    #[wasm_bindgen(constructor)]
    pub fn new(show: &JsValue, terminal: &Terminal) -> Result<WidgetDriver> {
        Ok(Self(CanvasWidget::new(argument::<Show>(show)?, &terminal.settings()?)))
    }

    /// Takes up another's clock and its characters' states, as those are at its own time `its_now`.
    #[wasm_bindgen(js_name = goOnFrom)]
    pub fn go_on_from(&mut self, other: &mut WidgetDriver, its_now: f64, now: f64) {
        self.0.driver.restore(&other.0.driver.snapshot(secs(its_now)), secs(now));
    }

    pub fn send(&mut self, event: &str, now: f64) -> bool {
        self.0.driver.send(event, secs(now))
    }

    pub fn set(&mut self, name: &str, value: &str, now: f64) -> Result<()> {
        Ok(self.0.driver.set(name, value, secs(now))?)
    }

    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(&mut self, theme: &str) -> Result<()> {
        self.0.driver.set_theme(theme.parse()?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setMotion)]
    pub fn set_motion(&mut self, motion: &str, now: f64) -> Result<()> {
        self.0.driver.set_motion(motion.parse()?, secs(now));
        Ok(())
    }

    pub fn lines(&mut self, most_cols: u16, now: f64) -> Vec<String> {
        self.0.driver.lines(most_cols, secs(now))
    }

    pub fn cols(&self) -> u16 {
        self.0.driver.size().cols
    }

    #[wasm_bindgen(js_name = naturalSize)]
    pub fn natural_size(&self) -> PixelSize {
        let (width, height) = self.0.natural_size();
        PixelSize { width, height }
    }

    pub fn painting(&mut self, width: u32, now: f64) -> Painting {
        let painting = self.0.painting(width, secs(now));
        let letters = serde_json::Value::from(painting.letters()).to_string();
        Painting { width: painting.width(), rgba: painting.rgba().into(), letters }
    }

    #[wasm_bindgen(js_name = nextWake)]
    pub fn next_wake(&self) -> Option<f64> {
        self.0.driver.next_wake().map(Time::as_secs)
    }
}
