//! The real text, which lies unseen on the picture.

use flipcell_core::error::Result;
use flipcell_core::frame::{Cell, Frame, Mode, Packed};
use flipcell_core::geom::Size;

use super::markup::{Svg, baseline, escaped};

/// Nobody can read or select what is gone within this many milliseconds, so it is left out.
const BRIEFEST: u64 = 300;

pub struct Words {
    /// Each row's markup, and when it came.
    rows: Vec<(String, u64)>,
}

impl Words {
    pub fn new(size: Size) -> Self {
        Self { rows: vec![Default::default(); size.rows.into()] }
    }

    pub fn add(&mut self, frame: &Frame, now: u64, svg: &mut Svg<'_>) -> Result<()> {
        for (row, ((shown, since), cells)) in self.rows.iter_mut().zip(frame.rows()).enumerate() {
            let markup = markup_of(cells, row, svg).unwrap_or_default();
            if markup != *shown {
                if now - *since >= BRIEFEST {
                    svg.timed(shown, *since..now)?;
                }
                *shown = markup;
                *since = now;
            }
        }
        Ok(())
    }

    pub fn finish(self, now: u64, svg: &mut Svg<'_>) -> Result<()> {
        self.rows.iter().try_for_each(|(shown, since)| svg.timed(shown, *since..now))
    }
}

/// A row's text, if it has any, with spaces for the blocks within it.
fn markup_of(cells: &[Packed], row: usize, svg: &Svg<'_>) -> Option<String> {
    let is_text = |&cell: &Packed| !Cell(cell).is_pixels() && Mode::pattern(Cell(cell).char()).is_none();
    let first = cells.iter().position(is_text)?;
    let last = cells.iter().rposition(is_text)?;
    let piece =
        |cell: &Packed| if is_text(cell) || Cell(*cell).width() == 0 { Cell(*cell).to_string() } else { " ".into() };
    let text = escaped(&cells[first..=last].iter().map(piece).collect::<String>());
    let x = first * svg.style.cell_width;
    let y = baseline(row, &svg.style);
    let length = (last - first + Cell(cells[last]).width()) * svg.style.cell_width;
    Some(format!(r#"<text x="{x}" y="{y}" textLength="{length}" fill-opacity="0" xml:space="preserve">{text}</text>"#))
}
