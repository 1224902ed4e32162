//! Works out the cursor's column without asking the terminal.
//!
//! Only one thing hangs on it. After a glyph in the last column, the cursor waits there to wrap, and any movement
//! makes it forget that, so that the next glyph replaces the last. Before leaving the cursor's line, we must know.

/// More guesses than this would leave few columns that are surely safe.
const MOST_GUESSES: usize = 6;

/// Whether the cursor is waiting to wrap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edge {
    No,
    Yes,
    Maybe,
}

/// Where the cursor is in one kind of terminal, after one course of events.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PossibleCursor {
    /// It equals the width while the cursor waits to wrap.
    col: u32,
    /// The cells of the same line on earlier rows.
    before: u32,
    /// The terminal wraps its lines again when its width changes, as most do and xterm does not.
    rewraps: bool,
}

const LINE_START: [PossibleCursor; 2] =
    [PossibleCursor { col: 0, before: 0, rewraps: true }, PossibleCursor { col: 0, before: 0, rewraps: false }];

#[derive(Debug)]
pub(super) struct Column {
    width: u32,
    /// There is always at least one.
    guesses: Vec<PossibleCursor>,
    /// How many columns every guess may be out by, since terminals disagree about some glyphs.
    slack: u32,
    /// How often the line has wrapped with a wide glyph in it. Each may leave a gap, which moves when it rewraps.
    wide_wraps: u32,
    has_wide: bool,
}

impl Column {
    pub fn new(width: u16) -> Self {
        Self { width: width.into(), guesses: LINE_START.into(), slack: 0, wide_wraps: 0, has_wide: false }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    /// The likeliest.
    pub fn get(&self) -> u32 {
        self.guesses[0].col
    }

    pub fn start_line(&mut self) {
        self.guesses.clear();
        self.guesses.extend(LINE_START);
        self.slack = 0;
        self.wide_wraps = 0;
        self.has_wide = false;
    }

    /// Passes a glyph that is so many cells wide, and says whether that may have wrapped.
    pub fn advance(&mut self, cells: u32) -> bool {
        let mut has_wrapped = self.slack > 0 && self.edge() != Edge::No;
        for guess in &mut self.guesses {
            if guess.col + cells > self.width {
                guess.before = guess.before.saturating_add(guess.col);
                guess.col = 0;
                has_wrapped = true;
            }
            guess.col = (guess.col + cells).min(self.width);
        }
        self.has_wide |= cells > 1;
        self.wide_wraps += u32::from(has_wrapped && self.has_wide);
        has_wrapped
    }

    /// Moves within the row, which ends any wait to wrap.
    pub fn shift(&mut self, to: impl Fn(u32) -> u32) {
        let last = self.width - 1;
        for guess in &mut self.guesses {
            guess.col = to(guess.col.min(last)).min(last);
        }
    }

    pub fn set(&mut self, col: u32) {
        self.shift(|_| col);
        self.slack = 0;
    }

    pub fn doubt(&mut self, cells: u32) {
        self.slack = self.slack.saturating_add(cells);
    }

    /// The user may have pressed Enter, and had it echoed.
    pub fn allow_for_enter(&mut self) {
        if !self.guesses.contains(&LINE_START[0]) && self.guesses.len() < MOST_GUESSES {
            self.guesses.extend(LINE_START);
        }
    }

    pub fn resize(&mut self, width: u16) {
        self.width = width.into();
        self.doubt(self.wide_wraps);
        for guess in &mut self.guesses {
            if guess.rewraps {
                let length = guess.before.saturating_add(guess.col);
                guess.before = length.saturating_sub(1) / self.width * self.width;
                guess.col = length - guess.before;
            } else {
                guess.col = guess.col.min(self.width - 1);
            }
        }
    }

    pub fn edge(&self) -> Edge {
        let is_near = |guess: &PossibleCursor| {
            let may_not_have_wrapped = guess.before > 0 && (1..=self.slack).contains(&guess.col);
            self.width - guess.col <= self.slack || may_not_have_wrapped
        };
        if !self.guesses.iter().any(is_near) {
            Edge::No
        } else if self.slack == 0 && self.guesses.iter().all(is_near) {
            Edge::Yes
        } else {
            Edge::Maybe
        }
    }
}
