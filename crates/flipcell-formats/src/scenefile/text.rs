//! Text, plain or in large letters.

use std::ops::RangeInclusive;

use flipcell_core::animation::Animation;
use flipcell_core::color::Color;
use flipcell_core::frame::Style;
use flipcell_core::limits;
use flipcell_core::scene::{Border, Scene, Text, text};
use flipcell_core::time::Time;

use super::fields::{Fields, Node, SHARE};
use super::fitting;
use super::loader::Loader;
use super::values::{number, settled};

/// The columns or rows that text can be held to.
const SIDES: RangeInclusive<f64> = 1.0..=limits::STAGE.cols as f64;

const SPAN_KEYS: &[&str] = &["text", "color", "background", "style"];

type Align = fn(Text) -> Text;

const LEFT: Align = |text| text;
const ALIGNMENTS: [(&str, Align); 3] = [("left", LEFT), ("center", Text::centered), ("right", Text::right_aligned)];

impl<'a> Loader<'a> {
    pub fn text(&mut self, content: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        if let Some(key) = fitting::key(fields) {
            #[cfg(feature = "truetype")]
            if let Some(font) = fields.get("font").map(|name| self.font(name))
                && font.as_ref()?.true_type().is_some()
            {
                return self.true_type_title(content, &font?, fields);
            }
            return key
                .error("only a title in a TrueType or OpenType font can be given a size; to wrap text, write wrap");
        }
        let reveal = fields.read("reveal", |share| number(share, SHARE)).unwrap_or(Animation::still(1.0));
        let align = fields.read("align", |node| node.choice("alignment", &ALIGNMENTS)).unwrap_or(LEFT);

        let wrap = fields.read("wrap", |node| number(node, SIDES));
        let lines = fields.read("lines", |node| number(node, SIDES));

        let words = match fields.get("font") {
            Some(font) if content.is_array() => font.error("large letters cannot have spans; draw each as a text"),
            Some(font) => self.template(content).and_then(|content| self.title(font, content, reveal)),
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
            node.reject("large letters cannot wrap; break the text with \\n");
        }
        Some(self.boxed(words.map(align), fields))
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
        if let Some(paint) = fields.read("color", |paint| self.paint(paint)) {
            words = words.zip(paint, Text::color);
        }
        if let Some(background) = fields.read("background", |color| self.animated_color(color)) {
            words = words.zip(background, Text::background);
        }
        let style = fields.get("style").map_or(Style::PLAIN, style);
        words.map(move |words| words.style(style))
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

    /// Large letters, revealed one whole letter at a time in the space that all of them take.
    #[cfg(feature = "figlet")]
    fn title(&mut self, font: Node<'a>, content: Animation<String>, reveal: Animation<f64>) -> Option<Animation<Text>> {
        use unicode_width::UnicodeWidthStr;

        let name = font;
        let font = self.font(name)?;
        let at_first = content.at(Time::ZERO);
        self.add_work(name, cells_of(&font.render(&at_first)))?;
        warn_of_lacking(name, &font, &at_first, "stay small");
        let measured = {
            let font = font.clone();
            settled(content.map(move |content| (text(font.render(&content)).width() as usize, content)))
        };
        Some(measured.zip(reveal, move |(width, content), share| {
            let pad = |row: &str| format!("{row}{}\n", " ".repeat(width.saturating_sub(row.width())));
            let padded: String = font.render(&typed(&content, share)).lines().map(pad).collect();
            text(padded).see_through()
        }))
    }

    #[cfg(not(feature = "figlet"))]
    fn title(&self, font: Node<'a>, _: Animation<String>, _: Animation<f64>) -> Option<Animation<Text>> {
        font.error("a font needs flipcell's cargo feature figlet")
    }

    #[cfg(feature = "figlet")]
    fn font(&self, node: Node<'a>) -> Option<crate::import::Font> {
        use crate::import::Font;
        use flipcell_core::error::Error;

        let name = node.string()?;
        if name == "standard" {
            return Some(Font::standard());
        }
        let bytes = self.reading.bytes(&self.folder.join(name), limits::FONT_BYTES);
        // A file comes first, since scene files have long been free to call one by any other name.
        let font = match (bytes, Font::named(name)) {
            (Err(_), Some(own)) => Ok(own),
            (bytes, _) => bytes.and_then(|bytes| Font::from_bytes(&bytes)),
        };
        node.check(font.map_err(|error| {
            Error::invalid(format!(
                "{error}. A font is \"standard\", \"block\", \"pixel\" or a file: FIGlet, TrueType or OpenType"
            ))
            .with_source_of(&error)
        }))
    }
}

/// The letters of a title that have been typed, at a share of the way through.
#[cfg(feature = "figlet")]
pub fn typed(title: &str, share: f64) -> String {
    /// Keeps a share such as a third from falling just short of its letter.
    const SLACK: f64 = 1e-9;
    let letters = title.chars().count() as f64;
    title.chars().take((letters * share + SLACK) as usize).collect()
}

/// `fate` is what becomes of the letters that the font lacks.
#[cfg(feature = "figlet")]
pub fn warn_of_lacking(name: Node<'_>, font: &crate::import::Font, title: &str, fate: &str) {
    const MOST_NAMED: usize = 40;
    let lacking: String = font.lacking(title).chars().take(MOST_NAMED).collect();
    if !lacking.is_empty() {
        name.warn(format!("this font has no letters for {lacking:?}, which {fate}; use another, or none"));
    }
}

/// At most how many cells text takes, since it is laid out as a rectangle.
fn cells_of(text: &str) -> u64 {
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
