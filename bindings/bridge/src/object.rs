//! The library's own values, as a host holds them.

use std::any::Any;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

use flipcell::game::{Action, Body, Burst, Camera, Cooldown, Menu, Mover, Particles, Replay, Save, Solid, TextField};
use flipcell::import::Font;
use flipcell::map::{Tile, TileMap};
use flipcell::sound::Sound;
use flipcell::{
    Animation, Animator, CellGrid, Character, Clip, Log, Paint, Placed, Rng, Scene, Sheet, Show, Sprite, Stage, State,
    Text, Transition,
};

use crate::functions::MenuItem;
use crate::game::{HostGame, LentTick, SessionSlot};
use crate::picture::Banner;
use crate::{Failure, FromValue, IntoValue, Result, Value};

#[derive(Clone)]
pub struct Object {
    class: &'static str,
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
        Value::Object(Object { class: T::NAME, value: Arc::new(self) })
    }
}

impl Value {
    /// What it holds, if it is an object of this type.
    pub(crate) fn object<T: Class>(&self) -> Option<&T> {
        let Self::Object(object) = self else { return None };
        object.value.downcast_ref()
    }
}

/// An object that changes in place.
pub struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    /// It never waits, since whoever has the lock may be what has called the host's function that asks for it.
    pub fn lock(&self) -> Result<MutexGuard<'_, T>> {
        match self.0.try_lock() {
            Ok(guard) => Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => Err(Failure::invalid(
                "this is in use already; a game cannot use its own session, and nor can two threads",
            )),
        }
    }

    /// Another object, which stays as this one is now.
    pub fn copy(&self) -> Result<Self>
    where
        T: Clone,
    {
        Ok(Self::new(self.lock()?.clone()))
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
