//! A list to choose from.

use std::fmt::Display;

use flipcell_core::color::Color;
use flipcell_core::geom::cell;
use flipcell_core::scene::{Scene, group};

use super::dialog::{BodySize, Dialog, width};
use crate::input::{Intent, Prompt};
use crate::{Input, Key};

/// A longer menu scrolls, so that it fits a small window.
const MOST_ROWS: usize = 10;
/// The marker and its space before a label, and two spaces after it.
const LABEL_MARGINS: usize = 4;

/// A list to choose from, under a title. Its items are anything that prints: words, or an enum of your own.
///
/// Up and Down, `w` and `s`, Tab or the wheel move. Enter, a click or a tap chooses, and Esc [cancels](Menu::is_cancelled).
/// Keys that were being held or mashed in play do nothing until they have rested.
///
/// ```
/// use flipcell::game::Menu;
/// use flipcell::prelude::*;
///
/// struct Shop {
///     menu: Option<Menu>,
///     bag: Vec<&'static str>,
/// }
///
/// impl Game for Shop {
///     fn tick(&mut self, tick: &mut Tick) {
///         let Some(menu) = &mut self.menu else { return };
///         self.bag.extend(menu.update(tick.input()));
///         if menu.is_cancelled() {
///             self.menu = None;
///         }
///     }
///
///     fn render(&self, _: &View) -> Scene {
///         self.menu.as_ref().map(Menu::render).into()
///     }
/// }
///
/// let mut session = Session::from(Shop { menu: Some(Menu::new("Buy", ["Rope", "Lamp"])), bag: Vec::new() });
/// session.tap(Key::Down);
/// session.tap(Key::Enter);
/// session.step();
/// assert_eq!(session.game().bag, ["Lamp"]);
/// ```
#[derive(Clone, Debug)]
pub struct Menu<T = &'static str> {
    dialog: Dialog,
    items: Vec<T>,
    selected: usize,
    /// The item in the top row. Only keys and the wheel scroll, so that nothing moves from under the mouse.
    first_shown: usize,
    is_cancelled: bool,
}

impl<T: Clone + Display> Menu<T> {
    /// A menu with its first item selected. The title may have several lines, or none.
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = T>) -> Self {
        Self {
            dialog: Dialog::new(title.into()),
            items: items.into_iter().collect(),
            selected: 0,
            first_shown: 0,
            is_cancelled: false,
        }
    }

    /// Sets the colours of its words, of its heading, edge and selection, and of its background.
    #[must_use]
    pub fn with_colors(mut self, ink: Color, accent: Color, paper: Color) -> Self {
        self.dialog.set_colors(ink, accent, paper);
        self
    }

    /// The item that Enter would choose. Only a menu without items has none.
    pub fn selected(&self) -> Option<&T> {
        self.items.get(self.selected)
    }

    /// Whether Esc was pressed in the last [`update`](Menu::update). A menu with nowhere to go back to need not ask.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Takes one tick's keys and clicks, and gives the item that was chosen, if one was.
    pub fn update(&mut self, input: &Input) -> Option<T> {
        input.open_prompt(Prompt::Menu);
        self.is_cancelled = false;
        if input.has_mouse_moved() && !input.is_returning() {
            self.selected = self.item_under_mouse(input).unwrap_or(self.selected);
        }
        let count = self.items.len().max(1);
        let meant = input.strokes_for_prompt().filter(|&(_, intent)| intent == Intent::Meant);
        for key in meant.filter_map(|(stroke, _)| stroke.key) {
            match key {
                Key::Up | Key::Char('w') | Key::BackTab | Key::WheelUp => {
                    self.select((self.selected + count - 1) % count)
                }
                Key::Down | Key::Char('s') | Key::Tab | Key::WheelDown => self.select((self.selected + 1) % count),
                Key::Home => self.select(0),
                Key::End => self.select(count - 1),
                // A key that is still held from the menu before repeats, and does not go down.
                _ if !input.went_down(key) => {}
                Key::Enter => return self.selected().cloned(),
                Key::MouseLeft => return self.click(input),
                Key::Esc => {
                    self.is_cancelled = true;
                    break;
                }
                _ => {}
            }
        }
        None
    }

    /// Selects an item, and scrolls it to the middle as far as the ends allow.
    fn select(&mut self, index: usize) {
        self.selected = index;
        self.first_shown = index.saturating_sub(self.rows() / 2).min(self.items.len() - self.rows());
    }

    fn click(&mut self, input: &Input) -> Option<T> {
        let clicked = self.item_under_mouse(input)?;
        // A pause menu lies just where people click to come back to a window, and its last item often quits.
        if input.is_returning() && clicked > 0 {
            return None;
        }
        self.selected = clicked;
        self.selected().cloned()
    }

    fn item_under_mouse(&self, input: &Input) -> Option<usize> {
        let row = self.dialog.body_row_at(input.mouse_from_center()?, self.body_size())?;
        Some(self.first_shown + row)
    }

    fn rows(&self) -> usize {
        self.items.len().min(MOST_ROWS)
    }

    fn labels(&self) -> impl Iterator<Item = String> {
        self.items.iter().map(|item| item.to_string().replace('\n', " "))
    }

    fn body_size(&self) -> BodySize {
        let widest = self.labels().map(|label| width(&label)).max().unwrap_or(0);
        BodySize { cols: widest + LABEL_MARGINS, rows: self.rows() }
    }

    /// Its picture: a box that is [pinned](Scene::pinned) to the middle of the view.
    pub fn render(&self) -> Scene {
        let size = self.body_size();
        let line = |(index, label): (usize, String)| {
            let padded = format!("{label}{}  ", " ".repeat(size.cols - LABEL_MARGINS - width(&label)));
            // The arrow marks it where there is no colour.
            let words = if index == self.selected {
                self.dialog.highlighted(format!("> {padded}"))
            } else {
                self.dialog.plain(format!("  {padded}"))
            };
            words.at(cell(0, index - self.first_shown))
        };
        self.dialog.render(group(self.labels().enumerate().skip(self.first_shown).take(size.rows).map(line)), size)
    }
}
