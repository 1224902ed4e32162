//! A character's states and transitions as plain data, for a player that is not ours.

use super::Show;
use super::character::{CheckedTransition, Graph};
use super::state::Then;

pub struct Chart<'a> {
    pub start: &'a str,
    pub states: Vec<ChartState<'a>>,
}

pub struct ChartState<'a> {
    pub name: &'a str,
    /// Its clip alone, on the character's stage.
    pub show: Show,
    /// The state that follows its clip, if that is always the same one.
    pub then: Option<&'a str>,
    pub returns: bool,
    pub moves: Vec<Move<'a>>,
}

pub struct Move<'a> {
    pub event: &'a str,
    pub to: &'a str,
    pub waits: bool,
    pub restarts: bool,
}

impl Show {
    /// The chart of the character that it is, if it is one. A chart cannot say that the whole is reversed or repeated.
    #[doc(hidden)]
    pub fn chart(&self) -> Option<Chart<'_>> {
        let graph = self.character().filter(|_| self.plays_as_its_states_do())?.graph();
        let entries = graph.nodes.iter().enumerate().map(|(state, node)| ChartState {
            name: &node.name,
            show: self.of_frames(graph.sheet.sprites(&node.clip)),
            then: if let Then::Enter(next) = node.then { Some(&graph.nodes[next].name) } else { None },
            returns: node.then == Then::Return,
            moves: if node.is_final { Vec::new() } else { moves_from(graph, state) },
        });
        Some(Chart { start: &graph.nodes[graph.start].name, states: entries.collect() })
    }
}

/// For each event, the transition that wins.
fn moves_from(graph: &Graph, state: usize) -> Vec<Move<'_>> {
    let mut links: Vec<&CheckedTransition> = graph.links_from(state).collect();
    links.sort_by_key(|link| (&link.event, std::cmp::Reverse(link.rule.priority)));
    links.dedup_by_key(|link| &link.event);
    let moves = links.into_iter().map(|link| Move {
        event: &link.event,
        to: &graph.nodes[link.target].name,
        waits: link.rule.waits,
        restarts: link.rule.restarts,
    });
    moves.collect()
}
