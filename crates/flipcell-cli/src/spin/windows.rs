//! Runs the command with a pipe for its output, since Windows has no pty that leaves stdin alone.

use std::io::{self, PipeReader, Write};
use std::process::{Child, Command, ExitCode, ExitStatus};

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
        if io::IsTerminal::is_terminal(&io::stderr()) {
            command.stderr(its_end.try_clone()?);
        }
        Ok(Self { child: command.stdout(its_end).spawn()?, output })
    }

    pub fn relay(mut self, mut to: impl Write) -> io::Result<ExitStatus> {
        io::copy(&mut self.output, &mut to)?;
        self.child.wait()
    }
}

pub fn exit_as(status: ExitStatus) -> flipcell::Result<ExitCode> {
    std::process::exit(status.code().unwrap_or(1))
}
