//! What `group![]` accepts.

use super::{Scene, group};

/// Something that `group![]` can draw. `Kind` only keeps the two implementations apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be drawn in a group",
    label = "this is not a picture",
    note = "paint a shape first, as in `circle(3.0).fill(Color::RED)`, and write words as `text(\"...\")`",
    note = "a list that is borrowed needs `.iter()`, and an animation needs a time, as in `.at(view.time())`"
)]
pub trait GroupMember<Kind> {
    /// Its picture.
    fn into_scene(self) -> Scene;
}

pub struct OneScene;
pub struct ManyScenes;

impl<T: Into<Scene>> GroupMember<OneScene> for T {
    fn into_scene(self) -> Scene {
        self.into()
    }
}

impl<I: Iterator<Item: Into<Scene>>> GroupMember<ManyScenes> for I {
    fn into_scene(self) -> Scene {
        group(self)
    }
}
