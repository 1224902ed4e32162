//! A pattern with its changes, and how each role plays them.

use std::ops::Range;

use super::spot::BATCH;
use super::{Change, Effect, Pattern, Piece, Role, Spot};
use crate::color::Color;
use crate::frame::Cell;
use crate::scene::piece::Swarm;

/// Keeps the choice of cells that a weak effect changes apart from the effect's own random numbers.
const STRENGTH_SALT: u64 = 1 << 40;
/// The share of its moment at which a change leaves a cell alone.
const AT_REST: f64 = 1.0;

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

/// How far a layer has got.
struct Clock<'a> {
    pattern: &'a Pattern,
    /// It is from 0 to 1 during the layer's own part of the time.
    progress: f64,
    span: f64,
}

impl Clock<'_> {
    /// How far through its moment each of a batch of cells is, from 0 to 1.
    fn shares(&self, pieces: &[Piece], first: Spot<'_>) -> [f64; BATCH] {
        if self.progress <= 0.0 || self.progress >= 1.0 {
            return [self.progress.clamp(0.0, 1.0); BATCH];
        }
        let mut moments = [0.0; BATCH];
        self.pattern.find_moments(pieces, first, &mut moments);
        moments.map(|moment| ((self.progress - moment * (1.0 - self.span)) / self.span).clamp(0.0, 1.0))
    }
}

impl Layer {
    /// Changes the cells themselves. To take them out it is played backwards, and in a loop backwards and then forwards.
    pub fn cells(pattern: Pattern, span: f64) -> Self {
        Self { subject: Subject::Cells, pattern, span, changes: Vec::new(), part: 0.0..1.0, is_passing: false }
    }

    /// A layer whose changes start and end at rest, as a ripple does. They play forwards whatever the effect's role.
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

    fn clock(&self, effect: &Effect, progress: f64, count: usize) -> Clock<'_> {
        let Range { start, end } = self.part;
        // On the way out the layers come in the other order, but each still goes its own way.
        let own_start = if effect.role == Role::Out { 1.0 - end } else { start };
        // No moment is shorter than a turn each, or it could fall between two frames.
        let span = self.span.max(1.0 / count as f64).min(1.0);
        Clock { pattern: &self.pattern, progress: (progress - own_start) / (end - start), span }
    }

    fn apply(&self, pieces: &mut [Piece], first: Spot<'_>, shares: &[f64]) {
        let effect = first.effect;
        let strength = effect.strength.unwrap_or(1.0);
        for piece in pieces.iter_mut() {
            piece.move_strength = strength;
            if self.is_of_cells() {
                piece.tint_strength = if effect.keeps_colors { 0.0 } else { strength };
            }
        }
        let cells_before: Vec<Cell> = pieces.iter().take_while(|_| strength < 1.0).map(|piece| piece.cell).collect();
        for change in &self.changes {
            change.apply(pieces, first, shares);
        }

        // There is no half of a change of letter, or of a spark, so a weak effect passes over some cells.
        for (number, (piece, before)) in pieces.iter_mut().zip(cells_before).enumerate() {
            let is_passed_over = first.moved_to(piece, number).random(STRENGTH_SALT) >= strength;
            if is_passed_over && !self.is_of_cells() {
                piece.fade(0.0);
            } else if is_passed_over && piece.cell.glyph() != before.glyph() {
                piece.cell = before.with_colors(piece.cell.fg(), before.bg());
            }
        }
    }

    /// With `is_gate`, its moments are also when the cells appear or go.
    pub(super) fn change_cells(&self, effect: &Effect, progress: f64, is_gate: bool, swarm: &mut Swarm) {
        let clock = self.clock(effect, progress, swarm.pieces.len());
        if effect.role == Role::In && clock.progress >= 1.0 {
            return;
        }
        let mut first = first_spot(effect, progress, swarm, swarm.pieces.len());
        for pieces in swarm.pieces.chunks_mut(BATCH) {
            let mut shares = clock.shares(pieces, first);
            for (piece, share) in pieces.iter_mut().zip(&mut shares) {
                let (is_absent, played) = match effect.role {
                    Role::In => (*share <= 0.0, *share),
                    Role::Out => (*share >= 1.0, 1.0 - *share),
                    Role::Loop => (false, (2.0 * *share - 1.0).abs()),
                };
                if is_absent && is_gate {
                    piece.fade(0.0);
                }
                // A cell that cannot be seen stays so, whatever is done to it.
                *share = match self.is_passing {
                    _ if piece.opacity == 0.0 => AT_REST,
                    true => passing(*share),
                    false => played,
                };
            }
            self.apply(pieces, first, &shares);
            first.index += BATCH;
        }
    }

    pub(super) fn add_extras(&self, effect: &Effect, progress: f64, swarm: &mut Swarm) {
        let is_backdrop = self.subject == Subject::Backdrop;
        let count = if is_backdrop { swarm.size.area() } else { swarm.pieces.len() };
        let clock = self.clock(effect, progress, count);
        let blank = Cell::BLANK.with_colors(Color::DEFAULT, Color::TRANSPARENT);
        let cols = usize::from(swarm.size.cols);
        let mut first = first_spot(effect, progress, swarm, count);
        let mut pieces = Vec::new();
        while first.index < count {
            pieces.clear();
            pieces.extend((first.index..count.min(first.index + BATCH)).map(|index| match self.subject {
                Subject::Backdrop => Piece::new(blank, (index % cols) as u16, (index / cols) as u16, swarm.shades),
                Subject::Cells | Subject::Sparks => swarm.pieces[index],
            }));
            let shares = clock.shares(&pieces, first).map(passing);
            self.apply(&mut pieces, first, &shares);
            let seen = pieces.iter().zip(shares).filter(|&(piece, share)| share < AT_REST && !piece.cell.is_blank());
            swarm.extras.extend(seen.map(|(piece, _)| piece));
            first.index += BATCH;
        }
    }
}

/// The share for a change that is at rest before its moment, as well as after.
fn passing(share: f64) -> f64 {
    if share > 0.0 { share } else { AT_REST }
}

fn first_spot<'a>(effect: &'a Effect, progress: f64, swarm: &Swarm, count: usize) -> Spot<'a> {
    let Swarm { size, room, shades, .. } = *swarm;
    let time = effect.duration.scaled(progress);
    Spot { effect, col: 0, row: 0, index: 0, count, size, room, theme: shades.theme, time }
}
