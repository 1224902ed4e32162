//! Failures and panics as JavaScript's exceptions.

use flipcell::Error;
use flipcell_bridge::{Failure, take_unreported_failure};
use wasm_bindgen::prelude::*;

use crate::value::js_value;

#[wasm_bindgen(raw_module = "../src/error")]
extern "C" {
    /// An exception on its way through the engine. Any other means that the engine has trapped.
    pub type Thrown;

    #[wasm_bindgen(constructor)]
    fn new(exception: JsValue, is_own: bool) -> Thrown;

    type FlipcellError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str, path: Option<&str>, diagnostics: Vec<JsValue>) -> FlipcellError;

    #[wasm_bindgen(js_name = diagnosticAt)]
    fn diagnostic_at(line: usize, column: usize, end_line: usize, end_column: usize, message: &str) -> JsValue;

    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let kind = format!("{:?}", error.kind()).to_lowercase();
        let path = error.path().map(|path| path.to_string_lossy());
        let mistakes = error.diagnostics().iter();
        let diagnostics = mistakes.map(|mistake| {
            diagnostic_at(mistake.line(), mistake.column(), mistake.end_line(), mistake.end_column(), mistake.message())
        });
        Self::new(FlipcellError::new(&kind, &error.to_string(), path.as_deref(), diagnostics.collect()).into(), true)
    }
}

impl From<Failure> for Thrown {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Mismatch(mismatch) => Error::invalid(mismatch.message(camel_case)).into(),
            Failure::Library(error) => error.into(),
            Failure::Host(exception) => Self::new(js_value(&*exception), false),
        }
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut spelt = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        spelt.extend(letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters));
    }
    spelt
}

/// Throws what has gone wrong in one of the user's functions while a driver was calling it.
#[wasm_bindgen(js_name = checkCallbacks)]
pub fn check_callbacks() -> Result<()> {
    take_unreported_failure().map_or(Ok(()), |failure| Err(failure.into()))
}

/// A trap carries no message.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}
