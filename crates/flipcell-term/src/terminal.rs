//! This process's terminal: its settings, and the ways to play on it.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::Receiver;

use flipcell_core::animation::Show;
use flipcell_core::color::{ColorDepth, Theme};
use flipcell_core::error::Result;
use flipcell_core::frame::{Frame, Mode};
use flipcell_core::geom::Size;
use flipcell_core::scene::{Graphics, Scene, Stage};
use flipcell_core::time::{Time, millis};
use flipcell_driver::{DisplayOptions, Motion, Report, ScreenDriver, Settings};
use flipcell_game::{Game, Player, Session, Tick, View};

use super::sys::{self, Stream};
use super::{fullscreen, tmux};

/// How long a probe listens for answers.
const PROBE_LASTS: Time = millis(400);

/// The terminal that this process writes to, with the [`Settings`] that its environment gives.
#[derive(Clone, Debug)]
#[must_use]
pub struct Terminal {
    pub(super) stream: Stream,
    pub(super) settings: Settings,
    said_cell_size: Option<(u16, u16)>,
}

impl Terminal {
    /// The terminal on standard output.
    pub fn detect() -> Self {
        Self::on(Stream::Stdout, io::stdout().is_terminal())
    }

    /// The terminal on standard error, for a program whose standard output is data.
    pub fn detect_stderr() -> Self {
        Self::on(Stream::Stderr, io::stderr().is_terminal())
    }

    fn on(stream: Stream, is_device: bool) -> Self {
        // Unlike `vars`, this cannot panic on a variable that is not text.
        let variables = std::env::vars_os();
        let variables = variables.filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        let settings = if is_device { Settings::new(variables) } else { Settings::piped(variables) };
        let seed = RandomState::new().hash_one(std::process::id()) as u32;
        Self { stream, settings: settings.with_seed(seed), said_cell_size: None }
    }

    /// Its settings as they are now, for a stage that will have at least so many rows.
    pub(super) fn settings_for(&self, stage: Stage, rows: u16) -> Settings {
        let (width, height) = self.cell_size();
        let settings = self.settings.clone().with_cell_size(width, height);
        let room = self.size().min(Size::new(u16::MAX, rows));
        let is_worth_asking = settings.is_in_tmux() && stage.wants_pixels(settings.graphics(), room);
        match is_worth_asking.then(tmux::ask).flatten() {
            Some(answer) => settings.with_tmux(&answer),
            None => settings,
        }
    }

    /// For the whole screen, which may be made as small as the user likes.
    #[doc(hidden)]
    pub fn screen_driver<G: Game>(&self, session: Session<G>) -> ScreenDriver<G> {
        let settings = self.settings_for(session.game().stage(), 1);
        ScreenDriver::new(session, &settings, self.size())
    }

    #[doc(hidden)]
    pub fn player_driver(&self, show: Show) -> ScreenDriver<Player> {
        let settings = self.settings_for(show.stage(), 1);
        ScreenDriver::play(show, &settings, self.size())
    }

    /// Runs a driver until it is over, or `has_failed` says so. In other languages a tick or a picture can fail.
    #[doc(hidden)]
    pub fn drive<G: Game>(&self, driver: &mut ScreenDriver<G>, has_failed: fn() -> bool) -> Result<()> {
        fullscreen::run(self, driver, has_failed)
    }

    pub(super) fn cell_size(&self) -> (u16, u16) {
        self.said_cell_size.unwrap_or_else(|| sys::cell_size(self.stream))
    }

    /// Takes each option that has been given, in place of what was detected.
    ///
    /// # Errors
    /// If one option cancels another.
    pub fn with_options(self, options: &DisplayOptions) -> Result<Self> {
        Ok(Self { settings: self.settings.with_options(options)?, ..self })
    }

    /// Overrides the colour depth.
    pub fn with_color(self, color: ColorDepth) -> Self {
        Self { settings: self.settings.with_color(color), ..self }
    }

    /// Overrides the theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { settings: self.settings.with_theme(theme), ..self }
    }

    /// Overrides the motion.
    pub fn with_motion(self, motion: Motion) -> Self {
        Self { settings: self.settings.with_motion(motion), ..self }
    }

    /// Overrides the mode of every stage, and turns real pixels off. Where the locale allows only ASCII, blocks become the nearest that it has.
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { settings: self.settings.with_mode(mode), ..self }
    }

    /// Overrides whether stages are drawn in real pixels. A protocol is used whatever the terminal is thought to be.
    pub fn with_graphics(self, graphics: Graphics) -> Self {
        Self { settings: self.settings.with_graphics(graphics), ..self }
    }

    /// Overrides whether colours that the terminal lacks are mixed from those that it has, in half blocks.
    pub fn with_dither(self, dithers: bool) -> Self {
        Self { settings: self.settings.with_dither(dithers), ..self }
    }

    /// Overrides a cell's size in pixels, as with what a [probe](Terminal::probe) has found.
    pub fn with_cell_size(self, width: u16, height: u16) -> Self {
        Self { said_cell_size: Some((width, height)), ..self }
    }

    /// Overrides whether the terminal is asked to move what has only moved. See [`Settings::with_shifts`].
    pub fn with_shifts(self, shifts: bool) -> Self {
        Self { settings: self.settings.with_shifts(shifts), ..self }
    }

    /// Overrides whether there is sound. With `true`, even a mascot has it.
    pub fn with_sound(self, has_sound: bool) -> Self {
        Self { settings: self.settings.with_sound(has_sound), ..self }
    }

    /// Sets how many rows a picture may take among other output, inline or as a still.
    pub fn with_rows(self, rows: u16) -> Self {
        Self { settings: self.settings.with_rows(rows), ..self }
    }

    /// Whether the output is a terminal that can move its cursor.
    pub fn is_terminal(&self) -> bool {
        self.settings.is_terminal()
    }

    /// Whether animations move here.
    pub fn animates(&self) -> bool {
        self.settings.animates()
    }

    /// The colour depth.
    pub fn color(&self) -> ColorDepth {
        self.settings.color()
    }

    /// Whether the locale allows more than ASCII.
    pub fn has_unicode(&self) -> bool {
        self.settings.has_unicode()
    }

    /// The theme, as far as it can be known without asking the terminal.
    pub fn theme(&self) -> Theme {
        self.settings.theme()
    }

    /// The motion.
    pub fn motion(&self) -> Motion {
        self.settings.motion()
    }

    /// The mode that overrides every stage's, if one does.
    pub fn mode(&self) -> Option<Mode> {
        self.settings.mode()
    }

    /// Whether a mode's glyphs are known to show properly. See [`Settings::can_draw`].
    pub fn can_draw(&self, mode: Mode) -> bool {
        self.settings.can_draw(mode)
    }

    /// Whether a picture can be docked under a scrolling region. See [`Settings::can_dock`].
    pub fn can_dock(&self) -> bool {
        self.settings.can_dock()
    }

    /// What the user wants of real pixels.
    pub fn graphics(&self) -> Graphics {
        self.settings.graphics()
    }

    /// Whether the terminal is asked to move what has only moved.
    pub fn shifts(&self) -> bool {
        self.settings.shifts()
    }

    /// Whether games, and shows on the whole screen, may make sounds. Hearing them needs the cargo feature `speaker`.
    pub fn has_sound(&self) -> bool {
        self.settings.has_sound()
    }

    /// The window's size now. If it is unknown or zero, that is `COLUMNS` by `LINES`, or else 80x24.
    pub fn size(&self) -> Size {
        self.settings.window(sys::size(self.stream).unwrap_or_default())
    }

    /// Plays a show on the whole screen with a [`Player`]. Where there can be no motion, it
    /// prints one frame.
    ///
    /// # Errors
    /// If the terminal fails, another session has it, or another thread panics.
    pub fn play(&self, show: impl Into<Show>) -> Result<()> {
        let show = show.into();
        if !self.animates() {
            return self.print(&show);
        }
        self.drive(&mut self.player_driver(show), || false)
    }

    /// Runs a session on the whole screen, and gives its game back.
    ///
    /// # Errors
    /// If there is no terminal, it fails, another session has it, or another thread panics; and as [`Session::finish`].
    pub fn run<G: Game>(&self, session: Session<G>) -> Result<G> {
        let mut driver = self.screen_driver(session);
        self.drive(&mut driver, || false)?;
        driver.finish()
    }

    /// Runs a session on the whole screen, and wakes to hand each message from other threads to `deliver`, with the time.
    ///
    /// Messages are taken as fast as they are sent, and those that come after the end are dropped.
    ///
    /// # Errors
    /// As [`run`](Terminal::run).
    pub fn run_with<G: Game, M: Send + 'static>(
        &self,
        session: Session<G>,
        messages: Receiver<M>,
        deliver: impl FnMut(&mut G, M, Time),
    ) -> Result<G> {
        let mut driver = self.screen_driver(session);
        fullscreen::run_with(self, &mut driver, || false, messages, deliver)?;
        driver.finish()
    }

    /// Asks the terminal about itself, which takes a moment on the alternate screen.
    ///
    /// # Errors
    /// As [`run`](Terminal::run).
    pub fn probe(&self) -> Result<Report> {
        let mut driver = self.screen_driver(Probe.into());
        self.drive(&mut driver, || false)?;
        Ok(driver.report())
    }

    /// Prints a show's [still](Show::still) as lines of text. A reader that has gone away is no error.
    ///
    /// # Errors
    /// If the output cannot be written.
    pub fn print(&self, show: &Show) -> Result<()> {
        let mut bytes = Vec::new();
        self.settings_for(show.stage(), self.settings.rows.unwrap_or(u16::MAX)).encode_still(
            show,
            self.size(),
            None,
            &mut bytes,
        );
        self.print_bytes(&bytes)
    }

    /// Prints a frame as lines of text, in as many colours as the output takes.
    ///
    /// # Errors
    /// If the output cannot be written.
    pub fn print_frame(&self, frame: &Frame) -> Result<()> {
        let mut bytes = Vec::new();
        self.settings.encoder().encode_printed(frame, &mut bytes);
        self.print_bytes(&bytes)
    }

    fn print_bytes(&self, bytes: &[u8]) -> Result<()> {
        match self.write(bytes) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Writes to its stream, as ordinary output.
    pub(super) fn write(&self, bytes: &[u8]) -> io::Result<()> {
        sys::allow_escapes(self.stream);
        let out: &mut dyn Write = match self.stream {
            Stream::Stdout => &mut io::stdout(),
            Stream::Stderr => &mut io::stderr(),
        };
        out.write_all(bytes)?;
        out.flush()
    }
}

/// A game that shows nothing while the terminal answers.
struct Probe;

impl Game for Probe {
    fn tick(&mut self, tick: &mut Tick) {
        if tick.time() >= PROBE_LASTS {
            tick.quit();
        }
    }

    fn render(&self, _: &View) -> Scene {
        Scene::EMPTY
    }

    /// So that the terminal is asked about its pixels too.
    fn stage(&self) -> Stage {
        Stage::window().with_graphics(Graphics::On)
    }
}
