//! The example that serves a game over a socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use flipcell_testkit::Emulator;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Client {
    socket: TcpStream,
    terminal: Emulator,
}

impl Client {
    fn connect(address: &str) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Self { socket, terminal: Emulator::new(80, 24) }
    }

    /// Returns false once the server has hung up.
    fn read(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.socket.read(&mut bytes).unwrap();
        self.socket.write_all(self.terminal.feed(&bytes[..count]).as_bytes()).unwrap();
        count > 0
    }

    fn type_and_see(&mut self, keys: &str, text: &str) {
        self.socket.write_all(keys.as_bytes()).unwrap();
        while !self.terminal.screen().contains(text) {
            assert!(self.read(), "{}", self.terminal.screen());
        }
    }
}

#[test]
fn two_clients_each_play_a_game_of_their_own() {
    let program = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples/serve");
    let mut server = Server(Command::new(program).stdout(Stdio::piped()).spawn().unwrap());
    let greeting = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.strip_prefix("Listening on ").unwrap();

    let mut first = Client::connect(address);
    let mut second = Client::connect(address);
    first.type_and_see("\x1b[C\x1b[C", "Player 1 is at 44,24");
    second.type_and_see("\x1b[A", "Player 2 is at 40,22");
    first.socket.write_all(b"q").unwrap();
    while first.read() {}
    assert!(first.terminal.is_clean());
    second.type_and_see("\x1b[D", "Player 2 is at 38,22");
}
