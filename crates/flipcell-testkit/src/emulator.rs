//! alacritty's emulator, as the judge of terminal bytes.

use std::sync::mpsc::{self, Receiver, Sender};

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell as RealCell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{self, NamedColor, Processor, Rgb};
use flipcell::{Cell, Color, Frame, Style};

use crate::images::Images;

const STYLES: [(Flags, Style); 6] = [
    (Flags::BOLD, Style::BOLD),
    (Flags::DIM, Style::DIM),
    (Flags::ITALIC, Style::ITALIC),
    (Flags::UNDERLINE, Style::UNDERLINE),
    (Flags::INVERSE, Style::REVERSE),
    (Flags::STRIKEOUT, Style::STRIKE),
];

/// Collects what the emulator asks of its window.
pub(crate) struct Requests {
    sender: Sender<Event>,
}

impl EventListener for Requests {
    fn send_event(&self, event: Event) {
        _ = self.sender.send(event);
    }
}

/// A terminal without a window.
pub struct Emulator {
    /// The background that it reports if asked. With `None` it ignores the question, as some terminals do.
    pub own_background: Option<[u8; 3]>,
    /// What it says in place of its usual device attributes, such as its name and then others.
    pub introduction: Option<&'static str>,
    /// With `false` it passes over images, as it must those of other programs.
    pub judges_images: bool,
    /// As in xterm.js and iTerm2, taking an image off the screen frees it.
    pub frees_lifted_images: bool,
    /// A cell's width and height in pixels.
    pub cell_size: (usize, usize),
    pub(crate) term: Term<Requests>,
    pub(crate) parser: Processor,
    pub(crate) images: Images,
    requests: Receiver<Event>,
}

impl Emulator {
    /// A blank one, which knows the kitty keyboard protocol.
    pub fn new(cols: u16, rows: u16) -> Self {
        let (sender, requests) = mpsc::channel();
        let config = Config { kitty_keyboard: true, ..Config::default() };
        let size = TermSize::new(cols.into(), rows.into());
        let term = Term::new(config, &size, Requests { sender });
        Self {
            own_background: None,
            introduction: None,
            judges_images: true,
            frees_lifted_images: false,
            cell_size: (8, 16),
            images: Images::default(),
            term,
            parser: Processor::new(),
            requests,
        }
    }

    /// Obeys the bytes, and gives its answers to any queries among them.
    pub fn feed(&mut self, bytes: &[u8]) -> String {
        if self.judges_images {
            self.feed_with_images(bytes);
        } else {
            self.parser.advance(&mut self.term, bytes);
        }
        self.requests.try_iter().filter_map(|request| self.answer(request)).collect()
    }

    fn answer(&self, request: Event) -> Option<String> {
        match request {
            Event::PtyWrite(reply) if reply.ends_with('c') => Some(self.introduction.map_or(reply, String::from)),
            Event::PtyWrite(reply) => Some(reply),
            Event::ColorRequest(index, reply) if index == NamedColor::Background as usize => {
                let [r, g, b] = self.own_background?;
                Some(reply(Rgb { r, g, b }))
            }
            _ => None,
        }
    }

    /// Changes its size, rewrapping what it holds.
    pub fn resize(&mut self, cols: u16, rows: u16) {
        // alacritty needs room for one wide character.
        self.term.resize(TermSize::new(cols.max(2).into(), rows.max(1).into()));
    }

    /// The characters from this row down. The scrollback's rows are negative.
    fn lines(&self, first_row: i32) -> String {
        let mut text = String::new();
        for row in first_row..self.term.screen_lines() as i32 {
            let cells = self.term.grid()[Line(row)].into_iter();
            let line: String =
                cells.filter(|cell| !cell.flags.contains(Flags::WIDE_CHAR_SPACER)).map(|cell| cell.c).collect();
            text += line.trim_end();
            text.push('\n');
        }
        text.trim_end().to_owned()
    }

    fn cell(&self, col: u16, row: u16) -> &RealCell {
        &self.term.grid()[Line(row.into())][Column(col.into())]
    }

    /// The background colour of a cell on the screen.
    pub fn background(&self, col: u16, row: u16) -> Color {
        color(self.cell(col, row).bg)
    }

    /// The colour of a cell's glyph.
    pub fn foreground(&self, col: u16, row: u16) -> Color {
        color(self.cell(col, row).fg)
    }

    /// A cell's character.
    pub fn glyph(&self, col: u16, row: u16) -> char {
        self.cell(col, row).c
    }

    /// How each cell of the screen looks, in reading order. Two ways to draw the same pixels give the same text.
    pub fn looks(&self) -> Vec<String> {
        let look = |(col, row)| {
            let ink = self.foreground(col, row);
            let paper = self.background(col, row);
            match self.glyph(col, row) {
                ' ' => format!("{paper} over {paper}"),
                '█' => format!("{ink} over {ink}"),
                '▀' => format!("{ink} over {paper}"),
                '▄' => format!("{paper} over {ink}"),
                glyph => format!("{glyph} in {ink} on {paper}"),
            }
        };
        let cols = self.term.columns() as u16;
        let rows = self.term.screen_lines() as u16;
        (0..rows).flat_map(|row| (0..cols).map(move |col| (col, row))).map(look).collect()
    }

    /// The lines in the scrollback and on the screen as they were printed, with those that wrapped joined again.
    pub fn printed_lines(&self) -> Vec<String> {
        let mut text = String::new();
        for row in -(self.term.history_size() as i32)..self.term.screen_lines() as i32 {
            let mut has_wrapped = false;
            for cell in &self.term.grid()[Line(row)] {
                if !cell.flags.intersects(Flags::WIDE_CHAR_SPACER | Flags::LEADING_WIDE_CHAR_SPACER) {
                    text.push(cell.c);
                }
                has_wrapped = cell.flags.contains(Flags::WRAPLINE);
            }
            if !has_wrapped {
                text.push('\n');
            }
        }
        text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect()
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

    /// Whether the whole window scrolls. To find out, it takes the cursor to the bottom.
    pub fn scrolls_whole(&mut self) -> bool {
        let rows = self.term.screen_lines();
        self.feed(format!("\x1b[H{}", "\n".repeat(rows)).as_bytes());
        self.term.grid().cursor.point.line == Line(rows as i32 - 1)
    }

    /// Whether a program has taken the whole screen.
    pub fn is_full_screen(&self) -> bool {
        self.term.mode().contains(TermMode::ALT_SCREEN)
    }

    /// Whether the kitty keyboard protocol is on.
    pub fn reports_releases(&self) -> bool {
        self.term.mode().contains(TermMode::REPORT_EVENT_TYPES)
    }

    /// The first cell that does not look as it does in `frame`.
    pub fn difference(&self, frame: &Frame) -> Option<String> {
        let size = frame.size();
        let places = (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| (col, row)));
        for ((col, row), cell) in places.zip(frame.cells()) {
            // The second half of a wide glyph has no look of its own.
            if cell.width() == 0 {
                continue;
            }
            let shown = Look::shown_by(self.cell(col, row));
            let wanted = Look::wanted_by(cell);
            if shown != wanted {
                return Some(format!("({col}, {row}) shows {shown:?}, not {wanted:?}"));
            }
        }
        None
    }
}

fn color(color: ansi::Color) -> Color {
    match color {
        ansi::Color::Spec(rgb) => Color::rgb(rgb.r, rgb.g, rgb.b),
        ansi::Color::Indexed(index) => Color::palette(index),
        ansi::Color::Named(name) => u8::try_from(name as usize).map_or(Color::DEFAULT, Color::palette),
    }
}

/// What a viewer sees of a cell.
#[derive(Debug, PartialEq)]
struct Look {
    text: String,
    fg: Color,
    bg: Color,
    style: Style,
}

impl Look {
    fn shown_by(cell: &RealCell) -> Self {
        let mut text = String::from(cell.c);
        text.extend(cell.zerowidth().unwrap_or_default());
        let mut style = Style::PLAIN;
        for (flag, meaning) in STYLES {
            if cell.flags.contains(flag) {
                style = style | meaning;
            }
        }
        Self { text, fg: color(cell.fg), bg: color(cell.bg), style }.normalized()
    }

    fn wanted_by(cell: Cell) -> Self {
        Self { text: cell.to_string(), fg: cell.fg(), bg: cell.bg(), style: cell.style() }.normalized()
    }

    /// One spelling for cells that look alike.
    fn normalized(self) -> Self {
        let Self { fg, bg, style, .. } = self;
        let marks_spaces = [Style::UNDERLINE, Style::REVERSE, Style::STRIKE].iter().any(|&mark| style.contains(mark));
        let can_flip = style == Style::PLAIN && fg != Color::DEFAULT && bg != Color::DEFAULT;
        match self.text.as_str() {
            " " if !marks_spaces => Self { fg: Color::DEFAULT, style: Style::PLAIN, ..self },
            "▄" if can_flip => Self { text: "▀".into(), fg: bg, bg: fg, style },
            _ => self,
        }
    }
}
