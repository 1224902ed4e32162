//! What a host says of its terminal, and what its user wants.

use flipcell::Result;
use flipcell::driver::Settings;
use serde::Deserialize;

use crate::options::{Object, options_of};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terminal {
    variables: Vec<(String, String)>,
    is_terminal: bool,
    display: Object,
}

impl Terminal {
    pub fn settings(self) -> Result<Settings> {
        let detected = if self.is_terminal { Settings::new(self.variables) } else { Settings::piped(self.variables) };
        detected.with_options(&options_of(&self.display)?)
    }
}
