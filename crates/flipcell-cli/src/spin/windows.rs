//! Runs the command with a pipe for its output, since Windows has no pty that leaves stdin alone.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, ExitStatus};

use flipcell::term::Inline;

use super::pipe;

/// What `Command` can start. `PATHEXT` also lists kinds that only a shell can, such as `.js`.
const RUNNABLE: [&str; 4] = ["exe", "com", "bat", "cmd"];

/// The file that a shell would run. By itself `Command` tries only `.exe`, and so would miss `npm.cmd`.
pub fn program(name: &OsStr) -> PathBuf {
    let found = which::which_all(name).ok().and_then(|mut paths| paths.find(|path| is_runnable(path)));
    found.unwrap_or_else(|| name.into())
}

fn is_runnable(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    RUNNABLE.iter().any(|runnable| ending.eq_ignore_ascii_case(runnable))
}

/// Where nothing moves, the command runs untouched. It returns only if that fails.
pub fn step_aside(mut command: Command) -> io::Error {
    match outlive_ctrl_c().and_then(|()| command.status()) {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}

/// The command is sent Ctrl-C too. Whether that ends it is its own affair, and it may have last words.
fn outlive_ctrl_c() -> io::Result<()> {
    ctrlc::set_handler(|| {}).map_err(io::Error::other)
}

/// Windows has no job control.
pub fn is_in_background() -> bool {
    false
}

pub fn has_downstream() -> bool {
    !io::stdout().is_terminal()
}

pub struct Ready {
    output: PipeReader,
    its_end: PipeWriter,
}

pub struct Running {
    child: Child,
    output: PipeReader,
}

impl Ready {
    pub fn new() -> io::Result<Self> {
        outlive_ctrl_c()?;
        let (output, its_end) = io::pipe()?;
        Ok(Self { output, its_end })
    }

    pub fn start(self, mut command: Command) -> io::Result<Running> {
        if io::stderr().is_terminal() {
            command.stderr(self.its_end.try_clone()?);
        }
        if io::stdout().is_terminal() {
            command.stdout(self.its_end);
        }
        Ok(Running { child: command.spawn()?, output: self.output })
    }
}

impl Running {
    /// Copies its output until it has ended.
    pub fn relay(self, inline: &Inline) -> io::Result<ExitStatus> {
        pipe::relay(self.child, self.output, inline.writer())
    }
}

/// `ExitCode` holds only a byte, and a status on Windows has four.
pub fn exit_as(status: ExitStatus) -> flipcell::Result<ExitCode> {
    std::process::exit(status.code().unwrap_or(1))
}
