//! The classic: shapes of `#` on an 80x24 grid run from start to finish, and back.

use flipcell::prelude::*;

/// Everything is given in cells: the point (col, row) is that cell.
fn shapes_at(step: i32) -> Scene {
    let head = circle(4.0).hollow(1.0);
    let mouth = rect(3.0, 1.0).at((-1, 1));
    let face = combine([head, dot().at((-1, -1)), dot().at((1, -1)), mouth]);
    let parting = step / 15;
    let lens = circle(5.0).at((-parting, 0)).intersect(circle(5.0).at((parting, 0)));
    let shapes = [
        rect(16.0, 6.0).hollow(1.0).at((2 + step, 0)),
        circle(3.0).at((74 - step, 9)),
        face.at((8 + step, 19)),
        lens.at((68 - step, 18)),
    ];
    combine(shapes).fill(Color::DEFAULT).in_cells()
}

fn main() -> flipcell::Result<()> {
    let there = Animation::frames(0, 60, secs(4.0), shapes_at);
    let back = Animation::frames(60, 0, secs(4.0), shapes_at);
    flipcell::play(there.then(back), Stage::new(80, 24).with_mode(Mode::Ascii))
}
