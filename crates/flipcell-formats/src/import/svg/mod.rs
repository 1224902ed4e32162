//! SVG. It is drawn at the size that is shown, and never reads another file or the network.

mod expansion;
mod passes;
mod stand_ins;

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};

use flate2::read::GzDecoder;
use flipcell_core::animation::Sheet;
use flipcell_core::color::Theme;
use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use flipcell_core::sprite::{Image, Sprite};
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{self, Options, Resolvers, Tree};

use super::{BYTES_PER_PIXEL, Reading, damaged, undecodable, vector};
use stand_ins::StandIns;

/// Pixels times passes, for one drawing of it. That takes about a second.
const MOST_WORK: f64 = 400e6;
/// A picture's own size is cut to this, since it can be shown at any.
const LONGEST_SIDE: f64 = 2000.0;

pub fn read_gzipped(bytes: &[u8], reading: &Reading<'_>) -> Result<Sheet> {
    let mut plain = Vec::new();
    let mut unpacked = GzDecoder::new(bytes).take(limits::SVG_BYTES + 1);
    unpacked.read_to_end(&mut plain).map_err(|error| undecodable("SVG", error))?;
    read(&plain, reading)
}

pub fn read(bytes: &[u8], reading: &Reading<'_>) -> Result<Sheet> {
    limits::check(bytes.len() as u64, limits::SVG_BYTES, "bytes of SVG")?;
    let text = decode_text(bytes);
    let text = text.trim_start();
    expansion::check_text(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| undecodable("SVG", error))?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" {
        return Err(Error::invalid("it is XML, but no SVG; export it again as SVG"));
    }
    expansion::check_document(&document)?;

    let stand_ins = StandIns::default();
    let follows_theme = !root.has_attribute("color") && text.to_ascii_lowercase().contains("currentcolor");
    let mut sprite = sprite(&document, follows_theme.then_some(Theme::Dark), &stand_ins, reading)?;
    if follows_theme {
        sprite = sprite.with_light(&self::sprite(&document, Some(Theme::Light), &stand_ins, reading)?);
    }

    let mut sheet = Sheet::new([sprite]);
    sheet.warnings = stand_ins.warnings();
    let is_animated = document.descendants().any(|node| node.tag_name().name().starts_with("animate"));
    if is_animated || text.contains("@keyframes") {
        sheet.warnings.push("its animation is not played; export that as a GIF or an APNG".into());
    }
    Ok(sheet)
}

/// The picture, in which `currentColor` is a theme's text colour, if one is given.
fn sprite(
    document: &Document<'_>,
    theme: Option<Theme>,
    stand_ins: &StandIns,
    reading: &Reading<'_>,
) -> Result<Sprite> {
    let style_sheet = theme.map(|theme| format!("svg {{ color: {} }}", theme.text()));
    let options = Options { style_sheet, ..Options::default() };
    let resolvers = Resolvers { image_href: stand_ins.image_resolver(), font: stand_ins };
    let tree = match catch_unwind(AssertUnwindSafe(|| Tree::from_xmltree(document, &options, &resolvers))) {
        Ok(Ok(tree)) => tree,
        Ok(Err(usvg::Error::InvalidSize)) => return Err(Error::invalid("the SVG has no size; give it a viewBox")),
        Ok(Err(error)) => return Err(undecodable("SVG", error)),
        Err(_) => return Err(damaged("SVG", "it cannot be laid out")),
    };
    let whole = tree.size().to_rect(0.0, 0.0).ok_or_else(|| damaged("SVG", "its size is no number"))?;
    let most_pixels = (MOST_WORK / passes::count(&tree)?).min(vector::MOST_PIXELS as f64);

    let [width, height] = [whole.width(), whole.height()].map(f64::from);
    let factor = (most_pixels / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height)).min(1.0);
    let [width, height] = [width, height].map(|side| ((side * factor).round() as usize).max(1));
    // Its own size can always be drawn, however that was rounded.
    let most_pixels = (most_pixels as u64).max((width * height) as u64);
    reading.hold(most_pixels * BYTES_PER_PIXEL)?;
    Ok(Sprite::scalable(width, height, most_pixels, move |width, height| {
        Image::of_pixels(width, height, vector::pixels(&tree, whole, width, height))
    }))
}
