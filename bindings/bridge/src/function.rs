//! A function that hosts call by name, and how a table of them is written.

use flipcell::Error;

use crate::options::is_same_name;
use crate::{Failure, FromValue, Result, Value};

pub struct Function {
    /// As in `Scene.flip_x`. A constructor is called `new`.
    pub name: &'static str,
    pub(crate) run: fn(Arguments<'_>) -> Result<Value>,
}

impl Function {
    /// Arguments that are left out at the end count as nothing.
    pub fn call(&self, values: &[Value]) -> Result<Value> {
        crate::catching(|| (self.run)(Arguments { function: self.name, values, keywords: &[] }))?.made_from(values)
    }
}

pub(crate) struct Arguments<'a> {
    function: &'static str,
    values: &'a [Value],
    keywords: &'a [(String, Value)],
}

impl Arguments<'_> {
    pub fn next<T: FromValue>(&mut self, parameter: &'static str) -> Result<T> {
        let value = self.values.split_off_first().unwrap_or(&Value::Nothing);
        T::from_value(value).map_err(|failure| failure.at(self.function, parameter))
    }

    /// Takes the next argument as a record of options, which may have only these names.
    pub fn take_keywords(&mut self, names: &[&str]) -> Result<()> {
        match self.values.split_off_first() {
            None | Some(Value::Nothing) => {}
            Some(Value::Record(keywords)) => self.keywords = keywords,
            Some(other) => {
                let expected = format!("an object with any of {{{}}}", names.join(", "));
                return Err(Failure::mismatch(expected, other).at(self.function, "the options"));
            }
        }
        match self.keywords.iter().find(|(key, _)| !names.iter().any(|name| is_same_name(key, name))) {
            Some((key, _)) => Err(Error::unknown("option", key, names.iter().copied()).into()),
            None => Ok(()),
        }
    }

    pub fn keyword<T: FromValue>(&self, name: &'static str) -> Result<Option<T>> {
        let given = self.keywords.iter().find(|(key, _)| is_same_name(key, name));
        let value = given.map_or(&Value::Nothing, |(_, value)| value);
        FromValue::from_value(value).map_err(|failure| failure.at(self.function, name))
    }
}

/// Makes the table `FUNCTIONS` from entries such as `"circle"(radius: f64) => circle(radius),`.
///
/// Parameters after a semicolon are optional keywords, which the host gives in one record. Each becomes an `Option`.
/// An error names the function and the parameter as they are written here, so use the names that users see.
macro_rules! functions {
    ($($name:literal($($parameter:ident: $type:ty),* $(; $($keyword:ident: $keyword_type:ty),+)?) => $body:expr,)+) => {
        pub const FUNCTIONS: &[$crate::Function] = &[$($crate::Function {
            name: $name,
            run: |#[allow(unused_mut, unused_variables, reason = "some have no parameters")] mut arguments| {
                $(let $parameter: $type = arguments.next(stringify!($parameter))?;)*
                $(
                    arguments.take_keywords(&[$(stringify!($keyword)),+])?;
                    $(let $keyword: Option<$keyword_type> = arguments.keyword(stringify!($keyword))?;)+
                )?
                let result = $body;
                Ok($crate::IntoValue::into_value(result))
            },
        }),+];
    };
}
pub(crate) use functions;
