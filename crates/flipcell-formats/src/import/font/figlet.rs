//! FIGlet's fonts and TOIlet's, which differ only in their signatures. The FIGfont standard describes the format.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read};

use flate2::read::{DeflateDecoder, GzDecoder};
use flipcell_core::encoding;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use rawzip::{CompressionMethod, ZipArchive};

use super::smushing::{Layout, Line};
use crate::import::{damaged, undecodable};

const KIND: &str = "FIGlet font";
const SIGNATURES: [&str; 2] = ["flf2", "tlf2"];
/// The letters that follow ASCII's without saying which they are.
const GERMAN: &str = "ÄÖÜäöüß";
/// The largest known fonts, for Japanese, take a few megabytes.
const MOST_BYTES: u64 = 32 << 20;
const MOST_ROWS: u64 = 1000;

pub struct FigletFont {
    layout: Layout,
    height: usize,
    letters: BTreeMap<char, Vec<String>>,
}

impl FigletFont {
    /// FIGlet's `standard`, whose letters come with the crate `figlet-rs`.
    pub fn standard() -> Option<Self> {
        let font = figlet_rs::FIGlet::standard().ok()?;
        let header = Header::parse(&font.header_line.header_line).ok()?;
        let letters =
            font.fonts.into_iter().filter_map(|(code, letter)| Some((char::from_u32(code)?, letter.characters)));
        Some(Self { layout: header.layout, height: header.height, letters: letters.collect() })
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let bytes = unpacked(bytes)?;
        let decoded = encoding::decode(&bytes);
        // The standard's own encoding is Latin-1. Newer fonts are Unicode.
        let text = if decoded.is_malformed { encoding_rs::mem::decode_latin1(&bytes) } else { decoded.text };
        let text = encoding::without_mark(&text).trim_start();
        if !SIGNATURES.iter().any(|signature| text.starts_with(signature)) {
            return Err(Error::new(ErrorKind::Unsupported, other_kind(&bytes)));
        }
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut lines = text.split_terminator(line_end);
        let Header { layout, height, comment_lines } = Header::parse(lines.next().unwrap_or_default())?;
        let mut lines = lines.skip(comment_lines);

        // As in FIGlet, a font ends where its file does, or at the first line that is no letter's number.
        let mut letters = BTreeMap::new();
        let mut untagged = (' '..='~').chain(GERMAN.chars()).map(|letter| i64::from(u32::from(letter)));
        while let Some(code) = untagged.next().or_else(|| code_tag(lines.next()?)) {
            let rows: Vec<String> = lines.by_ref().take(height).map(without_endmarks).collect();
            let is_drawn = rows.iter().any(|row| !row.is_empty());
            // A negative number is for a letter that only a control file can reach.
            let letter = u32::try_from(code).ok().and_then(char::from_u32);
            if let Some(letter) = letter.filter(|letter| is_drawn || (letter.is_ascii() && !rows.is_empty())) {
                letters.insert(letter, rows);
            }
        }
        if letters.is_empty() {
            return Err(damaged(KIND, "it has no letters"));
        }
        Ok(Self { layout, height, letters })
    }

    pub fn has(&self, letter: char) -> bool {
        !letter.is_control() && self.letters.contains_key(&letter)
    }

    /// The rows of some letters that it has.
    pub fn figure(&self, letters: &[char]) -> Vec<String> {
        let mut line = Line::new(self.layout, if letters.is_empty() { 0 } else { self.height });
        for rows in letters.iter().filter_map(|letter| self.letters.get(letter)) {
            line.add(rows);
        }
        line.into_rows()
    }
}

struct Header {
    layout: Layout,
    height: usize,
    comment_lines: usize,
}

impl Header {
    /// `flf2a`, the hardblank, and then numbers, of which the last three may be left out.
    fn parse(line: &str) -> Result<Self> {
        let mut after_signature = line.chars().skip("flf2a".len());
        let hardblank = after_signature.next().unwrap_or(' ');
        let rest = String::from_iter(after_signature);
        let numbers: Vec<i64> = rest.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let [height, _baseline, _longest_line, old_layout, comment_lines, ref optional @ ..] = numbers[..] else {
            return Err(damaged(KIND, "its first line lacks some numbers"));
        };
        let height = height.max(1) as u64;
        limits::check(height, MOST_ROWS, "rows in a letter")?;
        let is_right_to_left = optional.first() == Some(&1);
        let layout = Layout::new(hardblank, old_layout, optional.get(1).copied(), is_right_to_left);
        Ok(Self { layout, height: height as usize, comment_lines: comment_lines.max(0) as usize })
    }
}

/// A font may be the first member of a ZIP archive, or be in gzip.
fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let mut plain = Vec::new();
    let outcome = match bytes {
        [b'P', b'K', 3, 4, ..] => unzip_first_member(bytes, &mut plain),
        [0x1f, 0x8b, ..] => GzDecoder::new(bytes).take(MOST_BYTES + 1).read_to_end(&mut plain),
        _ => return limits::check(bytes.len() as u64, MOST_BYTES, "bytes of a font").map(|()| bytes.into()),
    };
    outcome.map_err(|error| undecodable(KIND, error))?;
    limits::check(plain.len() as u64, MOST_BYTES, "bytes of a font")?;
    Ok(plain.into())
}

fn unzip_first_member(bytes: &[u8], plain: &mut Vec<u8>) -> io::Result<usize> {
    let archive = ZipArchive::from_slice(bytes).map_err(io::Error::other)?;
    let first = archive.entries().next_entry().map_err(io::Error::other)?;
    let record = first.ok_or_else(|| io::Error::other("its ZIP archive is empty"))?;
    let member = archive.get_entry(record.wayfinder()).map_err(io::Error::other)?;
    let contents: Box<dyn Read> = match record.compression_method() {
        CompressionMethod::STORE => Box::new(member.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(member.data())),
        _ => return Err(io::Error::other("its ZIP archive has a rare kind of compression")),
    };
    member.verifying_reader(contents).take(MOST_BYTES + 1).read_to_end(plain)
}

/// What to say of a file that has no signature of ours.
fn other_kind(bytes: &[u8]) -> &'static str {
    match bytes.first_chunk() {
        Some(b"flc2") => "it is a control file of FIGlet's, with no letters; name the font (.flf) that goes with it",
        _ => {
            "it is no TrueType or OpenType font, and no FIGlet font, which begins with flf2a; name a .ttf, .otf or .flf file"
        }
    }
}

/// The number that starts a line, as C writes one: in decimal, in octal after `0`, or in hexadecimal after `0x`.
fn code_tag(line: &str) -> Option<i64> {
    let word = line.split_whitespace().next()?.to_ascii_lowercase();
    let (sign, digits) = word.strip_prefix('-').map_or((1, word.as_str()), |digits| (-1, digits));
    let (radix, digits) = match digits.strip_prefix("0x") {
        Some(digits) => (16, digits),
        None if digits.starts_with('0') => (8, digits),
        None => (10, digits),
    };
    let end = digits.find(|digit: char| !digit.is_digit(radix)).unwrap_or(digits.len());
    Some(sign * i64::from_str_radix(&digits[..end], radix).ok()?)
}

/// A row ends with one or more of any character.
fn without_endmarks(line: &str) -> String {
    let line = line.trim_ascii_end();
    line.chars().next_back().map_or(line, |endmark| line.trim_end_matches(endmark)).to_owned()
}
