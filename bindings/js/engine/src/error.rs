//! The library's errors and panics as JavaScript's exceptions.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/error")]
extern "C" {
    pub type FlipcellError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str, path: Option<&str>, diagnostics: Vec<JsValue>) -> FlipcellError;

    #[wasm_bindgen(js_name = diagnosticAt)]
    fn diagnostic_at(line: usize, column: usize, message: &str) -> JsValue;

    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

pub type Result<T> = std::result::Result<T, FlipcellError>;

impl From<flipcell::Error> for FlipcellError {
    fn from(error: flipcell::Error) -> Self {
        let kind = format!("{:?}", error.kind()).to_lowercase();
        let path = error.path().map(|path| path.to_string_lossy());
        let mistakes = error.diagnostics().iter();
        let diagnostics = mistakes.map(|mistake| diagnostic_at(mistake.line(), mistake.column(), mistake.message()));
        Self::new(&kind, &error.to_string(), path.as_deref(), diagnostics.collect())
    }
}

/// A trap carries no message.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}
