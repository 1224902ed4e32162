//! Opens shows, changes them, and draws their moments.

use flipcell::effect::Effect;
use flipcell::import::{Font, Importer, OpenOptions};
use flipcell::{Color, Encoder, Theme, Value, secs};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::files::HostFiles;
use crate::options::Options;

#[wasm_bindgen]
pub struct Show(pub(crate) flipcell::Show);

#[wasm_bindgen(getter_with_clone)]
pub struct Frame {
    pub cols: u16,
    pub rows: u16,
    pub text: String,
    pub ansi: String,
}

#[wasm_bindgen]
impl Show {
    pub fn open(path: &str, options: &Options, files: HostFiles) -> Result<Show> {
        let options: OpenOptions = options.read()?;
        let show = options.configure(Importer::new().with_files(files))?.open_show(path)?;
        Ok(Self(options.adjust(show).map_err(|error| error.in_file(path))?))
    }

    pub fn text(text: String, font: Option<String>, color: Option<String>) -> Result<Show> {
        let letters = match font {
            Some(font) => font.parse::<Font>()?.render(&text),
            None => text,
        };
        let color = color.map_or(Ok(Color::DEFAULT), |color| color.parse())?;
        Ok(Self(flipcell::Show::from_text(&letters, color)?))
    }

    pub fn events(&self) -> Vec<String> {
        self.0.events().into_iter().map(String::from).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.origin().warnings().iter().map(ToString::to_string).collect()
    }

    pub fn duration(&self) -> f64 {
        let (_, one_pass) = self.0.plays();
        one_pass.duration().as_secs()
    }

    /// Its variables, each as its name and its value.
    #[wasm_bindgen(unchecked_return_type = "[string, string | number | boolean][]")]
    pub fn vars(&self) -> Vec<JsValue> {
        let entry = |(name, value): (&str, &Value)| {
            let value = match value {
                Value::Number(number) => JsValue::from(*number),
                Value::Flag(flag) => JsValue::from(*flag),
                other => other.to_string().into(),
            };
            JsValue::from(vec![name.into(), value])
        };
        self.0.vars().map(entry).collect()
    }

    pub fn frame(&self, seconds: f64, theme: Option<String>) -> Result<Frame> {
        let theme = theme.map_or(Ok(Theme::Dark), |theme| theme.parse())?;
        let frame = self.0.clone().preview().frame(secs(seconds), theme);
        let mut ansi = Vec::new();
        Encoder::new().encode_lines(&frame, &mut ansi);
        let ansi = String::from_utf8_lossy(&ansi).into_owned();
        Ok(Frame { cols: frame.size().cols, rows: frame.size().rows, text: frame.to_string(), ansi })
    }

    #[wasm_bindgen(js_name = withEffect)]
    pub fn with_effect(&self, name: &str, options: &Options) -> Result<Show> {
        let effect = Effect::named(name)?.with_options(&options.read()?);
        Ok(Self(self.0.clone().with_effect(effect)))
    }

    #[wasm_bindgen(js_name = withOptions)]
    pub fn with_options(&self, options: &Options) -> Result<Show> {
        let options: OpenOptions = options.read()?;
        options.refuse(&["grid", "margin", "spacing", "transparent", "width"], "the show has been read already")?;
        Ok(Self(options.adjust(self.0.clone())?))
    }

    #[wasm_bindgen(js_name = withVars)]
    pub fn with_vars(&self, names: Vec<String>, values: Vec<String>) -> Result<Show> {
        let mut show = self.0.clone();
        for (name, value) in names.iter().zip(values) {
            show.set(name, value)?;
        }
        Ok(Self(show))
    }
}
