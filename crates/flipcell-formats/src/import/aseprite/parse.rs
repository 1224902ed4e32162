//! The chunks of an Aseprite file, by the names in its specification, `ase-file-specs.md`.
//!
//! This inflates nothing, so no size in a damaged file can ask for memory.

use flipcell_core::animation::Playback;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use flipcell_core::time::millis;

use super::damaged;
use super::file::{AsepriteFrame, AsepriteLayer, AsepriteTag, AsepriteTileset, Cel, CelKind, File, Pivot, TileFormat};
use super::reader::ByteReader;
use crate::import::check_frames;

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;

const OLD_PALETTE_CHUNK: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE_CHUNK: u16 = 0x0011;
const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const TAGS_CHUNK: u16 = 0x2018;
const PALETTE_CHUNK: u16 = 0x2019;
const SLICE_CHUNK: u16 = 0x2022;
const TILESET_CHUNK: u16 = 0x2023;

pub fn parse(bytes: &[u8]) -> Result<File> {
    const LAYER_OPACITY_IS_VALID: u32 = 1;
    const GROUP_BLENDING_IS_VALID: u32 = 2;

    let mut reader = ByteReader::new(bytes);
    let mut header = ByteReader::new(reader.take(HEADER_BYTES)?);
    let _file_size = header.dword()?;
    let _magic = header.word()?;
    let frame_count = header.word()?;
    let width = header.word()?;
    let height = header.word()?;
    let depth = header.word()?;
    let flags = header.dword()?;
    let speed = header.word()?;
    header.skip(8)?; // Reserved.
    let transparent_index = header.byte()?;
    if !matches!(depth, 8 | 16 | 32) {
        return Err(damaged(&format!("a colour depth of {depth}")));
    }
    check_frames(width.into(), height.into(), frame_count.into())?;

    let file = File {
        width,
        height,
        bytes_per_pixel: usize::from(depth / 8),
        has_layer_opacity: flags & LAYER_OPACITY_IS_VALID != 0,
        blends_groups: flags & GROUP_BLENDING_IS_VALID != 0,
        transparent_index,
        ..File::default()
    };
    let mut parser = Parser { file, usual_duration: speed.max(1), has_new_palette: false };
    for _ in 0..frame_count {
        parser.add_frame(reader.sized()?)?;
    }
    Ok(parser.file)
}

struct Parser {
    file: File,
    /// The milliseconds of a frame that states none.
    usual_duration: u16,
    /// Old palette chunks that follow a new one only repeat it.
    has_new_palette: bool,
}

impl Parser {
    fn add_frame(&mut self, mut body: ByteReader<'_>) -> Result<()> {
        if body.word()? != FRAME_MAGIC {
            return Err(damaged(&format!("frame {} has no header", self.file.frames.len())));
        }
        let old_chunk_count = body.word()?;
        let duration = body.word()?;
        body.skip(2)?; // Reserved.
        let new_chunk_count = body.dword()?;

        let chunk_count = if new_chunk_count == 0 { old_chunk_count.into() } else { new_chunk_count };
        let duration = if duration == 0 { self.usual_duration } else { duration };
        let mut frame = AsepriteFrame { delay: millis(duration.into()), ..AsepriteFrame::default() };
        for _ in 0..chunk_count {
            self.add_chunk(body.sized()?, &mut frame)?;
        }
        self.file.frames.push(frame);
        Ok(())
    }

    fn add_chunk(&mut self, mut chunk: ByteReader<'_>, frame: &mut AsepriteFrame) -> Result<()> {
        let kind = chunk.word()?;
        match kind {
            OLD_PALETTE_CHUNK | OLD_SIX_BIT_PALETTE_CHUNK if !self.has_new_palette => {
                add_old_palette(chunk, kind == OLD_SIX_BIT_PALETTE_CHUNK, frame)?;
            }
            PALETTE_CHUNK => {
                add_palette(chunk, frame)?;
                self.has_new_palette = true;
            }
            LAYER_CHUNK => self.file.layers.push(layer(chunk)?),
            CEL_CHUNK => add_cel(chunk, &self.file.frames, frame)?,
            TAGS_CHUNK => self.file.tags.extend(tags(chunk)?),
            SLICE_CHUNK if self.file.pivots.is_empty() => self.file.pivots = pivots(chunk)?,
            TILESET_CHUNK => {
                let id = chunk.dword()?;
                self.file.tilesets.insert(id, tileset(chunk)?);
            }
            _ => {}
        }
        Ok(())
    }
}

fn layer(mut chunk: ByteReader<'_>) -> Result<AsepriteLayer> {
    // Flags.
    const VISIBLE: u16 = 1;
    const BACKGROUND: u16 = 8;
    const REFERENCE: u16 = 64;
    // Types.
    const GROUP: u16 = 1;
    const TILEMAP: u16 = 2;

    let flags = chunk.word()?;
    let kind = chunk.word()?;
    let level = chunk.word()?;
    let _default_width = chunk.word()?;
    let _default_height = chunk.word()?;
    let blend = chunk.word()?;
    let opacity = chunk.byte()?;
    chunk.skip(3)?; // Reserved.
    let _name = chunk.string()?;
    limits::check(level.into(), limits::SCENE_DEPTH, "levels of groups")?;
    let tileset = if kind == TILEMAP { chunk.dword()? } else { 0 };
    Ok(AsepriteLayer {
        // A reference layer is for tracing over, and is never exported.
        visible: flags & VISIBLE != 0 && flags & REFERENCE == 0,
        is_background: flags & BACKGROUND != 0,
        is_group: kind == GROUP,
        level,
        blend,
        opacity,
        tileset,
    })
}

fn add_cel(mut chunk: ByteReader<'_>, earlier: &[AsepriteFrame], frame: &mut AsepriteFrame) -> Result<()> {
    const RAW_IMAGE: u16 = 0;
    const LINKED: u16 = 1;
    const COMPRESSED_IMAGE: u16 = 2;
    const COMPRESSED_TILEMAP: u16 = 3;

    let layer = usize::from(chunk.word()?);
    let x = chunk.short()?;
    let y = chunk.short()?;
    let opacity = chunk.byte()?;
    let kind = chunk.word()?;
    let z_index = chunk.short()?;
    chunk.skip(5)?; // Reserved.
    if kind == LINKED {
        // A linked cel is its original, but for its z-index.
        let linked_frame = earlier.get(usize::from(chunk.word()?));
        if let Some(original) = linked_frame.and_then(|linked| linked.cels.get(&layer)) {
            frame.cels.insert(layer, Cel { z_index, ..original.clone() });
        }
        return Ok(());
    }
    let width = chunk.word()?;
    let height = chunk.word()?;
    limits::check_image(width.into(), height.into())?;
    let kind = match kind {
        RAW_IMAGE => CelKind::Raw,
        COMPRESSED_IMAGE => CelKind::Deflated,
        COMPRESSED_TILEMAP => CelKind::Tiles(tile_format(&mut chunk)?),
        _ => return Err(damaged(&format!("a cel of type {kind}"))),
    };
    frame.cels.insert(layer, Cel { x, y, opacity, z_index, width, height, data: chunk.rest().into(), kind });
    Ok(())
}

fn tile_format(chunk: &mut ByteReader<'_>) -> Result<TileFormat> {
    let bits_per_tile = chunk.word()?;
    let format = TileFormat {
        bytes: usize::from(bits_per_tile / 8).clamp(1, size_of::<u32>()),
        id_mask: chunk.dword()?,
        x_flip_mask: chunk.dword()?,
        y_flip_mask: chunk.dword()?,
        diagonal_flip_mask: chunk.dword()?,
    };
    chunk.skip(10)?; // Reserved.
    Ok(format)
}

fn tags(mut chunk: ByteReader<'_>) -> Result<Vec<AsepriteTag>> {
    // The four directions are the sums of these.
    const REVERSE: u8 = 1;
    const PING_PONG: u8 = 2;

    let count = chunk.word()?;
    chunk.skip(8)?; // Reserved.
    let mut tags = Vec::new();
    for _ in 0..count {
        let from = chunk.word()?;
        let to = chunk.word()?;
        let direction = chunk.byte()?;
        let repeat = chunk.word()?;
        chunk.skip(10)?; // Reserved, and the tag's colour.
        let name = chunk.string()?;

        let mut playback = if direction & PING_PONG == 0 { Playback::LOOP } else { Playback::PING_PONG };
        if direction & REVERSE != 0 {
            playback = playback.reversed();
        }
        if repeat > 0 {
            playback = playback.times(repeat.into());
        }
        tags.push(AsepriteTag { name, from, to, playback });
    }
    Ok(tags)
}

fn add_palette(mut chunk: ByteReader<'_>, frame: &mut AsepriteFrame) -> Result<()> {
    const HAS_NAME: u16 = 1;

    let _size = chunk.dword()?;
    let first = chunk.dword()?;
    let last = chunk.dword()?;
    chunk.skip(8)?; // Reserved.
    for index in first..=last.min(u8::MAX.into()) {
        let flags = chunk.word()?;
        frame.palette.push((index as u8, chunk.array()?));
        if flags & HAS_NAME != 0 {
            let _name = chunk.string()?;
        }
    }
    Ok(())
}

fn add_old_palette(mut chunk: ByteReader<'_>, has_six_bits: bool, frame: &mut AsepriteFrame) -> Result<()> {
    let to_eight_bits = |value: u8| if has_six_bits { value << 2 | value >> 4 } else { value };
    let packets = chunk.word()?;
    let mut index = 0_u8;
    for _ in 0..packets {
        let skipped = chunk.byte()?;
        let colors = match chunk.byte()? {
            0 => 256,
            count => usize::from(count),
        };
        index = index.wrapping_add(skipped);
        for _ in 0..colors {
            let [r, g, b] = chunk.array()?.map(to_eight_bits);
            frame.palette.push((index, [r, g, b, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

/// The pivots of a slice, if it has any.
fn pivots(mut chunk: ByteReader<'_>) -> Result<Vec<Pivot>> {
    const NINE_PATCH: u32 = 1;
    const HAS_PIVOT: u32 = 2;

    let keys = chunk.dword()?;
    let flags = chunk.dword()?;
    chunk.skip(4)?; // Reserved.
    let _name = chunk.string()?;
    if flags & HAS_PIVOT == 0 {
        return Ok(Vec::new());
    }
    let mut pivots = Vec::new();
    for _ in 0..keys {
        let from_frame = chunk.dword()?;
        let origin = chunk.point()?;
        chunk.skip(8)?; // The slice's size.
        if flags & NINE_PATCH != 0 {
            chunk.skip(16)?; // The rectangle of its centre.
        }
        pivots.push(Pivot { from_frame, on_canvas: origin + chunk.point()? });
    }
    Ok(pivots)
}

/// A tileset chunk, after its ID.
fn tileset(mut chunk: ByteReader<'_>) -> Result<AsepriteTileset> {
    const LINKS_EXTERNAL_FILE: u32 = 1;
    const INCLUDES_TILES: u32 = 2;

    let flags = chunk.dword()?;
    let count = chunk.dword()?;
    let width = chunk.word()?;
    let height = chunk.word()?;
    let _base_index = chunk.short()?;
    chunk.skip(14)?; // Reserved.
    let name = chunk.string()?;
    if flags & INCLUDES_TILES == 0 {
        let message = format!("tileset {name:?} is in another file; embed it in this one");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    if flags & LINKS_EXTERNAL_FILE != 0 {
        let _file_id = chunk.dword()?;
        let _id_in_that_file = chunk.dword()?;
    }
    let length = chunk.dword()?;
    let data = chunk.take(length as usize)?.to_vec();
    Ok(AsepriteTileset { count, width, height, data })
}
