//! PNG and APNG. Each frame is decoded as a still of its own, so that any can be reached without the others.
//!
//! The names are those of the PNG specification, third edition.

use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use flipcell_core::error::{Error, Result};
use flipcell_core::sprite::Region;
use flipcell_core::time::{Time, secs};
use png::{DecodeOptions, Decoder, DecodingError, Transformations};

use super::orientation::Orientation;
use super::stored_image::{Decode, Disposal, Patch, StoredImage, TakeRow, fill_row, give_rows};
use crate::import::{FileBytes, USUAL_DELAY, damaged, undecodable};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// A chunk's length and type, before its data.
const HEAD_BYTES: usize = 8;
const CRC_BYTES: usize = 4;

const IHDR_BYTES: usize = 13;
const IMAGE_WIDTH: Range<usize> = 0..4;
const IMAGE_HEIGHT: Range<usize> = 4..8;

const ACTL_BYTES: usize = 8;
const NUM_PLAYS: Range<usize> = 4..8;

const FCTL_BYTES: usize = 26;
const SEQUENCE_NUMBER_BYTES: usize = 4;
const WIDTH: Range<usize> = 4..8;
const HEIGHT: Range<usize> = 8..12;
const X_OFFSET: Range<usize> = 12..16;
const Y_OFFSET: Range<usize> = 16..20;
const DELAY_NUM: Range<usize> = 20..22;
const DELAY_DEN: Range<usize> = 22..24;
const DISPOSE_OP: usize = 24;
const BLEND_OP: usize = 25;
const DISPOSE_OP_BACKGROUND: u8 = 1;
const DISPOSE_OP_PREVIOUS: u8 = 2;
const BLEND_OP_OVER: u8 = 1;

struct PngChunk {
    name: [u8; 4],
    /// Where its data is in the file.
    data: Range<usize>,
}

/// What every frame is decoded with.
struct SharedChunks {
    bytes: FileBytes,
    /// The header's fields after the size.
    format: Range<usize>,
    /// The palette and the transparency.
    colors: Vec<PngChunk>,
}

/// One picture's pieces of compressed data, after its control chunk if it is a frame.
#[derive(Default)]
struct CompressedFrame {
    control: Option<Range<usize>>,
    data: Vec<Range<usize>>,
}

pub fn read(bytes: &FileBytes) -> Result<StoredImage> {
    let (chunks, is_cut) = chunks(bytes);
    let header = chunks.first().filter(|chunk| &chunk.name == b"IHDR" && chunk.data.len() == IHDR_BYTES);
    let header = header.ok_or_else(|| damaged("PNG", "it has no header"))?.data.clone();
    let fields = &bytes[header.clone()];
    let mut stored_image = StoredImage::new("PNG", number(&fields[IMAGE_WIDTH]), number(&fields[IMAGE_HEIGHT]), bytes)?;
    if is_cut {
        stored_image.warn_of_cut();
    } else if !chunks.iter().all(|chunk| is_intact(chunk, bytes)) {
        stored_image
            .warnings
            .push("the PNG fails its checksum, so some of it may be wrong; save or download it again".into());
    }

    let mut shared =
        SharedChunks { bytes: bytes.clone(), format: header.start + IMAGE_HEIGHT.end..header.end, colors: Vec::new() };
    let mut pictures = vec![CompressedFrame::default()];
    let mut plays = None;
    for chunk in chunks {
        let data = chunk.data.clone();
        let latest = pictures.len() - 1;
        let is_before_pixels = pictures.iter().take(2).all(|picture| picture.data.is_empty());
        match &chunk.name {
            b"PLTE" if is_before_pixels => shared.colors.push(PngChunk { data: whole_entries(data), ..chunk }),
            b"tRNS" if is_before_pixels => shared.colors.push(chunk),
            b"acTL" if is_before_pixels && data.len() == ACTL_BYTES => plays = Some(number(&bytes[data][NUM_PLAYS])),
            b"fcTL" if plays.is_some() && data.len() == FCTL_BYTES => {
                pictures.push(CompressedFrame { control: Some(data), data: Vec::new() });
            }
            b"IDAT" => pictures[latest].data.push(data),
            b"fdAT" if latest > 0 && data.len() > SEQUENCE_NUMBER_BYTES => {
                pictures[latest].data.push(data.start + SEQUENCE_NUMBER_BYTES..data.end);
            }
            b"eXIf" => stored_image.orientation = Orientation::of(&bytes[data]),
            _ => {}
        }
    }
    if let Ok(reader) = Decoder::new(Cursor::new(&bytes[..])).read_info()
        && let Some(icc) = &reader.info().icc_profile
    {
        stored_image.set_profile(icc);
    }
    pictures.retain(|picture| !picture.data.is_empty());
    add_pictures(stored_image, &Arc::new(shared), pictures, plays.unwrap_or(1) as u32)
}

fn add_pictures(
    mut stored_image: StoredImage,
    shared: &Arc<SharedChunks>,
    pictures: Vec<CompressedFrame>,
    plays: u32,
) -> Result<StoredImage> {
    let is_animated = pictures.iter().any(|picture| picture.control.is_some());
    for CompressedFrame { control, data } in pictures {
        let Some(control) = control else {
            // The default image, for viewers that cannot animate, is not a frame.
            if is_animated {
                continue;
            }
            let decode = decoding(shared, &stored_image.whole(), data);
            return stored_image.with_still(decode);
        };
        let fields = &shared.bytes[control];
        let span = |start: Range<usize>, length: Range<usize>| {
            let start = number(&fields[start]);
            start..start.saturating_add(number(&fields[length]))
        };
        let region = Region { cols: span(X_OFFSET, WIDTH), rows: span(Y_OFFSET, HEIGHT) };
        let disposal = match fields[DISPOSE_OP] {
            DISPOSE_OP_BACKGROUND => Disposal::Clear,
            DISPOSE_OP_PREVIOUS => Disposal::Restore,
            _ => Disposal::Keep,
        };
        let decode = decoding(shared, &region, data);
        stored_image.add(Patch {
            region,
            blends: fields[BLEND_OP] == BLEND_OP_OVER,
            disposal,
            delay: delay(fields),
            decode,
        })?;
        stored_image.plays = plays;
    }
    Ok(stored_image)
}

/// The chunks up to the end, and whether the file stops inside the picture. The last may then be part of one.
fn chunks(bytes: &[u8]) -> (Vec<PngChunk>, bool) {
    let mut chunks: Vec<PngChunk> = Vec::new();
    let mut place = SIGNATURE.len();
    while let Some(&[length @ .., a, b, c, d]) = bytes.get(place..).and_then(<[u8]>::first_chunk::<HEAD_BYTES>) {
        let name = [a, b, c, d];
        if &name == b"IEND" {
            return (chunks, false);
        }
        let start = place + HEAD_BYTES;
        let end = start.saturating_add(number(&length)).min(bytes.len());
        chunks.push(PngChunk { name, data: start..end });
        place = end + CRC_BYTES;
    }
    (chunks, true)
}

/// Whether a chunk that the picture is made from has the checksum that it should.
fn is_intact(chunk: &PngChunk, bytes: &[u8]) -> bool {
    let matters = matches!(&chunk.name, b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" | b"fcTL" | b"fdAT");
    let covered = &bytes[chunk.data.start - chunk.name.len()..chunk.data.end];
    !matters || bytes[chunk.data.end..].starts_with(&crc32fast::hash(covered).to_be_bytes())
}

/// The library panics at a palette that ends in part of an entry.
fn whole_entries(palette: Range<usize>) -> Range<usize> {
    const ENTRY_BYTES: usize = 3;
    palette.start..palette.end - palette.len() % ENTRY_BYTES
}

fn delay(control: &[u8]) -> Time {
    match (number(&control[DELAY_NUM]), number(&control[DELAY_DEN])) {
        (0, _) => USUAL_DELAY,
        (hundredths, 0) => secs(hundredths as f64 / 100.0),
        (numerator, denominator) => secs(numerator as f64 / denominator as f64),
    }
}

/// A big-endian number of up to four bytes.
fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

fn decoding(shared: &Arc<SharedChunks>, region: &Region, data: Vec<Range<usize>>) -> Decode {
    let shared = shared.clone();
    let size = [region.cols.len(), region.rows.len()].map(|side| (side as u32).to_be_bytes());
    Box::new(move |take| {
        let bytes = &shared.bytes;
        let mut file = SIGNATURE.to_vec();
        put_chunk(&mut file, b"IHDR", &[size.as_flattened(), &bytes[shared.format.clone()]].concat());
        for chunk in &shared.colors {
            put_chunk(&mut file, &chunk.name, &bytes[chunk.data.clone()]);
        }
        for piece in &data {
            put_chunk(&mut file, b"IDAT", &bytes[piece.clone()]);
        }
        put_chunk(&mut file, b"IEND", &[]);
        decode_still(&file, take).map_err(fault)
    })
}

/// Its checksum is left blank, since the file's own has been checked.
fn put_chunk(file: &mut Vec<u8>, name: &[u8], data: &[u8]) {
    file.extend((data.len() as u32).to_be_bytes());
    file.extend(name);
    file.extend(data);
    file.extend([0; CRC_BYTES]);
}

fn decode_still(file: &[u8], take: TakeRow<'_>) -> Result<(), DecodingError> {
    let mut options = DecodeOptions::default();
    options.set_ignore_crc(true);
    let mut decoder = Decoder::new_with_options(Cursor::new(file), options);
    // With alpha in every pixel, what is never decoded stays transparent.
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let width = reader.info().width as usize;
    let channels = reader.output_color_type().0.samples();
    if reader.info().interlaced {
        let mut samples = vec![0; width * reader.info().height as usize * channels];
        let outcome = reader.next_frame(&mut samples);
        give_rows(&samples, width, channels, take);
        return outcome.map(drop);
    }
    let mut row = vec![[0; 4]; width];
    for y in 0.. {
        let Some(samples) = reader.next_row()? else { break };
        fill_row(&mut row, samples.data(), channels);
        take(y, &mut row);
    }
    Ok(())
}

fn fault(error: DecodingError) -> Error {
    undecodable("PNG", error)
}
