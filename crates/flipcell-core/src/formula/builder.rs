//! Puts a formula together, so that nothing in it is worked out twice.

use std::collections::BTreeMap;

use super::functions::{Function, MOST_ARGUMENTS};
use super::{Formula, Input, Step, StepIndex};
use crate::error::Result;
use crate::limits;

#[derive(Default)]
pub(super) struct Builder {
    steps: Vec<Step>,
    known: BTreeMap<StepKey, StepIndex>,
}

/// What makes two steps the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StepKey {
    NumberBits(u64),
    Input(Input),
    Call(&'static str, Vec<StepIndex>),
}

impl Builder {
    pub fn add(&mut self, step: Step) -> Result<StepIndex> {
        let key = match &step {
            Step::Number(number) => StepKey::NumberBits(number.to_bits()),
            Step::Input(input) => StepKey::Input(input.clone()),
            Step::Call { function, .. } => StepKey::Call(function.name, step.arguments().to_vec()),
        };
        if let Some(&index) = self.known.get(&key) {
            return Ok(index);
        }
        let index = self.steps.len() as StepIndex;
        limits::check_or(u64::from(index) + 1, limits::FORMULA_STEPS, "steps in one formula", "make it shorter")?;
        self.steps.push(step);
        self.known.insert(key, index);
        Ok(index)
    }

    pub fn number(&mut self, number: f64) -> Result<StepIndex> {
        self.add(Step::Number(number))
    }

    /// A call, or its result if that is known already.
    pub fn call(&mut self, name: &str, given: &[StepIndex]) -> Result<StepIndex> {
        let function = Function::find(name, given.len())?;
        let number_at = |index: usize| if let Step::Number(number) = self.steps[index] { Some(number) } else { None };
        if given.iter().all(|&index| number_at(index.into()).is_some()) {
            let result = function.call(given, |index| number_at(index).unwrap_or_default());
            return self.number(result);
        }
        let mut arguments = [0; MOST_ARGUMENTS];
        arguments[..given.len()].copy_from_slice(given);
        self.add(Step::Call { function, arguments })
    }

    /// Copies in another formula, and gives the step of its result.
    pub fn include(&mut self, formula: &Formula) -> Result<StepIndex> {
        let mut new_indices = Vec::new();
        for step in formula.steps.iter() {
            new_indices.push(self.add(renumbered(step, &new_indices))?);
        }
        Ok(new_indices.pop().unwrap_or_default())
    }

    /// The formula whose result is this step, without the steps that do not lead to it.
    pub fn finish(self, result: StepIndex) -> Formula {
        let candidates = &self.steps[..=result.into()];
        let mut is_needed = vec![false; candidates.len()];
        is_needed[usize::from(result)] = true;
        for (index, step) in candidates.iter().enumerate().rev() {
            if is_needed[index] {
                for &argument in step.arguments() {
                    is_needed[usize::from(argument)] = true;
                }
            }
        }

        let mut steps = Vec::new();
        let mut new_indices = Vec::new();
        for (step, is_needed) in candidates.iter().zip(is_needed) {
            new_indices.push(steps.len() as StepIndex);
            if is_needed {
                steps.push(renumbered(step, &new_indices));
            }
        }
        Formula { steps: steps.into() }
    }
}

/// The same step, for when each earlier one has moved to its place in `new_indices`.
fn renumbered(step: &Step, new_indices: &[StepIndex]) -> Step {
    let mut step = step.clone();
    if let Step::Call { function, arguments } = &mut step {
        for argument in &mut arguments[..function.argument_count] {
            *argument = new_indices[usize::from(*argument)];
        }
    }
    step
}
