//! Aseprite files, flattened as Aseprite would export them.

mod blend;
mod parse;

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

use super::damaged;
use crate::animation::Sheet;
use crate::error::Result;
use crate::limits;
use crate::sprite::Sprite;
use parse::{Cel, CelKind, File, Frame, Layer, Rgba};

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let file = parse::parse(bytes)?;
    let mut painter = Painter { file: &file, palette: [[0, 0, 0, 255]; 256], tiles: BTreeMap::new(), spent: 0 };
    for (&id, set) in &file.tilesets {
        let pixels = u64::from(set.count) * u64::from(set.width) * u64::from(set.height);
        let tiles = painter.inflate(set.data, pixels.saturating_mul(file.bytes_per_pixel as u64))?;
        painter.tiles.insert(id, tiles);
    }
    let mut frames = Vec::new();
    for (number, frame) in (0..).zip(&file.frames) {
        frame.palette.iter().for_each(|&(index, color)| painter.palette[usize::from(index)] = color);
        let pixels = painter.flatten(frame, 0..file.layers.len())?;
        let sprite = Sprite::from_rgba(file.width.into(), file.height.into(), pixels.as_flattened())?;
        let pivot = file.pivots.iter().rfind(|&&(from, _)| from <= number).or(file.pivots.first());
        frames.push((if let Some(&(_, pivot)) = pivot { sprite.with_pivot(pivot) } else { sprite }, frame.delay));
    }
    // Aseprite keeps tags that reach past frames which have since been deleted.
    let last = frames.len().saturating_sub(1);
    let mut tags = file.tags.iter().filter(|tag| usize::from(tag.from) <= last.min(tag.to.into()));
    limits::check(tags.clone().map(|tag| u64::from(tag.to - tag.from)).sum(), limits::FRAMES * 10, "frames in tags")?;
    tags.try_fold(Sheet::timed(frames), |sheet, tag| {
        let clip = sheet.select(tag.from.into()..=last.min(tag.to.into())).playback(tag.playback);
        sheet.with_clip(&tag.name, clip)
    })
}

struct Painter<'a> {
    file: &'a File<'a>,
    palette: [Rgba; 256],
    tiles: BTreeMap<u32, Vec<u8>>,
    /// Bytes decoded so far, which bounds the time that any file can take.
    spent: u64,
}

impl Painter<'_> {
    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        limits::check(self.spent, limits::DECODED_BYTES, "decoded bytes")
    }

    fn inflate(&mut self, data: &[u8], length: u64) -> Result<Vec<u8>> {
        self.spend(length)?;
        let mut bytes = Vec::new();
        let read = flate2::read::ZlibDecoder::new(data).take(length).read_to_end(&mut bytes);
        read.ok().filter(|&read| read as u64 == length).map(|_| bytes).ok_or_else(short_of_pixels)
    }

    /// Draws a run of layers on nothing. Groups that blend as a whole are flattened first, each by itself.
    fn flatten(&mut self, frame: &Frame<'_>, run: Range<usize>) -> Result<Vec<Rgba>> {
        let (file, mut plan, mut index) = (self.file, Vec::new(), run.start);
        self.spend(run.len() as u64)?;
        while index < run.end {
            let layer = &file.layers[index];
            let inside = file.layers[index + 1..run.end].iter().take_while(|inner| inner.level > layer.level);
            let members = index + 1..index + 1 + if layer.is_group { inside.count() } else { 0 };
            let skips_members = !layer.visible || file.blends_groups;
            let next = if skips_members { members.end } else { members.start };
            if layer.visible && (!layer.is_group || file.blends_groups) {
                let z_index = frame.cels.get(&index).map_or(0, |cel| i64::from(cel.z_index));
                plan.push((index as i64 + z_index, z_index, index, members));
            }
            index = next;
        }
        plan.sort_by_key(|&(order, z_index, ..)| (order, z_index));

        let mut canvas = vec![[0; 4]; usize::from(file.width) * usize::from(file.height)];
        for (_, _, index, members) in plan {
            let layer = &file.layers[index];
            let opacity = if file.has_layer_opacity && !layer.is_background { layer.opacity } else { 255 };
            if layer.is_group {
                self.spend(canvas.len() as u64 * 4)?;
                let group = self.flatten(frame, members)?;
                canvas
                    .iter_mut()
                    .zip(group)
                    .for_each(|(back, pixel)| *back = blend::blend(layer.blend, *back, pixel, opacity));
            } else if let Some(cel) = frame.cels.get(&index) {
                self.draw(&mut canvas, cel, layer, blend::scale(opacity.into(), cel.opacity.into()) as u8)?;
            }
        }
        Ok(canvas)
    }

    fn draw(&mut self, canvas: &mut [Rgba], cel: &Cel<'_>, layer: &Layer, opacity: u8) -> Result<()> {
        let (file, columns) = (self.file, usize::from(cel.width));
        let set = file.tilesets.get(&layer.tileset);
        let (size, tile) = match (cel.kind, set) {
            (CelKind::Tiles(size, _), Some(set)) => (size, (usize::from(set.width), usize::from(set.height))),
            (CelKind::Tiles(..), None) => return Err(damaged("Aseprite file", "a tilemap has no tileset")),
            _ => (file.bytes_per_pixel, (1, 1)),
        };
        let length = columns * usize::from(cel.height) * size;
        let data = match cel.kind {
            CelKind::Raw => cel.data.get(..length).ok_or_else(short_of_pixels)?.into(),
            _ => self.inflate(cel.data, length as u64)?,
        };
        // The part of the cel that is on the canvas, in the cel's own pixels.
        let visible = |start: i16, own: usize, side: u16| {
            let start = i64::from(start);
            (-start).max(0) as usize..own.min((i64::from(side) - start).max(0) as usize)
        };
        let (xs, ys) = (
            visible(cel.x, columns * tile.0, file.width),
            visible(cel.y, usize::from(cel.height) * tile.1, file.height),
        );
        self.spend(xs.len() as u64 * ys.len() as u64)?;

        for (y, x) in ys.flat_map(|y| xs.clone().map(move |x| (y, x))) {
            let entry = &data[(y / tile.1 * columns + x / tile.0) * size..][..size];
            let pixel = match cel.kind {
                CelKind::Tiles(_, masks) => self.tile_pixel(entry, masks, layer, tile, (x % tile.0, y % tile.1)),
                _ => Some(entry),
            };
            let place = (y as i64 + i64::from(cel.y)) * i64::from(file.width) + x as i64 + i64::from(cel.x);
            if let Some(color) = pixel.map(|pixel| self.color(pixel, layer)).filter(|color| color[3] > 0) {
                canvas[place as usize] = blend::blend(layer.blend, canvas[place as usize], color, opacity);
            }
        }
        Ok(())
    }

    fn tile_pixel(
        &self,
        entry: &[u8],
        masks: [u32; 4],
        layer: &Layer,
        (width, height): (usize, usize),
        (x, y): (usize, usize),
    ) -> Option<&[u8]> {
        let entry = entry.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
        let [number, flip_x, flip_y, diagonal] = masks.map(|mask| entry & mask);
        let (x, y) = (if flip_x == 0 { x } else { width - 1 - x }, if flip_y == 0 { y } else { height - 1 - y });
        let (x, y) = Some(if diagonal == 0 { (x, y) } else { (y, x) }).filter(|&(x, y)| x < width && y < height)?;
        let tile = self
            .tiles
            .get(&layer.tileset)?
            .chunks_exact(width * height * self.file.bytes_per_pixel)
            .nth(number as usize)?;
        tile.chunks_exact(self.file.bytes_per_pixel).nth(y * width + x)
    }

    fn color(&self, pixel: &[u8], layer: &Layer) -> Rgba {
        match *pixel {
            [index] if index == self.file.transparent_index && !layer.is_background => [0; 4],
            [index] => self.palette[usize::from(index)],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
        }
    }
}

fn short_of_pixels() -> crate::error::Error {
    damaged("Aseprite file", "an image has fewer pixels than it says")
}
