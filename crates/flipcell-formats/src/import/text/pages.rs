//! ANSI art, or frames of text with form feeds between them.

use flipcell_core::animation::{Playback, Sheet};
use flipcell_core::encoding;
use flipcell_core::error::Result;
use flipcell_core::frame::Cell;
use flipcell_core::limits;
use flipcell_core::sprite::Sprite;

use super::sauce::Sauce;
use super::{dos, room_for};
use crate::import::Reading;
use crate::import::detect::{ART_ENDINGS, before_dos_eof};
use crate::import::reading::WIDTH;
use flipcell_core::ansi::page::Page;
use flipcell_core::ansi::{self, Rules};

const FORM_FEED: char = '\x0c';
/// The width of a DOS screen, at which art wraps unless it states another.
const DOS_COLUMNS: u16 = 80;
/// Hardly any terminal has more columns.
const WIDEST_TERMINAL: usize = 400;
/// Art that is this many times as wide as it is tall has probably left its line ends out.
const FLATTEST: usize = 50;

pub fn read(bytes: &[u8], ending: &str, width: Option<u16>, reading: &Reading<'_>) -> Result<Sheet> {
    let (body, sauce) = Sauce::split_off(bytes)?;
    let has_sauce = sauce.is_some();
    let is_called_art = has_sauce || ART_ENDINGS.contains(&ending);
    let sauce = sauce.unwrap_or_default();
    let mut warnings = Vec::new();

    // Beside a record, plain ASCII is DOS's, where even the control codes have pictures.
    let unicode = unicode_text(body).filter(|text| !(has_sauce && text.is_ascii()));
    let is_dos = unicode.is_none();
    let mut text = unicode.unwrap_or_else(|| dos_text(body, is_called_art, &sauce.font, &mut warnings));
    if !is_dos && !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    if text.contains(SPAN_START) {
        text = spans_to_escapes(&text);
    }

    let is_dos_art = has_sauce || (is_dos && (is_called_art || !text.contains(FORM_FEED)));
    reading.note_used(WIDTH);
    let wrap = width.or(is_dos_art.then_some(sauce.width.unwrap_or(DOS_COLUMNS)));
    // Art that was converted from DOS still has its line ends. What a terminal's tools write has not.
    let bold_is_bright = has_sauce || (is_called_art && text.contains("\r\n"));
    let mut rules = Rules { wrap, is_dos, bold_is_bright, ice_colors: sauce.ice_colors };
    let pages = pages(&text);
    if is_called_art && wrap.is_none() && relies_on_wrapping(ansi::play(pages[0], rules)?, rules) {
        rules.wrap = Some(DOS_COLUMNS);
        warnings.push("its width is not stated, and its long lines are wrapped at 80; choose with --width".into());
    }

    let mut frames = Vec::new();
    let page_count = pages.len();
    let states_no_width = !is_called_art && rules.wrap.is_none();
    for page in pages {
        // As `cat` would show it, art is as tall as its lines are many, even if the last are blank.
        let is_for_cat = is_called_art && rules.wrap.is_none();
        let least_rows = if is_for_cat { page.matches('\n').count() } else { 0 };
        add_frames(ansi::play(page, rules)?, rules, states_no_width, least_rows, &mut frames, reading)?;
    }
    let playback = if frames.len() > 1 { Playback::LOOP } else { Playback::ONCE };
    // Frames that cursor moves have drawn are made on demand, and are as wide as their screen.
    let is_plain_text = states_no_width && frames.len() == page_count;
    let mut sheet = Sheet::new(frames).with_playback(playback);
    sheet.is_plain_text = is_plain_text;
    sheet.warnings = warnings;
    Ok(sheet)
}

/// Whether art that states no width seems to leave it to an 80-column screen to end its full lines.
fn relies_on_wrapping(page: Page, rules: Rules) -> bool {
    let widest = page.end.col;
    let tallest = page.end.row;
    if widest > limits::STAGE.cols.into() || (widest > WIDEST_TERMINAL && widest > FLATTEST * tallest) {
        return true;
    }
    // In converted art, a few lines run on while most do not. In wide art they are much alike.
    let mut lengths: Vec<usize> = page.into_frames()[0].rows.iter().map(|row| row.cells.len()).collect();
    lengths.sort_unstable();
    let median = lengths.get(lengths.len().saturating_sub(1) / 2).copied().unwrap_or(0);
    rules.bold_is_bright && widest > DOS_COLUMNS.into() && median * 3 < widest * 2
}

fn add_frames(
    page: Page,
    rules: Rules,
    keeps_padding: bool,
    least_rows: usize,
    frames: &mut Vec<Sprite>,
    reading: &Reading<'_>,
) -> Result<()> {
    page.check()?;
    let cols = rules.wrap.map_or(page.end.col as u64, u64::from);
    let rows = page.end.row as u64;
    // No more of it than this can balance an indent.
    let padded_cols = (page.padded_cols as u64).min(2 * cols).min(limits::STAGE.cols.into()).max(cols);
    let most_bytes = page.work() * size_of::<Cell>() as u64;
    let screens = page.into_frames();
    if let [still] = &screens[..] {
        let cols = if keeps_padding { padded_cols } else { cols };
        let size = room_for(frames.len(), cols, rows.max(least_rows as u64), reading)?;
        frames.push(still.image(size, rules.blank()).into());
        return Ok(());
    }
    let size = room_for(frames.len() + screens.len() - 1, cols, rows, reading)?;
    reading.hold(most_bytes)?;
    frames.extend(screens.into_iter().map(|screen| screen.into_frame(size, rules.blank())));
    Ok(())
}

/// The text, unless it is not Unicode.
fn unicode_text(body: &[u8]) -> Option<String> {
    let shown = encoding::decode(before_dos_eof(body));
    if shown.is_utf16 {
        // There, the byte that ends a DOS file is only half of some character.
        return Some(encoding::decode(body).text.into_owned());
    }
    if shown.is_malformed { None } else { Some(shown.text.into_owned()) }
}

/// Text art that is not Unicode is in code page 437, unless its font is another.
fn dos_text(body: &[u8], is_called_art: bool, font: &str, warnings: &mut Vec<String>) -> String {
    let characters = dos::characters_of(font).unwrap_or_else(|| {
        warnings.push(format!("the letters of its font {font:?} are not known, so CP437's show; save it as UTF-8"));
        (0..=u8::MAX).map(dos::cp437).collect()
    });
    // In art a form feed is a picture, like the other codes that DOS did not obey.
    let obeyed: &[u8] = if is_called_art { b"\t\n\r\x1b" } else { b"\t\n\r\x1b\x0c" };
    let character = |&byte: &u8| if obeyed.contains(&byte) { char::from(byte) } else { characters[usize::from(byte)] };
    before_dos_eof(body).iter().map(character).collect()
}

/// A form feed usually has a line to itself, and may follow the last frame too.
fn pages(text: &str) -> Vec<&str> {
    let mut pages: Vec<&str> = text.split(FORM_FEED).collect();
    for page in pages.iter_mut().skip(1) {
        let rest_of_line = page.trim_start_matches([' ', '\t', '\r']);
        *page = rest_of_line.strip_prefix('\n').unwrap_or(page);
    }
    if pages.len() > 1 && pages.last().is_some_and(|page| page.trim().is_empty()) {
        pages.pop();
    }
    pages
}

const SPAN_START: &str = "<span class=";

/// Frames saved from a web page mark their accent colour with HTML.
fn spans_to_escapes(text: &str) -> String {
    const BRIGHT_BLUE: &str = "\x1b[94m";
    const DEFAULT_COLOR: &str = "\x1b[39m";
    let mut pieces = text.split(SPAN_START);
    let mut coloured = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        coloured += BRIGHT_BLUE;
        coloured += piece.split_once('>').map_or(piece, |(_class, rest)| rest);
    }
    coloured.replace("</span>", DEFAULT_COLOR)
}
