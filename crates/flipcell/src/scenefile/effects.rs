//! Effects.

use super::fields::{Fields, Node};
use super::loader::Loader;
use crate::animation::Animation;
use crate::effect::{Effect, Role};
use crate::scene::Scene;
use crate::time::Time;

const KEYS: &[&str] = &["name", "role", "duration", "start", "direction", "colors", "seed"];

impl<'a> Loader<'a> {
    /// Puts on one effect or a list of them. Each starts when the one before has made a pass, unless it says when.
    pub fn with_effects(&mut self, mut scene: Animation<Scene>, fields: Fields<'a>) -> Animation<Scene> {
        let mut start = Time::ZERO;
        for node in fields.get("effect").map(Node::one_or_more).unwrap_or_default() {
            let Some(effect) = self.effect(node, &mut start) else { continue };
            let end = start + effect.duration();
            if effect.role() == Role::In {
                let delay = fields.read("start", Node::time).unwrap_or_default();
                self.entrances_end = self.entrances_end.max(Some(delay + end));
            }
            scene = scene.effect(effect.delay(start));
            start = end;
        }
        scene
    }

    fn effect(&self, node: Node<'a>, start: &mut Time) -> Option<Effect> {
        let named = |name: Node<'a>| name.check(Effect::named(name.string()?));
        if !node.is_table() {
            return named(node);
        }
        let fields = node.fields(&[KEYS])?;
        let mut effect = named(fields.need("name")?)?;
        *start = fields.read("start", Node::time).unwrap_or(*start);
        if let Some(role) = fields.read("role", Node::parsed) {
            effect = effect.with_role(role);
        }
        if let Some(duration) = fields.read("duration", Node::time) {
            effect = effect.with_duration(duration);
        }
        if let Some(direction) = fields.read("direction", Node::parsed) {
            effect = effect.direction(direction);
        }
        if let Some(colors) = fields.get("colors") {
            effect = effect.colors(colors.one_or_more().into_iter().filter_map(|color| self.color(color)));
        }
        if let Some(seed) = fields.read("seed", Node::whole) {
            effect = effect.seed(seed.into());
        }
        Some(effect)
    }
}
