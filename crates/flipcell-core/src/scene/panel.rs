//! Boxes of a given size.

use super::{Anchor, Border, Scene, Text, group, text};
use crate::color::Color;
use crate::geom::{Number, Size, Vec2, cell};
use crate::limits;
use crate::shape::rect;

/// The border takes a cell on each side.
const BOTH_BORDERS: u16 = 2;
/// The title starts after the corner and one piece of the line, and has a space on each side.
const TITLE_COL: u16 = 2;

/// A box of a given size, with a border and a title, not yet placed. It converts into a [`Scene`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Panel {
    size: Size,
    title: Option<Text>,
    border: Border,
    color: Color,
    background: Color,
    content: Scene,
}

/// A panel of so many columns and rows, its border included. It hides any text that is beneath it.
///
/// ```
/// use flipcell::prelude::*;
///
/// let bag = panel(12, 4).title("Bag").content(text("a long sword\n2 apples\na map"));
/// let expected = "╭─ Bag ────╮\n│a long swo│\n│2 apples  │\n╰──────────╯\n";
/// assert_eq!(Stage::new(12, 4).render(bag).to_string(), expected);
/// ```
pub fn panel(cols: impl Number, rows: impl Number) -> Panel {
    let side = |length: f64| (length as u16).max(BOTH_BORDERS);
    Panel {
        size: Size::new(side(cols.to_f64()), side(rows.to_f64())).min(limits::STAGE),
        title: None,
        border: Border::Round,
        color: Color::DEFAULT,
        background: Color::TRANSPARENT,
        content: Scene::EMPTY,
    }
}

impl Panel {
    /// Sets the title, which stands in the top border. One that is too long is shortened.
    pub fn title(self, title: impl Into<Text>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the kind of border. The default has round corners.
    pub fn border(self, border: Border) -> Self {
        Self { border, ..self }
    }

    /// Sets the colour of the border, and of a title that has none of its own.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the background. Without one, it stands on the average of what is beneath it.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Sets what is drawn inside. Its origin is the first cell within the border, and whatever does not fit is cut off.
    pub fn content(self, content: impl Into<Scene>) -> Self {
        Self { content: content.into(), ..self }
    }

    /// The size of what is within the border, for wrapping text or rendering a [`Log`](super::Log).
    pub fn inner_size(&self) -> Size {
        Size::new(self.size.cols - BOTH_BORDERS, self.size.rows - BOTH_BORDERS)
    }

    /// The panel as a scene, with its top left corner at `position`. That is in units; [`cell`] gives those of a cell.
    pub fn at(self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }

    /// The panel as a [pinned](Scene::pinned) scene.
    pub fn pinned(self, anchor: Anchor) -> Scene {
        Scene::from(self).pinned(anchor)
    }

    fn title_line(&self) -> Option<Scene> {
        let room = self.size.cols.checked_sub(2 * (TITLE_COL + 1)).filter(|&room| room > 0)?;
        let title = self.title.clone().filter(|title| !title.as_str().is_empty())?;
        let line = text(" ") + title.wrapped(room).shortened(1) + " ";
        Some(line.color(self.color).background(self.background).at(cell(TITLE_COL, 0)))
    }
}

impl From<Panel> for Scene {
    fn from(panel: Panel) -> Self {
        let inner = panel.inner_size();
        let frame = panel.border.draw(inner.cols.into(), inner.rows.into(), panel.color, panel.background);
        let title = panel.title_line();
        let room = inner.units();
        let content = group([panel.content]).mask(rect(room.x, room.y)).at(cell(1, 1));
        group([frame, title.into(), content])
    }
}
