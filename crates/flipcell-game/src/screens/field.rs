//! A line to type in.

use flipcell_core::color::Color;
use flipcell_core::frame::Style;
use flipcell_core::geom::cell;
use flipcell_core::scene::{Scene, group};
use unicode_segmentation::UnicodeSegmentation;

use super::dialog::{BodySize, Dialog, width};
use crate::input::{Intent, Prompt};
use crate::{Input, Key};

/// A letter with any number of accents takes one column, so the length in bytes has a limit of its own.
const MOST_BYTES_A_COLUMN: usize = 64;

/// A line to type in, under a title: a name, with its capitals, in any alphabet.
///
/// Left, Right, Home, End, Backspace, Delete and Ctrl-U edit it, Enter gives it, and Esc [cancels](TextField::is_cancelled).
/// A key that was being held or mashed when it opened, such as the one that jumps, is not typed.
#[derive(Clone, Debug)]
pub struct TextField {
    dialog: Dialog,
    cols: usize,
    before_cursor: String,
    after_cursor: String,
    /// The last character that was put in, if it comes out again should its key turn out to be left over from play.
    doubted: Option<char>,
    is_cancelled: bool,
}

impl TextField {
    /// An empty field that takes as much as fits in `cols` columns.
    pub fn new(title: impl Into<String>, cols: u16) -> Self {
        Self {
            dialog: Dialog::new(title.into()),
            cols: cols.into(),
            before_cursor: String::new(),
            after_cursor: String::new(),
            doubted: None,
            is_cancelled: false,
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
        self.dialog.set_colors(ink, accent, paper);
        self
    }

    /// What has been typed.
    pub fn text(&self) -> String {
        format!("{}{}", self.before_cursor, self.after_cursor)
    }

    /// Whether Esc was pressed in the last [`update`](TextField::update).
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Takes one tick's keys, and gives the text if Enter was among them.
    pub fn update(&mut self, input: &Input) -> Option<String> {
        input.open_prompt(Prompt::TextField { has_typing: false });
        self.is_cancelled = false;
        let mut has_typing = false;
        for (stroke, intent) in input.strokes_for_prompt() {
            // Whoever has begun to type has seen the field.
            if !has_typing && intent != Intent::Meant {
                self.doubt(stroke.typed, intent);
                continue;
            }
            self.doubted = None;
            match stroke.typed {
                Key::Enter if input.went_down(Key::Enter) => return Some(self.text()),
                Key::Esc if input.went_down(Key::Esc) => {
                    self.is_cancelled = true;
                    break;
                }
                Key::Char(character) => {
                    has_typing = true;
                    input.open_prompt(Prompt::TextField { has_typing });
                    self.insert(character);
                }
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

    /// A name may well begin with the letter that was last pressed in play, so that is put in until it comes again.
    fn doubt(&mut self, key: Key, intent: Intent) {
        let Key::Char(character) = key else { return };
        if intent == Intent::Doubtful {
            self.insert(character);
            self.doubted = Some(character);
        } else if self.doubted.take() == Some(character) && self.before_cursor.ends_with(character) {
            self.before_cursor.pop();
        }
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
        let line = self.dialog.plain(whole + &padding).style(Style::UNDERLINE);
        let cursor = self.dialog.highlighted(self.after_cursor.graphemes(true).next().unwrap_or("_"));
        let body = group([line.into(), cursor.at(cell(width(&self.before_cursor), 0))]);
        self.dialog.render(body, BodySize { cols, rows: 1 })
    }
}
