//! Two complete games, written against flipcell's public API alone.

mod dungeon;
mod jetpack;

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

pub use dungeon::Dungeon;
pub use jetpack::Jetpack;

/// The Mimic's character file.
pub const MIMIC: &str = include_str!("../assets/mimic.toml");

/// The smallest window that the games play in. It is a row short of 80x24, to leave room for tmux's status line.
const LEAST: Size = Size::new(80, 23);

const GOLD: Color = Color::hex(0xffcc33);
const PAPER: Color = Color::hex(0xf0ecf8);
const NIGHT: Color = Color::hex(0x15112b);

/// Takes what is wanted from a built-in art file. The tests load every one, so this cannot fail for a player.
fn art<T>(text: &str, take: impl FnOnce(&SceneFile) -> flipcell::Result<T>) -> T {
    SceneFile::parse(text).and_then(|file| take(&file)).expect("the built-in art is valid")
}

/// A heading and some lines in a box, centred across the window with its top at `row`.
fn card(heading: &str, lines: &str, row: u16, view: &View) -> Scene {
    let middle = view.size().cols / 2;
    let body = text(format!("\n\n{lines}")).centered().padded(3, 1).color(PAPER).background(NIGHT);
    group([
        body.at(cell(middle, row)),
        text(heading).centered().bold().color(GOLD).background(NIGHT).at(cell(middle, row + 1)),
    ])
}

/// A line of text on a bar across the window, with more at its right end.
fn bar(left: &str, right: &str, row: u16, view: &View) -> Scene {
    let cols = view.size().cols;
    let line = |words: String| text(words).color(PAPER).background(NIGHT);
    group([
        line(" ".repeat(cols.into())).into(),
        line(right.into()).right_aligned().at(cell(cols - 1, 0)),
        line(left.into()).at(cell(1, 0)),
    ])
    .at(cell(0, row))
}

/// A title in large gold letters, centred on its position.
fn logo(word: &str) -> Scene {
    const LETTERS: [(char, &str); 12] = [
        ('A', ".##. #..# #### #..# #..#"),
        ('C', ".### #... #... #... .###"),
        ('D', "###. #..# #..# #..# ###."),
        ('E', "#### #... ###. #... ####"),
        ('G', ".### #... #.## #..# .###"),
        ('J', "..## ...# ...# #..# .##."),
        ('K', "#..# #.#. ##.. #.#. #..#"),
        ('N', "#..# ##.# #.## #..# #..#"),
        ('O', ".##. #..# #..# #..# .##."),
        ('P', "###. #..# ###. #... #..."),
        ('T', "#### .##. .##. .##. .##."),
        ('U', "#..# #..# #..# #..# .##."),
    ];
    let width = word.len() as u32 * 5 - 1;
    let letters = Sprite::from_fn(width, 5, |x, y| {
        let rows = LETTERS.iter().find(|(letter, _)| word.as_bytes()[x as usize / 5] == *letter as u8);
        let is_ink = rows.is_some_and(|(_, rows)| rows.as_bytes().get((y * 5 + x % 5) as usize) == Some(&b'#'));
        if is_ink { Color::hex(0xfff3a0).mix(Color::hex(0xff8a2b), f64::from(y) / 4.0) } else { Color::TRANSPARENT }
    });
    let large = Scene::from(letters.with_pivot((f64::from(width) / 2.0, 0.0))).scale(2.0);
    group([large.clone().tint(NIGHT).at((1, 1)), large])
}
