//! Gives numbers to the bridge's functions, some of which are in parts of the engine that are loaded late.
#![allow(unsafe_code, reason = "the splitter's macro declares an import and an export for each part")]

use std::cell::RefCell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use flipcell_bridge::{EXPORTING, Function, MAP_READING, main_functions};
use wasm_bindgen::prelude::*;
use wasm_split_helpers::wasm_split;

thread_local!(static FUNCTIONS: RefCell<Vec<&'static Function>> = RefCell::new(main_functions().collect()));

#[wasm_bindgen(js_name = numberOfFunction)]
pub fn number_of_function(name: &str) -> Option<usize> {
    FUNCTIONS.with_borrow(|functions| functions.iter().position(|function| function.name == name))
}

pub fn numbered(number: usize) -> &'static Function {
    FUNCTIONS.with_borrow(|functions| functions[number])
}

// All code and data that only one of these leads to is moved to its part.
#[wasm_split(export)]
fn exporting() -> &'static [Function] {
    EXPORTING
}

#[wasm_split(maps)]
fn map_reading() -> &'static [Function] {
    MAP_READING
}

/// Adds the functions of a part that JavaScript has just loaded.
#[wasm_bindgen(js_name = addPart)]
pub fn add_part(#[wasm_bindgen(unchecked_param_type = "'export' | 'maps'")] part: &str) {
    let added = if part == "export" { at_once(exporting()) } else { at_once(map_reading()) };
    FUNCTIONS.with_borrow_mut(|functions| functions.extend(added));
}

/// The splitter's functions wait for their part, which is there already.
fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
