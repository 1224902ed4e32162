//! Shapes that are nested too deeply for a call at each level, as one is that gains a part at every tick.
//!
//! They mean what the plain [`Form`]s mean, but are walked with a list on the heap, which is slower and has no limit.

use std::mem::take;
use std::sync::Arc;

use super::form::{Form, Operation, PROBES};
use super::{Placed, Shape};
use crate::geom::{Affine, Bounds, Vec2};

pub(super) struct Deep {
    rule: Combination,
    parts: Vec<Placed>,
}

/// How the parts make the whole. A pair has two parts, and a hollow or mapped shape one.
pub(super) enum Combination {
    Group,
    Pair(Operation),
    Hollow(f64),
    Mapped(Affine),
}

impl Deep {
    pub fn form(rule: Combination, parts: Vec<Placed>) -> Form {
        Form::Deep(Arc::new(Self { rule, parts }))
    }

    pub fn members(&self) -> &[Placed] {
        if matches!(self.rule, Combination::Group) { &self.parts } else { &[] }
    }

    #[cold]
    pub fn contains(&self, point: Vec2) -> bool {
        let mut waiting = Vec::new();
        let mut current = Inquiry::new(self, point);
        loop {
            match current.next_step() {
                HitTestStep::Ask { part, point } => match &part.form {
                    Form::Deep(deep) => {
                        waiting.push(current);
                        current = Inquiry::new(deep, point - part.position);
                    }
                    _ => current.hear(part.contains(point)),
                },
                HitTestStep::Answer(answer) => {
                    let Some(outer) = waiting.pop() else { return answer };
                    current = outer;
                    current.hear(answer);
                }
            }
        }
    }

    #[cold]
    pub fn bounds(&self) -> Bounds {
        let mut waiting = Vec::new();
        let mut current = Survey::new(self, Vec2::ZERO);
        loop {
            if let Some(part) = current.deep.parts.get(current.measured) {
                if let Form::Deep(deep) = &part.form {
                    waiting.push(current);
                    current = Survey::new(deep, part.position);
                } else {
                    current.add(part.bounds());
                }
            } else {
                let Some(mut outer) = waiting.pop() else { return current.found };
                outer.add(current.found.shifted(current.position));
                current = outer;
            }
        }
    }

    #[cold]
    pub fn hairlines(&self, visit: &mut dyn FnMut(Vec2, Vec2)) {
        let mut pending = vec![(self, Affine::IDENTITY)];
        while let Some((deep, outer)) = pending.pop() {
            let map = match deep.rule {
                Combination::Group | Combination::Pair(Operation::Union) => outer,
                Combination::Mapped(map) => outer.after(map),
                Combination::Pair(_) | Combination::Hollow(_) => continue,
            };
            for part in &deep.parts {
                match &part.form {
                    Form::Deep(inner) => pending.push((inner, map.after_shift(part.position))),
                    _ => part.hairlines(&mut |from, to| visit(map.apply(from), map.apply(to))),
                }
            }
        }
    }
}

impl Drop for Deep {
    /// Empties each deep part that nothing else holds before it is dropped, so that it has none to drop in turn.
    fn drop(&mut self) {
        let mut pending = take(&mut self.parts);
        while let Some(part) = pending.pop() {
            if let Form::Deep(shared) = part.form
                && let Some(mut deep) = Arc::into_inner(shared)
            {
                pending.append(&mut deep.parts);
            }
        }
    }
}

/// Whether a shape contains a point, part of the way through asking its parts.
struct Inquiry<'a> {
    deep: &'a Deep,
    point: Vec2,
    /// How many answers it has had.
    heard: usize,
    previous: bool,
    latest: bool,
}

enum HitTestStep<'a> {
    Ask { part: &'a Placed, point: Vec2 },
    Answer(bool),
}

impl<'a> Inquiry<'a> {
    fn new(deep: &'a Deep, point: Vec2) -> Self {
        Self { deep, point, heard: 0, previous: false, latest: false }
    }

    fn hear(&mut self, answer: bool) {
        self.heard += 1;
        self.previous = self.latest;
        self.latest = answer;
    }

    fn next_step(&self) -> HitTestStep<'a> {
        let Self { deep, point, heard, previous, latest } = *self;
        let ask = |index: usize, point: Vec2| HitTestStep::Ask { part: &deep.parts[index], point };
        match deep.rule {
            Combination::Group if !latest && heard < deep.parts.len() => ask(heard, point),
            Combination::Group => HitTestStep::Answer(latest),

            Combination::Pair(_) if heard < deep.parts.len() => ask(heard, point),
            Combination::Pair(operation) => HitTestStep::Answer(operation.contains(previous, || latest)),

            Combination::Mapped(map) if heard == 0 && map.is_drawable() => ask(0, map.unapply(point)),
            Combination::Mapped(_) => HitTestStep::Answer(latest),

            // The point itself must be inside, and then one of the probes around it outside.
            Combination::Hollow(width) if heard == 0 && width > 0.0 => ask(0, point),
            Combination::Hollow(_) if !latest => HitTestStep::Answer(previous),
            Combination::Hollow(width) => match PROBES.get(heard - 1) {
                Some(&direction) => ask(0, point + direction * width),
                None => HitTestStep::Answer(false),
            },
        }
    }
}

/// The bounds of a shape, part of the way through measuring its parts.
struct Survey<'a> {
    deep: &'a Deep,
    position: Vec2,
    measured: usize,
    found: Bounds,
}

impl<'a> Survey<'a> {
    fn new(deep: &'a Deep, position: Vec2) -> Self {
        Self { deep, position, measured: 0, found: Bounds::EMPTY }
    }

    fn add(&mut self, part: Bounds) {
        self.found = match self.deep.rule {
            Combination::Group => self.found.union(part),
            Combination::Pair(operation) if self.measured > 0 => operation.bounds(self.found, || part),
            Combination::Pair(_) | Combination::Hollow(_) => part,
            Combination::Mapped(map) => map.bounds(part),
        };
        self.measured += 1;
    }
}
