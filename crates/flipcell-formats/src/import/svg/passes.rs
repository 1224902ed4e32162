//! How much work an SVG is to draw, as the number of times that it paints its whole area.

use flipcell_core::error::Result;
use flipcell_core::limits;
use resvg::usvg::filter::Filter;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Group, ImageKind, Node, Paint, Path, Rect, Transform, Tree};

/// A group that is drawn apart is cleared, and then laid over the rest.
const LAYER_PASSES: f64 = 4.0;
const FILTER_STEP_PASSES: f64 = 30.0;
/// The renderer gives a filter up to five times the picture's width and height.
const LARGEST_FILTER_AREA: f64 = 25.0;
/// A pattern's tile is drawn whole, however little of it shows, and is held in memory. So it is charged heavily.
const TILE_PASSES: f64 = 10.0;
/// However small a shape is, it takes about as long as painting this share of the picture.
const LEAST_SHAPE_AREA: f64 = 0.001;

struct Counter {
    /// The picture's area, in its own units.
    area: f64,
    passes: f64,
    image_pixels: f64,
}

pub fn count(tree: &Tree) -> Result<f64> {
    let area = f64::from(tree.size().width()) * f64::from(tree.size().height());
    let mut counter = Counter { area, passes: 1.0, image_pixels: 0.0 };
    counter.group(tree.root(), Transform::identity())?;
    Ok(counter.passes)
}

impl Counter {
    fn add(&mut self, passes: f64) -> Result<()> {
        self.passes += passes;
        let what = "or more passes over the picture";
        limits::check_or(
            self.passes as u64,
            limits::SVG_PASSES,
            what,
            "use fewer filters and patterns, or export a PNG",
        )
    }

    /// How many times the picture's area a box is.
    fn share(&self, bounds: Option<Rect>, transform: Transform) -> f64 {
        let (scale_x, scale_y) = transform.get_scale();
        let side = |length: f32, scale: f32| f64::from(length) * f64::from(scale);
        bounds.map_or(0.0, |bounds| side(bounds.width(), scale_x) * side(bounds.height(), scale_y) / self.area)
    }

    fn group(&mut self, group: &Group, outer: Transform) -> Result<()> {
        let transform = outer.pre_concat(group.transform());
        let share = self.share(group.layer_bounding_box().map(|bounds| bounds.to_rect()), transform);
        if group.should_isolate() {
            self.add(LAYER_PASSES * share.clamp(LEAST_SHAPE_AREA, 1.0))?;
        }
        let filter_steps: f64 = group.filters().iter().map(|filter| steps_of(filter)).sum();
        self.add(FILTER_STEP_PASSES * filter_steps * share.clamp(LEAST_SHAPE_AREA, LARGEST_FILTER_AREA))?;

        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, transform)?,
                Node::Text(text) => self.group(text.flattened(), transform)?,
                Node::Path(path) => self.path(path, transform)?,
                Node::Image(image) if !matches!(image.kind(), ImageKind::SVG(_)) => {
                    self.image_pixels += f64::from(image.size().width()) * f64::from(image.size().height());
                    limits::check(self.image_pixels as u64, limits::SVG_IMAGE_PIXELS, "pixels of embedded images")?;
                    self.add(LAYER_PASSES)?;
                }
                Node::Image(_) => {}
            }
            // Masks, clips and the images of filters are drawn for each group that has them.
            if let Node::Group(inner) = node {
                let mut result = Ok(());
                node.subroots(|root| {
                    if result.is_ok() {
                        result = self.group(root, transform.pre_concat(inner.transform()));
                    }
                });
                result?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, transform: Transform) -> Result<()> {
        let share = self.share(path.stroke_bounding_box(), transform).clamp(LEAST_SHAPE_AREA, 1.0);
        let paints = [path.fill().map(|fill| fill.paint()), path.stroke().map(|stroke| stroke.paint())];
        for paint in paints.into_iter().flatten() {
            self.add(share)?;
            if let Paint::Pattern(pattern) = paint {
                let in_tile = transform.pre_concat(pattern.transform());
                self.add(TILE_PASSES * self.share(Some(pattern.rect().to_rect()), in_tile))?;
                self.group(pattern.root(), in_tile)?;
            }
        }
        if let Some(dashes) = path.stroke().and_then(|stroke| stroke.dasharray()) {
            let points = path.data().points();
            let length: f32 = points.iter().zip(points.iter().skip(1)).map(|(from, to)| from.distance(*to)).sum();
            let period: f32 = dashes.iter().sum();
            self.add(f64::from(length / period) * dashes.len() as f64 * LEAST_SHAPE_AREA)?;
        }
        Ok(())
    }
}

/// A filter's steps. One that repeats itself for each pixel counts as many times.
fn steps_of(filter: &Filter) -> f64 {
    /// So many cells of a matrix take as long as another step.
    const CELLS_PER_STEP: f64 = 4.0;
    let steps = |primitive: &Primitive<Group>| match primitive {
        Primitive::Turbulence(noise) => 1.0 + f64::from(noise.num_octaves),
        Primitive::ConvolveMatrix(matrix) => 1.0 + matrix.kernel.len() as f64 / CELLS_PER_STEP,
        _ => 1.0,
    };
    filter.nodes().iter().map(|node| steps(&node.primitive)).sum()
}
