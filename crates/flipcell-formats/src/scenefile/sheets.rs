//! Sheets and their clips.

use std::ops::RangeInclusive;

use flipcell_core::animation::sheet::add_frame_numbers;
use flipcell_core::animation::{Clip, Sheet};
use flipcell_core::color::Color;
use flipcell_core::limits;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::Time;

use super::fields::{Fields, Node, in_order};
use super::inks::ChangingInks;
use super::loader::Loader;
use super::values::{PLAYBACK, playback};
use crate::import::{ColorKey, Grid};

/// The keys that change how a clip plays, wherever it is used.
pub const TIMING: &[&str] = &["fps", "delay", "delays", "random", "speed", "reverse"];
/// For speeds, and for frames a second.
const RATES: RangeInclusive<f64> = 0.001..=1000.0;

pub fn speed(node: Node<'_>) -> Option<f64> {
    node.within(RATES)
}

pub fn random(node: Node<'_>) -> Option<[Time; 2]> {
    node.pair("the shortest and longest delay, as in [\"80ms\", \"200ms\"]", Node::time)
}

/// All three keys are read for their mistakes, and the most particular wins.
fn delays(fields: Fields<'_>) -> Option<Vec<Time>> {
    let by_rate = fields.read("fps", speed).map(|fps| vec![Time::per_second(fps)]);
    let delay = fields.read("delay", times);
    let delays = fields.read("delays", times);
    delays.or(delay).or(by_rate)
}

fn times(node: Node<'_>) -> Option<Vec<Time>> {
    let times = node.each(Node::time)?;
    if times.iter().all(|&time| time == Time::ZERO) {
        node.warn("with no delay these frames take no time, and cannot move; give one such as \"100ms\"");
    }
    Some(times)
}

pub fn timed<T>(mut clip: Clip<T>, fields: Fields<'_>) -> Clip<T> {
    if let Some(delays) = delays(fields) {
        clip = clip.delays(delays);
    }
    if let Some(rule) = playback(fields) {
        clip = clip.playback(rule);
    }
    if let Some([shortest, longest]) = fields.read("random", random) {
        clip = clip.random_delays(shortest, longest);
    }
    if let Some(speed) = fields.read("speed", speed) {
        clip = clip.speed(speed);
    }
    if fields.is_on("reverse") {
        clip = clip.reverse();
    }
    clip
}

/// What a file says of a sheet that is used only when the sheet is drawn.
#[derive(Clone, Default)]
pub struct SheetExtras {
    pub changing_inks: ChangingInks,
    /// Its one-line form.
    line_frames: Option<Vec<Sprite>>,
}

impl SheetExtras {
    /// The sheet in the form that a `[[draw]]` asks for.
    pub fn in_form(&self, sheet: &Sheet, fields: Fields<'_>) -> Option<Sheet> {
        let Some(node) = fields.get("form") else { return Some(sheet.clone()) };
        node.name_among("form", &["line"])?;
        let Some(frames) = &self.line_frames else {
            return node.error("its sheet has no such form; give that a list, as in line = [\"(o.o)\"]");
        };
        let mut frames = frames.iter();
        Some(sheet.clone().map(|own| frames.next().unwrap_or(own).clone()))
    }
}

/// One place in a clip that a marker marks.
pub struct MarkerEntry<'a> {
    pub name: &'a str,
    pub place: usize,
    node: Node<'a>,
}

pub fn markers(fields: Fields<'_>) -> Vec<MarkerEntry<'_>> {
    let mut markers = Vec::new();
    for (name, places) in fields.entries("markers") {
        for node in places.one_or_more() {
            if let Some(place) = node.whole() {
                markers.push(MarkerEntry { name, place: place as usize, node });
            }
        }
    }
    markers
}

impl<'a> Loader<'a> {
    pub fn sheet(&self, node: Node<'a>, extras: &mut SheetExtras) -> Option<Sheet> {
        let keys = [
            "src",
            "grid",
            "margin",
            "spacing",
            "transparent",
            "width",
            "idle_limit",
            "pixels",
            "ink",
            "frames",
            "color",
            "ascii",
            "line",
            "pivot",
            "clip",
            "fps",
            "delay",
            "delays",
        ];
        let fields = node.fields(&[&keys, PLAYBACK])?;
        // The colours are read together, since each that changes needs a stand-in that no other has.
        let named_inks = fields.entries("ink");
        let nodes = Vec::from_iter(named_inks.iter().map(|&(_, node)| node).chain(fields.get("color")));
        let inks = self.inks(&nodes, &mut extras.changing_inks);
        let text_color = inks.get(named_inks.len()).copied().unwrap_or(Color::DEFAULT);
        if let (Some(_), Some(frames)) = (fields.get("src"), fields.get("frames")) {
            return frames.error(
                "\"src\" and \"frames\" cannot go together; to cut a picture into frames, give one's size, as in \
                 grid = \"16x16\"",
            );
        }
        let mut sheet = match fields.one_of(&["src", "pixels", "frames"])? {
            ("src", path) => self.imported(path, fields)?,
            ("pixels", art) => pixel_art(art, &named_inks, &inks)?,
            (_, art) => text_art(art, text_color)?.with_even_margins(),
        };
        if sheet.frames().is_empty() {
            return node.error("this sheet has no frames; give it one");
        }
        let count = sheet.frames().len();
        if let Some(ascii) = fields.read("ascii", |art| other_form(art, count, text_color)) {
            let mut arts = ascii.into_iter();
            sheet = sheet.map(|frame| arts.next().into_iter().fold(frame.clone(), Sprite::with_ascii));
        }
        // With a mistake it still counts as there, or each use of it would be reported too.
        extras.line_frames = fields.get("line").map(|art| other_form(art, count, text_color).unwrap_or_default());
        if let Some(delays) = delays(fields) {
            sheet = sheet.with_delays(delays);
        }
        if let Some(rule) = playback(fields) {
            sheet = sheet.with_playback(rule);
        }
        if let Some(pivot) = fields.read("pivot", Node::point) {
            sheet = sheet.map(|frame| frame.clone().with_pivot(pivot));
        }
        with_clips(sheet, fields)
    }

    fn imported(&self, path: Node<'a>, fields: Fields<'a>) -> Option<Sheet> {
        let mut options = self.reading.importer.options;
        if let Some(mut grid) = fields.read("grid", grid) {
            if let Some(margin) = fields.read("margin", Node::whole) {
                grid = grid.with_margin(margin);
            }
            if let Some(spacing) = fields.read("spacing", Node::whole) {
                grid = grid.with_spacing(spacing);
            }
            options.grid = Some(grid);
        }
        options.transparent = fields.read("transparent", Node::parsed).map(ColorKey::new).or(options.transparent);
        if let Some(cols) = fields.read("width", |node| node.within(1.0..=limits::STAGE.cols.into())) {
            options.width = Some(cols as u16);
        }
        options.idle_limit = fields.read("idle_limit", Node::time).or(options.idle_limit);
        let relative = path.string()?.replace('\\', "/");
        let sheet = path.check(self.reading.open(&self.folder.join(relative), options))?;
        for warning in sheet.warnings() {
            path.warn(warning);
        }
        Some(sheet)
    }
}

fn pixel_art(art: Node<'_>, named_inks: &[(&str, Node<'_>)], colors: &[Color]) -> Option<Sheet> {
    let mut inks: Vec<(char, Color)> = Vec::new();
    for (&(name, node), &color) in named_inks.iter().zip(colors) {
        match name.parse() {
            Ok(letter) => inks.push((letter, color)),
            Err(_) => node.reject(format!("an ink is named by one character, not {name:?}")),
        }
    }
    let frames = art.each(|frame| frame.check(Sprite::from_art(frame.string()?, &inks)))?;
    Some(Sheet::new(frames))
}

fn text_art(art: Node<'_>, color: Color) -> Option<Sheet> {
    art.each(|frame| Some(Sprite::from_text(frame.string()?, color))).map(Sheet::new)
}

/// Text art for each of so many frames.
fn other_form(art: Node<'_>, count: usize, color: Color) -> Option<Vec<Sprite>> {
    let frames = text_art(art, color)?.frames().to_vec();
    if frames.len() != count {
        return art.error(format!("this has {} frames, and the sheet has {count}; give one for each", frames.len()));
    }
    Some(frames)
}

fn grid(node: Node<'_>) -> Option<Grid> {
    if node.as_str().is_some() {
        return node.parsed();
    }
    let [width, height] = node.pair("one frame's size, as in [16, 16]", Node::whole)?;
    Some(Grid::new(width, height))
}

fn with_clips<'a>(mut sheet: Sheet, fields: Fields<'a>) -> Option<Sheet> {
    let followed_by = |_: &str, clip: Node<'a>| Vec::from_iter(clip.peek("then").and_then(Node::as_str));
    let mut is_whole = true;
    for (name, node) in in_order(fields.entries("clip"), followed_by) {
        match clip(&sheet, name, node) {
            Some(clip) => sheet = node.check(sheet.with_clip(name, clip))?,
            None => is_whole = false,
        }
    }
    is_whole.then_some(sheet)
}

/// A clip in full, or only its frames. Without frames, it changes the sheet's own clip of that name.
fn clip(sheet: &Sheet, name: &str, node: Node<'_>) -> Option<Clip<usize>> {
    let select = |frames: Node<'_>| Some(sheet.select(frame_numbers(frames, sheet.frames().len())?));
    if !node.is_table() {
        return select(node);
    }
    let fields = node.fields(&[&["frames", "markers", "then"], TIMING, PLAYBACK])?;
    let untimed = match own_clip(sheet, name) {
        Some(own) if fields.get("frames").is_none() => own,
        _ => select(fields.need("frames")?)?,
    };
    let mut clip = timed(untimed, fields);
    for marker in markers(fields) {
        let count = clip.frames().len();
        if marker.place >= count {
            return marker.node.error(format!("clip {name:?} has {count} frames, numbered from 0"));
        }
        clip = clip.marker(marker.place, marker.name);
    }
    if let Some(next) = fields.read("then", |node| next_clip(sheet, node)) {
        clip = clip.then(next);
    }
    node.check(limits::check(clip.frames().len() as u64, limits::FRAMES, "frames"))?;
    Some(clip)
}

fn own_clip(sheet: &Sheet, wanted: &str) -> Option<Clip<usize>> {
    let (_, clip) = sheet.clips().find(|&(name, _)| name == wanted)?;
    Some(clip.clone())
}

fn next_clip(sheet: &Sheet, node: Node<'_>) -> Option<Clip<usize>> {
    let name = node.string()?;
    // The sheet has the words for a name that it lacks.
    _ = node.check(sheet.clip(name))?;
    own_clip(sheet, name)
}

/// `3`, `"0-5"`, `"5-0, 7"`, or a list of those.
fn frame_numbers(node: Node<'_>, count: usize) -> Option<Vec<usize>> {
    let mut numbers = Vec::new();
    for item in node.one_or_more() {
        let text = match item.as_str() {
            Some(text) => text.to_owned(),
            None => item.whole()?.to_string(),
        };
        let Some(added) = add_frame_numbers(&text, count, &mut numbers) else {
            return item.error(format!("{text:?} is not a list of frames; write it as \"0-5\" or \"0, 2, 4\""));
        };
        item.check(added)?;
    }
    if numbers.is_empty() {
        return node.error("this clip is empty; give it a frame");
    }
    Some(numbers)
}
