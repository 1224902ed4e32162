//! Runs the command with a pipe for its output, since Windows has no pty that leaves stdin alone.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, PipeReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, ExitStatus};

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
pub fn step_aside(mut command: Command) -> io::Result<Running> {
    std::process::exit(command.status()?.code().unwrap_or(1))
}

pub struct Running {
    child: Child,
    output: PipeReader,
}

impl Running {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (output, its_end) = io::pipe()?;
        if io::stderr().is_terminal() {
            command.stderr(its_end.try_clone()?);
        }
        let child = command.stdout(its_end).spawn()?;
        Ok(Self { child, output })
    }

    /// Copies its output until it has ended.
    pub fn relay(self, to: impl Write) -> io::Result<ExitStatus> {
        pipe::relay(self.child, self.output, to)
    }
}

/// `ExitCode` holds only a byte, and a status on Windows has four.
pub fn exit_as(status: ExitStatus) -> flipcell::Result<ExitCode> {
    std::process::exit(status.code().unwrap_or(1))
}
