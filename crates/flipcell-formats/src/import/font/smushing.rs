//! Sets the letters of a FIGlet font side by side: apart, touching ("kerning"), or sharing a column ("smushing").

// The bits of a header's layout, from the FIGfont standard. The first six are the rules for smushing.
const EQUAL: i64 = 1;
const UNDERSCORE: i64 = 2;
const HIERARCHY: i64 = 4;
const OPPOSITE_PAIR: i64 = 8;
const BIG_X: i64 = 16;
const HARDBLANK: i64 = 32;
const KERNING: i64 = 64;
const SMUSHING: i64 = 128;
const ALL_RULES: i64 = KERNING - 1;

/// Under the rule of hierarchy, a character of a later class replaces one of an earlier.
const CLASSES: [&str; 6] = ["|", "/\\", "[]", "{}", "()", "<>"];

#[derive(Clone, Copy)]
pub struct Layout {
    /// It prints as a space, but is not passed over as one.
    hardblank: char,
    bits: i64,
    is_right_to_left: bool,
}

impl Layout {
    pub fn new(hardblank: char, old_layout: i64, full_layout: Option<i64>, is_right_to_left: bool) -> Self {
        let bits = full_layout.unwrap_or(match old_layout {
            ..0 => 0,
            0 => KERNING,
            // FIGlet itself drops the sixth rule here.
            rules => rules & (HARDBLANK - 1) | SMUSHING,
        });
        Self { hardblank, bits, is_right_to_left }
    }

    fn has(self, bit: i64) -> bool {
        self.bits & bit != 0
    }

    /// What two characters that are not spaces become in one cell, if they can share it.
    fn smushed(self, earlier: char, later: char) -> Option<char> {
        if !self.has(SMUSHING) {
            return None;
        }
        if !self.has(ALL_RULES) {
            return Some(if later == self.hardblank { earlier } else { later });
        }
        if earlier == self.hardblank || later == self.hardblank {
            return (self.has(HARDBLANK) && earlier == later).then_some(earlier);
        }
        let class = |character: char| CLASSES.iter().position(|class| class.contains(character));
        let left_and_right = if self.is_right_to_left { (later, earlier) } else { (earlier, later) };
        match left_and_right {
            (left, right) if self.has(EQUAL) && left == right => Some(left),
            ('_', other) | (other, '_') if self.has(UNDERSCORE) && class(other).is_some() => Some(other),
            (left, right) if self.has(HIERARCHY) && class(left)? != class(right)? => {
                Some(if class(left) > class(right) { left } else { right })
            }
            ('[', ']') | (']', '[') | ('{', '}') | ('}', '{') | ('(', ')') | (')', '(') if self.has(OPPOSITE_PAIR) => {
                Some('|')
            }
            ('/', '\\') if self.has(BIG_X) => Some('|'),
            ('\\', '/') if self.has(BIG_X) => Some('Y'),
            ('>', '<') if self.has(BIG_X) => Some('X'),
            _ => None,
        }
    }
}

/// A line of large letters. Its rows are in reading order, so that one way serves both directions.
pub struct Line {
    layout: Layout,
    /// They end with their last character that is not a space.
    rows: Vec<Vec<char>>,
    width: usize,
    last_letter_width: usize,
}

impl Line {
    pub fn new(layout: Layout, height: usize) -> Self {
        Self { layout, rows: vec![Vec::new(); height], width: 0, last_letter_width: 0 }
    }

    pub fn add(&mut self, letter: &[String]) {
        let width = letter.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let in_reading_order = |row: &String| {
            let mut row = Vec::from_iter(row.chars());
            row.resize(width, ' ');
            if self.layout.is_right_to_left {
                row.reverse();
            }
            row
        };
        let letter: Vec<Vec<char>> = letter.iter().map(in_reading_order).collect();
        let overlap = self.overlap(&letter, width);
        for (row, own) in self.rows.iter_mut().zip(&letter) {
            for (col, &later) in own.iter().enumerate().filter(|&(_, &later)| later != ' ') {
                let place = (self.width + col).saturating_sub(overlap);
                row.resize(row.len().max(place + 1), ' ');
                let earlier = row[place];
                row[place] = if earlier == ' ' { later } else { self.layout.smushed(earlier, later).unwrap_or(later) };
            }
        }
        self.width = self.width + width - overlap;
        self.last_letter_width = width;
    }

    /// How many columns a letter can move back.
    fn overlap(&self, letter: &[Vec<char>], width: usize) -> usize {
        if !self.layout.has(KERNING | SMUSHING) {
            return 0;
        }
        // A letter of one column would vanish.
        let may_smush = width > 1 && self.last_letter_width > 1;
        let room = |(row, own): (&Vec<char>, &Vec<char>)| {
            let indent = own.iter().take_while(|&&character| character == ' ').count();
            let meeting = row.last().zip(own.get(indent));
            let smushes =
                may_smush && meeting.is_some_and(|(&earlier, &later)| self.layout.smushed(earlier, later).is_some());
            self.width - row.len() + indent + usize::from(smushes)
        };
        self.rows.iter().zip(letter).map(room).fold(width, usize::min)
    }

    pub fn into_rows(self) -> Vec<String> {
        let Self { layout, rows, width, .. } = self;
        let finish = |mut row: Vec<char>| {
            row.resize(width, ' ');
            if layout.is_right_to_left {
                row.reverse();
            }
            row.into_iter().map(|character| if character == layout.hardblank { ' ' } else { character }).collect()
        };
        rows.into_iter().map(finish).collect()
    }
}
