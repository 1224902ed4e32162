//! Text, panels and logs.

use flipcell::import::Font;
use flipcell::{Border, Color, Error, Log, Paint, Scene, Size, Stop, Style, Text, limits, panel, text};

use crate::function::functions;
use crate::object::Shared;
use crate::options::IfGiven;
use crate::picture::Banner;
use crate::{FromValue, IntoValue, Result, Value};

functions! {
    "text"(words: String; font: Font, color: Value) => styled_text(words, font, color)?,
    "Text.plus"(first: Text, other: Text) => first + other,
    "Text.color"(text: Text, paint: Value) => colored(text, &paint).map_err(|failure| failure.at("Text.color", "paint"))?,
    "Text.background"(text: Text, color: Color) => text.background(color),
    "Text.style"(text: Text, styles: Vec<Style>) => styles.into_iter().fold(text, Text::style),
    "Text.see_through"(text: Text) => text.see_through(),
    "Text.centered"(text: Text) => text.centered(),
    "Text.right_aligned"(text: Text) => text.right_aligned(),
    "Text.reveal"(text: Text, share: f64) => text.reveal(share),
    "Text.wrapped"(text: Text, cols: u16) => text.wrapped(cols),
    "Text.padded"(text: Text, cols: u16, rows: u16) => {
        limits::check_art(u64::from(text.width()) + 2 * u64::from(cols), u64::from(text.height()) + 2 * u64::from(rows))?;
        text.padded(cols, rows)
    },
    "Text.boxed"(text: Text, border: Border, color: Option<Color>) => {
        let color = color.unwrap_or_else(|| text.plain_color().unwrap_or(Color::DEFAULT));
        text.boxed(border, color)
    },
    "Text.width"(text: Text) => text.width(),
    "Text.height"(text: Text) => text.height(),

    "panel"(cols: u16, rows: u16; title: Text, border: Border, color: Color, background: Color, content: Scene) => {
        let frame = panel(cols, rows)
            .if_given(title, flipcell::Panel::title)
            .if_given(border, flipcell::Panel::border)
            .if_given(color, flipcell::Panel::color)
            .if_given(background, flipcell::Panel::background)
            .if_given(content, flipcell::Panel::content);
        Scene::from(frame)
    },

    "Log.new"() => Shared::new(Log::new()),
    "Log.push"(log: Shared<Log>, message: Text) => log.lock()?.push(message),
    "Log.clear"(log: Shared<Log>) => log.lock()?.clear(),
    "Log.render"(log: Shared<Log>, size: Size) => log.lock()?.render(size),
}

fn styled_text(words: String, font: Option<Font>, color: Option<Value>) -> Result<Value> {
    let has_escapes = font.is_none() && words.contains(char::is_control);
    let mut letters = font.map_or_else(|| text(&words), |font| font.text(&words));
    if let Some(color) = color {
        letters = colored(letters, &color).map_err(|failure| failure.at("text", "color"))?;
    }
    Ok(if has_escapes && letters.plain_color().is_some() { Banner(letters).into_value() } else { letters.into_value() })
}

/// Text in a colour, a paint, or a list of colours that make a gradient across it.
fn colored(text: Text, color: &Value) -> Result<Text> {
    match (Paint::from_value(color), color) {
        (Ok(paint), _) => Ok(text.color(paint)),
        (Err(_), Value::List(stops)) if stops.iter().any(|stop| f64::from_value(stop).is_err()) => {
            Ok(text.gradient(Vec::<Stop>::from_value(color)?))
        }
        (Err(failure), _) => Err(failure),
    }
}

impl FromValue for Style {
    fn from_value(value: &Value) -> Result<Self> {
        let name = String::from_value(value)?;
        let found = Self::NAMES.iter().find(|(known, _)| *known == name);
        Ok(found.ok_or_else(|| Error::unknown("style", &name, Self::NAMES.map(|(known, _)| known)))?.1)
    }
}
