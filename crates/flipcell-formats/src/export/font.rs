//! Letters, from the Spleen font and, for all that it lacks, from GNU Unifont.

use spleen_font::{FONT_6X12, FONT_8X16, FONT_12X24, FONT_16X32, PSF2Font};
use unifont_bitmap::Unifont;

/// Whether each pixel is ink, row by row.
type Bitmap = Vec<Vec<bool>>;

/// A letter, stretched to a cell.
pub struct Letter {
    rows: Bitmap,
    width: usize,
    height: usize,
}

impl Letter {
    /// The letter for a cell of `width` by `height` pixels, from the size of the font that best fits it.
    pub fn new(c: char, width: usize, height: usize) -> Option<Self> {
        // Spleen has only some of Cyrillic, and a word in two weights looks worse than one in the other font.
        let is_cyrillic = ('\u{400}'..='\u{4ff}').contains(&c);
        let own = || fitting_size(c, height).or_else(|| usual_size(c)).or_else(|| usual_size(stand_in(c)?));
        let rows = if is_cyrillic { None } else { own() }.or_else(|| universal(c))?;
        Some(Self { rows, width, height })
    }

    pub fn is_ink(&self, x: usize, y: usize) -> bool {
        let row = &self.rows[y * self.rows.len() / self.height];
        // Where it is squeezed, no stroke may fall between two pixels.
        let first = x * row.len() / self.width;
        let is_squeezed = row.len() >= 2 * self.width && row.len() >= self.rows.len();
        row.iter().skip(first).take(if is_squeezed { 2 } else { 1 }).any(|&is_ink| is_ink)
    }

    /// Lays a combining mark over it, if there is one that fits.
    pub fn add_mark(&mut self, mark: char) -> Option<()> {
        let mark =
            universal(mark).filter(|mark| mark.len() == self.rows.len() && mark[0].len() == self.rows[0].len())?;
        for (pixel, &is_ink) in self.rows.iter_mut().flatten().zip(mark.iter().flatten()) {
            *pixel |= is_ink;
        }
        Some(())
    }
}

/// Unifont's letter, which is 16 pixels tall, and 8 or 16 wide.
fn universal(c: char) -> Option<Bitmap> {
    let mut font = Unifont::open();
    let missing = font.load_bitmap(char::REPLACEMENT_CHARACTER.into()).get_bytes().to_vec();
    let glyph = font.load_bitmap(c.into());
    if glyph.get_bytes() == missing && c != char::REPLACEMENT_CHARACTER {
        return None;
    }
    let rows = glyph.get_bytes().chunks(if glyph.is_wide() { 2 } else { 1 });
    Some(rows.map(|row| row.iter().flat_map(bits_of).collect()).collect())
}

/// From the highest, which is the leftmost pixel.
fn bits_of(&byte: &u8) -> impl Iterator<Item = bool> + use<> {
    (0..u8::BITS).rev().map(move |bit| byte >> bit & 1 == 1)
}

/// The letter in a size other than 8x16, if the cell's height is a multiple of one.
fn fitting_size(c: char, cell_height: usize) -> Option<Bitmap> {
    let fonts = [(32, FONT_16X32), (24, FONT_12X24), (12, FONT_6X12)];
    let (_, font) = fonts.into_iter().find(|&(height, _)| cell_height.is_multiple_of(height))?;
    let mut font = PSF2Font::new(font).ok()?;
    let glyph = font.glyph_for_utf8(c.encode_utf8(&mut [0; 4]).as_bytes())?;
    Some(glyph.map(Iterator::collect).collect())
}

/// A letter that the font has, for punctuation that it may lack.
fn stand_in(c: char) -> Option<char> {
    // The first of each group stands in for the others.
    let alike = ["-‐‑–—―−", "'‘’‚′", "\"“”„″"];
    alike.iter().find(|letters| letters.contains(c))?.chars().next()
}

/// The 8x16 size is in the older PSF1 format, which the crate misreads: a header, the glyphs, and then a table of
/// each glyph's characters in UTF-16.
fn usual_size(c: char) -> Option<Bitmap> {
    const HEADER_BYTES: usize = 4;
    const GLYPHS: usize = 512;
    /// One for each row, with the leftmost pixel in the highest bit.
    const GLYPH_BYTES: usize = 16;
    const SEPARATOR: [u8; 2] = [0xff, 0xff];

    let (glyphs, table) = FONT_8X16[HEADER_BYTES..].split_at(GLYPHS * GLYPH_BYTES);
    let (table, _) = table.as_chunks();
    let code = u16::try_from(c).ok()?.to_le_bytes();
    let index = table.split(|&unit| unit == SEPARATOR).position(|codes| codes.contains(&code))?;
    let glyph = glyphs.chunks(GLYPH_BYTES).nth(index)?;
    Some(glyph.iter().map(|row| bits_of(row).collect()).collect())
}
