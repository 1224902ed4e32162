//! Blows that are wound up, and the tiles on which they fall.
//!
//! None reaches further than two tiles, so that whatever can hurt her is in view in the smallest window.

use flipcell::Vec2;
use flipcell::map::Square;

use super::bestiary::Creature;
use super::map::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swing {
    /// The tile ahead. Any step escapes it.
    Slap,
    /// Two tiles ahead. She must step aside.
    Thrust,
    /// The tile ahead and those beside it. She must step back.
    Sweep,
    /// Every tile around.
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub swing: Swing,
    pub direction: Square,
}

impl Aim {
    /// The next of a monster's blows that would reach `target`.
    pub fn find(monster: &Creature, target: Square, map: &Map) -> Option<Self> {
        let towards = Vec2::from(target) - monster.middle();
        let direction = if towards.x.abs() >= towards.y.abs() {
            Square::new(towards.x.signum() as i32, 0)
        } else {
            Square::new(0, towards.y.signum() as i32)
        };
        let swings = monster.stats.swings;
        let in_turn = (0..swings.len()).map(|later| swings[(monster.swings_made + later) % swings.len()]);
        in_turn.map(|swing| Self { swing, direction }).find(|aim| aim.tiles(monster, map).contains(&target))
    }

    pub fn tiles(self, monster: &Creature, map: &Map) -> Vec<Square> {
        let beside = Square::new(self.direction.y, self.direction.x);
        let mut tiles = Vec::new();
        for own in monster.tiles() {
            let ahead = own + self.direction;
            match self.swing {
                Swing::Slap => tiles.push(ahead),
                Swing::Thrust if map.is_floor(ahead) => tiles.extend([ahead, ahead + self.direction]),
                Swing::Thrust => {}
                Swing::Sweep => tiles.extend([ahead - beside, ahead, ahead + beside]),
                Swing::Ring => tiles.extend(own.around(1)),
            }
        }
        tiles.retain(|&tile| map.is_floor(tile) && !monster.occupies(tile));
        tiles.sort();
        tiles.dedup();
        tiles
    }
}
