//! Reads the values of options that have a form of their own.

use flipcell::NamedOptions;
use flipcell::export::ExportOptions;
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

pub(super) fn frame_rate(text: &str) -> flipcell::Result<f64> {
    let mut options = ExportOptions::default();
    options.set("fps", text)?;
    Ok(options.fps.unwrap_or_default())
}
