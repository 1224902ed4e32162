//! A line to type in.

use flipcell_core::color::Color;
use flipcell_core::frame::Style;
use flipcell_core::geom::cell;
use flipcell_core::scene::{Scene, group, text};
use unicode_segmentation::UnicodeSegmentation;

use super::panel::Panel;
use crate::input::{Repeat, Stroke};
use crate::{Input, Key};

/// A letter with any number of accents takes one column, so the length in bytes has a limit of its own.
const MOST_BYTES_A_COLUMN: usize = 64;

/// Whether the strokes that a field gets are meant for it, or come from a key that was down before it opened.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Typing {
    NotBegun,
    /// This character has been put in, and comes out again if it turns out to be repeating.
    InDoubt(char),
    Begun,
}

/// A line to type in, under a title: a name, with its capitals, in any alphabet.
///
/// Left, Right, Home, End, Backspace, Delete and Ctrl-U edit it, and Enter gives it. A key that is still held when it opens,
/// such as the one that jumps, is not typed.
#[derive(Clone, Debug)]
pub struct TextField {
    panel: Panel,
    cols: usize,
    before_cursor: String,
    after_cursor: String,
    typing: Typing,
}

impl TextField {
    /// An empty field that takes as much as fits in `cols` columns.
    pub fn new(title: impl Into<String>, cols: u16) -> Self {
        Self {
            panel: Panel::new(title.into()),
            cols: cols.into(),
            before_cursor: String::new(),
            after_cursor: String::new(),
            typing: Typing::NotBegun,
        }
    }

    /// Starts it with some text, as if that had been typed.
    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        text.chars().for_each(|character| self.insert(character));
        self
    }

    /// Sets its colours, as [`Menu::with_colors`](super::Menu::with_colors) does.
    #[must_use]
    pub fn with_colors(mut self, ink: Color, accent: Color, paper: Color) -> Self {
        self.panel.set_colors(ink, accent, paper);
        self
    }

    /// What has been typed.
    pub fn text(&self) -> String {
        format!("{}{}", self.before_cursor, self.after_cursor)
    }

    /// Takes one tick's keys, and gives the text if Enter was among them.
    pub fn update(&mut self, input: &Input) -> Option<String> {
        for &stroke in &input.strokes {
            if stroke.key != Key::Enter && self.is_left_over(stroke) {
                continue;
            }
            match stroke.key {
                Key::Enter if input.pressed(Key::Enter) => return Some(self.text()),
                Key::Char(character) => self.insert(character),
                Key::Backspace | Key::Ctrl('h') => _ = self.take_before(),
                Key::Delete => _ = self.take_after(),
                Key::Left => {
                    let passed = self.take_before();
                    self.after_cursor.insert_str(0, &passed);
                }
                Key::Right => {
                    let passed = self.take_after();
                    self.before_cursor += &passed;
                }
                Key::Home => self.after_cursor.insert_str(0, &std::mem::take(&mut self.before_cursor)),
                Key::End => self.before_cursor += &std::mem::take(&mut self.after_cursor),
                Key::Ctrl('u') => self.before_cursor.clear(),
                _ => {}
            }
        }
        None
    }

    /// Whether a stroke comes from a key that was down before the field opened.
    fn is_left_over(&mut self, stroke: Stroke) -> bool {
        self.typing = match (self.typing, stroke.repeat, stroke.key) {
            (Typing::NotBegun, Repeat::Yes, _) => Typing::NotBegun,
            (Typing::NotBegun, Repeat::Maybe, Key::Char(character)) => Typing::InDoubt(character),
            (Typing::InDoubt(doubted), Repeat::Yes, Key::Char(character)) if character == doubted => {
                if self.before_cursor.ends_with(doubted) {
                    self.before_cursor.pop();
                }
                Typing::NotBegun
            }
            _ => Typing::Begun,
        };
        self.typing == Typing::NotBegun
    }

    fn insert(&mut self, character: char) {
        self.before_cursor.push(character);
        let whole = self.text();
        if character.is_control() || whole.len() > self.cols * MOST_BYTES_A_COLUMN || width(&whole) > self.cols {
            self.before_cursor.pop();
        }
    }

    fn take_before(&mut self) -> String {
        let start = self.before_cursor.grapheme_indices(true).next_back().map_or(0, |(start, _)| start);
        self.before_cursor.split_off(start)
    }

    fn take_after(&mut self) -> String {
        let end = self.after_cursor.graphemes(true).next().map_or(0, str::len);
        self.after_cursor.drain(..end).collect()
    }

    /// Its picture: a box that is [pinned](Scene::pinned) to the middle of the view.
    pub fn render(&self) -> Scene {
        // The cursor needs a column of its own when the field is full.
        let cols = self.cols + 1;
        let whole = self.text();
        let padding = " ".repeat(cols.saturating_sub(width(&whole)));
        let line = self.panel.plain(whole + &padding).style(Style::UNDERLINE);
        let cursor = self.panel.highlighted(self.after_cursor.graphemes(true).next().unwrap_or("_"));
        self.panel.render(group([line.into(), cursor.at(cell(width(&self.before_cursor), 0))]), cols, 1)
    }
}

fn width(words: &str) -> usize {
    text(words).width() as usize
}
