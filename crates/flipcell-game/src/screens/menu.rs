//! A list to choose from.

use std::fmt::Display;

use flipcell_core::color::Color;
use flipcell_core::geom::cell;
use flipcell_core::scene::{Scene, group, text};

use super::panel::Panel;
use crate::{Input, Key};

/// A longer menu scrolls, so that it fits a small window.
const MOST_ROWS: usize = 10;

/// A list to choose from, under a title. Up and Down, `w` and `s`, Tab or the wheel move, and Enter chooses.
///
/// Its items are anything that prints: words, or an enum of your own.
#[derive(Clone, Debug)]
pub struct Menu<T = &'static str> {
    panel: Panel,
    items: Vec<T>,
    selected: usize,
}

impl<T: Clone + Display> Menu<T> {
    /// A menu with its first item selected. The title may have several lines, or none.
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = T>) -> Self {
        Self { panel: Panel::new(title.into()), items: items.into_iter().collect(), selected: 0 }
    }

    /// Sets the colours of its words, of its heading, edge and selection, and of its background.
    #[must_use]
    pub fn with_colors(mut self, ink: Color, accent: Color, paper: Color) -> Self {
        self.panel.set_colors(ink, accent, paper);
        self
    }

    /// The item that Enter would choose. Only a menu without items has none.
    pub fn selected(&self) -> Option<&T> {
        self.items.get(self.selected)
    }

    /// Takes one tick's keys, and gives the item that was chosen, if one was.
    pub fn update(&mut self, input: &Input) -> Option<T> {
        let count = self.items.len().max(1);
        for &key in input.keys() {
            match key {
                Key::Up | Key::Char('w') | Key::BackTab | Key::WheelUp => self.selected += count - 1,
                Key::Down | Key::Char('s') | Key::Tab | Key::WheelDown => self.selected += 1,
                Key::Home => self.selected = 0,
                Key::End => self.selected = count - 1,
                // An Enter that is still held from the screen before repeats, and is not pressed.
                Key::Enter if input.pressed(Key::Enter) => return self.selected().cloned(),
                _ => {}
            }
            self.selected %= count;
        }
        None
    }

    /// Its picture: a box that is [pinned](Scene::pinned) to the middle of the view.
    pub fn render(&self) -> Scene {
        let labels: Vec<String> = self.items.iter().map(|item| item.to_string().replace('\n', " ")).collect();
        let width = |label: &str| text(label).width() as usize;
        let widest = labels.iter().map(|label| width(label)).max().unwrap_or(0);
        let rows = labels.len().min(MOST_ROWS);
        let first = self.selected.saturating_sub(rows / 2).min(labels.len() - rows);
        let line = |(index, label): (usize, &String)| {
            let padded = format!("{label}{}  ", " ".repeat(widest - width(label)));
            // The arrow marks it where there is no colour.
            let words = if index == self.selected {
                self.panel.highlighted(format!("> {padded}"))
            } else {
                self.panel.plain(format!("  {padded}"))
            };
            words.at(cell(0, index - first))
        };
        self.panel.render(
            group(labels.iter().enumerate().skip(first).take(rows).map(line)),
            widest + ">   ".len(),
            rows,
        )
    }
}
