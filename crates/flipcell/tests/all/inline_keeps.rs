//! Whatever is printed beside an inline picture, and whatever happens to the window, no line is lost or dirtied.

use flipcell::driver::InlineDriver;
use flipcell::prelude::*;
use flipcell_testkit::Emulator;
use proptest::prelude::*;

/// The picture and its captions are made of these, and the user's text is not.
const OURS: [char; 5] = ['#', '%', '@', '…', ' '];
const PICTURE_ROWS: usize = 3;
/// The picture, a space and the longest message.
const WIDEST: u16 = 26;

#[derive(Clone, Debug)]
enum Step {
    Print(String),
    Message(String),
    Footer(String),
    Wait(u64),
    /// The driver is told only after so many more steps, as happens when output and a resize cross.
    Resize {
        cols: u16,
        rows: u16,
        delay: usize,
    },
}

fn printing() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => "[a-z]{1,12}".prop_map(Step::Print),
        4 => "[a-z]{1,50}\n".prop_map(Step::Print),
        1 => "\x1b\\[3[1-6]m[a-z]{1,5}".prop_map(Step::Print),
        1 => "(@{1,9}\n?){0,2}".prop_map(Step::Message),
        1 => "(@{1,9}\n?){0,2}".prop_map(Step::Footer),
        3 => (0..300_u64).prop_map(Step::Wait),
    ]
}

/// These are kept from resizes, where the emulator can lose one even without a picture.
fn wide_letters() -> impl Strategy<Value = Step> {
    "[a漢]{1,12}".prop_map(Step::Print)
}

fn resizing(fewest_cols: u16, most_delay: usize) -> impl Strategy<Value = Step> {
    (fewest_cols..50, 3..16_u16, 0..=most_delay).prop_map(|(cols, rows, delay)| Step::Resize { cols, rows, delay })
}

struct Run {
    driver: InlineDriver,
    terminal: Emulator,
    /// The same text, on a terminal without a picture.
    plain: Emulator,
    now: Time,
    /// The size that the driver has yet to hear of, and the steps until it does.
    untold: Option<((u16, u16), usize)>,
}

impl Run {
    fn new() -> Self {
        let frames = ["#%#%#%#\n%%###%%\n#######", "%#%#%#%\n##%%%##\n%%%%%%%"]
            .map(|art| Sprite::from_text(art, Color::DEFAULT));
        let driver = InlineDriver::new(Sheet::new(frames), &crate::xterm(), (30, 12));
        let mut run = Self {
            driver,
            terminal: Emulator::new(30, 12),
            plain: Emulator::new(30, 12),
            now: Time::ZERO,
            untold: None,
        };
        let history = "old\r\n".repeat(20);
        run.terminal.feed(history.as_bytes());
        run.plain.feed(history.as_bytes());
        run.write();
        run
    }

    fn take(&mut self, step: &Step) {
        match step {
            Step::Print(text) => {
                self.driver.print(text.as_bytes());
                self.plain.feed(text.replace('\n', "\r\n").as_bytes());
            }
            Step::Message(text) => self.driver.set_message(text),
            Step::Footer(text) => self.driver.set_footer(text),
            Step::Wait(milliseconds) => self.now += millis(*milliseconds),
            &Step::Resize { cols, rows, delay } => {
                self.terminal.resize(cols, rows);
                self.plain.resize(cols, rows);
                self.untold = Some(((cols, rows), delay));
            }
        }
        match self.untold.take() {
            Some((size, 0)) => self.driver.resize(size, self.now),
            Some((size, delay)) => self.untold = Some((size, delay - 1)),
            None => {}
        }
        self.write();
    }

    fn write(&mut self) {
        let mut bytes = Vec::new();
        self.driver.output(self.now, &mut bytes);
        self.terminal.feed(String::from_utf8(bytes).unwrap().replace('\n', "\r\n").as_bytes());
    }

    /// The lines that are not wholly ours.
    fn users_lines(&self) -> Vec<String> {
        self.terminal.printed_lines().into_iter().filter(|line| !line.chars().all(|c| OURS.contains(&c))).collect()
    }
}

fn letters(lines: &[String]) -> String {
    lines.concat().replace(' ', "")
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn in_a_steady_window_the_text_is_exact_with_one_picture_beneath(steps in prop::collection::vec(prop_oneof![4 => printing(), 1 => wide_letters()], 1..60)) {
        let mut run = Run::new();
        for step in &steps {
            run.take(step);
            let text = run.plain.printed_lines();
            let all = run.terminal.printed_lines();
            prop_assert_eq!(&all[..text.len()], &text[..]);
            let picture_rows = all[text.len()..].iter().filter(|line| line.starts_with(['#', '%'])).count();
            prop_assert_eq!(picture_rows, PICTURE_ROWS, "{:#?}", all);
        }
        run.driver.clear();
        run.write();
        prop_assert_eq!(run.terminal.printed_lines(), run.plain.printed_lines());
    }

    #[test]
    fn resizing_leaves_every_line_intact(
        steps in prop::collection::vec(prop_oneof![5 => printing(), 1 => resizing(WIDEST, 0)], 1..60),
    ) {
        let mut run = Run::new();
        for step in &steps {
            // Where a line comes to fit exactly, the emulator's cursor can go either way, and break it.
            let last_line = run.plain.printed_lines().pop().unwrap();
            if matches!(*step, Step::Resize { cols, .. } if last_line.len().is_multiple_of(cols.into())) {
                continue;
            }
            run.take(step);
            prop_assert_eq!(run.users_lines(), run.plain.printed_lines());
        }
        run.driver.finish(run.now);
        run.write();
        prop_assert_eq!(run.users_lines(), run.plain.printed_lines());
    }

    #[test]
    fn a_window_narrower_than_the_picture_keeps_every_letter(
        steps in prop::collection::vec(prop_oneof![3 => printing(), 1 => resizing(4, 0)], 1..60),
    ) {
        let mut run = Run::new();
        for step in &steps {
            run.take(step);
            prop_assert_eq!(letters(&run.users_lines()), letters(&run.plain.printed_lines()));
        }
    }

    #[test]
    fn whole_lines_survive_a_resize_that_is_reported_late(
        steps in prop::collection::vec(prop_oneof![5 => printing(), 1 => resizing(WIDEST, 3)], 1..60),
    ) {
        let mut run = Run::new();
        for step in steps {
            match step {
                Step::Print(text) if !text.ends_with('\n') => run.take(&Step::Print(text + "\n")),
                _ => run.take(&step),
            }
            prop_assert_eq!(run.users_lines(), run.plain.printed_lines());
        }
    }
}
