//! FIGlet fonts.

use std::fmt;
use std::sync::Arc;

use figlet_rs::FIGlet;

use super::damaged;
use crate::error::Result;

/// A FIGlet font, which turns text into large titles made of text.
///
/// ```
/// let title = flipcell::import::Font::standard().render("Hi");
/// assert_eq!(title.lines().nth(2), Some("| |_| | |"));
/// ```
#[derive(Clone)]
pub struct Font(Option<Arc<FIGlet>>);

impl Font {
    /// The built-in font: FIGlet's `standard`, by Glenn Chappell and Ian Chai.
    pub fn standard() -> Self {
        Self(FIGlet::standard().ok().map(Arc::new))
    }

    /// Reads the contents of a `.flf` file.
    ///
    /// # Errors
    /// If it is damaged, or no FIGlet font.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), String::from);
        let text = text.trim_start_matches('\u{feff}');
        // The library takes the mark for a hard blank, which ends the signature, to be one byte long.
        let text =
            &text.replace(|c: char| !c.is_ascii() && text.get(5..).is_some_and(|rest| rest.starts_with(c)), "\x7f");
        // The library trusts the header's counts, so they are held against the file first.
        let header: Vec<&str> = text.lines().next().unwrap_or_default().split_whitespace().collect();
        let count = |field: usize| header.get(field)?.parse::<u16>().ok().map(usize::from);
        let needed =
            count(1).filter(|&height| height > 0).zip(count(5)).map(|(height, comments)| 1 + comments + 95 * height);
        let is_signed = header.first().is_some_and(|word| word.starts_with("flf2a") && word.is_ascii());
        if !is_signed || needed.is_none_or(|needed| text.lines().count() < needed) {
            return Err(damaged("FIGlet font", "it lacks its header or some letters"));
        }
        Ok(Self(Some(Arc::new(FIGlet::from_content(text).map_err(|cause| damaged("FIGlet font", cause))?))))
    }

    /// Each line of `text` in large letters, flush left. Characters that the font lacks are left out.
    pub fn render(&self, text: &str) -> String {
        let large = |line: &str| Some(self.0.as_ref()?.convert(line)?.to_string());
        let all: String = text.lines().filter_map(large).collect();
        let rows = all.lines().map(str::trim_end);
        let indent =
            rows.clone().filter(|row| !row.is_empty()).map(|row| row.bytes().take_while(|&b| b == b' ').count()).min();
        rows.map(|row| format!("{}\n", row.get(indent.unwrap_or(0)..).unwrap_or_default())).collect()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}
