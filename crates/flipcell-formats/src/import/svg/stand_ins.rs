//! What takes the place of the fonts and files that an SVG names.
//!
//! Nothing outside the file is read. It may be a stranger's, and an export must be the same on every machine.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use resvg::usvg::{Font, FontData, FontKey, FontResolver, ImageHrefResolver};

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
/// CSS's weight of semi-bold.
const LEAST_BOLD: u16 = 600;

#[derive(Default)]
pub struct StandIns {
    warnings: Mutex<BTreeSet<&'static str>>,
}

impl StandIns {
    fn warn(&self, warning: &'static str) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    pub fn warnings(self) -> Vec<String> {
        self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().map(String::from).collect()
    }

    /// Takes only the pixels that are embedded in the file.
    pub fn image_resolver(&self) -> ImageHrefResolver<'_> {
        const SIGNATURES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"];
        let decode = ImageHrefResolver::default_data_resolver();
        ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, options, resolvers| {
                // An SVG within the SVG would escape the limits.
                if !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
                    self.warn("an image that is embedded in it is left out; embed that as a PNG, or as plain shapes");
                    return None;
                }
                decode("text/plain", bytes, options, resolvers)
            }),
            resolve_string: Box::new(|_, _, _| {
                self.warn("an image that it links to is left out; embed that image when you export it");
                None
            }),
        }
    }
}

impl FontResolver for StandIns {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.warn("its text is drawn in Noto Sans; to keep its own font, convert the text to outlines or paths");
        Some(if font.weight() >= LEAST_BOLD { BOLD } else { REGULAR })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(if key == BOLD { notosans::BOLD_TTF } else { notosans::REGULAR_TTF }, 0))
    }
}
