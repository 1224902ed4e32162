//! Opens shows, changes them, and draws their moments.

use flipcell::effect::Effect;
use flipcell::import::{Font, Importer};
use flipcell::{Color, Encoder, Result, Show, Theme, Value, secs};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::files::HostFiles;
use crate::named;

#[derive(Deserialize)]
pub struct Open {
    path: String,
    grid: Option<String>,
    clip: Option<String>,
}

impl Open {
    pub fn show(self) -> Result<Show> {
        let mut importer = Importer::new().with_files(HostFiles);
        if let Some(grid) = named(self.grid.as_deref())? {
            importer = importer.with_grid(grid);
        }
        let show = importer.open_show(&self.path)?;
        match self.clip {
            Some(clip) => show.with_clip(&clip).map_err(|error| error.in_file(&self.path)),
            None => Ok(show),
        }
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
    WithEffect(EffectOptions),
    WithVars(Vec<(String, String)>),
}

#[derive(Deserialize)]
pub struct EffectOptions {
    name: String,
    duration: Option<f64>,
    role: Option<String>,
    direction: Option<String>,
    colors: Option<Vec<String>>,
    seed: Option<u64>,
}

impl EffectOptions {
    fn effect(self) -> Result<Effect> {
        let mut effect = Effect::named(&self.name)?.seed(self.seed.unwrap_or(0));
        if let Some(duration) = self.duration {
            effect = effect.with_duration(secs(duration));
        }
        if let Some(role) = named(self.role.as_deref())? {
            effect = effect.with_role(role);
        }
        if let Some(direction) = named(self.direction.as_deref())? {
            effect = effect.direction(direction);
        }
        if let Some(colors) = self.colors {
            effect = effect.colors(colors.iter().map(|color| color.parse()).collect::<Result<Vec<Color>>>()?);
        }
        Ok(effect)
    }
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
        Call::WithEffect(options) => Outcome::Show(Box::new(show.with_effect(options.effect()?))),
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
