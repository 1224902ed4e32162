//! A program that goes wrong in the way that its argument names, once `x` is typed or, inline, after a moment.

use std::sync::Once;
use std::thread::{self, sleep};
use std::time::Duration;

use flipcell::prelude::*;
use flipcell::save::SaveFile;
use flipcell::term::Inline;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

const MOMENT: Duration = Duration::from_millis(300);

#[derive(Default)]
struct Faulty {
    fault: String,
    typed: String,
    holds_d: bool,
    mouse: Option<Vec2>,
}

/// The window's title tells the test, and leaves the screen alone.
fn announce(news: &str) {
    eprint!("\x1b]0;{news}\x07");
}

fn go_wrong(fault: &str) {
    match fault {
        "panic" => panic!("first line\nsecond line"),
        "thread" => drop(thread::spawn(|| go_wrong("panic")).join()),
        "caught" => drop(std::panic::catch_unwind(|| go_wrong("panic"))),
        "exit" => std::process::exit(3),
        "hang" | "declined" | "handler-exits" => {
            announce("hanging");
            sleep(Duration::MAX);
        }
        _ => {}
    }
}

impl Game for Faulty {
    fn tick(&mut self, tick: &mut Tick) {
        let input = tick.input();
        self.typed.extend(input.keys().iter().map(|key| format!("{key} ")));
        self.holds_d = input.held('d');
        self.mouse = input.mouse();
        if input.pressed('s') {
            tick.save(1, &"kept");
        }
        if input.pressed('x') {
            go_wrong(&self.fault);
        }
        if input.pressed('x') && self.fault == "second" {
            self.typed.extend(flipcell::run(Self::default()).err().map(|error| error.to_string()));
        }
        if input.pressed('q') {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        let size = view.size();
        let mut rng = Rng::new(view.time().as_millis());
        let noise = (self.fault == "flood")
            .then(|| Sprite::from_fn(size.cols.into(), 48, |_, _| Color::hex(rng.bits() as u32)));
        let status = text(format!("ready {size} {} d={} {}", view.theme(), self.holds_d, self.typed));
        let pointer = self.mouse.map(|mouse| text("+").at(mouse));
        let ball = std::env::var_os("FLIPCELL_GRAPHICS").map(|_| circle(4.0).at((10, 10)).fill(Color::RED));
        group([noise.into(), ball.into(), Scene::from(status), pointer.into()])
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        (self.fault == "flood").then_some(now)
    }

    fn wants_mouse(&self) -> bool {
        true
    }
}

/// Gives TERM a handler of the program's own.
#[cfg(unix)]
#[allow(unsafe_code, reason = "signal dispositions have no safe interface")]
fn handle_term(fault: &str) {
    extern "C" fn exits(_: i32) {
        std::process::exit(7);
    }
    extern "C" fn tells(_: i32) {
        _ = rustix::io::write(std::io::stderr(), b"\x1b]0;handled\x07");
    }
    let handler: extern "C" fn(i32) = if fault.ends_with("exits") { exits } else { tells };
    // SAFETY: the handlers are plain functions, and the program is doing nothing that they could upset.
    unsafe { libc::signal(libc::SIGTERM, handler as libc::sighandler_t) };
}

/// Its first picture takes a long time to draw.
fn slow_paint() -> Paint {
    static FIRST: Once = Once::new();
    Paint::from_fn(|_| {
        FIRST.call_once(|| {
            announce("drawing");
            sleep(3 * MOMENT);
        });
        Color::RED
    })
}

/// Every way in which indicatif's users print.
fn show_bars(picture: &Inline) {
    let all = MultiProgress::with_draw_target(picture.draw_target());
    let style = ProgressStyle::with_template("{msg} {pos}/{len}").unwrap();
    let bar = |name| all.add(ProgressBar::new(2).with_style(style.clone()).with_message(name));
    let first = bar("first");
    let second = bar("second");
    first.inc(1);
    first.println("by a bar");
    second.inc(1);
    _ = all.println("by all the bars");
    picture.println("by the picture");
    all.suspend(|| println!("by itself"));
    picture.set_footer("footer");
    _ = std::io::stdin().read_line(&mut String::new());
    first.finish();
    second.finish_and_clear();
    picture.set_footer("");
}

fn play_inline(fault: &str) {
    let slow = (fault == "slow").then(|| rect(1.0, 1.0).at((5, 0)).fill(slow_paint()));
    let show = Show::new(group([slow.into(), Scene::from(text("ready\nbelow"))]), Stage::new(6, 2));
    let picture = Inline::builder(show).signals(fault != "declined").start();
    sleep(MOMENT);
    go_wrong(fault);
    match fault {
        "thread" | "caught" => {
            picture.set_message("carrying on");
            _ = std::io::stdin().read_line(&mut String::new());
        }
        "blocked" => thread::scope(|scope| {
            scope.spawn(|| picture.println("flood ".repeat(1 << 20)));
            sleep(MOMENT);
            picture.set_message("not held up");
            picture.send("nor this");
            std::process::exit(5);
        }),
        "slow" => go_wrong("hang"),
        "bars" => show_bars(&picture),
        _ => {}
    }
}

fn main() -> flipcell::Result<()> {
    let fault = std::env::args().nth(1).unwrap_or_default();
    #[cfg(unix)]
    if fault.contains("handler") {
        handle_term(&fault);
    }
    match fault.strip_prefix("inline-") {
        Some(fault) => play_inline(fault),
        None => {
            let mut session = Session::from(Faulty { fault: fault.clone(), ..Faulty::default() });
            if let Some(path) = std::env::args().nth(2) {
                session = session.with_save_file(SaveFile::at(path))?;
            }
            flipcell::run(session)?;
        }
    }
    if fault.ends_with("handler-stays") {
        go_wrong("hang");
    }
    Ok(())
}
