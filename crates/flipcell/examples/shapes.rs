//! The classic: shapes of `#` on an 80x24 grid run from start to finish, and back.

use flipcell::prelude::*;

/// Everything is given in cells: the point (col, row) is that cell.
fn frame(n: i32) -> Scene {
    let face = combine([circle(4.0).hollow(1.0), dot().at((-1, -1)), dot().at((1, -1)), rect(3.0, 1.0).at((-1, 1))]);
    let lens = circle(5.0).at((-n / 15, 0)).intersect(circle(5.0).at((n / 15, 0)));
    let frame = rect(16.0, 6.0).hollow(1.0).at((2 + n, 0));
    combine([frame, circle(3.0).at((74 - n, 9)), face.at((8 + n, 19)), lens.at((68 - n, 18))])
        .fill(Color::DEFAULT)
        .in_cells()
}

fn main() -> flipcell::Result<()> {
    let run = |from, to| Animation::frames(from, to, secs(4.0), frame);
    flipcell::play(run(0, 60).then(run(60, 0)), Stage::new(80, 24).with_mode(Mode::Ascii))
}
