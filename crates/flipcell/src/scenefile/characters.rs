//! Characters, their states and their transitions.

use super::fields::{Fields, Node, all};
use super::loader::{Loader, named};
use super::sheets::{markers, random, speed};
use super::values::{PLAYBACK, playback};
use crate::animation::{Character, CharacterBuilder, Sheet, State, Transition};
use crate::error::Error;

impl<'a> Loader<'a> {
    pub fn character(&self, node: Node<'a>) -> Option<Character> {
        let fields = node.fields(&[&["sheet", "start", "facing", "fallback", "on", "state"]])?;
        let sheet = fields.need("sheet").and_then(|name| named("sheet", name, &self.sheets));
        let entries = fields.entries("state");
        let cast = Cast {
            states: entries.iter().map(|&(name, _)| name).collect(),
            sheet: sheet.as_ref(),
            has_fallback: fields.get("fallback").is_some(),
        };
        let states = all(entries.iter().map(|&(name, node)| cast.state(name, node)));
        let (from_any, start) = (cast.transitions(fields), fields.read("start", |node| cast.state_name(node)));
        let fallback = fields.read("fallback", |node| cast.clip_name(node));

        let builder =
            fields.apply(Character::builder(sheet.clone()?), "facing", Node::parsed, CharacterBuilder::facing);
        let builder = fallback
            .into_iter()
            .fold(start.into_iter().fold(builder, CharacterBuilder::start), CharacterBuilder::fallback);
        let builder = from_any?.into_iter().fold(builder, |builder, (event, transition)| builder.on(event, transition));
        let character = node.check(states?.into_iter().fold(builder, CharacterBuilder::state).build())?;
        let unreachable = character.unreachable_states();
        for (name, node) in entries.iter().filter(|(name, _)| unreachable.contains(name)) {
            node.report.warn(node.span(), format!("state {name:?} is unreachable: no transition leads to it"));
        }
        Some(character)
    }
}

/// The names that one character may use. Checking them here lets each mistake point at its own place.
struct Cast<'a> {
    states: Vec<&'a str>,
    sheet: Option<&'a Sheet>,
    has_fallback: bool,
}

impl Cast<'_> {
    fn state_name<'n>(&self, node: Node<'n>) -> Option<&'n str> {
        let name = node.string()?;
        self.states
            .contains(&name)
            .then_some(name)
            .or_else(|| node.error(Error::unknown("state", name, self.states.iter().copied())))
    }

    fn clip_name<'n>(&self, node: Node<'n>) -> Option<&'n str> {
        let name = node.string()?;
        node.check(self.sheet?.clip(name)).map(|_| name)
    }

    fn state(&self, name: &str, node: Node<'_>) -> Option<State> {
        let fields = node.fields(&[
            &["clip", "on", "then", "return", "final", "still", "speed", "reverse", "random", "markers"],
            PLAYBACK,
        ])?;
        let mut state = playback(fields).into_iter().fold(State::new(name), State::playback);
        state = fields.apply(state, "random", random, |state, [low, high]| state.random_delays(low, high));
        state = fields.apply(state, "speed", speed, State::speed);
        state = fields.apply(state, "then", |node| self.state_name(node), State::then);
        state = markers(fields).into_iter().fold(state, |state, (marker, place, _)| state.marker(place, marker));
        for (key, change) in [
            ("reverse", State::reverse as fn(State) -> State),
            ("return", State::then_return),
            ("final", State::final_state),
            ("still", State::still),
        ] {
            state = if fields.is_on(key) { change(state) } else { state };
        }
        let transitions = self.transitions(fields);

        let clips = fields
            .get("clip")
            .map_or(Some(vec![name]), |node| all(node.one_or_more().into_iter().map(Node::string)))?;
        let sheet = self.sheet?;
        let clip = clips.iter().find(|clip| sheet.clip(clip).is_ok()).or(clips.first()).unwrap_or(&name);
        if !self.has_fallback {
            _ = fields.get("clip").unwrap_or(node).check(sheet.clip(clip))?;
        }
        Some(transitions?.into_iter().fold(state.clip(clip), |state, (event, transition)| state.on(event, transition)))
    }

    fn transitions<'n>(&self, fields: Fields<'n>) -> Option<Vec<(&'n str, Transition)>> {
        all(fields.entries("on").into_iter().map(|(event, node)| Some((event, self.transition(node)?))))
    }

    fn transition(&self, node: Node<'_>) -> Option<Transition> {
        if !node.is_table() {
            return self.state_name(node).map(Transition::to);
        }
        let fields = node.fields(&[&["to", "when", "restart", "priority"]])?;
        let plain = Transition::to(self.state_name(fields.need("to")?)?);
        let plain =
            fields.apply(plain, "priority", Node::number, |transition, priority| transition.priority(priority as i32));
        let plain = if fields.is_on("restart") { plain.restart() } else { plain };
        match fields.read("when", Node::string) {
            None | Some("now") => Some(plain),
            Some("cycle-end") => Some(plain.at_cycle_end()),
            Some("keep-phase") => Some(plain.keep_phase()),
            Some(other) => {
                fields.get("when")?.error(Error::unknown("moment", other, ["now", "cycle-end", "keep-phase"]))
            }
        }
    }
}
