//! The scene file that `flipcell new` writes for a logo and a title.

mod colors;
mod template;

use std::path::{Component, Path, PathBuf};

use flipcell::import::{Font, Importer};
use flipcell::scenefile::SceneFile;
use flipcell::{Cell, Color, Error, Result, Show, Size, Sprite, Theme, text};

use crate::args::New;
use crate::{complain, invalid, source};
use template::{Banner, Layout, Logo, Title};

/// The title's colours where there is no logo to give any. They read on both black and white.
const USUAL_COLORS: [Color; 2] = [Color::hex(0xd97706), Color::hex(0xe0457b)];
/// The windows that a banner is laid out for: the columns that it may take, and the most rows that its logo does.
const USUAL_WINDOW: Size = Size::new(78, 10);
const OTHER_WINDOWS: [Size; 3] = [Size::new(130, 14), Size::new(52, 7), Size::new(29, 5)];
/// Below those, a title is plain letters that wrap at this, and a logo with no title shrinks to it.
const NARROWEST_WINDOW: Size = Size::new(14, 3);
/// A logo beside a title takes no more than this share of the width.
const LOGO_SHARE: f64 = 0.4;

/// `path` is where it will be saved. Whatever is wrong with the logo or the font is found now.
pub fn scene_file(args: &New, path: &Path) -> Result<String> {
    let banner = read(args, path)?;
    let open = |text: &str| SceneFile::open_with(&Importer::new().with_file(path, text.as_bytes().to_vec()), path);
    // A stage is cut to what is drawn on it, so that it suits as many windows as it can.
    let layout_for = |window: Size| -> Result<Layout> {
        let roomy = roomy_layout(&banner, window);
        let show = open(&banner.scene_file(roomy, &[], &[]))?.show();
        Ok(Layout { size: inked_size(&show, roomy), ..roomy })
    };

    let own = layout_for(USUAL_WINDOW)?;
    let plain_size = |title: &Title, window: Size| {
        let wrapped = text(&title.words).wrapped(window.cols);
        Size::new(wrapped.width() as u16, wrapped.height() as u16)
    };
    let titles = banner.title.iter();
    let mut plain = Vec::from_iter(
        titles.flat_map(|title| [USUAL_WINDOW, NARROWEST_WINDOW].map(|window| plain_size(title, window))),
    );
    plain.dedup();
    let mut others: Vec<Layout> = Vec::new();
    for window in OTHER_WINDOWS.into_iter().chain(plain.is_empty().then_some(NARROWEST_WINDOW)) {
        let layout = layout_for(window)?;
        if others.iter().chain([&own]).all(|known| known.size != layout.size) {
            others.push(layout);
        }
    }
    plain.retain(|&plain| others.iter().chain([&own]).all(|known| known.size != plain));
    let text = banner.scene_file(own, &others, &plain);
    source::warn_of_all(&open(&text)?.show());
    Ok(text)
}

fn read(args: &New, path: &Path) -> Result<Banner> {
    let folder = folder_of(path);
    let mut colors = USUAL_COLORS.to_vec();
    let mut banner = Banner { logo: None, title: None };
    if let Some(file) = &args.logo {
        let picture = open_logo(file)?;
        colors = colors::accents(&picture);
        if let Some(background) = colors::background(&picture) {
            complain(&format!(
                "flipcell: warning: the logo has a background, which will turn with it; save it without one, or add \
                 transparent = \"{background}\" under [sheet.logo]"
            ));
        }
        banner.logo = Some(Logo { path: relative(file, folder)?, proportion: picture.size().x / picture.size().y });
    }
    if let Some(words) = args.title.as_deref().map(str::trim) {
        if words.is_empty() {
            return Err(invalid("the title is empty; give it some words, or leave --title out"));
        }
        let name = args.font.as_deref().unwrap_or(Path::new("block"));
        let is_scalable = Font::open(name)?.is_scalable();
        let built_in = name.to_str().filter(|name| Font::named(name).is_some());
        let font = built_in.map_or_else(|| relative(name, folder), |name| Ok(name.to_owned()))?;
        banner.title = Some(Title { words: words.to_owned(), font, is_scalable, colors });
    }
    Ok(banner)
}

/// A layout that has all of a window's columns, and rows to spare.
fn roomy_layout(banner: &Banner, window: Size) -> Layout {
    let cols = f64::from(window.cols);
    let rows_within = |cols: f64, logo: &Logo| ((cols / logo.proportion / 2.0) as u16).clamp(1, window.rows);
    let (logo_rows, rows) = match (&banner.logo, &banner.title) {
        (Some(logo), Some(_)) if !logo.is_wide() => (rows_within(LOGO_SHARE * cols, logo), 0),
        (Some(logo), Some(_)) => (rows_within(cols, logo).min(window.rows.div_ceil(2) + 1), window.rows + 1),
        (Some(logo), None) => (rows_within(cols, logo).max(2), 0),
        (None, _) => (window.rows * 2 / 3, window.rows),
    };
    Layout { size: Size::new(window.cols, logo_rows + rows), height: 2 * logo_rows }
}

/// The part of a stage, from its top left corner, that a show's still draws on. It has at least the logo's rows.
fn inked_size(show: &Show, layout: Layout) -> Size {
    let frame = show.frame(show.still(), Theme::Dark);
    let is_ink = |cell: Cell| !cell.is_blank() || cell.bg() != Color::DEFAULT;
    let mut size = Size::new(1, 1);
    for (index, _) in frame.cells().enumerate().filter(|&(_, cell)| is_ink(cell)) {
        size.cols = size.cols.max((index % usize::from(frame.size().cols)) as u16 + 1);
        size.rows = (index / usize::from(frame.size().cols)) as u16 + 1;
    }
    // The last column of a curve may be too faint to show.
    let rows = if layout.size.rows * 2 == layout.height { layout.size.rows } else { size.rows };
    Size::new((size.cols + 1).min(layout.size.cols), rows)
}

fn open_logo(path: &Path) -> Result<Sprite> {
    match Importer::new().open(path)?.frames() {
        [first, ..] if first.is_text() => {
            Err(invalid("a logo is a picture, and this is text; name an SVG or a PNG").in_file(path))
        }
        [only] => Ok(only.trimmed()),
        [first, ..] => Ok(first.clone()),
        [] => Err(invalid("there is nothing in it to show").in_file(path)),
    }
}

/// The folder that a file is in, which for a bare name is the working one.
fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The way from a folder to a file, as a scene file in that folder writes it.
fn relative(file: &Path, folder: &Path) -> Result<String> {
    let resolved = |path: &Path| path.canonicalize().map_err(|error| Error::from(error).in_file(path));
    // The file's own name stays, even if it is a link.
    let whole = resolved(folder_of(file))?.join(file.file_name().unwrap_or_default());
    let folder = resolved(folder)?;
    let shared = whole.components().zip(folder.components()).take_while(|(own, other)| own == other).count();
    // On Windows, another drive can only be named in full.
    let way: PathBuf = if shared == 0 {
        std::path::absolute(file)?
    } else {
        folder.components().skip(shared).map(|_| Component::ParentDir).chain(whole.components().skip(shared)).collect()
    };
    let text =
        way.to_str().ok_or_else(|| invalid("a scene file can only name a path in UTF-8; rename it").in_file(file))?;
    Ok(text.replace(std::path::MAIN_SEPARATOR, "/"))
}
