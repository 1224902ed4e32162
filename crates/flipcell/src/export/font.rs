//! Letters, from the Spleen font.

use spleen_font::{FONT_6X12, FONT_8X16, FONT_12X24, FONT_16X32, PSF2Font};

/// Whether a pixel of a `width` by `height` cell is ink, from the size of the font that best fits the cell.
pub fn letter(c: char, width: usize, height: usize) -> Option<impl Fn(usize, usize) -> bool> {
    let sizes = [(32, FONT_16X32), (24, FONT_12X24), (12, FONT_6X12)];
    let other_size = sizes.into_iter().find(|(tall, _)| height.is_multiple_of(*tall)).and_then(|(_, font)| {
        let glyph = PSF2Font::new(font).ok()?.glyph_for_utf8(c.encode_utf8(&mut [0; 4]).as_bytes())?;
        Some(glyph.map(Iterator::collect).collect())
    });
    let rows: Vec<Vec<bool>> = other_size.or_else(|| usual_size(c)).or_else(|| usual_size(stand_in(c)?))?;
    Some(move |x: usize, y: usize| {
        let row = &rows[y * rows.len() / height];
        row.get(x * row.len() / width) == Some(&true)
    })
}

/// A letter that the font has, for common marks that it may lack.
fn stand_in(c: char) -> Option<char> {
    let alike = ["-‐‑–—―−", "'‘’‚′", "\"“”„″", "√✓✔", "x✗✘✕✖", "*★☆✦✧✶✱✳", "•●∙◉", "o○◯◦", ">❯›▸▹", "<❮‹◂◃"];
    alike.iter().find(|letters| letters.contains(c))?.chars().next()
}

/// The 8x16 size is in the older PSF1 format, which the crate misreads: a header of four bytes, 512 glyphs, and
/// then each glyph's characters in UTF-16, ended by 0xFFFF.
fn usual_size(c: char) -> Option<Vec<Vec<bool>>> {
    let (glyphs, table) = FONT_8X16[4..].split_at(512 * 16);
    let code = u16::try_from(c).ok()?.to_le_bytes();
    let index = table.as_chunks::<2>().0.split(|unit| *unit == [0xff; 2]).position(|codes| codes.contains(&code))?;
    Some(glyphs.chunks(16).nth(index)?.iter().map(|row| (0..8).map(|x| row << x & 0x80 != 0).collect()).collect())
}
