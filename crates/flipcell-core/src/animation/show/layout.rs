//! A show whose stage, and what is on it, depend on the window.

use std::fmt;
use std::sync::Arc;

use super::Show;
use crate::animation::{Animation, Room};
use crate::geom::Size;
use crate::memo::memoized;
use crate::scene::{Scale, Stage, Text};

/// Gives a stage's size in a window. In a window of that very size it must give the same again.
#[derive(Clone)]
pub(super) struct Layouts(Arc<dyn Fn(Size) -> Size + Send + Sync>);

impl Show {
    /// Makes the stage's size depend on the window's. Its animation learns which it has from [`Animation::room`].
    #[doc(hidden)]
    pub fn with_layouts(self, size_in: impl Fn(Size) -> Size + Send + Sync + 'static) -> Self {
        Self { layouts: Some(Layouts(Arc::new(size_in))), ..self }
    }

    /// Its stage in a window of this size. That differs from its [own](Show::stage) if it has a layout that suits better.
    pub fn stage_in(&self, window: Size) -> Stage {
        let Some(Layouts(size_in)) = &self.layouts else { return self.stage };
        let unscaled = |cells: u16, factor: f64| (f64::from(cells) / factor).ceil() as u16;
        let room = match self.stage.scale() {
            Scale::Exact(factor) => Size::new(unscaled(window.cols, factor), unscaled(window.rows, factor)),
            Scale::Shrink | Scale::Fit => window,
        };
        self.stage.with_extent(size_in(room).units())
    }

    /// The window that its own stage just fills, or 80x24 if that is the window.
    pub(crate) fn own_window(&self) -> Size {
        self.stage.size_in(self.stage.size().unwrap_or(Stage::CLASSIC))
    }
}

/// Text by itself is a banner, which is [fitted](Text::fitted) to whatever window it plays in.
impl From<Text> for Show {
    fn from(text: Text) -> Self {
        let own_size = text.size();
        let fitted = Arc::new(memoized(move |room: Size| {
            let fitted = text.fitted(room);
            (fitted.size(), fitted.at_top_left())
        }));
        let picture = {
            let fitted = Arc::clone(&fitted);
            Animation::room().map(move |room: Room| fitted(room.cells).1)
        };
        let stage = Stage::new(own_size.cols, own_size.rows).with_scale(Scale::Exact(1.0));
        Self::new(picture, stage).with_layouts(move |window| fitted(window).0)
    }
}

impl fmt::Debug for Layouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layouts").finish_non_exhaustive()
    }
}
