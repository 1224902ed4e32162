//! The host's functions, which the library calls as it ticks and draws.
//!
//! Neither of those can fail. So the first failure is kept, no more of the host's functions are called, and it is
//! reported when the library returns.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Failure, FromValue, HostValue, Result, Value};

thread_local! {
    static FAILURE: RefCell<Option<Failure>> = const { RefCell::new(None) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// A failure where nobody was catching, as on the thread that draws an inline picture.
static UNREPORTED: Mutex<Option<Failure>> = Mutex::new(None);

#[derive(Clone)]
pub struct Callback(Arc<dyn HostValue>);

impl Callback {
    /// Its result, which has stayed in the host, unless it or an earlier call has failed.
    pub fn call(&self, arguments: Vec<Value>) -> Option<Value> {
        attempt(|| self.0.call(arguments))
    }

    /// Its result as a `T`. `function` is what an error calls it.
    pub fn call_for<T: FromValue>(&self, function: &'static str, arguments: Vec<Value>) -> Option<T> {
        let result = self.call(arguments)?;
        attempt(|| T::from_value(&result.translated()?).map_err(|failure| failure.at(function, "what it returns")))
    }
}

impl FromValue for Callback {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Host(function) if function.is_function() => Ok(Self(function.clone())),
            other => Err(Failure::mismatch("a function", other)),
        }
    }
}

/// Does work for the library, which cannot be told of a failure.
pub fn attempt<T>(work: impl FnOnce() -> Result<T>) -> Option<T> {
    if has_failed() {
        return None;
    }
    let keep = |failure| {
        HAS_FAILED.set(true);
        if IS_CATCHING.get() {
            FAILURE.set(Some(failure));
        } else {
            *UNREPORTED.lock().unwrap_or_else(PoisonError::into_inner) = Some(failure);
        }
    };
    work().map_err(keep).ok()
}

/// Whether one of the host's functions has failed, so that whatever is running should stop.
pub fn has_failed() -> bool {
    HAS_FAILED.get()
}

/// Does work that may call the host's functions, and gives their failure in place of its outcome.
pub fn catching<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_catching = IS_CATCHING.replace(true);
    let outcome = work();
    IS_CATCHING.set(was_catching);
    let Some(failure) = FAILURE.take() else { return outcome };
    HAS_FAILED.set(false);
    Err(failure)
}

/// The failure that nobody was catching, if there has been one.
pub fn take_unreported_failure() -> Option<Failure> {
    let failure = UNREPORTED.lock().unwrap_or_else(PoisonError::into_inner).take()?;
    HAS_FAILED.set(false);
    Some(failure)
}
