//! Asks tmux about the terminal around it, which no escape sequence from inside a pane can safely do.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use flipcell_driver::Settings;

/// It takes a few milliseconds, unless the server is stuck.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

pub(super) fn ask() -> Option<String> {
    let (sender, answer) = mpsc::channel();
    let mut command = Command::new("tmux");
    command.args(["display-message", "-p", Settings::TMUX_QUESTION]).stdin(Stdio::null());
    std::thread::Builder::new().spawn(move || sender.send(command.output()).is_ok()).ok()?;
    String::from_utf8(answer.recv_timeout(LONGEST_WAIT).ok()?.ok()?.stdout).ok()
}
