//! Serves a game to each client of a loopback socket, with no terminal in this process.
//!
//! Connect from two windows with `stty raw -echo; nc 127.0.0.1 PORT; stty sane`.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use flipcell::driver::{ScreenDriver, Settings};
use flipcell::prelude::*;

/// A socket refuses to wait for no time at all.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

struct Walker {
    player: usize,
    place: Vec2,
}

impl Game for Walker {
    fn tick(&mut self, tick: &mut Tick) {
        for key in tick.input().keys() {
            match key {
                Key::Left => self.place.x -= 2.0,
                Key::Right => self.place.x += 2.0,
                Key::Up => self.place.y -= 2.0,
                Key::Down => self.place.y += 2.0,
                Key::Char('q') => tick.quit(),
                _ => {}
            }
        }
    }

    fn render(&self, _: &View) -> Scene {
        let title = format!("Player {} is at {},{}. Arrows move, q quits.", self.player, self.place.x, self.place.y);
        group([circle(3.0).at(self.place).fill(Color::YELLOW), text(title).into()])
    }
}

fn serve(mut client: TcpStream, player: usize) -> io::Result<()> {
    // SSH and telnet would tell us the client's variables and size. A bare socket does not.
    let settings = Settings::new([("TERM", "xterm-256color")]);
    let mut driver = ScreenDriver::new(Walker { player, place: vec2(40.0, 24.0) }, &settings, (80, 24));
    let start = Instant::now();
    let now = || Time::from(start.elapsed());
    let mut input = [0; 1024];
    while !driver.has_left() {
        let mut output = Vec::new();
        driver.output(now(), &mut output);
        client.write_all(&output)?;

        let patience = driver.next_wake().map(|wake| Duration::from(wake - now()));
        client.set_read_timeout(Some(patience.unwrap_or(Duration::from_secs(1)).max(SHORTEST_WAIT)))?;
        match client.read(&mut input) {
            Ok(0) => break,
            Ok(count) => driver.feed(&input[..count], now()),
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("Listening on {}", listener.local_addr()?);
    for (client, player) in listener.incoming().zip(1..) {
        let client = client?;
        client.set_nodelay(true)?;
        std::thread::spawn(move || serve(client, player));
    }
    Ok(())
}
