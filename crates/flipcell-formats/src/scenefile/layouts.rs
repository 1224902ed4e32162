//! `[[layout]]`: other sizes of the stage, for wider and narrower windows.

use std::cmp::Reverse;

use flipcell_core::animation::{Animation, Room, Show};
use flipcell_core::geom::Size;
use flipcell_core::limits;

use super::fields::{Fields, Node};
use super::loader::Loader;
use super::scope::StageFacts;
use super::stage::{DrawItem, cells};

/// What a file draws.
pub struct Drawn<'a> {
    /// Those of all its layouts, each of which shows only on its own stage.
    pub items: Vec<DrawItem<'a>>,
    /// The sizes of those stages, if there is more than one.
    pub sizes: Vec<Size>,
}

impl<'a> Loader<'a> {
    /// `own_size` is the size that `[stage]` gives, unless that is the window's.
    pub fn drawn(&mut self, root: Fields<'a>, own_size: Option<Size>) -> Drawn<'a> {
        let mut items = self.layers(root, root);
        let Some(list) = root.get("layout") else { return Drawn { items, sizes: Vec::new() } };
        let Some(own_size) = own_size else {
            list.reject("a stage that is the window has no other sizes; give [stage] a size, or use formulas of width");
            return Drawn { items, sizes: Vec::new() };
        };
        let nodes = list.one_or_more();
        let count = limits::check_or(nodes.len() as u64, limits::LAYOUTS, "layouts", "use fewer");
        let own_count = items.len();
        let mut sizes = vec![own_size];
        for node in list.check(count).map_or(Vec::new(), |()| nodes) {
            items.extend(self.layout(node, root, &mut sizes).unwrap_or_default());
        }
        // On a stage of any other size, which a program may give it, it has its own layout.
        let others = sizes[1..].to_vec();
        for item in &mut items[..own_count] {
            let others = others.clone();
            item.show_only_where(move |size| !others.contains(&size));
        }
        Drawn { items, sizes }
    }

    /// One layout's part of the picture. It adds its size to those so far.
    fn layout(&mut self, node: Node<'a>, root: Fields<'a>, sizes: &mut Vec<Size>) -> Option<Vec<DrawItem<'a>>> {
        let fields = node.fields(&[&["size", "let", "draw"]])?;
        let size_node = fields.need("size")?;
        let size = cells(size_node)?;
        if sizes.contains(&size) {
            return size_node.error("the stage, or another layout, has this size already; choose another");
        }
        sizes.push(size);

        let own_facts = self.scope.stage.get();
        self.scope.stage.set(StageFacts { extent: Some(size.units()), ..own_facts });
        // The file's names may read the stage's size.
        self.scope.define_global_names(&[root, fields]);
        let has_own_drawing = fields.get("draw").is_some();
        self.is_in_layout = true;
        let mut items = self.layers(if has_own_drawing { fields } else { root }, root);
        self.is_in_layout = false;
        self.scope.stage.set(own_facts);
        self.scope.define_global_names(&[root]);

        for item in &mut items {
            item.is_of_own_stage = false;
            item.show_only_where(move |shown| shown == size);
        }
        Some(items)
    }

    /// Reads the `draw` of a table, with all that it uses, for the stage that the scope has.
    fn layers(&mut self, table: Fields<'a>, root: Fields<'a>) -> Vec<DrawItem<'a>> {
        self.forget_definitions(root);
        self.camera = root.read("camera", |node| self.camera(node));
        let nodes = table.get("draw").map(Node::one_or_more).unwrap_or_default();
        let read = |node| Some(DrawItem { node, animation: self.layer(node)?, is_of_own_stage: true });
        nodes.into_iter().filter_map(read).collect()
    }
}

impl DrawItem<'_> {
    fn show_only_where(&mut self, is_its_stage: impl Fn(Size) -> bool + Send + Sync + 'static) {
        let is_shown = Animation::room().map(move |room: Room| is_its_stage(Size::covering(room.extent)));
        self.animation = self.animation.clone().shown_while(is_shown);
    }
}

/// Gives a show the largest of these sizes that a window holds or, if it holds none, the one that overflows it least.
pub fn with_layouts(show: Show, mut sizes: Vec<Size>) -> Show {
    if sizes.is_empty() {
        return show;
    }
    sizes.sort_by_key(|size| Reverse((size.area(), size.cols)));
    show.with_layouts(move |window| {
        let overflow = |size: &Size| size.area() - size.min(window).area();
        sizes.iter().copied().min_by_key(overflow).unwrap_or(window)
    })
}
