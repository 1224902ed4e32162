//! What to say about a key that is not known.

use flipcell_core::error::{Error, nearest};

/// Keys that people try, each with one that does the job. The first that is allowed in the place is suggested.
const MIX_UPS: &[(&str, &str)] = &[
    ("color", "fill"),
    ("color", "tint"),
    ("fill", "color"),
    ("fill", "tint"),
    ("stroke", "outline"),
    ("bold", "style"),
    ("bg", "background"),
    ("position", "at"),
    ("x", "at"),
    ("y", "at"),
    ("frames", "clip"),
    ("clip", "state"),
    ("loop", "playback"),
    ("visible", "if"),
    ("border", "box"),
    ("count", "copies"),
    ("particles", "copies"),
    ("repeat", "copies"),
    ("ramp", "glyphs"),
    ("chars", "glyphs"),
    ("chars", "ramp"),
    ("formula", "by"),
    ("anchor", "pinned"),
    ("pin", "pinned"),
    ("d", "path"),
    ("stroke_width", "width"),
    ("path", "along"),
    ("at", "pan"),
    ("scale", "zoom"),
    ("amplitude", "strength"),
    ("loop", "seamless"),
];

const ALONG_ADVICE: &str = "it goes inside at, as in at = { along = \"route\", by = \"= t / 4\", face = true }";
const DRAW_ADVICE: &str = "it goes in the [[draw]] that draws this";
const EFFECT_ADVICE: &str =
    "it goes inside the effect, as in effect = { name = \"wave\", strength = 1, keep_colors = true }";

/// Keys that are right in another place, each with the way out.
const MISPLACED: &[(&str, &str)] = &[
    ("along", ALONG_ADVICE),
    ("face", ALONG_ADVICE),
    ("strength", EFFECT_ADVICE),
    ("keep_colors", EFFECT_ADVICE),
    ("grid", "it goes beside the src of a sheet, as in [sheet.hero]"),
    ("flip", DRAW_ADVICE),
    ("scale", DRAW_ADVICE),
    ("rotate", DRAW_ADVICE),
    ("z", "things are drawn in order, so move this [[draw]] up or down in the file"),
    ("camera", "the camera is a table of its own; write [camera]"),
    ("parallax", "parallax is for a whole [[draw]]; make this one of its own"),
    ("glyphs", "glyphs go beside a shape's fill, as in glyphs = { by = \"= x / width\", ramp = \" .:*#\" }"),
];

pub fn unknown_key(key: &str, known: &[&str]) -> String {
    let mix_up = MIX_UPS.iter().find(|(wrong, right)| *wrong == key && known.contains(right));
    if let Some((_, advice)) = MISPLACED.iter().find(|(misplaced, _)| *misplaced == key && mix_up.is_none()) {
        return format!("unknown key {key:?} here: {advice}");
    }
    let meant = mix_up.map(|&(_, right)| right).or_else(|| nearest(key, known.iter().copied()));
    match meant {
        Some(meant) => format!("unknown key {key:?} (did you mean {meant:?}?)"),
        None => Error::unknown("key", key, known.iter().copied()).to_string(),
    }
}
