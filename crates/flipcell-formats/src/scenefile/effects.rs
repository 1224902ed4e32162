//! Effects.

use flipcell_core::animation::Animation;
use flipcell_core::effect::{Effect, EffectOptions, Role};
use flipcell_core::scene::Scene;
use flipcell_core::time::{Time, secs};

use super::fields::{Fields, Node};
use super::loader::Loader;

const KEYS: &[&str] = &["name", "start", "duration", "role", "direction", "colors", "seed", "strength", "keep_colors"];

impl<'a> Loader<'a> {
    /// Puts on one effect or a list of them. Each starts when the one before has made a pass, unless it says when.
    /// `delay` is the start of the thing itself, in seconds.
    pub fn with_effects(&mut self, mut scene: Animation<Scene>, delay: f64, fields: Fields<'a>) -> Animation<Scene> {
        let mut start = Time::ZERO;
        for node in fields.get("effect").map(Node::one_or_more).unwrap_or_default() {
            let Some(mut effect) = self.effect(node, &mut start) else { continue };
            if effect.role() == Role::Loop {
                let cycle = self.scope.fitted_cycle(effect.duration());
                effect = effect.with_duration(cycle);
            }
            let end = start + effect.duration();
            if effect.role() == Role::In {
                self.entrances_end = self.entrances_end.max(Some(end + secs(delay) - secs(-delay)));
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
        let effect = named(fields.need("name")?)?;
        *start = fields.read("start", Node::time).unwrap_or(*start);
        let colors = fields.get("colors").map(Node::one_or_more).unwrap_or_default();
        let options = EffectOptions {
            role: fields.read("role", Node::parsed),
            duration: fields.read("duration", Node::time),
            direction: fields.read("direction", Node::parsed),
            colors: colors.into_iter().filter_map(|color| self.color(color)).collect(),
            seed: fields.read("seed", Node::whole).map(u64::from),
            strength: fields.read("strength", |node| node.within(EffectOptions::STRENGTHS)),
            keep_colors: fields.is_on("keep_colors"),
        };
        Some(effect.with_options(&options))
    }
}
