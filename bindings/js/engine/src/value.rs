//! JavaScript's values as the bridge's, and back.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use flipcell_bridge::{Failure, FromValue, HostValue, Result, Value};
use wasm_bindgen::prelude::*;

use crate::program;

#[wasm_bindgen(raw_module = "../src/bridge")]
extern "C" {
    type Program;

    #[wasm_bindgen(method, getter)]
    fn words(this: &Program) -> Vec<f64>;

    #[wasm_bindgen(method, getter)]
    fn extras(this: &Program) -> Vec<JsValue>;

    #[wasm_bindgen(catch, js_name = programOf)]
    fn program_of(value: &JsValue) -> std::result::Result<Program, JsValue>;

    #[wasm_bindgen(catch, js_name = callFunction)]
    fn call_function(function: &JsValue, arguments: Vec<JsValue>) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = describeValue)]
    fn describe_value(value: &JsValue) -> String;

    #[wasm_bindgen(js_name = objectIn)]
    fn object_in(slot: usize, class: &str) -> JsValue;

    #[wasm_bindgen(js_name = pointAt)]
    fn point_at(x: f64, y: f64) -> JsValue;
}

/// The objects that JavaScript holds, each by the number of its slot.
struct Slots {
    values: Vec<Value>,
    free: Vec<usize>,
}

thread_local!(static SLOTS: RefCell<Slots> = const { RefCell::new(Slots { values: Vec::new(), free: Vec::new() }) });

fn keep(value: Value) -> usize {
    SLOTS.with_borrow_mut(|slots| {
        let slot = slots.free.pop().unwrap_or_else(|| {
            slots.values.push(Value::Nothing);
            slots.values.len() - 1
        });
        slots.values[slot] = value;
        slot
    })
}

pub fn value_in(slot: usize) -> Value {
    SLOTS.with_borrow(|slots| slots.values[slot].clone())
}

pub fn release(slot: usize) {
    SLOTS.with_borrow_mut(|slots| {
        slots.values[slot] = Value::Nothing;
        slots.free.push(slot);
    });
}

/// Anything that stays in JavaScript.
struct ScriptValue(JsValue);

impl HostValue for ScriptValue {
    fn is_function(&self) -> bool {
        self.0.is_function()
    }

    fn call(&self, arguments: Vec<Value>) -> Result<Value> {
        call_function(&self.0, arguments.into_iter().map(to_script).collect()).map(kept).map_err(failure_of)
    }

    fn translate(&self) -> Result<Value> {
        value_of(&self.0)
    }

    fn describe(&self) -> String {
        describe_value(&self.0)
    }
}

fn failure_of(exception: JsValue) -> Failure {
    Failure::Host(Arc::new(ScriptValue(exception)))
}

pub fn kept(value: JsValue) -> Value {
    Value::Host(Arc::new(ScriptValue(value)))
}

pub fn value_of(value: &JsValue) -> Result<Value> {
    let program = program_of(value).map_err(failure_of)?;
    program::run(&program.words(), &program.extras())
}

/// An argument of a driver's.
pub fn argument<T: FromValue>(value: &JsValue) -> Result<T> {
    T::from_value(&value_of(value)?)
}

pub fn to_script(value: Value) -> JsValue {
    let list = |items: Vec<Value>| JsValue::from(Vec::from_iter(items.into_iter().map(to_script)));
    match value {
        Value::Nothing => JsValue::UNDEFINED,
        Value::Flag(flag) => flag.into(),
        Value::Integer(number) => (number as f64).into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::Bytes(bytes) => Box::<[u8]>::from(&*bytes).into(),
        Value::Point(point) => point_at(point.x, point.y),
        Value::List(items) => list(items),
        Value::Record(fields) => {
            list(fields.into_iter().map(|(key, value)| Value::List(vec![Value::Text(key), value])).collect())
        }
        Value::Object(ref object) => {
            let class = object.class();
            object_in(keep(value), class)
        }
        Value::Host(value) => js_value(&*value),
    }
}

pub fn js_value(value: &dyn HostValue) -> JsValue {
    (value as &dyn Any).downcast_ref::<ScriptValue>().map_or(JsValue::UNDEFINED, |own| own.0.clone())
}
