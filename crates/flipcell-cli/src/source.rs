//! Opens FILE as its flags ask.

use flipcell::import::Importer;
use flipcell::{Result, Scale, Sheet, Show, Sprite};

use crate::args::{Assignment, Source};
use crate::input::Input;
use crate::{as_text, complain, invalid};

impl Source {
    pub fn input(&self) -> Result<Input> {
        Input::new(&self.file)
    }

    pub fn open(&self) -> Result<Show> {
        self.show_of(self.input()?)
    }

    /// The same, from input that has been looked at already.
    pub fn show_of(&self, input: Input) -> Result<Show> {
        self.adjust(self.read(input, Importer::new())?)
    }

    /// The file as it is, with a word about anything that is missing from it.
    pub fn read(&self, input: Input, importer: Importer) -> Result<Show> {
        let name = as_text(&input.path);
        let show = self.read_quietly(input, importer)?;
        for warning in show.sheet().map_or(&[][..], Sheet::warnings) {
            complain(&format!("flipcell: {name}: warning: {warning}"));
        }
        Ok(show)
    }

    pub fn read_quietly(&self, input: Input, importer: Importer) -> Result<Show> {
        let importer = self.importer(&input, importer)?;
        input.show(importer)
    }

    /// The importer, with the options that were asked for.
    pub fn importer(&self, input: &Input, mut importer: Importer) -> Result<Importer> {
        let refuse_for_scene = |message: &str| {
            let is_scene = input.is_scene() || input.demo_name().is_some();
            if is_scene { Err(invalid(message).in_file(&input.path)) } else { Ok(()) }
        };
        if let Some(grid) = self.grid {
            refuse_for_scene("--grid cuts up an image; in a scene file, give the sheet a grid")?;
            importer = importer.with_grid(grid.with_margin(self.margin).with_spacing(self.spacing));
        }
        if let Some(color) = self.transparent {
            refuse_for_scene("--transparent is for an image; in a scene file, give the sheet that key")?;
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
        Ok(importer)
    }

    /// The show with the variables, clip, scale and playback that were asked for.
    pub fn adjust(&self, mut show: Show) -> Result<Show> {
        for Assignment { name, value } in &self.set {
            show.set(name, value.as_str()).map_err(|error| error.in_file(&self.file))?;
        }
        if let Some(clip) = &self.clip {
            show = show.with_clip(clip).map_err(|error| error.in_file(&self.file))?;
        }
        let is_text = show.sheet().is_some_and(|sheet| sheet.frames().iter().all(Sprite::is_text));
        if let Some(scale) = self.scale {
            if !is_text {
                let stage = show.stage().with_scale(scale);
                show = show.with_stage(stage);
            } else if scale != Scale::Exact(1.0) {
                complain("flipcell: text art keeps its size, so --scale is ignored; export has --cell for its pixels");
            }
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
