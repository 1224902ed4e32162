//! Any text is a formula or an error, and a formula can be drawn, alone and in a loop without a seam.
#![no_main]

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let stage = Stage::new(9, 2);
    if let Ok(paint) = Paint::formula(formula, [Color::BLACK, Color::WHITE], &[("t", 1.5)]) {
        stage.render(rect(9.0, 4.0).fill(paint));
    }

    // These would end the string, and the target `scenes` sees to that.
    if formula.contains(['\'', '\n']) {
        return;
    }
    let scene = format!(
        "version = 1
        stage = {{ size = [9, 2], duration = 4, seamless = true }}
        draw = [{{ rect = [2, 2], copies = 3, at = ['= {formula}', 0], rotate = '= {formula}' }}]"
    );
    if let Ok(file) = SceneFile::parse(&scene) {
        stage.render(file.show().animation().at(secs(1.5)));
    }
});
