//! A map as a sheet: its visible layers at their own size, with a frame for each change of its animated tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use flipcell_core::animation::Sheet;
use flipcell_core::color::{Color, OPAQUE, Theme};
use flipcell_core::error::Result;
use flipcell_core::geom::{Bounds, Vec2};
use flipcell_core::limits;
use flipcell_core::map::layer::TileLayer;
use flipcell_core::map::{Tile, TileMap};
use flipcell_core::sprite::Image;
use flipcell_core::time::{Time, secs};
use serde_json::Value;

use super::{Opened, document, read};
use crate::import::frame_cache::{FRAME_CACHE_BYTES, FrameCache};
use crate::import::{BYTES_PER_PIXEL, Reading, USUAL_DELAY, check_frames};

/// Tiles whose cycles come round together only after longer than this are shown for the longest of those cycles.
const LONGEST_CYCLE: Time = secs(60.0);
const MOST_FRAMES: usize = 4096;
/// The pixels of tiles that one frame may paint, which bounds its time.
const MOST_PAINTED: u64 = 1 << 31;

pub fn of(file: &Value, path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    let Opened { map, picture, mut warnings } = read(file, path, reading)?;
    let view = Bounds::new(picture.min.floor(), -(-picture.max).floor());
    let size = view.size();
    check_frames(size.x as u64, size.y as u64, 1)?;
    reading.hold(FRAME_CACHE_BYTES + size.x as u64 * size.y as u64 * BYTES_PER_PIXEL)?;
    let mut painted = 0;
    for layer in visible(&map) {
        layer.each_sprite(view, Time::ZERO, &mut |sprite, _| painted += u64::from(sprite.width() * sprite.height()));
        limits::check_or(painted, MOST_PAINTED, "pixels of tiles or more", "use fewer or smaller ones")?;
    }

    let changes = changes(&map, &mut warnings);
    let frame_cache = FrameCache::default();
    let map = Arc::new(map);
    let frame = |span: &[Time]| {
        let map = map.clone();
        let now = span[0];
        (frame_cache.frame(size.x as usize, size.y as usize, move || Arc::new(paint(&map, view, now))), span[1] - now)
    };
    let mut sheet = Sheet::timed(changes.windows(2).map(frame));
    sheet.warnings = warnings;
    Ok(sheet)
}

pub fn of_tmx(bytes: &[u8], path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    of(&document(bytes)?, path, reading)
}

fn visible(map: &TileMap) -> impl Iterator<Item = &TileLayer> {
    map.layers.iter().map(|layer| &**layer).filter(|layer| layer.is_visible)
}

/// The start of each frame, and the end of the last.
fn changes(map: &TileMap, warnings: &mut Vec<String>) -> Vec<Time> {
    let mut animated: BTreeMap<*const _, &Tile> = BTreeMap::new();
    for layer in visible(map) {
        layer.chunks.each(|_, tile| {
            if tile.0.art.next_change(Time::ZERO).is_some() && tile.0.art.is_endless() {
                animated.insert(Arc::as_ptr(&tile.0), tile);
            }
        });
    }
    let cycles: BTreeSet<Time> = animated.values().map(|tile| tile.0.art.duration()).collect();
    let Some(&longest) = cycles.last() else { return vec![Time::ZERO, USUAL_DELAY] };
    let common = cycles.iter().fold(longest, |common, &cycle| common * (cycle.0 / greatest_divisor(common.0, cycle.0)));
    let end = if common <= LONGEST_CYCLE { common } else { longest };

    let mut changes = BTreeSet::from([Time::ZERO, end]);
    for tile in animated.values() {
        let own = std::iter::successors(Some(Time::ZERO), |&time| tile.0.art.next_change(time));
        changes.extend(own.take_while(|&time| time < end).take(MOST_FRAMES + 1));
    }
    let changes: Vec<Time> = changes.into_iter().take(MOST_FRAMES + 1).collect();
    if let Some(cut) = changes.last().filter(|&&last| last < common) {
        warnings.push(format!("its tiles do not come round together in {cut}, so some jump when it loops"));
    }
    changes
}

fn greatest_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_divisor(b, a % b) }
}

fn paint(map: &TileMap, view: Bounds, now: Time) -> Image {
    let width = view.size().x as usize;
    let height = view.size().y as usize;
    let mut pixels = vec![Color::TRANSPARENT; width * height];
    for layer in visible(map) {
        layer.each_sprite(view, now, &mut |sprite, corner| {
            stamp(&sprite.image(Theme::Dark), (corner - view.min).round(), layer.opacity, &mut pixels, width);
        });
    }
    Image::of_pixels(width, height, pixels)
}

fn stamp(image: &Image, corner: Vec2, opacity: f64, pixels: &mut [Color], width: usize) {
    // The part of the image's own pixels that falls on the picture, along one axis.
    let shown = |start: f64, own: usize, room: usize| (-start) as usize..((room as f64 - start) as usize).min(own);
    let cols = shown(corner.x, image.width, width);
    for y in shown(corner.y, image.height, pixels.len() / width.max(1)).filter(|_| !cols.is_empty()) {
        let start = (corner.y + y as f64) as usize * width + corner.x as usize;
        for (beneath, &own) in pixels[start..].iter_mut().zip(&image.pixels()[y * image.width..][cols.clone()]) {
            let own = if opacity < 1.0 { own.faded(opacity) } else { own };
            match own.alpha() {
                0 => {}
                OPAQUE => *beneath = own,
                _ => *beneath = own.over_translucent(*beneath),
            }
        }
    }
}
