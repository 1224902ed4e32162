//! Runs a batch of calls from JavaScript, so that a scene of thousands of parts crosses in one step.
//!
//! A batch is a program for a stack of values, in postfix order. The other end is `src/program.ts`, which has the same
//! numbers for the instructions.

use std::cell::RefCell;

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
const STORE: usize = 13;
const LOAD: usize = 14;
const FORGET: usize = 15;

/// Every whole number up to this is exact.
const MOST_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

#[wasm_bindgen]
extern "C" {
    type Bytes;

    #[wasm_bindgen(method, js_name = subarray)]
    fn to_vec(this: &Bytes) -> Vec<u8>;
}

#[wasm_bindgen(raw_module = "../src/bridge")]
extern "C" {
    #[wasm_bindgen(js_name = forgetResults)]
    fn forget_results();
}

// The results that `src/result-cache.ts` has chosen to keep, by its indices.
thread_local!(static RESULTS: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) });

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

/// Gives what is left on the stack, or the first failure. The calls that were queued after a failure are still made.
pub fn run(words: &[f64], extras: &[JsValue]) -> Result<Value> {
    let mut words = Words(words.iter());
    let mut stack = Vec::new();
    let mut first_failure = None;
    let mut is_skipping = false;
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
                let outcome = if is_skipping { Ok(Value::Nothing) } else { function.call(&stack[first_argument..]) };
                stack.truncate(first_argument);
                outcome.unwrap_or_else(|failure| {
                    first_failure.get_or_insert(failure);
                    is_skipping = true;
                    Value::Nothing
                })
            }
            LOAD => RESULTS.with_borrow(|results| results[words.count()].clone()),
            STORE => {
                store(words.count(), stack.last().cloned().unwrap_or(Value::Nothing));
                continue;
            }
            FORGET => {
                store(words.count(), Value::Nothing);
                continue;
            }
            DROP => {
                stack.pop();
                is_skipping = false;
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
    if let Some(failure) = first_failure {
        // Some of those that were stored are the results of calls that were skipped.
        forget_results();
        return Err(failure);
    }
    Ok(stack.pop().unwrap_or(Value::Nothing))
}

fn store(index: usize, result: Value) {
    RESULTS.with_borrow_mut(|results| {
        if results.len() <= index {
            results.resize(index + 1, Value::Nothing);
        }
        results[index] = result;
    });
}

fn number_value(number: f64) -> Value {
    let is_whole = number.fract() == 0.0 && number.abs() <= MOST_SAFE_INTEGER;
    if is_whole { Value::Integer(number as i64) } else { Value::Number(number) }
}
