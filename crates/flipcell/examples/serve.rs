//! Serves a game to each client of a loopback socket, with no terminal in this process.
//!
//! Run it with `cargo run -p flipcell --example serve`, which prints its port.
//! Connect from two windows with `stty raw -echo; nc 127.0.0.1 PORT; stty sane`.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use flipcell::driver::{ScreenDriver, Settings};
use flipcell::prelude::*;

/// SSH and telnet would tell us the client's variables and size. A bare socket does not, so these are assumed.
const CLIENT_VARIABLES: [(&str, &str); 1] = [("TERM", "xterm-256color")];
const CLIENT_WINDOW: Size = Size::new(80, 24);

/// A socket refuses to wait for no time at all.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// How long to wait for input when the driver has nothing due.
const IDLE_WAIT: Duration = Duration::from_secs(1);
const INPUT_BUFFER_BYTES: usize = 1024;

/// The middle of the window, in units. A cell is one unit wide and two tall.
const START: Vec2 = vec2(40.0, 24.0);
const STEP: f64 = 2.0;
const WALKER_RADIUS: f64 = 3.0;

struct Walker {
    player: usize,
    position: Vec2,
}

impl Game for Walker {
    fn tick(&mut self, tick: &mut Tick) {
        for key in tick.input().keys() {
            match key {
                Key::Left => self.position.x -= STEP,
                Key::Right => self.position.x += STEP,
                Key::Up => self.position.y -= STEP,
                Key::Down => self.position.y += STEP,
                Key::Char('q') => tick.quit(),
                _ => {}
            }
        }
    }

    fn render(&self, _: &View) -> Scene {
        let x = self.position.x;
        let y = self.position.y;
        let title = text(format!("Player {} is at {x},{y}. Arrows move, q quits.", self.player));
        let walker = circle(WALKER_RADIUS).at(self.position).fill(Color::YELLOW);
        group![walker, title]
    }
}

/// How long to wait for input before the driver has something to do.
fn read_timeout(next_wake: Option<Time>, now: Time) -> Duration {
    let wait = match next_wake {
        Some(wake) => Duration::from(wake - now),
        None => IDLE_WAIT,
    };
    wait.max(SHORTEST_WAIT)
}

/// Systems differ in which error a read gives when its time is up.
fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut)
}

/// Plays one game. A driver does no I/O and has no clock, so this loop carries its bytes and tells it the time.
fn serve(mut client: TcpStream, player: usize) -> io::Result<()> {
    let game = Walker { player, position: START };
    let settings = Settings::new(CLIENT_VARIABLES);
    let mut driver = ScreenDriver::new(game, &settings, CLIENT_WINDOW);
    let start = Instant::now();
    let now = || Time::from(start.elapsed());

    let mut input = [0; INPUT_BUFFER_BYTES];
    while !driver.has_left() {
        let mut output = Vec::new();
        driver.output(now(), &mut output);
        client.write_all(&output)?;

        let timeout = read_timeout(driver.next_wake(), now());
        client.set_read_timeout(Some(timeout))?;
        match client.read(&mut input) {
            // The client has hung up.
            Ok(0) => break,
            Ok(count) => driver.feed(&input[..count], now()),
            Err(error) if is_timeout(&error) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    // Port 0 asks the system for any free one.
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("Listening on {}", listener.local_addr()?);
    for (index, client) in listener.incoming().enumerate() {
        let client = client?;
        let player = index + 1;
        // Frames are small, and would otherwise be held back to fill a packet.
        client.set_nodelay(true)?;
        std::thread::spawn(move || serve(client, player));
    }
    Ok(())
}
