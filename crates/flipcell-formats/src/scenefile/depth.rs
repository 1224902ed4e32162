//! `depth`, `turn` and `tilt`, which make a solid of anything that is drawn.

use flipcell_core::animation::Animation;
use flipcell_core::scene::Scene;

use super::fields::{Fields, LENGTH};
use super::values::{angle, number};

pub const KEYS: &[&str] = &["depth", "turn", "tilt"];

/// The depth of what has none given, as a share of its shorter side.
const USUAL_DEPTH: f64 = 0.18;
/// What has only a depth is seen from a little to one side and above, or that would not show.
const USUAL_TURN: f64 = -25.0;
const USUAL_TILT: f64 = 15.0;

pub fn extruded(scene: Animation<Scene>, fields: Fields<'_>) -> Animation<Scene> {
    if KEYS.iter().all(|key| fields.get(key).is_none()) {
        return scene;
    }
    let depth =
        fields.read("depth", |node| number(node, LENGTH)).map_or(Animation::still(None), |depth| depth.map(Some));
    let angles = match (fields.read("turn", angle), fields.read("tilt", angle)) {
        (None, None) => Animation::still((USUAL_TURN, USUAL_TILT)),
        (turn, tilt) => {
            let or_zero = |angle: Option<Animation<f64>>| angle.unwrap_or(Animation::still(0.0));
            or_zero(turn).zip(or_zero(tilt), |turn, tilt| (turn, tilt))
        }
    };
    scene.zip(depth.zip(angles, |depth, angles| (depth, angles)), |scene, (depth, (turn, tilt))| {
        let usual_depth = || {
            let size = scene.bounds().size();
            USUAL_DEPTH * size.x.min(size.y)
        };
        let depth = depth.unwrap_or_else(usual_depth);
        scene.extruded(depth, turn, tilt)
    })
}
