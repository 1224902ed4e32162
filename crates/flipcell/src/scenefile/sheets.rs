//! Sheets and their clips.

use super::fields::{Fields, Node, all, in_order};
use super::loader::Loader;
use super::values::{PLAYBACK, playback};
use crate::animation::{Clip, Sheet};
use crate::color::Color;
use crate::import::Grid;
use crate::sprite::Sprite;
use crate::time::Time;

/// The keys that change how a clip plays, wherever it is used.
pub const TIMING: &[&str] = &["fps", "delay", "delays", "random", "speed", "reverse"];

pub fn speed(node: Node<'_>) -> Option<f64> {
    node.within(0.001..=1000.0)
}

pub fn random(node: Node<'_>) -> Option<[Time; 2]> {
    node.pair("the shortest and longest delay, as in [\"80ms\", \"200ms\"]", Node::time)
}

fn delays(fields: Fields<'_>) -> Option<Vec<Time>> {
    let times = |node: Node<'_>| all(node.one_or_more().into_iter().map(Node::time));
    let rate = fields.read("fps", speed).map(|fps| vec![Time::per_second(fps)]);
    fields.read("delays", times).or(fields.read("delay", times)).or(rate)
}

pub fn timed<T>(clip: Clip<T>, fields: Fields<'_>) -> Clip<T> {
    let clip = playback(fields).into_iter().fold(delays(fields).into_iter().fold(clip, Clip::delays), Clip::playback);
    let clip = fields.apply(clip, "random", random, |clip, [low, high]| clip.random_delays(low, high));
    let clip = fields.apply(clip, "speed", speed, Clip::speed);
    if fields.is_on("reverse") { clip.reverse() } else { clip }
}

/// Each marker's name, with each place in the clip that it marks.
pub fn markers<'a>(fields: Fields<'a>) -> Vec<(&'a str, usize, Node<'a>)> {
    let places = |(name, node): (&'a str, Node<'a>)| {
        node.one_or_more().into_iter().filter_map(move |n| Some((name, n.whole()? as usize, n)))
    };
    fields.entries("markers").into_iter().flat_map(places).collect()
}

impl<'a> Loader<'a> {
    pub fn sheet(&self, node: Node<'a>) -> Option<Sheet> {
        let keys = [
            "src", "grid", "margin", "spacing", "pixels", "ink", "frames", "color", "pivot", "clip", "fps", "delay",
            "delays",
        ];
        let fields = node.fields(&[&keys, PLAYBACK])?;
        let sheet = match fields.one_of(&["src", "pixels", "frames"])? {
            ("src", path) => self.imported(path, fields)?,
            ("pixels", art) => self.pixel_art(art, fields)?,
            (_, art) => {
                let color = fields.read("color", |color| self.color(color)).unwrap_or(Color::DEFAULT);
                Sheet::new(all(art
                    .one_or_more()
                    .into_iter()
                    .map(|frame| Some(Sprite::from_text(frame.string()?, color))))?)
            }
        };
        if sheet.frames().is_empty() {
            return node.error("this sheet has no frames; give it one");
        }
        let sheet = playback(fields)
            .into_iter()
            .fold(delays(fields).into_iter().fold(sheet, Sheet::with_delays), Sheet::with_playback);
        let mut sheet = fields
            .apply(sheet, "pivot", Node::point, |sheet, pivot| sheet.map(|frame| frame.clone().with_pivot(pivot)));
        let mut is_whole = true;
        let next = |_: &str, clip: Node<'a>| Vec::from_iter(clip.peek("then").and_then(Node::as_str));
        for (name, node) in in_order(fields.entries("clip"), next) {
            match clip(&sheet, name, node) {
                Some(clip) => sheet = node.check(sheet.with_clip(name, clip))?,
                None => is_whole = false,
            }
        }
        is_whole.then_some(sheet)
    }

    fn imported(&self, path: Node<'a>, fields: Fields<'a>) -> Option<Sheet> {
        let size =
            |node: Node<'a>| node.pair("one frame's size, as in [16, 16]", Node::whole).map(|[w, h]| Grid::new(w, h));
        let grid = fields.read("grid", |node| if node.as_str().is_some() { node.parsed() } else { size(node) });
        let grid = grid.map(|grid| fields.apply(grid, "margin", Node::whole, Grid::with_margin));
        let grid = grid.map(|grid| fields.apply(grid, "spacing", Node::whole, Grid::with_spacing));
        let importer = grid.into_iter().fold(self.importer.clone(), |importer, grid| importer.with_grid(grid));
        path.check(importer.open(self.folder.join(path.string()?.replace('\\', "/"))))
    }

    fn pixel_art(&self, art: Node<'a>, fields: Fields<'a>) -> Option<Sheet> {
        let ink = |(name, node): (&str, Node<'a>)| {
            let letter =
                name.parse().ok().or_else(|| node.error(format!("an ink is named by one character, not {name:?}")))?;
            Some((letter, self.color(node).unwrap_or(Color::DEFAULT)))
        };
        let inks: Vec<(char, Color)> = fields.entries("ink").into_iter().filter_map(ink).collect();
        all(art.one_or_more().into_iter().map(|frame| frame.check(Sprite::from_art(frame.string()?, &inks))))
            .map(Sheet::new)
    }
}

/// A clip in full, or only its frames. Without frames, it changes the sheet's own clip of that name.
fn clip(sheet: &Sheet, name: &str, node: Node<'_>) -> Option<Clip<usize>> {
    if !node.is_table() {
        return Some(sheet.select(frame_numbers(node, sheet.frames().len())?));
    }
    let fields = node.fields(&[&["frames", "markers", "then"], TIMING, PLAYBACK])?;
    let known = |name: &str| sheet.clips().find(|clip| clip.0 == name).map(|clip| clip.1.clone());
    let own = known(name).filter(|_| fields.get("frames").is_none());
    let mut clip = timed(
        own.or_else(|| Some(sheet.select(frame_numbers(fields.need("frames")?, sheet.frames().len())?)))?,
        fields,
    );
    for (marker, place, node) in markers(fields) {
        if place >= clip.frames().len() {
            return node.error(format!("clip {name:?} has {} frames, numbered from 0", clip.frames().len()));
        }
        clip = clip.marker(place, marker);
    }
    let next = |node: Node<'_>| node.check(sheet.clip(node.string()?)).and_then(|_| known(node.as_str()?));
    let clip = fields.apply(clip, "then", next, Clip::then);
    node.check(crate::limits::check(clip.frames().len() as u64, crate::limits::FRAMES, "frames")).map(|()| clip)
}

/// `3`, `"0-5"`, `"5-0, 7"`, or a list of those.
fn frame_numbers(node: Node<'_>, count: usize) -> Option<Vec<usize>> {
    let mut numbers = Vec::new();
    for item in node.one_or_more() {
        let text = item.as_str().map(String::from).or_else(|| Some(item.whole()?.to_string()))?;
        for range in text.split(',') {
            let (from, to) = range.split_once(['-', '–']).or(range.split_once("..")).unwrap_or((range, range));
            let (Ok(from), Ok(to)) = (from.trim().parse::<usize>(), to.trim().parse::<usize>()) else {
                return item.error(format!("{text:?} is not a list of frames; write it as \"0-5\" or \"0, 2, 4\""));
            };
            if from.max(to) >= count {
                return item
                    .error(format!("there is no frame {}; the sheet has {count}, numbered from 0", from.max(to)));
            }
            numbers.extend((0..=from.abs_diff(to)).map(|step| if from <= to { from + step } else { from - step }));
            item.check(crate::limits::check(numbers.len() as u64, crate::limits::FRAMES, "frames"))?;
        }
    }
    Some(numbers).filter(|numbers| !numbers.is_empty()).or_else(|| node.error("this clip is empty; give it a frame"))
}
