//! Any file is a sound, a map, a save or an error.
#![no_main]

use std::io::Write;

use flipcell::import;
use flipcell::save::SaveFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // These readers take only paths.
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();

    _ = import::open_sound(file.path());
    _ = import::open_map(file.path());
    if let Ok(Some(save)) = SaveFile::at(file.path()).load() {
        _ = save.read::<Vec<u32>>(save.version());
    }
});
