//! The fonts that are drawn here, which have capitals only.
//!
//! Their files are paragraphs: a line of characters, and then the rows of those characters' letters, each ended by `|`.

use std::collections::BTreeMap;

pub struct BuiltInFont {
    letters: BTreeMap<char, Vec<&'static str>>,
    height: usize,
}

impl BuiltInFont {
    pub fn read(file: &'static str) -> Self {
        let mut letters: BTreeMap<char, Vec<&str>> = BTreeMap::new();
        let lines: Vec<&str> = file.lines().collect();
        for (characters, rows) in lines.split(|line| line.is_empty()).filter_map(<[&str]>::split_first) {
            for row in rows {
                for (character, piece) in characters.chars().zip(row.split('|')) {
                    letters.entry(character).or_default().push(piece);
                }
            }
        }
        let height = letters.values().map(Vec::len).max().unwrap_or(0);
        Self { letters, height }
    }

    pub fn has(&self, letter: char) -> bool {
        self.letters.contains_key(&letter.to_ascii_uppercase())
    }

    pub fn figure(&self, letters: &[char]) -> Vec<String> {
        let mut rows = vec![String::new(); self.height];
        for letter in letters.iter().filter_map(|letter| self.letters.get(&letter.to_ascii_uppercase())) {
            for (row, piece) in rows.iter_mut().zip(letter) {
                *row += piece;
                row.push(' ');
            }
        }
        rows
    }
}
