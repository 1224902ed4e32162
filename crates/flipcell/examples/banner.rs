//! A start-up banner: it plays once at the cursor, and stays there as the program goes on.

use flipcell::prelude::*;
use flipcell::term::Inline;

fn main() {
    let length = secs(0.8);
    let banner = Animation::new(length, move |time| {
        let share = time.share_of(length);
        let angle = 90.0 * Ease::OutBack.apply(share);
        let gem = star(4, 4.6, 1.6).fill(Color::MAGENTA).rotate(angle).at((5.5, 4.5));
        let title = text("acme 1.0: ready for anything").bold().reveal(share).at(cell(12, 2));
        group([gem, title])
    });
    // Where nothing may move, the last moment is the one to show.
    let show = Show::new(banner, Stage::new(42, 5)).with_still(length);
    Inline::start(show).wait();
    println!("Listening.");
}
