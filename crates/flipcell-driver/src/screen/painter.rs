//! Sends each frame in characters or in pixels, whichever suits it and the link.

use flipcell_core::encode::{Encoder, PixelEncoder};
use flipcell_core::time::{Time, secs};
use flipcell_game::{Game, Session};

use super::connection::Connection;
use crate::pixel_fallback::{PixelFallback, USUAL_PATIENCE};
use crate::settings::MediumChoice;

/// Nothing can be shown, not even the shell, while an image is on its way. Over SSH none may take longer than this.
const LONGEST_IMAGE: Time = secs(3.0);

#[derive(Debug)]
pub(super) struct ScreenPainter {
    cells: Encoder,
    pixels: Option<PixelEncoder>,
    pub pixel_fallback: PixelFallback,
    /// An image was too large to risk before the link's rate was known.
    awaits_rate: bool,
    /// What the last frame was drawn with, and on.
    last: MediumChoice,
}

impl ScreenPainter {
    pub fn new(connection: &Connection) -> Self {
        let last = MediumChoice::default();
        Self {
            cells: connection.settings.encoder(),
            pixels: None,
            pixel_fallback: PixelFallback::default(),
            awaits_rate: false,
            last,
        }
    }

    /// The next frame is painted whole.
    pub fn reset(&mut self) {
        self.cells.reset();
        if let Some(pixels) = &mut self.pixels {
            pixels.reset();
        }
    }

    fn choose<G: Game>(&self, session: &Session<G>, connection: &Connection) -> MediumChoice {
        let is_barred = self.pixel_fallback.has_given_up || (self.awaits_rate && !connection.pacer.knows_rate());
        if is_barred {
            return connection.settings.choose_cells(connection.terminal_replies.claims);
        }
        connection.settings.choose_medium(connection.terminal_replies.claims, session.stage(), session.size())
    }

    /// Whether the terminal's replies call for another way to draw.
    pub fn is_outdated<G: Game>(&self, session: &Session<G>, connection: &Connection) -> bool {
        self.choose(session, connection) != self.last
    }

    /// Appends what makes the terminal show the game, and says whether that is in pixels.
    pub fn paint<G: Game>(
        &mut self,
        session: &mut Session<G>,
        connection: &Connection,
        now: Time,
        out: &mut Vec<u8>,
    ) -> bool {
        self.last = self.choose(session, connection);
        let MediumChoice { pixel_protocol, medium, .. } = self.last;
        let late = self.pixel_fallback.release(now);
        if let Some(old) = self
            .pixels
            .take_if(|pixels| Some(pixels.dialect()) != pixel_protocol.map(|pixel_protocol| pixel_protocol.dialect))
        {
            old.undo(out);
            self.cells.reset();
        }
        let Some(pixel_protocol) = pixel_protocol else {
            self.cells.encode(session.frame_on(medium), out);
            return false;
        };
        let start = out.len();
        let settings = &connection.settings;
        let pixels = self.pixels.get_or_insert_with(|| PixelEncoder::new(settings.encoder(), pixel_protocol.dialect));
        pixels.encode(session.raster_on(medium), out);
        let bytes = out.len() - start;
        if settings.insists_on_pixels() {
            return true;
        }
        if settings.is_remote && connection.pacer.time_for(bytes) > LONGEST_IMAGE {
            self.pixel_fallback.has_given_up = connection.pacer.knows_rate();
            self.awaits_rate = true;
            out.truncate(start);
            return self.paint(session, connection, now, out);
        }
        if let Some(waited) = late {
            let in_cells = session.frame_on(settings.medium_of_cells(connection.terminal_replies.claims));
            self.pixel_fallback.weigh(waited, bytes, in_cells, settings.encoder(), USUAL_PATIENCE);
        }
        true
    }

    pub fn write_undo(&self, out: &mut Vec<u8>) {
        if let Some(pixels) = &self.pixels {
            pixels.undo(out);
        }
    }
}
