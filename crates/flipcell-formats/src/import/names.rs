//! What the names of frames and clips say.

use std::collections::{BTreeMap, BTreeSet};

use flipcell_core::animation::Clip;

use super::formats::is_image_ending;

/// What comes between a name and its number.
const SEPARATORS: [char; 7] = [' ', '_', '-', '.', '/', '(', '#'];

/// A name such as `walk_03.png`.
#[derive(Clone, Copy)]
pub struct Numbered<'a> {
    pub stem: &'a str,
    pub number: usize,
}

pub fn numbered(name: &str) -> Option<Numbered<'_>> {
    let name = without_ending(name).trim_end_matches(')');
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    Some(Numbered { stem: stem.trim_end_matches(SEPARATORS), number })
}

pub fn without_ending(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((before, ending)) if is_image_ending(&ending.to_ascii_lowercase()) => before,
        _ => name,
    }
}

/// Frames whose names differ only by a number, in the order of those numbers.
pub struct Series {
    pub stem: String,
    pub frames: Vec<usize>,
}

/// Each series of two frames or more, in the order of their first frames.
pub fn series<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Series> {
    let mut by_stem: BTreeMap<&str, Vec<(usize, usize)>> = BTreeMap::new();
    for (frame, name) in names.enumerate() {
        if let Some(Numbered { stem, number }) = numbered(name) {
            by_stem.entry(stem).or_default().push((number, frame));
        }
    }
    let mut found = Vec::new();
    for (stem, mut members) in by_stem.into_iter().filter(|(_, members)| members.len() > 1) {
        members.sort();
        found.push(Series { stem: stem.into(), frames: members.into_iter().map(|(_, frame)| frame).collect() });
    }
    found.sort_by_key(|series| series.frames[0]);
    found
}

/// Gives each clip a name of its own. The last of a name keeps it, and the others are "name 2" and so on.
pub fn tell_apart(clips: &mut [(String, Clip<usize>)]) {
    let last_places: BTreeMap<String, usize> = clips.iter().map(|(name, _)| name.clone()).zip(0..).collect();
    let mut taken: BTreeSet<String> = last_places.keys().cloned().collect();
    let mut latest_numbers: BTreeMap<String, usize> = BTreeMap::new();
    for (place, (name, _)) in clips.iter_mut().enumerate() {
        if last_places[name] == place {
            continue;
        }
        let number = latest_numbers.entry(name.clone()).or_insert(1);
        *name = loop {
            *number += 1;
            let candidate = format!("{name} {number}");
            if taken.insert(candidate.clone()) {
                break candidate;
            }
        };
    }
}

/// A part of a name. Numbers sort before words, and shorter numbers before longer ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum NamePart {
    Number { length: usize, digits: Vec<u8> },
    Word(Vec<u8>),
}

/// What puts names in natural order, where 2 comes before 10.
pub fn natural_key(name: &str) -> Vec<NamePart> {
    let mut key = Vec::new();
    for run in name.to_lowercase().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run.iter().all(u8::is_ascii_digit) {
            let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            key.push(NamePart::Number { length: digits.len(), digits });
        } else {
            key.push(NamePart::Word(run.to_vec()));
        }
    }
    key
}
