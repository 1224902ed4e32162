//! Pictures as cameras, recorders and broken downloads leave them.

use flipcell::ErrorKind;
use flipcell::import;
use flipcell::prelude::*;

use super::{gif, letters, png, rgba, webp};

/// Exif data with nothing but an orientation.
fn exif(orientation: u8) -> Vec<u8> {
    [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]].concat()
}

fn png_with(info: impl FnOnce(&mut png::Info<'_>), width: u32, pixels: &[u8]) -> Vec<u8> {
    let mut header = png::Info::with_size(width, pixels.len() as u32 / 4 / width);
    header.color_type = png::ColorType::Rgba;
    info(&mut header);
    let mut bytes = Vec::new();
    png::Encoder::with_info(&mut bytes, header).unwrap().write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

/// Red on the left and blue on the right, 32x16.
fn jpeg(orientation: u8) -> Vec<u8> {
    let row = rgba(&("r".repeat(16) + &"b".repeat(16)));
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
    encoder.add_app_segment(1, &[&b"Exif\0\0"[..], &exif(orientation)].concat()).unwrap();
    encoder.encode(&row.repeat(16), 32, 16, jpeg_encoder::ColorType::Rgba).unwrap();
    bytes
}

#[test]
fn every_orientation_is_obeyed_in_png_and_webp() {
    let upright = ["rb. ..r", ".br r..", "r.. .br", "..r rb.", "r. b. .r", ".r .b r.", "r. .b .r", ".r b. r."];
    for (orientation, expected) in (1..).zip(upright) {
        let pixels = rgba("rb. ..r");
        let png = png_with(|info| info.exif_metadata = Some(exif(orientation).into()), 3, &pixels);
        let mut webp = Vec::new();
        let mut encoder = image_webp::WebPEncoder::new(&mut webp);
        encoder.set_exif_metadata(exif(orientation));
        encoder.encode(&pixels, 3, 2, image_webp::ColorType::Rgba8).unwrap();
        for bytes in [png, webp] {
            assert_eq!(letters(&import::from_bytes(&bytes).unwrap()), [expected], "{orientation}");
        }
    }
}

#[test]
fn a_phone_photo_opens_upright_whatever_is_at_its_end() {
    let whole = jpeg(6);
    let with_video = [&whole[..], b"\0\0\0\x18ftypmp42 and so on"].concat();
    for bytes in [&whole[..], &with_video, &whole[..whole.len() - 2]] {
        let sheet = import::from_bytes(bytes).unwrap();
        let photo = &sheet.frames()[0];
        assert_eq!((photo.width(), photo.height()), (16, 32));
        assert!(photo.pixel(8, 2).to_rgba()[0] > 240);
        assert!(photo.pixel(8, 30).to_rgba()[2] > 240);
    }
}

/// What one colour becomes under a profile, and the number of warnings.
fn colour_in(profile: Vec<u8>) -> ([u8; 4], usize) {
    let bytes = png_with(|info| info.icc_profile = Some(profile.into()), 1, &[200, 80, 60, 255]);
    let sheet = import::from_bytes(&bytes).unwrap();
    (sheet.frames()[0].pixel(0, 0).to_rgba(), sheet.warnings().len())
}

#[test]
fn display_p3_colours_are_converted_to_srgb() {
    // Little CMS makes 217, 69, 51 of it.
    let (converted, _) = colour_in(moxcms::ColorProfile::new_display_p3().encode().unwrap());
    assert!(converted.iter().zip([217, 69, 51, 255]).all(|(ours, theirs)| ours.abs_diff(theirs) <= 2), "{converted:?}");
}

#[test]
fn srgb_colours_stay_exact() {
    assert_eq!(colour_in(moxcms::ColorProfile::new_srgb().encode().unwrap()), ([200, 80, 60, 255], 0));
}

#[test]
fn an_unreadable_colour_profile_is_ignored_with_a_warning() {
    assert_eq!(colour_in(b"no profile".to_vec()), ([200, 80, 60, 255], 1));
}

#[test]
fn a_palette_that_ends_in_part_of_a_colour_gives_its_whole_ones() {
    for stray in [&[7][..], &[7, 7]] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette([&[255, 0, 0, 0, 0, 255], stray].concat());
        encoder.write_header().unwrap().write_image_data(&[0, 1]).unwrap();
        assert_eq!(letters(&import::from_bytes(&bytes).unwrap()), ["rb"]);
    }
}

#[test]
fn a_gif_opens_without_its_trailer_or_with_stray_zeros() {
    let whole = gif();
    let body = &whole[..whole.len() - 1];
    for bytes in [body.to_vec(), [body, b"\0\0;"].concat()] {
        assert_eq!(letters(&import::from_bytes(&bytes).unwrap()), ["r..", "rb.", "r.r"]);
    }
}

#[test]
fn a_gifs_screen_grows_to_fit_its_frame() {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[255, 0, 0, 0, 0, 255]).unwrap();
    encoder.write_frame(&gif::Frame { width: 2, height: 1, buffer: vec![0, 1].into(), ..Default::default() }).unwrap();
    let mut narrow = encoder.into_inner().unwrap();
    narrow[6] = 1;
    assert_eq!(letters(&import::from_bytes(&narrow).unwrap()), ["rb"]);
}

#[test]
fn a_truncated_picture_never_loses_pixels_silently() {
    for sample in [gif(), png("rb br"), webp(), jpeg(1)] {
        let whole = import::from_bytes(&sample).unwrap();
        let mut shown_in_part = 0;
        for cut in 12..sample.len() {
            let Ok(sheet) = import::from_bytes(&sample[..cut]) else { continue };
            // A GIF that is cut between two frames cannot be told from one that only lacks its trailer.
            let is_between_frames = sample.starts_with(b"GIF") && sample[cut - 1] == 0;
            let expected =
                &whole.frames()[..if is_between_frames { sheet.frames().len() } else { whole.frames().len() }];
            assert!(sheet.frames() == expected || !sheet.warnings().is_empty(), "{:?}", &sample[..cut]);
            shown_in_part += 1;
        }
        assert!(shown_in_part > 0);
    }
}

#[test]
fn unsupported_formats_are_refused_by_name() {
    for (bytes, name) in [
        (&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], "HEIC"),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "AVIF"),
        (b"\0\0\0\x18ftypisom\0\0\0\0isommp41", "video"),
        (b"\x1a\x45\xdf\xa3\0", "video"),
        (b"<!DOCTYPE html><p>Not found", "HTML"),
        (b"<?xml version='1.0'?><notes/>", "XML"),
        (br#"{"name": "left-pad"}"#, "JSON"),
    ] {
        let error = import::from_bytes(bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn art_that_resembles_xml_or_json_opens_as_text() {
    for art in ["<o)))><", r#"{"_"}"#, "[o_o]"] {
        assert!(import::from_bytes(art.as_bytes()).unwrap().frames()[0].is_text(), "{art}");
    }
}

/// The same seeded patches, of every disposal, in the corner of a screen of any size.
fn patchwork(side: u16, count: usize) -> Vec<u8> {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let mut rng = Rng::new(7);
    let palette: Vec<u8> = (0..48).map(|_| rng.bits() as u8).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), side, side, &palette).unwrap();
    for _ in 0..count {
        let frame = gif::Frame {
            left: rng.int(0..5) as u16,
            top: rng.int(0..5) as u16,
            width: 4,
            height: 4,
            transparent: Some(0),
            dispose: *rng.pick(&[Keep, Keep, Background, Previous]).unwrap(),
            buffer: (0..16).map(|_| rng.int(0..16) as u8).collect(),
            ..Default::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

#[test]
fn a_damaged_frame_gets_one_warning_however_long_the_gif() {
    /// The width and height in each image's descriptor.
    const SIZE: [u8; 4] = [4, 0, 4, 0];
    for side in [16, 1000] {
        let mut bytes = patchwork(side, 40);
        let (size_of_frame_30, _) = bytes.windows(4).enumerate().filter(|&(_, found)| found == SIZE).nth(30).unwrap();
        // It now says that it has more rows than it does.
        bytes[size_of_frame_30 + 2] = 9;
        let show = Show::from(import::from_bytes(&bytes).unwrap());
        let warnings = show.origin().warnings();
        assert!(warnings.len() == 1 && warnings[0].message().starts_with("part of frame"), "{side}: {warnings:?}");
    }
}

#[test]
fn json_after_a_fence_or_comment_is_refused_with_the_cause() {
    let cast = "{\"version\": 2, \"width\": 9, \"height\": 2}\n[0, \"o\", \"one\"]";
    for file in [cast, "{\n  \"levels\": []\n}"] {
        for (before, cause) in [("```json\n", "fence"), ("# made today\r\n", "comment"), ("// a\n\n// b\n", "comment")]
        {
            let error = import::from_bytes(format!("{before}{file}").as_bytes()).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

#[test]
fn frames_made_on_demand_equal_held_ones_in_any_order() {
    const COUNT: usize = 300;
    let held = import::from_bytes(&patchwork(8, COUNT)).unwrap();
    let on_demand = import::from_bytes(&patchwork(256, COUNT)).unwrap();
    let corner = |sheet: &Sheet, frame: usize| Sprite::from_fn(8, 8, |x, y| sheet.frames()[frame].pixel(x, y));
    let mut rng = Rng::new(1);
    let jumps: Vec<usize> = (0..COUNT).map(|_| rng.int(0..COUNT as i32) as usize).collect();
    for frame in (0..COUNT).chain((0..COUNT).rev()).chain(jumps) {
        assert!(corner(&on_demand, frame) == corner(&held, frame), "{frame}");
    }
}

#[test]
fn memory_does_not_grow_with_the_frames() {
    let peak = |count| {
        let bytes = patchwork(512, count);
        let play_backwards = || {
            for frame in import::from_bytes(&bytes).unwrap().frames().iter().rev() {
                frame.pixel(0, 0);
            }
        };
        allocation_counter::measure(play_backwards).bytes_max
    };
    const FRAME_BYTES: u64 = 512 * 512 * 4;
    assert!(peak(1000) < 20 * FRAME_BYTES);
}
