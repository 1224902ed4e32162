//! Entities, and what they can do in their turn.

use std::fmt;

use flipcell_core::scene::Scene;
use flipcell_core::time::Time;

use crate::Body;

/// Something that ticks and renders.
///
/// `S` is what all the entities of a world share, and `E` is how the world stores them: an enum of your own, or by
/// default an [`AnyEntity`], which boxes any entity.
///
/// ```
/// use flipcell::game::{AnyEntity, Entity, Turn, World};
/// use flipcell::prelude::*;
///
/// struct Spark(u32);
///
/// impl Entity for Spark {
///     fn tick(&mut self, turn: &mut Turn) {
///         turn.remove(turn.id());
///         if self.0 > 0 {
///             turn.spawn(AnyEntity::new(Spark(self.0 - 1)));
///         }
///     }
///
///     fn render(&self, _: Time) -> Scene {
///         text("*").at((self.0, 0))
///     }
/// }
///
/// let mut world: World = World::new();
/// world.spawn(AnyEntity::new(Spark(3)));
/// world.tick(&mut ());
/// assert_eq!(Stage::new(4, 1).render(world.render(Time::ZERO)).to_string(), "  *\n");
/// ```
pub trait Entity<S = (), E = AnyEntity<S>> {
    /// Takes one step.
    fn tick(&mut self, turn: &mut Turn<'_, S, E>);

    /// Its picture, in world units.
    fn render(&self, now: Time) -> Scene;

    /// Higher layers are drawn on top. Within a layer, later entities are.
    fn layer(&self) -> i32 {
        0
    }

    /// Its solid part, if it has one.
    fn body(&self) -> Option<Body> {
        None
    }
}

/// Any entity, boxed, so that a world can hold many types.
pub struct AnyEntity<S = ()>(Box<dyn Entity<S, AnyEntity<S>>>);

impl<S> AnyEntity<S> {
    /// Boxes an entity.
    pub fn new(entity: impl Entity<S> + 'static) -> Self {
        Self(Box::new(entity))
    }
}

impl<S> Entity<S> for AnyEntity<S> {
    fn tick(&mut self, turn: &mut Turn<'_, S>) {
        self.0.tick(turn);
    }

    fn render(&self, now: Time) -> Scene {
        self.0.render(now)
    }

    fn layer(&self) -> i32 {
        self.0.layer()
    }

    fn body(&self) -> Option<Body> {
        self.0.body()
    }
}

impl<S> fmt::Debug for AnyEntity<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyEntity").finish_non_exhaustive()
    }
}

/// Names one entity of a world for good. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(super) u64);

/// What an entity can do in its tick. Spawns and removals take effect once every entity has ticked.
#[derive(Debug)]
pub struct Turn<'a, S = (), E = AnyEntity<S>> {
    pub(super) id: Id,
    pub(super) shared: &'a mut S,
    /// The number in the id that the first of `spawned` will get.
    pub(super) next_id: u64,
    pub(super) spawned: Vec<E>,
    pub(super) removed: Vec<Id>,
    pub(super) has_jumped: bool,
}

impl<S, E> Turn<'_, S, E> {
    /// The id of the entity whose turn it is.
    pub fn id(&self) -> Id {
        self.id
    }

    /// What was given to [`World::tick`](super::World::tick): the input, the time and whatever else entities need.
    pub fn shared(&mut self) -> &mut S {
        self.shared
    }

    /// Adds an entity.
    pub fn spawn(&mut self, entity: E) -> Id {
        let id = Id(self.next_id + self.spawned.len() as u64);
        self.spawned.push(entity);
        id
    }

    /// Says that the entity has jumped in this tick, as in wrapping round, and so touches nothing on the way.
    pub fn jumped(&mut self) {
        self.has_jumped = true;
    }

    /// Removes an entity.
    pub fn remove(&mut self, id: Id) {
        self.removed.push(id);
    }
}
