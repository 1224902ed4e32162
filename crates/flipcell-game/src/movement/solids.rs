//! What stops a mover.

use flipcell_core::geom::Bounds;
use flipcell_core::map::TileMap;

use crate::Body;

/// A body that stops a [`Mover`](super::Mover). A [`Body`] converts into one, and [`Body::one_way`] gives a platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub(super) body: Body,
    pub(super) is_one_way: bool,
}

impl From<Body> for Solid {
    fn from(body: Body) -> Self {
        Self { body, is_one_way: false }
    }
}

impl Body {
    /// Its box as a platform, which stops only what falls on it.
    pub fn one_way(self) -> Solid {
        Solid { body: self.bounds().into(), is_one_way: true }
    }
}

/// Anything to move against: a [`TileMap`], a [`Body`], a [`Solid`], a list of any of those, or a pair of such things.
pub trait Solids {
    /// Gives at least each solid that has a point in `area`.
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid));
}

impl Solids for Solid {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        if self.body.bounds().overlaps(area) {
            visit(*self);
        }
    }
}

impl Solids for Body {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        Solid::from(*self).each_near(area, visit);
    }
}

impl Solids for TileMap {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        self.each_solid(area, &mut |bounds, is_one_way| visit(Solid { body: bounds.into(), is_one_way }));
    }
}

impl<T: Solids> Solids for [T] {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        for item in self {
            item.each_near(area, visit);
        }
    }
}

impl<T: Solids, const N: usize> Solids for [T; N] {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        self[..].each_near(area, visit);
    }
}

impl<T: Solids> Solids for Vec<T> {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        self[..].each_near(area, visit);
    }
}

impl<A: Solids, B: Solids> Solids for (A, B) {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        self.0.each_near(area, visit);
        self.1.each_near(area, visit);
    }
}

impl<T: Solids + ?Sized> Solids for &T {
    fn each_near(&self, area: Bounds, visit: &mut dyn FnMut(Solid)) {
        (**self).each_near(area, visit);
    }
}
