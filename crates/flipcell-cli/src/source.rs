//! Opens FILE as its flags ask, and refuses those that would do nothing to it.

use flipcell::import::Importer;
use flipcell::{Result, Scale, Show, Sprite, Time, Warning};

use crate::args::{Assignment, Source};
use crate::input::Input;
use crate::{complain, invalid, unused_flag};

/// The flags that say how to read a file, and how to play it.
const FLAGS_OF_SHOWS: [&str; 10] =
    ["clip", "grid", "transparent", "width", "idle-limit", "level", "speed", "reverse", "scale", "set"];

impl Source {
    pub fn input(&self) -> Result<Input> {
        Input::new(&self.file)
    }

    fn is_given(&self, flag: &str) -> bool {
        match flag {
            "clip" => self.clip.is_some(),
            "grid" => self.grid.is_some(),
            "transparent" => self.transparent.is_some(),
            "width" => self.width.is_some(),
            "idle-limit" => self.idle_limit.is_some(),
            "level" => self.level.is_some(),
            "speed" => self.speed.is_some(),
            "reverse" => self.reverse,
            "once" => self.once,
            "loop" => self.looped,
            "scale" => self.scale.is_some(),
            "set" => !self.set.is_empty(),
            _ => unreachable!("{flag} is no flag of a source"),
        }
    }

    /// Refuses the first of these flags that has been given.
    pub fn refuse(&self, flags: &[&str], reason: &str) -> Result<()> {
        match flags.iter().find(|flag| self.is_given(flag)) {
            Some(flag) => Err(unused_flag(flag, reason).in_file(&self.file)),
            None => Ok(()),
        }
    }

    pub fn refuse_for_replay(&self) -> Result<()> {
        self.refuse(&FLAGS_OF_SHOWS, "a replay is shown as it was played")
    }

    /// The show as it was asked for.
    pub fn show_of(&self, input: Input) -> Result<Show> {
        self.adjust(self.read(input, Importer::new())?)
    }

    /// The same, with a word about what is known to be missing. A scene file's doubts are left to `check`.
    pub fn open_to_play(&self, input: Input) -> Result<Show> {
        let is_scene = input.is_scene();
        let show = self.show_of(input)?;
        if !is_scene {
            warn_of(&show.origin().warnings_so_far());
        }
        Ok(show)
    }

    /// The file as it is.
    pub fn read(&self, input: Input, importer: Importer) -> Result<Show> {
        let mut importer = importer.strict();
        if input.demo_name().is_some() {
            self.refuse(&["grid", "transparent", "width", "idle-limit", "level"], "a built-in has been read already")?;
        } else if input.is_scene() {
            self.refuse(&["grid", "transparent"], "in a scene file that is a key of the sheet")?;
        }
        if let Some(grid) = self.grid {
            importer = importer.with_grid(grid.with_margin(self.margin).with_spacing(self.spacing));
        }
        if let Some(color) = self.transparent {
            importer = importer.with_transparent(color);
        }
        if let Some(cols) = self.width {
            importer = importer.with_width(cols);
        }
        if let Some(limit) = self.idle_limit {
            importer = importer.with_idle_limit(limit);
        }
        if let Some(level) = &self.level {
            importer = importer.with_level(level);
        }
        input.show(importer)
    }

    /// The show with the variables, clip, scale and playback that were asked for.
    pub fn adjust(&self, mut show: Show) -> Result<Show> {
        let in_flag = |flag: &str, error| invalid(format!("--{flag}: {error}")).in_file(&self.file);
        for Assignment { name, value } in &self.set {
            show.set(name, value.as_str()).map_err(|error| in_flag("set", error))?;
        }
        if let Some(clip) = &self.clip {
            show = show.with_clip(clip).map_err(|error| in_flag("clip", error))?;
        }
        if is_still(&show) {
            self.refuse(&["speed", "reverse"], "it does not move")?;
        }
        if let Some(scale) = self.scale {
            let is_text = show.sheet().is_some_and(|sheet| sheet.frames().iter().all(Sprite::is_text));
            if is_text && scale != Scale::Exact(1.0) {
                self.refuse(&["scale"], "text art keeps its size (export has --cell for its pixels)")?;
            }
            let stage = show.stage().with_scale(scale);
            show = show.with_stage(stage);
        }
        if let Some(speed) = self.speed {
            show = show.speed(speed);
        }
        if self.once {
            show = show.once();
        }
        if self.reverse {
            show = show.reverse();
        }
        if self.looped {
            show = show.looped();
        }
        Ok(show)
    }
}

/// Whether nothing could ever make it change.
pub fn is_still(show: &Show) -> bool {
    let has_states = show.character().is_some() || !show.events().is_empty() || show.vars().next().is_some();
    !has_states && show.animation().next_change(Time::ZERO).is_none()
}

/// Tells of everything that is missing from a show's files, which takes a look through all their frames.
pub fn warn_of_all(show: &Show) {
    warn_of(&show.origin().warnings());
}

pub fn warn_of(warnings: &[Warning]) {
    for warning in warnings {
        complain(&warning.to_string());
    }
}
