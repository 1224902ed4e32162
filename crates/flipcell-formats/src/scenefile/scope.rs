//! What the names in a formula mean at the place in the file that is being read.

use std::cell::{Cell, RefCell};

use flipcell_core::animation::Animation;
use flipcell_core::error::{Error, Result};
use flipcell_core::formula::{CONSTANTS, Formula, Input, Name, unknown_name};
use flipcell_core::geom::Vec2;
use flipcell_core::limits;
use flipcell_core::time::Time;

use super::fields::{Fields, Node};

const BUILT_IN_NAMES: [&str; 8] = ["t", "width", "height", "duration", "i", "n", "x", "y"];

#[derive(Default)]
pub struct Scope {
    pub stage: Cell<StageFacts>,
    /// From the outermost in.
    pub copies: RefCell<Vec<CopyLevel>>,
    /// What `let` has named, from the outermost in. One that has a mistake stands for 0.
    names: RefCell<Vec<(String, Formula)>>,
    /// How many of those are the file's own, which can be used anywhere.
    global_names: Cell<usize>,
    /// A part or a named shape is being read, which may be copied wherever it is used.
    is_in_definition: Cell<bool>,
    /// How often what was read has depended on which copies it was read for.
    pub readings_for_one_copy: Cell<u64>,
    /// See [`limits::FORMULA_WORK`].
    pub work: Cell<u64>,
    /// How much of the file has been read, in numbers and short words, counting each time.
    pub values_read: Cell<u64>,
    /// The steps that have gone into looking for the largest values among copies.
    pub steps_tried: Cell<u64>,
    pub reads_time: Cell<bool>,
    /// Something has been read whose picture cannot be known until the show plays.
    pub is_decided_in_play: Cell<bool>,
}

/// What formulas know of the stage.
#[derive(Clone, Copy, Default)]
pub struct StageFacts {
    /// In units, unless it takes the window's size.
    pub extent: Option<Vec2>,
    pub duration: Option<Time>,
    pub is_seamless: bool,
}

/// One `copies` that is being read.
#[derive(Clone, Copy)]
pub struct CopyLevel {
    /// The copy that it is being read for.
    pub index: usize,
    pub count: usize,
    /// The count may be another when the show plays.
    pub count_varies: bool,
    /// It has to be read again for each copy.
    pub is_read_for_each: bool,
}

impl StageFacts {
    /// The length of a loop that is to have no seam.
    pub fn seamless_duration(self) -> Option<Time> {
        self.duration.filter(|_| self.is_seamless)
    }
}

impl Scope {
    /// The nearest length of a cycle that goes a whole number of times into a seamless loop.
    pub fn fitted_cycle(&self, cycle: Time) -> Time {
        match self.stage.get().seamless_duration() {
            Some(duration) if cycle > Time::ZERO => duration / duration.rounded_count(cycle).max(1),
            _ => cycle,
        }
    }

    /// What loops for ever, with such a cycle.
    pub fn fitted_to_loop<T: 'static>(&self, animation: Animation<T>) -> Animation<T> {
        let cycle = self.fitted_cycle(animation.duration());
        if animation.is_endless() && cycle != animation.duration() { animation.stretch(cycle) } else { animation }
    }

    pub fn count_values_read(&self, count: usize) {
        self.values_read.set(self.values_read.get() + count as u64);
    }

    /// Whether `let` has given this name.
    pub fn has_name(&self, name: &str) -> bool {
        self.names.borrow().iter().any(|(known, _)| known == name)
    }

    /// Gives names to the formulas of the file's own `let` and of a layout's, in place of any that there were.
    ///
    /// A layout's name takes the place of the file's, so that the file's later names follow from it.
    pub fn define_global_names(&self, tables: &[Fields<'_>]) {
        let mut entries: Vec<(&str, Node<'_>)> = Vec::new();
        for table in tables {
            let known_before = entries.len();
            // A file with too many names is refused below, and must not be slow to get there.
            for (name, node) in table.entries("let").into_iter().take(limits::FORMULA_NAMES as usize + 1) {
                match entries[..known_before].iter_mut().find(|(known, _)| *known == name) {
                    Some(entry) => entry.1 = node,
                    None => entries.push((name, node)),
                }
            }
        }
        self.names.borrow_mut().clear();
        self.define_names(entries);
        self.global_names.set(self.names.borrow().len());
    }

    /// Reads something with the names of its `let`.
    pub fn with_names<T>(&self, fields: Fields<'_>, read: impl FnOnce() -> T) -> T {
        let known_before = self.names.borrow().len();
        self.define_names(fields.entries("let"));
        let result = read();
        self.names.borrow_mut().truncate(known_before);
        result
    }

    /// Reads a part or a named shape, which knows nothing of the names in the place where it is first used.
    pub fn in_definition<T>(&self, read: impl FnOnce() -> T) -> T {
        let hidden = self.names.borrow_mut().split_off(self.global_names.get());
        let was_in_definition = self.is_in_definition.replace(true);
        let result = read();
        self.is_in_definition.set(was_in_definition);
        self.names.borrow_mut().extend(hidden);
        result
    }

    fn define_names(&self, entries: Vec<(&str, Node<'_>)>) {
        for (name, node) in entries {
            let count = self.names.borrow().len() as u64 + 1;
            if node.check(limits::check_or(count, limits::FORMULA_NAMES, "names", "use fewer")).is_none() {
                return;
            }
            let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            let is_built_in = BUILT_IN_NAMES.contains(&name) || CONSTANTS.iter().any(|&(known, _)| known == name);
            if !is_word || !name.starts_with(|first: char| !first.is_numeric()) {
                node.reject(format!(
                    "{name:?} cannot name a formula; use letters, digits and _, and start with a letter"
                ));
            } else if is_built_in || node.vars.is_declared(name) {
                node.reject(format!("{name:?} already means something in a formula; choose another name"));
            } else {
                let formula = if node.is_formula() { node.parse_formula() } else { node.number().map(Formula::number) };
                self.names.borrow_mut().push((name.into(), formula.unwrap_or(Formula::number(0.0))));
            }
        }
    }

    /// What a name stands for in the formula at `node`.
    pub fn resolve(&self, name: Name<'_>, node: Node<'_>) -> Result<Formula> {
        let text = name.text;
        let is_variable = node.vars.is_declared(text);
        if !name.is_in_braces {
            if let Some((_, formula)) = self.names.borrow().iter().rfind(|(known, _)| known == text) {
                return Ok(formula.clone());
            }
            match self.built_in(text) {
                Some(Ok(_)) if is_variable => {
                    let advice = format!("write {{{text}}} for the variable, or give it another name");
                    return Err(Error::invalid(format!("{text} is both a variable and a name of formulas; {advice}")));
                }
                Some(meaning) if !is_variable => return meaning,
                _ => {}
            }
        }
        if is_variable {
            node.vars.numeric(text)?;
            return Ok(Formula::input(Input::Variable(text.into())));
        }
        let variables = node.vars.names();
        let names = self.names.borrow();
        let own = variables.iter().chain(names.iter().map(|(known, _)| known)).map(String::as_str);
        Err(unknown_name(text, &Vec::from_iter(own.chain(BUILT_IN_NAMES).filter(|&known| known != text))))
    }

    /// What a built-in name stands for, or else why it has no meaning here.
    fn built_in(&self, name: &str) -> Option<Result<Formula>> {
        let stage = self.stage.get();
        let level = self.copies.borrow().len();
        let formula = match (name, stage.extent) {
            ("t", _) => Formula::input(Input::Time),
            ("x", _) => Formula::input(Input::X),
            ("y", _) => Formula::input(Input::Y),
            ("width", Some(extent)) => Formula::number(extent.x),
            ("height", Some(extent)) => Formula::number(extent.y),
            ("width", None) => Formula::input(Input::Width),
            ("height", None) => Formula::input(Input::Height),
            ("i" | "n", _) if level == 0 && !self.is_in_definition.get() => {
                return Some(Err(Error::invalid(format!(
                    "{name} is for copies; add a key such as copies = 10 to what is drawn, and use it there"
                ))));
            }
            ("i", _) => Formula::input(Input::CopyIndex { level }),
            ("n", _) => Formula::input(Input::CopyCount { level }),
            ("duration", _) => {
                let seconds = stage.duration.map(|duration| Formula::number(duration.as_secs()));
                return Some(
                    seconds.ok_or_else(|| Error::invalid("the stage has no duration; give it one under [stage]")),
                );
            }
            _ => return None,
        };
        Some(Ok(formula))
    }
}
