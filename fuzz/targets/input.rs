//! Any bytes from a terminal read the same wherever they are split.
#![no_main]

// The reader is private, so it is compiled here, with the names that it expects around it.
#[allow(dead_code, reason = "its timeouts are not fuzzed")]
#[path = "../../crates/flipcell/src/term/decode.rs"]
mod decode;

use flipcell::{Color, Theme, game};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read_in_pieces = |size: usize| {
        let mut decoder = decode::Decoder::default();
        let mut found = Vec::new();
        for piece in bytes.chunks(size) {
            decoder.feed(piece, &mut found);
        }
        decoder.give_up(&mut found);
        found
    };
    // The size follows the input's length, so that the fuzzer varies it too.
    let small = 1 + bytes.len() % 7;
    assert_eq!(read_in_pieces(small), read_in_pieces(usize::MAX));
});
