//! A pattern with its changes, and how each role plays them.

use std::ops::Range;

use super::{Change, Effect, Pattern, Piece, Role, Spot};
use crate::color::Color;
use crate::frame::Cell;
use crate::scene::piece::Swarm;

/// Keeps the choice of cells that a weak effect changes apart from the effect's own random numbers.
const STRENGTH_SALT: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Cells,
    Sparks,
    Backdrop,
}

/// A [`Pattern`], and the [`Change`]s that it sets off. `span` is the share of the layer's time that each cell's moment takes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Layer {
    subject: Subject,
    pattern: Pattern,
    span: f64,
    changes: Vec<Change>,
    part: Range<f64>,
    is_passing: bool,
}

impl Layer {
    /// Changes the cells themselves. To take them out it is played backwards, and in a loop backwards and then forwards.
    pub fn cells(pattern: Pattern, span: f64) -> Self {
        Self { subject: Subject::Cells, pattern, span, changes: Vec::new(), part: 0.0..1.0, is_passing: false }
    }

    /// The same, for changes that start at rest as well as end there, and so are always played forwards.
    pub fn passing(pattern: Pattern, span: f64) -> Self {
        Self { is_passing: true, ..Self::cells(pattern, span) }
    }

    /// Changes a copy of each cell, which is seen only in its moment.
    pub fn sparks(pattern: Pattern, span: f64) -> Self {
        Self { subject: Subject::Sparks, ..Self::passing(pattern, span) }
    }

    /// Changes a blank behind every cell of the picture's box, which is seen only in its moment.
    pub fn backdrop(pattern: Pattern, span: f64) -> Self {
        Self { subject: Subject::Backdrop, ..Self::passing(pattern, span) }
    }

    /// Adds a change.
    pub fn change(mut self, change: Change) -> Self {
        self.changes.push(change);
        self
    }

    /// Takes only this part of the effect's time, from 0 to 1.
    pub fn during(self, part: Range<f64>) -> Self {
        Self { part, ..self }
    }

    pub(super) fn is_of_cells(&self) -> bool {
        self.subject == Subject::Cells
    }

    /// How far through its moment a cell is. That is under 0 before it, and over 1 after.
    fn share(&self, spot: &Spot<'_>, count: usize) -> f64 {
        let Range { start, end } = self.part;
        // On the way out the layers come in the other order, but each still goes its own way.
        let start = if spot.effect.role == Role::Out { 1.0 - end } else { start };
        let progress = (spot.progress - start) / (self.part.end - self.part.start);
        // No moment is shorter than a turn each, or it could fall between two frames.
        let span = self.span.max(1.0 / count as f64).min(1.0);
        (progress - self.pattern.at(spot) * (1.0 - span)) / span
    }

    fn apply(&self, piece: &mut Piece, spot: &Spot<'_>, share: f64) {
        let effect = spot.effect;
        let strength = effect.strength.unwrap_or(1.0);
        piece.move_strength = strength;
        if self.is_of_cells() {
            piece.tint_strength = if effect.keeps_colors { 0.0 } else { strength };
        }
        let before = piece.cell;
        for change in &self.changes {
            change.apply(piece, spot, share);
        }

        // There is no half of a change of letter, or of a spark, so a weak effect passes over some cells.
        let is_passed_over = strength < 1.0 && spot.random(STRENGTH_SALT) >= strength;
        if is_passed_over && !self.is_of_cells() {
            piece.fade(0.0);
        } else if is_passed_over && piece.cell.glyph() != before.glyph() {
            piece.cell = before.with_colors(piece.cell.fg(), before.bg());
        }
    }

    /// With `is_gate`, its moments are also when the cells appear or go.
    pub(super) fn change_cells(&self, effect: &Effect, progress: f64, is_gate: bool, swarm: &mut Swarm) {
        let count = swarm.pieces.len();
        let first = first_spot(effect, progress, swarm);
        for (index, piece) in swarm.pieces.iter_mut().enumerate() {
            let spot = spot_of(piece, index, count, first);
            let share = self.share(&spot, count);
            let (is_absent, played) = match effect.role {
                Role::In => (share <= 0.0, share),
                Role::Out => (share >= 1.0, 1.0 - share),
                Role::Loop => (false, (2.0 * share - 1.0).abs()),
            };
            if is_absent && is_gate {
                piece.fade(0.0);
            } else if !self.is_passing {
                self.apply(piece, &spot, played);
            } else if share > 0.0 {
                self.apply(piece, &spot, share);
            }
        }
    }

    pub(super) fn add_extras(&self, effect: &Effect, progress: f64, swarm: &mut Swarm) {
        let first = first_spot(effect, progress, swarm);
        let is_backdrop = self.subject == Subject::Backdrop;
        let count = if is_backdrop { swarm.size.area() } else { swarm.pieces.len() };
        let blank = Cell::BLANK.with_colors(Color::DEFAULT, Color::TRANSPARENT);
        let cols = usize::from(swarm.size.cols);
        for index in 0..count {
            let mut piece = match self.subject {
                Subject::Backdrop => Piece::new(blank, (index % cols) as u16, (index / cols) as u16, swarm.shades),
                Subject::Cells | Subject::Sparks => swarm.pieces[index],
            };
            let spot = spot_of(&piece, index, count, first);
            let share = self.share(&spot, count);
            if 0.0 < share && share < 1.0 {
                self.apply(&mut piece, &spot, share);
                swarm.extras.extend((!piece.cell.is_blank()).then_some(piece));
            }
        }
    }
}

fn first_spot<'a>(effect: &'a Effect, progress: f64, swarm: &Swarm) -> Spot<'a> {
    Spot { effect, col: 0, row: 0, order: 0.0, size: swarm.size, room: swarm.room, theme: swarm.shades.theme, progress }
}

fn spot_of<'a>(piece: &Piece, index: usize, count: usize, first: Spot<'a>) -> Spot<'a> {
    Spot { col: piece.col, row: piece.row, order: index as f64 / (count.max(2) - 1) as f64, ..first }
}
