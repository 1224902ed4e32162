//! Sounds, and the moments at which they are played.

use std::ops::RangeInclusive;

use flipcell_core::animation::Animation;
use flipcell_core::error::Error;
use flipcell_core::scene::Scene;
use flipcell_core::sound::Sound;
use flipcell_core::time::{Time, millis};

use super::fields::{Fields, Node};
use super::loader::Loader;
use super::transform::conditional;

const KINDS: &[&str] = &["preset", "src", "notes", "tone"];
const CHANGES: &[&str] = &["pitch", "volume", "loop"];
const MOMENT: &[&str] = &["sound", "start", "from", "until", "if", "unless"];
const HERTZ: RangeInclusive<f64> = 1.0..=20_000.0;
const PITCHES: RangeInclusive<f64> = 0.05..=20.0;
const VOLUMES: RangeInclusive<f64> = 0.0..=10.0;
const USUAL_STEP: Time = millis(125);
const USUAL_TONE: Time = millis(250);

/// The keys that a kind of sound takes, beside its own and the changes.
fn options(kind: &str) -> &'static [&'static str] {
    match kind {
        "notes" => &["wave", "step", "attack", "fade"],
        "tone" => &["wave", "duration", "attack", "fade"],
        _ => &[],
    }
}

impl<'a> Loader<'a> {
    /// A `[sound.name]`: a table, or only the name of a preset.
    pub fn sound(&self, name: &str, node: Node<'a>) -> Option<Sound> {
        if !node.is_table() {
            return Some(preset(node)?.with_name(name));
        }
        let given = KINDS.iter().find(|kind| node.peek(kind).is_some());
        // Without a kind, any option may be right, and the mistake is the kind.
        let keys = given.map_or([options("notes"), options("tone")].concat(), |kind| options(kind).to_vec());
        let fields = node.fields(&[KINDS, &keys, CHANGES])?;
        let sound = match fields.one_of(KINDS)? {
            ("preset", name) => preset(name)?,
            ("src", path) => path.check(self.reading.sound(&self.folder.join(path.string()?.replace('\\', "/"))))?,
            (kind, value) => synthesised(kind, value, fields)?,
        };
        Some(changed(sound, fields).with_name(name))
    }

    /// A `[[draw]]` that is a sound. It lasts as long as one pass of that, or until it is stopped.
    pub fn sound_moment(&mut self, node: Node<'a>) -> Option<Animation<Scene>> {
        let fields = node.fields(&[MOMENT, CHANGES])?;
        let sound = self.known_sound(fields.need("sound")?);
        let time = |key| fields.read(key, Node::time);
        let start = time("start").max(time("from")).unwrap_or_default();
        let sound = changed(sound?, fields);
        let end = time("until").unwrap_or(start + sound.duration());

        // The zero keeps it apart from the names that authors give their markers.
        let marker = format!("\0{}", self.moments.len());
        let mut moment = Animation::still(Scene::EMPTY).lasting(end).marker(start, &marker);
        if let Some(until) = fields.get("until") {
            if end <= start {
                until.warn("this is never heard, since it ends before it starts");
            }
            moment = moment.marked_within(Time::ZERO..end);
        }
        self.moments.push((marker, sound));
        Some(conditional(moment, fields))
    }

    /// One of the file's own, or else a preset.
    fn known_sound(&self, node: Node<'a>) -> Option<Sound> {
        let name = node.string()?;
        if let Some(own) = self.sounds.get(name) {
            return own.clone();
        }
        let known = self.sounds.keys().copied().chain(Sound::presets().map(|preset| -> &str { preset }));
        Sound::named(name).ok().or_else(|| node.error(Error::unknown("sound", name, known)))
    }
}

fn preset(name: Node<'_>) -> Option<Sound> {
    name.check(Sound::named(name.string()?))
}

fn synthesised(kind: &str, value: Node<'_>, fields: Fields<'_>) -> Option<Sound> {
    let wave = fields.read("wave", Node::parsed).unwrap_or_default();
    let mut sound = if kind == "notes" {
        value.check(Sound::notes(wave, value.string()?, fields.read("step", Node::time).unwrap_or(USUAL_STEP)))?
    } else {
        let hertz = |node: Node<'_>| node.within(HERTZ);
        let [from, to] =
            if value.is_array() { value.pair("two frequencies, as in [200, 800]", hertz)? } else { [hertz(value)?; 2] };
        Sound::slide(wave, from, to, fields.read("duration", Node::time).unwrap_or(USUAL_TONE))
    };
    if let Some(attack) = fields.read("attack", Node::time) {
        sound = sound.attack(attack);
    }
    if let Some(share) = fields.read("fade", Node::share) {
        sound = sound.fade(share);
    }
    Some(sound)
}

fn changed(mut sound: Sound, fields: Fields<'_>) -> Sound {
    if let Some(factor) = fields.read("pitch", |node| node.within(PITCHES)) {
        sound = sound.pitch(factor);
    }
    if let Some(factor) = fields.read("volume", |node| node.within(VOLUMES)) {
        sound = sound.volume(factor);
    }
    if fields.is_on("loop") { sound.looped() } else { sound }
}
