//! Sixel for tmux, which decodes each image and keeps it, within limits of its own.

use std::collections::VecDeque;

use super::dialect::Dialect;
use super::image_cursor::ImageCursor;
use super::runs::RunImage;
use super::sixel::{BAND, Sixel, pieces_of};
use crate::frame::{Area, Raster};

/// It drops a sequence of 1 MiB.
const MOST_BYTES: usize = 1_000_000;
/// It keeps this many images, in all of its panes together.
const MOST_IMAGES: usize = 9;
const FEWEST_REGISTERS: usize = 4;

/// Sends patches. One that is too large is halved while there is room for more images, and then loses colours.
pub(super) fn send(
    sixel: &mut Sixel,
    dialect: Dialect,
    raster: &Raster,
    image: &RunImage,
    patches: &[Area],
    image_cursor: &mut ImageCursor<'_>,
) {
    let bottom = patches.iter().map(|patch| patch.bottom).max().unwrap_or(0);
    let mut waiting = VecDeque::from_iter(patches.iter().flat_map(|&patch| pieces_of(patch, raster.cell)));
    let mut count = waiting.len();
    let mut registers = usize::from(dialect.registers);
    while let Some(piece) = waiting.pop_front() {
        // tmux rounds a height up to whole bands. At the bottom that would reach a row of text, and writing there would
        // drop the image. So it is squeezed by a few rows of pixels, which are spread out so as not to be missed.
        let height = piece.height() * usize::from(raster.cell.height);
        let kept = if piece.bottom == bottom && height > BAND { height / BAND * BAND } else { height };
        sixel.load(image, raster.cell.pixels_of(piece), kept, registers, &raster.shades);
        let mut bytes = Vec::new();
        sixel.write(dialect.backdrop, &mut bytes);

        if bytes.len() <= MOST_BYTES || registers <= FEWEST_REGISTERS {
            image_cursor.go_to(piece.left, piece.top);
            image_cursor.out.append(&mut bytes);
            image_cursor.forget_position();
        } else if count < MOST_IMAGES && piece.height() > 1 {
            let middle = piece.top + piece.height() as i32 / 2;
            waiting.push_front(Area { top: middle, ..piece });
            waiting.push_front(Area { bottom: middle, ..piece });
            count += 1;
        } else {
            waiting.push_front(piece);
            registers /= 2;
        }
    }
}
