//! Formulas: numbers that are written as `"= …"`.

use std::ops::Range;

use flipcell_core::animation::Animation;
use flipcell_core::formula::{Field, Formula, Input, Name, Seam};
use flipcell_core::limits;
use flipcell_core::scene::Stage;
use flipcell_core::time::Time;

use super::fields::Node;

/// A step that is worked out by itself takes as long as this many that are worked out a row at a time.
const LONE_STEP_WORK: u64 = 10;
/// In looking for the largest value among copies, this many of the first are tried, and the last.
const MOST_COPIES_TRIED: usize = 1000;
/// Once so many steps have gone into that, only the first and the last are tried.
const MOST_STEPS_TRIED: u64 = 10_000_000;

impl Node<'_> {
    pub fn is_formula(self) -> bool {
        self.as_str().is_some_and(|text| text.trim_start().starts_with('='))
    }

    /// The formula as it is written, with every name allowed that could be.
    pub fn parse_formula(self) -> Option<Formula> {
        let text = self.string()?;
        self.add_formula_work(0)?;
        match Formula::parse(text, &mut |name| self.scope.resolve(name, self)) {
            Ok(formula) => self.add_lone_steps(formula.step_count()).map(|()| formula),
            Err(failure) => {
                self.report.failure(self.span_within(text, failure.span), failure.error);
                None
            }
        }
    }

    /// Where a part of its text is in the file. Escapes and line endings make the two differ, so it is searched for.
    fn span_within(self, text: &str, part: Range<usize>) -> Range<usize> {
        let wanted = &text[part.clone()];
        let earlier = text[..part.start].matches(wanted).count();
        let whole = self.span();
        match self.report.source(whole.clone()).match_indices(wanted).nth(earlier) {
            Some((offset, _)) => whole.start + offset..whole.start + offset + wanted.len(),
            None => whole,
        }
    }

    /// Counts against [`limits::FORMULA_WORK`]. Being over it is said only once.
    pub fn add_formula_work(self, work: u64) -> Option<()> {
        let before = self.scope.work.get();
        if before > limits::FORMULA_WORK {
            return None;
        }
        let total = before.saturating_add(work);
        self.scope.work.set(total);
        let advice = "use fewer copies, shorter formulas, or fewer paints that read x and y";
        self.check(limits::check_or(total, limits::FORMULA_WORK, "steps of formulas in each frame", advice))
    }

    /// Counts so many steps that are each worked out by themselves.
    pub fn add_lone_steps(self, count: usize) -> Option<()> {
        self.add_formula_work(count as u64 * LONE_STEP_WORK)
    }

    /// The formula as it is played: made to loop, if the stage asks for that. After a `period`, its results look the same.
    fn playable_formula(self, period: Option<f64>) -> Option<Formula> {
        let formula = self.parse_formula()?;
        let scope = self.scope;
        let stage = scope.stage.get();
        if formula.is_live() {
            scope.is_decided_in_play.set(true);
        }
        if !formula.reads(&Input::Time) {
            return Some(formula);
        }
        scope.reads_time.set(true);
        let Some(duration) = stage.seamless_duration() else { return Some(formula) };

        let seamless = self.check(formula.seamless(duration, period))?;
        match seamless.seam {
            Some(Seam::OnlyGrows) => self.warn("this jumps when the loop starts again; wrap it round, as in t * 5 % width"),
            Some(Seam::CannotBeFitted) => self.warn(
                "this may jump when the loop starts again; inside sin, cos, % and noise, only multiply t and add to it, \
                 as in floor(t * 3 % 5)",
            ),
            None => {}
        }
        let added_steps = seamless.formula.step_count().saturating_sub(formula.step_count());
        self.add_lone_steps(added_steps)?;
        Some(seamless.formula)
    }

    pub fn copy_depth(self) -> usize {
        self.scope.copies.borrow().len()
    }

    /// A formula that gives one number at each moment.
    pub fn formula(self) -> Option<Animation<f64>> {
        self.formula_with_period(None)
    }

    /// The same, for a number that comes round after a period, as an angle does.
    pub fn formula_with_period(self, period: Option<f64>) -> Option<Animation<f64>> {
        let formula = self.playable_formula(period)?;
        if formula.reads_position() {
            return self.error(
                "x and y are only for a paint, as in fill = { by = \"= x / 40\", stops = [\"navy\", \"gold\"] }",
            );
        }
        Some(formula.animation(self.copy_depth()))
    }

    /// What a `by` follows: a formula, or the name of a variable.
    pub fn driver(self) -> Option<Animation<f64>> {
        if self.is_formula() {
            return self.formula();
        }
        Some(self.numeric_variable()?.value.map(|value| value.number()))
    }

    /// The same for a paint, where a formula may read x and y.
    pub fn field(self) -> Option<Animation<Field>> {
        if !self.is_formula() {
            return Some(self.driver()?.map(|number| Formula::number(number).field(|_| 0.0)));
        }
        let formula = self.playable_formula(None)?;
        if formula.reads_position() {
            // The shape's own size may change, so only the stage's is sure to be enough.
            let extent = self.scope.stage.get().extent.unwrap_or(Stage::CLASSIC.units());
            self.add_formula_work(formula.step_count() as u64 * (extent.x * extent.y) as u64)?;
        }
        Some(formula.field_animation(self.copy_depth()))
    }

    /// The result of a formula where a number is needed once and for all, as `fps` is.
    pub fn fixed_formula(self) -> Option<f64> {
        let formula = self.parse_formula()?;
        for input in formula.inputs() {
            let obstacle = match input {
                Input::Time => "t",
                Input::X | Input::Y => "x or y",
                Input::Width | Input::Height => "the window's size",
                Input::Variable(_) => "a variable",
                &Input::CopyIndex { level } | &Input::CopyCount { level } => {
                    let mut copies = self.scope.copies.borrow_mut();
                    let Some(copy) = level.checked_sub(1).map(|index| &mut copies[index]) else { continue };
                    copy.is_read_for_each |= matches!(input, Input::CopyIndex { .. });
                    if !copy.count_varies {
                        continue;
                    }
                    "i or n while the number of copies can change"
                }
            };
            return self.error(format!("this number is settled when the file is read, so it cannot use {obstacle}"));
        }
        Some(self.first_value(&formula, None))
    }

    /// The largest that a number is expected to be at the start, among all copies. `value` is what it has been read as.
    pub fn largest_expected(self, value: &Animation<f64>) -> f64 {
        if self.is_variable() {
            return self.variable().map_or(0.0, |var| var.default.number());
        }
        let resolve = &mut |name: Name<'_>| self.scope.resolve(name, self);
        let Some(formula) =
            self.as_str().filter(|_| self.is_formula()).and_then(|text| Formula::parse(text, resolve).ok())
        else {
            return value.at(Time::ZERO).max(value.at(value.duration()));
        };
        let steps_tried = self.scope.steps_tried.get();
        let reads_index = formula.inputs().any(|input| matches!(input, Input::CopyIndex { .. }));
        let most_copies = self.scope.copies.borrow().iter().map(|copy| copy.count).max().unwrap_or(1);
        let trials = if reads_index && steps_tried < MOST_STEPS_TRIED { most_copies.min(MOST_COPIES_TRIED) } else { 1 };
        self.scope.steps_tried.set(steps_tried + (trials * formula.step_count()) as u64);
        let indices = (0..trials).chain([usize::MAX]);
        indices.map(|index| self.first_value(&formula, Some(index))).fold(f64::MIN, f64::max)
    }

    /// A formula's result at the start, with each variable's default. It is for the copy that is being read, or else for
    /// the one that is nearest to `tried_index` at each level.
    fn first_value(self, formula: &Formula, tried_index: Option<usize>) -> f64 {
        let scope = self.scope;
        let copies = scope.copies.borrow();
        let copy_at = |level: usize| {
            scope.readings_for_one_copy.set(scope.readings_for_one_copy.get() + 1);
            level.checked_sub(1).map(|index| copies[index])
        };
        formula.evaluate(|input| match input {
            Input::Time | Input::X | Input::Y => 0.0,
            Input::Width => Stage::CLASSIC.units().x,
            Input::Height => Stage::CLASSIC.units().y,
            Input::Variable(name) => self.vars.numeric(name).map_or(0.0, |var| var.default.number()),
            &Input::CopyCount { level } => copy_at(level).map_or(1, |copy| copy.count) as f64,
            &Input::CopyIndex { level } => match (copy_at(level), tried_index) {
                (Some(copy), Some(index)) if !copy.is_read_for_each => index.min(copy.count.saturating_sub(1)) as f64,
                (Some(copy), _) => copy.index as f64,
                (None, _) => 0.0,
            },
        })
    }
}
