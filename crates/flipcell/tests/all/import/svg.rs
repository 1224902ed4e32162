use base64::prelude::*;
use flipcell::export::{Export, Format};
use flipcell::import::Importer;
use flipcell::prelude::*;
use flipcell::{Canvas, ErrorKind, Frame, Theme};

use super::gzipped;

const RED: Color = Color::hex(0xff0000);
const SQUARE: &str = "<rect x='2' width='4' height='4' fill='red'/>";

fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 4'>{content}</svg>")
}

fn open(bytes: impl Into<Vec<u8>>) -> flipcell::Result<Sheet> {
    Importer::new().with_file("logo.svg", bytes.into()).open("logo.svg")
}

fn sprite(content: &str) -> Sprite {
    open(svg(content)).unwrap().frames()[0].clone()
}

fn in_scene(content: &str, keys: &str) -> flipcell::Result<Frame> {
    let scene =
        format!("version = 1\nstage.size = [16, 4]\nsheet.logo.src = 'logo.svg'\n[[draw]]\nsprite = 'logo'\n{keys}");
    let files =
        Importer::new().with_file("logo.svg", svg(content).into_bytes()).with_file("a.toml", scene.into_bytes());
    Ok(files.open_show("a.toml")?.frame(Time::ZERO, Theme::Dark))
}

#[test]
fn an_svg_opens_at_its_own_size() {
    let square = sprite(SQUARE);
    assert_eq!((square.size(), square.pixel(1, 0), square.pixel(2, 0)), (vec2(8.0, 4.0), Color::TRANSPARENT, RED));
}

#[test]
fn it_reads_the_same_however_it_is_saved() {
    let clean = svg(SQUARE);
    let illustrator = "<?xml version='1.0' encoding='utf-8'?>\r\n<!-- Generator -->\r\n\
        <!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY ns_svg 'http://www.w3.org/2000/svg'>]>\r\n\
        <svg xmlns='&ns_svg;' x='0px' viewBox='0 0 8 4' xml:space='preserve'><style type='text/css'>.st0{fill:#F00;}</style>\
        <switch><foreignObject requiredExtensions='ai'/><g><rect class='st0' x='2' width='4' height='4'/></g></switch></svg>";
    let inkscape = "<svg:svg xmlns:svg='http://www.w3.org/2000/svg' xmlns:ink='urn:ink' width='8px' height='4px'>\
        <ink:namedview/><svg:g ink:label='Layer 1' transform='translate(2)'><svg:path style='fill:#f00' d='M0 0h4v4H0z'/></svg:g></svg:svg>";
    let utf_16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        illustrator.into(),
        inkscape.into(),
        format!("\u{feff}\n<?xml version='1.0'?>{clean}").into_bytes(),
        format!("<!-- {} -->{clean}", "licence ".repeat(9000)).into_bytes(),
        clean.replace(" xmlns='http://www.w3.org/2000/svg'", "").into_bytes(),
        utf_16,
        gzipped(clean.as_bytes()),
    ] {
        assert_eq!(open(saved).unwrap().frames(), [sprite(SQUARE)]);
    }
}

#[test]
fn it_is_drawn_at_the_size_that_is_shown() {
    let slope = Scene::from(sprite("<path d='M0 0 L4 4 H0 Z' fill='red'/>"));
    let raster = Canvas::new().rasterize(&slope, &Stage::new(8, 2), Size::new(8, 2), 8, 16).clone();
    // Both lie within one of its own pixels.
    assert_eq!([raster.pixel(9, 14), raster.pixel(14, 9)], [RED, Color::TRANSPARENT]);
}

#[test]
fn in_cells_each_gets_the_block_that_is_most_like_its_shape() {
    assert_eq!(
        Stage::new(8, 2).render(sprite("<rect x='1.5' y='1' width='3' height='3' fill='currentColor'/>")).to_string(),
        " ▗▄▄▖\n ▐██▌\n"
    );
}

#[test]
fn a_thin_line_is_not_lost() {
    let line = sprite("<path d='M0 0.9 H8' stroke='red' stroke-width='0.25'/>");
    assert_eq!(Stage::new(8, 2).render(line).to_string(), "▀▀▀▀▀▀▀▀\n\n");
}

#[test]
fn a_curve_that_barely_reaches_a_row_leaves_no_spike_in_it() {
    let hill = sprite("<path d='M0 4 V2 H3.5 L4 1.45 H4.5 L5 2 H8 V4 Z' fill='currentColor'/>");
    assert_eq!(Stage::new(8, 2).render(hill).to_string(), "\n████████\n");
}

#[test]
fn current_color_is_the_terminals_own() {
    let frame = Stage::new(8, 2).render(sprite("<rect width='8' height='1' fill='currentColor'/>"));
    assert_eq!(frame.get(0, 0).map(|cell| (cell.char(), cell.fg())), Some(('▀', Color::DEFAULT)));
}

#[test]
fn in_pixels_current_color_follows_the_theme() {
    let bar = Scene::from(sprite("<rect width='8' height='4' fill='currentColor'/>"));
    let colors = [Theme::Dark, Theme::Light].map(|theme| {
        let mut canvas = Canvas::new();
        canvas.set_theme(theme);
        canvas.rasterize(&bar, &Stage::new(8, 2), Size::new(8, 2), 8, 16).pixel(3, 3)
    });
    assert_eq!(colors, [Color::hex(0xdcdcdc), Color::hex(0x202124)]);
}

fn red_png() -> Vec<u8> {
    crate::exported(Export::new(Show::new(rect(1.0, 2.0).fill(RED), Stage::new(1, 1))), Format::Png)
}

fn image(href: &str) -> String {
    svg(&format!("<image href='{href}' width='8' height='4' preserveAspectRatio='none'/>"))
}

#[test]
fn an_embedded_image_is_drawn() {
    let sheet = open(image(&format!("data:image/png;base64,{}", BASE64_STANDARD.encode(red_png())))).unwrap();
    assert_eq!(sheet.frames()[0].pixel(4, 2), RED);
}

#[test]
fn a_file_that_it_links_to_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.png");
    std::fs::write(&other, red_png()).unwrap();
    let sheet = open(image(&other.to_string_lossy())).unwrap();
    assert_eq!(sheet.frames()[0].pixel(4, 2), Color::TRANSPARENT);
    assert!(sheet.warnings()[0].contains("links to is left out"));
}

#[test]
fn text_is_drawn_in_a_built_in_font_with_a_warning() {
    let sheet = open(svg("<text y='4' font-size='5' font-family='Brand'>HI</text>")).unwrap();
    assert!(Stage::new(8, 2).render(&sheet.frames()[0]).to_string().trim().len() > 4);
    assert!(sheet.warnings()[0].contains("convert the text to outlines"));
}

#[test]
fn damage_is_reported_with_its_place() {
    let error = open(svg("\n<g><rect></g>")).unwrap_err().to_string();
    assert!(error.starts_with("logo.svg: the SVG is cut short or damaged") && error.contains("2:"), "{error}");
}

#[test]
fn one_that_would_take_too_long_is_refused() {
    let levels = |level: &dyn Fn(usize) -> String| String::from_iter((1..9).map(level));
    let tenfold = |element: String| element.repeat(10);
    for content in [
        levels(&|n| format!("<g id='a{n}'>{}</g>", tenfold(format!("<use href='#a{}'/>", n - 1)))),
        levels(&|n| format!("<mask id='a{n}'>{}</mask>", tenfold(format!("<rect mask='url(#a{})'/>", n - 1)))),
        levels(&|n| {
            format!(
                "<style>.m{n}{{marker:url(#a{})}}</style><marker id='a{n}'><path class='m{n}' d='M0 0h1h1h1h1h1h1'/></marker>",
                n - 1
            )
        }),
        "<g>".repeat(50_000),
        "<filter id='f'><feTurbulence numOctaves='9999999'/></filter><rect width='8' height='4' filter='url(#f)'/>"
            .into(),
        "<pattern id='p' width='1e6' height='1e6' patternUnits='userSpaceOnUse'><rect width='1' height='1'/></pattern>\
         <rect width='8' height='4' fill='url(#p)'/>"
            .into(),
    ] {
        assert_eq!(open(svg(&content)).unwrap_err().kind(), ErrorKind::Limit, "{}", &content[..40]);
    }
}

#[test]
fn entities_that_would_fill_the_memory_are_refused() {
    let text = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>{}", "x".repeat(100_000), svg(&"&a;".repeat(100_000)));
    assert_eq!(open(text).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_picture_in_a_scene_fits_a_width_or_a_height() {
    let whole = "<rect width='8' height='4' fill='currentColor'/>";
    for keys in ["width = 12", "height = 6", "width = 12\nheight = 99"] {
        assert_eq!(in_scene(whole, keys).unwrap().to_string(), "████████████\n".repeat(3) + "\n", "{keys}");
    }
}

#[test]
fn a_picture_in_a_scene_can_be_in_ascii_by_its_shape() {
    let diamond = "<path d='M0 2 L2 0 L4 2 L2 4 Z'/>";
    assert_eq!(
        in_scene(diamond, "width = 8\nmode = 'ascii'").unwrap().to_string(),
        "  .db,\n.d####b,\n`Y####P'\n  `YP'\n"
    );
}

#[test]
fn an_effect_keeps_a_picture_as_sharp() {
    let disc = Scene::from(sprite("<circle cx='4' cy='2' r='1.8' fill='red'/>")).scale(2.0);
    let shining = Animation::from(disc.clone()).effect(flipcell::effect::Effect::named("shine").unwrap());
    assert_eq!(Stage::new(16, 4).render(shining.at(millis(1900))), Stage::new(16, 4).render(disc));
}
