//! Files that cannot be opened, and the errors that they give.

use flipcell::prelude::*;
use flipcell::{ErrorKind, import};

use super::{aseprite, gif, png, webp};

fn refusal(bytes: &[u8]) -> flipcell::Error {
    import::from_bytes(bytes).unwrap_err()
}

fn source_of<E: std::error::Error + 'static>(error: &flipcell::Error) -> Option<&E> {
    std::error::Error::source(error)?.downcast_ref()
}

#[test]
fn oversized_files_are_refused_before_allocating() {
    let mut wide = gif();
    wide[6..10].copy_from_slice(&[255; 4]);
    let mut long = aseprite();
    long[6..12].copy_from_slice(&[2, 0, 0, 64, 0, 64]);
    for error in [refusal(&wide), refusal(&long)] {
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("limit of"), "{error}");
    }
}

#[test]
fn a_truncated_aseprite_file_is_an_error() {
    let whole = aseprite();
    assert!((8..whole.len()).all(|cut| import::from_bytes(&whole[..cut]).is_err()));
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = Rng::new(1);
    let mut refused = 0;
    for sample in [gif(), png("rb br"), webp(), aseprite()] {
        for _ in 0..500 {
            let mut bytes = sample.clone();
            bytes[rng.int(10..sample.len() as i32) as usize] = rng.bits() as u8;
            refused += u32::from(import::from_bytes(&bytes).is_err());
        }
    }
    assert!(refused > 0, "the damage was too slight to test anything");
}

#[test]
fn the_error_for_a_missing_file_has_the_io_error_as_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let atlas = folder.path().join("atlas.json");
    std::fs::write(&atlas, r#"{"frames": [], "meta": {"image": "gone.png"}}"#).unwrap();
    assert!(source_of::<std::io::Error>(&import::open(atlas).unwrap_err()).is_some());

    let missing = import::open(folder.path().join("gone.png")).unwrap_err();
    let copy = missing.clone();
    assert_eq!(source_of::<std::io::Error>(&copy).unwrap().kind(), std::io::ErrorKind::NotFound);
}

#[test]
fn the_error_for_a_damaged_file_has_the_decoders_error_as_its_source() {
    let mut odd_depth = png("rb");
    odd_depth[24] = 7;
    assert!(source_of::<png::DecodingError>(&refusal(&odd_depth)).is_some());
    assert!(source_of::<image_webp::DecodingError>(&refusal(b"RIFF\x0c\0\0\0WEBPVP8L\0\0\0\0")).is_some());
    assert!(source_of::<serde_json::Error>(&refusal(b"{\"frames\": [")).is_some());
    assert!(source_of::<std::io::Error>(&refusal(b"\x1f\x8b\x08")).is_some());
    assert!(std::error::Error::source(&refusal(b"\xff\xd8\xff\xe0")).is_some());
}

#[test]
fn errors_are_equal_if_their_messages_are() {
    let caused = flipcell::Error::from(std::io::Error::other("no room"));
    assert_eq!(caused, flipcell::Error::new(ErrorKind::Io, "no room"));
    assert_ne!(caused, caused.clone().in_file("a.gif"));
}

// Users pass errors between threads and through `catch_unwind`, so this must compile.
const _: () = {
    const fn shareable<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    shareable::<flipcell::Error>();
};
