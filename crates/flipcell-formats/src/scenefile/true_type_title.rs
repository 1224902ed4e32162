//! A title in a TrueType font that has been given a size. It is a picture, rather than text made of blocks.

use std::sync::Arc;

use flipcell_core::animation::Animation;
use flipcell_core::color::{Color, Theme};
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::limits;
use flipcell_core::memo::memoized;
use flipcell_core::scene::{Paint, Scene, Text, group};
use flipcell_core::sprite::{Image, Sprite};
use flipcell_core::time::Time;

use super::fields::{Fields, Node, SHARE};
use super::fitting;
use super::loader::Loader;
use super::text::{Alignment, TextColor, alignment};
use super::title::{warn_of_lacking, whole_cells};
use super::values::{constant, number, settled};
use crate::import::font::fitting::{Title, typed, wrap};
use crate::import::font::true_type::{EM, Outlines, TrueTypeFont};
use crate::import::{Font, vector};

const KEYS_OF_CELLS: [&str; 6] = ["background", "style", "wrap", "lines", "box", "outline"];
/// A letter takes about as long to draw as this many cells of text.
const WORK_PER_LETTER: u64 = 2000;
/// A title breaks at words to keep its letters this large. It is in units, and capitals are 0.7 of it.
const GOOD_EM: f64 = 9.0;
/// Letters that are smaller than this cannot be read in block characters.
const SMALLEST_EM: f64 = 7.5;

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
        if !self.is_in_layout
            && constant(&room).is_some_and(|room| matches!(font.fit(at_first, room), Fitted::Smaller(_)))
        {
            content.warn("at this size its font could not be read, so smaller letters are used; give it more room");
        }
        let fit = {
            let font = Arc::clone(&font);
            memoized(move |(words, room): (String, Vec2)| Arc::new(font.fit(words, room)))
        };
        // A colour that never changes is put on once for each letter that is typed, and not once a frame.
        let fixed_color = constant(&color);
        let letters_so_far = memoized(move |(words, room, share): (String, Vec2, f64)| {
            let letters = font.letters(&fit((words, room)), share);
            fixed_color.clone().map_or(letters.clone(), |color| Letters::Painted(letters.painted(color, align)))
        });
        let placed = words.zip(room, |words, room| (words, room));
        let letters = placed.zip(reveal, move |(words, room), share| {
            let whole_letters = typed(&words, share).chars().count() as f64 / words.chars().count().max(1) as f64;
            letters_so_far((words, room, whole_letters))
        });
        Some(settled(letters.zip(color, move |letters, color| letters.painted(color, align))))
    }
}

impl TitleFont {
    fn outlines(&self, words: &str) -> Option<Outlines> {
        self.font.outlines(words, share_before(self.align))
    }

    /// Letters that only the room's width makes small are broken at words or, if they could not be read, take another font.
    fn fit(&self, words: String, room: Vec2) -> Fitted {
        let Some(whole) = self.outlines(&words) else { return Fitted::Blank };
        let at_least = |em: f64| {
            let least_factor = (em / f64::from(EM)).min(room.y / whole.size().y);
            let sized = |words: String, whole: Outlines| {
                let factor = fitting::factor(whole.size(), room);
                (factor >= least_factor).then(|| Fitted::Outlines { words, size: whole.size() * factor, whole })
            };
            sized(words.clone(), whole.clone()).or_else(|| {
                let fits = |line: &str| self.outlines(line).is_none_or(|line| line.size().x * least_factor <= room.x);
                let lines = wrap(&words, (room.y / em) as usize, fits)?.join("\n");
                let whole = self.outlines(&lines)?;
                sized(lines, whole)
            })
        };
        at_least(GOOD_EM).or_else(|| at_least(SMALLEST_EM)).unwrap_or_else(|| {
            let font = Font::pixel();
            let cells = whole_cells(room);
            let has_letters = font.lacking(&words).is_empty();
            Fitted::Smaller(if has_letters { font.fit(&words, cells) } else { Title::plain(&words, cells) })
        })
    }

    /// The letters that have been typed, each where the whole has it.
    fn letters(&self, fitted: &Fitted, share: f64) -> Letters {
        match fitted {
            Fitted::Outlines { words, whole, size } => match self.outlines(&typed(words, share)) {
                Some(so_far) => Letters::Picture { ink: so_far.sprite(whole.ink), size: *size },
                None => Letters::Painted(Scene::EMPTY),
            },
            Fitted::Smaller(title) => Letters::Text(title.text(share)),
            Fitted::Blank => Letters::Painted(Scene::EMPTY),
        }
    }
}

/// A title at one moment.
#[derive(Clone)]
enum Letters {
    /// It is in the terminal's text colour, and is to be scaled to `size`.
    Picture {
        ink: Sprite,
        size: Vec2,
    },
    Text(Text),
    Painted(Scene),
}

impl Letters {
    fn painted(self, color: TextColor, align: Alignment) -> Scene {
        match self {
            Self::Picture { ink, size } => {
                let picture = Scene::from(painted(ink, size, color)).scale_xy(size.x, size.y);
                group([picture.at((-size.x * share_before(align), 0.0))])
            }
            Self::Text(text) => align.apply(color.apply(text)).into(),
            Self::Painted(scene) => scene,
        }
    }
}

/// The letters in a colour that is measured from the corner of a box of `size` units.
fn painted(ink: Sprite, size: Vec2, color: TextColor) -> Sprite {
    let paint = match color {
        // Half-covered pixels cannot be in the terminal's own colour, so they take one that suits the background.
        TextColor::Paint(paint) if paint.is_text_color() => return ink.readable(true),
        TextColor::Paint(paint) => paint,
        TextColor::Gradient(stops) => Paint::linear(Vec2::ZERO, (size.x, 0.0), stops),
    };
    Sprite::scalable(1, 1, vector::MOST_PIXELS, move |width, height| {
        let letters = ink.resampled(Theme::Dark, width, height);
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
