//! A title in a TrueType font that has been given a size. It is a picture, rather than text made of blocks.

use std::sync::Arc;

use flipcell_core::animation::Animation;
use flipcell_core::color::{Color, Theme};
use flipcell_core::limits;
use flipcell_core::scene::{Paint, Scene, group};
use flipcell_core::time::Time;

use super::fields::{Fields, Node, SHARE};
use super::fitting;
use super::loader::Loader;
use super::text::{typed, warn_of_lacking};
use super::values::{number, settled};
use crate::import::Font;

/// The share of the title's width that lies before its position.
const ALIGNMENTS: [(&str, f64); 3] = [("left", 0.0), ("center", 0.5), ("right", 1.0)];
const KEYS_OF_CELLS: [&str; 6] = ["background", "style", "wrap", "lines", "box", "outline"];
/// A letter takes about as long to draw as this many cells of text.
const WORK_PER_LETTER: u64 = 2000;

impl<'a> Loader<'a> {
    pub fn true_type_title(&mut self, content: Node<'a>, font: &Font, fields: Fields<'a>) -> Option<Animation<Scene>> {
        for node in KEYS_OF_CELLS.into_iter().filter_map(|key| fields.get(key)) {
            node.reject("a title with a width or a height is a picture, and cannot have this; leave it out");
        }
        let align = fields.read("align", |node| node.choice("alignment", &ALIGNMENTS)).unwrap_or(0.0);
        let reveal = fields.read("reveal", |share| number(share, SHARE)).unwrap_or(Animation::still(1.0));
        let paint = fields.read("color", |paint| self.paint(paint)).unwrap_or(Animation::still(Color::DEFAULT.into()));
        let words = self.template(content)?;
        let at_first = words.at(Time::ZERO);
        let letters = at_first.chars().count() as u64;
        content.check(limits::check(letters, limits::TITLE_CHARACTERS, "characters in a title"))?;
        self.add_work(content, letters * WORK_PER_LETTER)?;
        warn_of_lacking(fields.get("font")?, font, &at_first, "are drawn as boxes");

        let font = font.true_type()?.clone();
        let shaped = {
            let font = font.clone();
            settled(words.map(move |words| Arc::new((font.outlines(&words, align), words))))
        };
        let look = fitting::room(fields).zip(paint, |room, paint| (room, paint));
        Some(shaped.zip(reveal, |shaped, share| (shaped, share)).zip(look, move |(shaped, share), (room, paint)| {
            let (Some(whole), words) = &*shaped else { return Scene::EMPTY };
            let size = whole.size() * fitting::factor(whole.size(), room);
            let so_far = (share < 1.0).then(|| font.outlines(&typed(words, share), align));
            let Some(outlines) = so_far.as_ref().map_or(Some(whole), Option::as_ref) else { return Scene::EMPTY };
            let picture = |paint: Paint| outlines.scene(whole.ink, size, paint);
            // Half-covered pixels cannot be in the terminal's own colour, so they take each theme's.
            let picture = if paint.is_text_color() {
                picture(Theme::Dark.text().into()).with_light(picture(Theme::Light.text().into()))
            } else {
                picture(paint)
            };
            group([picture.at((-size.x * align, 0.0))])
        }))
    }
}
