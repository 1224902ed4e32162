//! Any bytes from a terminal read the same wherever they are split.
#![no_main]

// The reader is private, so it is compiled here, with the names that it expects around it.
#[allow(dead_code, reason = "its timeouts are not fuzzed")]
#[path = "../../crates/flipcell/src/term/decode.rs"]
mod decode;

use flipcell::{Color, Theme, game};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |size: usize| {
        let (mut decoder, mut found) = (decode::Decoder::default(), Vec::new());
        bytes.chunks(size).for_each(|piece| decoder.feed(piece, &mut found));
        decoder.give_up(&mut found);
        found
    };
    assert_eq!(read(1 + bytes.len() % 7), read(usize::MAX));
});
