//! What a picture needs to serve as a logo: no empty margins, and colours that show on any background.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::art::Art;
use super::{Image, Region, Sprite, SpriteData};
use crate::color::{Color, Contrast, Theme};
use crate::geom::{Bounds, Vec2, vec2};

/// A pixel that is fainter than this counts as clear.
const FAINTEST: u8 = 16;
/// A picture's margins are looked for in an image of at most this many pixels a side.
const SEARCHED_SIDE: f64 = 512.0;
const MOST_PIXELS: u64 = 4_000_000;
/// A patch stands alone if it has this many times more edge against the background than against other colours.
const ALONE: usize = 8;

/// A picture as it is drawn on each kind of background.
pub(super) struct ReadableArt {
    dark: Art,
    light: Art,
    unknown: Art,
}

impl ReadableArt {
    pub fn on(&self, background: Option<Theme>) -> &Art {
        background.map_or(&self.unknown, |theme| theme.pick(&self.dark, &self.light))
    }
}

impl Sprite {
    /// The picture without its transparent margins, such as the rest of the page that it was drawn on.
    #[doc(hidden)]
    #[must_use]
    pub fn trimmed(&self) -> Self {
        let Some(ink) = self.ink_bounds().filter(|ink| ink.size() != self.size()) else { return self.clone() };
        let size = ink.size().round();
        let trimmed_on = |theme: Theme| {
            let whole = self.clone();
            Self::scalable((size.x as usize).max(1), (size.y as usize).max(1), MOST_PIXELS, move |width, height| {
                whole.part(theme, ink, width, height)
            })
        };
        let trimmed = trimmed_on(Theme::Dark).with_light(&trimmed_on(Theme::Light));
        match self.pivot() {
            Some(pivot) => trimmed.with_pivot(pivot - ink.min),
            None => trimmed,
        }
    }

    /// The picture, in which whatever would be lost against the background is lightened or darkened. With
    /// `is_cut_out`, the background reaches its edges even if it has no transparent pixel.
    #[doc(hidden)]
    #[must_use]
    pub fn readable(&self, is_cut_out: bool) -> Self {
        let art_on = |background: Option<Theme>| {
            let source = self.clone();
            let draw = move |width, height| {
                let whole = Bounds::new(Vec2::ZERO, source.size());
                readable(&source.part(background.unwrap_or_default(), whole, width, height), background, is_cut_out)
            };
            Self::scalable(self.width() as usize, self.height() as usize, MOST_PIXELS, draw).0.art.clone()
        };
        let arts =
            ReadableArt { dark: art_on(Some(Theme::Dark)), light: art_on(Some(Theme::Light)), unknown: art_on(None) };
        let art = arts.dark.clone();
        Self(Arc::new(SpriteData { art, readable: Some(Arc::new(arts)), ..SpriteData::clone(&self.0) }))
    }

    /// Its image at exactly this size.
    #[doc(hidden)]
    pub fn resampled(&self, theme: Theme, width: usize, height: usize) -> Image {
        self.part(theme, Bounds::new(Vec2::ZERO, self.size()), width, height)
    }

    /// A part of it, stretched to a size.
    fn part(&self, theme: Theme, part: Bounds, width: usize, height: usize) -> Image {
        let size = self.size();
        let whole_width = (width as f64 * size.x / part.size().x).round() as usize;
        let whole_height = (height as f64 * size.y / part.size().y).round() as usize;
        let mut whole = self.art_for(theme).image_for(whole_width, whole_height);
        if whole.width > whole_width || whole.height > whole_height {
            whole = whole.shrunk(whole.width.min(whole_width), whole.height.min(whole_height));
        }
        // The pixel of the whole that lies under each of the part's, along one axis.
        let places = |count: usize, start: f64, length: f64, pixels_per_unit: f64| -> Vec<usize> {
            let place = |index: usize| start + (index as f64 + 0.5) * length / count as f64;
            (0..count).map(|index| (place(index) * pixels_per_unit) as usize).collect()
        };
        let columns = places(width, part.min.x, part.size().x, whole.width as f64 / size.x);
        let rows = places(height, part.min.y, part.size().y, whole.height as f64 / size.y);
        let mut pixels = Vec::with_capacity(width * height);
        for y in rows {
            pixels.extend(columns.iter().map(|&x| whole.pixel(x, y)));
        }
        Image::of_pixels(width, height, pixels)
    }

    /// The box around all that is not clear, unless there is nothing.
    fn ink_bounds(&self) -> Option<Bounds> {
        let size = self.size();
        let fitting = SEARCHED_SIDE / size.x.max(size.y);
        let factor = if self.is_scalable() { fitting } else { fitting.min(1.0) };
        let [width, height] = [size.x, size.y].map(|side| ((side * factor).round() as usize).max(1));
        let image = self.resampled(Theme::Dark, width, height);

        let mut ink = Region::default();
        for (y, row) in image.pixels().chunks(width).enumerate() {
            let is_ink = |pixel: &Color| pixel.alpha() >= FAINTEST;
            if let Some((first, last)) = row.iter().position(is_ink).zip(row.iter().rposition(is_ink)) {
                ink = ink.union(&Region { cols: first..last + 1, rows: y..y + 1 });
            }
        }
        let point = |x: usize, y: usize| vec2(x as f64 / width as f64 * size.x, y as f64 / height as f64 * size.y);
        (ink.area() > 0).then(|| Bounds::new(point(ink.cols.start, ink.rows.start), point(ink.cols.end, ink.rows.end)))
    }
}

/// Neighbouring pixels that are all lost on one theme.
#[derive(Default)]
struct Patch {
    places: Vec<usize>,
    /// How many of their sides touch the background, and how many touch other colours.
    clear_sides: usize,
    colored_sides: usize,
}

/// Only what touches the background is changed, so white letters on a blue disc stay white.
fn readable(image: &Image, background: Option<Theme>, is_cut_out: bool) -> Image {
    let mut pixels = image.pixels().to_vec();
    let lost_on = |pixel: &Color| pixel.lost_on(background, Contrast::LOGO).filter(|_| pixel.alpha() >= FAINTEST);
    let losses: Vec<Option<Theme>> = pixels.iter().map(lost_on).collect();
    let is_cut_out = is_cut_out || pixels.iter().any(|pixel| pixel.alpha() < FAINTEST);
    let mut is_seen = vec![!is_cut_out; pixels.len()];
    // Each colour takes a search, and a logo has far fewer colours than pixels.
    let mut found = BTreeMap::new();
    let mut nearest_readable =
        |color: Color| *found.entry(color.channels()).or_insert_with(|| color.readable_on(background, Contrast::LOGO));
    for start in 0..pixels.len() {
        if losses[start].is_none() || is_seen[start] {
            continue;
        }
        let patch = patch_at(start, image, &losses, &mut is_seen);
        if patch.clear_sides == 0 {
            continue;
        }
        // Plain black or white is meant as ink. Beside other colours it must keep its place among them.
        let is_ink =
            patch.colored_sides * ALONE < patch.clear_sides && patch.places.iter().all(|&at| pixels[at].is_grey());
        let ink = background.map_or(Color::ANY_TEXT, Theme::text);
        for at in patch.places {
            let [r, g, b] = if is_ink { ink } else { nearest_readable(pixels[at]) }.channels();
            pixels[at] = Color::rgba(r, g, b, pixels[at].alpha());
        }
    }
    Image::of_pixels(image.width, image.height, pixels)
}

fn patch_at(start: usize, image: &Image, losses: &[Option<Theme>], is_seen: &mut [bool]) -> Patch {
    let mut patch = Patch::default();
    let mut waiting = vec![start];
    is_seen[start] = true;
    while let Some(at) = waiting.pop() {
        patch.places.push(at);
        let x = at % image.width;
        let y = at / image.width;
        for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
            if image.pixel(x, y).alpha() < FAINTEST {
                patch.clear_sides += 1;
                continue;
            }
            let next = y * image.width + x;
            if losses[next] != losses[start] {
                patch.colored_sides += 1;
            } else if !is_seen[next] {
                is_seen[next] = true;
                waiting.push(next);
            }
        }
    }
    patch
}
