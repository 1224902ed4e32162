//! Opens shows, changes them, and draws their moments.

use flipcell::effect::Effect;
use flipcell::import::{Font, Importer, OpenOptions};
use flipcell::{Color, Encoder, Result, Show, Theme, Value, secs};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::files::HostFiles;
use crate::named;
use crate::options::{Object, options_of};

#[derive(Deserialize)]
pub struct Open {
    path: String,
    options: Object,
}

impl Open {
    pub fn show(self) -> Result<Show> {
        let options: OpenOptions = options_of(&self.options)?;
        let show = options.configure(Importer::new().with_files(HostFiles))?.open_show(&self.path)?;
        options.adjust(show).map_err(|error| error.in_file(&self.path))
    }
}

#[derive(Deserialize)]
pub struct Text {
    text: String,
    font: Option<String>,
    color: Option<String>,
}

impl Text {
    pub fn show(self) -> Result<Show> {
        let font: Option<Font> = named(self.font.as_deref())?;
        let title = font.map(|font| font.render(&self.text));
        Show::from_text(title.as_ref().unwrap_or(&self.text), named(self.color.as_deref())?.unwrap_or(Color::DEFAULT))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Frame { seconds: f64, theme: Option<String> },
    WithEffect { name: String, options: Object },
    WithOptions(Object),
    WithVars(Vec<(String, String)>),
}

pub enum Outcome {
    Show(Box<Show>),
    Reply(Json),
}

pub fn answer(show: &Show, call: Call) -> Result<Outcome> {
    let mut show = show.clone();
    Ok(match call {
        Call::Frame { seconds, theme } => {
            let frame = show.preview().frame(secs(seconds), named(theme.as_deref())?.unwrap_or(Theme::Dark));
            let mut ansi = Vec::new();
            Encoder::new().encode_lines(&frame, &mut ansi);
            let size = frame.size();
            let ansi = String::from_utf8_lossy(&ansi);
            Outcome::Reply(json!({"cols": size.cols, "rows": size.rows, "text": frame.to_string(), "ansi": ansi}))
        }
        Call::WithEffect { name, options } => {
            let effect = Effect::named(&name)?.with_options(&options_of(&options)?);
            Outcome::Show(Box::new(show.with_effect(effect)))
        }
        Call::WithOptions(options) => {
            let options: OpenOptions = options_of(&options)?;
            options.refuse(&["grid", "margin", "spacing", "transparent", "width"], "the show has been read already")?;
            Outcome::Show(Box::new(options.adjust(show)?))
        }
        Call::WithVars(values) => {
            for (name, value) in values {
                show.set(&name, value)?;
            }
            Outcome::Show(Box::new(show))
        }
    })
}

pub fn describe(show: &Show) -> Json {
    let vars = show.vars().map(|(name, value)| {
        let value = match value {
            Value::Number(number) => Json::from(*number),
            Value::Flag(flag) => Json::from(*flag),
            other => other.to_string().into(),
        };
        (name.to_owned(), value)
    });
    let warnings = Vec::from_iter(show.origin().warnings().iter().map(ToString::to_string));
    json!({"warnings": warnings, "events": show.events(), "vars": Map::from_iter(vars), "duration": show.plays().1.duration().as_secs()})
}
