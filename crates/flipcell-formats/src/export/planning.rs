//! Turns a source and its options into a film.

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
use super::film::{Film, FrameSource};
use super::look::Look;
use super::options::{Background, ExportOptions};
use super::raster_as_frame::RasterAsFrame;
use super::source::{ExportSource, Setup, ShowFrames};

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

    fn look_of(&self, cell: CellSize) -> Look {
        let transparent = self.background == Some(Background::Transparent);
        Look { cell_width: cell.width.into(), cell_height: cell.height.into(), shades: self.shades(), transparent }
    }

    pub(super) fn look(&self, film: &Film<'_>) -> Result<Look> {
        let look = self.look_of(if film.is_of_pixels { CellSize::nearest(1, 1) } else { self.cell()? });
        let (width, height) = look.pixels(film.size);
        limits::check_image(width as u64, height as u64)?;
        Ok(look)
    }

    /// There is no terminal to choose for, so only a plain yes means pixels.
    fn medium(&self, source: &ExportSource<'_>, is_picture: bool) -> Result<Medium> {
        let wish = self.graphics.filter(|&wish| wish != Graphics::Auto).unwrap_or(source.graphics());
        let allows_pixels = is_picture && self.mode.is_none();
        if matches!(wish, Graphics::Auto | Graphics::Off) || !allows_pixels {
            return Ok(Medium { dither: self.dither.then_some(self.depth()), ..Medium::default() });
        }
        if self.depth() != ColorDepth::TrueColor {
            return Err(Error::invalid("real pixels have all their colours; ask for those, or for fewer colours"));
        }
        Ok(Medium::of_pixels(self.cell()?))
    }

    /// The size of a film's frames, and what makes them of pixels if they are. An image is cut to its own edges.
    fn framing(&self, viewport: Viewport) -> Result<(Size, Option<Look>)> {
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

    pub(super) fn film<'f>(
        &self,
        source: &'f ExportSource<'_>,
        is_still: bool,
        is_picture: bool,
        progress: &'f mut dyn FnMut(f64) -> bool,
    ) -> Result<Film<'f>> {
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
        let mut film = match source {
            ExportSource::Show(show) => self.film_of_show(show, medium, missing, fps, progress)?,
            ExportSource::Session { frame_source, size, least_size, duration, .. } => {
                let window = self.size.unwrap_or(*size);
                if !window.holds(*least_size) {
                    let message =
                        format!("the game cannot be shown in {window} cells; give a --size of {least_size} or more");
                    return Err(Error::invalid(message));
                }
                let (size, look) = self.framing(Viewport::new(Stage::window(), window, medium, || true))?;
                let mode = self.mode;
                let film = Film::new(size, *duration, fps, progress, move |shades| {
                    let raster_as_frame = look.map(|look| RasterAsFrame::new(Look { shades, ..look }, size, &missing));
                    frame_source(Setup { size: window, shades, mode, medium, raster_as_frame })
                });
                Film { window, ..film }
            }
        };
        film.missing = shared;
        film.shades.set(self.shades());
        film.is_of_pixels = medium.in_pixels;
        if film.size.area() == 0 {
            return Err(Error::invalid(format!("a size of {} has no cells", film.size)));
        }
        film.depth = self.depth();
        if self.looped {
            film.plays = None;
        }
        if is_still || self.at.is_some() {
            let start = self.at.or(self.from).unwrap_or(source.still());
            return Ok(Film { start, duration: STILL_DURATION, period: Some(Time::MAX), plays: Some(1), ..film });
        }
        self.trim(film)
    }

    /// The part of the film between `from` and `to`.
    fn trim<'f>(&self, film: Film<'f>) -> Result<Film<'f>> {
        let start = self.from.unwrap_or_default();
        let end = self.to.unwrap_or(film.duration);
        if self.is_part() && end <= start {
            return Err(Error::invalid(format!(
                "there is nothing from {start} to the end at {end}; give an earlier --from, or a later --to"
            )));
        }
        let count = (end - start).count(film.period.unwrap_or(Time::MAX));
        limits::check_or(count, limits::FRAMES, "frames", "export a part of it, or fewer frames a second")?;
        let duration = if end == start { STILL_DURATION } else { end - start };
        Ok(Film { start, duration, ..film })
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
    ) -> Result<Film<'f>> {
        let viewport =
            show.print_viewport(PrintOptions { size: self.size, scale: self.scale, mode: self.mode }, medium);
        let (size, look) = self.framing(viewport)?;
        let (mut plays, mut pass) = show.repeated_pass();
        if !self.is_whole() {
            // Times count through all the plays, so the repeats are written out.
            pass = show.clone();
            plays = plays.and(Some(1));
        }
        let instance = ShowInstance::new(pass);
        let animation = instance.animation();
        let duration = animation.duration();
        let is_untimed = show.sheet().is_some_and(|sheet| sheet.is_untimed);
        let keeps_own_frames = animation.is_framed() && (self.fps.is_none() || is_untimed);
        let last_moment = (plays == Some(1) && self.to.is_none()).then(|| animation.last_moment());
        let frame_source = move |shades| -> Box<dyn FrameSource> {
            let mut canvas = Canvas::new();
            canvas.set_shades(shades);
            let raster_as_frame = look.map(|look| RasterAsFrame::new(Look { shades, ..look }, size, &missing));
            Box::new(ShowFrames { instance: instance.clone(), viewport, canvas, raster_as_frame })
        };
        let film = Film::new(size, duration, fps, progress, frame_source);
        let period = if keeps_own_frames { None } else { film.period };
        Ok(Film { plays, last_moment, period, ..film })
    }
}
