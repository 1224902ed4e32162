//! Gives the emulator images, written from the protocols' documents, with other people's decoders.
//!
//! Where terminals differ it takes the way that is hardest on a program, and it panics at anything that one would
//! show as a fault. Sixel and iTerm2's images take cells, so each cell's piece is a private character in the grid.

use std::collections::BTreeMap;
use std::io::Cursor;

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Cell;
use alacritty_terminal::vte::ansi;
use base64::Engine;
use flipcell::{Color, Raster};

use crate::Emulator;

const STRING_TERMINATOR: &[u8] = b"\x1b\\";
const KITTY: &str = "\x1b_G";
const ITERM: &str = "\x1b]1337;File=";
const SIXEL: &str = "\x1bP0";
const TMUX: &str = "\x1bPtmux;";
const CLEAR: &str = "\x1b[2J";
const OPENINGS: [&str; 5] = [KITTY, ITERM, SIXEL, TMUX, CLEAR];
const PLACEHOLDER: char = '\u{10eeee}';
/// The first of the marks that number a placeholder's row and column, from kitty's `rowcolumn-diacritics.txt`.
const NUMERALS: &str = "\u{305}\u{30d}\u{30e}\u{310}\u{312}\u{33d}\u{33e}\u{33f}\u{346}\u{34a}\u{34b}\u{34c}\u{350}\u{351}\u{352}\u{357}\
    \u{35b}\u{363}\u{364}\u{365}\u{366}\u{367}\u{368}\u{369}\u{36a}\u{36b}\u{36c}\u{36d}\u{36e}\u{36f}\u{483}\u{484}";
const FIRST_PIECE: u32 = 0xf_0000;
const MOST_PIECES: usize = 0xfffe;

type Rgba = [u8; 4];

struct Image {
    width: usize,
    pixels: Vec<Rgba>,
}

struct Placement {
    id: u32,
    col: usize,
    /// Counted from the top of the scrollback.
    row: usize,
    is_under_text: bool,
}

#[derive(Default)]
pub(crate) struct Images {
    /// The start of a sequence whose end has not come.
    pending: Vec<u8>,
    /// The keys of the first chunk of an upload, and the data so far.
    upload: Option<(String, String)>,
    stored: BTreeMap<u32, Image>,
    placements: Vec<Placement>,
    pieces: Vec<Vec<Rgba>>,
    received: usize,
}

/// Whether a character stands for part of an image.
pub(crate) fn is_image(character: char) -> bool {
    u32::from(character) >= FIRST_PIECE
}

impl Emulator {
    /// Takes the images out of the bytes, and gives the rest to alacritty.
    pub(crate) fn feed_with_images(&mut self, bytes: &[u8]) {
        let mut all = std::mem::take(&mut self.images.pending);
        all.extend_from_slice(bytes);
        let mut rest = &all[..];
        loop {
            let may_open =
                |at: &usize| OPENINGS.iter().any(|opening| opening.bytes().zip(&rest[*at..]).all(|(a, &b)| a == b));
            let start = (0..rest.len()).filter(|&at| rest[at] == 0x1b).find(may_open).unwrap_or(rest.len());
            self.parser.advance(&mut self.term, &rest[..start]);
            rest = &rest[start..];
            let Some(length) = length(rest) else { break };
            self.obey(str::from_utf8(&rest[..length]).unwrap());
            rest = &rest[length..];
        }
        self.images.pending = rest.to_vec();
    }

    fn obey(&mut self, sequence: &str) {
        // alacritty holds synchronized output back, and an image goes where that leaves the cursor.
        self.parser.stop_sync(&mut self.term);
        let body = |opening: &str| sequence.strip_prefix(opening)?.strip_suffix("\x1b\\");
        if sequence == CLEAR {
            self.parser.advance(&mut self.term, sequence.as_bytes());
            self.images.stored.clear();
            self.images.placements.clear();
        } else if let Some(inner) = body(TMUX) {
            self.obey(&inner.replace("\x1b\x1b", "\x1b"));
        } else if let Some(command) = body(KITTY) {
            self.obey_kitty(command);
        } else if let Some(file) = body(ITERM) {
            let (keys, data) = file.split_once(':').unwrap();
            let file = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
            assert!(keys.contains(&format!("size={};", file.len())), "{keys}");
            self.paste(&decode_png(data), true);
        } else {
            let image = icy_sixel::SixelImage::decode(sequence.as_bytes()).unwrap();
            // The decoder rounds the height up to whole bands, and paints what an image leaves unpainted.
            let height: usize =
                sequence.split(';').nth(4).unwrap().split(['#', '-', '\x1b']).next().unwrap().parse().unwrap();
            let keeps = sequence.starts_with("\x1bP0;1");
            let [r, g, b] = self.own_background.unwrap_or_default().map(|level| (u32::from(level) * 100 + 127) / 255);
            assert!(
                keeps || sequence.contains(&format!("#0;2;{r};{g};{b}")),
                "xterm would fill it with the first register"
            );
            let image = if keeps {
                image
            } else {
                icy_sixel::SixelImage::decode(sequence.replacen("0;0", "0;1", 1).as_bytes()).unwrap()
            };
            assert!(sequence.contains("#0;2;"), "tmux would lose an image whose first register is not set");
            assert!(image.width <= 1000 && height <= 1000, "xterm would cut it");
            self.paste(
                &Image { width: image.width, pixels: image.pixels.as_chunks().0[..image.width * height].to_vec() },
                keeps,
            );
        }
    }

    fn obey_kitty(&mut self, command: &str) {
        let (own_keys, data) = command.split_once(';').unwrap_or((command, ""));
        if own_keys.contains("a=q") {
            return;
        }
        assert!(own_keys.contains("q=2") && data.len() <= 4096, "{own_keys}");
        let earlier = self.images.upload.take().filter(|_| !own_keys.contains("a=d"));
        let (keys, all_data) = earlier.unwrap_or((own_keys.into(), String::new()));
        let all_data = all_data + data;
        if own_keys.contains("m=1") {
            self.images.upload = Some((keys, all_data));
            return;
        }
        let value = |key: &str| keys.split(',').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        let images = &mut self.images;
        let id = value("i").map_or(u32::MAX - images.received as u32, |id| id.parse().unwrap());
        let action = value("a").unwrap();
        if action != "p" {
            images.placements.retain(|placement| placement.id != id);
        }
        if value("d") == Some("I") || (action == "d" && self.frees_lifted_images) {
            images.stored.remove(&id);
        }
        if action == "T" {
            images.stored.insert(id, decode_png(&all_data));
            images.received += 1;
        }
        if action != "d" && value("U").is_none() {
            assert!(images.stored.contains_key(&id), "it placed an image that is gone");
            assert_eq!(value("C"), Some("1"), "the cursor would move");
            assert!(
                value("c").and(value("r")).is_some(),
                "Ghostty's cells are smaller than its window's size suggests"
            );
            let cursor = self.term.grid().cursor.point;
            let row = self.term.history_size() + cursor.line.0 as usize;
            images.placements.push(Placement {
                id,
                col: cursor.column.0,
                row,
                is_under_text: value("z") == Some("-1"),
            });
        }
    }

    /// Puts an image into the cells from the cursor, which then goes to the line below, as in Konsole.
    fn paste(&mut self, image: &Image, keeps_old: bool) {
        self.images.received += 1;
        let (width, height) = self.cell_size;
        let cursor = self.term.grid().cursor.point;
        let rows = (image.pixels.len() / image.width).div_ceil(height);
        assert!(cursor.line.0 as usize + rows < self.term.screen_lines(), "the image would scroll the screen");
        for row in 0..rows {
            for col in 0..image.width.div_ceil(width) {
                let cell = &mut self.term.grid_mut()[cursor.line + row][cursor.column + col];
                assert!(cell.c == ' ' || is_image(cell.c), "the image would cover {:?}", cell.c);
                let old = u32::from(cell.c).checked_sub(FIRST_PIECE).filter(|_| keeps_old);
                let mut piece =
                    old.map_or(vec![[0; 4]; width * height], |old| self.images.pieces[old as usize].clone());
                for (index, pixel) in piece.iter_mut().enumerate() {
                    let place = (row * height + index / width) * image.width + col * width + index % width;
                    let new = image.pixels.get(place).copied().unwrap_or_default();
                    *pixel = if new[3] == 0 { *pixel } else { new };
                }
                assert!(self.images.pieces.len() < MOST_PIECES);
                cell.c = char::from_u32(FIRST_PIECE + self.images.pieces.len() as u32).unwrap();
                self.images.pieces.push(piece);
            }
        }
        self.parser.advance(&mut self.term, format!("\r{}", "\n".repeat(rows)).as_bytes());
    }

    /// How many images it has been sent in all.
    pub fn images_received(&self) -> usize {
        self.images.received
    }

    /// How many it holds under kitty's protocol, shown or not.
    pub fn images_stored(&self) -> usize {
        self.images.stored.len()
    }

    /// Whether it is in the middle of an image.
    pub fn awaits_image(&self) -> bool {
        !self.images.pending.is_empty() || self.images.upload.is_some()
    }

    /// The pixels that images give a cell, whose row is negative in the scrollback.
    fn piece_at(&self, col: usize, row: i32) -> Option<Vec<Rgba>> {
        let (width, height) = self.cell_size;
        let cut = |id: u32, col: usize, row: usize| {
            let image = self.images.stored.get(&id)?;
            let lines = image.pixels.chunks(image.width).skip(row * height).take(height);
            let piece: Vec<Rgba> = lines.flat_map(|line| line.iter().skip(col * width).take(width)).copied().collect();
            (!piece.is_empty()).then_some(piece)
        };
        let line = &self.term.grid()[Line(row)];
        let cell = &line[Column(col)];
        if cell.c == PLACEHOLDER {
            let first = (0..=col).rfind(|&col| line[Column(col)].zerowidth().is_some()).unwrap();
            assert!(
                (first..col).all(|col| line[Column(col)].fg == cell.fg),
                "a placeholder has lost the one that it follows"
            );
            let number = |mark: usize| {
                NUMERALS.chars().position(|c| c == line[Column(first)].zerowidth().unwrap()[mark]).unwrap()
            };
            return Some(cut(id_of(cell), number(1) + col - first, number(0)).expect("a placeholder's image is gone"));
        }
        if is_image(cell.c) {
            return Some(self.images.pieces[(u32::from(cell.c) - FIRST_PIECE) as usize].clone());
        }
        let row = (self.term.history_size() as i32 + row) as usize;
        let mut pieces = self.images.placements.iter().filter_map(|placement| {
            let piece = cut(placement.id, col.checked_sub(placement.col)?, row.checked_sub(placement.row)?)?;
            assert!(cell.c == ' ' || placement.is_under_text, "an image covers {:?}", cell.c);
            Some(piece)
        });
        let piece = pieces.next();
        assert!(pieces.next().is_none(), "images are stacked");
        piece
    }

    /// The scrollback and the screen, with `%` for each blank cell in which an image shows.
    pub fn transcript_with_images(&self) -> String {
        let mut text = String::new();
        for row in -(self.term.history_size() as i32)..self.term.screen_lines() as i32 {
            let mut line = String::new();
            for (col, cell) in self.term.grid()[Line(row)].into_iter().enumerate() {
                let shows = self.piece_at(col, row).is_some_and(|piece| piece.iter().any(|pixel| pixel[3] > 0));
                let is_blank = cell.c == ' ' || is_image(cell.c);
                line.push(if !is_blank {
                    cell.c
                } else if shows {
                    '%'
                } else {
                    ' '
                });
            }
            text += line.trim_end();
            text.push('\n');
        }
        text.trim_end().to_owned()
    }

    /// The first pixel or glyph of these rows that is not as in `raster`, with each channel out by at most `tolerance`.
    pub fn pixel_difference(&self, raster: &Raster, rows: u16, tolerance: u8) -> Option<String> {
        let (width, height) = self.cell_size;
        for row in 0..rows {
            for col in 0..raster.text().size().cols {
                let wanted = raster.text().get(col, row).unwrap().char();
                let shown = self.term.grid()[Line(row.into())][Column(col.into())].c;
                if wanted != if is_image(shown) { ' ' } else { shown } {
                    return Some(format!("cell ({col}, {row}) has {shown:?}, not {wanted:?}"));
                }
                let piece = self.piece_at(col.into(), row.into());
                if piece.is_none() && wanted != ' ' {
                    continue;
                }
                let paper = Some(self.background(col, row))
                    .filter(|&paper| paper != Color::DEFAULT)
                    .map_or([0; 4], Color::to_rgba);
                for (index, pixel) in piece.unwrap_or(vec![[0; 4]; width * height]).into_iter().enumerate() {
                    let x = usize::from(col) * width + index % width;
                    let y = usize::from(row) * height + index / width;
                    let wanted = raster.pixel(x as u32, y as u32).to_rgba();
                    let pixel = if pixel[3] == 0 { paper } else { pixel };
                    if pixel.iter().zip(wanted).any(|(shown, wanted)| shown.abs_diff(wanted) > tolerance) {
                        return Some(format!("pixel ({x}, {y}) is {pixel:?}, not {wanted:?}"));
                    }
                }
            }
        }
        None
    }
}

/// The length of the sequence that some bytes open, if all of it is there. In tmux's, each inner ESC is doubled.
fn length(bytes: &[u8]) -> Option<usize> {
    if bytes.starts_with(CLEAR.as_bytes()) {
        return Some(CLEAR.len());
    }
    let ending = if bytes.starts_with(TMUX.as_bytes()) { b"\\\x1b\\" } else { STRING_TERMINATOR };
    bytes.windows(ending.len()).position(|window| window == ending).map(|at| at + ending.len())
}

fn id_of(placeholder: &Cell) -> u32 {
    let ansi::Color::Spec(rgb) = placeholder.fg else { panic!("a placeholder has no id") };
    u32::from_be_bytes([0, rgb.r, rgb.g, rgb.b])
}

fn decode_png(base64: &str) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(base64::engine::general_purpose::STANDARD.decode(base64).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut samples).unwrap().width as usize;
    reader.finish().unwrap();
    Image { width, pixels: samples.as_chunks().0.to_vec() }
}
