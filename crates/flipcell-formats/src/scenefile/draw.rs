//! What is drawn.

use flipcell_core::animation::{Animation, Sheet, parallel, sequence};
use flipcell_core::color::Color;
use flipcell_core::geom::Vec2;
use flipcell_core::scene::{Paint, Scene, group};
use flipcell_core::shape::{Placed, Shape};
use flipcell_core::time::Time;

use super::fields::{Fields, Node};
use super::fitting::{as_logo, fitted};
use super::loader::{Loader, named};
use super::paints::glyphs;
use super::paths::with_path;
use super::sheets::{TIMING, timed};
use super::values::{PLAYBACK, settled};
use super::{depth, fitting, shapes, transform};

const KINDS: &[&str] = &["sprite", "character", "text", "group", "sequence", "use", "sound"];
const TEXT_KEYS: &[&str] =
    &["color", "background", "style", "align", "font", "reveal", "wrap", "lines", "box", "outline"];
const PAINTS: &[&str] = &["fill", "outline", "glyphs"];

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Layer,
    Member,
}

fn all_kinds() -> Vec<&'static str> {
    [KINDS, shapes::KINDS].concat()
}

/// The keys that a kind of thing takes beside its own and the common ones.
fn options(kind: &str) -> Vec<&'static str> {
    match kind {
        "sprite" => [&["clip", "seed", "keep_colors", "form"], TIMING, PLAYBACK, fitting::KEYS].concat(),
        "character" => [&["send", "state", "facing", "seed", "form"], fitting::KEYS].concat(),
        "text" => [TEXT_KEYS, fitting::KEYS].concat(),
        "group" | "sequence" | "use" | "sound" => Vec::new(),
        _ => [shapes::options(kind), PAINTS].concat(),
    }
}

/// The kinds that a table names, and their options.
fn allowed_keys(node: Node<'_>, kinds: &[&'static str]) -> Vec<&'static str> {
    let given: Vec<&str> = kinds.iter().copied().filter(|kind| node.peek(kind).is_some()).collect();
    // Without a kind, any option may be right, and the mistake is the kind.
    let kinds = if given.is_empty() { kinds } else { &given };
    let mut keys = kinds.to_vec();
    for option in kinds.iter().flat_map(|kind| options(kind)) {
        if !keys.contains(&option) {
            keys.push(option);
        }
    }
    keys
}

impl<'a> Loader<'a> {
    /// A `[[draw]]` itself, which the camera moves.
    pub fn layer(&mut self, node: Node<'a>) -> Option<Animation<Scene>> {
        self.nested(node, |loader| loader.drawing(node, Nesting::Layer))
    }

    /// What is drawn within something else.
    pub fn draw(&mut self, node: Node<'a>) -> Option<Animation<Scene>> {
        self.nested(node, |loader| loader.drawing(node, Nesting::Member))
    }

    fn drawing(&mut self, node: Node<'a>, nesting: Nesting) -> Option<Animation<Scene>> {
        if node.peek("sound").is_some() {
            return self.sound_moment(node);
        }
        let is_layer = nesting == Nesting::Layer;
        let layer_keys: &[&str] = if is_layer { &["parallax"] } else { &[] };
        let fields = node.fields(&[
            &allowed_keys(node, &all_kinds()),
            transform::KEYS,
            depth::KEYS,
            &["copies", "let"],
            layer_keys,
        ])?;
        // With a formula, each copy may be at its own distance. Otherwise the camera moves them all at once.
        let moves_each_copy = is_layer && fields.get("parallax").is_some_and(Node::is_formula);
        let all = self.copied(fields, &|loader| {
            loader.scope.with_names(fields, || {
                let one = loader.one_copy(fields)?;
                Some(if moves_each_copy { loader.seen_by_camera(one, fields) } else { one })
            })
        })?;
        Some(if is_layer && !moves_each_copy { self.seen_by_camera(all, fields) } else { all })
    }

    fn one_copy(&mut self, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let content = fields.one_of(&all_kinds()).and_then(|(kind, value)| self.content(kind, value, fields));
        let Some(content) = content else {
            // The rest is read all the same, for its own mistakes.
            _ = self.transformed(Scene::EMPTY.into(), fields);
            return None;
        };
        Some(settled(self.transformed(content, fields)))
    }

    fn content(&mut self, kind: &str, value: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        match kind {
            "group" => value.list(|member| self.draw(member)).map(parallel),
            "sequence" => self.sequence(value),
            "use" => self.reuse("part", value, |loader| &mut loader.parts, Self::draw),
            "text" => self.text(value, fields),
            "character" => {
                let character = named("character", value, &self.characters)?;
                let extras = self.sheet_extras[self.sheets_of_characters[value.as_str()?]].clone();
                let sheet = extras.in_form(character.sheet(), fields)?;
                let character = value.check(character.with_art(sheet.clone()))?;
                fitted(extras.changing_inks.apply(self.actor(value, &character, fields)?), &sheet, fields)
            }
            "sprite" => {
                let sheet = named("sheet", value, &self.sheets)?;
                let extras = &self.sheet_extras[value.as_str()?];
                let sheet = extras.in_form(&sheet, fields)?;
                // A logo is redrawn in other colours, among which its inks could not be found.
                let sheet = if extras.changing_inks.is_empty() { as_logo(sheet, fields) } else { sheet };
                fitted(extras.changing_inks.apply(self.sprite(&sheet, fields)?), &sheet, fields)
            }
            _ => self.painted(kind, value, fields),
        }
    }

    fn sequence(&mut self, list: Node<'a>) -> Option<Animation<Scene>> {
        let members = list.list(|member| self.draw(member))?;
        // The last one stays, however short it is.
        let all_but_last = members.len().saturating_sub(1);
        for (member, node) in members.iter().zip(list.items()?).take(all_but_last) {
            if member.duration() == Time::ZERO {
                node.warn("this is never on stage, since it lasts no time; give it \"until\"");
            }
        }
        Some(sequence(members).map(|scene| group([scene])))
    }

    fn sprite(&self, sheet: &Sheet, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let clip = match fields.get("clip") {
            Some(name) => name.check(sheet.pick(name.string()?))?,
            None => sheet.all(),
        };
        let mut clip = timed(clip, fields);
        if let Some(seed) = fields.read("seed", Node::whole) {
            clip = clip.seed(seed.into());
        }
        Some(self.scope.fitted_to_loop(clip.into()))
    }

    fn painted(&mut self, kind: &str, value: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let glyphs = fields.read("glyphs", glyphs);
        let lettered = |paint: Animation<Paint>| match glyphs.clone() {
            Some(glyphs) => paint.zip(glyphs, |paint, (place, ramp)| paint.with_glyphs(place, ramp)),
            None => paint,
        };
        let fill = fields.read("fill", |paint| self.paint(paint)).map(lettered);
        let outline = fields.read("outline", |paint| self.paint(paint)).map(lettered);
        let shape = self.shape_of(kind, value, fields)?;
        Some(match (fill, outline) {
            (None, None) => shape.zip(lettered(Animation::still(Color::DEFAULT.into())), plainly_painted),
            (Some(fill), None) => shape.zip(fill, Shape::fill),
            (None, Some(outline)) => shape.zip(outline, outlined),
            (Some(fill), Some(outline)) => {
                let paints = fill.zip(outline, |fill, outline| (fill, outline));
                shape.zip(paints, |shape, (fill, outline)| filled_and_outlined(shape, fill, outline))
            }
        })
    }
}

/// The group takes the shape's position, so that it moves and turns as the shape alone would.
fn filled_and_outlined(shape: Placed, fill: Paint, outline: Paint) -> Scene {
    let local = shape.move_to(Vec2::ZERO);
    let area = with_path(local.clone(), |path| path.clone().placed());
    group([area.fill(fill), outlined(local, outline)]).at(shape.position())
}

/// The outline of a path is a line along it, as wide as its `width`.
fn outlined(shape: Placed, paint: Paint) -> Scene {
    if shape.stroke_width().is_some() { shape.fill(paint) } else { shape.outline(paint) }
}

/// With neither a fill nor an outline, an open path is a line, and anything else is filled.
fn plainly_painted(shape: Placed, paint: Paint) -> Scene {
    if shape.path().is_some_and(|path| !path.is_closed()) { outlined(shape, paint) } else { shape.fill(paint) }
}
