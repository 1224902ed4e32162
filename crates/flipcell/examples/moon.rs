//! A moon that bounces along a floor.

use flipcell::prelude::*;

fn main() -> flipcell::Result<()> {
    let moon = circle(6.0).minus(circle(5.0).at((3.0, -1.0))).fill(Color::YELLOW);
    let floor = rect(80.0, 4.0).at((0.0, 44.0)).outline(Color::GREEN);
    let fall = tween(vec2(8.0, 8.0), vec2(72.0, 38.0), secs(2.0)).ease(Ease::OutBounce);

    let show = fall.map(move |p| group([floor.clone(), moon.clone().at(p)]));
    flipcell::play(show.ping_pong().looped(), Stage::new(80, 24))
}
