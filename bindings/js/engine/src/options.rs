//! Objects of JavaScript's as the library's sets of options, and as its settings for a terminal.

use flipcell::driver::Settings;
use flipcell::{NamedOptions, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/options")]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type Options;

    #[wasm_bindgen(js_name = valuesOf)]
    fn values_of(options: &Options, name: &str) -> Vec<String>;

    #[wasm_bindgen(typescript_type = "import('../src/options.js').Terminal")]
    pub type Terminal;

    /// Each is `NAME=value`.
    #[wasm_bindgen(method, getter)]
    fn variables(this: &Terminal) -> Vec<String>;

    #[wasm_bindgen(method, getter, js_name = isTerminal)]
    fn is_terminal(this: &Terminal) -> bool;

    #[wasm_bindgen(method, getter)]
    fn display(this: &Terminal) -> Options;
}

impl Options {
    /// Keys that are not of this set are passed over, since one object may hold several sets.
    pub fn read<T: NamedOptions>(&self) -> Result<T> {
        let mut options = T::default();
        for name in T::NAMES {
            for value in values_of(self, name) {
                options.set(name, &value)?;
            }
        }
        Ok(options)
    }
}

impl Terminal {
    pub fn settings(&self) -> Result<Settings> {
        let variables = self.variables();
        let pairs = variables.iter().filter_map(|variable| variable.split_once('='));
        let detected = if self.is_terminal() { Settings::new(pairs) } else { Settings::piped(pairs) };
        detected.with_options(&self.display().read()?)
    }
}
