//! Parts of a text that have their own colours and style.

use std::ops::{Add, AddAssign, Range};

use super::{Text, text};
use crate::color::Color;
use crate::frame::Style;
use crate::scene::Paint;

/// What has been set on a text, or on a span of one.
#[derive(Clone, Debug, Default)]
pub(super) struct Appearance {
    pub paint: Option<Paint>,
    pub background: Option<Color>,
    pub style: Style,
}

impl Appearance {
    fn is_unset(&self) -> bool {
        self.paint.is_none() && self.background.is_none() && self.style == Style::PLAIN
    }

    /// The same, with what it lacks taken from the text around it.
    fn within(self, outer: &Self) -> Self {
        Self {
            paint: self.paint.or_else(|| outer.paint.clone()),
            background: self.background.or(outer.background),
            style: self.style | outer.style,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Span {
    bytes: Range<usize>,
    pub appearance: Appearance,
}

impl Text {
    pub(super) fn span_at(&self, offset: usize) -> Option<&Span> {
        self.spans_from(offset).first().filter(|span| span.bytes.contains(&offset))
    }

    /// The spans that end after this byte.
    fn spans_from(&self, offset: usize) -> &[Span] {
        &self.spans[self.spans.partition_point(|span| span.bytes.end <= offset)..]
    }

    /// An empty text with all that has been set on the whole of this one.
    pub(super) fn emptied(&self) -> Self {
        Self {
            content: String::new(),
            spans: Vec::new(),
            whole: self.whole.clone(),
            gradient: None,
            refit: None,
            ..*self
        }
    }

    /// Adds some bytes of another text, with the spans that they have there.
    pub(super) fn push_part(&mut self, source: &Self, part: Range<usize>) {
        let start = self.content.len();
        let moved = |offset: usize| offset.clamp(part.start, part.end) - part.start + start;
        for span in source.spans_from(part.start).iter().take_while(|span| span.bytes.start < part.end) {
            let bytes = moved(span.bytes.start)..moved(span.bytes.end);
            self.spans.push(Span { bytes, appearance: span.appearance.clone() });
        }
        self.content += &source.content[part];
    }

    /// Moves what has been set on the whole into its spans, so that text that is added does not share it.
    fn confine_appearance(&mut self) {
        if self.whole.is_unset() {
            return;
        }
        let whole = std::mem::take(&mut self.whole);
        let mut covered = 0;
        for Span { bytes, appearance } in std::mem::take(&mut self.spans) {
            self.push_span(covered..bytes.start, whole.clone());
            covered = bytes.end;
            self.push_span(bytes, appearance.within(&whole));
        }
        self.push_span(covered..self.content.len(), whole);
    }

    fn push_span(&mut self, bytes: Range<usize>, appearance: Appearance) {
        if !bytes.is_empty() {
            self.spans.push(Span { bytes, appearance });
        }
    }
}

impl<T: Into<Text>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        let mut more = more.into();
        more.confine_appearance();
        self.confine_appearance();
        self.gradient = None;
        self.refit = None;
        self.push_part(&more, 0..more.content.len());
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;
    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl<T: Into<Text>> FromIterator<T> for Text {
    fn from_iter<I: IntoIterator<Item = T>>(spans: I) -> Self {
        spans.into_iter().fold(text(""), Add::add)
    }
}
