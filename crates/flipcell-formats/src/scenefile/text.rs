//! Text, plain or in large letters.

use std::ops::RangeInclusive;

use flipcell_core::animation::Animation;
use flipcell_core::color::Color;
use flipcell_core::frame::Style;
use flipcell_core::limits;
use flipcell_core::scene::{Border, Paint, Scene, Stop, Text, text};
use flipcell_core::time::Time;

use super::fields::{Fields, Node, SHARE};
use super::fitting;
use super::loader::Loader;
use super::values::{number, settled};

/// The columns or rows that text can be held to.
const SIDES: RangeInclusive<f64> = 1.0..=limits::STAGE.cols as f64;

const SPAN_KEYS: &[&str] = &["text", "color", "background", "style"];

/// Which part of a text lies at its position.
#[derive(Clone, Copy)]
pub enum Alignment {
    Left,
    Center,
    Right,
}

impl Alignment {
    pub fn apply(self, text: Text) -> Text {
        match self {
            Self::Left => text,
            Self::Center => text.centered(),
            Self::Right => text.right_aligned(),
        }
    }
}

#[derive(Clone)]
pub enum TextColor {
    Paint(Paint),
    /// From the text's left edge to its right one.
    Gradient(Vec<Stop>),
}

impl TextColor {
    pub fn apply(self, text: Text) -> Text {
        match self {
            Self::Paint(paint) => text.color(paint),
            Self::Gradient(stops) => text.gradient(stops),
        }
    }
}

pub fn alignment(fields: Fields<'_>) -> Alignment {
    const NAMES: [(&str, Alignment); 3] =
        [("left", Alignment::Left), ("center", Alignment::Center), ("right", Alignment::Right)];
    fields.read("align", |node| node.choice("alignment", &NAMES)).unwrap_or(Alignment::Left)
}

impl<'a> Loader<'a> {
    pub fn text(&mut self, content: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        #[cfg(feature = "truetype")]
        if let Some(name) = fields.get("font").filter(|_| fitting::key(fields).is_some())
            && let font = self.font(name)?
            && font.true_type().is_some()
        {
            return self.true_type_title(content, &font, fields);
        }
        if let Some(key) = fitting::key(fields).filter(|_| fields.get("font").is_none()) {
            return key.error("only a title with a font can be given a size; to wrap plain text, write wrap");
        }
        let reveal = fields.read("reveal", |share| number(share, SHARE)).unwrap_or(Animation::still(1.0));
        let align = alignment(fields);

        let wrap = fields.read("wrap", |node| number(node, SIDES));
        let lines = fields.read("lines", |node| number(node, SIDES));

        let words = match fields.get("font") {
            Some(font) if content.is_array() => font.error("large letters cannot have spans; draw each as a text"),
            Some(font) => self.template(content).and_then(|content| self.title(font, content, reveal, fields)),
            None => self.spans(content).map(|spans| spans.zip(reveal, Text::reveal)),
        };
        // Its colours are read even if its words have a mistake, for their own mistakes.
        let styled = self.styled(words.clone().unwrap_or(Animation::still(text(""))), fields);
        let mut words = words.and(Some(styled))?;
        if let Some(cols) = wrap {
            words = words.zip(cols, |text, cols| text.wrapped(cols as u16));
        }
        if let Some(rows) = lines {
            words = words.zip(rows, |text, rows| text.shortened(rows as u16));
        }
        if let (Some(_), Some(node)) = (fields.get("font"), fields.get("wrap")) {
            node.reject("large letters are wrapped by \"width\"; write that in place of this");
        }
        Some(self.boxed(words.map(move |words| align.apply(words)), fields))
    }

    /// A string, with its variables filled in.
    pub fn template(&mut self, node: Node<'a>) -> Option<Animation<String>> {
        let written = node.string()?;
        self.add_work(node, cells_of(written))?;
        Some(settled(node.vars.template(written)))
    }

    /// A string, or a list of strings and of tables that have their own colours.
    fn spans(&mut self, node: Node<'a>) -> Option<Animation<Text>> {
        if !node.is_array() {
            return Some(self.template(node)?.map(text));
        }
        let spans = node.list(|span| self.span(span))?;
        let joined = Animation::from_pieces(spans, |spans| {
            let mut whole = text("");
            for span in spans {
                // Long values of variables must not grow past anything that a stage could show.
                if whole.as_str().len() > limits::STAGE.area() {
                    break;
                }
                whole += span;
            }
            whole
        });
        // Spans that are each small can make a large rectangle together.
        self.add_work(node, cells_of(joined.at(Time::ZERO).as_str()))?;
        Some(joined)
    }

    fn span(&mut self, node: Node<'a>) -> Option<Animation<Text>> {
        if node.as_str().is_some() {
            return Some(self.template(node)?.map(text));
        }
        if !node.is_table() {
            return node.expected("text in quotes, or a span such as { text = \"dragon\", color = \"red\" }");
        }
        let fields = node.fields(&[SPAN_KEYS])?;
        let words = self.template(fields.need("text")?)?.map(text);
        Some(self.styled(words, fields))
    }

    /// The text with whichever of a colour, a background and a style its table gives.
    fn styled(&mut self, mut words: Animation<Text>, fields: Fields<'a>) -> Animation<Text> {
        if let Some(color) = fields.read("color", |color| self.text_color(color)) {
            words = words.zip(color, |words, color| color.apply(words));
        }
        if let Some(background) = fields.read("background", |color| self.animated_color(color)) {
            words = words.zip(background, Text::background);
        }
        let style = fields.get("style").map_or(Style::PLAIN, style);
        words.map(move |words| words.style(style))
    }

    pub fn text_color(&self, node: Node<'a>) -> Option<Animation<TextColor>> {
        if node.is_array() {
            return Some(self.stops(node)?.map(TextColor::Gradient));
        }
        Some(self.paint(node)?.map(TextColor::Paint))
    }

    fn boxed(&self, words: Animation<Text>, fields: Fields<'a>) -> Animation<Scene> {
        let color = fields.read("outline", |color| self.animated_color(color));
        if let (None, Some(node)) = (fields.get("box"), fields.get("outline")) {
            node.reject("this is the colour of a box around the text; add box = \"round\"");
        }
        match fields.read("box", Node::parsed::<Border>) {
            Some(border) => {
                let color = color.unwrap_or(Animation::still(Color::DEFAULT));
                words.zip(color, move |text, color| text.boxed(border, color))
            }
            None => words.map(Scene::from),
        }
    }

    #[cfg(not(feature = "figlet"))]
    fn title(&self, font: Node<'a>, _: Animation<String>, _: Animation<f64>, _: Fields<'a>) -> Option<Animation<Text>> {
        font.error("a font needs flipcell's cargo feature figlet")
    }
}

/// At most how many cells text takes, since it is laid out as a rectangle.
pub fn cells_of(text: &str) -> u64 {
    let widest = text.lines().map(str::len).max().unwrap_or(0);
    (widest * text.lines().count()).min(limits::STAGE.area()).max(text.len()) as u64
}

/// One style, or a list of them.
fn style(node: Node<'_>) -> Style {
    let mut style = Style::PLAIN;
    for item in node.one_or_more() {
        style = style | item.choice("style", &Style::NAMES).unwrap_or(Style::PLAIN);
    }
    style
}
