//! Joins what a file says on a dark theme with what it says on a light one.

use flipcell_core::animation::{Character, Sheet, Show};
use flipcell_core::color::Theme;

use super::SceneFile;

pub fn join(dark: SceneFile, light: &SceneFile) -> SceneFile {
    SceneFile {
        show: show(&dark.show, &light.show, dark.draws),
        sheets: each(&dark.sheets, &light.sheets, Sheet::with_light),
        characters: each(&dark.characters, &light.characters, character),
        ..dark
    }
}

fn show(dark: &Show, light: &Show, draws: bool) -> Show {
    let mut joined = if draws {
        dark.clone().with_light(light)
    } else if let Some((dark, light)) = dark.character().zip(light.character()) {
        Show::from(character(dark, light))
    } else if let Some((dark, light)) = dark.sheet().zip(light.sheet()) {
        Show::from(dark.with_light(light))
    } else {
        dark.clone().with_light(light)
    };
    joined.live.vars = dark.live.vars.clone();
    joined.soundtrack = dark.soundtrack.clone();
    let stage = dark.stage().with_light_background(light.stage().background(Theme::Light));
    dark.chosen_still().into_iter().fold(joined.with_stage(stage), Show::with_still)
}

fn character(dark: &Character, light: &Character) -> Character {
    dark.with_art(dark.sheet().with_light(light.sheet())).unwrap_or(dark.clone())
}

/// Both readings have the same names in the same order.
fn each<T>(dark: &[(String, T)], light: &[(String, T)], join: fn(&T, &T) -> T) -> Vec<(String, T)> {
    dark.iter().zip(light).map(|((name, dark), (_, light))| (name.clone(), join(dark, light))).collect()
}
