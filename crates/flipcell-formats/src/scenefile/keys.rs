//! Keyframes, which follow time or a variable.

use flipcell_core::animation::{Animation, Ease, Keyframes, Lerp};
use flipcell_core::time::{Time, secs};

use super::fields::{Fields, Node};
use super::values::{PLAYBACK, playback};

const MOST_STEPS: f64 = 1e6;

struct KeyframeEntry<P, T> {
    /// A time, or a value of the variable.
    place: P,
    value: T,
    /// How it is reached from the key before.
    ease: Ease,
}

/// A value, or a table of keys of such values.
pub fn animated<'a, T: Lerp + PartialEq>(node: Node<'a>, read: impl Fn(Node<'a>) -> Option<T>) -> Option<Animation<T>> {
    if !node.is_table() {
        return read(node).map(Animation::still);
    }
    if let Some(by) = node.peek("by") {
        return driven(by, node.fields(&[&["keys", "ease", "by"]])?, read);
    }
    let fields = node.fields(&[&["keys", "ease", "by"], PLAYBACK])?;
    let rule = playback(fields);
    let animation = keyframes(&keys(fields, Node::time, read)?, |time| time);
    match rule {
        Some(rule) => Some(animation.playback(rule)),
        None => Some(animation),
    }
}

/// Keys that a variable moves through. Each unit of it stands for a second, counted from the first key.
fn driven<'a, T: Lerp + PartialEq>(
    by: Node<'a>,
    fields: Fields<'a>,
    read: impl Fn(Node<'a>) -> Option<T>,
) -> Option<Animation<T>> {
    let var = by.numeric_variable();
    let keys = keys(fields, Node::level, read)?;
    let first = keys[0].place;
    let time_of = move |level: f64| secs((level - first).max(0.0));
    let animation = keyframes(&keys, time_of);
    Some(var?.value.map(move |value| animation.at(time_of(value.number()))))
}

fn keyframes<P: Copy, T: Lerp + PartialEq>(keys: &[KeyframeEntry<P, T>], time_of: impl Fn(P) -> Time) -> Animation<T> {
    let mut keyframes = Keyframes::new(time_of(keys[0].place), keys[0].value.clone());
    for (before, key) in keys.iter().zip(&keys[1..]) {
        // Between equal values nothing moves, and saying so lets a player sleep.
        let ease = if before.value == key.value { Ease::Steps(1) } else { key.ease };
        keyframes = keyframes.key(time_of(key.place), key.value.clone(), ease);
    }
    keyframes.into()
}

/// One key or more, in order.
fn keys<'a, P: Copy + PartialOrd, T>(
    fields: Fields<'a>,
    read_place: impl Fn(Node<'a>) -> Option<P>,
    read: impl Fn(Node<'a>) -> Option<T>,
) -> Option<Vec<KeyframeEntry<P, T>>> {
    let usual_ease = fields.read("ease", ease).unwrap_or_default();
    let list = fields.need("keys")?;
    let mut place_before = None;
    let keys = list.list(|key| {
        let (at, value, ease) = match key.one_or_more()[..] {
            [at, value] => (at, value, Some(usual_ease)),
            [at, value, own] => (at, value, ease(own)),
            _ => return key.error("expected a key, as in [\"1.5s\", value] or [\"1.5s\", value, \"out-quad\"]"),
        };
        // Every part is read before any `?`, so that each reports its own mistake.
        let value = read(value);
        let place = read_place(at)?;
        if place_before.replace(place).is_some_and(|before| place < before) {
            return at.error("this key is earlier than the one before it; put them in order");
        }
        Some(KeyframeEntry { place, value: value?, ease: ease? })
    })?;
    if keys.is_empty() {
        return list.error("this needs at least one key");
    }
    Some(keys)
}

fn ease(node: Node<'_>) -> Option<Ease> {
    if !node.is_table() {
        return node.parsed();
    }
    let kinds = ["bezier", "steps", "spring"];
    match node.fields(&[&kinds])?.one_of(&kinds)? {
        ("steps", count) => count.within(1.0..=MOST_STEPS).map(|count| Ease::Steps(count as u32)),
        ("spring", bounciness) => bounciness.share().map(Ease::Spring),
        (_, points) => {
            let [x1, y1, x2, y2] = points.tuple("four numbers: x1, y1, x2, y2")?.map(Node::number);
            Some(Ease::Bezier(x1?, y1?, x2?, y2?))
        }
    }
}
