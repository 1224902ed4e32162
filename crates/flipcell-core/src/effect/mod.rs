//! Effects on the cells of any scene: text, titles, text art and sprites.
//!
//! An [`Effect`] is made of [`Layer`]s. In each, a [`Pattern`] gives every cell its moment, and [`Change`]s say what
//! happens to it then. All of that is a pure function of time, so an effect seeks, reverses and exports like any animation.
//!
//! ```
//! use flipcell::effect::{Change, Effect, Layer, Pattern};
//! use flipcell::prelude::*;
//!
//! let title = Animation::from(text("hello"));
//! let typed_then_shining = title.clone().effect(Effect::named("typewriter")?).effect(Effect::named("shine")?.delay(secs(2.0)));
//! assert_eq!(Stage::new(5, 1).render(typed_then_shining.at(secs(2.0))).to_string(), "hello\n");
//!
//! let growing = Effect::new(secs(1.0)).layer(Layer::cells(Pattern::sweep(), 0.5).change(Change::glyphs(".o")));
//! assert_eq!(Stage::new(5, 1).render(title.effect(growing).at(secs(0.6))).to_string(), "hoo..\n");
//! # Ok::<(), flipcell::Error>(())
//! ```

mod change;
mod layer;
mod options;
mod pattern;
mod presets;
mod spot;

use std::sync::{Arc, OnceLock};

use crate::animation::{Animation, Show};
use crate::color::Color;
use crate::error::{Error, Result, named};
use crate::geom::{Vec2, vec2};
use crate::scene::Scene;
pub use crate::scene::piece::Piece;
use crate::scene::piece::Swarm;
use crate::time::{Time, millis};
pub use change::Change;
pub use layer::Layer;
pub use options::EffectOptions;
pub use pattern::Pattern;
pub use spot::Spot;

/// What an effect does with the thing that it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Brings it in. There is nothing before, and it is untouched after.
    #[default]
    In,
    /// Takes it out. It is untouched before, and there is nothing after.
    Out,
    /// Passes over it again and again. It is untouched between passes.
    Loop,
}

named!(Role, "role", { "in" => In, "out" => Out, "loop" => Loop });

/// The way that an effect goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// From the left.
    #[default]
    Right,
    /// From the right.
    Left,
    /// From the top.
    Down,
    /// From the bottom.
    Up,
}

named!(Direction, "direction", { "right" => Right, "left" => Left, "down" => Down, "up" => Up });

impl Direction {
    fn heading(self) -> Vec2 {
        match self {
            Self::Right => vec2(1.0, 0.0),
            Self::Left => vec2(-1.0, 0.0),
            Self::Down => vec2(0.0, 1.0),
            Self::Up => vec2(0.0, -1.0),
        }
    }
}

/// Something that happens to the cells of a scene. [`Animation::effect`] puts it on one.
///
/// ```
/// use flipcell::effect::Effect;
/// use flipcell::prelude::*;
///
/// let typing = Effect::named("typewriter")?.with_duration(secs(1.0));
/// let banner = Animation::from(text("hello")).effect(typing);
/// assert_eq!(Stage::new(5, 1).render(banner.at(secs(1.0))).to_string(), "hello\n");
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Effect {
    layers: Vec<Layer>,
    duration: Time,
    start: Time,
    role: Role,
    direction: Direction,
    colors: Vec<Color>,
    /// Its colours were chosen for a dark theme, and are darkened on a light one.
    adapts_colors: bool,
    /// What those become where the theme is not known.
    any_theme_colors: OnceLock<Vec<Color>>,
    seed: u64,
    strength: Option<f64>,
    keeps_colors: bool,
}

impl Effect {
    /// One of your own, which has no layers yet.
    pub fn new(duration: Time) -> Self {
        Self {
            layers: Vec::new(),
            duration,
            start: Time::ZERO,
            role: Role::In,
            direction: Direction::Right,
            colors: vec![Color::hex(0xffffff)],
            adapts_colors: true,
            any_theme_colors: OnceLock::new(),
            seed: 0,
            strength: None,
            keeps_colors: false,
        }
    }

    /// One of the [presets](Effect::presets).
    ///
    /// # Errors
    /// If there is none of that name. The message lists those that there are.
    pub fn named(name: &str) -> Result<Self> {
        match presets::ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim())) {
            Some(preset) => Ok((preset.make)()),
            None => Err(Error::unknown("effect", name, Self::presets().map(|(name, _)| name))),
        }
    }

    /// The name of each preset, with a few words about it.
    pub fn presets() -> impl Iterator<Item = (&'static str, &'static str)> {
        presets::ALL.iter().map(|preset| (preset.name, preset.about))
    }

    /// Adds a layer. The first that is of [cells](Layer::cells) says when each appears or goes.
    pub fn layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// Sets how long one pass takes.
    pub fn with_duration(self, duration: Time) -> Self {
        Self { duration, ..self }
    }

    /// Starts it later, which is how effects follow and overlap each other.
    pub fn delay(self, wait: Time) -> Self {
        Self { start: self.start + wait, ..self }
    }

    /// Sets whether it brings a thing in, takes it out, or loops on it.
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Sets the way that it goes.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Sets the colours that it passes through, unless there are none.
    pub fn colors(self, colors: impl IntoIterator<Item = Color>) -> Self {
        let colors: Vec<Color> = colors.into_iter().collect();
        if colors.is_empty() { self } else { Self { colors, adapts_colors: false, ..self } }
    }

    /// Sets the random seed. Change it for a different pattern.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how far it moves cells, and how much it tints them, where 1 is as usual. Under 1 it also changes fewer
    /// letters and throws fewer sparks.
    ///
    /// An effect that has been given a strength moves pixels and block letters by half rows, so that they do not tear.
    pub fn strength(self, strength: f64) -> Self {
        Self { strength: Some(strength.max(0.0)), ..self }
    }

    /// Leaves the colours of what it is on as they are. Sparks still have the effect's own.
    pub fn keep_colors(self) -> Self {
        Self { keeps_colors: true, ..self }
    }

    /// How long one pass takes.
    pub fn duration(&self) -> Time {
        self.duration
    }

    /// Its role.
    pub fn role(&self) -> Role {
        self.role
    }

    /// How far through a pass it is, from 0 to 1.
    #[doc(hidden)]
    pub fn progress(&self) -> Animation<f64> {
        let duration = self.duration;
        let pass = Animation::new(duration, move |time| if time < duration { time.share_of(duration) } else { 1.0 });
        let wait = Animation::still(0.0).lasting(self.start);
        if self.role == Role::Loop { wait.then(pass.looped()).stopped_in_stills() } else { wait.then(pass) }
    }

    /// The scene at a point of its progress. At either end it is the very scene, or nothing.
    #[doc(hidden)]
    pub fn on(self: &Arc<Self>, scene: Scene, progress: f64) -> Scene {
        let is_under_way = 0.0 < progress && progress < 1.0;
        match self.role {
            _ if is_under_way => {
                let effect = self.clone();
                scene.stirred(Arc::new(move |swarm| effect.stir(swarm, progress)))
            }
            Role::In if progress <= 0.0 => Scene::EMPTY,
            Role::Out if progress >= 1.0 => Scene::EMPTY,
            Role::In | Role::Out | Role::Loop => scene,
        }
    }

    /// The same effect in colours that read on both black and white.
    fn for_any_theme(&self) -> Self {
        const SATURATION: f64 = 0.75;
        // A white that is only darkened would be a dull grey.
        let hue = self.colors.iter().copied().find(|color| !color.is_grey()).unwrap_or(Color::ANY_TEXT);
        let vivid = |color: Color| if color.is_grey() { hue } else { color.saturated(SATURATION) };
        let find_colors = || self.colors.iter().map(|&color| vivid(color).readable()).collect();
        self.clone().colors(self.any_theme_colors.get_or_init(find_colors).clone())
    }

    fn stir(&self, swarm: &mut Swarm, progress: f64) {
        if self.adapts_colors && swarm.shades.is_guess {
            return self.for_any_theme().stir(swarm, progress);
        }
        swarm.moves_finely |= self.strength.is_some();
        // Sparks are copies of the cells as they came, so they go before the cells are changed.
        for layer in self.layers.iter().filter(|layer| !layer.is_of_cells()) {
            layer.add_extras(self, progress, swarm);
        }
        for (index, layer) in self.layers.iter().filter(|layer| layer.is_of_cells()).enumerate() {
            layer.change_cells(self, progress, index == 0, swarm);
        }
    }
}

impl Animation<Scene> {
    /// Puts an effect on it. It lasts as long as the longer of the two.
    pub fn effect(self, effect: Effect) -> Self {
        let effect = Arc::new(effect);
        self.zip(effect.progress(), move |scene, progress| effect.on(scene, progress))
    }
}

impl Show {
    /// Puts an effect on all of it. Events and variables still work, and its still is not one that the effect hides.
    ///
    /// Unless it has a delay, it starts when the one before has made a pass.
    pub fn with_effect(self, effect: Effect) -> Self {
        /// How long a show that ends with its effect stays at rest, so that its last frame is that one.
        const REST: Time = millis(100);
        let effect = if effect.start == Time::ZERO { effect.delay(self.effect_end) } else { effect };
        let end = effect.start + effect.duration;
        let entrance_end = if effect.role == Role::In { end } else { Time::ZERO };
        let still = self.chosen_still().map(|still| still.max(entrance_end));
        let effect = Arc::new(effect);
        let mut progress = effect.progress();
        if effect.role != Role::Loop {
            progress = progress.then(Animation::still(1.0).lasting(REST));
        }
        let effect_end = self.effect_end.max(end);
        let mut show = self.altered(|whole| whole.zip(progress, move |scene, progress| effect.on(scene, progress)));
        show.effect_end = effect_end;
        still.into_iter().fold(show.with_entrance(entrance_end), Show::with_still)
    }
}
