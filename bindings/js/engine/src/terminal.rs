//! What JavaScript says of a terminal, as the library's settings.

use flipcell::driver::Settings;
use flipcell_bridge::options_among;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::value::value_of;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../src/options.js').Terminal")]
    pub type Terminal;

    /// Each is `NAME=value`.
    #[wasm_bindgen(method, getter)]
    fn variables(this: &Terminal) -> Vec<String>;

    #[wasm_bindgen(method, getter, js_name = isTerminal)]
    fn is_terminal(this: &Terminal) -> bool;

    #[wasm_bindgen(method, getter)]
    fn display(this: &Terminal) -> JsValue;
}

impl Terminal {
    pub fn settings(&self) -> Result<Settings> {
        let variables = self.variables();
        let pairs = variables.iter().filter_map(|variable| variable.split_once('='));
        let detected = if self.is_terminal() { Settings::new(pairs) } else { Settings::piped(pairs) };
        Ok(detected.with_options(&options_among(&value_of(&self.display())?)?)?)
    }
}
