//! Draws the layers of a frame onto one canvas.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use flate2::read::ZlibDecoder;
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;

use super::blend::{self, blend};
use super::damaged;
use super::file::{AsepriteFrame, AsepriteLayer, Cel, CelKind, File, Rgba, TileFormat};
use crate::import::Reading;

const CLEAR: Rgba = [0; 4];
const BLACK: Rgba = [0, 0, 0, 255];

pub type AsepritePalette = [Rgba; 256];

pub struct LayerCompositor {
    pub file: File,
    /// The pixels of each tileset, by its ID.
    tiles: BTreeMap<u32, Vec<u8>>,
    /// Each frame's, which it shares with the one before unless it changes it.
    palettes: Vec<Arc<AsepritePalette>>,
}

impl LayerCompositor {
    /// Checks the work that each frame will take, without doing it.
    pub fn new(file: File, reading: &Reading<'_>) -> Result<Self> {
        let mut tiles = BTreeMap::new();
        for (&id, set) in &file.tilesets {
            let pixels = u64::from(set.count) * u64::from(set.width) * u64::from(set.height);
            let length = pixels.saturating_mul(file.bytes_per_pixel as u64);
            reading.hold(length)?;
            tiles.insert(id, inflate(&set.data, length)?);
        }
        let mut palettes = Vec::new();
        let mut palette = Arc::new([BLACK; 256]);
        let groups = file.layers.iter().filter(|layer| layer.is_group && layer.visible && file.blends_groups).count();
        let mut total = 0;
        for frame in &file.frames {
            for &(index, color) in &frame.palette {
                Arc::make_mut(&mut palette)[usize::from(index)] = color;
            }
            palettes.push(palette.clone());
            let work = work_of(&file, frame, groups);
            total += work;
            limits::check(work, limits::IMAGE_PIXELS, "pixels in the layers of one frame")?;
            limits::check(total, limits::ANIMATED_PIXELS, "pixels in the layers of its frames")?;
        }
        Ok(Self { file, tiles, palettes })
    }

    pub fn paint(&self, number: usize) -> Result<Vec<Rgba>> {
        self.flatten(number, 0..self.file.layers.len())
    }

    /// Draws a run of layers on nothing. Groups that blend as a whole are flattened first, each by itself.
    fn flatten(&self, number: usize, layers: Range<usize>) -> Result<Vec<Rgba>> {
        let file = &self.file;
        let frame = &file.frames[number];
        let mut canvas = vec![CLEAR; usize::from(file.width) * usize::from(file.height)];
        for step in drawing_order(file, frame, layers) {
            let layer = &file.layers[step.layer];
            let opacity = if file.has_layer_opacity && !layer.is_background { layer.opacity } else { u8::MAX };
            if layer.is_group {
                let group = self.flatten(number, step.members)?;
                for (back, pixel) in canvas.iter_mut().zip(group) {
                    *back = blend(layer.blend, *back, pixel, opacity);
                }
            } else if let Some(cel) = frame.cels.get(&step.layer) {
                let opacity = blend::scale(opacity.into(), cel.opacity.into()) as u8;
                self.draw(&mut canvas, cel, layer, opacity, &self.palettes[number])?;
            }
        }
        Ok(canvas)
    }

    fn draw(
        &self,
        canvas: &mut [Rgba],
        cel: &Cel,
        layer: &AsepriteLayer,
        opacity: u8,
        palette: &AsepritePalette,
    ) -> Result<()> {
        let file = &self.file;
        let picture = InflatedCel::of(cel, layer, file, &self.tiles)?;
        let xs = on_canvas(cel.x, picture.width(), file.width);
        let ys = on_canvas(cel.y, picture.height(), file.height);

        for y in ys {
            let row_start = y.wrapping_add_signed(cel.y.into()) * usize::from(file.width);
            for x in xs.clone() {
                let color = picture.pixel(x, y).map_or(CLEAR, |pixel| self.color(pixel, layer, palette));
                if blend::alpha(color) > 0 {
                    let back = &mut canvas[row_start + x.wrapping_add_signed(cel.x.into())];
                    *back = blend(layer.blend, *back, color, opacity);
                }
            }
        }
        Ok(())
    }

    fn color(&self, pixel: &[u8], layer: &AsepriteLayer, palette: &AsepritePalette) -> Rgba {
        match *pixel {
            [index] if index == self.file.transparent_index && !layer.is_background => CLEAR,
            [index] => palette[usize::from(index)],
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b, alpha] => [r, g, b, alpha],
            _ => CLEAR,
        }
    }
}

/// The pixels that painting a frame goes through, which bounds both its time and its memory.
fn work_of(file: &File, frame: &AsepriteFrame, groups: usize) -> u64 {
    let canvas = u64::from(file.width) * u64::from(file.height);
    let of_cel = |cel: &Cel| {
        let entries = u64::from(cel.width) * u64::from(cel.height);
        if matches!(cel.kind, CelKind::Tiles(_)) { entries + canvas } else { entries }
    };
    let is_visible = |layer: usize| file.layers.get(layer).is_some_and(|layer| layer.visible);
    let cels: u64 = frame.cels.iter().filter(|&(&layer, _)| is_visible(layer)).map(|(_, cel)| of_cel(cel)).sum();
    cels + canvas * (1 + groups as u64) + file.layers.len() as u64 * limits::SCENE_DEPTH
}

/// A layer to draw.
struct LayerToDraw {
    layer: usize,
    z_index: i64,
    /// The layers inside it, if it is a group.
    members: Range<usize>,
}

/// The layers of a run that can be seen, from the back.
fn drawing_order(file: &File, frame: &AsepriteFrame, layers: Range<usize>) -> Vec<LayerToDraw> {
    let mut steps = Vec::new();
    let mut index = layers.start;
    while index < layers.end {
        let layer = &file.layers[index];
        let mut members = index + 1..index + 1;
        if layer.is_group {
            let later = &file.layers[members.start..layers.end];
            members.end += later.iter().take_while(|inner| inner.level > layer.level).count();
        }
        if !layer.visible {
            index = members.end;
        } else if layer.is_group && !file.blends_groups {
            // Its members are drawn as if they were in no group.
            index = members.start;
        } else {
            let z_index = frame.cels.get(&index).map_or(0, |cel| cel.z_index.into());
            steps.push(LayerToDraw { layer: index, z_index, members: members.clone() });
            index = members.end;
        }
    }
    // A z-index moves a cel by that many layers, and breaks the tie with the layer that is there.
    steps.sort_by_key(|step| (step.layer as i64 + step.z_index, step.z_index));
    steps
}

/// Along one axis, the pixels of a cel that are on the canvas, counted from the cel's own start.
fn on_canvas(cel_start: i16, cel_length: usize, canvas_length: u16) -> Range<usize> {
    let cel_start = i64::from(cel_start);
    let first = (-cel_start).max(0) as usize;
    let canvas_end = (i64::from(canvas_length) - cel_start).max(0) as usize;
    first..cel_length.min(canvas_end)
}

/// A cel, inflated: a grid whose entries are pixels, or else tiles.
struct InflatedCel<'a> {
    entries: Vec<u8>,
    entry_bytes: usize,
    columns: usize,
    rows: usize,
    tiles: Option<Tiles<'a>>,
}

impl<'a> InflatedCel<'a> {
    fn of(cel: &Cel, layer: &AsepriteLayer, file: &File, tile_pixels: &'a BTreeMap<u32, Vec<u8>>) -> Result<Self> {
        let mut entry_bytes = file.bytes_per_pixel;
        let mut tiles = None;
        if let CelKind::Tiles(format) = cel.kind {
            let set = file.tilesets.get(&layer.tileset).ok_or_else(|| damaged("a tilemap has no tileset"))?;
            entry_bytes = format.bytes;
            tiles = Some(Tiles {
                format,
                width: set.width.into(),
                height: set.height.into(),
                bytes_per_pixel: file.bytes_per_pixel,
                pixels: &tile_pixels[&layer.tileset],
            });
        }
        let columns = usize::from(cel.width);
        let rows = usize::from(cel.height);
        let length = columns * rows * entry_bytes;
        let entries = match cel.kind {
            CelKind::Raw => cel.data.get(..length).ok_or_else(short_of_pixels)?.to_vec(),
            CelKind::Deflated | CelKind::Tiles(_) => inflate(&cel.data, length as u64)?,
        };
        Ok(Self { entries, entry_bytes, columns, rows, tiles })
    }

    fn width(&self) -> usize {
        self.columns * self.tiles.as_ref().map_or(1, |tiles| tiles.width)
    }

    fn height(&self) -> usize {
        self.rows * self.tiles.as_ref().map_or(1, |tiles| tiles.height)
    }

    fn entry(&self, column: usize, row: usize) -> &[u8] {
        let start = (row * self.columns + column) * self.entry_bytes;
        &self.entries[start..start + self.entry_bytes]
    }

    fn pixel(&self, x: usize, y: usize) -> Option<&[u8]> {
        let Some(tiles) = &self.tiles else {
            return Some(self.entry(x, y));
        };
        let entry = self.entry(x / tiles.width, y / tiles.height);
        tiles.pixel(entry, x % tiles.width, y % tiles.height)
    }
}

/// The tiles that a tilemap's entries name.
struct Tiles<'a> {
    format: TileFormat,
    width: usize,
    height: usize,
    bytes_per_pixel: usize,
    pixels: &'a [u8],
}

impl Tiles<'_> {
    fn pixel(&self, entry: &[u8], mut x: usize, mut y: usize) -> Option<&[u8]> {
        let entry = entry.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
        if entry & self.format.x_flip_mask != 0 {
            x = self.width - 1 - x;
        }
        if entry & self.format.y_flip_mask != 0 {
            y = self.height - 1 - y;
        }
        if entry & self.format.diagonal_flip_mask != 0 {
            std::mem::swap(&mut x, &mut y);
        }
        // A tile that is not square does not cover its place once it is turned.
        if x >= self.width || y >= self.height {
            return None;
        }
        let id = (entry & self.format.id_mask) as usize;
        let tile = self.pixels.chunks_exact(self.width * self.height * self.bytes_per_pixel).nth(id)?;
        tile.chunks_exact(self.bytes_per_pixel).nth(y * self.width + x)
    }
}

fn inflate(data: &[u8], length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(data).take(length);
    decoder.read_to_end(&mut bytes).map_err(|error| short_of_pixels().with_source(error))?;
    if (bytes.len() as u64) < length {
        return Err(short_of_pixels());
    }
    Ok(bytes)
}

fn short_of_pixels() -> Error {
    damaged("an image has fewer pixels than it says")
}
