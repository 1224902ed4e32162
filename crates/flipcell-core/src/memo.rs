//! Remembers the results of a slow function that is called with the same few arguments in every frame.

use std::sync::{Mutex, PoisonError};

const MOST_KEPT: usize = 4;

/// The same function, which runs only for an argument that is not among the latest few.
pub fn memoized<K: PartialEq + Clone, V: Clone>(function: impl Fn(K) -> V) -> impl Fn(K) -> V {
    let kept: Mutex<Vec<(K, V)>> = Mutex::default();
    move |argument| {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, result)) = kept.iter().find(|(known, _)| *known == argument) {
            return result.clone();
        }
        let result = function(argument.clone());
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (argument, result.clone()));
        result
    }
}
