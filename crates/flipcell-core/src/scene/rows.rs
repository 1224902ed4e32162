//! Keeps rows of text apart on a stage that has shrunk.
//!
//! Letters do not shrink with their stage, so two of its rows can fall on one row of the window, and the last can fall
//! off its bottom. Only when that would cover words are the rows dealt out afresh, in their order.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Alteration, Content, Scene, text, text_corner};
use crate::color::Theme;
use crate::frame::{Cell, Style};
use crate::geom::{Affine, Bounds, CELL_HEIGHT, Vec2, cell};
use crate::sprite::{self, HOLE, Sprite};

/// Keeps a position that is whole but for rounding in its own cell.
const ROUNDING_MARGIN: f64 = 1e-9;

/// Where the rows of a stage go. Rows and columns of the window are counted from the stage's corner.
pub(crate) struct Rows {
    /// For each row of the stage that is dealt out, its row in the window, if there is room for it.
    places: BTreeMap<i32, Option<i32>>,
    /// How many rows of words there is no room for.
    hidden: usize,
    fit: Fit,
}

/// How a stage lies in a window.
#[derive(Clone)]
pub(super) struct Fit {
    pub extent: Vec2,
    pub factors: Vec2,
    pub cols: Range<i32>,
    pub rows: Range<i32>,
}

/// One row of one sprite.
struct SpriteRow {
    stage_row: i32,
    /// Where shrinking alone would put it.
    row: i32,
    cols: Range<i32>,
    has_words: bool,
}

fn whole(cells: f64) -> i32 {
    (cells + ROUNDING_MARGIN).floor() as i32
}

impl Fit {
    /// The row of the stage that a sprite starts on, if the sprite is wholly on the stage. `map` leads to the window.
    fn top_row(&self, sprite: &Sprite, map: Affine) -> Option<i32> {
        let unshrunk = Affine::scale(1.0 / self.factors.x, 1.0 / self.factors.y).after(map);
        let corner = text_corner(sprite, unshrunk);
        let corner = cell(whole(corner.x), whole(corner.y / CELL_HEIGHT));
        let stage = Bounds::new(Vec2::ZERO, self.extent).grown(1.0 - ROUNDING_MARGIN);
        (stage.contains(corner) && stage.contains(corner + sprite.size())).then(|| whole(corner.y / CELL_HEIGHT))
    }

    /// The lines of a scene's text, except what is clipped, pinned or under an effect.
    fn lines(&self, scene: &Scene) -> Vec<SpriteRow> {
        let mut lines = Vec::new();
        let mut waiting = vec![(scene, Affine::scale(self.factors.x, self.factors.y))];
        while let Some((scene, map)) = waiting.pop() {
            let map = map.after_shift(scene.position);
            match &scene.content {
                Content::Sprite(sprite) if sprite.is_writing() => self.add_lines(sprite, map, &mut lines),
                Content::Group { members, .. } => waiting.extend(members.iter().map(|member| (member, map))),
                Content::Altered { altered, .. } => match &altered.alteration {
                    Alteration::Transform(transform) => waiting.push((&altered.scene, map.after(*transform))),
                    Alteration::Opacity(..=0.0) => {}
                    other if other.keeps_rows() => waiting.push((&altered.scene, map)),
                    _ => {}
                },
                _ => {}
            }
        }
        lines
    }

    fn add_lines(&self, sprite: &Sprite, map: Affine, lines: &mut Vec<SpriteRow>) {
        let image = sprite.image(Theme::Dark);
        let sprite::ImageContent::Glyphs(cells) = &image.content else { return };
        let Some(stage_top) = self.top_row(sprite, map) else { return };
        let corner = text_corner(sprite, map);
        for (down, row) in (0..).zip(cells.chunks_exact(image.width.max(1))) {
            let Some(first) = row.iter().position(|&packed| packed != HOLE) else { continue };
            let last = row.iter().rposition(|&packed| packed != HOLE).unwrap_or(first);
            lines.push(SpriteRow {
                stage_row: stage_top + down,
                row: whole(corner.y / CELL_HEIGHT) + down,
                cols: whole(corner.x) + first as i32..whole(corner.x) + last as i32 + 1,
                has_words: row.iter().any(|&packed| Cell(packed).char().is_alphanumeric()),
            });
        }
    }

    fn loses_words(&self, lines: &[SpriteRow]) -> bool {
        let mut words: Vec<&SpriteRow> = lines.iter().filter(|line| line.has_words).collect();
        words.sort_by_key(|line| (line.row, line.cols.start));
        let is_covered =
            |a: &SpriteRow, b: &SpriteRow| a.row == b.row && a.stage_row != b.stage_row && b.cols.start < a.cols.end;
        // Whether a row that is only partly on the stage shows depends on the mode.
        let whole_rows = whole(self.extent.y * self.factors.y / CELL_HEIGHT);
        let whole_cols = whole(self.extent.x * self.factors.x);
        let is_cut = |line: &&SpriteRow| line.row >= whole_rows || line.cols.end > whole_cols;
        let mut furthest: Option<&SpriteRow> = None;
        for &line in &words {
            if furthest.is_some_and(|before| is_covered(before, line)) {
                return true;
            }
            furthest =
                furthest.filter(|before| before.row == line.row && before.cols.end > line.cols.end).or(Some(line));
        }
        words.iter().any(is_cut)
    }
}

impl Rows {
    /// A new place for each row of a scene's text, if shrinking would lose any words.
    pub(super) fn plan(scene: &Scene, fit: Fit) -> Option<Self> {
        let lines = fit.lines(scene);
        if !fit.loses_words(&lines) {
            return None;
        }
        let wanted_by = |is_chosen: fn(&&SpriteRow) -> bool| -> BTreeMap<i32, i32> {
            lines.iter().filter(is_chosen).map(|line| (line.stage_row, line.row)).collect()
        };
        // Boxes and rules move with the words if there is room for all, and otherwise give way to them.
        let all = wanted_by(|_| true);
        let mut places: BTreeMap<i32, Option<i32>> = all.keys().map(|&stage_row| (stage_row, None)).collect();
        let wanted = if all.len() <= fit.rows.len() { all } else { wanted_by(|line| line.has_words) };

        let count = wanted.len().min(fit.rows.len());
        let mut next_free = fit.rows.start;
        for (index, (&stage_row, &row)) in wanted.iter().take(count).enumerate() {
            let last_that_leaves_room = fit.rows.end - (count - index) as i32;
            let place = row.max(next_free).min(last_that_leaves_room);
            places.insert(stage_row, Some(place));
            next_free = place + 1;
        }
        Some(Self { places, fit, hidden: wanted.len() - count })
    }

    /// Says so, at the bottom right, if there are more rows of words than the window has.
    pub(super) fn notice(&self) -> Option<Scene> {
        let words = match self.hidden {
            0 => return None,
            1 => " +1 line ".to_owned(),
            count => format!(" +{count} lines "),
        };
        Some(text(words).style(Style::REVERSE).right_aligned().at(cell(self.fit.cols.end, self.fit.rows.end - 1)))
    }

    /// Where a sprite's lines go, if they have been dealt out. `map` leads to the window, from the stage's corner.
    pub fn of(&self, sprite: &Sprite, map: Affine) -> Option<Dealt<'_>> {
        let stage_top = self.fit.top_row(sprite, map).filter(|_| sprite.is_writing())?;
        let furthest_right = self.fit.cols.end - sprite.width() as i32;
        let left = whole(text_corner(sprite, map).x).min(furthest_right).max(self.fit.cols.start);
        Some(Dealt { rows: self, stage_top, left })
    }
}

/// The place of one sprite among the [`Rows`].
pub(crate) struct Dealt<'a> {
    rows: &'a Rows,
    stage_top: i32,
    pub left: i32,
}

impl Dealt<'_> {
    /// The row of its line of this number, unless there is no room for that.
    pub fn row(&self, line: usize) -> Option<i32> {
        *self.rows.places.get(&(self.stage_top + line as i32))?
    }
}
