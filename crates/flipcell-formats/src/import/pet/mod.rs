//! Codex pet packs: a manifest, and a sheet with a row for each thing that the pet does.

mod character;
mod rows;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use flipcell_core::animation::sheet::Opening;
use flipcell_core::animation::{Clip, Sheet};
use flipcell_core::color::Color;
use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::Time;
use serde_json::Value;

use super::json::{self, items, positive, whole};
use super::{BYTES_PER_PIXEL, Reading, USUAL_DELAY};
use rows::ROWS;

const MANIFESTS: [&str; 2] = ["pet.json", "avatar.json"];
const USUAL_SHEETS: [&str; 2] = ["spritesheet.webp", "spritesheet.png"];
const COLUMNS: u32 = 8;
const ROWS_OF_VERSION_1: u32 = 9;
const ROWS_OF_VERSION_2: u32 = 11;
const CELL_WIDTH: u32 = 192;
const CELL_HEIGHT: u32 = 208;
const MOST_CELLS: u64 = 256;
const USUAL_FPS: f64 = 8.0;
const MOST_FPS: f64 = 60.0;

fn is_named_so(path: &Path) -> bool {
    path.file_name().is_some_and(|name| MANIFESTS.iter().any(|usual| name.eq_ignore_ascii_case(usual)))
}

/// Every key of a manifest is optional, so its name is enough.
pub fn is_manifest(json: &Value, path: &Path) -> bool {
    let has_own_key = ["spritesheetPath", "spriteVersionNumber"].iter().any(|key| !json[key].is_null());
    json.is_object() && (has_own_key || is_named_so(path))
}

/// The manifest among a folder's entries. An atlas may have the same name, and is none.
pub fn manifest_among<'a>(entries: &'a [PathBuf], reading: &Reading<'_>) -> Option<&'a Path> {
    let path = entries.iter().find(|path| is_named_so(path))?;
    let bytes = reading.bytes(path, limits::SCENE_BYTES).ok()?;
    let is_atlas = json::parse(&decode_text(&bytes), "JSON").is_ok_and(|json| !json["frames"].is_null());
    (!is_atlas).then_some(path)
}

pub fn read(manifest: &Value, path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    let page = open_sheet(manifest, path, reading)?;
    let image = &page.frames()[0];
    let layout = SheetLayout::of(manifest, image)?;
    reading.hold(u64::from(image.width()) * u64::from(image.height()) * BYTES_PER_PIXEL)?;
    let cells: Vec<Sprite> = (0..layout.columns * layout.rows).map(|cell| layout.cut(image, cell)).collect();
    let animations = animations(manifest, cells.len())?;

    let empty = Sprite::from_fn(layout.width, layout.height, |_, _| Color::TRANSPARENT);
    let is_drawn: Vec<bool> = cells.iter().map(|cell| *cell != empty).collect();
    let mut used: BTreeSet<usize> = (0..cells.len()).filter(|&cell| is_drawn[cell]).collect();
    used.extend(animations.iter().flat_map(|animation| &animation.cells));
    if used.is_empty() {
        return Err(Error::invalid("the pet's sheet is blank; draw it, or download the pack again"));
    }
    let frame_of: BTreeMap<usize, usize> = used.iter().copied().zip(0..).collect();
    let timed = used.iter().map(|&cell| (cells[cell].clone(), layout.delay(cell).unwrap_or(USUAL_DELAY)));
    let mut sheet = Sheet::timed(timed);
    sheet.warnings = page.warnings().to_vec();

    let columns = layout.columns as usize;
    for row in 0..layout.rows as usize {
        let plays = |&cell: &usize| is_drawn[cell] && layout.delay(cell).is_some();
        let clip = sheet.select((row * columns..(row + 1) * columns).filter(plays).map(|cell| frame_of[&cell]));
        let name = ROWS.get(row).map_or_else(|| format!("row-{row}"), |row| row.name.into());
        if !clip.frames().is_empty() {
            sheet = sheet.with_clip(&name, clip)?;
        }
    }
    let mut fallbacks = Vec::new();
    for PetClip { name, cells, fps, fallback } in animations {
        let clip = Clip::new(cells.iter().map(|cell| frame_of[cell])).fps(fps);
        sheet = sheet.with_clip(&name, if fallback.is_some() { clip.once() } else { clip.looped() })?;
        fallbacks.extend(fallback.map(|next| (name, next)));
    }
    sheet.opening = Opening::Character(character::of(sheet.clone(), &fallbacks)?);
    Ok(sheet)
}

fn open_sheet(manifest: &Value, path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    let stated = manifest["spritesheetPath"].as_str().map(|name| name.trim().replace('\\', "/"));
    let stated = stated.filter(|name| !name.is_empty());
    let names = stated.as_deref().map_or(USUAL_SHEETS.to_vec(), |name| vec![name]);
    // Packs come from strangers, so one may name only what is inside it.
    if !Path::new(names[0]).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(Error::invalid(
            "its spritesheetPath leads out of the pack; put the sheet beside it, and name that",
        ));
    }
    for sheet_path in names.iter().map(|name| path.with_file_name(name)) {
        if reading.importer.exists(&sheet_path) {
            check_inside(&sheet_path, path, reading)?;
            return reading.image(&reading.bytes(&sheet_path, limits::DECODED_BYTES)?, &sheet_path);
        }
    }
    Err(Error::invalid(format!("the pet's sheet {:?} is missing; keep it beside this file", names[0])))
}

/// Refuses a file that is a link to somewhere outside the folder of a manifest.
pub fn check_inside(file: &Path, manifest: &Path, reading: &Reading<'_>) -> Result<()> {
    if reading.importer.resolve_within(file, manifest.parent().unwrap_or(manifest)).is_some() {
        return Ok(());
    }
    Err(Error::invalid("this is a link that leads out of the pet's pack; put the file itself there").in_file(file))
}

/// How the sheet is divided into cells, which are numbered row by row.
struct SheetLayout {
    width: u32,
    height: u32,
    columns: u32,
    rows: u32,
}

impl SheetLayout {
    fn of(manifest: &Value, image: &Sprite) -> Result<Self> {
        // Some tools scale a sheet, so its version is told by its shape.
        let usual_height = |rows: u32| u64::from(image.width() * rows * CELL_HEIGHT / (COLUMNS * CELL_WIDTH));
        let is_taller = u64::from(image.height()) * 2 > usual_height(ROWS_OF_VERSION_1 + ROWS_OF_VERSION_2);
        let usual_rows = match whole(&manifest["spriteVersionNumber"]) {
            Some(version @ 3..) => {
                let message = format!("it is a pet of version {version}, and this flipcell reads 1 and 2; upgrade it");
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            _ if is_taller => ROWS_OF_VERSION_2,
            _ => ROWS_OF_VERSION_1,
        };
        let stated = |key: &str| whole(&manifest["frame"][key]).filter(|&number| number > 0);
        let columns = stated("columns").or(stated("width").map(|width| image.width() / width)).unwrap_or(COLUMNS);
        let rows = stated("rows").or(stated("height").map(|height| image.height() / height)).unwrap_or(usual_rows);
        limits::check(u64::from(columns) * u64::from(rows), MOST_CELLS, "cells in a pet's sheet")?;
        let width = stated("width").unwrap_or(image.width() / columns.max(1));
        let height = stated("height").unwrap_or(image.height() / rows.max(1));
        if width.checked_mul(columns) != Some(image.width()) || height.checked_mul(rows) != Some(image.height()) {
            let size = format!("{}x{}", image.width(), image.height());
            return Err(Error::invalid(format!(
                "{columns} by {rows} cells of {width}x{height} do not cover the pet's sheet of {size}; \
                 make that 1536x1872, or give \"frame\" its width, height, columns and rows"
            )));
        }
        Ok(Self { width, height, columns, rows })
    }

    fn cut(&self, image: &Sprite, cell: u32) -> Sprite {
        let left = cell % self.columns * self.width;
        let top = cell / self.columns * self.height;
        Sprite::from_fn(self.width, self.height, |x, y| image.pixel(left + x, top + y))
    }

    /// How long its row shows a cell, if it does. On a grid of a pack's own, rows show every cell.
    fn delay(&self, cell: usize) -> Option<Time> {
        let columns = self.columns as usize;
        match ROWS.get(cell / columns) {
            Some(row) if self.columns == COLUMNS => row.delay(cell % columns),
            _ => Some(Time::per_second(USUAL_FPS)),
        }
    }
}

/// A clip that the manifest spells out.
struct PetClip {
    name: String,
    cells: Vec<usize>,
    fps: f64,
    /// What follows it, unless it loops.
    fallback: Option<String>,
}

fn animations(manifest: &Value, cell_count: usize) -> Result<Vec<PetClip>> {
    let mut animations = Vec::new();
    for (name, json) in manifest["animations"].as_object().into_iter().flatten() {
        limits::check(animations.len() as u64 + 1, MOST_CELLS, "animations of a pet")?;
        let cell = |number: &Value| whole(number).map(|cell| cell as usize).filter(|&cell| cell < cell_count);
        let cells: Option<Vec<usize>> = items(&json["frames"]).iter().map(cell).collect();
        let cells = cells.filter(|cells| !cells.is_empty()).ok_or_else(|| {
            Error::invalid(format!("animation {name:?} needs \"frames\": a list of cells from 0 to {}", cell_count - 1))
        })?;
        let fallback = (json["loop"] == false).then(|| json["fallback"].as_str().unwrap_or("idle").to_owned());
        let fps = positive(&json["fps"]).unwrap_or(USUAL_FPS).min(MOST_FPS);
        animations.push(PetClip { name: name.clone(), cells, fps, fallback });
    }
    Ok(animations)
}
