//! The file as a whole: its version and palette, and the things that it reuses by name.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Spanned;
use toml::de::DeValue;

use super::fields::{Fields, Node, in_order};
use super::report::Report;
use super::{SceneFile, VERSION};
use crate::animation::{Animation, Character, Sheet};
use crate::color::{Color, Theme};
use crate::error::{Error, ErrorKind};
use crate::import::Importer;
use crate::limits;
use crate::scene::Scene;
use crate::shape::Placed;

/// What names stand for. `None` is something whose mistakes have been reported.
pub type Names<'a, T> = BTreeMap<&'a str, Option<T>>;

/// Something that is read when it is first used, since it may use others of its kind.
pub enum Reused<'a, T> {
    Unread(Node<'a>),
    Reading,
    /// With the nodes that it expands to, and how deep it goes.
    Read(Option<T>, u64, u64),
}

pub type Library<'a, T> = BTreeMap<&'a str, Reused<'a, T>>;

pub struct Loader<'a> {
    report: &'a Report<'a>,
    pub importer: &'a Importer,
    pub folder: &'a Path,
    theme: Theme,
    pub palette: Names<'a, Color>,
    pub sheets: Names<'a, Sheet>,
    pub characters: Names<'a, Character>,
    pub shapes: Library<'a, Animation<Placed>>,
    pub parts: Library<'a, Animation<Scene>>,
    nodes: u64,
    depth: u64,
    deepest: u64,
}

/// What the name in `node` stands for.
pub fn named<T: Clone>(what: &str, node: Node<'_>, names: &Names<'_, T>) -> Option<T> {
    let name = node.string()?;
    names.get(name).cloned().unwrap_or_else(|| node.error(Error::unknown(what, name, names.keys().copied())))
}

impl<'a> Loader<'a> {
    pub fn new(report: &'a Report<'a>, importer: &'a Importer, folder: &'a Path, theme: Theme) -> Self {
        let (palette, sheets, characters, shapes, parts) = Default::default();
        Self {
            report,
            importer,
            folder,
            theme,
            palette,
            sheets,
            characters,
            shapes,
            parts,
            nodes: 0,
            depth: 0,
            deepest: 0,
        }
    }

    /// The file on this loader's theme, and whether it would differ on the other.
    pub fn file(mut self, root: &'a Spanned<DeValue<'a>>) -> Option<(SceneFile, bool)> {
        let root = Node { value: root, report: self.report };
        check_version(root)?;
        let root = root.fields(&[&["version", "stage", "palette", "shape", "sheet", "character", "part", "draw"]])?;
        // An entry that gives its own name means the CSS colour.
        let others = |name: &str, node: Node<'a>| {
            let values = [Some(node), node.peek("dark"), node.peek("light")];
            values.into_iter().filter_map(|value| value?.as_str()).filter(|&other| other != name).collect()
        };
        for (name, node) in in_order(root.entries("palette"), others) {
            self.palette.insert(name, self.palette_color(node));
        }
        for (name, node) in root.entries("sheet") {
            self.sheets.insert(name, self.sheet(node));
        }
        for (name, node) in root.entries("character") {
            self.characters.insert(name, self.character(node));
        }
        self.shapes.extend(root.entries("shape").into_iter().map(|(name, node)| (name, Reused::Unread(node))));
        self.parts.extend(root.entries("part").into_iter().map(|(name, node)| (name, Reused::Unread(node))));

        let nodes = root.get("draw").map(Node::one_or_more).unwrap_or_default();
        let drawn: Vec<_> = nodes.into_iter().filter_map(|node| Some((node, self.draw(node)?))).collect();
        self.read_unused(root);
        let show = self.show(root, drawn);
        let is_themed = root.entries("palette").iter().any(|(_, node)| node.is_table());
        Some((
            SceneFile { show, sheets: found(self.sheets), characters: found(self.characters), warnings: Vec::new() },
            is_themed,
        ))
    }

    fn palette_color(&self, node: Node<'a>) -> Option<Color> {
        if !node.is_table() {
            return self.color(node);
        }
        let fields = node.fields(&[&["dark", "light"]])?;
        let [dark, light] = ["dark", "light"].map(|key| self.color(fields.need(key)?));
        Some(self.theme.pick(dark?, light?))
    }

    /// Shapes and parts that nothing uses are read all the same, for their mistakes.
    fn read_unused(&mut self, root: Fields<'a>) {
        let parts = root.entries("part").into_iter().filter(|(name, _)| matches!(self.parts[name], Reused::Unread(_)));
        let shapes =
            root.entries("shape").into_iter().filter(|(name, _)| matches!(self.shapes[name], Reused::Unread(_)));
        let (parts, shapes): (Vec<_>, Vec<_>) = (parts.collect(), shapes.collect());
        for (name, node) in parts.iter().chain(&shapes) {
            self.report.warn(node.span(), format!("{name:?} is never on stage, since nothing draws it"));
        }
        parts.into_iter().for_each(|(_, node)| _ = self.draw(node));
        shapes.into_iter().for_each(|(_, node)| _ = self.shape(node));
    }

    /// Counts one more node, one level down, against the limits.
    pub fn nested<T>(&mut self, node: Node<'a>, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.grow(node, 1, 1)?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn grow(&mut self, node: Node<'a>, nodes: u64, levels: u64) -> Option<()> {
        // Once the file is too large, saying so again for each further node would bury everything else.
        (self.nodes <= limits::SCENE_NODES).then_some(())?;
        (self.nodes, self.deepest) = (self.nodes + nodes, self.deepest.max(self.depth + levels));
        node.check(limits::check(self.depth + levels, limits::SCENE_DEPTH, "levels of nesting"))?;
        node.check(limits::check(self.nodes, limits::SCENE_NODES, "nodes, once every reuse is expanded,"))
    }

    /// What the name in `node` stands for in a library, read if this is its first use.
    pub fn reuse<T: Clone>(
        &mut self,
        what: &str,
        node: Node<'a>,
        library: for<'s> fn(&'s mut Self) -> &'s mut Library<'a, T>,
        read: fn(&mut Self, Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let name = node.string()?;
        match library(self).get(name) {
            None => node.error(Error::unknown(what, name, library(self).keys().copied())),
            Some(Reused::Reading) => node.error(format!("{what} {name:?} uses itself, which is a cycle; break it")),
            Some(&Reused::Read(ref value, nodes, levels)) => {
                value.clone().filter(|_| self.grow(node, nodes, levels).is_some())
            }
            Some(&Reused::Unread(definition)) => {
                library(self).insert(name, Reused::Reading);
                let (nodes, deepest) = (self.nodes, std::mem::replace(&mut self.deepest, self.depth));
                let value = read(self, definition);
                let entry = Reused::Read(value.clone(), self.nodes - nodes, self.deepest - self.depth);
                library(self).insert(name, entry);
                self.deepest = self.deepest.max(deepest);
                value
            }
        }
    }
}

/// A newer file is refused before anything else is read, since its other keys would all look like mistakes.
fn check_version(root: Node<'_>) -> Option<()> {
    let Some(node) = root.peek("version") else {
        root.report.warn(0..0, format!("there is no version; start the file with: version = {VERSION}"));
        return Some(());
    };
    let version = node.whole().map_or(VERSION, u64::from);
    let message =
        format!("this file has version {version}, and this flipcell reads version {VERSION}; upgrade flipcell");
    node.check(if version == VERSION { Ok(()) } else { Err(Error::new(ErrorKind::Unsupported, message)) })
}

fn found<T>(names: Names<'_, T>) -> Vec<(String, T)> {
    names.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}
