//! What a player draws over the show: help, the status line, the timeline and notices.

use super::Player;
use crate::game::View;
use crate::{Color, Scene, Size, cell, group, text};

const INK: Color = Color::hex(0xe8e6f0);
const PANEL: Color = Color::hex(0x26233a);
const ACCENT: Color = Color::hex(0xffcc33);
const ALARM: Color = Color::hex(0x7a1f2b);

const HELP: &str = "
  Space        pause
  Left Right   seek, or step when paused
  Up Down      step, or scroll tall art
  Home         back to the start
  r            reverse
  + -          faster, slower
  Tab          next clip
  ?            hide these keys
  q Esc        quit

";

/// Lines padded into a solid box.
fn panel(lines: &str, least_width: usize, background: Color) -> (Scene, usize) {
    let width_of = |line: &str| text(line).width() as usize;
    let width = lines.lines().map(|line| width_of(line) + 2).max().unwrap_or(0).max(least_width);
    let padded: Vec<String> =
        lines.lines().map(|line| format!("{line}{}", " ".repeat(width - width_of(line)))).collect();
    (text(padded.join("\n")).color(INK).background(background).into(), width)
}

impl Player {
    pub(super) fn overlay(&self, view: &View) -> Scene {
        let Size { cols, rows } = view.size();
        let help = self.shows_help.then(|| {
            let (panel, width) = panel(HELP, 0, PANEL);
            panel.at(cell(cols.saturating_sub(width as u16) / 2, rows.saturating_sub(HELP.lines().count() as u16) / 2))
        });
        let notice = self.notice.as_ref().map(|notice| panel(notice, cols.into(), ALARM).0);
        let status = self.shows_status(view.time()).then(|| self.status(view).at(cell(0, rows.saturating_sub(1))));
        group([status, notice, help])
    }

    fn status(&self, view: &View) -> Scene {
        let (cols, head) = (usize::from(view.size().cols), &self.head);
        let position = head.position(view.time(), &self.animation);
        if let Some(animator) = &self.animator {
            let events = animator.character().events();
            let keys: Vec<String> =
                super::EVENT_KEYS.chars().zip(events).map(|(key, event)| format!("{key} {event}")).collect();
            return panel(&format!(" [{}]  {}", animator.state(position), keys.join("  ")), cols, PANEL).0;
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
        group([panel(&label, cols, PANEL).0, bar("─", length, Color::hex(0x6e6a86)), bar("━", done, ACCENT)])
    }
}
