//! Counts what a file will take to draw, so that too much is refused before anything is drawn.

use flipcell_core::limits;

use super::fields::Node;
use super::loader::Loader;

/// Each reuse and each copy counts in full.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub nodes: u64,
    /// Their letters and corners.
    pub work: u64,
    pub formula_work: u64,
}

impl Cost {
    pub fn since(self, earlier: Self) -> Self {
        Self {
            nodes: self.nodes - earlier.nodes,
            work: self.work - earlier.work,
            formula_work: self.formula_work - earlier.formula_work,
        }
    }

    pub fn times(self, count: u64) -> Self {
        Self {
            nodes: self.nodes.saturating_mul(count),
            work: self.work.saturating_mul(count),
            formula_work: self.formula_work.saturating_mul(count),
        }
    }

    /// The largest share that it takes of any limit.
    pub fn share_of_limits(self) -> f64 {
        let nodes = self.nodes as f64 / limits::SCENE_NODES as f64;
        let work = self.work as f64 / limits::SCENE_WORK as f64;
        let formula_work = self.formula_work as f64 / limits::FORMULA_WORK as f64;
        nodes.max(work).max(formula_work)
    }
}

// Once a file is over a limit, saying so again for each further node would bury everything else.
impl<'a> Loader<'a> {
    /// That of all that has been read.
    pub fn cost(&self) -> Cost {
        Cost { nodes: self.nodes, work: self.work, formula_work: self.scope.work.get() }
    }

    pub fn set_cost(&mut self, cost: Cost) {
        self.nodes = cost.nodes;
        self.work = cost.work;
        self.scope.work.set(cost.formula_work);
    }

    pub fn add_cost(&mut self, node: Node<'a>, cost: Cost) -> Option<()> {
        self.add_nodes(node, cost.nodes)?;
        self.add_work(node, cost.work)?;
        node.add_formula_work(cost.formula_work)
    }

    /// Counts one more node, one level down.
    pub fn nested<T>(&mut self, node: Node<'a>, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.add_nodes(node, 1)?;
        self.reach_down(node, 1)?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub fn add_work(&mut self, node: Node<'a>, work: u64) -> Option<()> {
        if self.work > limits::SCENE_WORK {
            return None;
        }
        self.work = self.work.saturating_add(work);
        let what = "cells of text and corners, once every reuse and copy is expanded,";
        node.check(limits::check_or(self.work, limits::SCENE_WORK, what, "draw fewer"))
    }

    fn add_nodes(&mut self, node: Node<'a>, nodes: u64) -> Option<()> {
        if self.nodes > limits::SCENE_NODES {
            return None;
        }
        self.nodes = self.nodes.saturating_add(nodes);
        let what = "nodes, once every reuse and copy is expanded,";
        node.check(limits::check_or(self.nodes, limits::SCENE_NODES, what, "draw fewer"))
    }

    /// Counts so many values that are about to be read once more.
    pub fn read_again(&mut self, node: Node<'a>, values: u64) -> Option<()> {
        if self.values_read_again > limits::VALUES_READ_AGAIN {
            return None;
        }
        self.values_read_again = self.values_read_again.saturating_add(values);
        let what = "numbers and words that are read again for each copy";
        let advice = "use i and n in positions, sizes and colours, rather than in times, rates and seeds";
        node.check(limits::check_or(self.values_read_again, limits::VALUES_READ_AGAIN, what, advice))
    }

    /// Notes that something goes so many levels below what is being read.
    pub fn reach_down(&mut self, node: Node<'a>, levels: u64) -> Option<()> {
        self.deepest = self.deepest.max(self.depth + levels);
        node.check(limits::check(self.depth + levels, limits::SCENE_DEPTH, "levels of nesting"))
    }
}
