//! Sprites and grids of cells.

use std::sync::Arc;

use flipcell::{Cell, CellGrid, Color, Size, Sprite, Text, Vec2, limits};

use crate::convert::Entries;
use crate::function::functions;
use crate::object::Shared;
use crate::value::list;
use crate::{Failure, Result, Value};

type Bytes = Arc<[u8]>;

functions! {
    "Sprite.from_art"(art: String, inks: Entries<char, Color>) => Sprite::from_art(&art, &inks.0)?,
    "Sprite.from_text"(art: String, color: Color) => Sprite::from_text(&art, color),
    "Sprite.from_pixels"(pixels: Bytes, width: u32, height: u32; palette: Vec<Color>) => {
        from_pixels(&pixels, width, height, palette)?
    },
    "Sprite.size"(sprite: Sprite) => (sprite.width(), sprite.height()),
    "Sprite.pixel"(sprite: Sprite, x: u32, y: u32) => sprite.pixel(x, y),
    "Sprite.with_pivot"(sprite: Sprite, pivot: Vec2) => sprite.with_pivot(pivot),
    "Sprite.cropped"(sprite: Sprite, x: u32, y: u32, width: u32, height: u32) => sprite.cropped(x, y, width, height),

    // A host keeps the pixels of a buffer itself, as the library's 32 bits for each.
    "PixelBuffer.new"(width: u32, height: u32) => limits::check_image(width.into(), height.into())?,
    "PixelBuffer.set"(color: Color) => color.0,
    "PixelBuffer.sprite"(colors: Bytes, width: u32, height: u32) => {
        of_chunks(&colors, width, height, |&bits| Color(u32::from_ne_bytes(bits)))
    },

    "CellGrid.new"(size: Size) => Shared::new(CellGrid::new(size.cols, size.rows)),
    "CellGrid.get"(grid: Shared<CellGrid>, col: f64, row: f64) => {
        grid.lock()?.get(col, row).map(|cell| list![cell.to_string(), cell.fg(), cell.bg()])
    },
    "CellGrid.set"(grid: Shared<CellGrid>, col: f64, row: f64, character: char, color: Color, background: Color) => {
        grid.lock()?.set_cell(col, row, Cell::new(character, color, background))
    },
    "CellGrid.print"(grid: Shared<CellGrid>, col: f64, row: f64, text: Text) => grid.lock()?.print(col, row, text),
    "CellGrid.fill"(grid: Shared<CellGrid>, character: char, color: Color) => grid.lock()?.fill(character, color),

    // JavaScript holds a grid's picture as bytes, since its collector cannot tell how much memory an object takes here.
    "CellGrid.cells"(grid: Shared<CellGrid>) => Value::Bytes(grid.lock()?.to_bytes().into()),
    "CellGrid.sprite"(cells: Bytes, size: Size) => Sprite::from(&CellGrid::from_bytes(size, &cells)),
}

/// The length tells what a pixel is: a level of grey or an index in the palette, RGB, or RGBA.
fn from_pixels(bytes: &[u8], width: u32, height: u32, palette: Option<Vec<Color>>) -> Result<Sprite> {
    limits::check_image(width.into(), height.into())?;
    let count = width as usize * height as usize;
    let given = bytes.len();
    match palette {
        Some(palette) if given == count => {
            if let Some(index) = bytes.iter().max().filter(|&&index| usize::from(index) >= palette.len()) {
                let colors = palette.len();
                return Err(Failure::invalid(format!("a pixel is {index}, but the palette has only {colors} colours")));
            }
            Ok(of_chunks(bytes, width, height, |&[index]| palette[usize::from(index)]))
        }
        Some(_) => {
            Err(Failure::invalid(format!("with a palette, {width}x{height} pixels need {count} bytes, not {given}")))
        }
        None if given == count => Ok(of_chunks(bytes, width, height, |&[level]| Color::rgb(level, level, level))),
        None if given == 3 * count => Ok(of_chunks(bytes, width, height, |&[r, g, b]| Color::rgb(r, g, b))),
        None if given == 4 * count => Ok(Sprite::from_rgba(width, height, bytes)?),
        None => {
            let needed = format!("{count} bytes of grey, {} of RGB or {} of RGBA", 3 * count, 4 * count);
            Err(Failure::invalid(format!("{width}x{height} pixels need {needed}, not {given}")))
        }
    }
}

fn of_chunks<const BYTES: usize>(
    bytes: &[u8],
    width: u32,
    height: u32,
    color: impl Fn(&[u8; BYTES]) -> Color,
) -> Sprite {
    let (chunks, _) = bytes.as_chunks();
    Sprite::from_fn(width, height, |x, y| chunks.get((y * width + x) as usize).map_or(Color::TRANSPARENT, &color))
}
