//! Exact pictures and recordings, with no terminal or browser. Only video needs ffmpeg.
//!
//! The same input always gives the same bytes, and frames stream, so length costs time but not memory.

mod baked;
mod cast;
mod cell_rasterizer;
mod checks;
mod delay_quantizer;
mod font;
mod format;
mod gif;
mod lzw;
mod mask;
mod module;
mod options;
mod palette;
mod planning;
mod png;
mod raster_as_frame;
mod sequence;
mod source;
mod style;
mod svg;
mod themes;
mod unused;
mod video;
mod wav;
mod webp;

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use flipcell_core::animation::Show;
use flipcell_core::color::ColorDepth;
use flipcell_core::encode::Encoder;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::frame::{Frame, Mode};
use flipcell_core::geom::Size;
use flipcell_core::options::RATES;
use flipcell_core::scene::{Graphics, Scale, Stage};
use flipcell_core::sprite::Sprite;
use flipcell_core::time::Time;
use flipcell_game::{Game, Session};

#[doc(hidden)]
pub use checks::check_texts;
#[doc(hidden)]
pub use flipcell_files::{Durability, replace};
pub use format::Format;
pub use options::{Background, ExportOptions};
use source::{ExportSource, Listen, MakeFrameSource};
use wav::Track;

/// The most glyphs that a warning names.
const MOST_NAMED: usize = 40;
/// The rate of frames that have no delays of their own.
const UNTIMED_FPS: f64 = 10.0;
const MOST_GIF_FPS: f64 = 50.0;

/// Something to export, and how.
///
/// ```
/// use flipcell::export::{Export, Format};
/// use flipcell::prelude::*;
///
/// let ball = tween(vec2(3.0, 4.0), vec2(17.0, 4.0), secs(1.0)).map(|p| circle(3.0).at(p).fill(Color::RED));
/// let mut gif = Vec::new();
/// Export::new(Show::new(ball.ping_pong().looped(), Stage::new(20, 4))).fps(25.0).write(Format::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), flipcell::Error>(())
/// ```
#[must_use]
pub struct Export<'a> {
    source: ExportSource<'a>,
    options: ExportOptions,
    /// The files that [`save`](Export::save) must not replace.
    inputs: Vec<PathBuf>,
    is_strict: bool,
    progress: Box<dyn FnMut(f64) -> bool + 'a>,
    warn: Box<dyn FnMut(&str) + 'a>,
}

impl<'a> Export<'a> {
    /// Exports a show, a sheet or a character. It loops as its source does; an endless one gives one cycle.
    pub fn new(show: impl Into<Show>) -> Self {
        Self::of(ExportSource::Show(Box::new(show.into())))
    }

    /// Exports a game, from where its session is until its clock reads `duration`, at the size of the session's window.
    ///
    /// `start` is called for each pass, and must give the same run every time. To film what was played, have it give
    /// a [`Session::replay`].
    pub fn of_session<G: Game + 'a>(start: impl Fn() -> Session<G> + 'a, duration: Time) -> Self {
        let mut session = start();
        let size = session.frame().size();
        let graphics = session.game().stage().graphics();
        let least_size = session.game().least_size();
        let played = session.time();
        // An export plays the game many times over, which must not count as playing it.
        let start = Rc::new(move || start().without_save_file());
        let sampled = start.clone();
        let frame_source: MakeFrameSource<'a> =
            Box::new(move |setup| Box::new(source::sample_session(sampled(), setup)));
        let listen: Listen<'a> = Box::new(move |end, window| source::listen_to(start(), end, window));
        Self::of(ExportSource::Session { frame_source, listen, size, least_size, played, duration, graphics })
    }

    fn of(source: ExportSource<'a>) -> Self {
        let inputs = source.origin().files();
        Self {
            source,
            options: ExportOptions::default(),
            inputs,
            is_strict: false,
            progress: Box::new(|_| true),
            warn: Box::new(|_| {}),
        }
    }

    /// Sets all its options at once, in place of any that have been set.
    pub fn options(self, options: ExportOptions) -> Self {
        Self { options, ..self }
    }

    fn with(mut self, change: impl FnOnce(&mut ExportOptions)) -> Self {
        change(&mut self.options);
        self
    }

    /// Fits it to exactly this many cells. Otherwise a show keeps its stage's size, a game its window's, and an image
    /// shrinks to 80x24.
    pub fn size(self, size: impl Into<Size>) -> Self {
        self.with(|options| options.size = Some(size.into()))
    }

    /// Scales it.
    pub fn scale(self, scale: Scale) -> Self {
        self.with(|options| options.scale = Some(scale))
    }

    /// With [`Graphics::On`], the formats that are pictures are drawn in real pixels, and an image keeps at least its own
    /// size. By default they are only if the stage asks for that.
    pub fn graphics(self, graphics: Graphics) -> Self {
        self.with(|options| options.graphics = Some(graphics))
    }

    /// Mixes the colours that its [depth](Export::color) lacks from those that it has.
    pub fn dither(self) -> Self {
        self.with(|options| options.dither = true)
    }

    /// Draws it in characters, in this mode.
    pub fn mode(self, mode: Mode) -> Self {
        self.with(|options| options.mode = Some(mode))
    }

    /// Samples it this often, rather than 30 times a second or at its own frames. Frames that have no delays of their
    /// own, such as text frames, are played at this rate instead of 10 a second.
    pub fn fps(self, fps: f64) -> Self {
        self.with(|options| options.fps = Some(fps))
    }

    /// Takes a still of this moment, whatever the format.
    pub fn at(self, time: Time) -> Self {
        self.with(|options| options.at = Some(time))
    }

    /// Starts at this time.
    pub fn from(self, time: Time) -> Self {
        self.with(|options| options.from = Some(time))
    }

    /// Ends at this time.
    pub fn to(self, time: Time) -> Self {
        self.with(|options| options.to = Some(time))
    }

    /// Loops for ever, whatever the source does.
    pub fn looped(self) -> Self {
        self.with(|options| options.looped = true)
    }

    /// Sets a cell's size in pixels, which is 8x16 by default.
    pub fn cell_size(self, width: u16, height: u16) -> Self {
        self.with(|options| options.cell = Some(Size::new(width, height)))
    }

    /// Sets the background.
    pub fn background(self, background: Background) -> Self {
        self.with(|options| options.background = Some(background))
    }

    /// Reduces the colours, as a terminal of this depth would.
    pub fn color(self, depth: ColorDepth) -> Self {
        self.with(|options| options.color = Some(depth))
    }

    /// Lets text be taken from any file under this folder.
    ///
    /// A scene file may be a stranger's, and any file passes for text art. So by default an export refuses text that
    /// is outside the scene file's own folder, or under a hidden name.
    pub fn root(self, folder: impl Into<PathBuf>) -> Self {
        self.with(|options| options.root = Some(folder.into()))
    }

    /// Counts a file among its inputs, beside those that its show was read from. [`save`](Export::save) spares them.
    #[doc(hidden)]
    pub fn made_from(mut self, file: impl Into<PathBuf>) -> Self {
        self.inputs.push(file.into());
        self
    }

    /// Lets [`save`](Export::save) replace one of its own inputs.
    pub fn force(self) -> Self {
        self.with(|options| options.force = true)
    }

    /// Makes it an error to give an option that would do nothing in the chosen format, as a frame rate does in a PNG.
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Calls `report` with the share done, from 0 to 1. If it returns false, the export stops with an error.
    pub fn progress(self, report: impl FnMut(f64) -> bool + 'a) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Calls `warn` once it is written, with each thing that is missing from it, such as letters that no font here has.
    pub fn warnings(self, warn: impl FnMut(&str) + 'a) -> Self {
        Self { warn: Box::new(warn), ..self }
    }

    /// Writes a file in the format of its ending. A file that is there stays whole unless this succeeds.
    ///
    /// # Errors
    /// If the ending is unknown, the file is read-only or is an input, or as [`write`](Export::write).
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = self.check_output(path)?;
        replace(path, Durability::Cached, |out| self.write(format, out)).map_err(|error| error.in_file(path))
    }

    /// The format of the file at this path, if the export may write there.
    #[doc(hidden)]
    pub fn check_output(&self, path: &Path) -> Result<Format> {
        let format = Format::of_path(path)?;
        if !self.options.force {
            checks::check_not_input(path, &self.inputs).map_err(|error| error.in_file(path))?;
        }
        Ok(format)
    }

    /// Writes it anywhere.
    ///
    /// # Errors
    /// If writing fails, an option is out of range, a [limit](flipcell_core::limits) is passed, a replay diverges, or text
    /// lies outside its [root](Export::root).
    pub fn write(mut self, format: Format, mut out: impl Write) -> Result<()> {
        let options = &self.options;
        checks::check_texts(&self.source.origin(), options.root.as_deref())?;
        if self.is_strict {
            unused::check(options, &self.source, format)?;
        }
        if let (ExportSource::Show(show), Some(fps)) = (&mut self.source, options.fps)
            && show.sheet().is_some_and(|sheet| sheet.is_untimed)
            && RATES.contains(&fps)
        {
            **show = show.clone().speed(fps / UNTIMED_FPS);
        }
        if format == Format::Gif && options.fps.is_some_and(|fps| fps > MOST_GIF_FPS) {
            (self.warn)("a GIF has at most 50 frames a second, so some are dropped; write .webp or .apng for more");
        }
        if format == Format::Wav && options.at.is_some() {
            return Err(Error::invalid("a sound has no still; give it a start and an end instead"));
        }
        let sequence = options.sequence(&self.source, format.is_still(), format.is_picture(), &mut *self.progress)?;
        let written = match format {
            Format::Gif => gif::write(&sequence, options.style(&sequence)?, &mut out),
            Format::Apng => png::write_animated(&sequence, options.style(&sequence)?, &mut out),
            Format::Png => png::write_still(&sequence, options.style(&sequence)?, &mut out),
            Format::Svg => svg::write(&sequence, options.style(&sequence)?, &mut out),
            Format::Html => svg::write_page(&sequence, options.style(&sequence)?, &mut out),
            Format::Cast => cast::write(&sequence, &mut out),
            Format::Json => baked::write(&self.source, options, &sequence, &mut *self.warn, &mut out),
            Format::Module => module::write(&self.source, options, &sequence, &mut *self.warn, &mut out),
            Format::Text => write_text(&sequence.still()?, &mut out),
            Format::Ansi => write_ansi(&sequence.still()?, &mut out),
            Format::WebP => webp::write(&sequence, options.style(&sequence)?, &mut out),
            Format::Mp4 | Format::WebM => {
                let track = || Track::of(&self.source, &sequence);
                video::write(&sequence, track, options.style(&sequence)?, format, options.fps, &mut out)
            }
            Format::Wav => {
                wav::check_length(&sequence)?;
                let track = Track::of(&self.source, &sequence)?;
                let is_silent = track.is_silent();
                track.write(&sequence, &mut out)?;
                if is_silent {
                    (self.warn)("it is silent, since nothing in it asks for a sound");
                }
                Ok(())
            }
        };
        // In SVG the viewer's fonts draw them.
        let is_left_to_viewer = matches!(format, Format::Svg | Format::Html) && !sequence.is_of_pixels;
        let missing: Vec<String> = sequence.missing.take().into_iter().take(MOST_NAMED).collect();
        if written.is_ok() && !missing.is_empty() && !is_left_to_viewer {
            (self.warn)(&format!(
                "the font cannot draw {} in full; use other characters, or write an SVG",
                missing.join(" ")
            ));
        }
        written
    }
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export").field("options", &self.options).finish_non_exhaustive()
    }
}

/// Writes one sprite at its own size to any writer: a PNG for pixels, and plain text for text art.
///
/// # Errors
/// If writing fails.
pub fn write_sprite(sprite: &Sprite, out: &mut dyn Write) -> Result<()> {
    if !sprite.is_text() {
        return png::write_sprite(sprite, out);
    }
    // A sprite is placed by its pivot, so this puts its corner at the stage's.
    let scene = sprite.at(sprite.pivot().unwrap_or_default());
    write_text(&Stage::window().with_extent(sprite.size()).render(scene), out)
}

fn write_text(frame: &Frame, out: &mut dyn Write) -> Result<()> {
    write!(out, "{frame}")?;
    Ok(())
}

fn write_ansi(frame: &Frame, out: &mut dyn Write) -> Result<()> {
    let mut bytes = Vec::new();
    Encoder::new().encode_lines(frame, &mut bytes);
    out.write_all(&bytes)?;
    Ok(())
}

fn unwritable(cause: &dyn fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("it could not be written: {cause}"))
}
