//! Variables: their declarations, and the places that use them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use flipcell_core::animation::live::{ShowInputs, Var};
use flipcell_core::animation::value::ValueKind;
use flipcell_core::animation::{Animation, Value};
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use toml::de::DeValue;

use super::fields::Node;

/// The file's variables. How one is used can narrow its kind, so that a wrong value is refused when it is set.
#[derive(Default)]
pub struct Vars {
    declared: RefCell<BTreeMap<String, Var>>,
    used: RefCell<BTreeSet<String>>,
}

/// A use of a variable.
pub struct VarUse {
    pub name: String,
    pub default: Value,
    pub value: Animation<Value>,
}

impl Vars {
    pub fn declare(&self, name: &str, node: Node<'_>) {
        let default = match node.value.get_ref() {
            _ if !is_name(name) => node.error(format!("{name:?} cannot name a variable; use letters, digits, _ and -")),
            DeValue::String(text) => Some(Value::Text(text.to_string())),
            DeValue::Boolean(flag) => Some(Value::Flag(*flag)),
            DeValue::Integer(_) | DeValue::Float(_) => node.number().map(Value::Number),
            _ => node.expected("a default value: text, a number, a colour, or true or false"),
        };
        if let Some(value) = default {
            self.declared.borrow_mut().insert(name.into(), Var { kind: ValueKind::of(&value), value });
        }
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.borrow().contains_key(name)
    }

    pub fn names(&self) -> Vec<String> {
        self.declared.borrow().keys().cloned().collect()
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.used.borrow().contains(name)
    }

    pub fn any_used(&self) -> bool {
        !self.used.borrow().is_empty()
    }

    pub fn all(&self) -> BTreeMap<String, Var> {
        self.declared.borrow().clone()
    }

    /// What an animation gives at its start, with each variable at its default.
    pub fn first_value<T: 'static>(&self, animation: &Animation<T>) -> T {
        ShowInputs { vars: self.all(), actors: Vec::new() }.first_value(animation)
    }

    fn find(&self, name: &str) -> Option<VarUse> {
        let default = self.declared.borrow().get(name)?.value.clone();
        self.used.borrow_mut().insert(name.into());
        Some(VarUse { name: name.into(), default, value: Animation::var(name) })
    }

    fn get(&self, name: &str) -> Result<VarUse> {
        self.find(name).ok_or_else(|| {
            let declared = self.declared.borrow();
            if declared.is_empty() {
                return Error::invalid(format!("unknown variable {name:?}; give it a default under [vars]"));
            }
            Error::unknown("variable", name, declared.keys().map(String::as_str))
        })
    }

    /// A variable that holds a number or a flag.
    pub fn numeric(&self, name: &str) -> Result<VarUse> {
        let var = self.get(name)?;
        if matches!(var.default, Value::Text(_)) {
            return Err(Error::invalid(format!(
                "{name:?} holds text, and a number is needed; give it a default such as 0"
            )));
        }
        Ok(var)
    }

    /// Text in which each `{name}` that is declared stands for its variable. A value's own braces are only text.
    pub fn template(&self, text: &str) -> Animation<String> {
        let mut literals = Vec::new();
        let mut values = Vec::new();
        let mut copied = 0;
        for (open, _) in text.match_indices('{') {
            let rest = &text[open + 1..];
            let name = &rest[..rest.find(|c| !is_name_character(c)).unwrap_or(rest.len())];
            if rest[name.len()..].starts_with('}')
                && let Some(var) = self.find(name)
            {
                literals.push(text[copied..open].to_owned());
                values.push(var.value);
                copied = open + name.len() + "{}".len();
            }
        }
        let ending = text[copied..].to_owned();
        Animation::from_pieces(values, move |values| {
            let mut whole = String::new();
            for (literal, value) in literals.iter().zip(values) {
                // A long value, used many times over, must not grow past anything that a stage could show.
                if whole.len() > limits::STAGE.area() {
                    break;
                }
                _ = write!(whole, "{literal}{value}");
            }
            whole + &ending
        })
    }
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(is_name_character)
}

fn in_braces(text: &str) -> Option<&str> {
    text.strip_prefix('{')?.strip_suffix('}').filter(|name| is_name(name))
}

impl<'a> Node<'a> {
    /// Whether it is written as `"{name}"`.
    pub fn is_variable(self) -> bool {
        self.as_str().and_then(in_braces).is_some()
    }

    /// The variable that it names, with or without braces.
    pub fn variable(self) -> Option<VarUse> {
        self.check(self.vars.get(self.variable_name()?))
    }

    /// A variable that holds a number or a flag.
    pub fn numeric_variable(self) -> Option<VarUse> {
        self.check(self.vars.numeric(self.variable_name()?))
    }

    fn variable_name(self) -> Option<&'a str> {
        let text = self.string()?;
        let name = in_braces(text).unwrap_or(text);
        if self.is_formula() {
            return self.error("expected a variable's name; a formula cannot stand here");
        }
        if self.scope.has_name(name) || name.contains(['(', '*', '/', '+', '<', '>', '%']) {
            return self.error("expected a variable's name; to make this a formula, start it with =");
        }
        Some(name)
    }

    /// A variable that holds text, which from now on must be of this kind.
    pub fn variable_of_kind(self, kind: ValueKind) -> Option<VarUse> {
        let var = self.variable()?;
        let admitted = kind.admit(var.default.clone());
        self.check(admitted.map_err(|error| Error::invalid(format!("the default of {:?}: {error}", var.name))))?;
        let mut declared = self.vars.declared.borrow_mut();
        match (&mut declared.get_mut(&var.name)?.kind, kind) {
            // Several characters may follow one variable, and each ignores the states that it lacks.
            (ValueKind::State(known), ValueKind::State(more)) => {
                known.extend(more);
                known.sort();
                known.dedup();
            }
            (known, kind) => *known = kind,
        }
        Some(var)
    }
}
