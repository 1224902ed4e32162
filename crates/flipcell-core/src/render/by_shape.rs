//! Draws a scene finely, and gives each cell the glyph that is most like what is in it.
//!
//! Plain drawing asks about the middle of each sample, and so loses thin lines. Plain shrinking averages, and so blurs
//! every edge. Here each part of a cell is either ink or clear, by how it compares with its neighbours.

use super::ascii_shapes::{ACROSS, DOWN};
use super::effects::{DEEPEST, cells_around};
use super::{Canvas, Context, ascii_shapes};
use crate::color::{Color, OPAQUE, Shades};
use crate::frame::{Cell, Frame, Mode, Raster};
use crate::geom::{CELL_HEIGHT, Size, cell};
use crate::scene::{Scene, Stage};
use crate::sprite::{HOLE, Sprite, as_art};

/// Each part of a cell is drawn as this many pixels, along each axis.
const PIXELS_PER_PART: usize = 4;
/// A part is compared with its neighbours only if they differ by this much. Otherwise a speck would count as a line.
const LEAST_CONTRAST: f32 = 0.2;
/// A little over a half, so that a line between two rows of parts does not take both.
const LEAST_INK: f32 = 0.52;
const FULLEST_SPIKE: f32 = 0.7;
const WIDEST_SPIKE: usize = 3;
/// A part that is nowhere fainter than this has no edge in it.
const FAINTEST_AREA: u8 = 12;
/// A colour that is this near the text colour in every channel is taken for it.
const TEXT_COLOR_TOLERANCE: u8 = 4;

/// One part of a cell.
#[derive(Clone, Copy)]
struct Part {
    /// That of what covers it, however little that is.
    color: Color,
    /// From 0 to 1.
    coverage: f32,
}

struct Parts {
    width: usize,
    height: usize,
    parts: Vec<Part>,
}

impl Canvas {
    pub(super) fn draws_by_shape(&self, mode: Option<Mode>) -> bool {
        (mode.is_some() || !self.surface.is_fine) && self.depth < DEEPEST
    }

    pub(super) fn draw_by_shape(&mut self, scene: &Scene, mode: Option<Mode>, context: &Context<'_>) {
        let placed = scene.clone().mapped(context.map);
        let in_view = self.view(context.area);
        let visible = cells_around(self.bounds_of(context.area));
        let cells = cells_around(placed.bounds_in(Some(in_view))).intersection(visible);
        if cells.is_empty() {
            return;
        }
        let origin = cell(cells.left, cells.top);
        let size = Size::new(cells.width() as u16, cells.height() as u16);
        let mode = mode.unwrap_or(self.shape_mode);
        let (across, down) = if mode == Mode::Ascii { (ACROSS, DOWN) } else { mode.grid() };

        let inner = self.inner_canvas(in_view.shifted(-origin), cells);
        inner.ends_in_cells = true;
        let shades = inner.shades;
        let [cell_width, cell_height] = [across, down].map(|parts| (parts * PIXELS_PER_PART) as u16);
        let raster = inner.rasterize(&placed.shifted(-origin), &Stage::window(), size, cell_width, cell_height);
        let parts = Parts::of(raster, &shades);
        let words = raster.text().clone();
        let picture = if mode == Mode::Ascii {
            parts.in_ascii(&shades)
        } else if mode == Mode::Braille {
            parts.in_braille(&shades)
        } else {
            let inks =
                Sprite::from_fn(parts.width as u32, parts.height as u32, |x, y| parts.ink(x as usize, y as usize));
            let scene = Scene::from(inks).scale_xy(1.0 / across as f64, CELL_HEIGHT / down as f64);
            let mut frame = inner.render_in(&scene, &Stage::window().with_mode(mode), size).clone();
            // On another colour, the text colour would be changed to stand out from it, as a letter's is.
            for packed in frame.cells.iter_mut().filter(|packed| Cell(**packed).bg() != Color::DEFAULT) {
                let glyph = Cell(*packed);
                let ink = if glyph.fg() == Color::DEFAULT { shades.ink() } else { glyph.fg() };
                *packed = glyph.with_colors(ink, glyph.bg()).0;
            }
            frame
        };

        for frame in [picture, words] {
            for (row, line) in (cells.top..).zip(frame.rows()) {
                for (col, &packed) in (cells.left..).zip(line) {
                    let glyph = Cell(as_art(Cell(packed)));
                    if glyph.0 != HOLE && glyph.width() > 0 {
                        self.draw_glyph(col, row, glyph, context);
                    }
                }
            }
        }
    }
}

impl Parts {
    fn of(raster: &Raster, shades: &Shades) -> Self {
        let width = raster.width() as usize / PIXELS_PER_PART;
        let height = raster.height() as usize / PIXELS_PER_PART;
        let mut parts = Vec::with_capacity(width * height);
        for y in 0..height {
            let rows: [_; PIXELS_PER_PART] = std::array::from_fn(|down| raster.pixels.row(y * PIXELS_PER_PART + down));
            for x in 0..width {
                let row = |down: usize| &rows[down][x * PIXELS_PER_PART..][..PIXELS_PER_PART];
                let pixels = (0..PIXELS_PER_PART).flat_map(row).map(|&pixel| Part { color: pixel, coverage: 1.0 });
                parts.push(Part::mean(pixels, shades));
            }
        }
        Self { width, height, parts }
    }

    fn at(&self, x: usize, y: usize) -> Part {
        self.parts[y * self.width + x]
    }

    /// How full a part is, from 0 for the emptiest around it to 1 for the fullest. That keeps thin lines, and thin gaps.
    fn fullness(&self, x: usize, y: usize) -> f32 {
        let own = self.at(x, y).coverage;
        if own == 0.0 || own == 1.0 {
            return own;
        }
        let mut least = own;
        let mut most = own;
        for near_y in [y.wrapping_sub(1), y, y + 1] {
            for near_x in [x.wrapping_sub(1), x, x + 1] {
                let is_inside = near_x < self.width && near_y < self.height;
                let coverage = if is_inside { self.at(near_x, near_y).coverage } else { 0.0 };
                least = least.min(coverage);
                most = most.max(coverage);
            }
        }
        if most - least < LEAST_CONTRAST { own } else { (own - least) / (most - least) }
    }

    fn ink(&self, x: usize, y: usize) -> Color {
        if self.is_ink(x, y) && !self.is_spike(x, y) { self.at(x, y).color } else { Color::TRANSPARENT }
    }

    fn is_ink(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && self.fullness(x, y) >= LEAST_INK
    }

    /// Whether a part is among the few that a curve puts in its row, all barely covered. They would look like a spike on an O.
    fn is_spike(&self, x: usize, y: usize) -> bool {
        if self.fullness(x, y) >= FULLEST_SPIKE {
            return false;
        }
        let reach = |step: isize| {
            (1..=WIDEST_SPIKE).take_while(|&far| self.is_ink(x.wrapping_add_signed(step * far as isize), y)).count()
        };
        let first = x - reach(-1);
        let last = x + reach(1);
        let around = || (first..=last).chain([first.wrapping_sub(1), last + 1]);
        let is_solid = |y: usize| around().all(|x| self.is_ink(x, y));
        let is_clear = |y: usize| around().all(|x| !self.is_ink(x, y));
        let [above, below] = [y.wrapping_sub(1), y + 1];
        last - first < WIDEST_SPIKE
            && (first..=last).all(|x| self.fullness(x, y) < FULLEST_SPIKE)
            && ((is_solid(above) && is_clear(below)) || (is_solid(below) && is_clear(above)))
    }

    fn in_ascii(&self, shades: &Shades) -> Frame {
        self.in_one_color(shades, |places| ascii_shapes::nearest(&places.map(|(x, y)| self.fullness(x, y))))
    }

    /// Dots alone, since a second colour would have to be a block behind them.
    fn in_braille(&self, shades: &Shades) -> Frame {
        self.in_one_color(shades, |places| {
            let is_dot = |&(x, y): &(usize, usize)| self.ink(x, y) != Color::TRANSPARENT;
            let mask = places.iter().rev().fold(0, |mask, place| mask << 1 | u8::from(is_dot(place)));
            if mask == 0 { ' ' } else { Mode::Braille.glyph(mask) }
        })
    }

    /// Gives each cell of two by four parts their mean colour, and the glyph for their places, in reading order.
    fn in_one_color(&self, shades: &Shades, glyph_for: impl Fn([(usize, usize); ACROSS * DOWN]) -> char) -> Frame {
        let mut frame = Frame::new((self.width / ACROSS) as u16, (self.height / DOWN) as u16);
        let size = frame.size();
        for (col, row) in (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| (col, row))) {
            let places = std::array::from_fn(|index| {
                (usize::from(col) * ACROSS + index % ACROSS, usize::from(row) * DOWN + index / ACROSS)
            });
            let color = Part::mean(places.into_iter().map(|(x, y)| self.at(x, y)), shades).color;
            frame.set(col, row, Cell::new(glyph_for(places), color, Color::DEFAULT));
        }
        frame
    }
}

impl Part {
    /// Several as one. The most opaque gives the opacity, and whatever is less so counts as covering less.
    #[inline]
    fn mean(parts: impl Iterator<Item = Self> + Clone, shades: &Shades) -> Self {
        let mut rest = parts.clone();
        if let Some(first) = rest.next().filter(|first| rest.all(|part| part.color == first.color)) {
            let coverage = if first.color == Color::TRANSPARENT { 0.0 } else { first.coverage };
            return Self { color: or_text_color(first.color, shades), coverage };
        }
        let mut sums = [0.0; 3];
        let mut total_weight = 0.0;
        let mut most_opaque = 0;
        let mut least_opaque = OPAQUE;
        let mut count = 0.0;
        for part in parts {
            let color = shades.resolve(part.color);
            let weight = part.coverage * f32::from(color.alpha());
            for (sum, channel) in sums.iter_mut().zip(color.channels()) {
                *sum += weight * f32::from(channel);
            }
            total_weight += weight;
            most_opaque = most_opaque.max(color.alpha());
            least_opaque = least_opaque.min(weight as u8);
            count += 1.0;
        }
        let [r, g, b] = sums.map(|sum| (sum / total_weight + 0.5) as u8);
        // Where two translucent areas meet there is no gap between them.
        if least_opaque >= FAINTEST_AREA {
            most_opaque = (total_weight / count + 0.5) as u8;
        }
        let coverage =
            if least_opaque >= FAINTEST_AREA { 1.0 } else { total_weight / (count * f32::from(most_opaque)) };
        Self { color: or_text_color(Color::rgba(r, g, b, most_opaque), shades), coverage }
    }
}

/// What was drawn in the theme's text colour becomes the terminal's own, which reads even if the theme was a guess.
fn or_text_color(color: Color, shades: &Shades) -> Color {
    let is_near =
        |text: Color| color.channels().iter().zip(text.channels()).all(|(a, b)| a.abs_diff(b) <= TEXT_COLOR_TOLERANCE);
    let is_solid = color.is_rgb() && color.alpha() > OPAQUE / 2;
    let stands_for_text = shades.is_guess && color.channels() == Color::ANY_TEXT.channels();
    let is_text = stands_for_text || is_near(shades.text) || is_near(shades.theme.text());
    if is_solid && is_text { Color::DEFAULT } else { color }
}
