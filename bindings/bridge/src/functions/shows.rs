//! Stages, shows, and their moments.

use flipcell::effect::{Effect, EffectOptions};
use flipcell::import::OpenOptions;
use flipcell::sound::Sound;
use flipcell::{Color, Encoder, Frame, Graphics, Mode, Scale, Show, Size, Stage, Theme, Time, limits};

use crate::convert::Entries;
use crate::function::functions;
use crate::options::IfGiven;
use crate::value::list;
use crate::{IntoValue, Options, Value, options_among};

functions! {
    "Stage.new"(cols: Option<u64>, rows: Option<u64>; background: Color, mode: Mode, ink: char, scale: Scale, graphics: Graphics) => {
        let stage = match (cols, rows) {
            (None, None) => Stage::window(),
            (Some(cols), Some(rows)) => sized(Stage::window(), limits::check_stage(cols, rows)?),
            _ => return Err(crate::Failure::invalid("a stage has both columns and rows, or neither")),
        };
        Look { background, mode, ink, scale, graphics }.on(stage)
    },

    "Show.new"(animation: Show; size: Size, background: Color, mode: Mode, ink: char, scale: Scale, graphics: Graphics) => {
        let stage = Look { background, mode, ink, scale, graphics }.on(animation.stage().if_given(size, sized));
        animation.with_stage(stage)
    },
    "Show.events"(show: Show) => Vec::from_iter(show.events().into_iter().map(String::from)),
    "Show.vars"(show: Show) => Vec::from_iter(show.vars().map(|(name, value)| (name.to_owned(), value.clone()))),
    "Show.warnings"(show: Show) => Vec::from_iter(show.origin().warnings().iter().map(ToString::to_string)),
    "Show.diagnostics"(show: Show) => {
        let places = show.origin().warnings().into_iter().filter_map(|warning| warning.diagnostic);
        Vec::from_iter(places.map(|own| {
            let numbers = [own.line(), own.column(), own.end_line(), own.end_column()].map(|number| number as f64);
            (Vec::from(numbers), own.message().to_owned())
        }))
    },
    "Show.duration"(show: Show) => {
        let (_, one_pass) = show.plays();
        one_pass.duration()
    },
    "Show.animation"(show: Show) => show.animation().map(IntoValue::into_value),
    "Show.frame"(show: Show, seconds: Time; theme: Theme) => {
        frame_value(&show.preview().frame(seconds, theme.unwrap_or(Theme::Dark)))
    },
    "Show.with_effect"(show: Show, name: String, options: Options<EffectOptions>) => {
        show.with_effect(Effect::named(&name)?.with_options(&options.0))
    },
    "Show.with_var"(show: Show, name: String, value: flipcell::Value) => show.with_var(name, value),
    "Show.with_vars"(show: Show, values: Entries<String, flipcell::Value>) => {
        let mut show = show;
        for (name, value) in values.0 {
            show.set(&name, value)?;
        }
        show
    },
    "Show.with_sound"(show: Show, marker: String, sound: Sound) => show.with_sound(marker, sound),
    "Show.with_options"(show: Show, options: Value) => {
        let options: OpenOptions = options_among(&options)?;
        options.refuse(&["grid", "margin", "spacing", "transparent", "width"], "the show has been read already")?;
        options.adjust(show)?
    },
}

/// The keywords that a stage and a show share.
struct Look {
    background: Option<Color>,
    mode: Option<Mode>,
    ink: Option<char>,
    scale: Option<Scale>,
    graphics: Option<Graphics>,
}

impl Look {
    fn on(self, stage: Stage) -> Stage {
        stage
            .if_given(self.background, Stage::with_background)
            .if_given(self.mode, Stage::with_mode)
            .if_given(self.ink, Stage::with_ink)
            .if_given(self.scale, Stage::with_scale)
            .if_given(self.graphics, Stage::with_graphics)
    }
}

fn sized(stage: Stage, size: Size) -> Stage {
    stage.with_extent(size.units())
}

/// A frame's columns and rows, its plain text, and its text with colours.
pub fn frame_value(frame: &Frame) -> Value {
    let mut ansi = Vec::new();
    Encoder::new().encode_lines(frame, &mut ansi);
    list![frame.size().cols, frame.size().rows, frame.to_string(), String::from_utf8_lossy(&ansi).into_owned()]
}
