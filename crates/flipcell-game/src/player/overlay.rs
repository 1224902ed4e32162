//! What a player draws over the show: help, the status line, the timeline and notices.

use flipcell_core::animation::Animator;
use flipcell_core::color::Color;
use flipcell_core::geom::{Size, cell};
use flipcell_core::scene::{Scene, group, text};
use flipcell_core::time::Time;

use super::Player;
use crate::View;

const INK: Color = Color::hex(0xe8e6f0);
const PANEL: Color = Color::hex(0x26233a);
const ACCENT: Color = Color::hex(0xffcc33);
const TRACK: Color = Color::hex(0x6e6a86);
const ALARM: Color = Color::hex(0x7a1f2b);

const HELP: &str = "\
Space        pause
Left Right   seek, or step when paused
Up Down      step, or scroll tall art
Home         back to the start
r            reverse
+ -          faster, slower
Tab          next clip
?            hide these keys
q Esc        quit";

const CHARACTER_HELP: &str = "\
Space        pause
+ -          faster, slower
Tab          next clip
q Esc        quit";

/// Puts the name of an event in the same column as the descriptions above.
const HELP_GAP: &str = "            ";

impl Player {
    pub(super) fn overlay(&self, view: &View) -> Scene {
        let Size { cols, rows } = view.size();
        let last_row = cell(0, rows.saturating_sub(1));
        let status = self.shows_status(view.time()).then(|| self.status(cols, view.time()).at(last_row));
        let notice = self.notice.as_ref().map(|notice| band(&wrapped(notice, cols), cols, ALARM));
        let help = self.shows_help.then(|| self.help(view.size()));
        group([status, notice, help])
    }

    /// The list of keys, in the middle of the window.
    fn help(&self, window: Size) -> Scene {
        let events = self.event_keys(HELP_GAP);
        let help = if events.is_empty() { HELP.into() } else { format!("{}\n{CHARACTER_HELP}", events.join("\n")) };
        let panel = Scene::from(text(help).padded(2, 1).color(INK).background(PANEL));
        let margin = (window.units() - panel.bounds().size()) / 2.0;
        panel.at((margin.x.max(0.0), margin.y.max(0.0)))
    }

    /// Each of a character's events, after its key.
    fn event_keys(&self, gap: &str) -> Vec<String> {
        self.keyed_events().map(|(key, event)| format!("{key}{gap}{event}")).collect()
    }

    fn status(&self, cols: u16, now: Time) -> Scene {
        match &self.instance.character_animator(now) {
            Some(animator) => band(&self.character_status(animator, cols, now), cols, PANEL),
            None => self.timeline(cols, now),
        }
    }

    /// A character's state and keys, spaced as widely as there is room for.
    fn character_status(&self, animator: &Animator, cols: u16, now: Time) -> String {
        let state = animator.state(self.instance.position(now));
        let events = self.event_keys(" ");
        let line = |gap: &str| format!("[{state}]{gap}{}", events.join(gap));
        for gap in ["  ", " "] {
            let line = line(gap);
            if text(&line).width() as usize <= usize::from(cols) {
                return line;
            }
        }
        format!("? lists the keys  {}", line(" "))
    }

    /// A label, and then a bar that takes the rest of the row but for one column.
    fn timeline(&self, cols: u16, now: Time) -> Scene {
        let position = self.instance.position_in_pass(now);
        let label = self.timeline_label(position);
        let start = text(&label).width() as usize;
        let length = usize::from(cols).saturating_sub(start + 1);
        let done = (position.share_of(self.instance.animation().duration()) * length as f64).round() as usize;
        let bar = |glyph: &str, count: usize, color: Color| {
            text(glyph.repeat(count)).color(color).background(PANEL).at(cell(start as u32, 0))
        };
        group([band(&label, cols, PANEL), bar("─", length, TRACK), bar("━", done, ACCENT)])
    }

    fn timeline_label(&self, position: Time) -> String {
        let name = self.show().clip_name().map_or(String::new(), |name| format!("{name}  "));
        let motion = if self.instance.playhead.paused {
            "paused"
        } else if self.instance.playhead.backwards {
            "reverse"
        } else {
            "playing"
        };
        let at = position.as_secs();
        let whole = self.instance.animation().duration().as_secs();
        // Two decimals at most, without the trailing zeros that a format would add.
        let speed = (self.instance.playhead.speed * 100.0).round() / 100.0;
        format!(" {name}{motion}  {at:.2}/{whole:.2}s  {speed}x  ")
    }
}

/// Lines on a background that reaches across the window.
fn band(lines: &str, cols: u16, background: Color) -> Scene {
    let blank_line = " ".repeat(cols.into()) + "\n";
    let strip = blank_line.repeat(lines.lines().count());
    let styled = |lines: &str| text(lines).color(INK).background(background);
    group([styled(&strip), styled(lines)])
}

/// Breaks each line after every `cols` characters, and leaves out those that are empty.
fn wrapped(lines: &str, cols: u16) -> String {
    let mut wrapped = String::new();
    for line in lines.lines() {
        let letters: Vec<char> = line.chars().collect();
        for piece in letters.chunks(cols.max(1).into()) {
            wrapped.extend(piece);
            wrapped.push('\n');
        }
    }
    wrapped
}
