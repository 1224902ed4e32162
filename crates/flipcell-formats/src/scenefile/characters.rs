//! Characters, their states and their transitions.

use flipcell_core::animation::{Character, Sheet, State, Transition};
use flipcell_core::error::Error;

use super::fields::{Fields, Node, all};
use super::loader::{Loader, named};
use super::sheets::{markers, random, speed};
use super::values::{PLAYBACK, playback};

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
        let from_any_state = cast.transitions(fields);
        let start = fields.read("start", |node| cast.state_name(node));
        let fallback = fields.read("fallback", |node| cast.clip_name(node));

        let mut builder = Character::builder(sheet.clone()?);
        if let Some(facing) = fields.read("facing", Node::parsed) {
            builder = builder.facing(facing);
        }
        if let Some(start) = start {
            builder = builder.start(start);
        }
        if let Some(fallback) = fallback {
            builder = builder.fallback(fallback);
        }
        for (event, transition) in from_any_state? {
            builder = builder.on(event, transition);
        }
        for state in states? {
            builder = builder.state(state);
        }
        node.check(builder.build())
    }

    /// Call it once all that is drawn has been read.
    pub fn warn_of_unreachable_states(&self, root: Fields<'a>) {
        for (name, node) in root.entries("character") {
            let Some(Some(character)) = self.characters.get(name) else { continue };
            if self.characters_given_states.contains(name) {
                continue;
            }
            let unreachable = character.unreachable_states();
            let states = node.peek("state").map(Node::entries).unwrap_or_default();
            for (state, node) in states.iter().filter(|(state, _)| unreachable.contains(state)) {
                node.warn(format!("state {state:?} is unreachable: no transition leads to it"));
            }
        }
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
        node.name_among("state", &self.states)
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
        let state = self.behaviour(name, fields);
        let transitions = self.transitions(fields);
        let mut state = state.clip(self.clip_of_state(name, fields)?);
        for (event, transition) in transitions? {
            state = state.on(event, transition);
        }
        Some(state)
    }

    /// A state with all but its clip and its transitions.
    fn behaviour(&self, name: &str, fields: Fields<'_>) -> State {
        let mut state = State::new(name);
        if let Some(rule) = playback(fields) {
            state = state.playback(rule);
        }
        if let Some([shortest, longest]) = fields.read("random", random) {
            state = state.random_delays(shortest, longest);
        }
        if let Some(speed) = fields.read("speed", speed) {
            state = state.speed(speed);
        }
        if let Some(next) = fields.read("then", |node| self.state_name(node)) {
            state = state.then(next);
        }
        for marker in markers(fields) {
            state = state.marker(marker.place, marker.name);
        }
        if fields.is_on("reverse") {
            state = state.reverse();
        }
        if fields.is_on("return") {
            state = state.then_return();
        }
        if fields.is_on("final") {
            state = state.final_state();
        }
        if fields.is_on("still") {
            state = state.still();
        }
        state
    }

    /// The first of the state's clips that the sheet has. A state that lists none means the clip of its own name.
    fn clip_of_state<'n>(&self, name: &'n str, fields: Fields<'n>) -> Option<&'n str> {
        let listed = fields.get("clip");
        let clips = match listed {
            Some(node) => node.each(Node::string)?,
            None => Vec::new(),
        };
        let sheet = self.sheet?;
        let present = clips.iter().find(|clip| sheet.clip(clip).is_ok());
        let clip = present.or(clips.first()).copied().unwrap_or(name);
        if !self.has_fallback {
            _ = listed.unwrap_or(fields.node).check(sheet.clip(clip))?;
        }
        Some(clip)
    }

    fn transitions<'n>(&self, fields: Fields<'n>) -> Option<Vec<(&'n str, Transition)>> {
        all(fields.entries("on").into_iter().map(|(event, node)| Some((event, self.transition(node)?))))
    }

    fn transition(&self, node: Node<'_>) -> Option<Transition> {
        if !node.is_table() {
            return self.state_name(node).map(Transition::to);
        }
        let fields = node.fields(&[&["to", "when", "restart", "priority"]])?;
        let mut transition = Transition::to(self.state_name(fields.need("to")?)?);
        if let Some(priority) = fields.read("priority", Node::number) {
            transition = transition.priority(priority as i32);
        }
        if fields.is_on("restart") {
            transition = transition.restart();
        }
        match fields.read("when", Node::string) {
            None | Some("now") => Some(transition),
            Some("cycle-end") => Some(transition.at_cycle_end()),
            Some("keep-phase") => Some(transition.keep_phase()),
            Some(other) => {
                fields.get("when")?.error(Error::unknown("moment", other, ["now", "cycle-end", "keep-phase"]))
            }
        }
    }
}
