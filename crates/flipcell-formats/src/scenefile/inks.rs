//! The colours of art that is written in the file, which may follow a variable or change with time.

use flipcell_core::animation::Animation;
use flipcell_core::color::Color;
use flipcell_core::scene::Scene;

use super::fields::Node;
use super::loader::Loader;
use super::values::constant;

/// The inks of one sheet that change. Its art is made in a stand-in for each, which is replaced when it is drawn.
#[derive(Clone, Default)]
pub struct ChangingInks {
    stand_ins: Vec<Color>,
    colors: Vec<Animation<Color>>,
}

impl<'a> Loader<'a> {
    /// The colours to make a sheet's art in, one for each node. Those that change are added to `changing`.
    pub fn inks(&self, nodes: &[Node<'a>], changing: &mut ChangingInks) -> Vec<Color> {
        let read = |&node: &Node<'a>| self.animated_color(node).unwrap_or(Animation::still(Color::DEFAULT));
        let colors: Vec<Animation<Color>> = nodes.iter().map(read).collect();
        let fixed: Vec<Color> = colors.iter().filter_map(constant).collect();
        let ink = |(color, node): (Animation<Color>, &Node<'a>)| {
            constant(&color).unwrap_or_else(|| {
                // It is as near to the first colour as it can be, for wherever the sheet is used without its scene.
                let [r, g, b, _] = node.vars.first_value(&color).to_rgba();
                let near = (0..=u8::MAX).map(|step| Color::rgb(r, g, b ^ step));
                let is_free = |color: &Color| !fixed.contains(color) && !changing.stand_ins.contains(color);
                let stand_in = near.into_iter().find(is_free).unwrap_or(Color::rgb(r, g, b));
                changing.stand_ins.push(stand_in);
                changing.colors.push(color);
                stand_in
            })
        };
        colors.into_iter().zip(nodes).map(ink).collect()
    }
}

impl ChangingInks {
    pub fn is_empty(&self) -> bool {
        self.colors.is_empty()
    }

    /// The frames of the sheet, in the colours that its inks have at each moment.
    pub fn apply(&self, frames: Animation<Scene>) -> Animation<Scene> {
        if self.is_empty() {
            return frames;
        }
        let stand_ins = self.stand_ins.clone();
        frames.zip(Animation::all(self.colors.clone()), move |frame, colors| {
            frame.with_inks_swapped(&Vec::from_iter(stand_ins.iter().copied().zip(colors)))
        })
    }
}
