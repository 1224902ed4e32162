use flipcell::game::{Body, Camera, Mover, Solids};
use flipcell::map::{Square, Tile, TileMap};
use flipcell::prelude::*;
use proptest::prelude::*;

const DT: f64 = 1.0 / 60.0;

fn map(text: &str, side: f64) -> TileMap {
    let tile = Tile::new(Sprite::from_fn(1, 1, |_, _| Color::WHITE));
    TileMap::from_text(text, (side, side), &[('#', tile.clone().solid()), ('-', tile.one_way())]).unwrap()
}

fn hero(map: &TileMap) -> Mover {
    Mover::new(map.object("@").unwrap().bounds())
}

/// Runs sideways under gravity for two seconds.
fn run(mover: &mut Mover, solids: &impl Solids, speed: f64) {
    for _ in 0..120 {
        mover.velocity = vec2(speed, mover.velocity.y + 600.0 * DT);
        mover.slide(solids, DT);
    }
}

#[test]
fn a_mover_walks_over_tiles_of_any_size_up_to_a_wall() {
    for side in [16.0, 1.0, 0.1, 7.3] {
        let map = map("#@.......#\n##########", side);
        let mut hero = hero(&map);
        run(&mut hero, &map, 5.0 * side);
        assert_eq!((map.square_at(hero.body.center()), hero.wall()), (Square::new(8, 0), 1.0), "{side}");
        assert!(hero.is_on_floor() && !hero.is_on_ceiling());
        run(&mut hero, &map, -5.0 * side);
        assert_eq!((map.square_at(hero.body.center()), hero.wall()), (Square::new(1, 0), -1.0), "{side}");
    }
}

#[test]
fn a_mover_slides_down_a_wall_that_it_pushes_at() {
    let map = map("@#\n.#\n.#\n.#\n##", 16.0);
    let mut hero = Mover::new(map.object("@").unwrap().bounds().grown(-2.0));
    run(&mut hero, &map, 90.0);
    assert_eq!(hero.feet(), vec2(10.0, 64.0));
}

#[test]
fn a_ceiling_ends_a_jump() {
    let map = map("#\n.\n@", 16.0);
    let mut hero = hero(&map);
    hero.velocity.y = -1e6;
    hero.slide(&map, DT);
    assert!(hero.is_on_ceiling() && !hero.is_on_floor());
    assert_eq!((hero.feet().y, hero.velocity.y), (32.0, 0.0));
}

#[test]
fn a_jump_passes_up_through_one_way_platforms() {
    let map = map(".\n.\n-\n-\n@\n#", 16.0);
    let mut hero = hero(&map);
    hero.velocity.y = -280.0;
    run(&mut hero, &map, 0.0);
    assert_eq!((hero.feet().y, hero.is_on_floor()), (32.0, true));
}

#[test]
fn dropping_goes_through_one_platform_at_a_time() {
    let map = map(".\n@\n-\n-\n.\n#", 16.0);
    let mut hero = hero(&map);
    for floor in [32.0, 48.0, 80.0, 80.0] {
        run(&mut hero, &map, 0.0);
        assert_eq!((hero.feet().y, hero.is_on_floor()), (floor, true));
        hero.drop_through();
    }
}

#[test]
fn a_mover_walks_up_a_gentle_slope_made_of_bodies() {
    let ground = Body::rect((0, 15), (1000, 10));
    let ramp = Body::capsule((10, 11), (70, -9), 1.0);
    let mut hero = Mover::new(Body::rect((0, 8), (4, 4)));
    run(&mut hero, &(ground, [ramp]), 25.0);
    assert!(hero.is_on_floor() && hero.feet().x > 40.0 && hero.feet().y < 0.0, "{hero:?}");
}

#[test]
fn a_rising_lift_carries_a_mover_up() {
    let mut hero = Mover::new(Body::rect((0, -2), (4, 4)));
    for step in 0..=60 {
        hero.velocity.y += 600.0 * DT;
        hero.slide(&Body::rect((0, 1 - step), (10, 2)), DT);
    }
    assert_eq!((hero.feet().y, hero.is_on_floor()), (-60.0, true));
}

#[test]
fn a_nan_or_infinite_speed_moves_nothing() {
    let map = map("@\n#", 16.0);
    for speed in [f64::NAN, f64::INFINITY] {
        let mut hero = hero(&map);
        hero.velocity = vec2(speed, speed);
        hero.slide(&map, DT);
        assert_eq!(hero.feet(), vec2(8.0, 16.0));
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn no_speed_leaves_a_room_or_enters_a_wall(
        moves in prop::collection::vec((0.0..360.0_f64, 0.0..7.0_f64), 1..40),
        size in 0.5..8.0_f64,
    ) {
        let map = map("########\n#..#...#\n#.@...##\n#..-#..#\n##.....#\n########", 8.0);
        let mut hero = Mover::new(Body::rect(hero(&map).body.center(), (size, size)));
        for (degrees, power) in moves {
            hero.velocity = Vec2::from_degrees(degrees) * 10_f64.powf(power);
            hero.slide(&map, DT);
            let inner = hero.body.bounds().grown(-1e-4);
            let mut squares = map.square_at(inner.min).block_to(map.square_at(inner.max));
            prop_assert!(squares.all(|square| map.is_open(square)), "{hero:?}");
        }
    }
}

fn bounded_camera() -> Camera {
    Camera::new().with_size((20, 10)).with_bounds(Bounds::new((0, 0), (100, 6)))
}

#[test]
fn the_camera_centres_on_its_target_within_its_bounds() {
    let mut camera = bounded_camera();
    for (target, left) in [(50, 40), (-5, 0), (99, 80)] {
        camera.center_on((target, 0), 1.0);
        assert_eq!(camera.visible(), Bounds::new((left, -2), (left + 20, 8)));
    }
}

#[test]
fn the_camera_converts_a_screen_position_to_the_world() {
    let mut camera = bounded_camera();
    camera.center_on((99, 0), 1.0);
    let picture = Stage::new(20, 5).render(camera.view(text("x").at(camera.to_world((3, 2))), Time::ZERO));
    assert_eq!(picture.to_string(), "\n   x\n\n\n\n");
}
