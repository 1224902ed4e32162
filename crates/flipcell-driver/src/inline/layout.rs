//! Lays out the live region: the picture, its message, and the host's own lines.

use flipcell_core::frame::raster::CellSize;
use flipcell_core::frame::styled::StyledLine;
use flipcell_core::frame::{Cell, Frame};
use flipcell_core::geom::Size;
use flipcell_core::scene::{Scale, Stage, Viewport};
use flipcell_game::Event;

use super::{InlineDriver, Placement};
use crate::picture::InlinePicture;
use crate::settings::MediumChoice;
use crate::{HAS_PIXELS, Settings};

/// A message goes below the picture unless it, or this many columns of it, fit beside it.
const LEAST_MESSAGE_ROOM: usize = 24;
/// A sprite keeps its size up to this many rows, which is 32 pixels.
const TALLEST_SPRITE: u16 = 16;
/// What is too tall to keep its size gets a third of the window, but no fewer rows than this and no more than that.
const FEWEST_MODEST_ROWS: u16 = 6;
const MOST_MODEST_ROWS: u16 = 12;

/// The rows that a show on this stage may take, unless only the window limits it.
pub(crate) fn most_rows(stage: Stage, settings: &Settings, window: Size) -> Option<u16> {
    let tallest = match stage.scale() {
        Scale::Fit => TALLEST_SPRITE,
        Scale::Shrink => Stage::CLASSIC.rows,
        _ => u16::MAX,
    };
    let keeps_its_size = stage.size().is_some_and(|size| size.rows <= tallest);
    let modest = (window.rows / 3).clamp(FEWEST_MODEST_ROWS, MOST_MODEST_ROWS);
    settings.rows.or((!keeps_its_size).then_some(modest))
}

/// In pixels, a picture may take a few rows more than is modest if that spares it shrinking.
pub(super) fn for_pixels(stage: Stage, modest: u16, cell: CellSize, room: Size) -> u16 {
    let own = stage.size().map_or(0, |size| (size.units().y / f64::from(cell.height)).ceil() as u16);
    if own <= TALLEST_SPRITE.min(room.rows.div_ceil(2) + 1) { modest.max(own) } else { modest }
}

#[derive(Debug, Default)]
pub(super) struct Captions {
    pub message: Vec<StyledLine>,
    pub footer: Vec<StyledLine>,
}

/// Where everything goes.
#[derive(Default)]
pub(super) struct Layout {
    pub whole: Size,
    pub picture: Size,
    pub choice: MediumChoice,
    pub message_col: u16,
    pub message_row: u16,
    pub footer_row: u16,
}

impl Captions {
    /// The picture gives way to the words, down to one row. Words that still do not fit are cut at the end.
    pub fn lay_out(&self, room: Size, most_rows: Option<u16>, viewport_in: impl Fn(Size) -> Viewport) -> Layout {
        let footer_rows = (self.footer.len() as u16).min(room.rows - 1);
        let footer_room = room.rows - footer_rows;
        let picture_in = |rows: u16| {
            let room = Size::new(room.cols, rows.min(most_rows.unwrap_or(u16::MAX)));
            viewport_in(room).visible_size()
        };
        let mut picture = picture_in(footer_room);

        let widest = self.message.iter().map(|line| line.width + 1).max().unwrap_or(0);
        let fits_beside = usize::from(room.cols - picture.cols) >= widest.min(LEAST_MESSAGE_ROOM);
        let message_rows = (self.message.len() as u16).min(footer_room);
        if fits_beside || footer_room == 1 {
            let footer_row = picture.rows.max(message_rows).max(1);
            let message_row = (footer_row - message_rows).div_ceil(2);
            let whole = Size::new(room.cols, footer_row + footer_rows);
            return Layout {
                whole,
                picture,
                message_col: picture.cols + 1,
                message_row,
                footer_row,
                ..Layout::default()
            };
        }
        let message_rows = message_rows.min(footer_room - 1);
        picture = picture_in(footer_room - message_rows);
        let footer_row = picture.rows + message_rows;
        let whole = Size::new(room.cols, footer_row + footer_rows);
        Layout { whole, picture, message_col: 0, message_row: picture.rows, footer_row, ..Layout::default() }
    }

    pub fn compose(&self, picture: &Frame, layout: &Layout) -> Frame {
        let mut frame = Frame::new(layout.whole.cols, layout.whole.rows);
        frame.paper = picture.paper;
        for (line, row) in frame.cells.chunks_exact_mut(layout.whole.cols.into()).zip(picture.rows()) {
            // Empty pixels must not be written as spaces, which a narrower window would wrap.
            for (place, &cell) in line.iter_mut().zip(row).filter(|&(_, &cell)| Cell(cell) != Cell::BLANK) {
                *place = cell;
            }
        }
        for (row, line) in (layout.message_row..layout.footer_row).zip(&self.message) {
            put_line(&mut frame, layout.message_col, row, line);
        }
        for (row, line) in (layout.footer_row..).zip(&self.footer) {
            put_line(&mut frame, 0, row, line);
        }
        frame
    }

    /// The words without a picture.
    pub fn alone(&self, cols: u16) -> Frame {
        let mut frame = Frame::new(cols, (self.message.len() + self.footer.len()) as u16);
        for (row, line) in (0..).zip(self.message.iter().chain(&self.footer)) {
            put_line(&mut frame, 0, row, line);
        }
        frame
    }
}

impl InlineDriver {
    pub(super) fn layout(&self) -> Layout {
        let room = self.printer.place.room_in(self.window);
        let most_rows = most_rows(self.stage, &self.settings, self.window);
        let show = self.session.game().show();
        let in_cells = self.captions.lay_out(room, most_rows, |room| Viewport::plain(show.stage_in(room), room));
        let stage = show.stage_in(in_cells.picture);

        let is_barred =
            self.placement() == Placement::Docked && !self.settings.can_dock_pixels(self.question.replies.claims);
        let choice = if is_barred || self.pixel_fallback.has_given_up || room.rows == 1 {
            self.settings.choose_cells(self.question.replies.claims)
        } else {
            self.settings.choose_medium(self.question.replies.claims, stage, in_cells.picture)
        };
        let most_rows = match choice.pixel_protocol {
            Some(pixel_protocol) if self.settings.rows.is_none() => {
                most_rows.map(|rows| for_pixels(stage, rows, pixel_protocol.cell, room))
            }
            _ => most_rows,
        };
        let room = Size::new(room.cols, room.rows - choice.medium.spare_rows);
        let viewport = self.session.game().viewport(in_cells.picture, choice.medium.without_spare_rows());
        let viewport_in = |room| Viewport { stage: show.stage_in(room), ..viewport.in_window(room) };
        Layout { choice, ..self.captions.lay_out(room, most_rows, viewport_in) }
    }

    pub(super) fn compose(&mut self, layout: &Layout) -> InlinePicture {
        if self.session.size() != layout.picture {
            self.session.push(Event::Resize(layout.picture));
        }
        let Some(pixel_protocol) = layout.choice.pixel_protocol.filter(|_| HAS_PIXELS) else {
            return InlinePicture::of_cells(self.captions.compose(self.session.frame_on(layout.choice.medium), layout));
        };
        let picture = InlinePicture::of_pixels(self.session.raster_on(layout.choice.medium), pixel_protocol);
        let frame = self.captions.compose(&picture.frame, layout);
        picture.with_frame(frame)
    }
}

/// A line that is cut ends in an ellipsis, since half of a path or an address would look like all of it.
fn put_line(frame: &mut Frame, mut col: u16, row: u16, line: &StyledLine) {
    let cols = frame.size().cols;
    let trailing_blanks = line.cells.iter().rev().take_while(|cell| cell.is_blank()).count();
    let fits = usize::from(col) + line.width - trailing_blanks <= usize::from(cols);
    for &cell in &line.cells {
        let end = col + cell.width() as u16;
        if !fits && end >= cols {
            frame.set(col, row, Cell::new('…', cell.fg(), cell.bg()).with_style(cell.style()));
            return;
        }
        frame.set(col, row, cell);
        col = end;
    }
}
