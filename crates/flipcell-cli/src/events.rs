//! `flipcell play --inline --events`: a mascot driven by lines of text, from any language.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use flipcell::term::{Inline, Terminal};
use flipcell::{Error, Result, Show};

use crate::complain;

pub fn run(show: Show, terminal: Terminal, pipe: &Path) -> Result<()> {
    let known = show.character().map(|character| character.events().join(", ")).unwrap_or("none".into());
    let shares_screen = terminal.is_terminal() && io::stderr().is_terminal();
    let at_fault = |error| Error::from(error).in_file(pipe);
    let is_stdin = pipe == Path::new("-");
    // Opening a named pipe waits for a writer, so the picture starts first; but not for a path that is wrong.
    if !is_stdin {
        pipe.metadata().map_err(at_fault)?;
    }
    let inline = Inline::builder(show).terminal(terminal).start();
    let input: Box<dyn Read> =
        if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(pipe).map_err(at_fault)?) };

    let mut was_sent = false;
    for line in BufReader::new(input).split(b'\n') {
        let line = line.map_err(at_fault)?;
        let line = flipcell::import::decode_text(&line);
        let line = line.trim_end_matches('\r');
        match line.split_once(' ').unwrap_or((line, "")) {
            ("message", text) => inline.set_message(text),
            ("print", text) if inline.writer().write_all(format!("{text}\n").as_bytes()).is_err() => break,
            ("print", _) => {}
            _ if line.trim().is_empty() => {}
            _ if inline.send(line.trim()) => was_sent = true,
            _ => {
                let report = format!(
                    "flipcell: unknown event {line:?}; send \"message TEXT\", \"print TEXT\" or an event: {known}"
                );
                if shares_screen { inline.println(report) } else { complain(&report) }
            }
        }
    }
    // The last event is usually the outcome, which should be seen.
    if was_sent {
        inline.wait();
    }
    Ok(())
}
