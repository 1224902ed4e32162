use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use flipcell::game::Camera;
use flipcell::import::Importer;
use flipcell::map::TileMap;
use flipcell::prelude::*;
use serde_json::{Value, json};

use super::{letters, png};

/// Two tiles of 2x2. The first looks different however it is turned.
const TILES: &str = "rbbb ..bb";
const TILESET: &str = r#"name="set" tilewidth="2" tileheight="2"><image source="tiles.png"/>"#;

fn files() -> Importer {
    Importer::new().with_file("tiles.png", png(TILES))
}

/// A map of 2x1 squares.
fn tmx(attributes: &str, tiles: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map width="2" height="1" tilewidth="2" tileheight="2" {attributes}>
           <tileset firstgid="1" {TILESET}{tiles}</tileset>{layers}</map>"#
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer name="l" width="2" height="1" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn picture_with(files: Importer, text: impl ToString) -> flipcell::Result<Vec<String>> {
    Ok(letters(&files.with_file("map", text.to_string().into_bytes()).open("map")?))
}

fn picture(text: impl ToString) -> Vec<String> {
    picture_with(files(), text).unwrap()
}

fn map_with(files: Importer, text: impl ToString) -> TileMap {
    files.with_file("map", text.to_string().into_bytes()).open_map("map").unwrap()
}

fn base64(bytes: &[u8]) -> String {
    base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes)
}

#[test]
fn every_encoding_of_tiled_gives_the_same_picture() {
    let raw = [2, 0, 0, 0, 1, 0, 0, 0];
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&raw).unwrap();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&raw).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed =
        [("", raw.to_vec()), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];

    let in_xml = |data: &str| tmx("", "", &format!(r#"<layer width="2" height="1">{data}</layer>"#));
    let in_json = |data: Value, encoding: &str, compression: &str| {
        let layer = json!({ "type": "tilelayer", "width": 2, "height": 1, "data": data, "encoding": encoding, "compression": compression });
        let tileset = json!({ "firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png" });
        json!({ "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [layer], "tilesets": [tileset] })
            .to_string()
    };
    let mut maps = vec![
        tmx("", "", &layer("", "\r\n2,1\r\n")),
        in_xml(r#"<data><tile gid="2"/><tile gid="1"/></data>"#),
        in_json(json!([2, 1]), "csv", ""),
    ];
    for (compression, bytes) in packed {
        let text = base64(&bytes);
        maps.push(in_xml(&format!("<data encoding='base64' compression='{compression}'>\n  {text}\n</data>")));
        maps.push(in_json(text.into(), "base64", compression));
    }
    for map in maps {
        assert_eq!(picture(&map), ["bbrb bb.."], "{map}");
    }
}

#[test]
fn a_tile_is_transposed_before_it_is_flipped() {
    let expected = ["rb ..", "r. b.", ".. rb", "b. r.", "br ..", ".r .b", ".. br", ".b .r"];
    for (flags, expected) in (0..8_u32).zip(expected) {
        let map = tmx("", "", &layer("", &format!("{},0", flags << 29 | 1)));
        assert_eq!(picture(map), [expected.replace(' ', ".. ") + ".."], "{flags:03b}");
    }
}

#[test]
fn a_groups_offset_adds_to_its_layers() {
    let moved = format!(r#"<group offsetx="2">{}</group>"#, layer(r#"offsetx="-1""#, "1,0"));
    assert_eq!(picture(tmx("", "", &moved)), [".rb.. ....."]);
}

#[test]
fn a_maps_picture_leaves_out_hidden_groups_objects_and_the_background() {
    let hidden = format!(r#"<group visible="0">{}</group>"#, layer("", "2,2"));
    let objects = r#"<objectgroup><object gid="2" x="2" y="2"/></objectgroup>"#;
    let layers = hidden + &layer("", "1,0") + objects;
    assert_eq!(picture(tmx(r##"backgroundcolor="#ff0000""##, "", &layers)), ["rb.. ...."]);
}

#[test]
fn animated_tiles_make_frames() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="300"/></animation></tile>"#;
    let sheet = files().with_file("a.tmx", tmx("", frames, &layer("", "1,0")).into_bytes()).open("a.tmx").unwrap();
    assert_eq!(letters(&sheet), ["bb.. bb..", "rb.. ...."]);
    assert_eq!(sheet.all().duration(), millis(400));
}

#[test]
fn an_infinite_map_has_squares_on_both_sides_of_its_origin() {
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="-1" width="1" height="1">2</chunk>"#);
    let layers = format!(r#"<layer name="l"><data encoding="csv">{}{}</data></layer>"#, chunk(-1), chunk(1_000_000));
    let map = map_with(files(), tmx(r#"infinite="1""#, "", &layers));
    assert_eq!([-1, 0, 1_000_000].map(|x| map.tile("l", (x, -1)).is_some()), [true, false, true]);
    assert_eq!(map.bounds().min, vec2(-32.0, -32.0));
}

#[test]
fn a_layer_with_parallax_moves_less_than_the_camera() {
    let map = map_with(files(), tmx(r#"parallaxoriginx="4""#, "", &layer(r#"parallaxx="0.5""#, "0,1")));
    let seen_from = |x: i32| {
        let mut camera = Camera::new();
        camera.follow((x, 0), 1.0);
        let frame = Stage::new(8, 1).render(camera.view(map.render(Time::ZERO), Time::ZERO));
        frame.to_string().chars().position(|sign| sign != ' ')
    };
    assert_eq!([0, -4].map(seen_from), [Some(2), Some(4)]);
}

#[test]
fn an_object_inherits_from_its_tile_and_its_template() {
    let tileset = format!(
        r#"<tileset {}<tile id="1" type="chest"><properties><property name="gold" type="int" value="1"/>
           <property name="locked" type="bool" value="true"/></properties></tile></tileset>"#,
        TILESET.replace("tiles.png", "..\\tiles.png")
    );
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/><object name="big" gid="2"><properties>
        <property name="gold" type="int" value="50"/><property name="note" value="a"/></properties></object></template>"#;
    let objects = r#"<objectgroup name="things" offsetx="10"><object id="7" template="parts/big.tx" x="1" y="6">
        <properties><property name="note">R &amp; D
and 007</property></properties></object></objectgroup>"#;
    let files = files().with_file("parts/set.tsx", tileset.into_bytes()).with_file("parts/big.tx", template.as_bytes());
    let map = map_with(files, tmx("", "", objects));

    let chest = map.object("chest").unwrap();
    assert_eq!((chest.id(), chest.name(), chest.layer()), ("7", "big", "things"));
    assert_eq!(chest.bounds(), Bounds::new((11, 4), (13, 6)));
    let properties: Vec<String> = chest.properties().iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(properties, ["gold=50", "locked=true", "note=R & D\nand 007"]);
}

#[test]
fn a_polylines_points_are_in_map_coordinates() {
    let objects = r#"<objectgroup offsetx="10">
        <object name="route" x="1" y="1"><polyline points="0,0 3,-1"/></object></objectgroup>"#;
    let map = map_with(files(), tmx("", "", objects));
    assert_eq!(map.object("route").unwrap().points(), [vec2(11.0, 1.0), vec2(14.0, 0.0)]);
}

#[test]
fn a_tile_is_solid_by_its_class_a_property_a_shape_or_its_layer() {
    let collides = r#"<properties><property name="Collides" type="bool" value="true"/></properties>"#;
    let shape = r#"<objectgroup><object x="0" y="0" width="2" height="2"/></objectgroup>"#;
    for tile in [r#"class="solid">"#.into(), format!(">{collides}"), format!(">{shape}")] {
        let map = map_with(files(), tmx("", &format!(r#"<tile id="0" {tile}</tile>"#), &layer("", "1,2")));
        assert_eq!([0, 1].map(|x| map.is_open((x, 0))), [false, true], "{tile}");
    }
    let map = map_with(files(), tmx("", "", &layer(r#"class="solid""#, "0,2")));
    assert_eq!([0, 1].map(|x| map.is_open((x, 0))), [true, false]);
}

#[test]
fn an_unusable_map_is_refused_with_the_cause() {
    let huge = r#"<layer width="4000000" height="4000000"><data encoding="csv">1</data></layer>"#;
    for (map, cause) in [
        (tmx(r#"orientation="isometric""#, "", ""), "isometric"),
        (tmx("", "", &layer(r#"mode="multiply""#, "1,1")), "multiply"),
        (tmx("", "", &layer("", "1")), "2 tiles"),
        (tmx("", "", &layer("", "1,9")), "no tile 8"),
        (tmx("", "", &layer("", "1,1")).replace("tiles.png", "gone.png"), "gone.png"),
        (tmx("", "", huge), "squares"),
        (tmx("", "", "").replacen(r#"width="2""#, r#"width="4000000000""#, 1), "16"),
        (tmx("", "", "").replace("</map>", ""), "not closed"),
        (format!("<tileset {TILESET}</tileset>"), "open a map that uses it"),
    ] {
        let error = picture_with(files(), map).unwrap_err().to_string();
        assert!(error.starts_with("map") && error.contains(cause), "{error}");
    }
}

fn level(name: &str, tiles: Value) -> Value {
    let door = json!({ "__identifier": "Door", "iid": "d1", "px": [3, 2], "width": 2, "height": 2, "__pivot": [0.5, 1],
        "fieldInstances": [{ "__identifier": "keys", "__value": ["red", "blue"] }] });
    json!({ "identifier": name, "pxWid": 4, "pxHei": 2, "__bgColor": "#123456", "layerInstances": [
        { "__identifier": "Things", "__type": "Entities", "__gridSize": 2, "entityInstances": [door] },
        { "__identifier": "Art", "__type": "Tiles", "__gridSize": 2, "__tilesetRelPath": "tiles.png", "gridTiles": tiles },
        { "__identifier": "Walls", "__type": "IntGrid", "__gridSize": 2, "__cWid": 2, "layerDefUid": 1, "intGridCsv": [0, 1] },
    ] })
}

fn project(levels: Value) -> Value {
    let walls = json!({ "uid": 1, "intGridValues": [{ "value": 1, "identifier": "rock", "color": "#ff0000" }] });
    json!({ "__header__": { "app": "LDtk" }, "jsonVersion": "1.5.3", "defs": { "layers": [walls] }, "levels": levels })
}

/// The picture of a project with one level inside it and one in a file of its own.
fn level_picture(files: Importer) -> flipcell::Result<Vec<String>> {
    let stacked = json!([{ "px": [0, 0], "src": [2, 0] }, { "px": [0, 0], "src": [0, 0], "f": 3 }]);
    let cave = level("Cave", json!([{ "px": [1, 0], "src": [0, 0] }]));
    let levels = json!([level("Hall", stacked), { "identifier": "Cave", "externalRelPath": "levels/Cave.ldtkl" }]);
    picture_with(files.with_file("levels/Cave.ldtkl", cave.to_string().into_bytes()), project(levels))
}

#[test]
fn ldtk_opens_at_its_first_level() {
    assert_eq!(level_picture(files()).unwrap(), ["bbrr brrr"]);
}

#[test]
fn an_external_ldtk_level_can_be_chosen_by_name() {
    assert_eq!(level_picture(files().with_level("Cave")).unwrap(), [".rbr ..rr"]);
}

#[test]
fn the_error_for_an_unknown_ldtk_level_lists_the_levels() {
    let error = level_picture(files().with_level("Attic")).unwrap_err().to_string();
    assert!(error.contains("Hall") && error.contains("Cave"), "{error}");
}

fn hall() -> TileMap {
    map_with(files(), project(json!([level("Hall", json!([]))])))
}

#[test]
fn an_ldtk_grid_value_can_be_made_solid() {
    let map = hall().with_solid("rock").unwrap();
    assert_eq!([0, 1].map(|x| map.is_open((x, 0))), [true, false]);
}

#[test]
fn an_ldtk_level_keeps_its_background() {
    assert_eq!(hall().background(), Color::hex(0x123456));
}

#[test]
fn ldtk_entities_become_objects() {
    let map = hall();
    let door = map.object("Door").unwrap();
    assert_eq!(door.bounds(), Bounds::new((2, 0), (4, 2)));
    assert_eq!(door.properties()["keys.1"].to_string(), "blue");
}

#[test]
fn a_hidden_layers_image_may_be_missing() {
    let sketch = r#"<imagelayer name="sketch" visible="0"><image source="gone.png"/></imagelayer>"#;
    let text = tmx("", "", &(layer("", "2,1") + sketch));
    let sheet = files().with_file("map", text.into_bytes()).open("map").unwrap();
    assert_eq!(letters(&sheet), picture(tmx("", "", &layer("", "2,1"))));
    assert!(sheet.warnings()[0].contains("gone.png"));
}

#[test]
fn a_hidden_layer_stays_solid_without_its_tilesets_image() {
    let marks = r#"<tileset firstgid="9" tilewidth="2" tileheight="2"><image source="gone.png"/><tile id="0" class="solid"/></tileset>"#;
    let text = tmx("", "", &format!("{marks}{}", layer(r#"visible="0""#, "0,9")));
    let map = map_with(files(), &text);
    assert_eq!([0, 1].map(|x| map.is_open((x, 0))), [true, false]);
    assert!(picture_with(files(), text.replace("visible=\"0\"", "")).is_err());
}

#[test]
fn a_hidden_layer_does_not_enlarge_the_picture() {
    let image = r#"<imagelayer visible="0" offsetx="30"><image source="tiles.png"/></imagelayer>"#;
    let layers = layer("", "2,1") + &layer(r#"visible="0" offsety="9""#, "1,1") + image;
    assert_eq!(picture(tmx("", "", &layers)), picture(tmx("", "", &layer("", "2,1"))));
}
