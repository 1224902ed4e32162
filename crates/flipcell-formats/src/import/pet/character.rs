//! The character that a pet's clips make.

use flipcell_core::animation::{Character, Sheet, State};
use flipcell_core::error::Result;

use super::rows::ROWS;

const IDLE: &str = "idle";
/// The events that every pet answers to, each with the clips that may answer it, the best first.
const WORK: [(&str, &[&str]); 4] = [
    ("wait", &["waiting", IDLE]),
    ("start", &["running", "running-right", "review"]),
    ("success", &["waving", "jumping", "review", IDLE]),
    ("failure", &["failed", IDLE]),
];

/// Each clip is a state, which an event of its name enters. `fallbacks` says what follows the clips that end.
pub fn of(sheet: Sheet, fallbacks: &[(String, String)]) -> Result<Character> {
    let names: Vec<String> = sheet.clips().map(|(name, _)| name.to_owned()).collect();
    let has = |wanted: &str| names.iter().any(|name| name == wanted);
    let first = if has(IDLE) { IDLE } else { names.first().map_or(IDLE, String::as_str) };
    let mut builder = Character::builder(sheet).start(first);
    for (event, clips) in WORK {
        if let Some(clip) = clips.iter().find(|clip| has(clip) && !has(event)) {
            builder = builder.on(event, *clip);
        }
    }
    for name in &names {
        let mut state = State::new(name);
        if let Some((_, next)) = fallbacks.iter().find(|(ending, _)| ending == name) {
            state = state.then(if has(next) { next } else { first });
        }
        builder = builder.state(state).on(name, name.as_str());
    }
    for row in ROWS.iter().filter(|row| has(row.name)) {
        if let Some(alias) = row.alias.filter(|alias| !has(alias)) {
            builder = builder.on(alias, row.name);
        }
    }
    builder.build()
}
