//! SVG, animated by SMIL so that it needs no script, and the HTML page around it.
//!
//! Glyphs are the same pixels as in a PNG, with the real text lying unseen on top, so that it can be searched, selected
//! and read aloud.

mod markup;
mod paint;
mod strips;
mod words;

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};

use flipcell_core::color::Theme;
use flipcell_core::error::Result;

use super::sequence::{ExportPass, FrameSequence, TimeBase};
use super::style::ExportStyle;
use markup::Svg;

const BEAT: TimeBase = TimeBase::MILLISECONDS;
/// The width of a letter in the usual monospace fonts, as a share of the font's size.
const ADVANCE: f64 = 0.6;
const IF_DARK: &str = "@media (prefers-color-scheme:dark)";

pub fn write_page(sequence: &FrameSequence<'_>, style: ExportStyle, out: &mut dyn Write) -> Result<()> {
    let rule = |style: ExportStyle| {
        format!("body {{ background: {}; color: {}; }}", style.shades.background, style.shades.text)
    };
    let colors = match style.transparent {
        true => format!("{} {IF_DARK} {{ {} }}", rule(on(Theme::Light, style)), rule(style)),
        false => rule(style),
    };
    let page = include_str!("player.html")
        .replace("{colors}", &colors)
        .replace("{milliseconds}", &sequence.length(BEAT).to_string())
        .replace("{plays}", &sequence.plays.map_or("Infinity".into(), |plays| plays.to_string()));
    let (head, tail) = page.split_once("{picture}").unwrap_or_default();
    out.write_all(head.as_bytes())?;
    write(sequence, style, out)?;
    out.write_all(tail.as_bytes())?;
    Ok(())
}

pub fn write(sequence: &FrameSequence<'_>, style: ExportStyle, out: &mut dyn Write) -> Result<()> {
    let (width, height) = style.pixels(sequence.size);
    let font = style.cell_width as f64 / ADVANCE;
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(out, r#"shape-rendering="crispEdges" font-family="monospace" font-size="{font:.1}">"#)?;
    if style.transparent {
        write_for_both_themes(sequence, style, out)?;
    } else {
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, style.backdrop())?;
        write_body(sequence, style, "g", ExportPass::ONLY, out)?;
    }
    writeln!(out, "</svg>")?;
    Ok(())
}

fn on(theme: Theme, style: ExportStyle) -> ExportStyle {
    ExportStyle { shades: theme.into(), ..style }
}

/// Plain text takes its colour from a style. Only if the themes differ in more than that is the picture there twice.
fn write_for_both_themes(sequence: &FrameSequence<'_>, dark: ExportStyle, out: &mut dyn Write) -> Result<()> {
    const PASSES: u32 = 4;
    let pass = |index| ExportPass { index, count: PASSES };
    let light = on(Theme::Light, dark);
    let digest = |style: ExportStyle, pass: ExportPass| {
        let mut digest = Digest::default();
        write_body(sequence, style, "g", pass, &mut digest).map(|()| digest.0.finish())
    };
    let are_alike = digest(light, pass(0))? == digest(dark, pass(1))?;

    let dark_rules = format!("svg{{color:{}}}.dark{{display:inline}}.light{{display:none}}", dark.shades.text);
    writeln!(out, "<style>svg{{color:{}}}.dark{{display:none}}{IF_DARK}{{{dark_rules}}}</style>", light.shades.text)?;
    if are_alike {
        return write_body(sequence, dark, "g", pass(PASSES - 1), out);
    }
    for (index, class, style) in [(2, "light", light), (3, "dark", dark)] {
        writeln!(out, r#"<g class="{class}">"#)?;
        write_body(sequence, style, &class[..1], pass(index), out)?;
        writeln!(out, "</g>")?;
    }
    Ok(())
}

/// `prefix` begins the ids of its glyphs.
fn write_body(
    sequence: &FrameSequence<'_>,
    style: ExportStyle,
    prefix: &str,
    pass: ExportPass,
    out: &mut dyn Write,
) -> Result<()> {
    sequence.shades.set(style.shades);
    let mut svg = Svg { style, length: sequence.length(BEAT), plays: sequence.plays, out };
    if sequence.is_of_pixels {
        return strips::write(sequence, pass, &mut svg);
    }
    let mut painter = paint::CellWriter::new(sequence, style, prefix);
    let mut words = words::Words::new(sequence.size);
    let mut now = 0;
    sequence.each(BEAT, pass, |frame, delay| {
        painter.add(frame, now, &mut svg)?;
        words.add(frame, now, &mut svg)?;
        now += delay;
        Ok(())
    })?;
    painter.finish(now, &mut svg)?;
    words.finish(now, &mut svg)
}

#[derive(Default)]
struct Digest(DefaultHasher);

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
