//! `flipcell play --inline --events`: a mascot driven by lines of text, from any language.

#[cfg(unix)]
mod interrupt;
mod lines;
mod order;

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use flipcell::import::decode_text;
use flipcell::term::{Inline, Placement, Terminal};
use flipcell::{Error, Result, Show};

use crate::{complain, invalid};
use lines::Lines;
use order::Order;

pub fn run(show: Show, terminal: Terminal, pipe: &Path) -> Result<()> {
    let at_fault = |error| Error::from(error).in_file(pipe);
    let is_stdin = pipe == Path::new("-");
    // Opening a named pipe waits for a writer, so the picture starts first; but not for a path that is wrong.
    if !is_stdin {
        pipe.metadata().map_err(at_fault)?;
    }
    let mut listener = Listener {
        events: show.events().into_iter().map(String::from).collect(),
        shares_screen: terminal.is_terminal() && io::stderr().is_terminal(),
        has_sent: false,
        is_output_closed: false,
    };
    let asks = !(is_stdin && io::stdin().is_terminal());
    let inline = Inline::builder(show).terminal(terminal).placement(Placement::AtCursor).asks(asks).start();
    let input: Box<dyn Read> =
        if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(pipe).map_err(at_fault)?) };

    let read = |inline: &Inline, on_line: &dyn Fn()| {
        let mut lines = Lines::new(BufReader::new(input));
        while let Some(line) = lines.next_line().map_err(at_fault)? {
            on_line();
            listener.hear(&decode_text(&line), inline);
            if listener.is_output_closed {
                break;
            }
        }
        Ok(())
    };
    #[cfg(unix)]
    let inline = interrupt::outlive(inline, is_stdin, read)?;
    #[cfg(windows)]
    {
        // The console's Ctrl-C ends the picture, and after that lines only pass through.
        signal_hook::flag::register(signal_hook::consts::SIGINT, std::sync::Arc::default())?;
        let outcome: Result<()> = read(&inline, &|| {});
        outcome?;
    }

    inline.skip();
    // The last event is usually the outcome, which should be seen.
    if listener.has_sent {
        inline.wait();
    }
    Ok(())
}

struct Listener {
    events: Vec<String>,
    shares_screen: bool,
    has_sent: bool,
    is_output_closed: bool,
}

impl Listener {
    /// A mistake is reported and skipped, since it is no reason to lose the lines that follow.
    fn hear(&mut self, line: &str, inline: &Inline) {
        let orders = order::parse(line, &self.events).unwrap_or_else(|error| {
            self.report(&error, inline);
            Vec::new()
        });
        for order in orders {
            if let Err(error) = self.obey(order, inline) {
                self.report(&error, inline);
            }
        }
    }

    fn obey(&mut self, order: Order, inline: &Inline) -> Result<()> {
        match order {
            Order::Message(text) => inline.set_message(text),
            Order::Footer(lines) => inline.set_footer(lines),
            Order::Write(text) => self.is_output_closed = inline.writer().write_all(text.as_bytes()).is_err(),
            Order::Set(name, value) => inline.set(&name, value)?,
            Order::Skip => inline.skip(),
            Order::Event(name) if inline.send(&name) => self.has_sent = true,
            Order::Event(name) => {
                let known = if self.events.is_empty() { "none".into() } else { self.events.join(", ") };
                let others = "\"message TEXT\", \"print TEXT\", \"set NAME VALUE\", JSON";
                return Err(invalid(format!("unknown event {name:?}; send {others} or an event: {known}")));
            }
        }
        Ok(())
    }

    fn report(&self, error: &Error, inline: &Inline) {
        let report = format!("flipcell: {error}");
        if self.shares_screen {
            _ = writeln!(inline.logger(), "{report}");
        } else {
            complain(&report);
        }
    }
}
