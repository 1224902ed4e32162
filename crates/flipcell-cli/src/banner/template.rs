//! The text of a banner's scene file.

use flipcell::{Color, Size};

/// A logo that is wider than this many times its height goes above the title, and not beside it.
const WIDEST_BESIDE: f64 = 1.8;

const START: &str = "\
# Play it:                      flipcell play FILE --inline
# Ship it in a Node program:    flipcell export FILE -o banner.mjs
version = 1
";

pub struct Logo {
    /// Its path from the scene file.
    pub path: String,
    /// Its width over its height.
    pub proportion: f64,
}

pub struct Title {
    pub words: String,
    /// A built-in name, or a path from the scene file.
    pub font: String,
    pub is_scalable: bool,
    pub colors: Vec<Color>,
}

pub struct Banner {
    pub logo: Option<Logo>,
    pub title: Option<Title>,
}

/// One size of the banner.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub size: Size,
    /// In units: that of the logo or, with none, of the title.
    pub height: u16,
}

impl Logo {
    /// A wide logo is mostly words.
    pub fn is_wide(&self) -> bool {
        self.proportion > WIDEST_BESIDE
    }
}

impl Banner {
    /// The file for a stage of its `own` size, with `others`, and then those for its title alone in plain letters.
    pub fn scene_file(&self, own: Layout, others: &[Layout], plain: &[Size]) -> String {
        let Size { cols, rows } = own.size;
        let mut lines = vec![START.to_owned()];
        lines.push(format!("[stage]\nsize = [{cols}, {rows}]\nscale = 1\nplayback = \"once\"\n"));
        lines.push(format!("[let]\ntall = {}    # in units, of which a row has 2\n", own.height));
        lines.extend(self.logo.iter().map(logo_tables));
        lines.extend(self.title.iter().map(|title| self.title_table(title)));
        if !others.is_empty() || !plain.is_empty() {
            lines.push("# Other sizes of the stage. The largest that fits the window is used.".to_owned());
        }
        for Layout { size: Size { cols, rows }, height } in others {
            lines.push(format!("[[layout]]\nsize = [{cols}, {rows}]\nlet.tall = {height}\n"));
        }
        for (Size { cols, rows }, title) in plain.iter().zip(self.title.iter().cycle()) {
            let words = quoted(&title.words);
            let color = color_key(title).map(|key| format!(", {key}")).unwrap_or_default();
            lines.push(format!("[[layout]]\nsize = [{cols}, {rows}]"));
            lines.push(format!("draw = {{ text = {words}, style = \"bold\", wrap = {cols}{color} }}\n"));
        }
        lines.join("\n")
    }

    fn title_table(&self, title: &Title) -> String {
        const TYPED: &str = r#"reveal = { keys = [["0.5s", 0], ["1.3s", 1]] }"#;
        const TURNED: &str = r#"turn = { keys = [["0s", -90], ["1.4s", 0]], ease = "out-quad" }"#;

        let mut keys = vec![format!("text = {}", quoted(&title.words)), format!("font = {}", quoted(&title.font))];
        keys.extend(color_key(title));
        // Letters of text have their own sizes. They, and several words, need room for a second line.
        let height = |scalable: &str, of_text: &str| {
            format!("height = \"= {}\"", if title.is_scalable { scalable } else { of_text })
        };
        match &self.logo {
            Some(logo) if logo.is_wide() => keys.extend([
                r#"at = [0, "= tall + 2"]"#.to_owned(),
                r#"width = "= width""#.to_owned(),
                height("0.7 * tall", "tall"),
                TYPED.to_owned(),
            ]),
            Some(logo) => keys.extend([
                format!("let.left = \"= ceil({:.2} * tall) + 3\"", logo.proportion),
                "pinned = \"left\"\nat = [\"= left\", 0]\nwidth = \"= width - left\"".to_owned(),
                height(if title.words.contains(' ') { "tall" } else { "0.6 * tall" }, "tall"),
                TYPED.to_owned(),
            ]),
            None => keys.extend([r#"width = "= width""#.to_owned(), height("tall", "height"), TURNED.to_owned()]),
        }
        format!("[[draw]]\n{}\n", keys.join("\n"))
    }
}

fn logo_tables(logo: &Logo) -> String {
    let (turn, tilt, end) = if logo.is_wide() { (-90, 5, "1.3s") } else { (-270, 20, "1.8s") };
    format!(
        r#"[sheet.logo]
src = {}

[[draw]]
sprite = "logo"
width = "= width"
height = "= tall"
turn = {{ keys = [["0s", {turn}], ["{end}", 0]], ease = "out-quad" }}
tilt = {{ keys = [["0s", {tilt}], ["{end}", 0]], ease = "in-out-sine" }}
"#,
        quoted(&logo.path)
    )
}

fn color_key(title: &Title) -> Option<String> {
    match Vec::from_iter(title.colors.iter().map(|color| quoted(&color.to_string()))).as_slice() {
        [] => None,
        [only] => Some(format!("color = {only}")),
        several => Some(format!("color = [{}]", several.join(", "))),
    }
}

/// Text as TOML writes it. JSON's escapes are TOML's too, but JSON leaves Delete as it is.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
