//! Tunes written as text.

use super::part::{PartSource, SoundPart};
use super::tone::Tone;
use super::{Sound, TONE_VOLUME, Wave};
use crate::error::{Error, Result};
use crate::limits;
use crate::time::Time;

/// Concert pitch: the A of octave 4.
const A4_HERTZ: f64 = 440.0;
const SEMITONES: i32 = 12;
/// Each letter's semitones above its octave's A. Octaves begin at C.
const LETTERS: [(char, i32); 7] = [('c', -9), ('d', -7), ('e', -5), ('f', -4), ('g', -2), ('a', 0), ('b', 2)];
/// A note is held for a while, so that a tune carries.
const NOTE_FADE: f64 = 0.6;

impl Sound {
    /// A tune, such as `C5 E5 G5 - . C6`. Each word takes one `step`.
    ///
    /// A note is a letter, perhaps `#` or `b`, and its octave; `A4` is 440 Hz. `-` holds the note before, `.` is a
    /// rest, and `|` is only for the eye.
    ///
    /// # Errors
    /// If a word is none of those, or there are none, or more than [`limits::NOTES`].
    pub fn notes(wave: Wave, tune: &str, step: Time) -> Result<Self> {
        let words: Vec<&str> = tune.split([' ', '|', ',']).flat_map(str::split_whitespace).collect();
        limits::check(words.len() as u64, limits::NOTES, "notes")?;
        if words.is_empty() {
            return Err(Error::invalid("the tune is empty; write notes, as in \"C5 E5 G5\""));
        }
        let mut parts = Vec::new();
        for (index, &word) in words.iter().enumerate().filter(|&(_, word)| !matches!(*word, "-" | ".")) {
            let hertz = hertz_of(word).ok_or_else(|| {
                Error::invalid(format!(
                    "{word:.20?} is not a note; write one such as C4, F#5 or Bb3, - to hold, or . to rest"
                ))
            })?;
            let steps = 1 + words[index + 1..].iter().take_while(|&&next| next == "-").count();
            let mut tone = Tone::new(wave, hertz, hertz, (step * steps as u64).as_secs());
            tone.fade = NOTE_FADE;
            parts.push(SoundPart::new(PartSource::Tone(tone), TONE_VOLUME).placed(
                (step * index as u64).as_secs(),
                1.0,
                1.0,
            ));
        }
        Ok(Self::new("notes", parts, (step * words.len() as u64).as_secs()))
    }
}

fn hertz_of(note: &str) -> Option<f64> {
    let note: Vec<char> = note.to_lowercase().chars().collect();
    let (letter, accidental, octave) = match note[..] {
        [letter, octave] => (letter, 0, octave),
        [letter, '#' | '♯', octave] => (letter, 1, octave),
        [letter, 'b' | '♭', octave] => (letter, -1, octave),
        _ => return None,
    };
    let &(_, above_a) = LETTERS.iter().find(|&&(known, _)| known == letter)?;
    let above_a4 = (octave.to_digit(10)? as i32 - 4) * SEMITONES + above_a + accidental;
    Some(A4_HERTZ * libm::exp2(f64::from(above_a4) / f64::from(SEMITONES)))
}
