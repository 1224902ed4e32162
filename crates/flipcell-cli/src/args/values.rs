//! Reads the values of options that have a form of their own.

use flipcell::Color;
use flipcell::export::Background;
use flipcell::game::Key;

#[derive(Clone)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

#[derive(Clone)]
pub struct Button {
    pub key: Key,
    pub label: String,
}

pub(super) fn button(text: &str) -> Result<Button, String> {
    let (key, label) = text.rsplit_once('=').ok_or("write a key, = and a label, as in --button q=Fire")?;
    let key = key.to_lowercase().parse().map_err(|error| format!("{error}, or a letter"))?;
    Ok(Button { key, label: label.into() })
}

pub(super) fn assignment(text: &str) -> Result<Assignment, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name, = and a value, as in --set name=Ada")?;
    Ok(Assignment { name: name.trim().into(), value: value.into() })
}

/// Reads a speed or a frame rate. A speed may be written as `2x`.
pub(super) fn rate(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('x').parse() {
        Ok(rate) if (0.01..=1000.0).contains(&rate) => Ok(rate),
        _ => Err("write a number from 0.01 to 1000"),
    }
}

#[derive(Clone, Copy)]
pub enum Backdrop {
    Named(Background),
    Color(Color),
}

pub(super) fn backdrop(text: &str) -> Result<Backdrop, String> {
    let color = |_| match text.parse()? {
        Color::TRANSPARENT => Ok::<_, flipcell::Error>(Backdrop::Named(Background::Transparent)),
        color => Ok(Backdrop::Color(color)),
    };
    text.parse()
        .map(Backdrop::Named)
        .or_else(color)
        .map_err(|error| format!("{error}; or say dark, light or transparent"))
}
