//! Characters that are placed in a scene.

use flipcell_core::animation::live::Actor;
use flipcell_core::animation::value::ValueKind;
use flipcell_core::animation::{Animation, Character};
use flipcell_core::scene::Scene;
use flipcell_core::time::Time;

use super::fields::{Fields, Node};
use super::loader::Loader;

/// The state that a variable asks for.
struct Followed {
    first: String,
    state: Animation<String>,
}

impl<'a> Loader<'a> {
    pub fn actor(&mut self, name: Node<'a>, character: &Character, fields: Fields<'a>) -> Option<Animation<Scene>> {
        let seed = fields.read("seed", Node::whole).unwrap_or(0);
        let mut animator = character.animator().seed(seed.into());
        if let Some(facing) = fields.read("facing", Node::parsed) {
            animator.face(facing);
        }

        if fields.get("state").is_some() {
            self.characters_given_states.extend(name.as_str());
        }
        let states: Vec<&str> = character.states().collect();
        let is_own_name = |node: Node<'_>| node.as_str().is_some_and(|name| states.contains(&name));
        let follows = |node: &Node<'_>| node.is_table() || (node.is_variable() && !is_own_name(*node));
        let actor = if let Some(node) = fields.get("state").filter(follows) {
            if let Some(script) = fields.get("send") {
                script.reject("a character that follows a variable cannot have a script too; keep one");
            }
            let followed = if node.is_table() { state_by_keys(node, &states) } else { state_by_name(node, &states) }?;
            animator.set_state(&followed.first, Time::ZERO);
            Actor::following(animator, followed.state)
        } else {
            if let Some(state) = fields.read("state", |node| node.name_among("state", &states)) {
                animator.set_state(state, Time::ZERO);
            }
            let script = fields.read("send", |list| script(list, &character.events()));
            Actor::scripted(animator, script.unwrap_or_default())
        };
        let animation = actor.animation(self.actors.len());
        self.actors.push(actor);
        Some(animation)
    }
}

fn script(list: Node<'_>, events: &[&str]) -> Option<Vec<(Time, String)>> {
    list.list(|item| {
        let [time, event] = item.tuple("a time and an event, as in [\"1.5s\", \"poke\"]")?;
        time.time().zip(event.name_among("event", events).map(String::from))
    })
}

/// `"{mood}"`
fn state_by_name(node: Node<'_>, states: &[&str]) -> Option<Followed> {
    let var = node.variable_of_kind(ValueKind::State(states.iter().map(|&state| state.into()).collect()))?;
    Some(Followed { first: var.default.to_string(), state: var.value.map(|value| value.to_string()) })
}

/// `{ by = "done", keys = [[0, "work"], [1, "cheer"]] }`
fn state_by_keys(node: Node<'_>, states: &[&str]) -> Option<Followed> {
    let fields = node.fields(&[&["by", "keys"]])?;
    let var = fields.need("by").and_then(Node::numeric_variable);
    let list = fields.need("keys")?;
    let mut keys = list.list(|key| {
        let [level, state] = key.tuple("a value and a state, as in [1, \"cheer\"]")?;
        level.level().zip(state.name_among("state", states).map(String::from))
    })?;
    if keys.is_empty() {
        return list.error("this needs at least one key");
    }
    keys.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let state_at = move |number: f64| {
        let reached = keys.partition_point(|&(level, _)| level <= number);
        let (_, state) = &keys[reached.saturating_sub(1)];
        state.clone()
    };
    let var = var?;
    let first = state_at(var.default.number());
    Some(Followed { first, state: var.value.map(move |value| state_at(value.number())) })
}
