//! A start-up banner: it plays once at the cursor, and stays there as the program goes on.

use flipcell::prelude::*;
use flipcell::term::Inline;

fn main() {
    let banner = Animation::new(secs(0.8), |time| {
        let share = time.share_of(secs(0.8));
        let gem = star(4, 4.6, 1.6).fill(Color::MAGENTA).rotate(90.0 * Ease::OutBack.apply(share)).at((5.5, 4.5));
        group([gem, text("acme 1.0: ready for anything").bold().reveal(share).at(cell(12, 2))])
    });
    Inline::start(Show::new(banner, Stage::new(42, 5)).with_still(secs(0.8))).wait();
    println!("Listening.");
}
