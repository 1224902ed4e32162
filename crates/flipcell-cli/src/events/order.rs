//! What one line of events asks for.

use flipcell::{Result, Value};
use serde_json::Value as Json;

use crate::invalid;

const KEYS: &str = "event, message, footer, print, write, set and skip";

#[derive(Debug, PartialEq)]
pub enum Order {
    Event(String),
    Message(String),
    Footer(String),
    /// Text as it is, with any newline that it should have.
    Write(String),
    Set(String, Value),
    Skip,
}

/// A show's own event outranks any other reading of its name.
pub fn parse(line: &str, events: &[String]) -> Result<Vec<Order>> {
    let word = line.trim();
    let order = match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
        ("message", text) => Order::Message(text.into()),
        ("print", text) => Order::Write(format!("{text}\n")),
        _ if word.is_empty() => return Ok(Vec::new()),
        _ if events.iter().any(|event| event == word) => Order::Event(word.into()),
        _ if word.starts_with('{') => return parse_json(word),
        _ if word == "skip" => Order::Skip,
        ("set", rest) => {
            let rest = rest.trim_start();
            let (name, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            Order::Set(name.into(), value.into())
        }
        _ => Order::Event(line.into()),
    };
    Ok(vec![order])
}

/// An object's keys are obeyed in the order in which they are written.
fn parse_json(line: &str) -> Result<Vec<Order>> {
    let object: serde_json::Map<String, Json> = serde_json::from_str(line).map_err(|error| {
        invalid(format!("a line that begins with {{ must be one JSON object, as in {{\"print\": \"hi\"}}: {error}"))
    })?;
    let mut orders = Vec::new();
    for (key, value) in object {
        match (key.as_str(), value) {
            ("event", Json::String(name)) => orders.push(Order::Event(name)),
            ("message", Json::String(text)) => orders.push(Order::Message(text)),
            ("footer", Json::String(text)) => orders.push(Order::Footer(text)),
            ("print", Json::String(text)) => orders.push(Order::Write(text + "\n")),
            ("write", Json::String(text)) => orders.push(Order::Write(text)),
            ("skip", Json::Bool(skips)) => orders.extend(skips.then_some(Order::Skip)),
            ("set", Json::Object(values)) => {
                for (name, value) in values {
                    let value = value_of(&name, value)?;
                    orders.push(Order::Set(name, value));
                }
            }
            ("skip", _) => return Err(invalid("\"skip\" takes true")),
            ("set", _) => return Err(invalid("\"set\" takes names and values, as in {\"set\": {\"done\": 0.5}}")),
            ("event" | "message" | "footer" | "print" | "write", _) => {
                return Err(invalid(format!("{key:?} takes text in quotes")));
            }
            _ => return Err(invalid(format!("unknown key {key:?}; the keys are {KEYS}"))),
        }
    }
    Ok(orders)
}

fn value_of(name: &str, json: Json) -> Result<Value> {
    match json {
        Json::String(text) => Ok(text.into()),
        Json::Bool(flag) => Ok(flag.into()),
        // As text it keeps every digit, and a variable that holds a number reads it.
        Json::Number(number) => Ok(number.to_string().into()),
        _ => Err(invalid(format!("variable {name:?} takes text, a number, or true or false"))),
    }
}
