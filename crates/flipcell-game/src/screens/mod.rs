//! A game's screens: a stack of them, and the menu and the text field that most need.

mod dialog;
mod field;
mod menu;

use std::sync::Arc;

use flipcell_core::color::Color;
use flipcell_core::effect::{Effect, Layer, Pattern, Role};
use flipcell_core::scene::{Scene, group};
use flipcell_core::shape::{Shape, rect};
use flipcell_core::time::{Time, millis};

pub use field::TextField;
pub use menu::Menu;

/// How long the usual effect takes to bring something in, or to take it out.
const USUAL_PASS: Time = millis(220);
/// A curtain reaches this far each way, which is past the edges of any view.
const FAR: f64 = 1e6;

/// A stack of screens, which are values of your own, usually an enum. The top one is in charge, and all are drawn.
///
/// A change takes effect at once. Only its picture takes time: a screen that is pushed or popped comes or goes by an
/// effect, and one that replaces the rest does so behind a curtain.
///
/// ```
/// use flipcell::game::Screens;
/// use flipcell::prelude::*;
///
/// let mut screens = Screens::new("playing");
/// screens.push("paused", secs(1.0));
/// assert_eq!(*screens.top(), "paused");
///
/// let picture = screens.render(secs(2.0), |name| text(*name).at(cell(0, usize::from(*name == "paused"))));
/// assert_eq!(Stage::new(7, 2).render(picture).to_string(), "playing\npaused\n");
/// ```
#[derive(Clone, Debug)]
pub struct Screens<S> {
    bottom: S,
    above: Vec<S>,
    change: ScreenChange<S>,
    changed: Time,
    coming: Arc<Effect>,
    going: Arc<Effect>,
    curtain: Color,
}

#[derive(Clone, Debug)]
enum ScreenChange<S> {
    None,
    Pushed,
    Popped(S),
    /// With the whole stack as it was.
    Replaced(Vec<S>),
}

impl<S> Screens<S> {
    /// A stack of one.
    pub fn new(first: S) -> Self {
        // A layer with no changes only says when each cell appears, so nothing takes on a colour that is not its own.
        let effect = Effect::new(USUAL_PASS).layer(Layer::cells(Pattern::sweep(), 0.0));
        let coming = Arc::new(effect.clone());
        let going = coming.clone();
        let curtain = Color::BLACK;
        Self {
            bottom: first,
            above: Vec::new(),
            change: ScreenChange::None,
            changed: Time::ZERO,
            coming,
            going,
            curtain,
        }
        .with_effect(effect)
    }

    /// Sets the effect of its changes, which by default is a quick, plain wipe from the left. With no duration, they are cuts.
    #[must_use]
    pub fn with_effect(self, effect: Effect) -> Self {
        let coming = Arc::new(effect.clone().with_role(Role::In));
        let going = Arc::new(effect.with_role(Role::Out));
        Self { coming, going, ..self }
    }

    /// Sets the colour of the curtain, which is black by default.
    #[must_use]
    pub fn with_curtain(self, curtain: Color) -> Self {
        Self { curtain, ..self }
    }

    /// The screen that is in charge.
    pub fn top(&self) -> &S {
        self.above.last().unwrap_or(&self.bottom)
    }

    /// The screen on top of the stack, to change.
    pub fn top_mut(&mut self) -> &mut S {
        self.above.last_mut().unwrap_or(&mut self.bottom)
    }

    /// Every screen, from the bottom up.
    pub fn iter(&self) -> impl Iterator<Item = &S> {
        [&self.bottom].into_iter().chain(&self.above)
    }

    /// Lays a screen over the others, as a pause menu is.
    pub fn push(&mut self, screen: S, now: Time) {
        self.above.push(screen);
        self.begin(ScreenChange::Pushed, now);
    }

    /// Takes the top screen away, unless it is the only one. It says whether it did.
    pub fn pop(&mut self, now: Time) -> bool {
        let Some(screen) = self.above.pop() else { return false };
        self.begin(ScreenChange::Popped(screen), now);
        true
    }

    /// Puts a screen in place of the whole stack.
    pub fn replace(&mut self, screen: S, now: Time) {
        let mut old = std::mem::take(&mut self.above);
        old.insert(0, std::mem::replace(&mut self.bottom, screen));
        self.begin(ScreenChange::Replaced(old), now);
    }

    fn begin(&mut self, change: ScreenChange<S>, now: Time) {
        self.change = change;
        self.changed = now;
    }

    /// Whether the last change is still being shown.
    pub fn is_changing(&self, now: Time) -> bool {
        let passes = match self.change {
            ScreenChange::None => 0,
            ScreenChange::Pushed | ScreenChange::Popped(_) => 1,
            ScreenChange::Replaced(_) => 2,
        };
        now < self.changed + self.coming.duration() * passes
    }

    /// The picture that `draw` makes of each screen, from the bottom up, with any change that is under way.
    ///
    /// While a curtain closes, `draw` is still given the screens that have been replaced.
    pub fn render(&self, now: Time, draw: impl Fn(&S) -> Scene) -> Scene {
        let pass = self.coming.duration();
        let elapsed = now - self.changed;
        let curtain = || rect(2.0 * FAR, 2.0 * FAR).at((-FAR, -FAR)).fill(self.curtain);
        if let ScreenChange::Replaced(old) = &self.change
            && elapsed < pass
        {
            return group(old.iter().map(draw).chain([self.coming.on(curtain(), elapsed.share_of(pass))]));
        }
        let mut pictures: Vec<Scene> = self.iter().map(&draw).collect();
        let extra = match &self.change {
            _ if !self.is_changing(now) => None,
            ScreenChange::None => None,
            ScreenChange::Pushed => pictures.pop().map(|top| self.coming.on(top, elapsed.share_of(pass))),
            ScreenChange::Popped(screen) => Some(self.going.on(draw(screen), elapsed.share_of(pass))),
            ScreenChange::Replaced(_) => Some(self.going.on(curtain(), (elapsed - pass).share_of(pass))),
        };
        group(pictures.into_iter().chain(extra))
    }
}
