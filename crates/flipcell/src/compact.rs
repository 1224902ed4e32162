//! Sorting that adds little to a program.
//!
//! The standard library compiles its sort anew for each use, at about 7 KB, and collecting into a `BTreeMap` is one such
//! use. What a mascot links, and does not do for every cell, shares the one copy here.

use std::cmp::Ordering;

/// A stable sort.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// A stable sort.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_to_sort(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, other) in swaps {
        items.swap(place, other);
    }
}

#[inline(never)]
fn swaps_to_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        // The item that was at `start` is passed along its cycle, until it reaches the place that wants it.
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

/// `collect`, one item at a time.
pub(crate) fn collect<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

#[test]
fn it_sorts_as_the_standard_library_does() {
    for count in 0..50_usize {
        let mut items: Vec<(usize, usize)> = (0..count).map(|index| (index * index * 31 % 7, index)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        sort_by_key(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
