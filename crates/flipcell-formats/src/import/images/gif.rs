//! GIF. Every image is a frame, and the background is transparent.
//!
//! The names are those of the GIF89a specification.

use std::ops::Range;

use flipcell_core::error::Result;
use flipcell_core::sprite::Region;
use flipcell_core::time::millis;
use weezl::decode::Decoder;
use weezl::{BitOrder, LzwStatus};

use super::stored_image::{Disposal, FOR_EVER, Patch, Rgba, StoredImage, TakeRow};
use crate::import::{FileBytes, USUAL_DELAY, damaged, undecodable};

const SIGNATURE_BYTES: usize = 6;
const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';
const GRAPHIC_CONTROL: u8 = 0xf9;
const APPLICATION: u8 = 0xff;
const PLAIN_TEXT: u8 = 0x01;

// The packed fields of the screen's and an image's descriptor.
const HAS_COLOR_TABLE: u8 = 0x80;
const IS_INTERLACED: u8 = 0x40;
const COLOR_TABLE_SIZE: u8 = 0x07;
// Those of a graphic control extension.
const HAS_TRANSPARENCY: u8 = 0x01;
const DISPOSAL: u8 = 0x1c;
const RESTORE_TO_BACKGROUND: u8 = 2 << 2;
const RESTORE_TO_PREVIOUS: u8 = 3 << 2;

const CODE_SIZES: Range<u8> = 1..12;
/// The first row and the step of each pass of an interlaced image.
const INTERLACED_PASSES: [(usize, usize); 4] = [(0, 8), (4, 8), (2, 4), (1, 2)];

/// Steps through the file. Each step gives `None` if the file ends first.
struct GifReader<'a> {
    bytes: &'a [u8],
    place: usize,
}

impl<'a> GifReader<'a> {
    fn span(&mut self, length: usize) -> Option<Range<usize>> {
        let span = self.place..self.place + length;
        self.bytes.get(span.clone())?;
        self.place = span.end;
        Some(span)
    }

    fn byte(&mut self) -> Option<u8> {
        self.span(1).map(|span| self.bytes[span.start])
    }

    fn word(&mut self) -> Option<usize> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]).into())
    }

    fn color_table(&mut self, flags: u8) -> Option<Range<usize>> {
        let colors = if flags & HAS_COLOR_TABLE == 0 { 0 } else { 2 << (flags & COLOR_TABLE_SIZE) };
        self.span(3 * colors)
    }

    /// The next sub-block, or as much of it as there is. An empty one ends them.
    fn sub_block(&mut self) -> Option<&'a [u8]> {
        let length = usize::from(self.byte()?);
        let rest = &self.bytes[self.place..];
        let block = rest.get(..length).or(Some(rest).filter(|rest| !rest.is_empty()))?;
        self.place += block.len();
        Some(block)
    }

    fn skip_sub_blocks(&mut self) -> Option<()> {
        while !self.sub_block()?.is_empty() {}
        Some(())
    }
}

/// What a graphic control extension says of the next image.
#[derive(Default)]
struct GraphicControl {
    flags: u8,
    hundredths: u16,
    transparent_index: Option<u8>,
}

/// Where an image's pixels are in the file.
struct ImageData {
    bytes: FileBytes,
    region: Region,
    color_table: Range<usize>,
    transparent_index: Option<u8>,
    is_interlaced: bool,
    code_size: u8,
    data_start: usize,
}

pub fn read(bytes: &FileBytes) -> Result<StoredImage> {
    let mut reader = GifReader { bytes, place: SIGNATURE_BYTES };
    let (mut stored_image, global_table) = screen(&mut reader).ok_or_else(|| damaged("GIF", "it has no header"))??;
    let mut control = GraphicControl::default();
    // Browsers do without the trailer, and pass over stray bytes between blocks.
    while let Some(introducer) = reader.byte() {
        let is_whole = match introducer {
            TRAILER => break,
            EXTENSION => extension(&mut reader, &mut control, &mut stored_image).is_some(),
            IMAGE => match image(&mut reader, bytes, &global_table, &control) {
                Some(stored) => {
                    let is_whole = reader.skip_sub_blocks().is_some();
                    add(&mut stored_image, stored, &std::mem::take(&mut control), is_whole)?;
                    is_whole
                }
                None => false,
            },
            _ => true,
        };
        if !is_whole {
            stored_image.warn_of_cut();
            break;
        }
    }
    Ok(stored_image)
}

/// The logical screen, and its colour table.
fn screen(reader: &mut GifReader<'_>) -> Option<Result<(StoredImage, Range<usize>)>> {
    let width = reader.word()?;
    let height = reader.word()?;
    let flags = reader.byte()?;
    let _background_and_aspect = reader.word()?;
    let color_table = reader.color_table(flags)?;
    Some(StoredImage::new("GIF", width, height, reader.bytes).map(|stored_image| (stored_image, color_table)))
}

fn extension(reader: &mut GifReader<'_>, control: &mut GraphicControl, stored_image: &mut StoredImage) -> Option<()> {
    let label = reader.byte()?;
    let mut block = reader.sub_block()?;
    let counts_loops = label == APPLICATION && matches!(block, b"NETSCAPE2.0" | b"ANIMEXTS1.0");
    while !block.is_empty() {
        match *block {
            [flags, low, high, index, ..] if label == GRAPHIC_CONTROL => {
                let transparent_index = (flags & HAS_TRANSPARENCY != 0).then_some(index);
                *control = GraphicControl { flags, hundredths: u16::from_le_bytes([low, high]), transparent_index };
            }
            [1, 0, 0] if counts_loops => stored_image.plays = FOR_EVER,
            // The file counts the repeats after the first play.
            [1, low, high] if counts_loops => stored_image.plays = u32::from(u16::from_le_bytes([low, high])) + 1,
            // Nobody draws it, but it uses up the control before it.
            _ if label == PLAIN_TEXT => *control = GraphicControl::default(),
            _ => {}
        }
        block = reader.sub_block()?;
    }
    Some(())
}

fn image(
    reader: &mut GifReader<'_>,
    bytes: &FileBytes,
    global_table: &Range<usize>,
    control: &GraphicControl,
) -> Option<ImageData> {
    let left = reader.word()?;
    let top = reader.word()?;
    let width = reader.word()?;
    let height = reader.word()?;
    let flags = reader.byte()?;
    let own_table = reader.color_table(flags)?;
    let code_size = reader.byte()?;
    Some(ImageData {
        bytes: bytes.clone(),
        region: Region { cols: left..left + width, rows: top..top + height },
        color_table: if own_table.is_empty() { global_table.clone() } else { own_table },
        transparent_index: control.transparent_index,
        is_interlaced: flags & IS_INTERLACED != 0,
        code_size,
        data_start: reader.place,
    })
}

fn add(stored_image: &mut StoredImage, stored: ImageData, control: &GraphicControl, is_whole: bool) -> Result<()> {
    let region = stored.region.clone();
    // Browsers grow a screen that is smaller than the first image.
    if stored_image.patches.is_empty()
        && (region.cols.len() > stored_image.width || region.rows.len() > stored_image.height)
    {
        stored_image.grow(region.cols.end, region.rows.end)?;
    }
    let disposal = match control.flags & DISPOSAL {
        RESTORE_TO_BACKGROUND => Disposal::Clear,
        RESTORE_TO_PREVIOUS => Disposal::Restore,
        _ => Disposal::Keep,
    };
    // Browsers take a delay under two hundredths of a second for none at all.
    let delay = if control.hundredths < 2 { USUAL_DELAY } else { millis(u64::from(control.hundredths) * 10) };
    let blends = stored.transparent_index.is_some() || !is_whole;
    stored_image.add(Patch { region, blends, disposal, delay, decode: Box::new(move |take| stored.decode(take)) })
}

impl ImageData {
    fn colors(&self) -> [Rgba; 256] {
        let mut colors = [[0; 4]; 256];
        let (table, _) = self.bytes[self.color_table.clone()].as_chunks();
        for (color, &[r, g, b]) in colors.iter_mut().zip(table) {
            *color = [r, g, b, u8::MAX];
        }
        if let Some(index) = self.transparent_index {
            colors[usize::from(index)] = [0; 4];
        }
        colors
    }

    fn decode(&self, take: TakeRow<'_>) -> Result<()> {
        if self.region.area() == 0 {
            return Ok(());
        }
        if !CODE_SIZES.contains(&self.code_size) || self.color_table.is_empty() {
            return Err(damaged("GIF", "an image has no colours"));
        }
        let colors = self.colors();
        let reader = GifReader { bytes: &self.bytes, place: self.data_start };
        let mut codes = Codes { decoder: Decoder::new(BitOrder::Lsb, self.code_size), reader, block: &[] };
        let mut indexes = vec![0; self.region.cols.len()];
        let mut row = vec![[0; 4]; indexes.len()];

        let passes: &[_] = if self.is_interlaced { &INTERLACED_PASSES } else { &[(0, 1)] };
        for y in passes.iter().flat_map(|&(first, step)| (first..self.region.rows.len()).step_by(step)) {
            codes.fill(&mut indexes)?;
            for (pixel, &index) in row.iter_mut().zip(&indexes) {
                *pixel = colors[usize::from(index)];
            }
            take(y, &mut row);
        }
        Ok(())
    }
}

/// The compressed data of one image.
struct Codes<'a> {
    decoder: Decoder,
    reader: GifReader<'a>,
    /// What is left of the latest sub-block.
    block: &'a [u8],
}

impl Codes<'_> {
    fn fill(&mut self, mut indexes: &mut [u8]) -> Result<()> {
        let too_few = || damaged("GIF", "an image has fewer pixels than it says");
        while !indexes.is_empty() {
            let step = self.decoder.decode_bytes(self.block, indexes);
            self.block = &self.block[step.consumed_in..];
            indexes = &mut indexes[step.consumed_out..];
            let is_stuck = step.consumed_in + step.consumed_out == 0;
            match step.status {
                _ if indexes.is_empty() => {}
                Err(error) => return Err(undecodable("GIF", error)),
                Ok(LzwStatus::Done) => return Err(too_few()),
                Ok(LzwStatus::NoProgress) if is_stuck && !self.block.is_empty() => return Err(too_few()),
                Ok(_) if is_stuck && self.block.is_empty() => {
                    self.block = self.reader.sub_block().filter(|block| !block.is_empty()).ok_or_else(too_few)?;
                }
                Ok(_) => {}
            }
        }
        Ok(())
    }
}
