//! Finds the options that would do nothing in an export of some format.

use flipcell_core::color::ColorDepth;
use flipcell_core::error::{Error, Result};
use flipcell_core::scene::{Graphics, Scale};
use flipcell_core::time::Time;

use super::options::ExportOptions;
use super::source::ExportSource;
use super::{Background, Format};

/// An option, whether it has been given, and why it would do nothing here, if it would not.
struct UnusedOption {
    flag: &'static str,
    is_given: bool,
    reason: Option<&'static str>,
}

const NO_PICTURE: &str = "a sound has no picture";
const NO_PIXELS: &str = "this kind of file holds characters, not pixels";

pub fn check(options: &ExportOptions, source: &ExportSource<'_>, format: Format) -> Result<()> {
    let is_sound = format == Format::Wav;
    let is_still = format.is_still() || options.at.is_some();
    let never_moves = matches!(source, ExportSource::Show(show) if show.animation().next_change(Time::ZERO).is_none());
    let is_text_art = matches!(source, ExportSource::Show(show) if show.is_text());
    let wants_pixels = !matches!(options.graphics, None | Some(Graphics::Auto | Graphics::Off));
    let has_few_colors = matches!(options.depth(), ColorDepth::Ansi16 | ColorDepth::Ansi256);

    let no_picture = is_sound.then_some(NO_PICTURE);
    let no_pixels = no_picture.or((!format.is_picture()).then_some(NO_PIXELS));
    let no_blocks = no_picture.or(is_text_art.then_some("text art has its own characters"));
    let no_motion = is_still.then_some("this export is a still");
    let no_colors = no_picture.or((format == Format::Text).then_some("plain text has no colours"));
    let no_repeats = matches!(format, Format::Cast | Format::Mp4 | Format::WebM | Format::Wav | Format::Module);
    let no_background = match format {
        Format::Json | Format::Module => Some("baked frames have both themes"),
        Format::Ansi | Format::Cast if options.background == Some(Background::Transparent) => Some(NO_PIXELS),
        _ => no_colors,
    };
    let no_scale = match source {
        ExportSource::Session { .. } => Some("a game is fitted to its window; give it a --size"),
        ExportSource::Show(_) if is_text_art && options.scale != Some(Scale::Exact(1.0)) => {
            Some("text art keeps its size; --cell gives it more pixels")
        }
        ExportSource::Show(_) => no_picture,
    };

    let rule = |flag, is_given, reason| UnusedOption { flag, is_given, reason };
    let rules = [
        rule("fps", options.fps.is_some(), no_picture.or(no_motion).or(never_moves.then_some("it does not move"))),
        rule("to", options.to.is_some(), no_motion),
        rule("loop", options.looped, no_motion.or(no_repeats.then_some("this kind of file cannot repeat"))),
        rule("size", options.size.is_some(), no_picture),
        rule("scale", options.scale.is_some(), no_scale),
        rule("cell", options.cell.is_some(), no_pixels),
        rule("mode", options.mode.is_some(), no_blocks),
        rule("graphics", wants_pixels, no_pixels.or(options.mode.map(|_| "--mode asks for characters"))),
        rule("color", options.depth() != ColorDepth::TrueColor, no_colors),
        rule("dither", options.dither, no_blocks.or((!has_few_colors).then_some("it needs --color 16 or 256"))),
        rule("background", options.background.is_some(), no_background),
    ];
    for UnusedOption { flag, is_given, reason } in rules {
        if let Some(reason) = reason.filter(|_| is_given) {
            return Err(Error::unused_option(flag, reason));
        }
    }
    Ok(())
}
