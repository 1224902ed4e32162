//! What a cell shows: one character or grapheme cluster, packed in 24 bits with what is known of its width.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{PoisonError, RwLock};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A character's code point or, from `FIRST_CLUSTER` up, a cluster's place in `CLUSTERS`.
pub(crate) const CODE: u32 = (1 << 21) - 1;
/// The first of two cells.
pub(crate) const WIDE: u32 = 1 << 21;
/// The second of two cells.
pub(crate) const TAIL: u32 = 1 << 22;
/// Terminals disagree about its width.
pub(crate) const DOUBTFUL: u32 = 1 << 23;

pub const SPACE: u32 = ' ' as u32;

const FIRST_CLUSTER: u32 = char::MAX as u32 + 1;
/// In bytes. A longer cluster is shown as its first character.
const LONGEST_CLUSTER: usize = 64;

/// Unicode's blocks Box Drawing and Block Elements.
const BOXES_AND_BLOCKS: RangeInclusive<char> = '\u{2500}'..='\u{259f}';
/// Emoji, octants and other symbols that are newer than the width tables of some terminals.
const RECENT_SYMBOLS: RangeInclusive<char> = '\u{1cc00}'..='\u{1faff}';
/// Where the CJK blocks begin. Most wide characters before them are emoji that were once narrow.
const FIRST_CJK: char = '\u{2e80}';
/// Unicode's block Combining Diacritical Marks, which every terminal gives no width.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// Every cluster of several characters seen so far, so that a cell can be `Copy` and compare as plain bits.
/// It only grows, up to the 983,040 codes that fit; later clusters fall back to their first character.
static CLUSTERS: RwLock<Clusters> = RwLock::new(Clusters { texts: Vec::new(), codes: BTreeMap::new() });

struct Clusters {
    texts: Vec<&'static str>,
    codes: BTreeMap<&'static str, u32>,
}

#[inline]
pub fn from_char(c: char) -> u32 {
    let is_common = matches!(c, ' '..='~') || BOXES_AND_BLOCKS.contains(&c);
    if is_common { c.into() } else { from_rare_char(c) }
}

fn from_rare_char(c: char) -> u32 {
    let doubt = if RECENT_SYMBOLS.contains(&c) { DOUBTFUL } else { 0 };
    let code = u32::from(c) | doubt;
    match c.width() {
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER.into(),
        Some(1) => code,
        Some(2) if c < FIRST_CJK => code | WIDE | DOUBTFUL,
        Some(2) => code | WIDE,
        // A mark with nothing to sit on is given a space.
        Some(0) => intern(&format!(" {c}")).map_or(SPACE, |code| code | DOUBTFUL),
        _ => char::REPLACEMENT_CHARACTER.into(),
    }
}

/// Controls, and the format characters that would reorder or break the row around them.
fn is_unprintable(c: char) -> bool {
    let breaks_or_overrides = matches!(c, '\u{2028}'..='\u{202e}');
    let isolates = matches!(c, '\u{2066}'..='\u{2069}');
    let is_noncharacter = matches!(c, '\u{fffe}' | '\u{ffff}');
    c.is_control() || breaks_or_overrides || isolates || is_noncharacter
}

pub(crate) fn from_cluster(cluster: &str) -> u32 {
    let first = cluster.chars().next().unwrap_or(' ');
    let plain = from_char(first);
    if cluster.len() <= first.len_utf8() {
        return plain;
    }
    let has_base = first.width().is_some_and(|width| width > 0) && !cluster.contains(is_unprintable);
    if cluster.len() > LONGEST_CLUSTER || !has_base {
        return plain;
    }
    let Some(code) = intern(cluster) else { return plain };
    let only_adds_accents = cluster.chars().skip(1).all(|c| ACCENTS.contains(&c));
    let doubt = if only_adds_accents { plain & DOUBTFUL } else { DOUBTFUL };
    let width = if cluster.width() > 1 { WIDE } else { 0 };
    code | doubt | width
}

/// The cluster's code, unless it is new and the codes have run out.
fn intern(cluster: &str) -> Option<u32> {
    let mut clusters = CLUSTERS.write().unwrap_or_else(PoisonError::into_inner);
    if let Some(&code) = clusters.codes.get(cluster) {
        return Some(code);
    }
    let code = FIRST_CLUSTER + clusters.texts.len() as u32;
    if code > CODE {
        return None;
    }
    let text: &'static str = String::leak(cluster.into());
    clusters.texts.push(text);
    clusters.codes.insert(text, code);
    Some(code)
}

/// The glyph's text. A single character is written into `buffer`.
pub(crate) fn text(glyph: u32, buffer: &mut [u8; 4]) -> &str {
    if glyph & TAIL != 0 {
        return "";
    }
    let code = glyph & CODE;
    if let Some(c) = char::from_u32(code) {
        return c.encode_utf8(buffer);
    }
    let clusters = CLUSTERS.read().unwrap_or_else(PoisonError::into_inner);
    clusters.texts[(code - FIRST_CLUSTER) as usize]
}
