//! The library's own values, as a host holds them.

use std::any::Any;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use flipcell::game::{Action, Body, Burst, Camera, Cooldown, Menu, Mover, Particles, Replay, Save, Solid, TextField};
use flipcell::import::Font;
use flipcell::map::{Tile, TileMap};
use flipcell::sound::Sound;
use flipcell::{
    Animation, Animator, CellGrid, Character, Clip, Error, ErrorKind, Log, Paint, PathShape, Placed, Rng, Scene, Sheet,
    Show, Sprite, Stage, State, Text, Transition,
};

use crate::functions::MenuItem;
use crate::game::{HostGame, LentTick, SessionSlot};
use crate::picture::Banner;
use crate::{Failure, FromValue, IntoValue, Result, Value};

/// An animation is sampled and dropped by recursion through all that it was made from, so a deeper one could overflow
/// the stack. Bun's is the smallest: it overflows between 1,000 and 1,400.
const MOST_ANIMATION_DEPTH: u32 = 500;
/// A lock is tried so many times, with a pause between. WebAssembly has no other thread to wait for.
const LOCK_TRIES: u32 = if cfg!(target_family = "wasm") { 1 } else { 4000 };
const LOCK_PAUSE: Duration = Duration::from_micros(250);

#[derive(Clone)]
pub struct Object {
    class: &'static str,
    /// For an animation, how many others it was made from, each from the last.
    depth: u32,
    value: Arc<dyn Any + Send + Sync>,
}

impl Object {
    /// The name of the host's class for it.
    pub fn class(&self) -> &'static str {
        self.class
    }
}

/// A type that hosts can hold.
pub trait Class: Clone + Send + Sync + 'static {
    const NAME: &'static str;
}

impl<T: Class> IntoValue for T {
    fn into_value(self) -> Value {
        Value::Object(Object { class: T::NAME, depth: 0, value: Arc::new(self) })
    }
}

impl Value {
    /// What it holds, if it is an object of this type.
    pub(crate) fn object<T: Class>(&self) -> Option<&T> {
        let Self::Object(object) = self else { return None };
        object.value.downcast_ref()
    }

    /// Notes what a function's result was made from, and refuses an animation that has grown too deep.
    pub(crate) fn made_from(mut self, arguments: &[Self]) -> Result<Self> {
        if let Self::Object(object) = &mut self
            && object.value.is::<Animation<Self>>()
        {
            object.depth = depth_of(arguments) + 1;
            if object.depth > MOST_ANIMATION_DEPTH {
                let message = format!(
                    "this animation has been built on itself more than {MOST_ANIMATION_DEPTH} times; \
                    put its parts in a list for Animation.sequence, or make a new one"
                );
                return Err(Error::new(ErrorKind::Limit, message).into());
            }
        }
        Ok(self)
    }

    /// A value that stays as this one is now.
    pub(crate) fn copy(&self) -> Result<Self> {
        macro_rules! copy_any_of {
            ($($type:ty),+) => {$(
                if let Some(shared) = self.object::<Shared<$type>>() {
                    return Ok(Shared::new(shared.lock()?.clone()).into_value());
                }
            )+};
        }
        copy_any_of!(
            Animator,
            Camera,
            CellGrid,
            Cooldown,
            Log,
            Menu<MenuItem>,
            Mover,
            Particles,
            Rng,
            TextField,
            TileMap
        );
        match self.object::<Shared<SessionSlot>>() {
            Some(_) => Err(Failure::invalid("a session cannot be copied; copy its game, and make another session")),
            None => Ok(self.clone()),
        }
    }
}

fn depth_of(values: &[Value]) -> u32 {
    let depth = |value: &Value| match value {
        Value::Object(object) => object.depth,
        Value::List(items) => depth_of(items),
        _ => 0,
    };
    values.iter().map(depth).max().unwrap_or(0)
}

/// An object that changes in place.
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    /// It waits for another thread, such as the one that draws an inline picture. It gives up after about a second,
    /// since whoever has the lock may be what has called the host's function that asks for it.
    pub fn lock(&self) -> Result<MutexGuard<'_, T>> {
        for tries in 0..LOCK_TRIES {
            if tries > 0 {
                std::thread::sleep(LOCK_PAUSE);
            }
            match self.0.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => {}
            }
        }
        Err(Failure::invalid("this is in use already; a game cannot use its own session, and nor can two threads"))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

macro_rules! classes {
    ($($type:ty: $name:literal,)+) => {$(
        impl Class for $type {
            const NAME: &'static str = $name;
        }
    )+};
}

/// Classes that nothing else converts into.
macro_rules! exact_classes {
    ($($type:ty: $name:literal,)+) => {$(
        classes!($type: $name,);

        impl FromValue for $type {
            fn from_value(value: &Value) -> Result<Self> {
                value.object().cloned().ok_or_else(|| Failure::mismatch(concat!("an instance of ", $name), value))
            }
        }
    )+};
}

classes! {
    Animation<Value>: "Animation",
    Banner: "Text",
    Font: "Font",
    Paint: "Paint",
    PathBuf: "Path",
    Placed: "Shape",
    Scene: "Scene",
    Show: "Show",
    Solid: "Solid",
    Sound: "Sound",
    Sprite: "Sprite",
    State: "State",
    Text: "Text",
    Tile: "Tile",
    Transition: "Transition",
    Body: "Body",
}

exact_classes! {
    Action: "Action",
    Burst: "Burst",
    Character: "Character",
    Clip<usize>: "ClipTiming",
    HostGame: "GameFunctions",
    PathShape: "PathShape",
    Replay: "Replay",
    Save: "Save",
    Sheet: "Sheet",
    Stage: "Stage",
    Shared<Animator>: "Animator",
    Shared<Camera>: "Camera",
    Shared<CellGrid>: "CellGrid",
    Shared<Cooldown>: "Cooldown",
    Shared<LentTick>: "Input",
    Shared<Log>: "Log",
    Shared<Menu<MenuItem>>: "Menu",
    Shared<Mover>: "Mover",
    Shared<Particles>: "Particles",
    Shared<Rng>: "Rng",
    Shared<SessionSlot>: "Session",
    Shared<TextField>: "TextField",
    Shared<TileMap>: "TileMap",
}
