//! Text that adapts to the room that it has.

use std::fmt;
use std::sync::Arc;

use super::Text;
use crate::geom::Size;
use crate::limits;
use crate::scene::{Paint, Scene, Stop};

/// Gives the characters of large text, for a room of so many cells.
#[derive(Clone)]
pub(super) struct Refit(Arc<dyn Fn(Size) -> String + Send + Sync>);

impl Text {
    /// Colours it with a gradient from its left edge to its right one, however wide it is.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let title = text("abc").gradient([Color::hex(0xff0000), Color::hex(0x0000ff)]);
    /// assert_eq!(Stage::new(3, 1).render(title).get(2, 0).unwrap().fg(), Color::hex(0x0000ff));
    /// ```
    pub fn gradient(self, stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
        let stops: Vec<Stop> = stops.into_iter().map(Into::into).collect();
        // From the middle of the first column to that of the last.
        let end = f64::from(self.width().max(2)) - 0.5;
        let painted = self.color(Paint::linear((0.5, 0.0), (end, 0.0), stops.iter().copied()));
        Self { gradient: Some(stops), ..painted }
    }

    /// The text as it best fits in so many cells.
    ///
    /// Large letters from a font break at words, then take a smaller font, and then become plain letters. One line of
    /// plain text wraps. Several lines may be art, and so are left as they are.
    pub fn fitted(&self, room: Size) -> Self {
        let fitted = match &self.refit {
            Some(Refit(refit)) => Self { content: refit(room), ..self.clone() },
            None if self.height() == 1 && self.width() > room.cols.into() => self.clone().wrapped(room.cols),
            None => return self.clone(),
        };
        match self.gradient.clone() {
            Some(stops) => fitted.gradient(stops),
            None => fitted,
        }
    }

    /// Says what its characters are in another room. That holds until they are changed.
    #[doc(hidden)]
    pub fn with_refit(self, refit: impl Fn(Size) -> String + Send + Sync + 'static) -> Self {
        Self { refit: Some(Refit(Arc::new(refit))), ..self }
    }

    /// The cells that it takes, as far as a stage can hold them.
    pub(crate) fn size(&self) -> Size {
        Size::new(self.width().min(limits::STAGE.cols.into()) as u16, self.height() as u16)
    }

    /// The text as a scene that starts at the origin, however it is aligned.
    pub(crate) fn at_top_left(&self) -> Scene {
        self.to_sprite().into()
    }
}

impl fmt::Debug for Refit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Refit").finish_non_exhaustive()
    }
}
