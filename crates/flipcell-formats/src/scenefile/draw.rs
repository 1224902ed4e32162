//! What is drawn.

use flipcell_core::animation::{Animation, parallel, sequence};
use flipcell_core::color::Color;
use flipcell_core::geom::Vec2;
use flipcell_core::scene::{Paint, Scene, group};
use flipcell_core::shape::{Placed, Shape};
use flipcell_core::time::Time;

use super::fields::{Fields, Node};
use super::loader::{Loader, named};
use super::sheets::{TIMING, timed};
use super::values::{PLAYBACK, settled};
use super::{shapes, transform};

const KINDS: &[&str] = &["sprite", "character", "text", "group", "sequence", "use", "sound"];
const PAINTS: &[&str] = &["fill", "outline"];

/// The keys that a kind of thing takes beside its own and the common ones.
fn options(kind: &str) -> Vec<&'static str> {
    match kind {
        "sprite" => [&["clip", "seed"], TIMING, PLAYBACK].concat(),
        "character" => vec!["send", "state", "facing", "seed"],
        "text" => vec!["color", "background", "style", "align", "font", "reveal", "wrap", "lines", "box", "outline"],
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
    pub fn draw(&mut self, node: Node<'a>) -> Option<Animation<Scene>> {
        self.nested(node, |loader| loader.drawing(node))
    }

    fn drawing(&mut self, node: Node<'a>) -> Option<Animation<Scene>> {
        if node.peek("sound").is_some() {
            return self.sound_moment(node);
        }
        let kinds = [KINDS, shapes::KINDS].concat();
        let fields = node.fields(&[&allowed_keys(node, &kinds), transform::KEYS])?;
        let content = fields.one_of(&kinds).and_then(|(kind, value)| self.content(kind, value, fields));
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
            "character" => self.actor(value, fields),
            "sprite" => self.sprite(value, fields),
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

    fn sprite(&self, name: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let sheet = named("sheet", name, &self.sheets)?;
        let clip = match fields.get("clip") {
            Some(name) => name.check(sheet.pick(name.string()?))?,
            None => sheet.all(),
        };
        let mut clip = timed(clip, fields);
        if let Some(seed) = fields.read("seed", Node::whole) {
            clip = clip.seed(seed.into());
        }
        Some(clip.into())
    }

    fn painted(&mut self, kind: &str, value: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let fill = fields.read("fill", |paint| self.paint(paint));
        let outline = fields.read("outline", |paint| self.paint(paint));
        let shape = self.shape_of(kind, value, fields)?;
        Some(match (fill, outline) {
            (None, None) => shape.zip(Animation::still(Paint::from(Color::DEFAULT)), Shape::fill),
            (Some(fill), None) => shape.zip(fill, Shape::fill),
            (None, Some(outline)) => shape.zip(outline, Shape::outline),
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
    group([local.clone().fill(fill), local.outline(outline)]).at(shape.position())
}
