//! Menus and text fields.

use std::fmt;

use flipcell::Color;
use flipcell::game::{Menu, TextField};

use crate::function::functions;
use crate::game::LentTick;
use crate::object::Shared;
use crate::options::IfGiven;
use crate::{FromValue, Result, Value};

type AnyMenu = Shared<Menu<MenuItem>>;

functions! {
    "Menu.new"(title: String, items: Vec<String>; colors: DialogColors) => {
        let items = items.into_iter().enumerate().map(|(index, label)| MenuItem { index, label });
        let menu = Menu::new(title, items);
        Shared::new(menu.if_given(colors, |menu, colors| menu.with_colors(colors.ink, colors.accent, colors.paper)))
    },
    "Menu.update"(menu: AnyMenu, input: Shared<LentTick>) => {
        let mut menu = menu.lock()?;
        input.with(|tick| menu.update(tick.input()))?.map(|item| item.index)
    },
    "Menu.selected"(menu: AnyMenu) => menu.lock()?.selected().map(|item| item.index),
    "Menu.is_cancelled"(menu: AnyMenu) => menu.lock()?.is_cancelled(),
    "Menu.render"(menu: AnyMenu) => menu.lock()?.render(),

    "TextField.new"(title: String, cols: u16; text: String, colors: DialogColors) => {
        let field = TextField::new(title, cols).if_given(text, |field, text| field.with_text(&text));
        Shared::new(field.if_given(colors, |field, colors| field.with_colors(colors.ink, colors.accent, colors.paper)))
    },
    "TextField.update"(field: Shared<TextField>, input: Shared<LentTick>) => {
        let mut field = field.lock()?;
        input.with(|tick| field.update(tick.input()))?
    },
    "TextField.text"(field: Shared<TextField>) => field.lock()?.text(),
    "TextField.is_cancelled"(field: Shared<TextField>) => field.lock()?.is_cancelled(),
    "TextField.render"(field: Shared<TextField>) => field.lock()?.render(),
}

/// The item itself stays in the host, which is told its index.
#[derive(Clone)]
pub struct MenuItem {
    index: usize,
    label: String,
}

impl fmt::Display for MenuItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

struct DialogColors {
    ink: Color,
    accent: Color,
    paper: Color,
}

impl FromValue for DialogColors {
    fn from_value(value: &Value) -> Result<Self> {
        match Vec::<Color>::from_value(value)?[..] {
            [ink, accent, paper] => Ok(Self { ink, accent, paper }),
            _ => Err(crate::Failure::mismatch("three colours: the words', the accent and the background", value)),
        }
    }
}
