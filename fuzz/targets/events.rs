//! Any bytes are lines of events or mistakes, and a mascot that obeys them can be drawn.
#![no_main]

// The program is no library, so its modules are built again here.
#[path = "../../crates/flipcell-cli/src/events/lines.rs"]
mod lines;
#[path = "../../crates/flipcell-cli/src/events/order.rs"]
mod order;

use flipcell::driver::{InlineDriver, Settings};
use flipcell::import::{Importer, decode_text};
use flipcell::{Error, ErrorKind, Show, Time, millis};

use lines::Lines;
use order::Order;

thread_local! {
    static CAT: Show = Importer::new().open_show("pet:cat").unwrap();
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

fn obey(order: Order, driver: &mut InlineDriver, now: Time) {
    match order {
        Order::Event(name) => _ = driver.send(&name, now),
        Order::Message(text) => driver.set_message(text),
        Order::Footer(text) => driver.set_footer(text),
        Order::Write(text) => driver.print(text.as_bytes()),
        Order::Set(name, value) => _ = driver.set(&name, value, now),
        Order::Skip => driver.skip(now),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cat = CAT.with(Show::clone);
    let events: Vec<String> = cat.events().into_iter().map(String::from).collect();
    let settings = Settings::new([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]);
    let mut driver = InlineDriver::new(cat, &settings, (40, 14));
    let mut lines = Lines::new(bytes);
    let mut now = Time::ZERO;
    while let Some(line) = lines.next_line().unwrap() {
        for order in order::parse(&decode_text(&line), &events).unwrap_or_default() {
            obey(order, &mut driver, now);
        }
        now += millis(70);
        driver.output(now, &mut Vec::new());
    }
    driver.finish(now);
    driver.output(now, &mut Vec::new());
});
