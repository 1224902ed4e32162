mod errors;
mod fonts;
mod images;
mod maps;
mod round_trip;
mod sheets;
mod svg;
mod text;
mod true_type;

use std::io::Write;

use flipcell::Cell;
use flipcell::import::{self, Grid, Importer};
use flipcell::prelude::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Each frame as rows of r, b, ? and `.`.
fn letters(sheet: &Sheet) -> Vec<String> {
    let letter = |color: Color| {
        [(RED, 'r'), (BLUE, 'b'), ([0; 4], '.')]
            .iter()
            .find(|pair| pair.0 == color.to_rgba())
            .map_or('?', |pair| pair.1)
    };
    let rows = |frame: &Sprite| {
        (0..frame.height())
            .map(|y| (0..frame.width()).map(|x| letter(frame.pixel(x, y))).collect())
            .collect::<Vec<String>>()
    };
    sheet.frames().iter().map(|frame| rows(frame).join(" ")).collect()
}

fn rgba(art: &str) -> Vec<u8> {
    art.chars()
        .filter(|&c| c != ' ')
        .flat_map(|c| {
            if c == 'r' {
                RED
            } else if c == 'b' {
                BLUE
            } else {
                [0; 4]
            }
        })
        .collect()
}

fn png(art: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, art.find(' ').unwrap_or(art.len()) as u32, art.split(' ').count() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&rgba(art)).unwrap();
    bytes
}

fn gif() -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &[255, 0, 0, 0, 0, 255]).unwrap();
    encoder.set_repeat(gif::Repeat::Finite(2)).unwrap();
    for (left, index, delay, dispose) in [
        (0, 0, 1, gif::DisposalMethod::Keep),
        (1, 1, 5, gif::DisposalMethod::Background),
        (2, 0, 0, gif::DisposalMethod::Keep),
    ] {
        encoder
            .write_frame(&gif::Frame {
                left,
                width: 1,
                height: 1,
                delay,
                dispose,
                buffer: vec![index].into(),
                ..Default::default()
            })
            .unwrap();
    }
    encoder.into_inner().unwrap()
}

fn webp() -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat();
    let frame = |art: &str, flags: u8| {
        let mut still = Vec::new();
        image_webp::WebPEncoder::new(&mut still).encode(&rgba(art), 2, 1, image_webp::ColorType::Rgba8).unwrap();
        chunk(b"ANMF", &[&[0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 70, 0, 0, flags], &still[12..]].concat())
    };
    let head =
        [chunk(b"VP8X", &[0x12, 0, 0, 0, 1, 0, 0, 0, 0, 0]), chunk(b"ANIM", &[255, 255, 255, 255, 0, 0])].concat();
    chunk(b"RIFF", &[b"WEBP".to_vec(), head, frame("r.", 1), frame(".b", 0), frame("r.", 0)].concat())
}

/// Two frames of 2x1: a red layer under a hidden one and a blue one, with a linked cel, a tag and a pivot.
fn aseprite() -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().into(), body].concat();
    let layer = |flags| sized(words(&[0x2004, flags, 0, 0, 0, 0, 0, 255, 0, 0]));
    let head = |layer, kind: u16, z: i16| {
        [words(&[0x2005, layer, 0, 0]), vec![255], words(&[kind, z as u16]), vec![0; 5]].concat()
    };
    let cel = |layer, z, art| {
        let mut deflated = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        deflated.write_all(&rgba(art)).unwrap();
        sized([head(layer, 2, z), words(&[2, 1]), deflated.finish().unwrap()].concat())
    };
    let tag =
        sized([words(&[0x2018, 1, 0, 0, 0, 0, 0, 1]), vec![3], words(&[2, 0, 0, 0, 0, 0, 2]), b"go".into()].concat());
    let slice = sized(words(&[0x2022, 1, 0, 2, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0]));
    let frame = |delay, chunks: &[Vec<u8>]| {
        sized([words(&[0xf1fa, chunks.len() as u16, delay, 0, 0, 0]), chunks.concat()].concat())
    };
    let first =
        frame(40, &[layer(1), layer(0), layer(1), tag, slice, cel(0, 0, "r."), cel(1, 0, "rr"), cel(2, 0, "bb")]);
    let second = frame(60, &[sized([head(0, 1, 0), words(&[0])].concat()), cel(2, -2, "bb")]);
    [words(&[0, 0, 0xa5e0, 2, 2, 1, 32, 1]), vec![0; 112], first, second].concat()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn cells(sheet: &Sheet, frame: usize) -> flipcell::Frame {
    Stage::window().with_extent(sheet.frames()[frame].size()).render(&sheet.frames()[frame])
}

#[test]
fn gif_and_webp_frames_are_composed_as_in_browsers() {
    assert_eq!(letters(&import::from_bytes(&gif()).unwrap()), ["r..", "rb.", "r.r"]);
    assert_eq!(letters(&import::from_bytes(&webp()).unwrap()), ["r.", ".b", "rb"]);
}

#[test]
fn a_gif_is_timed_as_in_browsers() {
    let sheet = import::from_bytes(&gif()).unwrap();
    assert_eq!(sheet.delays(), [100, 50, 100].map(millis));
    assert_eq!(sheet.playback().passes(), Some(3));
}

#[test]
fn aseprites_visible_cels_are_composed_in_z_order() {
    assert_eq!(letters(&import::from_bytes(&aseprite()).unwrap()), ["bb", "rb"]);
}

#[test]
fn an_aseprite_tag_becomes_a_clip() {
    let sheet = import::from_bytes(&aseprite()).unwrap();
    let steps: Vec<_> = sheet.clips().next().unwrap().1.steps().collect();
    assert_eq!(steps, [(&1, millis(60)), (&0, millis(40)), (&1, millis(60))]);
}

#[test]
fn an_aseprite_slice_gives_the_pivot() {
    assert_eq!(import::from_bytes(&aseprite()).unwrap().frames()[0].pivot(), Some(vec2(1.0, 1.0)));
}

fn atlas_without_its_image() -> Importer {
    let json = "\u{feff}".to_owned()
        + r#"{"frames": {"z": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true, "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 3, "h": 1}},
        "a": {"frame": {"x": 0, "y": 1, "w": 1, "h": 1}, "duration": 30}}, "animations": {"go": ["a", "z"]}, "meta": {"image": "C:\\art\\p.png"}}"#;
    Importer::new().with_file("art/s.json", json.into_bytes())
}

fn atlas() -> Sheet {
    atlas_without_its_image().with_file("art/p.png", png("r b")).open("art/s.json").unwrap()
}

#[test]
fn a_json_atlas_restores_trimmed_and_rotated_frames() {
    assert_eq!(letters(&atlas()), [".rb", "b"]);
}

#[test]
fn a_json_atlas_has_a_clip_for_each_animation() {
    assert_eq!(atlas().clips().next().unwrap().1.frames(), [1, 0]);
}

#[test]
fn a_json_atlas_without_its_image_is_an_error() {
    assert!(atlas_without_its_image().open("art/s.json").unwrap_err().to_string().contains("is missing"));
}

#[test]
fn a_grid_skips_its_margin_and_spacing() {
    let grid = Importer::new().with_grid(Grid::new(1, 1).with_margin(1).with_spacing(1));
    assert_eq!(letters(&grid.read(&png("..... .r... ..... .b... .....")).unwrap()), ["r", ".", "b"]);
}

#[test]
fn a_folder_opens_as_its_numbered_pictures_in_order() {
    let folder = tempfile::tempdir().unwrap();
    [("f10.png", "b"), ("f2.png", "r"), ("preview.png", "rb")]
        .iter()
        .for_each(|(name, art)| std::fs::write(folder.path().join(name), png(art)).unwrap());
    assert_eq!(letters(&import::open(folder.path()).unwrap()), ["r", "b"]);
}

#[test]
fn a_flat_background_is_cleared_before_the_grid_is_cut() {
    let on_blue = Importer::new().with_transparent(Color::hex(0x0000ff)).with_grid(Grid::new(2, 1));
    let sheet = on_blue.read(&png("rbbr bbbb")).unwrap();
    assert_eq!(letters(&sheet), ["r.", ".r"]);
    assert!(sheet.warnings().is_empty());
}

#[test]
fn a_transparent_colour_that_no_pixel_has_gets_a_warning() {
    let on_blue = Importer::new().with_transparent(Color::hex(0x0000ff));
    let warnings = on_blue.read(&png("rr")).unwrap().warnings().join("");
    assert!(warnings.contains("no pixel is #0000ff") && warnings.contains("corner is #ff0000"), "{warnings}");
}

#[test]
fn a_grid_that_does_not_fit_the_art_gets_a_warning() {
    let warnings = |grid: &str, art: &str| {
        Importer::new().with_grid(grid.parse().unwrap()).read(&png(art)).unwrap().warnings().join("")
    };
    assert_eq!(warnings("2x2", "rrb rrb bbb"), "");
    assert!(warnings("2x2", "rrr rr. ...").contains("leave out some of its 3x3 pixels"));
    assert!(warnings("2x2", "rr. rr. r..").contains("leave out"));
    let large = vec!["r".repeat(48); 32].join(" ");
    assert_eq!(warnings("16x16", &large), "");
    assert!(warnings("3x2", &large).ends_with("for 3 frames by 2, say 16x16"));
}

#[test]
fn form_feeds_separate_frames_in_any_encoding_or_line_ending() {
    let text = "\x1b[31m(o)\x1b[0m\n é\n\x0c\n(-)\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        text.into(),
        format!("\u{feff}{}\x0c\n", text.replace('\n', "  \r\n").replace("\x0c  ", "\x0c")).into_bytes(),
        utf16,
    ] {
        let sheet = import::from_bytes(&bytes).unwrap();
        assert_eq!(
            (sheet.frames().len(), cells(&sheet, 0).to_string(), cells(&sheet, 1).to_string()),
            (2, "(o)\n é\n".into(), "(-)\n".into())
        );
        assert_eq!(cells(&sheet, 0).get(0, 0).unwrap().fg(), Color::RED);
    }
}

#[test]
fn form_feeds_separate_frames_in_cp437() {
    let sheet = import::from_bytes(b"\xdb\xdb\r\n\x0c\xb0\xb0").unwrap();
    assert_eq!((sheet.frames().len(), cells(&sheet, 1).to_string()), (2, "░░\n".into()));
}

#[test]
fn ansi_art_obeys_the_width_and_ice_colours_of_its_sauce() {
    let mut sauce = [0; 128];
    sauce[..7].copy_from_slice(b"SAUCE00");
    sauce[94] = 1;
    sauce[96] = 2;
    sauce[105] = 1;
    let art = cells(&import::from_bytes(&[&b"\x1b[1;5;33;44m\xdc\xdb\x03\x1a"[..], &sauce].concat()).unwrap(), 0);
    assert_eq!(art.to_string(), "▄█\n♥\n");
    assert_eq!(art.get(0, 0), Some(Cell::new('▄', Color::hex(0xffff55), Color::hex(0x5555ff))));
}

#[test]
fn a_rexpaint_image_opens_as_text() {
    let numbers = [-1, 1, 2, 1].map(i32::to_le_bytes).concat();
    let rex = import::from_bytes(&gzipped(
        &[&numbers[..], &[1, 0, 0, 0, 9, 9, 9, 1, 2, 3], &[65, 0, 0, 0, 9, 9, 9, 255, 0, 255]].concat(),
    ))
    .unwrap();
    assert_eq!(cells(&rex, 0).to_string(), "☺\n");
}

#[test]
fn a_durdraw_movie_opens_as_timed_coloured_text() {
    let movie = r#"{"DurMovie": {"formatVersion": 7, "colorFormat": "16", "framerate": 4, "sizeX": 2, "sizeY": 1,
        "frames": [{"delay": 0, "contents": ["ab"], "colorMap": [[[2, 0]], [[5, 0]]]}]}}"#;
    let dur = import::from_bytes(&gzipped(movie.as_bytes())).unwrap();
    assert_eq!((dur.delays(), cells(&dur, 0).get(1, 0).unwrap().fg()), (&[millis(250)][..], Color::hex(0xaa0000)));
}

#[test]
fn a_pickled_durdraw_file_is_refused() {
    assert!(import::from_bytes(&gzipped(b"\x80\x03cdurdraw")).unwrap_err().to_string().contains("pickle"));
}

#[test]
fn text_reads_the_same_in_utf_8_and_utf_16() {
    let saved = |text: &str| {
        let marked = format!("\u{feff}{text}");
        let little_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        // What a tool leaves that ends every file with a newline.
        let with_stray_byte = [&little_endian[..], b"\n"].concat();
        [marked.into_bytes(), little_endian, big_endian, with_stray_byte]
    };
    // In UTF-16, one byte of ‚ is DOS's end-of-file mark.
    for text in ["é‚ █", r#"{"interval": 80, "frames": ["é", "█"]}"#] {
        let expected = import::from_bytes(text.as_bytes()).unwrap();
        for bytes in saved(text) {
            assert_eq!(import::decode_text(&bytes), text);
            assert!(import::from_bytes(&bytes).unwrap().frames() == expected.frames(), "{bytes:?}");
        }
    }
}

#[test]
fn a_repeated_byte_order_mark_is_removed() {
    assert_eq!(import::decode_text("\u{feff}\u{feff}twice".as_bytes()), "twice");
}
