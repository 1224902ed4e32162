//! A program that goes wrong in the way that its argument names, once `x` is typed or, inline, after a moment.

use std::time::Duration;

use flipcell::prelude::*;
use flipcell::term::Inline;

struct Faulty {
    fault: String,
    typed: String,
    holds_d: bool,
}

fn go_wrong(fault: &str) {
    match fault {
        "panic" => panic!("first line\nsecond line"),
        "thread" => drop(std::thread::spawn(|| go_wrong("panic")).join()),
        "exit" => std::process::exit(3),
        "hang" => {
            // The window's title tells the test, and leaves the screen alone.
            eprint!("\x1b]0;hanging\x07");
            std::thread::sleep(Duration::MAX);
        }
        _ => {}
    }
}

impl Game for Faulty {
    fn tick(&mut self, tick: &mut Tick) {
        self.typed.extend(tick.input().keys().iter().map(|key| format!("{key} ")));
        self.holds_d = tick.input().held('d');
        if tick.input().pressed('x') {
            go_wrong(&self.fault);
        }
        if tick.input().pressed('x') && self.fault == "second" {
            let second = Self { fault: String::new(), typed: String::new(), holds_d: false };
            self.typed.extend(flipcell::run(second).err().map(|error| error.to_string()));
        }
        if tick.input().pressed('q') {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        let (mut rng, size) = (Rng::new(view.time().as_millis()), view.size());
        let noise = (self.fault == "flood")
            .then(|| Sprite::from_fn(size.cols.into(), 48, |_, _| Color::hex(rng.bits() as u32)));
        group([
            noise.into(),
            Scene::from(text(format!("ready {size} {} d={} {}", view.theme(), self.holds_d, self.typed))),
        ])
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        (self.fault == "flood").then_some(now)
    }

    fn wants_mouse(&self) -> bool {
        true
    }
}

fn main() -> flipcell::Result<()> {
    let fault = std::env::args().nth(1).unwrap_or_default();
    let Some(fault) = fault.strip_prefix("inline-") else {
        return flipcell::run(Faulty { fault, typed: String::new(), holds_d: false }).map(drop);
    };
    let _picture = Inline::builder(Show::new(Scene::from(text("ready\nbelow")), Stage::new(5, 2)))
        .signals(fault != "declined")
        .start();
    std::thread::sleep(Duration::from_millis(300));
    go_wrong(if fault == "declined" { "hang" } else { fault });
    Ok(())
}
