//! Turns a source and its options into a sequence.

use flipcell_core::animation::Show;
use flipcell_core::animation::instance::ShowInstance;
use flipcell_core::color::{Color, ColorDepth, OPAQUE, Shades, Theme};
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::raster::CellSize;
use flipcell_core::geom::{CELL_HEIGHT, Size};
use flipcell_core::limits;
use flipcell_core::options::RATES;
use flipcell_core::render::Canvas;
use flipcell_core::render::print::PrintOptions;
use flipcell_core::scene::{Graphics, Medium, Stage, Viewport};
use flipcell_core::time::{Time, millis};

use super::cell_rasterizer::MissingGlyphs;
use super::options::{Background, ExportOptions};
use super::raster_as_frame::RasterAsFrame;
use super::sequence::{FrameSequence, FrameSource};
use super::source::{ExportSource, Setup, ShowFrames};
use super::style::ExportStyle;

/// A cell's width and height in pixels: those of the font's usual size.
const USUAL_CELL: Size = Size::new(8, 16);
const USUAL_FPS: f64 = 30.0;
/// How long a still lasts in a format that moves.
const STILL_DURATION: Time = millis(100);

impl ExportOptions {
    pub(super) fn depth(&self) -> ColorDepth {
        self.color.unwrap_or_default()
    }

    fn shades(&self) -> Shades {
        match self.background.unwrap_or_default() {
            Background::Color(color) => Shades { background: color.resolved(Theme::Dark), ..Theme::of(color).into() },
            Background::Light => Theme::Light.into(),
            Background::Dark | Background::Transparent => Theme::Dark.into(),
        }
    }

    fn cell(&self) -> Result<CellSize> {
        let Size { cols: width, rows: height } = self.cell.unwrap_or(USUAL_CELL);
        CellSize::new(width, height).ok_or_else(|| {
            let most = CellSize::LONGEST_SIDE;
            Error::invalid(format!("a cell of {width}x{height} pixels is outside the limit of 1 to {most} a side"))
        })
    }

    fn look_of(&self, cell: CellSize) -> ExportStyle {
        let transparent = self.background == Some(Background::Transparent);
        ExportStyle {
            cell_width: cell.width.into(),
            cell_height: cell.height.into(),
            shades: self.shades(),
            transparent,
        }
    }

    pub(super) fn style(&self, sequence: &FrameSequence<'_>) -> Result<ExportStyle> {
        let style = self.look_of(if sequence.is_of_pixels { CellSize::nearest(1, 1) } else { self.cell()? });
        let (width, height) = style.pixels(sequence.size);
        limits::check_image(width as u64, height as u64)?;
        Ok(style)
    }

    /// There is no terminal to choose for, so only a plain yes means pixels.
    fn medium(&self, source: &ExportSource<'_>, is_picture: bool) -> Result<Medium> {
        let wish = self.graphics.filter(|&wish| wish != Graphics::Auto).unwrap_or(source.graphics());
        let allows_pixels = is_picture && self.mode.is_none();
        if matches!(wish, Graphics::Auto | Graphics::Off) || !allows_pixels {
            let dither = self.dither.then_some(self.depth());
            return Ok(Medium { dither, is_colorless: self.depth() == ColorDepth::None, ..Medium::default() });
        }
        if self.depth() != ColorDepth::TrueColor {
            return Err(Error::invalid("real pixels have all their colours; ask for those, or for fewer colours"));
        }
        Ok(Medium::of_pixels(self.cell()?))
    }

    /// The size of a sequence's frames, and what makes them of pixels if they are. An image is cut to its own edges.
    fn framing(&self, viewport: Viewport) -> Result<(Size, Option<ExportStyle>)> {
        let window = viewport.window;
        let Some(cell) = viewport.medium.cell else {
            limits::check_art(window.cols.into(), window.rows.into())?;
            return Ok((window, None));
        };
        let is_cut = self.size.is_none() && viewport.stage.picture_frames.is_some();
        let units = if is_cut { viewport.units() } else { window.units() };
        let width = (units.x * f64::from(cell.width)).round() as u64;
        let height = (units.y / CELL_HEIGHT * f64::from(cell.height)).round() as u64;
        limits::check_image(width, height)?;
        limits::check_or(width * height, limits::EXPORTED_PIXELS, "pixels", "give it a size in cells")?;
        Ok((Size::new(width as u16, height as u16), Some(self.look_of(cell))))
    }

    pub(super) fn sequence<'f>(
        &self,
        source: &'f ExportSource<'_>,
        is_still: bool,
        is_picture: bool,
        progress: &'f mut dyn FnMut(f64) -> bool,
    ) -> Result<FrameSequence<'f>> {
        let fps = self.fps.unwrap_or(USUAL_FPS);
        if !RATES.contains(&fps) {
            let (least, most) = RATES.into_inner();
            return Err(Error::invalid(format!("{fps} frames a second is outside the limit of {least} to {most}")));
        }
        let medium = self.medium(source, is_picture)?;
        if let Some(Background::Color(color)) = self.background
            && (color.alpha() < OPAQUE || color == Color::DEFAULT)
        {
            return Err(Error::invalid("a background is an opaque colour, or wholly transparent"));
        }
        let shared = MissingGlyphs::default();
        let missing = shared.clone();
        let mut sequence = match source {
            ExportSource::Show(show) if is_still && self.at.or(self.from).is_none() => {
                self.film_of_show(&show.clone().for_still(), medium, missing, fps, progress)?
            }
            ExportSource::Show(show) => self.film_of_show(show, medium, missing, fps, progress)?,
            ExportSource::Session { frame_source, size, least_size, duration, .. } => {
                let window = self.size.unwrap_or(*size);
                if !window.holds(*least_size) {
                    let message =
                        format!("the game cannot be shown in {window} cells; give a --size of {least_size} or more");
                    return Err(Error::invalid(message));
                }
                let (size, style) = self.framing(Viewport::new(Stage::window(), window, medium, || true))?;
                let mode = self.mode;
                let sequence = FrameSequence::new(size, *duration, fps, progress, move |shades| {
                    let raster_as_frame =
                        style.map(|look| RasterAsFrame::new(ExportStyle { shades, ..look }, size, &missing));
                    frame_source(Setup { size: window, shades, mode, medium, raster_as_frame })
                });
                FrameSequence { window, ..sequence }
            }
        };
        sequence.missing = shared;
        sequence.shades.set(self.shades());
        sequence.is_of_pixels = medium.in_pixels;
        if sequence.size.area() == 0 {
            return Err(Error::invalid(format!("a size of {} has no cells", sequence.size)));
        }
        sequence.depth = self.depth();
        if self.looped {
            sequence.plays = None;
        }
        if is_still || self.at.is_some() {
            let start = self.at.or(self.from).unwrap_or_else(|| source.still());
            check_not_passed(start, source)?;
            return Ok(FrameSequence {
                start,
                duration: STILL_DURATION,
                period: Some(Time::MAX),
                plays: Some(1),
                ..sequence
            });
        }
        self.trim(sequence, source)
    }

    /// The part of the sequence between `from` and `to`.
    fn trim<'f>(&self, sequence: FrameSequence<'f>, source: &ExportSource<'_>) -> Result<FrameSequence<'f>> {
        let start = self.from.unwrap_or(source.earliest());
        check_not_passed(start, source)?;
        let end = match self.to.unwrap_or(sequence.duration) {
            // A film with no length is one picture, of the source as it stands.
            end if end <= Time::ZERO => source.earliest(),
            end if end <= source.earliest() => return Err(already_played(source)),
            end => end,
        };
        if self.is_part() && end <= start {
            return Err(Error::invalid(format!(
                "there is nothing from {start} to the end at {end}; give an earlier --from, or a later --to"
            )));
        }
        let count = (end - start).count(sequence.period.unwrap_or(Time::MAX));
        limits::check_or(count, limits::FRAMES, "frames", "export a part of it, or fewer frames a second")?;
        let duration = if end == start { STILL_DURATION } else { end - start };
        Ok(FrameSequence { start, duration, ..sequence })
    }

    /// Whether no moment and no part has been picked.
    pub(super) fn is_whole(&self) -> bool {
        !self.is_part() && self.at.is_none()
    }

    fn is_part(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    fn film_of_show<'f>(
        &self,
        show: &Show,
        medium: Medium,
        missing: MissingGlyphs,
        fps: f64,
        progress: &'f mut dyn FnMut(f64) -> bool,
    ) -> Result<FrameSequence<'f>> {
        let options = PrintOptions { size: self.size, scale: self.scale, mode: self.mode };
        let viewport = show.print_viewport(options, medium);
        let show = show.for_print(options);
        let (size, style) = self.framing(viewport)?;
        let (mut plays, mut pass) = show.repeated_pass();
        if !self.is_whole() {
            // Times count through all the plays, so the repeats are written out.
            pass = show.clone();
            plays = plays.and(Some(1));
        }
        let mut instance = ShowInstance::new(pass);
        instance.set_window(viewport.window);
        let animation = instance.animation();
        let duration = animation.duration();
        let is_untimed = show.sheet().is_some_and(|sheet| sheet.is_untimed);
        let keeps_own_frames = animation.is_framed() && (self.fps.is_none() || is_untimed);
        let last_moment = (plays == Some(1) && self.to.is_none()).then(|| animation.last_moment());
        let frame_source = move |shades| -> Box<dyn FrameSource> {
            let mut canvas = Canvas::new();
            canvas.set_shades(shades);
            let raster_as_frame = style.map(|look| RasterAsFrame::new(ExportStyle { shades, ..look }, size, &missing));
            Box::new(ShowFrames { instance: instance.clone(), viewport, canvas, raster_as_frame })
        };
        let sequence = FrameSequence::new(size, duration, fps, progress, frame_source);
        let period = if keeps_own_frames { None } else { sequence.period };
        Ok(FrameSequence { plays, last_moment, period, ..sequence })
    }
}

fn check_not_passed(moment: Time, source: &ExportSource<'_>) -> Result<()> {
    if moment < source.earliest() { Err(already_played(source)) } else { Ok(()) }
}

/// A session cannot go back, so each earlier frame would be the same picture.
fn already_played(source: &ExportSource<'_>) -> Error {
    let advice = "to film what was played, record it and export a Session::replay";
    Error::invalid(format!("the session has run to {} already; {advice}", source.earliest()))
}
