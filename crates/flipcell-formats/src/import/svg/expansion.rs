//! Refuses an SVG that would grow too large as it is read.
//!
//! Entities, `use`, markers, patterns and masks can each repeat what repeats something else, so that a few lines stand
//! for billions of shapes. The parser builds whatever it is given, so that is counted first.

use std::collections::HashMap;

use flipcell_core::error::Result;
use flipcell_core::limits;
use quick_xml::events::Event;
use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, PseudoClass, StyleSheet};

/// The parser's own limit on the entities within one entity.
const MOST_NESTED_ENTITIES: u64 = 255;
/// So much of a path's data, or of a text, is as much work as one more element.
const BYTES_PER_ELEMENT: usize = 200;
/// Each of a style sheet's rules is tried on each element.
const MOST_RULES_TRIED: u64 = 50_000_000;

fn check_depth(depth: u64) -> Result<()> {
    limits::check_or(depth, limits::SVG_DEPTH, "levels of nesting", "ungroup it, or export it as a PNG")
}

fn check_elements(count: u64) -> Result<()> {
    let what = "or more elements, once every reuse is expanded,";
    limits::check_or(count, limits::SVG_ELEMENTS, what, "simplify it, or export it as a PNG")
}

/// What must be known before the XML is parsed, which takes stack for each level and memory for each entity.
pub fn check_text(text: &str) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth: u64 = 0;
    let mut elements = 0;
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => {
                depth += 1;
                elements += 1;
            }
            Ok(Event::Empty(_)) => elements += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(entities)) => {
                let nesting = if entities.contains('&') { MOST_NESTED_ENTITIES } else { 1 };
                let uses = text.matches('&').count() as u64;
                let longest = entities.split("<!ENTITY").map(str::len).max().unwrap_or(0) as u64;
                limits::check(longest * nesting * uses, limits::SVG_BYTES, "bytes that its entities may stand for")?;
                // Elements in an entity are not seen here, so each counts as a level.
                depth += entities.matches("</").count() as u64;
            }
            // The parser says what is wrong, and where.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
        check_depth(depth)?;
        check_elements(elements)?;
    }
}

pub fn check_document(document: &Document<'_>) -> Result<()> {
    let mut style_sheet = StyleSheet::new();
    for style in document.descendants().filter(|node| node.has_tag_name("style")) {
        style_sheet.parse_more(style.text().unwrap_or_default());
    }
    let rules_tried = style_sheet.rules.len() as u64 * document.descendants().count() as u64;
    limits::check_or(rules_tried, MOST_RULES_TRIED, "rules times elements", "export it with styles as attributes")?;
    style_sheet.rules.retain(|rule| rule.declarations.iter().any(|declaration| declaration.value.contains("url(")));

    let mut ids = HashMap::new();
    for node in document.descendants() {
        ids.extend(node.attribute("id").filter(|id| !ids.contains_key(id)).map(|id| (id, node)));
    }
    let mut counter = Counter { ids, style_sheet, sizes: HashMap::new() };
    counter.size(document.root_element(), 0).map(drop)
}

/// What an element comes to, with all that it holds and refers to.
#[derive(Clone, Copy, Default)]
struct Size {
    elements: u64,
    /// The shapes that take its fill and its stroke.
    shapes: u64,
    /// At most how many corners those have, each of which may get a marker.
    corners: u64,
    levels: u64,
}

struct Counter<'a> {
    ids: HashMap<&'a str, Node<'a, 'a>>,
    /// Only the rules that refer to something.
    style_sheet: StyleSheet<'a>,
    /// An element that is still being counted has no size, so a cycle adds nothing. The parser breaks those too.
    sizes: HashMap<NodeId, Size>,
}

impl<'a> Counter<'a> {
    fn size(&mut self, node: Node<'a, 'a>, depth: u64) -> Result<Size> {
        if let Some(&size) = self.sizes.get(&node.id()) {
            check_depth(depth + size.levels)?;
            return Ok(size);
        }
        check_depth(depth)?;
        self.sizes.insert(node.id(), Size::default());

        let mut size = own_size(node);
        let href = node.attributes().find(|attribute| attribute.name() == "href");
        let used = href.and_then(|href| self.ids.get(href.value().trim().strip_prefix('#')?).copied());
        for part in node.children().filter(Node::is_element).chain(used) {
            let part = self.size(part, depth + 1)?;
            size.elements += part.elements;
            size.shapes += part.shapes;
            size.corners += part.corners;
            size.levels = size.levels.max(part.levels + 1);
            check_elements(size.elements)?;
        }
        for target in self.targets(node) {
            let times = match target.tag_name().name() {
                "marker" => size.corners,
                "pattern" => size.shapes,
                "mask" | "clipPath" | "filter" => 1,
                _ => 0,
            };
            let part = self.size(target, depth + 1)?;
            size.elements = size.elements.saturating_add(part.elements.saturating_mul(times));
            size.levels = size.levels.max(part.levels + 1);
            check_elements(size.elements)?;
        }
        self.sizes.insert(node.id(), size);
        Ok(size)
    }

    /// The elements that its attributes and its styles name, as in `url(#id)`.
    fn targets(&self, node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        // What is in a marker or a pattern inherits from wherever that was written, and not from where it is used.
        let inherits = matches!(node.tag_name().name(), "marker" | "pattern" | "mask");
        let holders = node.ancestors().filter(Node::is_element).take(if inherits { usize::MAX } else { 1 });
        let mut targets = Vec::new();
        for holder in holders {
            let rules = self.style_sheet.rules.iter().filter(|rule| rule.selector.matches(&Styled(holder)));
            let declarations = rules.flat_map(|rule| &rule.declarations).map(|declaration| declaration.value);
            for value in holder.attributes().map(|attribute| attribute.value()).chain(declarations) {
                let ids = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
                targets.extend(ids.filter_map(|id| self.ids.get(id.trim_matches([' ', '"', '\'', '#']))));
            }
        }
        targets
    }
}

fn own_size(node: Node<'_, '_>) -> Size {
    /// As in `h1`, which is the shortest way to write a corner.
    const FEWEST_BYTES_PER_CORNER: usize = 2;
    const CORNERS_OF_A_RECTANGLE: u64 = 4;
    let data = node.attribute("d").or(node.attribute("points")).unwrap_or_default().len();
    let is_text = matches!(node.tag_name().name(), "text" | "tspan" | "textPath");
    let letters: usize = node.children().filter(|_| is_text).filter_map(|child| child.text()).map(str::len).sum();
    Size {
        elements: (1 + data / BYTES_PER_ELEMENT + letters) as u64,
        shapes: 1,
        corners: CORNERS_OF_A_RECTANGLE + (data / FEWEST_BYTES_PER_CORNER) as u64,
        levels: 0,
    }
}

/// An element, as a style sheet's selectors see it.
struct Styled<'a>(Node<'a, 'a>);

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
