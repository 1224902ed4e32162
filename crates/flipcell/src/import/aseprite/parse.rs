//! The chunks of an Aseprite file.
//!
//! This borrows from the file and inflates nothing, so no size in a damaged file can ask for memory.

use std::collections::BTreeMap;

use crate::animation::Playback;
use crate::error::{Error, ErrorKind, Result};
use crate::geom::{Vec2, vec2};
use crate::import::damaged;
use crate::limits;
use crate::time::{Time, millis};

pub type Rgba = [u8; 4];

#[derive(Default)]
pub struct File<'a> {
    pub width: u16,
    pub height: u16,
    /// 4 for RGBA, 2 for grey and alpha, 1 for indexed.
    pub bytes_per_pixel: usize,
    pub has_layer_opacity: bool,
    pub blends_groups: bool,
    pub transparent_index: u8,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// The first slice that has a pivot: from which frame, and where on the canvas.
    pub pivots: Vec<(u32, Vec2)>,
}

pub struct Layer {
    pub visible: bool,
    pub is_background: bool,
    pub is_group: bool,
    pub level: u16,
    pub blend: u16,
    pub opacity: u8,
    pub tileset: u32,
}

#[derive(Default)]
pub struct Frame<'a> {
    pub delay: Time,
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The palette entries that change at this frame. Only the first 256 can be used by pixels.
    pub palette: Vec<(u8, Rgba)>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z_index: i16,
    pub width: u16,
    pub height: u16,
    pub data: &'a [u8],
    pub kind: CelKind,
}

#[derive(Clone, Copy)]
pub enum CelKind {
    Raw,
    Deflated,
    /// Bytes a tile, and the masks of its number and of its x, y and diagonal flips.
    Tiles(usize, [u32; 4]),
}

pub struct Tag {
    pub name: String,
    pub from: u16,
    pub to: u16,
    pub playback: Playback,
}

pub struct Tileset<'a> {
    pub count: u32,
    pub width: u16,
    pub height: u16,
    pub data: &'a [u8],
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged("Aseprite file", "it ends in the middle of something"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|i| bytes[i]))
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count).map(|_| self)
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn point(&mut self) -> Result<Vec2> {
        Ok(vec2((self.dword()? as i32).into(), (self.dword()? as i32).into()))
    }

    fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    /// The body of something that starts with its whole length.
    fn sized(&mut self) -> Result<Self> {
        let length = self.dword()?;
        self.take((length as usize).wrapping_sub(4)).map(Reader)
    }
}

pub fn parse(bytes: &[u8]) -> Result<File<'_>> {
    let mut reader = Reader(bytes);
    let mut header = Reader(reader.take(128)?);
    let (count, width, height, depth) = (header.skip(6)?.word()?, header.word()?, header.word()?, header.word()?);
    let (flags, usual_delay, transparent_index) = (header.dword()?, header.word()?, header.skip(8)?.byte()?);
    if ![8, 16, 32].contains(&depth) {
        return Err(damaged("Aseprite file", format!("a colour depth of {depth}")));
    }
    crate::import::check_frames(width.into(), height.into(), count.into())?;
    let (has_layer_opacity, blends_groups, bytes_per_pixel) = (flags & 1 != 0, flags & 2 != 0, usize::from(depth / 8));
    let mut file =
        File { width, height, bytes_per_pixel, has_layer_opacity, blends_groups, transparent_index, ..File::default() };

    let mut has_new_palette = false;
    for _ in 0..count {
        let mut body = reader.sized()?;
        if body.word()? != 0xf1fa {
            return Err(damaged("Aseprite file", format!("frame {} has no header", file.frames.len())));
        }
        let (few_chunks, delay, many_chunks) = (body.word()?, body.word()?, body.skip(2)?.dword()?);
        let mut frame =
            Frame { delay: millis(if delay == 0 { usual_delay.max(1) } else { delay }.into()), ..Frame::default() };
        for _ in 0..if many_chunks == 0 { few_chunks.into() } else { many_chunks } {
            let mut chunk = body.sized()?;
            match chunk.word()? {
                kind @ (0x0004 | 0x0011) if !has_new_palette => old_palette(chunk, kind == 0x0011, &mut frame.palette)?,
                0x2004 => file.layers.push(layer(chunk)?),
                0x2005 => frame.cels.extend(cel(chunk, &file.frames)?),
                0x2018 => file.tags.extend(tags(chunk)?),
                0x2019 => has_new_palette = palette(chunk, &mut frame.palette).map(|()| true)?,
                0x2022 if file.pivots.is_empty() => file.pivots = pivots(chunk)?,
                0x2023 => file.tilesets.extend([tileset(chunk)?]),
                _ => {}
            }
        }
        file.frames.push(frame);
    }
    Ok(file)
}

fn layer(mut chunk: Reader<'_>) -> Result<Layer> {
    let (flags, kind, level) = (chunk.word()?, chunk.word()?, chunk.word()?);
    let (blend, opacity, _name) = (chunk.skip(4)?.word()?, chunk.byte()?, chunk.skip(3)?.string()?);
    limits::check(level.into(), limits::SCENE_DEPTH, "levels of groups")?;
    // A reference layer is for tracing over, and is never exported.
    let (visible, is_background) = (flags & 1 != 0 && flags & 64 == 0, flags & 8 != 0);
    let tileset = if kind == 2 { chunk.dword()? } else { 0 };
    Ok(Layer { visible, is_background, is_group: kind == 1, level, blend, opacity, tileset })
}

/// The cel and its layer. A linked cel is its original, but for its z-index.
fn cel<'a>(mut chunk: Reader<'a>, earlier: &[Frame<'a>]) -> Result<Option<(usize, Cel<'a>)>> {
    let (layer, x, y, opacity) =
        (usize::from(chunk.word()?), chunk.word()? as i16, chunk.word()? as i16, chunk.byte()?);
    let (kind, z_index, first) = (chunk.word()?, chunk.word()? as i16, chunk.skip(5)?.word()?);
    if kind == 1 {
        let original = earlier.get(usize::from(first)).and_then(|frame| frame.cels.get(&layer));
        return Ok(original.map(|&original| (layer, Cel { z_index, ..original })));
    }
    let (width, height) = (first, chunk.word()?);
    limits::check_image(width.into(), height.into())?;
    let kind = match kind {
        0 => CelKind::Raw,
        2 => CelKind::Deflated,
        3 => {
            let (bits, masks) = (chunk.word()?, [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?]);
            chunk.skip(10)?;
            CelKind::Tiles(usize::from(bits / 8).clamp(1, 4), masks)
        }
        _ => return Err(damaged("Aseprite file", format!("a cel of type {kind}"))),
    };
    Ok(Some((layer, Cel { x, y, opacity, z_index, width, height, data: chunk.0, kind })))
}

fn tags(mut chunk: Reader<'_>) -> Result<Vec<Tag>> {
    let count = chunk.word()?;
    chunk.skip(8)?;
    let tag = |_| {
        let (from, to, direction, repeat) = (chunk.word()?, chunk.word()?, chunk.byte()?, chunk.word()?);
        let playback = if direction & 2 == 0 { Playback::LOOP } else { Playback::PING_PONG };
        let playback = if direction & 1 == 0 { playback } else { playback.reversed() };
        let playback = if repeat == 0 { playback } else { playback.times(repeat.into()) };
        Ok(Tag { from, to, playback, name: chunk.skip(10)?.string()? })
    };
    (0..count).map(tag).collect()
}

fn palette(mut chunk: Reader<'_>, changes: &mut Vec<(u8, Rgba)>) -> Result<()> {
    let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
    chunk.skip(8)?;
    for index in first..=last.min(255) {
        let has_name = chunk.word()? & 1 != 0;
        changes.push((index as u8, chunk.array()?));
        has_name.then(|| chunk.string()).transpose()?;
    }
    Ok(())
}

fn old_palette(mut chunk: Reader<'_>, six_bits: bool, changes: &mut Vec<(u8, Rgba)>) -> Result<()> {
    let mut index = 0_u8;
    for _ in 0..chunk.word()? {
        index = index.wrapping_add(chunk.byte()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(|value| if six_bits { value << 2 | value >> 4 } else { value });
            changes.push((index, [r, g, b, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

fn pivots(mut chunk: Reader<'_>) -> Result<Vec<(u32, Vec2)>> {
    let (count, flags, _name) = (chunk.dword()?, chunk.dword()?, chunk.skip(4)?.string()?);
    let key = |_| {
        let (frame, corner) = (chunk.dword()?, chunk.point()?);
        Ok((frame, corner + chunk.skip(if flags & 1 == 0 { 8 } else { 24 })?.point()?))
    };
    (0..if flags & 2 == 0 { 0 } else { count }).map(key).collect()
}

fn tileset(mut chunk: Reader<'_>) -> Result<(u32, Tileset<'_>)> {
    let (id, flags, count, width, height) =
        (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.word()?, chunk.word()?);
    let name = chunk.skip(16)?.string()?;
    if flags & 2 == 0 {
        return Err(Error::new(
            ErrorKind::Unsupported,
            format!("tileset {name:?} is in another file; embed it in this one"),
        ));
    }
    let length = chunk.skip(if flags & 1 == 0 { 0 } else { 8 })?.dword()?;
    Ok((id, Tileset { count, width, height, data: chunk.take(length as usize)? }))
}
