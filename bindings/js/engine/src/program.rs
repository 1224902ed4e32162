//! Runs a batch of calls from JavaScript, so that a scene of thousands of parts crosses in one step.
//!
//! A batch is a program for a stack of values, in postfix order. The other end is `src/program.ts`, which has the same
//! numbers for the instructions.

use flipcell::vec2;
use flipcell_bridge::{Result, Value};
use wasm_bindgen::prelude::*;

use crate::functions;
use crate::value::{kept, release, to_script, value_in};

const NOTHING: usize = 0;
const FLAG: usize = 1;
const NUMBER: usize = 2;
const TEXT: usize = 3;
const BYTES: usize = 4;
const POINT: usize = 5;
const LIST: usize = 6;
const RECORD: usize = 7;
const SLOT: usize = 8;
const HOST: usize = 9;
const CALL: usize = 10;
const DROP: usize = 11;
const RELEASE: usize = 12;

/// Every whole number up to this is exact.
const MOST_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

#[wasm_bindgen]
extern "C" {
    type Bytes;

    #[wasm_bindgen(method, js_name = subarray)]
    fn to_vec(this: &Bytes) -> Vec<u8>;
}

/// `extras` are what numbers cannot hold: bytes, functions and the like.
#[wasm_bindgen]
pub fn evaluate(words: &[f64], extras: Vec<JsValue>) -> crate::error::Result<JsValue> {
    Ok(to_script(run(words, &extras)?))
}

struct Words<'a>(std::slice::Iter<'a, f64>);

impl Words<'_> {
    fn number(&mut self) -> f64 {
        self.0.next().copied().unwrap_or_default()
    }

    fn count(&mut self) -> usize {
        self.number() as usize
    }

    /// Its length, and then its units of UTF-16.
    fn text(&mut self) -> String {
        let length = self.count();
        let units = self.0.by_ref().take(length).map(|&unit| unit as u16);
        char::decode_utf16(units).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}

/// Gives what is left on the stack.
pub fn run(words: &[f64], extras: &[JsValue]) -> Result<Value> {
    let mut words = Words(words.iter());
    let mut stack = Vec::new();
    while let Some(&instruction) = words.0.next() {
        let value = match instruction as usize {
            NOTHING => Value::Nothing,
            FLAG => Value::Flag(words.count() != 0),
            NUMBER => number_value(words.number()),
            TEXT => Value::Text(words.text()),
            BYTES => Value::Bytes(extras[words.count()].unchecked_ref::<Bytes>().to_vec().into()),
            POINT => Value::Point(vec2(words.number(), words.number())),
            LIST => Value::List(stack.split_off(stack.len() - words.count())),
            RECORD => {
                let values = stack.split_off(stack.len() - words.count());
                Value::Record(values.into_iter().map(|value| (words.text(), value)).collect())
            }
            SLOT => value_in(words.count()),
            HOST => kept(extras[words.count()].clone()),
            CALL => {
                let function = functions::numbered(words.count());
                let first_argument = stack.len() - words.count();
                let result = function.call(&stack[first_argument..])?;
                stack.truncate(first_argument);
                result
            }
            DROP => {
                stack.pop();
                continue;
            }
            RELEASE => {
                release(words.count());
                continue;
            }
            unknown => unreachable!("{unknown} is no instruction"),
        };
        stack.push(value);
    }
    Ok(stack.pop().unwrap_or(Value::Nothing))
}

fn number_value(number: f64) -> Value {
    let is_whole = number.fract() == 0.0 && number.abs() <= MOST_SAFE_INTEGER;
    if is_whole { Value::Integer(number as i64) } else { Value::Number(number) }
}
