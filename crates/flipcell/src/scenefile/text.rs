//! Text, plain or in large letters.

use super::fields::{Fields, Node};
use super::loader::Loader;
use super::values::animated;
use crate::animation::Animation;
use crate::color::Color;
use crate::frame::Style;
use crate::scene::{Paint, Scene, Text, text};

const STYLES: [(&str, Style); 6] = [
    ("bold", Style::BOLD),
    ("dim", Style::DIM),
    ("italic", Style::ITALIC),
    ("underline", Style::UNDERLINE),
    ("reverse", Style::REVERSE),
    ("strike", Style::STRIKE),
];

type Align = fn(Text) -> Text;

const LEFT: Align = |text| text;
const ALIGNMENTS: [(&str, Align); 3] = [("left", LEFT), ("center", Text::centered), ("right", Text::right_aligned)];

impl<'a> Loader<'a> {
    pub fn text(&self, content: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let paint = fields.read("color", |paint| self.paint(paint));
        let paint = paint.unwrap_or(Animation::still(Paint::from(Color::DEFAULT)));
        let background = fields.read("background", |color| self.animated_color(color));
        let background = background.unwrap_or(Animation::still(Color::TRANSPARENT));
        let reveal = fields.read("reveal", |share| animated(share, Node::share)).unwrap_or(Animation::still(1.0));
        let style = fields.get("style").map_or(Style::PLAIN, style);
        let align = fields.read("align", |node| node.choice("alignment", &ALIGNMENTS)).unwrap_or(LEFT);

        let content = content.string()?.to_owned();
        let words = match fields.get("font") {
            Some(font) => self.title(font, content, reveal)?,
            None => reveal.map(move |share| text(content.as_str()).reveal(share)),
        };
        let painted = words.zip(paint, Text::color);
        Some(painted.zip(background, move |text, color| align(text.background(color).style(style)).into()))
    }

    /// Large letters, revealed one whole letter at a time in the space that all of them take.
    #[cfg(feature = "figlet")]
    fn title(&self, font: Node<'a>, content: String, reveal: Animation<f64>) -> Option<Animation<Text>> {
        /// Keeps a share such as a third from falling just short of its letter.
        const SLACK: f64 = 1e-9;
        let font = self.font(font)?;
        let width = text(font.render(&content)).width() as usize;
        let letters = content.chars().count() as f64;
        Some(reveal.map(move |share| {
            let typed: String = content.chars().take((letters * share + SLACK) as usize).collect();
            let padded: String = font.render(&typed).lines().map(|row| format!("{row:width$}\n")).collect();
            text(padded).see_through()
        }))
    }

    #[cfg(not(feature = "figlet"))]
    fn title(&self, font: Node<'a>, _: String, _: Animation<f64>) -> Option<Animation<Text>> {
        font.error("a font needs flipcell's cargo feature figlet")
    }

    #[cfg(feature = "figlet")]
    fn font(&self, node: Node<'a>) -> Option<crate::import::Font> {
        use crate::error::Error;
        use crate::import::Font;
        use crate::limits;

        let name = node.string()?;
        if name == "standard" {
            return Some(Font::standard());
        }
        let bytes = self.importer.bytes(&self.folder.join(name), limits::SCENE_BYTES);
        let font = bytes.and_then(|bytes| Font::from_bytes(&bytes));
        node.check(font.map_err(|error| {
            Error::invalid(format!("{error}. A font is \"standard\", or a FIGlet file")).with_source_of(&error)
        }))
    }
}

/// One style, or a list of them.
fn style(node: Node<'_>) -> Style {
    let mut style = Style::PLAIN;
    for item in node.one_or_more() {
        style = style | item.choice("style", &STYLES).unwrap_or(Style::PLAIN);
    }
    style
}
