//! Entities, and the list that runs them.

mod contact;
mod entity;

use std::marker::PhantomData;

use flipcell_core::geom::Vec2;
use flipcell_core::scene::{Scene, group};
use flipcell_core::time::Time;

pub use contact::Contact;
use contact::{Sweep, contacts_between};
pub use entity::{AnyEntity, Entity, Id, Turn};

#[derive(Clone, Debug)]
struct EntitySlot<E> {
    id: Id,
    entity: E,
    /// How far its body moved in its last tick.
    motion: Vec2,
}

/// Runs a list of [entities](Entity) without knowing their types.
#[derive(Clone, Debug)]
pub struct World<S = (), E = AnyEntity<S>> {
    /// In order of id.
    slots: Vec<EntitySlot<E>>,
    next_id: u64,
    /// A world only lends an `S` to its entities, and never holds one.
    shared: PhantomData<fn(&mut S)>,
}

impl<S, E: Entity<S, E>> Default for World<S, E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, E: Entity<S, E>> World<S, E> {
    /// An empty world.
    pub fn new() -> Self {
        Self { slots: Vec::new(), next_id: 0, shared: PhantomData }
    }

    /// Adds an entity.
    pub fn spawn(&mut self, entity: E) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        self.slots.push(EntitySlot { id, entity, motion: Vec2::ZERO });
        id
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
            turn.id = slot.id;
            turn.has_jumped = false;
            slot.entity.tick(&mut turn);
            slot.motion = match (before, slot.entity.body()) {
                (Some(before), Some(after)) if !turn.has_jumped => after.center - before.center,
                _ => Vec2::ZERO,
            };
        }
        for entity in turn.spawned {
            self.spawn(entity);
        }
        turn.removed.sort_unstable();
        self.slots.retain(|slot| turn.removed.binary_search(&slot.id).is_err());
    }

    /// The bodies that touched at any moment of the last tick, earliest first. Nothing fast passes through anything.
    pub fn contacts(&self) -> Vec<Contact> {
        let mut paths = Vec::new();
        for slot in &self.slots {
            if let Some(body) = slot.entity.body() {
                paths.push(Sweep::ending_at(body, slot.id, slot.motion));
            }
        }
        contacts_between(&paths)
    }

    /// Every entity's picture, layer by layer.
    pub fn render(&self, now: Time) -> Scene {
        let mut entities: Vec<&E> = self.slots.iter().map(|slot| &slot.entity).collect();
        entities.sort_by_key(|entity| entity.layer());
        group(entities.into_iter().map(|entity| entity.render(now)))
    }
}
