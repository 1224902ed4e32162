//! alacritty's emulator, as the judge of terminal bytes.

use std::sync::mpsc::{self, Receiver, Sender};

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{self, Processor};
use flipcell::{Color, Frame, Style};

const STYLES: [(Flags, Style); 6] = [
    (Flags::BOLD, Style::BOLD),
    (Flags::DIM, Style::DIM),
    (Flags::ITALIC, Style::ITALIC),
    (Flags::UNDERLINE, Style::UNDERLINE),
    (Flags::INVERSE, Style::REVERSE),
    (Flags::STRIKEOUT, Style::STRIKE),
];

struct Replies(Sender<String>);

impl EventListener for Replies {
    fn send_event(&self, event: Event) {
        if let Event::PtyWrite(reply) = event {
            _ = self.0.send(reply);
        }
    }
}

/// A terminal without a window.
pub struct Emulator {
    term: Term<Replies>,
    parser: Processor,
    replies: Receiver<String>,
}

impl Emulator {
    /// A blank one, which knows the kitty keyboard protocol.
    pub fn new(cols: u16, rows: u16) -> Self {
        let ((post, replies), config) = (mpsc::channel(), Config { kitty_keyboard: true, ..Config::default() });
        Self {
            term: Term::new(config, &TermSize::new(cols.into(), rows.into()), Replies(post)),
            parser: Processor::new(),
            replies,
        }
    }

    /// Obeys the bytes, and gives its answers to any queries among them.
    pub fn feed(&mut self, bytes: &[u8]) -> String {
        self.parser.advance(&mut self.term, bytes);
        self.replies.try_iter().collect()
    }

    /// Changes its size, rewrapping what it holds.
    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.term.resize(TermSize::new(cols.max(2).into(), rows.max(1).into()));
    }

    fn lines(&self, from: i32) -> String {
        let line = |row: i32| {
            let cells =
                self.term.grid()[Line(row)].into_iter().filter(|cell| !cell.flags.contains(Flags::WIDE_CHAR_SPACER));
            cells.map(|cell| cell.c).collect::<String>().trim_end().to_owned() + "\n"
        };
        (from..self.term.screen_lines() as i32).map(line).collect::<String>().trim_end().into()
    }

    /// The characters on the screen.
    pub fn screen(&self) -> String {
        self.lines(0)
    }

    /// The characters in the scrollback and on the screen.
    pub fn transcript(&self) -> String {
        self.lines(-(self.term.history_size() as i32))
    }

    /// Whether every mode is as a shell expects it.
    pub fn is_clean(&self) -> bool {
        *self.term.mode() == TermMode::default()
    }

    /// Whether the kitty keyboard protocol is on.
    pub fn reports_releases(&self) -> bool {
        self.term.mode().contains(TermMode::REPORT_EVENT_TYPES)
    }

    /// The first cell that does not look as it does in `frame`.
    pub fn difference(&self, frame: &Frame) -> Option<String> {
        let places = (0..frame.size().rows).flat_map(|row| (0..frame.size().cols).map(move |col| (col, row)));
        places.zip(frame.cells()).filter(|(_, cell)| cell.width() > 0).find_map(|((col, row), cell)| {
            let real = &self.term.grid()[Line(row.into())][Column(col.into())];
            let text = std::iter::once(&real.c).chain(real.zerowidth().unwrap_or_default()).collect();
            let style = STYLES
                .iter()
                .filter(|(flag, _)| real.flags.contains(*flag))
                .fold(Style::PLAIN, |all, pair| all | pair.1);
            let (shown, wanted) = (
                look(text, color(real.fg), color(real.bg), style),
                look(cell.to_string(), cell.fg(), cell.bg(), cell.style()),
            );
            (shown != wanted).then(|| format!("({col}, {row}) shows {shown:?}, not {wanted:?}"))
        })
    }
}

fn color(color: ansi::Color) -> Color {
    match color {
        ansi::Color::Spec(rgb) => Color::rgb(rgb.r, rgb.g, rgb.b),
        ansi::Color::Indexed(index) => Color::palette(index),
        ansi::Color::Named(name) => u8::try_from(name as usize).map_or(Color::DEFAULT, Color::palette),
    }
}

/// One spelling for cells that look alike.
fn look(text: String, fg: Color, bg: Color, style: Style) -> (String, Color, Color, Style) {
    let marks_spaces = [Style::UNDERLINE, Style::REVERSE, Style::STRIKE].iter().any(|&mark| style.contains(mark));
    match text.as_str() {
        " " if !marks_spaces => (text, Color::DEFAULT, bg, Style::PLAIN),
        "▄" if style == Style::PLAIN && fg != Color::DEFAULT && bg != Color::DEFAULT => ("▀".into(), bg, fg, style),
        _ => (text, fg, bg, style),
    }
}
