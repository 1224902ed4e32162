//! Sheets that a JSON or XML file describes: named rectangles on one image or several.

#[cfg(feature = "json")]
pub mod json;
mod place;
#[cfg(feature = "json")]
mod tags;
#[cfg(feature = "xml")]
pub mod xml;

use std::path::{Path, PathBuf};

use flipcell_core::animation::Sheet;
use flipcell_core::animation::sheet::Opening;
use flipcell_core::error::{Error, Result};
use flipcell_core::geom::Vec2;
use flipcell_core::limits;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::Time;

use super::names::{self, natural_key};
use super::{BYTES_PER_PIXEL, Reading, check_frames};
use place::AtlasRegion;

/// What a file says of one frame.
struct AtlasFrame {
    name: String,
    /// `None` if it gives no rectangle.
    place: Option<AtlasRegion>,
    delay: Time,
    pivot: Option<Vec2>,
}

/// The frames of all the pages so far.
#[derive(Default)]
struct Atlas {
    names: Vec<String>,
    frames: Vec<(Sprite, Time)>,
    warnings: Vec<String>,
}

impl Atlas {
    /// `image` is the page's name as the file at `path` gives it.
    fn add_page(
        &mut self,
        image: Option<&str>,
        entries: Vec<AtlasFrame>,
        path: &Path,
        reading: &Reading<'_>,
    ) -> Result<()> {
        limits::check((self.frames.len() + entries.len()) as u64, limits::FRAMES, "frames")?;
        let page = open_page(image, path, reading)?;
        self.warnings.extend_from_slice(page.warnings());
        let image = &page.frames()[0];
        // Every frame is checked against the image and the limits before any is cut out.
        let places: Vec<AtlasRegion> =
            entries.iter().map(|entry| checked(entry, image, reading)).collect::<Result<_>>()?;
        for (entry, place) in entries.into_iter().zip(places) {
            let mut sprite = place.restore(image);
            if let Some(pivot) = entry.pivot {
                sprite = sprite.with_pivot(pivot);
            }
            self.frames.push((sprite, entry.delay));
            self.names.push(entry.name);
        }
        Ok(())
    }

    fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::timed(self.frames.iter().cloned());
        sheet.warnings = self.warnings.clone();
        sheet.is_untimed = self.frames.iter().all(|&(_, delay)| delay == super::USUAL_DELAY);
        sheet
    }

    /// The sheet with a clip for each series of numbered names.
    fn sheet_by_names(&self) -> Sheet {
        let mut sheet = self.sheet();
        let series = names::series(self.names.iter().map(String::as_str));
        // Packers list frames as 1, 10, 11, 2. Frames keep those places, and only the order of playing is mended.
        if series.iter().any(|series| !series.frames.is_sorted()) {
            let mut order: Vec<usize> = (0..self.names.len()).collect();
            order.sort_by_cached_key(|&frame| natural_key(&self.names[frame]));
            sheet.opening = Opening::InOrder(order.into());
        }
        let named = series.into_iter().filter(|series| !series.stem.is_empty());
        let clips = named.map(|series| (series.stem, sheet.select(series.frames))).collect();
        sheet.with_new_clips(clips)
    }
}

fn checked(entry: &AtlasFrame, image: &Sprite, reading: &Reading<'_>) -> Result<AtlasRegion> {
    let Some(place) = entry.place.filter(|place| place.is_inside(image)) else {
        let size = format!("{}x{}", image.width(), image.height());
        let name = &entry.name;
        return Err(Error::invalid(format!(
            "frame {name:?} has no rectangle inside the {size} image; export the sheet again"
        )));
    };
    let width = u64::from(place.source_width);
    let height = u64::from(place.source_height);
    check_frames(width, height, 1)?;
    reading.hold(width * height * BYTES_PER_PIXEL)?;
    Ok(place)
}

fn open_page(name: Option<&str>, path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    let paths = image_paths(name, path);
    let wanted = paths.first().map(|path| path.display().to_string()).unwrap_or_default();
    let mut missing = Error::invalid(format!("its image {wanted:?} is missing; keep the image beside this file"));
    for (index, path) in paths.iter().enumerate() {
        match reading.bytes(path, limits::DECODED_BYTES) {
            Ok(bytes) => return reading.image(&bytes, path),
            Err(error) if index == 0 => missing = missing.with_source_of(&error),
            Err(_) => {}
        }
    }
    Err(missing)
}

/// Where the image may be: where the sheet says, or beside the sheet under that name, or under the sheet's own.
fn image_paths(name: Option<&str>, sheet_path: &Path) -> Vec<PathBuf> {
    let folder = sheet_path.parent().unwrap_or(Path::new(""));
    let mut paths = Vec::new();
    if let Some(name) = name {
        let name = name.replace('\\', "/");
        let file_name = name.rsplit('/').next().unwrap_or(&name);
        paths.push(folder.join(&name));
        paths.push(folder.join(file_name));
    }
    paths.push(sheet_path.with_extension("png"));
    paths.retain(|path| path != sheet_path);
    paths
}
