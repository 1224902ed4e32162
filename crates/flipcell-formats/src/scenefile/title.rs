//! Large letters that are made of text, and the room that a title has.

use flipcell_core::animation::{Animation, Room};
use flipcell_core::geom::{CELL_HEIGHT, Size, Vec2, cell, vec2};
use flipcell_core::limits;
use flipcell_core::memo::memoized;
use flipcell_core::scene::{Text, text};
use flipcell_core::time::Time;

use super::fields::{ANY_NUMBER, Fields, Node};
use super::fitting;
use super::loader::Loader;
use super::text::{Alignment, alignment, cells_of};
use super::values::two;
use crate::import::Font;
use crate::import::font::fitting::Title;
use crate::import::font::with_choices;

/// With any of these, a title's place on the stage is not just its position.
const MOVING_KEYS: [&str; 5] = ["scale", "rotate", "flip", "mask", "in_cells"];
const ENDLESS: Vec2 = vec2(f64::INFINITY, f64::INFINITY);

impl<'a> Loader<'a> {
    /// Large letters, which break at words or take a smaller font if they must.
    pub fn title(
        &mut self,
        name: Node<'a>,
        content: Animation<String>,
        reveal: Animation<f64>,
        fields: Fields<'a>,
    ) -> Option<Animation<Text>> {
        let font = self.font(name)?;
        let at_first = content.at(Time::ZERO);
        self.add_work(name, cells_of(&font.render(&at_first)))?;
        warn_of_lacking(name, &font, &at_first, "stay small");

        let has_size = fitting::key(fields).is_some();
        let room = if has_size { fitting::room(fields) } else { self.room_on_stage(fields).map(|(room, _)| room) };
        let fit = memoized(move |(words, room): (String, Size)| {
            // Unless it has been given a size, rows that fall off the stage may be meant to.
            let whole = Title::new(&font, &words);
            if !has_size && whole.text(1.0).width() <= room.cols.into() { whole } else { font.fit(&words, room) }
        });
        let write = memoized(move |(words, room, share)| {
            let title = fit((words, room));
            // The blank rows under most fonts' letters would push a title off the middle of its box.
            if has_size { without_last_rows(title.text(share), title.text(1.0)) } else { title.text(share) }
        });
        let placed = content.zip(room, |words, room| (words, whole_cells(room)));
        Some(placed.zip(reveal, move |(words, room), share| write((words, room, share))))
    }

    /// The room between a title's position and the edges of what is seen of the stage, in the window's units, and how
    /// much the stage is scaled. It has no end for a title that may be meant to pass those edges, as a marquee is.
    pub fn room_on_stage(&self, fields: Fields<'a>) -> Animation<(Vec2, f64)> {
        let is_pinned = fields.get("pinned").is_some();
        let is_layer = self.depth == 1 && (is_pinned || self.camera.is_none());
        let stays = is_layer && MOVING_KEYS.iter().all(|key| fields.get(key).is_none());
        let Some(position) = fixed_position(fields).filter(|_| stays) else { return Animation::still((ENDLESS, 1.0)) };
        let align = alignment(fields);
        position.zip(Animation::room(), move |position, Room { factor, cells, .. }| {
            let visible = cells.units();
            if is_pinned {
                return (visible - vec2(position.x.abs(), position.y.abs()), 1.0);
            }
            let before = position * factor;
            let after = visible - before;
            let across = match align {
                Alignment::Left => after.x,
                Alignment::Center => 2.0 * before.x.min(after.x),
                Alignment::Right => before.x,
            };
            let is_on_stage = before.x >= 0.0 && after.x >= 0.0 && across >= 1.0;
            (if is_on_stage { vec2(across, after.y) } else { ENDLESS }, factor)
        })
    }

    pub fn font(&self, node: Node<'a>) -> Option<Font> {
        let name = node.string()?;
        if name == "standard" {
            return Some(Font::standard());
        }
        let bytes = self.reading.bytes(&self.folder.join(name), limits::FONT_BYTES);
        // A file comes first, since scene files have long been free to call one by any other name.
        node.check(match (bytes, Font::named(name)) {
            (Err(_), Some(own)) => Ok(own),
            (Err(error), None) => Err(with_choices(error)),
            (Ok(bytes), _) => Font::from_bytes(&bytes),
        })
    }
}

/// A part of a title without the rows that are blank at the foot of the whole.
fn without_last_rows(part: Text, whole: Text) -> Text {
    let rows = whole.as_str().trim_end().lines().count();
    if rows == whole.height() as usize {
        part
    } else {
        text(String::from_iter(part.as_str().split_inclusive('\n').take(rows))).see_through()
    }
}

/// Where something is, unless that changes with time.
fn fixed_position(fields: Fields<'_>) -> Option<Animation<Vec2>> {
    let pair = |node: Node<'_>| {
        (node.is_array() && node.one_or_more().len() == 2).then(|| two(node, "a point", ANY_NUMBER))?
    };
    let position = match (fields.get("at"), fields.get("cell")) {
        (Some(at), _) => pair(at)?,
        (None, Some(place)) => pair(place)?.map(|place| cell(place.x, place.y)),
        (None, None) => Animation::still(Vec2::ZERO),
    };
    position.next_change(Time::ZERO).is_none().then_some(position)
}

/// The cells that lie wholly within so many units.
pub fn whole_cells(units: Vec2) -> Size {
    /// Keeps a size that is whole but for rounding from losing a cell.
    const SLACK: f64 = 1e-9;
    Size::new((units.x + SLACK) as u16, (units.y / CELL_HEIGHT + SLACK) as u16)
}

/// `fate` is what becomes of the letters that the font lacks.
pub fn warn_of_lacking(name: Node<'_>, font: &Font, title: &str, fate: &str) {
    const MOST_NAMED: usize = 40;
    let lacking: String = font.lacking(title).chars().take(MOST_NAMED).collect();
    if !lacking.is_empty() {
        name.warn(format!("this font has no letters for {lacking:?}, which {fate}; use another, or none"));
    }
}
