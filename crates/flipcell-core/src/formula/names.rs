//! The names in formulas, and what was meant by one that is not known.

use std::f64::consts::{PI, TAU};

use super::functions::Function;
use crate::animation::Ease;
use crate::error::{Error, nearest};

pub const CONSTANTS: [(&str, f64); 4] = [("pi", PI), ("tau", TAU), ("true", 1.0), ("false", 0.0)];

/// Names that people bring from elsewhere, each with ours.
const MIX_UPS: [(&str, &str); 18] = [
    ("time", "t"),
    ("w", "width"),
    ("h", "height"),
    ("cols", "width"),
    ("rows", "height"),
    ("index", "i"),
    ("count", "n"),
    ("copies", "n"),
    ("π", "pi"),
    ("rand", "random"),
    ("hash", "random"),
    ("perlin", "noise"),
    ("lerp", "mix"),
    ("ln", "log"),
    ("int", "floor"),
    ("length", "hypot"),
    ("frac", "fract"),
    ("ease", "ease_in_out"),
];

/// The error for a name that stands for nothing, where these names do.
pub fn unknown_name(name: &str, known: &[&str]) -> Error {
    if Function::names().any(|function| function == name) {
        return Error::invalid(format!("{name} is a function; give it numbers in brackets, as in {name}(t)"));
    }
    let constants = CONSTANTS.iter().map(|&(constant, _)| constant);
    let all: Vec<&str> = known.iter().copied().chain(constants).collect();
    if let Some(meant) = meant_by(name, &all) {
        return Error::invalid(format!("unknown name {name:?} (did you mean {meant:?}?)"));
    }
    // The minus sign has cut the name short.
    if let Some(whole) = known.iter().find(|whole| whole.strip_prefix(name).is_some_and(|rest| rest.starts_with('-'))) {
        return Error::invalid(format!("unknown name {name:?}; for the variable, write {{{whole}}}"));
    }
    const MOST_LISTED: usize = 20;
    Error::invalid(format!("unknown name {name:?}; choose from {}", all[..all.len().min(MOST_LISTED)].join(", ")))
}

pub(super) fn unknown_function(name: &str) -> Error {
    let mut functions: Vec<&str> = Function::names().collect();
    functions.dedup();
    let eases: Vec<String> = Ease::NAMED.iter().map(|(ease, _)| format!("ease_{}", ease.replace('-', "_"))).collect();
    let all: Vec<&str> = functions.iter().copied().chain(eases.iter().map(String::as_str)).collect();
    let advice = match meant_by(name, &all) {
        _ if name == "mod" => "; write a % b".into(),
        Some(meant) => format!(" (did you mean {meant:?}?)"),
        None => format!("; choose from {}, or an ease such as ease_out_bounce", functions.join(", ")),
    };
    Error::invalid(format!("unknown function {name:?}{advice}"))
}

fn meant_by<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let mix_up = MIX_UPS.iter().find(|(wrong, right)| *wrong == name && known.contains(right));
    // Every letter is one slip away from every other.
    let is_telling = |near: &&str| name.len() > 1 || near.eq_ignore_ascii_case(name);
    mix_up.map(|&(_, right)| right).or_else(|| nearest(name, known.iter().copied()).filter(is_telling))
}
