//! Drives a show inside someone else's layout.

use flipcell_core::animation::instance::ShowInstance;
use flipcell_core::animation::snapshot::Snapshot;
use flipcell_core::animation::{Show, Value};
use flipcell_core::color::{ColorDepth, Theme};
use flipcell_core::error::Result;
use flipcell_core::frame::Mode;
use flipcell_core::geom::Size;
use flipcell_core::scene::Stage;
use flipcell_core::time::Time;
use flipcell_game::{Event, Session, TICK};

use super::inline::most_rows;
use super::settings::{Motion, Settings};

/// A show that another library lays out and prints, such as ratatui, Ink, Rich or Textual.
///
/// The host asks for [`lines`](WidgetDriver::lines) after each change, and at each
/// [`next_wake`](WidgetDriver::next_wake). Without [motion](Motion) it shows its still, and then what each event
/// and variable leads to.
///
/// ```
/// use flipcell::driver::{Settings, WidgetDriver};
/// use flipcell::{Time, import::Importer, secs};
///
/// let settings = Settings::new([("NO_COLOR", "1")]).with_rows(1);
/// let mut pet = WidgetDriver::new(Importer::new().open_show("pet:cat")?, &settings);
/// pet.send("success", Time::ZERO);
/// assert_eq!(pet.lines(80, secs(5.0)), ["(=^w^=)*"]);
/// assert_eq!(pet.next_wake(), None);
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Debug)]
pub struct WidgetDriver {
    session: Session<ShowInstance>,
    /// The show's own.
    stage: Stage,
    /// Its moment, once that has been needed.
    still: Option<Time>,
    settings: Settings,
    /// The host's time when it last called.
    clock: Time,
}

impl WidgetDriver {
    /// Plays a show, a sheet or a character.
    pub fn new(show: impl Into<Show>, settings: &Settings) -> Self {
        let show = show.into();
        let stage = show.stage();
        let mut session = Session::from(ShowInstance::new(show.with_stage(settings.at_cursor(stage))));
        session.game_mut().set_muted(true);
        session.set_shades(settings.shades());
        Self { session, stage, still: None, settings: settings.clone(), clock: Time::ZERO }
    }

    /// Sends an event to the show's characters. Returns false if none knows it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        self.change(now, |instance, time| instance.send(event, time))
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// If the show has no such variable, or the value is not of its kind.
    pub fn set(&mut self, name: &str, value: impl Into<Value>, now: Time) -> Result<()> {
        self.change(now, |instance, time| instance.set(name, value.into(), time))
    }

    /// Changes the theme.
    pub fn set_theme(&mut self, theme: Theme) {
        self.session.set_theme(theme);
    }

    /// Changes the colour depth of its lines.
    pub fn set_color(&mut self, color: ColorDepth) {
        self.settings = self.settings.clone().with_color(color);
    }

    /// Has its lines hold only ASCII from now on, for a stream that can take nothing else.
    #[doc(hidden)]
    pub fn keep_to_ascii(&mut self) {
        self.settings = self.settings.clone().without_unicode();
        self.session.set_mode(Mode::Ascii);
    }

    /// Changes the motion.
    pub fn set_motion(&mut self, motion: Motion, now: Time) {
        self.catch_up(now);
        self.settings = self.settings.clone().with_motion(motion);
    }

    /// Its picture as lines of coloured text, sized as an inline one is, in at most so many columns.
    pub fn lines(&mut self, most_cols: u16, now: Time) -> Vec<String> {
        let window = self.settings.window(Size::new(most_cols, 0));
        let room = Size::new(window.cols, most_rows(self.stage, &self.settings, window).unwrap_or(u16::MAX));
        let medium = self.settings.medium_of_cells(super::terminal_replies::Claims::default());
        self.resize(self.session.game().viewport(room, medium).visible_size(), now);
        self.settings.encoder().lines(self.session.frame_on(medium))
    }

    /// The cells that it last took. Lines end with their last glyph, and so may be shorter.
    pub fn size(&self) -> Size {
        self.session.size()
    }

    /// When the picture may next change by itself.
    pub fn next_wake(&self) -> Option<Time> {
        let wake = self.session.next_wake().filter(|_| self.settings.animates())?;
        Some(self.clock + (wake - self.session.time()).max(self.settings.motion().frame_gap()))
    }

    /// Its show as it is at `now`, with how far into that it is, for a host that draws cells of its own.
    #[doc(hidden)]
    pub fn show_at(&mut self, now: Time) -> (Show, Time) {
        let time = self.catch_up(now);
        let instance = self.session.game();
        let show = instance.show().clone();
        (if self.settings.animates() { show } else { show.for_still() }, instance.position(time))
    }

    /// The theme, if that is known.
    #[doc(hidden)]
    pub fn known_theme(&self) -> Option<Theme> {
        let shades = self.session.shades();
        (!shades.is_guess).then_some(shades.theme)
    }

    /// Where it has got to.
    #[doc(hidden)]
    pub fn snapshot(&mut self, now: Time) -> Snapshot {
        let time = self.catch_up(now);
        self.session.game().snapshot(time)
    }

    /// Goes on from where another had got to.
    #[doc(hidden)]
    pub fn restore(&mut self, snapshot: &Snapshot, now: Time) {
        // Without motion, only its characters move on, and the rest keeps to its still.
        let keeps_still = !self.settings.animates() && self.session.game().show().events().is_empty();
        if !keeps_still {
            self.change(now, |instance, time| instance.restore(snapshot, time));
        }
    }

    /// The show's stage, as it is shown among other content.
    #[doc(hidden)]
    pub fn stage(&self) -> Stage {
        self.settings.at_cursor(self.stage)
    }

    /// Its session at `now`, in a window of this size, for a host that draws something other than lines.
    #[doc(hidden)]
    pub fn session_at(&mut self, size: Size, now: Time) -> &mut Session<ShowInstance> {
        self.resize(size, now);
        &mut self.session
    }

    fn resize(&mut self, size: Size, now: Time) {
        if self.session.size() != size {
            self.session.push(Event::Resize(size));
        }
        self.catch_up(now);
    }

    /// Brings the show up to `now` if it moves, and at least to its still if it does not. Gives its time.
    fn catch_up(&mut self, now: Time) -> Time {
        let passed = now - self.clock;
        self.clock += passed;
        let is_still = !self.settings.animates();
        self.session.game_mut().set_still(is_still);
        let until = if is_still {
            *self.still.get_or_insert_with(|| self.session.game().show().still())
        } else {
            self.session.time() + passed
        };
        self.session.run_until(until);
        self.session.time()
    }

    fn change<T>(&mut self, now: Time, change: impl FnOnce(&mut ShowInstance, Time) -> T) -> T {
        let time = self.catch_up(now);
        let result = change(self.session.game_mut(), time);
        if !self.settings.animates() {
            self.session.run_until(self.session.game().settles(time, TICK));
        }
        result
    }
}
