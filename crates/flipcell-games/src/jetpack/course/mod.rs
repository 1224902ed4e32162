//! What a run flies through.

pub mod designed;
pub mod scattered;
pub mod stretches;

use std::collections::VecDeque;

use super::things::Thing;
use crate::device::Advice;

#[derive(Clone, Default)]
pub struct Course {
    /// What is not in the world yet, from left to right.
    pub coming: VecDeque<Thing>,
    /// How far the field has moved when the dragon comes.
    pub length: f64,
    /// Where each place but the first begins.
    pub borders: Vec<f64>,
    pub hints: Vec<Hint>,
}

/// Advice that shows while the field's left edge is between two points.
#[derive(Clone)]
pub struct Hint {
    pub from: f64,
    pub to: f64,
    pub words: Advice,
}

impl Course {
    /// The number of the place that has this point.
    pub fn place_at(&self, x: f64) -> usize {
        self.borders.iter().filter(|&&border| border <= x).count()
    }
}
