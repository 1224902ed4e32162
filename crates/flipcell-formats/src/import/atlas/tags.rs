//! Finds the frames of Aseprite's tags.
//!
//! A tag gives a range of its sprite's frames, whatever was exported. Those are the sheet's own numbers only if it has
//! every frame of one sprite. Otherwise the frames' names usually say what is meant.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use flipcell_core::animation::{Playback, Sheet};
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use serde_json::Value;

use crate::import::json::whole;
use crate::import::names::{self, Numbered};

pub const MOST_CLIPS: u64 = 10_000;
/// Tags may overlap, so together they may hold more frames than the sheet does.
const MOST_TAGGED_FRAMES: u64 = limits::FRAMES * 10;
const WAY_OUT: &str = "export it with the item filename {title} #{tag} {frame}, or choose frames with --clip 0-3";

struct Tag<'a> {
    name: &'a str,
    range: RangeInclusive<usize>,
    playback: Playback,
}

impl<'a> Tag<'a> {
    fn read(json: &'a Value) -> Result<Self> {
        let name = json["name"].as_str().unwrap_or_default();
        let range = match (whole(&json["from"]), whole(&json["to"])) {
            (Some(from), Some(to)) if from <= to => from as usize..=to as usize,
            _ => return Err(Error::invalid(format!("tag {name:?} has no range of frames; export the sheet again"))),
        };
        let mut playback: Playback = json["direction"].as_str().unwrap_or("forward").parse()?;
        if let Some(times @ 1..) = whole(&json["repeat"]) {
            playback = playback.times(times);
        }
        Ok(Self { name, range, playback })
    }

    fn length(&self) -> usize {
        self.range.end() - self.range.start() + 1
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.range.start() <= other.range.end() && other.range.start() <= self.range.end()
    }
}

/// The frames of each tag. One that was not exported has none.
type Found = Vec<Vec<usize>>;

pub fn add(mut sheet: Sheet, tags: &[Value], names: &[String]) -> Result<Sheet> {
    limits::check(tags.len() as u64, MOST_CLIPS, "tags")?;
    let tags: Vec<Tag<'_>> = tags.iter().map(Tag::read).collect::<Result<_>>()?;
    let tagged = tags.iter().map(|tag| tag.length().min(names.len()) as u64).sum();
    limits::check(tagged, MOST_TAGGED_FRAMES, "frames in tags")?;

    let numbered: Option<Vec<Numbered<'_>>> = names.iter().map(|name| names::numbered(name)).collect();
    let found = by_tags_in_names(&tags, names)
        .or_else(|| by_numbers_in_names(&tags, numbered.as_deref()?))
        .or_else(|| by_sprites_in_names(&tags, numbered.as_deref()?))
        .unwrap_or_else(|| {
            if numbered.as_deref().is_some_and(|names| sprites_in(names).len() > 1) && !tags.is_empty() {
                sheet.warnings.push(format!("it holds several sprites, and its tags may be of any; {WAY_OUT}"));
            }
            by_places(&tags, names.len(), &mut sheet.warnings)
        });

    let mut clips = Vec::new();
    for (tag, frames) in tags.iter().zip(found).filter(|(_, frames)| !frames.is_empty()) {
        clips.push((tag.name.to_owned(), sheet.select(frames).playback(tag.playback)));
    }
    names::tell_apart(&mut clips);
    Ok(sheet.with_new_clips(clips))
}

/// For names such as `cat #run 0`.
fn by_tags_in_names(tags: &[Tag<'_>], names: &[String]) -> Option<Found> {
    let mut namesakes: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, tag) in tags.iter().enumerate() {
        namesakes.entry(tag.name).or_default().push(index);
    }
    let stems: Vec<&str> = names.iter().map(|name| stem_of(name)).collect();
    // The longest tag that a frame's name ends with, as a word.
    let tag_in = |stem: &str| {
        let after_separators = stem.match_indices([' ', '#', '_', '-', '/', '.']).map(|(at, _)| at + 1);
        let mut endings = [0].into_iter().chain(after_separators).map(|start| &stem[start..]);
        endings.find_map(|ending| namesakes.get_key_value(ending)).map(|(&name, _)| name)
    };
    let named_tags: Vec<Option<&str>> = stems.iter().map(|stem| tag_in(stem)).collect();
    // The title of a sprite may happen to be one of its tags, but then every frame has it.
    let all_fit = tags.iter().all(|tag| *tag.range.end() < names.len());
    let is_only_title = all_fit && stems.iter().all(|stem| *stem == stems[0]);
    if named_tags.iter().all(Option::is_none) || is_only_title {
        return None;
    }
    let mut frames_named: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (frame, name) in named_tags.iter().enumerate() {
        if let Some(name) = name {
            frames_named.entry(name).or_default().push(frame);
        }
    }

    let frames_of = |(index, tag): (usize, &Tag<'_>)| {
        let mut named = frames_named.get(tag.name).map_or(&[][..], Vec::as_slice);
        // Several sprites may each have a tag of this name.
        let sprites: Vec<&[usize]> = named.chunk_by(|&one, &other| stems[one] == stems[other]).collect();
        if sprites.len() == namesakes[tag.name].len() {
            named = sprites[namesakes[tag.name].partition_point(|&earlier| earlier < index)];
        }
        if *tag.range.end() >= names.len() {
            return named.to_vec();
        }
        // A name holds only one of the tags that are nested around its frame.
        let may_hold = |frame: usize| match named_tags[frame] {
            Some(name) => namesakes[name].iter().any(|&other| tags[other].overlaps(tag)),
            None => true,
        };
        let is_all_named = tag.range.clone().all(|frame| named.binary_search(&frame).is_ok());
        let holds_the_named = named.iter().all(|frame| tag.range.contains(frame)) && tag.range.clone().all(may_hold);
        if is_all_named || holds_the_named { tag.range.clone().collect() } else { named.to_vec() }
    };
    Some(tags.iter().enumerate().map(frames_of).collect())
}

fn stem_of(name: &str) -> &str {
    names::numbered(name).map_or(names::without_ending(name), |numbered| numbered.stem)
}

/// For `cat 0`, `cat 1`, `cat 3`, where frames were skipped and the rest have kept their numbers.
fn by_numbers_in_names(tags: &[Tag<'_>], names: &[Numbered<'_>]) -> Option<Found> {
    let first = names.first()?.number;
    let last = names.last()?.number;
    let is_one_sprite = names.windows(2).all(|pair| pair[0].stem == pair[1].stem && pair[0].number < pair[1].number);
    let has_gaps = last.saturating_sub(first) >= names.len();
    // Numbers without gaps may only be counted from another start.
    let starts_late = first > 0 && tags.iter().any(|tag| *tag.range.end() >= names.len());
    let frames_of = |tag: &Tag<'_>| {
        let start = names.partition_point(|name| name.number < *tag.range.start());
        (start..names.partition_point(|name| name.number <= *tag.range.end())).collect()
    };
    (is_one_sprite && (has_gaps || starts_late)).then(|| tags.iter().map(frames_of).collect())
}

/// For `fox 0`, `fox 1`, `hen 0`, where each sprite's tags follow those of the one before, and count from 0 again.
fn by_sprites_in_names(tags: &[Tag<'_>], names: &[Numbered<'_>]) -> Option<Found> {
    let sprites = sprites_in(names);
    let tag_lists: Vec<&[Tag<'_>]> = tags.chunk_by(|one, other| one.range.start() < other.range.start()).collect();
    if sprites.len() < 2 || sprites.len() != tag_lists.len() {
        return None;
    }
    let mut found = Found::new();
    let mut first = 0;
    for (sprite, tags) in sprites.into_iter().zip(tag_lists) {
        for tag in tags {
            sprite.get(*tag.range.end())?;
            found.push(tag.range.clone().map(|frame| first + frame).collect());
        }
        first += sprite.len();
    }
    Some(found)
}

/// The frames of each sprite. The layers of one are named as in `fox (tail) 0`.
fn sprites_in<'a, 'n>(names: &'a [Numbered<'n>]) -> Vec<&'a [Numbered<'n>]> {
    names.chunk_by(|one, other| one.stem.split(" (").next() == other.stem.split(" (").next()).collect()
}

/// For names that say nothing.
fn by_places(tags: &[Tag<'_>], count: usize, warnings: &mut Vec<String>) -> Found {
    if tags.iter().all(|tag| *tag.range.end() < count) {
        return tags.iter().map(|tag| tag.range.clone().collect()).collect();
    }
    // One tag was exported, and it is the one with as many frames as the sheet, if only one has.
    let is_sure = tags.iter().filter(|tag| tag.length() == count).count() == 1;
    if !is_sure {
        warnings.push(format!("its tags count frames that are not in the sheet, so they give no clips; {WAY_OUT}"));
    }
    tags.iter().map(|tag| if is_sure && tag.length() == count { (0..count).collect() } else { Vec::new() }).collect()
}
