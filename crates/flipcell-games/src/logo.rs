//! Titles in large gold letters.

use flipcell::prelude::*;

use crate::panels::NAVY;

const LETTER_WIDTH: usize = 4;
const LETTER_HEIGHT: usize = 5;
/// From the left of one letter to the left of the next.
const ADVANCE: usize = LETTER_WIDTH + 1;
const TOP_COLOR: Color = Color::hex(0xfff3a0);
const BOTTOM_COLOR: Color = Color::hex(0xff8a2b);

/// The letters that the titles need, each as its rows from the top.
const LETTERS: [(char, [&str; LETTER_HEIGHT]); 13] = [
    ('A', [".##.", "#..#", "####", "#..#", "#..#"]),
    ('C', [".###", "#...", "#...", "#...", ".###"]),
    ('D', ["###.", "#..#", "#..#", "#..#", "###."]),
    ('E', ["####", "#...", "###.", "#...", "####"]),
    ('G', [".###", "#...", "#.##", "#..#", ".###"]),
    ('J', ["..##", "...#", "...#", "#..#", ".##."]),
    ('K', ["#..#", "#.#.", "##..", "#.#.", "#..#"]),
    ('N', ["#..#", "##.#", "#.##", "#..#", "#..#"]),
    ('O', [".##.", "#..#", "#..#", "#..#", ".##."]),
    ('P', ["###.", "#..#", "###.", "#...", "#..."]),
    ('R', ["###.", "#..#", "###.", "#.#.", "#..#"]),
    ('T', ["####", ".##.", ".##.", ".##.", ".##."]),
    ('U', ["#..#", "#..#", "#..#", "#..#", ".##."]),
];

/// A title with a shadow, centred on its position.
pub fn logo(word: &str) -> Scene {
    let width = (word.len() * ADVANCE - 1) as u32;
    let letters = Sprite::from_fn(width, LETTER_HEIGHT as u32, |x, y| {
        if is_ink(word, x as usize, y as usize) {
            TOP_COLOR.mix(BOTTOM_COLOR, f64::from(y) / (LETTER_HEIGHT - 1) as f64)
        } else {
            Color::TRANSPARENT
        }
    });
    let large = Scene::from(letters.with_pivot((f64::from(width) / 2.0, 0.0))).scale(2.0);
    let shadow = large.clone().tint(NAVY).at((1, 1));
    group([shadow, large])
}

fn is_ink(word: &str, x: usize, y: usize) -> bool {
    let letter = char::from(word.as_bytes()[x / ADVANCE]);
    let Some((_, rows)) = LETTERS.iter().find(|(known, _)| *known == letter) else { return false };
    rows[y].as_bytes().get(x % ADVANCE) == Some(&b'#')
}
