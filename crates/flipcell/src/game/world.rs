//! Entities, and the list that runs them.

use std::fmt;

use super::pairs::overlapping_pairs;
use super::{Body, Hit};
use crate::geom::{Bounds, Vec2};
use crate::scene::{Scene, group};
use crate::time::Time;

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
pub struct Id(u64);

/// What an entity can do in its tick. Spawns and removals take effect once every entity has ticked.
#[derive(Debug)]
pub struct Turn<'a, S = (), E = AnyEntity<S>> {
    id: Id,
    shared: &'a mut S,
    next_id: u64,
    spawned: Vec<E>,
    removed: Vec<Id>,
    has_jumped: bool,
}

impl<S, E> Turn<'_, S, E> {
    /// The id of the entity whose turn it is.
    pub fn id(&self) -> Id {
        self.id
    }

    /// What was given to [`World::tick`]: the place for the input, the time and whatever else entities need.
    pub fn shared(&mut self) -> &mut S {
        self.shared
    }

    /// Adds an entity.
    pub fn spawn(&mut self, entity: E) -> Id {
        self.spawned.push(entity);
        Id(self.next_id + self.spawned.len() as u64 - 1)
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

/// Two entities whose bodies touched during the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The older of the two.
    pub a: Id,
    /// The younger.
    pub b: Id,
    /// How far through the tick they first touched, from 0 to 1.
    pub share: f64,
    /// From `b` towards `a` there, at length 1. See [`Vec2::bounced`].
    pub normal: Vec2,
}

#[derive(Clone, Debug)]
struct Slot<E> {
    id: Id,
    entity: E,
    /// How far its body moved in its last tick.
    motion: Vec2,
}

/// Runs a list of [entities](Entity) without knowing their types.
#[derive(Clone, Debug)]
pub struct World<S = (), E = AnyEntity<S>> {
    /// In order of id.
    slots: Vec<Slot<E>>,
    next_id: u64,
    shared: std::marker::PhantomData<fn(&mut S)>,
}

impl<S, E: Entity<S, E>> Default for World<S, E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, E: Entity<S, E>> World<S, E> {
    /// An empty world.
    pub fn new() -> Self {
        Self { slots: Vec::new(), next_id: 0, shared: std::marker::PhantomData }
    }

    /// Adds an entity.
    pub fn spawn(&mut self, entity: E) -> Id {
        self.slots.push(Slot { id: Id(self.next_id), entity, motion: Vec2::ZERO });
        self.next_id += 1;
        Id(self.next_id - 1)
    }

    /// Removes an entity, if it is still there.
    pub fn remove(&mut self, id: Id) -> Option<E> {
        self.index(id).map(|index| self.slots.remove(index).entity)
    }

    fn index(&self, id: Id) -> Option<usize> {
        self.slots.binary_search_by_key(&id, |slot| slot.id).ok()
    }

    /// An entity, if it is still there.
    pub fn get(&self, id: Id) -> Option<&E> {
        self.index(id).map(|index| &self.slots[index].entity)
    }

    /// An entity to change, if it is still there.
    pub fn get_mut(&mut self, id: Id) -> Option<&mut E> {
        self.index(id).map(|index| &mut self.slots[index].entity)
    }

    /// Every entity, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &E)> {
        self.slots.iter().map(|slot| (slot.id, &slot.entity))
    }

    /// Every entity to change, oldest first.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut E)> {
        self.slots.iter_mut().map(|slot| (slot.id, &mut slot.entity))
    }

    /// Two different entities to change, such as those of a [`Contact`], if both are still there.
    pub fn get_pair_mut(&mut self, a: Id, b: Id) -> Option<(&mut E, &mut E)> {
        let indexes = [self.index(a)?, self.index(b)?];
        self.slots.get_disjoint_mut(indexes).ok().map(|[a, b]| (&mut a.entity, &mut b.entity))
    }

    /// Removes the entities that are not chosen.
    pub fn retain(&mut self, mut chosen: impl FnMut(&E) -> bool) {
        self.slots.retain(|slot| chosen(&slot.entity));
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Ticks every entity, oldest first, and then applies their spawns and removals.
    pub fn tick(&mut self, shared: &mut S) {
        let mut turn = Turn {
            id: Id(0),
            shared,
            next_id: self.next_id,
            spawned: Vec::new(),
            removed: Vec::new(),
            has_jumped: false,
        };
        for slot in &mut self.slots {
            let before = slot.entity.body();
            (turn.id, turn.has_jumped) = (slot.id, false);
            slot.entity.tick(&mut turn);
            let path = before.zip(slot.entity.body()).filter(|_| !turn.has_jumped);
            slot.motion = path.map_or(Vec2::ZERO, |(before, after)| after.center - before.center);
        }
        turn.spawned.into_iter().for_each(|entity| _ = self.spawn(entity));
        turn.removed.sort_unstable();
        self.slots.retain(|slot| turn.removed.binary_search(&slot.id).is_err());
    }

    /// The bodies that touched at any moment of the last tick, earliest first. Nothing fast passes through anything.
    pub fn contacts(&self) -> Vec<Contact> {
        let moving = |slot: &Slot<E>| {
            let mut start = slot.entity.body()?;
            start.center -= slot.motion;
            Some((slot.id, start, slot.motion))
        };
        let bodies: Vec<(Id, Body, Vec2)> = self.slots.iter().filter_map(moving).collect();
        let paths: Vec<Bounds> =
            bodies.iter().map(|(_, body, motion)| body.bounds().union(body.bounds().shifted(*motion))).collect();
        let mut contacts = Vec::new();
        overlapping_pairs(&paths, |first, second| {
            let ((a, body, motion), (b, other, its_motion)) = (bodies[first], bodies[second]);
            contacts.extend(body.sweep(motion - its_motion, &other).map(|Hit { share, normal }| Contact {
                a,
                b,
                share,
                normal,
            }));
        });
        contacts.sort_unstable_by_key(|contact| (contact.share.to_bits(), contact.a, contact.b));
        contacts
    }

    /// Every entity's picture, layer by layer.
    pub fn render(&self, now: Time) -> Scene {
        let mut entities: Vec<&E> = self.slots.iter().map(|slot| &slot.entity).collect();
        entities.sort_by_key(|entity| entity.layer());
        group(entities.into_iter().map(|entity| entity.render(now)))
    }
}
