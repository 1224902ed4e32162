//! Large letters in a room that may be too small for them.

use flipcell_core::geom::Size;
use flipcell_core::scene::{Text, text};
use unicode_width::UnicodeWidthStr;

use super::Font;

/// Words, and how they are to be written.
#[derive(Clone)]
pub struct Title {
    /// With none, they are plain letters.
    font: Option<Font>,
    /// Lines that are written together, and so are aligned as one.
    blocks: Vec<String>,
}

impl Font {
    /// Words in large letters, as text to colour and draw. What is beneath shows between the letters.
    ///
    /// By itself it is a [`Show`](flipcell_core::animation::Show), which is [fitted](Text::fitted) to its window: it
    /// breaks at words, then takes a smaller font, and then plain letters.
    ///
    /// ```
    /// use flipcell::{Size, import::Font};
    ///
    /// let title = Font::block().text("Deployment finished");
    /// assert_eq!((title.width(), title.height()), (144, 6));
    /// assert_eq!(title.fitted(Size::new(100, 24)).height(), 12);
    /// assert_eq!(title.fitted(Size::new(12, 24)).as_str(), "Deployment\nfinished");
    /// ```
    pub fn text(&self, words: &str) -> Text {
        let font = self.clone();
        let words = words.to_owned();
        Title::new(self, &words).text(1.0).with_refit(move |room| font.fit(&words, room).text(1.0).as_str().to_owned())
    }

    /// The largest way to write some words within so many cells.
    pub(crate) fn fit(&self, words: &str, room: Size) -> Title {
        let smaller = Self::pixel();
        let has_letters = smaller.lacking(words).len() <= self.lacking(words).len();
        let large = self.fit_alone(words, room).or_else(|| smaller.fit_alone(words, room).filter(|_| has_letters));
        large.unwrap_or_else(|| Title::plain(words, room))
    }

    /// The words in this very font, broken into lines if they must be, unless even that is too large.
    fn fit_alone(&self, words: &str, room: Size) -> Option<Title> {
        let fits_across = |words: &str| width_of(&self.render(words)) <= room.cols.into();
        let blocks =
            if fits_across(words) { vec![words.to_owned()] } else { wrap(words, room.rows.into(), fits_across)? };
        let rows: String = blocks.iter().map(|block| self.render(block)).collect();
        (rows.trim_end().lines().count() <= room.rows.into()).then(|| Title { font: Some(self.clone()), blocks })
    }
}

impl Title {
    /// The words as they are, however large that is.
    pub fn new(font: &Font, words: &str) -> Self {
        Self { font: Some(font.clone()), blocks: vec![words.to_owned()] }
    }

    /// The words in plain letters, wrapped.
    pub fn plain(words: &str, room: Size) -> Self {
        Self { font: None, blocks: vec![text(words).wrapped(room.cols).as_str().to_owned()] }
    }

    /// The title once a share of it has been typed, one whole letter at a time, in the space that all of it takes.
    pub fn text(&self, share: f64) -> Text {
        let all = self.blocks.concat();
        let Some(font) = &self.font else { return text(all).reveal(share) };
        let mut letters_left = typed(&all, share).chars().count();
        let mut rows = String::new();
        for block in &self.blocks {
            let whole = font.render(block);
            let part: String = block.chars().take(letters_left).collect();
            letters_left -= part.chars().count();
            let so_far = if part == *block { whole.clone() } else { font.render(&part) };
            // Rows of one width keep together when they are centred.
            let width = width_of(&whole);
            for row in so_far.lines().chain(std::iter::repeat("")).take(whole.lines().count()) {
                rows += row;
                rows += &" ".repeat(width.saturating_sub(row.width()));
                rows.push('\n');
            }
        }
        text(rows).see_through()
    }
}

/// The letters of a title that have been typed, at a share of the way through.
pub fn typed(title: &str, share: f64) -> String {
    title.chars().take(Text::revealed_count(title.chars().count(), share)).collect()
}

/// Breaks text at spaces into lines that `fit`, unless one word alone does not, or there would be too many.
pub fn wrap(words: &str, most_lines: usize, fits: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    for paragraph in words.lines() {
        let mut line = String::new();
        for word in paragraph.split(' ').filter(|word| !word.is_empty()) {
            let longer = format!("{line} {word}");
            if !line.is_empty() && fits(&longer) {
                line = longer;
            } else if fits(word) && lines.len() < most_lines {
                lines.extend((!line.is_empty()).then_some(line));
                line = word.to_owned();
            } else {
                return None;
            }
        }
        lines.push(line);
    }
    Some(lines)
}

fn width_of(rows: &str) -> usize {
    rows.lines().map(UnicodeWidthStr::width).max().unwrap_or(0)
}
