//! Turns a source and its options into a film.

use super::Background;
use super::film::{Camera, Film};
use super::raster::Look;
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
        let (width, height) = self.cell.unwrap_or((8, 16));
        if !(1..=256).contains(&width) || !(1..=256).contains(&height) {
            return Err(Error::invalid(format!(
                "a cell of {width}x{height} pixels is outside the limit of 1 to 256 a side"
            )));
        }
        let transparent = self.background == Background::Transparent;
        let look = Look { cell_width: width.into(), cell_height: height.into(), theme: self.theme(), transparent };
        let (width, height) = look.pixels(size);
        limits::check_image(width as u64, height as u64).map(|()| look)
    }

    /// The stage as it is exported, and the size of the frames.
    fn layout(&self, stage: Stage) -> (Stage, Size) {
        let scale = match (self.scale, self.size, stage.scale()) {
            (Some(scale), ..) | (_, _, scale @ Scale::Exact(_)) => scale,
            (_, Some(_), _) => Scale::Fit,
            _ => Scale::Shrink,
        };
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
        let fps = self.fps.unwrap_or(30.0);
        if !(0.01..=1000.0).contains(&fps) {
            return Err(Error::invalid(format!("{fps} frames a second is outside the limit of 0.01 to 1000")));
        }
        let (mut film, still) = match source {
            Source::Show(show) => (self.film_of_show(show, fps, progress), show.still()),
            Source::Session { camera, size, duration } => {
                let setup = Setup { size: self.size.unwrap_or(*size), theme: self.theme(), mode: self.mode };
                (Film::new(setup.size, *duration, fps, progress, move || camera(&setup)), Time::ZERO)
            }
        };
        limits::check_stage(film.size.cols.into(), film.size.rows.into())?;
        if film.size.area() == 0 {
            return Err(Error::invalid(format!("a size of {} has no cells", film.size)));
        }
        (film.depth, film.plays) = (self.color, film.plays.filter(|_| !self.looped));
        if let Some(time) = self.at.or(self.from.filter(|_| is_still)).or(is_still.then_some(still)) {
            return Ok(Film { start: time, duration: millis(100), period: Some(Time::MAX), plays: Some(1), ..film });
        }
        let (start, end) = (self.from.unwrap_or_default(), self.to.unwrap_or(film.duration));
        if self.is_part() && end <= start {
            return Err(Error::invalid(format!(
                "there is nothing from {start} to the end at {end}; start earlier, or end later"
            )));
        }
        let count = (end - start).count(film.period.unwrap_or(Time::MAX));
        limits::check_or(count, limits::FRAMES, "frames", "export a part of it, or fewer frames a second")?;
        Ok(Film { start, duration: if end == start { millis(100) } else { end - start }, ..film })
    }

    fn is_part(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    fn film_of_show<'f>(self, show: &Show, fps: f64, progress: &'f mut dyn FnMut(f64) -> bool) -> Film<'f> {
        let ((stage, size), (plays, pass)) = (self.layout(show.stage()), show.plays());
        let (plays, animation) =
            if self.is_part() || self.at.is_some() { (plays.map(|_| 1), show.animation()) } else { (plays, pass) };
        let (duration, framed) = (animation.duration(), animation.is_framed());
        let last_moment = (plays == Some(1) && self.to.is_none()).then(|| animation.last_moment());
        let camera = move || -> Box<dyn Camera> {
            let mut canvas = Canvas::new();
            canvas.set_theme(self.theme());
            Box::new(ShowCamera { animation: animation.clone(), stage, size, canvas })
        };
        let film = Film::new(size, duration, fps, progress, camera);
        Film { plays, last_moment, period: film.period.filter(|_| !framed), ..film }
    }
}
