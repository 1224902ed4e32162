use flipcell::map::{Square, Tile, TileMap, distances, field_of_view, path};
use flipcell::prelude::*;
use proptest::prelude::*;

fn tile(art: &str) -> Tile {
    Tile::new(Sprite::from_text(art, Color::DEFAULT))
}

fn maze(text: &str) -> TileMap {
    TileMap::from_text(text, (1, 2), &[('#', tile("#").solid())]).unwrap()
}

fn shown(map: &TileMap, now: Time) -> String {
    Stage::new(4, 2).render(map.render(now)).to_string()
}

#[test]
fn a_map_from_text_is_the_same_however_it_is_indented_or_saved() {
    for text in ["#.@#\n####", "\n    #.@#\n    ####\n    ", "\u{feff}#.@#\r\n####\r\n"] {
        let map = maze(text);
        assert_eq!(shown(&map, Time::ZERO), "#  #\n####\n");
        assert_eq!(map.object("@").unwrap().bounds(), Bounds::new((2, 0), (3, 2)));
    }
}

#[test]
fn an_unknown_character_in_a_map_is_reported_with_its_place() {
    let error = TileMap::from_text("..\n.%", (1, 1), &[]).unwrap_err().to_string();
    assert!(error.starts_with("'%' in row 2, column 2"), "{error}");
}

#[test]
fn tiles_can_be_removed_or_set() {
    let mut map = maze("#..#\n####");
    assert!(map.remove_tile(TileMap::GROUND, (0, 0)).is_some());
    map.set_tile("above", (1, 1), tile("~"));
    assert_eq!(shown(&map, Time::ZERO), "   #\n#~##\n");
}

#[test]
fn the_tiles_at_a_point_are_listed_from_the_top() {
    let mut map = maze("#..#\n####");
    map.set_tile("above", (1, 1), tile("~").with_class("water"));
    assert_eq!(map.tiles_at((1.5, 3)).map(Tile::class).collect::<Vec<_>>(), ["water", ""]);
}

#[test]
fn editing_a_map_changes_no_earlier_copy_or_picture() {
    let mut map = maze("#..#\n####");
    let copy = map.clone();
    let picture = map.render(Time::ZERO);
    assert!(map.remove_tile(TileMap::GROUND, (0, 0)).is_some());
    map.set_tile("above", (1, 1), tile("~"));
    assert_eq!(shown(&copy, Time::ZERO), "#  #\n####\n");
    assert_eq!(Stage::new(4, 2).render(picture).to_string(), "#  #\n####\n");
}

#[test]
fn an_animated_tile_changes_with_time() {
    let flame = Clip::new(["(", ")"].map(|art| Sprite::from_text(art, Color::DEFAULT))).fps(1.0);
    let map = TileMap::from_text("f", (1, 2), &[('f', Tile::animated(flame))]).unwrap();
    assert_eq!([0.5, 1.5].map(|time| shown(&map, secs(time))), ["(\n\n", ")\n\n"]);
}

#[test]
fn a_tall_tile_reaches_into_view_from_outside_it() {
    let map = TileMap::from_text("....\n....\n....\n..T.", (1, 2), &[('T', tile("^\n|\n|"))]).unwrap();
    assert_eq!(shown(&map, Time::ZERO), "\n  ^\n");
}

#[test]
fn a_layer_or_a_class_can_be_made_solid_by_name() {
    let map = TileMap::from_text("~%", (1, 2), &[('~', tile("~").with_class("water")), ('%', tile("%"))]).unwrap();
    let open = |map: TileMap| [-1, 0, 1].map(|x| map.is_open((x, 0)));
    assert_eq!(open(map.clone()), [false, true, true]);
    assert_eq!(open(map.clone().with_solid("water").unwrap()), [false, false, true]);
    assert_eq!(open(map.clone().with_solid("ground").unwrap()), [false; 3]);
    assert!(map.with_solid("watr").unwrap_err().to_string().contains("water"));
}

#[test]
fn walls_hide_what_is_behind_them() {
    let map = maze("#########\n#...#...#\n#.@.....#\n#...#...#\n#########");
    let seen = field_of_view((2, 2), 9, |square| map.is_open(square));
    let sign = |x, y| match (seen.contains(&Square::new(x, y)), map.is_open((x, y))) {
        (false, _) => '?',
        (_, true) => '.',
        (_, false) => '#',
    };
    let rows: Vec<String> = (0..5).map(|y| (0..9).map(|x| sign(x, y)).collect()).collect();
    assert_eq!(rows, ["#####?###", "#...#??.#", "#.......#", "#...#??.#", "#####?###"]);
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_path_is_a_shortest_walk_over_open_squares(walls in prop::collection::btree_set((0..9, 0..9), 0..35)) {
        let is_open = |Square { x, y }| (0..9).contains(&x) && (0..9).contains(&y) && !walls.contains(&(x, y));
        let steps = path((0, 0), (8, 8), is_open);
        let flooded = distances((0, 0), is_open).get(&Square::new(8, 8)).copied();
        prop_assert_eq!(steps.as_ref().map(|steps| steps.len() as u32), flooded);
        let mut here = Square::ZERO;
        for step in steps.unwrap_or_default() {
            prop_assert!(is_open(step) && here.neighbors().contains(&step));
            here = step;
        }
    }

    #[test]
    fn a_map_looks_as_its_tiles_would_one_by_one(
        squares in prop::collection::btree_set((-40..40, -40..40), 0..900),
        shift in (-60..60, -60..60),
        scale in prop::sample::select(vec![1.0, 2.0, -1.0]),
    ) {
        let art = Sprite::from_fn(3, 2, |x, y| Color::rgb(x as u8 * 100, y as u8 * 200, 50));
        let mut map = TileMap::new(0, 0, (3, 2));
        squares.iter().for_each(|&square| map.set_tile("a", square, art.clone()));
        let singly = group(squares.iter().map(|&(x, y)| art.at((x * 3, y * 2))));
        let frame = |scene: Scene| Stage::new(30, 10).render(scene.scale(scale).at(shift));
        prop_assert_eq!(frame(map.render(Time::ZERO)), frame(singly));
    }
}
