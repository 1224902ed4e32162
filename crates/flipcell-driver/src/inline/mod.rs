//! Drives a show in a few rows, beneath whatever else is printed.

mod backlog;
mod column;
mod dock;
mod images;
mod layout;
mod output;
mod place;
mod printer;
mod printing;
mod question;
mod rows;
mod text_tracker;

use flipcell_core::animation::instance::ShowInstance;
use flipcell_core::animation::{Show, Value};
use flipcell_core::error::Result;
use flipcell_core::frame::styled;
use flipcell_core::geom::Size;
use flipcell_core::scene::Stage;
use flipcell_core::sound::Cue;
use flipcell_core::time::{Time, millis};
use flipcell_game::{Session, TICK};

use super::pace::Pacer;
use super::picture::InlinePicture;
use super::pixel_fallback::PixelFallback;
use super::settings::{Motion, Settings};
use dock::Dock;
use layout::Captions;
pub(super) use layout::most_rows;
use output::PaintSchedule;
use place::Place;
use printer::Printer;
use question::Question;
use rows::CursorRows;

/// How long a banner is kept from the dock, in case it is about to be waited for, or to be finished.
const BEFORE_DOCKING: Time = millis(40);
/// How long a window must keep its size before a picture docks in it again. While it is being dragged, tmux tells of
/// a new size only four times a second, and a region that is set for the wrong height loses lines.
const AFTER_RESIZE: Time = millis(400);

/// Where an inline picture is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// Under the text, which it follows down the window. All text must pass through the driver.
    AtCursor,
    /// In the window's last rows, under a scrolling region. Anyone may print above it, unseen by the driver.
    Docked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum InlinePhase {
    Playing,
    /// The terminal is someone else's for now.
    Suspended,
    /// Nothing moves here.
    Still,
    Ended,
}

impl InlinePhase {
    fn is_moving(self) -> bool {
        matches!(self, Self::Playing | Self::Suspended)
    }
}

/// When a picture is in the dock.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Docking {
    Never,
    Always,
    /// For a banner, which ends by itself and has no character that could be sent an event.
    UnlessAwaited,
}

/// A show in a few rows of a terminal, without I/O. See the [module](super) for what a host does.
///
/// By default it is at the cursor, and whatever else is meant for the terminal goes through
/// [`print`](InlineDriver::print). A host that cannot promise that makes it [docked](InlineDriver::docked). Where there
/// can be no [motion](super::Motion) it gives one still and at the end its last message, and off a terminal it adds
/// nothing.
#[derive(Debug)]
pub struct InlineDriver {
    session: Session<ShowInstance>,
    /// The show's own.
    stage: Stage,
    settings: Settings,
    window: Size,
    captions: Captions,
    phase: InlinePhase,
    docking: Docking,
    hides_cursor: bool,
    /// The last event that its characters took was `success` or `failure`.
    has_outcome: bool,
    printer: Printer,
    question: Question,
    /// The last frame, which goes straight back when text has pushed it aside.
    picture: Option<InlinePicture>,
    pixel_fallback: PixelFallback,
    pacer: Pacer,
    schedule: PaintSchedule,
}

impl InlineDriver {
    /// Plays a show, a sheet or a character, in a window of this size.
    pub fn new(show: impl Into<Show>, settings: &Settings, window: impl Into<Size>) -> Self {
        let show = show.into();
        let stage = show.stage();
        let window = settings.window(window.into());
        let mut printer = Printer::new(Place::AtCursor(CursorRows::new(settings, window, true)));
        if settings.is_terminal() && !settings.animates() {
            settings.encode_still(&show, window, layout::most_rows(stage, settings, window), &mut printer.pending);
        }
        let mut session = Session::from(ShowInstance::new(show.with_stage(settings.at_cursor(stage))));
        session.game_mut().set_muted(settings.chosen_sound != Some(true));
        session.set_shades(settings.shades());
        Self {
            session,
            stage,
            settings: settings.clone(),
            window,
            captions: Captions::default(),
            docking: Docking::Never,
            hides_cursor: true,
            has_outcome: false,
            printer,
            phase: if settings.animates() { InlinePhase::Playing } else { InlinePhase::Still },
            question: Question::default(),
            picture: None,
            pixel_fallback: PixelFallback::default(),
            pacer: Pacer::blind(settings.is_remote),
            schedule: PaintSchedule::default(),
        }
    }

    /// Plays a show in the window's last rows, under a scrolling region. Others may then print without telling it.
    ///
    /// The host must write each output at one go, so that nobody's text lands in the middle of it. In a terminal that
    /// would drop the lines that scroll out of a region, it gives a still.
    pub fn docked(show: impl Into<Show>, settings: &Settings, window: impl Into<Size>) -> Self {
        let show = show.into();
        let docking = if is_banner(&show) { Docking::UnlessAwaited } else { Docking::Always };
        let can_move = settings.can_dock() || docking == Docking::UnlessAwaited;
        let settings = if can_move { settings.clone() } else { settings.clone().with_motion(Motion::Off) };
        let mut driver = Self { docking, ..Self::new(show, &settings, window) };
        driver.dock(Time::ZERO);
        driver
    }

    fn dock(&mut self, now: Time) {
        self.move_to(Place::Docked(Dock::new(&self.settings, self.window)));
        if self.docking == Docking::UnlessAwaited {
            self.schedule.stay_away_until(now + BEFORE_DOCKING);
        }
    }

    fn move_to(&mut self, place: Place) {
        self.printer.move_to(place);
        self.schedule.invalidate();
    }

    /// Where it is being drawn.
    pub fn placement(&self) -> Placement {
        match self.printer.place {
            Place::AtCursor(_) => Placement::AtCursor,
            Place::Docked(_) => Placement::Docked,
        }
    }

    /// Says that the program does nothing but wait for the show, until [`end_wait`](InlineDriver::end_wait).
    ///
    /// A banner that has not been docked yet then plays at the cursor, which is where it will be left. One that loops
    /// ends with the pass that is under way, on its still.
    pub fn begin_wait(&mut self) {
        if self.is_moving() {
            let time = self.session.time();
            self.session.game_mut().end_after_pass(time);
        }
        let is_unseen = self.picture.is_none() && self.printer.place.text_state().is_line_empty();
        if self.docking == Docking::UnlessAwaited && self.placement() == Placement::Docked && is_unseen {
            self.move_to(Place::AtCursor(CursorRows::new(&self.settings, self.window, self.hides_cursor)));
            self.schedule.stay_away_until(Time::ZERO);
        }
    }

    /// Says that the program goes on. It may print once the next output has been written.
    pub fn end_wait(&mut self, now: Time) {
        if self.docking != Docking::Never && self.placement() == Placement::AtCursor {
            self.dock(now);
        }
    }

    /// The rows that a picture on this stage has, unless words need them.
    #[doc(hidden)]
    pub fn usual_rows(stage: Stage, settings: &Settings, window: Size) -> u16 {
        layout::most_rows(stage, settings, window).unwrap_or(u16::MAX).min(window.rows - 1)
    }

    /// Whether it is drawing, or will again. If not, its host has no need to touch the terminal's modes or signals.
    pub fn is_moving(&self) -> bool {
        self.phase.is_moving()
    }

    /// Whether tmux's [answer](Settings::with_tmux) would matter to this show, so that its host should get that first.
    pub fn wonders_about_tmux(&self) -> bool {
        self.settings.is_in_tmux() && self.phase == InlinePhase::Playing && self.layout().choice.wants_pixels
    }

    /// With `true`, the cursor is never hidden: for a host that could not show it again if it were killed.
    #[must_use]
    pub fn with_cursor(mut self, is_shown: bool) -> Self {
        self.hides_cursor = !is_shown;
        if let Place::AtCursor(rows) = &mut self.printer.place {
            rows.hides_cursor = !is_shown;
        }
        self
    }

    /// With `true`, it gives the show's [cues](InlineDriver::take_cues) if the settings have sound. Otherwise it does so
    /// only if they have been told to.
    #[must_use]
    pub fn with_sound(mut self, wants_sound: bool) -> Self {
        let is_heard = self.settings.chosen_sound.unwrap_or(wants_sound && self.settings.has_sound());
        self.session.game_mut().set_muted(!is_heard);
        self
    }

    /// The sounds that the show has asked for since the last call, for a host's [`Mixer`](flipcell_core::sound::Mixer).
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.session.take_cues()
    }

    /// Sends an event to the show's characters. Returns false if none knows it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        let is_known = self.change(now, |instance, time| instance.send(event, time));
        if is_known {
            self.has_outcome = matches!(event, "success" | "failure");
        }
        is_known
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// If the show has no such variable, or the value is not of its kind.
    pub fn set(&mut self, name: &str, value: impl Into<Value>, now: Time) -> Result<()> {
        self.change(now, |instance, time| instance.set(name, value.into(), time))
    }

    /// Stops the show's own timeline at its [still](Show::still).
    pub fn skip(&mut self, now: Time) {
        self.change(now, |instance, _| instance.skip());
    }

    /// Shows text beside the picture. It may have several lines and colours; other escape sequences are dropped.
    pub fn set_message(&mut self, message: impl Into<String>) {
        self.captions.message = styled::lines(&message.into());
        self.schedule.invalidate();
    }

    /// Shows lines of the host's own under the picture, written as a [message](InlineDriver::set_message) is.
    pub fn set_footer(&mut self, lines: impl Into<String>) {
        self.captions.footer = styled::lines(&lines.into());
        self.schedule.invalidate();
    }

    /// Takes the window's size, if that has changed.
    pub fn resize(&mut self, window: impl Into<Size>, now: Time) {
        let window = self.settings.window(window.into());
        if window != self.window {
            self.window = window;
            let frame = self.picture.take().map(|picture| picture.frame);
            let is_text_flowing = self.printer.is_text_flowing(now);
            self.printer.place.resize(window, frame.as_ref(), is_text_flowing, &mut self.printer.pending);
            if self.placement() == Placement::Docked {
                self.schedule.stay_away_until(now + AFTER_RESIZE);
            }
            self.schedule.invalidate();
        }
    }

    /// Takes a cell's size in pixels, as [`Settings::with_cell_size`] does. It changes with the font.
    pub fn set_cell_size(&mut self, width: u16, height: u16) {
        if self.settings.set_cell_size(width, height) {
            self.schedule.invalidate();
        }
    }

    /// When the show will have ended, and each character's current clip played through. For a loop that is `now`, unless
    /// it is being [waited for](InlineDriver::begin_wait).
    pub fn settles(&mut self, now: Time) -> Time {
        if !self.is_moving() {
            return now;
        }
        let time = self.catch_up(now);
        self.session.game().settles(time, TICK)
    }

    /// Stops drawing, because the host has written the [undo](InlineDriver::undo) or is in the background.
    pub fn suspend(&mut self) {
        if self.phase == InlinePhase::Playing {
            self.phase = InlinePhase::Suspended;
            self.printer.place.forget();
            // The undo has printed it.
            self.printer.backlog.take();
        }
    }

    /// Draws again, on a fresh line, if it was suspended.
    pub fn resume(&mut self) {
        if self.phase == InlinePhase::Suspended {
            self.phase = InlinePhase::Playing;
            self.printer.place.forget();
            self.schedule.invalidate();
        }
    }

    /// Stops. The next output leaves the picture as it is at `now`, with the cursor below it. An effect on the
    /// [whole show](Show::with_effect) that has yet to end is skipped.
    pub fn finish(&mut self, now: Time) {
        self.printer.force_backlog(self.phase);
        match self.phase {
            InlinePhase::Playing | InlinePhase::Suspended => {
                self.change(now, |instance, time| instance.finish(time, TICK));
                let picture = self.compose(&self.layout());
                self.printer.place.leave_behind(&picture, &mut self.printer.pending);
            }
            InlinePhase::Still if self.settings.is_terminal() => {
                if self.has_outcome {
                    self.print_settled_still();
                }
                // No words have shown, and the last ones are usually the outcome.
                self.settings
                    .encoder()
                    .encode_printed(&self.captions.alone(self.window.cols), &mut self.printer.pending);
            }
            InlinePhase::Still | InlinePhase::Ended => {}
        }
        self.clear();
    }

    /// Prints what its events have led to.
    fn print_settled_still(&mut self) {
        let instance = self.session.game();
        let settled = instance.position(instance.settles(self.session.time(), TICK));
        let show = instance.show().clone().with_stage(self.stage).with_still(settled);
        let most_rows = layout::most_rows(self.stage, &self.settings, self.window);
        self.settings.encode_still(&show, self.window, most_rows, &mut self.printer.pending);
    }

    /// Stops. The next output erases the picture.
    pub fn clear(&mut self) {
        self.printer.force_backlog(self.phase);
        self.printer.place.leave(&mut self.printer.pending);
        self.phase = InlinePhase::Ended;
        self.schedule.invalidate();
    }

    fn change<T>(&mut self, now: Time, change: impl FnOnce(&mut ShowInstance, Time) -> T) -> T {
        let time = self.catch_up(now);
        self.schedule.invalidate();
        change(self.session.game_mut(), time)
    }

    /// Brings the show up to `now`, if it moves, and gives its time.
    fn catch_up(&mut self, now: Time) -> Time {
        if self.is_moving() {
            self.session.run_until(now);
        }
        self.session.time()
    }
}

fn is_banner(show: &Show) -> bool {
    !show.awaits_events() && show.events().is_empty() && !show.animation().is_endless()
}
