//! What a player draws over the show: help, the status line, the timeline and notices.

use super::Player;
use crate::color::Color;
use crate::game::View;
use crate::geom::{Size, cell};
use crate::scene::{Scene, group, text};

const INK: Color = Color::hex(0xe8e6f0);
const PANEL: Color = Color::hex(0x26233a);
const ACCENT: Color = Color::hex(0xffcc33);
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

/// Lines on a background that reaches across the window.
fn band(lines: &str, cols: u16, background: Color) -> Scene {
    let strip = format!("{}\n", " ".repeat(cols.into())).repeat(lines.lines().count());
    group([strip.as_str(), lines].map(|lines| text(lines).color(INK).background(background)))
}

impl Player {
    pub(super) fn overlay(&self, view: &View) -> Scene {
        let Size { cols, rows } = view.size();
        let help = self.shows_help.then(|| {
            let keys = self.event_keys("            ");
            let help = if keys.is_empty() { HELP.into() } else { format!("{}\n{CHARACTER_HELP}", keys.join("\n")) };
            let panel = Scene::from(text(help).padded(2, 1).color(INK).background(PANEL));
            let spare = (view.size().units() - panel.bounds().size()) / 2.0;
            panel.at((spare.x.max(0.0), spare.y.max(0.0)))
        });
        let notice = self.notice.as_ref().map(|notice| band(&wrapped(notice, cols), cols, ALARM));
        let status = self.shows_status(view.time()).then(|| self.status(view).at(cell(0, rows.saturating_sub(1))));
        group([status, notice, help])
    }

    /// Each of a character's events, after its key.
    fn event_keys(&self, gap: &str) -> Vec<String> {
        self.keyed_events().map(|(key, event)| format!("{key}{gap}{event}")).collect()
    }

    fn status(&self, view: &View) -> Scene {
        let (cols, head) = (usize::from(view.size().cols), &self.head);
        let position = head.position(view.time(), &self.animation);
        if let Some(animator) = &self.animator {
            let line = |gap: &str| format!("[{}]{gap}{}", animator.state(position), self.event_keys(" ").join(gap));
            let fitting = [line("  "), line(" ")].into_iter().find(|line| text(line).width() as usize <= cols);
            return band(&fitting.unwrap_or(format!("? lists the keys  {}", line(" "))), view.size().cols, PANEL);
        }
        let duration = self.animation.duration();
        let position = if self.animation.is_endless() { position % duration } else { position.min(duration) };
        let motion = if head.paused {
            "paused"
        } else if head.backwards {
            "reverse"
        } else {
            "playing"
        };
        let name = self.show.clip_name().map_or(String::new(), |name| format!("{name}  "));
        let (at, whole) = (position.as_secs(), duration.as_secs());
        let label = format!(" {name}{motion}  {at:.2}/{whole:.2}s  {}x  ", (head.speed * 100.0).round() / 100.0);

        let start = text(&label).width() as usize;
        let length = cols.saturating_sub(start + 1);
        let done = (position.share_of(duration) * length as f64).round() as usize;
        let bar = |glyph: &str, count: usize, color: Color| {
            text(glyph.repeat(count)).color(color).background(PANEL).at(cell(start as u32, 0))
        };
        group([band(&label, view.size().cols, PANEL), bar("─", length, Color::hex(0x6e6a86)), bar("━", done, ACCENT)])
    }
}

fn wrapped(lines: &str, cols: u16) -> String {
    let letters = lines.lines().map(|line| line.chars().collect::<Vec<char>>());
    letters
        .flat_map(|line| {
            line.chunks(cols.max(1).into()).map(|piece| String::from_iter(piece) + "\n").collect::<Vec<_>>()
        })
        .collect()
}
