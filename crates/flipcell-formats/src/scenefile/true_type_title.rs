//! A title in a TrueType font that has been given a size. It is a picture, rather than text made of blocks.

use std::sync::Arc;

use flipcell_core::animation::Animation;
use flipcell_core::color::{Color, Theme};
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::limits;
use flipcell_core::memo::memoized;
use flipcell_core::scene::{Paint, Scene, group};
use flipcell_core::sprite::{Image, Sprite};
use flipcell_core::time::Time;

use super::fields::{Fields, Node, SHARE};
use super::fitting;
use super::loader::Loader;
use super::text::{Alignment, TextColor, alignment};
use super::title::{warn_of_lacking, whole_cells};
use super::values::{number, settled};
use crate::import::font::fitting::{Title, typed, wrap};
use crate::import::font::true_type::{EM, Outlines, TrueTypeFont};
use crate::import::{Font, vector};

const KEYS_OF_CELLS: [&str; 6] = ["background", "style", "wrap", "lines", "box", "outline"];
/// A letter takes about as long to draw as this many cells of text.
const WORK_PER_LETTER: u64 = 2000;
/// Letters that are smaller than this cannot be read in block characters. It is in units, and capitals are 0.7 of it.
const SMALLEST_EM: f64 = 9.0;

/// A title as it fits its room.
enum Fitted {
    Outlines {
        words: String,
        whole: Outlines,
        size: Vec2,
    },
    /// The room is too narrow for its own font.
    Smaller(Title),
    Blank,
}

/// What stays the same for all of a title's frames.
struct TitleFont {
    font: TrueTypeFont,
    align: Alignment,
}

impl<'a> Loader<'a> {
    pub fn true_type_title(&mut self, content: Node<'a>, font: &Font, fields: Fields<'a>) -> Option<Animation<Scene>> {
        for node in KEYS_OF_CELLS.into_iter().filter_map(|key| fields.get(key)) {
            node.reject("a title with a width or a height is a picture, and cannot have this; leave it out");
        }
        let align = alignment(fields);
        let reveal = fields.read("reveal", |share| number(share, SHARE)).unwrap_or(Animation::still(1.0));
        let color = fields.read("color", |color| self.text_color(color));
        let color = color.unwrap_or(Animation::still(TextColor::Paint(Color::DEFAULT.into())));
        let words = self.template(content)?;
        let at_first = words.at(Time::ZERO);
        let letters = at_first.chars().count() as u64;
        content.check(limits::check(letters, limits::TITLE_CHARACTERS, "characters in a title"))?;
        self.add_work(content, letters * WORK_PER_LETTER)?;
        warn_of_lacking(fields.get("font")?, font, &at_first, "are drawn as boxes");

        let mut room = fitting::room(fields);
        if fields.get("width").is_none() {
            room = room.zip(self.room_on_stage(fields), |room, (on_stage, factor)| vec2(on_stage.x / factor, room.y));
        }
        let font = Arc::new(TitleFont { font: font.true_type()?.clone(), align });
        let fit = {
            let font = Arc::clone(&font);
            memoized(move |(words, room): (String, Vec2)| Arc::new(font.fit(words, room)))
        };
        let letters_so_far = memoized(move |(words, room, share): (String, Vec2, f64)| {
            let fitted = fit((words, room));
            let ink = font.ink(&fitted, share);
            (fitted, ink, share)
        });
        let placed = words.zip(room, |words, room| (words, room));
        let letters = placed.zip(reveal, move |(words, room), share| letters_so_far((words, room, share)));
        Some(settled(letters.zip(color, move |(fitted, ink, share), color| match (&*fitted, ink) {
            (Fitted::Smaller(title), _) => align.apply(color.apply(title.text(share))).into(),
            (&Fitted::Outlines { size, .. }, Some(ink)) => {
                let picture = Scene::from(painted(ink, size, color)).scale_xy(size.x, size.y);
                group([picture.at((-size.x * share_before(align), 0.0))])
            }
            _ => Scene::EMPTY,
        })))
    }
}

impl TitleFont {
    fn outlines(&self, words: &str) -> Option<Outlines> {
        self.font.outlines(words, share_before(self.align))
    }

    /// Letters that only the room's width makes too small to read are broken at words, or else take another font.
    fn fit(&self, words: String, room: Vec2) -> Fitted {
        let Some(whole) = self.outlines(&words) else { return Fitted::Blank };
        let least_factor = (SMALLEST_EM / f64::from(EM)).min(room.y / whole.size().y);
        let sized = |words: String, whole: Outlines| {
            let factor = fitting::factor(whole.size(), room);
            (factor >= least_factor).then(|| Fitted::Outlines { words, size: whole.size() * factor, whole })
        };
        let wrapped = || {
            let fits = |line: &str| self.outlines(line).is_none_or(|line| line.size().x * least_factor <= room.x);
            let lines = wrap(&words, (room.y / SMALLEST_EM) as usize, fits)?.join("\n");
            let whole = self.outlines(&lines)?;
            sized(lines, whole)
        };
        let smaller = || {
            let font = Font::pixel();
            let cells = whole_cells(room);
            Fitted::Smaller(if font.lacking(&words).is_empty() {
                font.fit(&words, cells)
            } else {
                Title::plain(&words, cells)
            })
        };
        sized(words.clone(), whole).or_else(wrapped).unwrap_or_else(smaller)
    }

    /// The letters that have been typed, each where the whole has it.
    fn ink(&self, fitted: &Fitted, share: f64) -> Option<Ink> {
        let Fitted::Outlines { words, whole, .. } = fitted else { return None };
        let plain =
            if share < 1.0 { self.outlines(&typed(words, share))?.sprite(whole.ink) } else { whole.sprite(whole.ink) };
        Some(Ink { readable: plain.readable(), plain })
    }
}

/// Letters in the terminal's text colour.
#[derive(Clone)]
struct Ink {
    plain: Sprite,
    /// Half-covered pixels cannot be in the terminal's own colour, so these take one that suits the background.
    readable: Sprite,
}

/// The letters in a colour that is measured from the corner of a box of `size` units.
fn painted(ink: Ink, size: Vec2, color: TextColor) -> Sprite {
    let paint = match color {
        TextColor::Paint(paint) if paint.is_text_color() => return ink.readable,
        TextColor::Paint(paint) => paint,
        TextColor::Gradient(stops) => Paint::linear(Vec2::ZERO, (size.x, 0.0), stops),
    };
    Sprite::scalable(1, 1, vector::MOST_PIXELS, move |width, height| {
        let letters = ink.plain.resampled(Theme::Dark, width, height);
        let paint_pixel = |(index, pixel): (usize, &Color)| {
            if *pixel == Color::TRANSPARENT {
                return *pixel;
            }
            let x = ((index % width) as f64 + 0.5) / width as f64;
            let y = ((index / width) as f64 + 0.5) / height as f64;
            paint.at(vec2(x * size.x, y * size.y)).faded(f64::from(pixel.alpha()) / f64::from(u8::MAX))
        };
        Image::of_pixels(width, height, letters.pixels().iter().enumerate().map(paint_pixel).collect())
    })
}

/// The share of a title's width that lies before its position.
fn share_before(align: Alignment) -> f64 {
    match align {
        Alignment::Left => 0.0,
        Alignment::Center => 0.5,
        Alignment::Right => 1.0,
    }
}
