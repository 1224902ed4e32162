//! Keyframes, which follow time, a variable or a formula.

use flipcell_core::animation::{Animation, Blend, Ease, Keyframes, Lerp};
use flipcell_core::time::{Time, secs};

use super::fields::{Fields, Node};
use super::values::{PLAYBACK, constant, playback, settled};

const MOST_STEPS: f64 = 1e6;
const KEYS: &[&str] = &["keys", "ease", "by"];

struct KeyframeEntry<P, T> {
    /// A time, or a value of what they follow.
    place: P,
    value: Animation<T>,
    /// How it is reached from the key before.
    ease: Ease,
}

/// A table of keys, whose values `read` gives. It may have `other_keys` too.
pub fn keyed<'a, T: Lerp + PartialEq>(
    node: Node<'a>,
    other_keys: &[&str],
    read: impl Fn(Node<'a>) -> Option<Animation<T>>,
) -> Option<Animation<T>> {
    if let Some(by) = node.peek("by") {
        let fields = node.fields(&[KEYS, other_keys])?;
        let level = by.driver();
        let keys = keys(fields, Node::level, &read)?;
        // Each unit of what they follow stands for a second, counted from the first key.
        let first = keys[0].place;
        let time_of = move |level: f64| secs(level - first);
        let blends = blends(&keys, time_of);
        return Some(blended(level?.map(move |level| blends.at(time_of(level))), keys));
    }
    let fields = node.fields(&[KEYS, PLAYBACK, other_keys])?;
    let rule = playback(fields);
    let keys = keys(fields, Node::time, &read)?;
    let mut blends = blends(&keys, |time| time);
    if let Some(rule) = rule {
        blends = node.scope.fitted_to_loop(blends.playback(rule));
    }
    Some(blended(blends, keys))
}

fn blends<P: Copy, T: PartialEq + 'static>(
    keys: &[KeyframeEntry<P, T>],
    time_of: impl Fn(P) -> Time,
) -> Animation<Blend> {
    let mut keyframes = Keyframes::new(time_of(keys[0].place), Blend::of_key(0));
    for (number, (before, key)) in (1..).zip(keys.iter().zip(&keys[1..])) {
        // Between equal values nothing moves, and saying so lets a player sleep.
        let is_unchanged = constant(&key.value).is_some_and(|value| constant(&before.value) == Some(value));
        let ease = if is_unchanged { Ease::Steps(1) } else { key.ease };
        keyframes = keyframes.key(time_of(key.place), Blend::of_key(number), ease);
    }
    keyframes.into()
}

fn blended<P, T: Lerp>(blends: Animation<Blend>, keys: Vec<KeyframeEntry<P, T>>) -> Animation<T> {
    blends.of_values(keys.into_iter().map(|key| settled(key.value)).collect())
}

/// One key or more, in order.
fn keys<'a, P: Copy + PartialOrd, T>(
    fields: Fields<'a>,
    read_place: impl Fn(Node<'a>) -> Option<P>,
    read: &dyn Fn(Node<'a>) -> Option<Animation<T>>,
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
