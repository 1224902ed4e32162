//! What a cell shows: one character or grapheme cluster, packed in 24 bits with what is known of its width.

use std::collections::BTreeMap;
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

const FIRST_CLUSTER: u32 = 0x11_0000;
const LONGEST_CLUSTER: usize = 64;

/// Every cluster of several characters seen so far, so that a cell can be `Copy` and compare as plain bits.
/// It only grows, up to the 983,040 codes that fit; later clusters fall back to their first character.
static CLUSTERS: RwLock<Clusters> = RwLock::new(Clusters { texts: Vec::new(), codes: BTreeMap::new() });

struct Clusters {
    texts: Vec<&'static str>,
    codes: BTreeMap<&'static str, u32>,
}

#[inline]
pub(crate) fn from_char(c: char) -> u32 {
    match c {
        ' '..='~' | '\u{2500}'..='\u{259f}' => c.into(),
        _ => from_rare_char(c),
    }
}

fn from_rare_char(c: char) -> u32 {
    let newer_than_some_terminals = matches!(c, '\u{1cc00}'..='\u{1faff}');
    let code = u32::from(c) | if newer_than_some_terminals { DOUBTFUL } else { 0 };
    match c.width() {
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER.into(),
        Some(1) => code,
        Some(2) if c < '\u{2e80}' => code | WIDE | DOUBTFUL,
        Some(2) => code | WIDE,
        // A mark with nothing to sit on is given a space.
        Some(0) => intern(&format!(" {c}")).map_or(' '.into(), |code| code | DOUBTFUL),
        _ => char::REPLACEMENT_CHARACTER.into(),
    }
}

/// Controls, and the format characters that would reorder or break the row around them.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

pub(crate) fn from_cluster(cluster: &str) -> u32 {
    let first = cluster.chars().next().unwrap_or(' ');
    let plain = from_char(first);
    let has_base = first.width().is_some_and(|width| width > 0) && !cluster.contains(is_unprintable);
    if cluster.len() <= first.len_utf8() || cluster.len() > LONGEST_CLUSTER || !has_base {
        return plain;
    }
    let is_accent = |c: char| matches!(c, '\u{300}'..='\u{36f}');
    let doubt = if cluster.chars().skip(1).all(is_accent) { plain & DOUBTFUL } else { DOUBTFUL };
    intern(cluster).map_or(plain, |code| code | doubt | if cluster.width() > 1 { WIDE } else { 0 })
}

fn intern(cluster: &str) -> Option<u32> {
    let mut clusters = CLUSTERS.write().unwrap_or_else(PoisonError::into_inner);
    if let Some(&code) = clusters.codes.get(cluster) {
        return Some(code);
    }
    let code = Some(FIRST_CLUSTER + clusters.texts.len() as u32).filter(|&code| code <= CODE)?;
    let text: &'static str = String::leak(cluster.into());
    clusters.texts.push(text);
    clusters.codes.insert(text, code);
    Some(code)
}

/// The glyph's text. A single character is written into `buffer`.
pub(crate) fn text(glyph: u32, buffer: &mut [u8; 4]) -> &str {
    match char::from_u32(glyph & CODE) {
        _ if glyph & TAIL != 0 => "",
        Some(c) => c.encode_utf8(buffer),
        None => {
            CLUSTERS.read().unwrap_or_else(PoisonError::into_inner).texts[((glyph & CODE) - FIRST_CLUSTER) as usize]
        }
    }
}
