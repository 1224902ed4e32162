//! What is drawn.

use super::fields::{Fields, Node, all};
use super::loader::{Loader, named};
use super::shapes;
use super::sheets::{TIMING, timed};
use super::values::{PLAYBACK, animated, point, two};
use crate::animation::{Animation, Clip, parallel, sequence};
use crate::color::Color;
use crate::error::Error;
use crate::frame::Style;
use crate::geom::{Vec2, cell};
use crate::scene::{Paint, Scene, Text, text};
use crate::shape::Shape;
use crate::time::Time;

const KINDS: &[&str] = &["sprite", "character", "text", "group", "sequence", "use"];
const COMMON: &[&str] =
    &["at", "cell", "scale", "rotate", "flip", "opacity", "tint", "mask", "in_cells", "start", "from", "until"];
const PAINTS: &[&str] = &["fill", "outline"];

/// The keys that a kind of thing takes beside its own and the common ones.
fn options(kind: &str) -> Vec<&'static str> {
    match kind {
        "sprite" => [&["clip", "seed"], TIMING, PLAYBACK].concat(),
        "character" => vec!["send", "state", "facing", "seed"],
        "text" => vec!["color", "background", "style", "align", "font", "reveal"],
        "group" | "sequence" | "use" => Vec::new(),
        _ => [shapes::options(kind), PAINTS].concat(),
    }
}

impl<'a> Loader<'a> {
    pub fn draw(&mut self, node: Node<'a>) -> Option<Animation<Scene>> {
        self.nested(node, |loader| {
            let kinds = [KINDS, shapes::KINDS].concat();
            let given: Vec<&str> = kinds.iter().copied().filter(|kind| node.peek(kind).is_some()).collect();
            // Without a kind, any option may be right, and the mistake is the kind.
            let mut keys = if given.is_empty() { kinds.clone() } else { given };
            for key in keys.clone().into_iter().flat_map(options) {
                keys.extend((!keys.contains(&key)).then_some(key));
            }
            let fields = node.fields(&[&keys, COMMON])?;
            let content = fields.one_of(&kinds).and_then(|(kind, value)| loader.content(kind, value, fields));
            // The rest is read even if the content is wrong, for its own mistakes.
            let scene = loader.transformed(content.clone().unwrap_or(Scene::EMPTY.into()), fields);
            // What never changes is worked out once, rather than for every frame.
            let is_still = scene.next_change(Time::ZERO).is_none();
            content.map(
                |_| if is_still { Animation::still(scene.at(Time::ZERO)).lasting(scene.duration()) } else { scene },
            )
        })
    }

    fn content(&mut self, kind: &str, value: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let mut members = || all(value.items()?.into_iter().map(|member| self.draw(member)));
        match kind {
            "group" => members().map(parallel),
            "sequence" => {
                let members = members()?;
                for (_, node) in members
                    .iter()
                    .zip(value.items()?)
                    .rev()
                    .skip(1)
                    .filter(|(member, _)| member.duration() == Time::ZERO)
                {
                    node.report.warn(node.span(), "this is never on stage, since it lasts no time; give it \"until\"");
                }
                Some(sequence(members).map(|scene| crate::scene::group([scene])))
            }
            "use" => self.reuse("part", value, |loader| &mut loader.parts, Self::draw),
            "text" => self.text(value, fields),
            "character" => self.actor(value, fields),
            "sprite" => {
                let sheet = named("sheet", value, &self.sheets)?;
                let clip =
                    fields.get("clip").map_or(Some(sheet.all()), |name| name.check(sheet.clip(name.string()?)))?;
                Some(fields.apply(timed(clip, fields), "seed", |seed| seed.whole().map(u64::from), Clip::seed).into())
            }
            _ => self.painted(kind, value, fields),
        }
    }

    fn painted(&mut self, kind: &str, value: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let [fill, outline] = ["fill", "outline"].map(|key| fields.read(key, |paint| self.paint(paint)));
        let shape = self.shape_of(kind, value, fields)?;
        Some(match (fill, outline) {
            (None, Some(outline)) => shape.zip(outline, Shape::outline),
            (fill, None) => shape.zip(fill.unwrap_or(Animation::still(Color::DEFAULT.into())), Shape::fill),
            (Some(fill), Some(outline)) => shape.zip(Animation::all([fill, outline]), |shape, paints| {
                let local = shape.move_to(Vec2::ZERO);
                crate::scene::group([local.clone().fill(paints[0].clone()), local.outline(paints[1].clone())])
                    .at(shape.position())
            }),
        })
    }

    fn actor(&self, name: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let character = named("character", name, &self.characters)?;
        let mut animator = character.animator().seed(fields.read("seed", Node::whole).unwrap_or(0).into());
        fields.read("facing", Node::parsed).into_iter().for_each(|facing| animator.face(facing));
        let one_of = |what: &str, node: Node<'a>, known: Vec<&str>| {
            let name = node.string()?;
            known.contains(&name).then_some(name).or_else(|| node.error(Error::unknown(what, name, known)))
        };
        if let Some(state) = fields.read("state", |node| one_of("state", node, character.states().collect())) {
            animator.set_state(state, Time::ZERO);
        }
        let send = |item: Node<'a>| {
            let [time, event] = item.tuple("a time and an event, as in [\"1.5s\", \"poke\"]")?;
            time.time().zip(one_of("event", event, character.events()))
        };
        Some(animator.script(fields.read("send", |list| all(list.items()?.into_iter().map(send))).unwrap_or_default()))
    }

    fn text(&self, content: Node<'a>, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let paint =
            fields.read("color", |paint| self.paint(paint)).unwrap_or(Animation::still(Paint::from(Color::DEFAULT)));
        let background = fields
            .read("background", |color| self.animated_color(color))
            .unwrap_or(Animation::still(Color::TRANSPARENT));
        let reveal =
            fields.read("reveal", |share| animated(share, |n| n.within(0.0..=1.0))).unwrap_or(Animation::still(1.0));
        let styles = [
            ("bold", Style::BOLD),
            ("dim", Style::DIM),
            ("italic", Style::ITALIC),
            ("underline", Style::UNDERLINE),
            ("reverse", Style::REVERSE),
            ("strike", Style::STRIKE),
        ];
        let listed = fields.get("style").map(Node::one_or_more).unwrap_or_default();
        let style = listed
            .into_iter()
            .filter_map(|node| choice("style", node, &styles))
            .fold(Style::PLAIN, |all, one| all | one);
        let aligns =
            [("left", (|text| text) as fn(Text) -> Text), ("center", Text::centered), ("right", Text::right_aligned)];
        let align = fields.read("align", |node| choice("alignment", node, &aligns)).unwrap_or(aligns[0].1);

        let content = content.string()?.to_owned();
        let words = match fields.get("font") {
            Some(font) => self.title(font, content, reveal)?,
            None => reveal.map(move |share| text(content.as_str()).reveal(share)),
        };
        Some(
            words
                .zip(paint, Text::color)
                .zip(background, move |text, color| align(text.background(color).style(style)).into()),
        )
    }

    /// Large letters, revealed one whole letter at a time in the space that all of them take.
    #[cfg(feature = "figlet")]
    fn title(&self, node: Node<'a>, content: String, reveal: Animation<f64>) -> Option<Animation<Text>> {
        use crate::import::Font;

        let read =
            |path: &str| Font::from_bytes(&self.importer.bytes(&self.folder.join(path), crate::limits::SCENE_BYTES)?);
        let font = match node.string()? {
            "standard" => Font::standard(),
            path => read(path)
                .map_or_else(|error| node.error(format!("{error}. A font is \"standard\", or a FIGlet file")), Some)?,
        };
        let width = text(font.render(&content)).width() as usize;
        Some(reveal.map(move |share| {
            let typed: String =
                content.chars().take((content.chars().count() as f64 * share + 1e-9) as usize).collect();
            text(font.render(&typed).lines().map(|row| format!("{row:width$}\n")).collect::<String>()).see_through()
        }))
    }

    #[cfg(not(feature = "figlet"))]
    fn title(&self, node: Node<'a>, _: String, _: Animation<f64>) -> Option<Animation<Text>> {
        node.error("a font needs flipcell's cargo feature figlet")
    }

    fn transformed(&mut self, scene: Animation<Scene>, fields: Fields<'a>) -> Animation<Scene> {
        fn with<T: 'static>(
            scene: Animation<Scene>,
            value: Option<Animation<T>>,
            change: fn(Scene, T) -> Scene,
        ) -> Animation<Scene> {
            value.into_iter().fold(scene, |scene, value| scene.zip(value, change))
        }
        let flips =
            [("x", Scene::flip_x as fn(Scene) -> Scene), ("y", Scene::flip_y), ("xy", |scene| scene.flip_x().flip_y())];
        let number = |key: &str| fields.read(key, |node| animated(node, Node::number));
        let factors =
            |node: Node<'a>| if node.is_array() { node.point() } else { node.number().map(|n| (n, n).into()) };
        let scale = fields.read("scale", |node| if node.is_array() { point(node) } else { animated(node, factors) });
        let in_cell = fields.read("cell", |node| two(node, "a column and a row, as in [30, 13]", Node::number));

        let mut scene = fields.apply(scene, "flip", |node| choice("flip", node, &flips), Animation::map);
        scene = with(scene, fields.read("mask", |shape| self.shape(shape)), Scene::mask);
        scene = with(scene, scale, |scene, by| scene.scale_xy(by.x, by.y));
        scene = with(scene, number("rotate"), Scene::rotate);
        scene = with(scene, fields.read("tint", |color| self.animated_color(color)), Scene::tint);
        scene = with(scene, fields.read("opacity", |node| animated(node, |n| n.within(0.0..=1.0))), Scene::opacity);
        scene = with(scene, fields.read("at", point), Scene::at);
        scene = with(scene, in_cell, |scene, place| scene.at(cell(place.x, place.y)));
        if let (Some(_), Some(second)) = (fields.get("at"), fields.get("cell")) {
            second.error::<()>("\"at\" and \"cell\" cannot go together; keep one");
        }
        scene = if fields.is_on("in_cells") { scene.map(Scene::in_cells) } else { scene };
        scene = fields.apply(scene, "start", Node::time, Animation::delay);
        for (key, shown_before) in [("from", false), ("until", true)] {
            let switch = |time| Animation::still(shown_before).lasting(time).then(Animation::still(!shown_before));
            scene = with(scene, fields.read(key, Node::time).map(switch), |scene, shown| shown.then_some(scene).into());
        }
        scene
    }
}

fn choice<T: Copy>(what: &str, node: Node<'_>, choices: &[(&str, T)]) -> Option<T> {
    let name = node.string()?;
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name)).map(|choice| choice.1);
    found.or_else(|| node.error(Error::unknown(what, name, choices.iter().map(|choice| choice.0))))
}
