//! Turns a source and its options into a film.

use std::ops::RangeInclusive;

use super::Background;
use super::film::{Camera, Film};
use super::look::Look;
use super::source::{Setup, ShowCamera, Source};
use crate::animation::Show;
use crate::color::{ColorDepth, Theme};
use crate::error::{Error, Result};
use crate::frame::Mode;
use crate::geom::Size;
use crate::limits;
use crate::render::Canvas;
use crate::scene::{Scale, Stage};
use crate::time::{Time, millis};

/// A cell's width and height in pixels: those of the font's usual size.
const USUAL_CELL: (u16, u16) = (8, 16);
const CELL_SIDES: RangeInclusive<u16> = 1..=256;
const USUAL_FPS: f64 = 30.0;
const FPS: RangeInclusive<f64> = 0.01..=1000.0;
/// How long a still lasts in a format that moves.
const STILL_DURATION: Time = millis(100);

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub size: Option<Size>,
    pub scale: Option<Scale>,
    pub mode: Option<Mode>,
    pub fps: Option<f64>,
    pub at: Option<Time>,
    pub from: Option<Time>,
    pub to: Option<Time>,
    pub cell: Option<(u16, u16)>,
    pub background: Background,
    pub color: ColorDepth,
    pub looped: bool,
}

impl Options {
    fn theme(&self) -> Theme {
        if self.background == Background::Light { Theme::Light } else { Theme::Dark }
    }

    pub fn look(&self, size: Size) -> Result<Look> {
        let (width, height) = self.cell.unwrap_or(USUAL_CELL);
        if !CELL_SIDES.contains(&width) || !CELL_SIDES.contains(&height) {
            let (least, most) = CELL_SIDES.into_inner();
            let message = format!("a cell of {width}x{height} pixels is outside the limit of {least} to {most} a side");
            return Err(Error::invalid(message));
        }
        let transparent = self.background == Background::Transparent;
        let look = Look { cell_width: width.into(), cell_height: height.into(), theme: self.theme(), transparent };
        let (width, height) = look.pixels(size);
        limits::check_image(width as u64, height as u64)?;
        Ok(look)
    }

    /// The stage as it is exported, and the size of the frames.
    fn layout(&self, stage: Stage) -> (Stage, Size) {
        let scale = self.scale.unwrap_or(match stage.scale() {
            exact @ Scale::Exact(_) => exact,
            _ if self.size.is_some() => Scale::Fit,
            _ => Scale::Shrink,
        });
        let is_image = stage.scale() == Scale::Fit || self.scale == Some(Scale::Fit);
        let room = stage.size().filter(|_| !is_image).unwrap_or(Stage::CLASSIC);
        let stage = stage.with_scale(scale).with_mode(self.mode.unwrap_or(stage.mode()));
        (stage, self.size.unwrap_or_else(|| stage.size_in(room)))
    }

    pub fn film<'f>(
        self,
        source: &'f Source<'_>,
        is_still: bool,
        progress: &'f mut dyn FnMut(f64) -> bool,
    ) -> Result<Film<'f>> {
        let fps = self.fps.unwrap_or(USUAL_FPS);
        if !FPS.contains(&fps) {
            let (least, most) = FPS.into_inner();
            return Err(Error::invalid(format!("{fps} frames a second is outside the limit of {least} to {most}")));
        }
        let mut film = match source {
            Source::Show(show) => self.film_of_show(show, fps, progress),
            Source::Session { camera, size, duration } => {
                let setup = Setup { size: self.size.unwrap_or(*size), theme: self.theme(), mode: self.mode };
                Film::new(setup.size, *duration, fps, progress, move || camera(&setup))
            }
        };
        limits::check_art(film.size.cols.into(), film.size.rows.into())?;
        if film.size.area() == 0 {
            return Err(Error::invalid(format!("a size of {} has no cells", film.size)));
        }
        film.depth = self.color;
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
                "there is nothing from {start} to the end at {end}; start earlier, or end later"
            )));
        }
        let count = (end - start).count(film.period.unwrap_or(Time::MAX));
        limits::check_or(count, limits::FRAMES, "frames", "export a part of it, or fewer frames a second")?;
        let duration = if end == start { STILL_DURATION } else { end - start };
        Ok(Film { start, duration, ..film })
    }

    fn is_part(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    fn film_of_show<'f>(self, show: &Show, fps: f64, progress: &'f mut dyn FnMut(f64) -> bool) -> Film<'f> {
        let (stage, size) = self.layout(show.stage());
        let (mut plays, mut animation) = show.plays();
        if self.is_part() || self.at.is_some() {
            // Times count through all the plays, so the repeats are written out.
            animation = show.animation();
            plays = plays.and(Some(1));
        }
        let duration = animation.duration();
        let is_framed = animation.is_framed();
        let last_moment = (plays == Some(1) && self.to.is_none()).then(|| animation.last_moment());
        let camera = move || -> Box<dyn Camera> {
            let mut canvas = Canvas::new();
            canvas.set_theme(self.theme());
            Box::new(ShowCamera { animation: animation.clone(), stage, size, canvas })
        };
        let film = Film::new(size, duration, fps, progress, camera);
        let period = if is_framed { None } else { film.period };
        Film { plays, last_moment, period, ..film }
    }
}
