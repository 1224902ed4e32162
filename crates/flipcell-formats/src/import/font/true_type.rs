//! TrueType and OpenType fonts. resvg shapes and draws their text, as it would an SVG's.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::frame::Mode;
use flipcell_core::geom::{CELL_HEIGHT, Size, Vec2, vec2};
use flipcell_core::limits;
use flipcell_core::scene::{Scene, Stage};
use flipcell_core::sprite::{Image, Sprite};
use resvg::usvg::{self, FontData, FontKey, FontResolver, Options, Rect, Resolvers, Tree};
use skrifa::{FontRef, MetadataProvider};

use crate::import::{damaged, undecodable, vector};

/// The size that text is laid out in, which is large enough for its box to round to whole pixels unseen.
pub const EM: f32 = 400.0;
const LINE_SPACING: f32 = 1.2;
/// The size of the letters where none is asked for, in units. Capitals are then about five rows tall, as `block`'s are.
const USUAL_EM: f64 = 14.0;

#[derive(Clone)]
pub struct TrueTypeFont(FontData);

/// Text that has been shaped.
#[derive(Clone)]
pub struct Outlines {
    tree: Arc<Tree>,
    /// The box around its ink.
    pub ink: Rect,
}

impl TrueTypeFont {
    /// Of a collection, it takes the first.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let font = FontRef::from_index(bytes, 0).map_err(|error| undecodable("font", error))?;
        if font.outline_glyphs().format().is_none() || !font.charmap().has_map() {
            return Err(damaged("font", "it has no outlines of letters"));
        }
        Ok(Self(FontData::new(bytes.to_vec(), 0)))
    }

    pub fn has(&self, letter: char) -> bool {
        // Joiners and marks of direction are for the shaper, and need no glyph.
        let is_unseen = matches!(letter, ' ' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
        is_unseen || FontRef::from_index(self.0.as_bytes(), 0).is_ok_and(|font| font.charmap().map(letter).is_some())
    }

    /// `align` is the share of a line's spare room that comes before it. Text with no ink has no outlines.
    pub fn outlines(&self, text: &str, align: f64) -> Option<Outlines> {
        let anchor = ["start", "middle", "end"][(align * 2.0) as usize];
        let kept: String = text.chars().take(limits::TITLE_CHARACTERS as usize).collect();
        let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" font-size="{EM}" text-anchor="{anchor}">"#);
        for (number, line) in kept.lines().enumerate() {
            _ = write!(svg, r#"<text xml:space="preserve" y="{}">"#, number as f32 * EM * LINE_SPACING);
            // Written as numbers, no character can be taken for markup. These few are not allowed even so.
            for letter in
                line.chars().filter(|&letter| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}'))
            {
                _ = write!(svg, "&#{};", u32::from(letter));
            }
            svg += "</text>";
        }
        svg += "</svg>";

        let resolvers = Resolvers { font: self, ..Resolvers::default() };
        let tree =
            catch_unwind(AssertUnwindSafe(|| Tree::from_str(&svg, &Options::default(), &resolvers))).ok()?.ok()?;
        let ink_of = |node: &usvg::Node| match node {
            usvg::Node::Text(text) => text.flattened().abs_bounding_box(),
            _ => None,
        };
        let ink =
            tree.root().children().iter().filter_map(ink_of).reduce(|all, line| all.join(&line).unwrap_or(all))?;
        (ink.width() > 0.0 && ink.height() > 0.0).then(|| Outlines { tree: Arc::new(tree), ink })
    }

    /// The rows of one line, in block characters. They all have the same baseline, whatever their letters.
    pub fn figure(&self, letters: &[char]) -> Vec<String> {
        /// Rows above the baseline and below it, which is room for accents and tails.
        const ROWS_ABOVE: u16 = 7;
        const ROWS_BELOW: u16 = 2;
        const SPACE_COLUMNS: usize = 4;

        let rows = ROWS_ABOVE + ROWS_BELOW;
        let Some(outlines) = self.outlines(&String::from_iter(letters), 0.0) else {
            return vec![" ".repeat(SPACE_COLUMNS * letters.len()); rows.into()];
        };
        let factor = USUAL_EM / f64::from(EM);
        let size = outlines.size() * factor;
        let top = f64::from(ROWS_ABOVE) * CELL_HEIGHT + f64::from(outlines.ink.top()) * factor;
        let picture = Scene::from(outlines.sprite(outlines.ink)).scale_xy(size.x, size.y).at((0.0, top));
        let stage = Stage::new(Size::covering(size).cols, rows).with_mode(Mode::Quadrant);
        stage.render(picture).to_string().lines().map(String::from).collect()
    }
}

impl Outlines {
    pub fn size(&self) -> Vec2 {
        vec2(self.ink.width().into(), self.ink.height().into())
    }

    /// What of it lies in `part`, in the terminal's text colour. It is one unit square, and is scaled to its size.
    pub fn sprite(&self, part: Rect) -> Sprite {
        let tree = Arc::clone(&self.tree);
        let draw = move |width: usize, height: usize| {
            let ink = |pixel: Color| Color::DEFAULT.faded(f64::from(pixel.alpha()) / f64::from(u8::MAX));
            Image::of_pixels(width, height, vector::pixels(&tree, part, width, height).into_iter().map(ink).collect())
        };
        Sprite::scalable(1, 1, vector::MOST_PIXELS, draw)
    }
}

impl FontResolver for TrueTypeFont {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(self.0.clone())
    }
}
