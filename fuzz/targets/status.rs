//! Any bytes are a status line's state or are passed over, and a pet in any state can be drawn and sent an event.
#![no_main]
#![expect(dead_code, reason = "the state is read from bytes here, and never from its folder")]

// The program is no library, so its modules are built again here.
#[path = "../../crates/flipcell-cli/src/status/folder.rs"]
mod folder;
#[path = "../../crates/flipcell-cli/src/status/state.rs"]
mod state;

use std::time::{Duration, UNIX_EPOCH};

use flipcell::driver::{Settings, WidgetDriver};
use flipcell::import::Importer;
use flipcell::{Error, ErrorKind, Show, Time};

use state::State;

const SINCE_1970: Duration = Duration::from_secs(1_700_000_001);

thread_local! {
    static CAT: Show = Importer::new().open_show("pet:cat").unwrap();
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut state) = serde_json::from_slice::<State>(bytes) else { return };
    let now = UNIX_EPOCH + SINCE_1970;
    let mut cat = CAT.with(Show::clone);
    for (name, value) in &state.vars {
        _ = cat.set(name, value.as_str());
    }
    let mut widget = WidgetDriver::new(cat, &Settings::new([("TERM", "xterm-256color")]));
    widget.restore(&state.snapshot_at(now), Time::ZERO);
    widget.lines(0, Time::ZERO);

    widget.send("success", Time::ZERO);
    state.set_snapshot(widget.snapshot(Time::ZERO), now);
    let stored = serde_json::to_vec(&state).unwrap();
    assert!(serde_json::from_slice::<State>(&stored).is_ok());
});
