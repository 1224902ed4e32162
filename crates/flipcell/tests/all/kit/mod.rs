//! The game kit.

mod conveniences;
mod keys;
mod letters;
mod maps;
mod menus;
mod movement;
mod saves;
mod screens;
mod sound;

use flipcell::prelude::*;

/// A game that is some state and one function.
struct Scripted<S>(S, fn(&mut S, &mut Tick));

impl<S> Game for Scripted<S> {
    fn tick(&mut self, tick: &mut Tick) {
        self.1(&mut self.0, tick);
    }

    fn render(&self, _: &View) -> Scene {
        Scene::EMPTY
    }
}

fn in_window(scene: impl Into<Scene>, stage: Stage, cols: u16, rows: u16) -> String {
    flipcell::Canvas::new().render_in(&scene.into(), &stage, Size::new(cols, rows)).to_string()
}
