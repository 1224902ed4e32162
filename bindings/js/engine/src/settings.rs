//! What a host says of its terminal, and what its user wants.

use flipcell::Result;
use flipcell::driver::Settings;
use serde::Deserialize;

use crate::named;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DisplayOptions {
    variables: Vec<(String, String)>,
    is_terminal: bool,
    theme: Option<String>,
    motion: Option<String>,
    graphics: Option<String>,
    rows: Option<u16>,
}

impl DisplayOptions {
    pub fn settings(self) -> Result<Settings> {
        let mut settings =
            if self.is_terminal { Settings::new(self.variables) } else { Settings::piped(self.variables) };
        if let Some(theme) = named(self.theme.as_deref())? {
            settings = settings.with_theme(theme);
        }
        if let Some(motion) = named(self.motion.as_deref())? {
            settings = settings.with_motion(motion);
        }
        if let Some(graphics) = named(self.graphics.as_deref())? {
            settings = settings.with_graphics(graphics);
        }
        if let Some(rows) = self.rows {
            settings = settings.with_rows(rows);
        }
        Ok(settings)
    }
}
