//! The file as a whole: its version and palette, and the things that it reuses by name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use flipcell_core::animation::live::Actor;
use flipcell_core::animation::{Animation, Character, Sheet};
use flipcell_core::color::{Color, Theme};
use flipcell_core::error::{Error, ErrorKind};
use flipcell_core::scene::{Scene, StageCamera};
use flipcell_core::shape::Placed;
use flipcell_core::sound::Sound;
use flipcell_core::time::Time;

use super::cost::Cost;
use super::fields::{Fields, Node, in_order};
use super::layouts::with_layouts;
use super::report::Findings;
use super::scope::Scope;
use super::sheets::SheetExtras;
use super::stage::StagePlan;
use super::{SceneFile, VERSION};
use crate::import::Reading;

const SECTIONS: &[&str] = &[
    "version",
    "stage",
    "camera",
    "vars",
    "let",
    "palette",
    "shape",
    "sheet",
    "character",
    "sound",
    "part",
    "draw",
    "layout",
];

/// What names stand for. `None` is something whose mistakes have been reported.
pub type Names<'a, T> = BTreeMap<&'a str, Option<T>>;

/// Something that is read when it is first used, since it may use others of its kind.
pub enum Reused<'a, T> {
    Unread(Node<'a>),
    Reading,
    /// It has been read for one copy, and so must be read again for the next.
    ReadForOneCopy {
        definition: Node<'a>,
        /// How much reading it took.
        values: u64,
    },
    Read {
        value: Option<T>,
        cost: Cost,
        /// How deep it goes.
        levels: u64,
    },
}

pub type Definitions<'a, T> = BTreeMap<&'a str, Reused<'a, T>>;

pub struct Loader<'a> {
    pub reading: &'a Reading<'a>,
    pub folder: &'a Path,
    theme: Theme,
    pub scope: &'a Scope,
    pub camera: Option<Animation<StageCamera>>,
    pub palette: Names<'a, Color>,
    pub sheets: Names<'a, Sheet>,
    pub sheet_extras: BTreeMap<&'a str, SheetExtras>,
    pub characters: Names<'a, Character>,
    /// The name of each character's sheet.
    pub sheets_of_characters: BTreeMap<&'a str, &'a str>,
    /// The characters that are drawn with a `state`, which reaches any state without a transition.
    pub characters_given_states: BTreeSet<&'a str>,
    pub sounds: Names<'a, Sound>,
    /// The sounds that are drawn, each with the name of a marker of its own.
    pub moments: Vec<(String, Sound)>,
    pub shapes: Definitions<'a, Animation<Placed>>,
    pub parts: Definitions<'a, Animation<Scene>>,
    /// The shapes and parts that an earlier layout has used, each by its kind and its name.
    used_before: BTreeSet<(&'static str, &'a str)>,
    pub actors: Vec<Actor>,
    /// How many nodes have been read, counting each reuse in full.
    pub nodes: u64,
    /// See [`VALUES_READ_AGAIN`](flipcell_core::limits::VALUES_READ_AGAIN).
    pub values_read_again: u64,
    /// The letters and corners of the nodes, which is what drawing them takes.
    pub work: u64,
    /// The latest `start` of anything.
    pub latest_start: Time,
    /// When the last effect that brings something in is over, if there is any.
    pub entrances_end: Option<Time>,
    /// When the last thing has been typed, drawn or faded in.
    pub reveals_end: Time,
    /// What is being read is for a layout, and not for the stage's own size.
    pub is_in_layout: bool,
    /// The level of what is being read.
    pub depth: u64,
    /// The deepest level reached within the definition that is being read.
    pub deepest: u64,
}

/// What the name in `node` stands for.
pub fn named<T: Clone>(what: &str, node: Node<'_>, names: &Names<'_, T>) -> Option<T> {
    let name = node.string()?;
    match names.get(name) {
        Some(value) => value.clone(),
        None => node.error(Error::unknown(what, name, names.keys().copied())),
    }
}

/// Whether the file would read differently on the other theme.
pub fn is_themed(root: Node<'_>) -> bool {
    let palette = root.peek("palette").map(Node::entries).unwrap_or_default();
    palette.iter().any(|(_, color)| color.is_table())
}

impl<'a> Loader<'a> {
    pub fn new(reading: &'a Reading<'a>, folder: &'a Path, theme: Theme, scope: &'a Scope) -> Self {
        Self {
            reading,
            folder,
            theme,
            scope,
            camera: None,
            palette: Names::new(),
            sheets: Names::new(),
            sheet_extras: BTreeMap::new(),
            characters: Names::new(),
            sheets_of_characters: BTreeMap::new(),
            characters_given_states: BTreeSet::new(),
            sounds: Names::new(),
            moments: Vec::new(),
            shapes: Definitions::new(),
            parts: Definitions::new(),
            used_before: BTreeSet::new(),
            actors: Vec::new(),
            nodes: 0,
            values_read_again: 0,
            work: 0,
            latest_start: Time::ZERO,
            entrances_end: None,
            reveals_end: Time::ZERO,
            is_in_layout: false,
            depth: 0,
            deepest: 0,
        }
    }

    /// The file on this loader's theme.
    pub fn file(mut self, root: Node<'a>) -> Option<SceneFile> {
        check_version(root)?;
        let root = root.fields(&[SECTIONS])?;
        let mut stage = StagePlan::read(root);
        self.define_names(root);
        let drawn = self.drawn(root, stage.size());
        let actors = std::mem::take(&mut self.actors);
        stage.reads_time = self.scope.reads_time.get();
        self.read_unused(root);
        self.warn_of_unreachable_states(root);
        let draws = !drawn.items.is_empty();
        let mut show = with_layouts(self.show(root, stage, &drawn.items), drawn.sizes);
        show.live.vars = root.node.vars.all();
        show.live.actors.extend(actors);
        let mut show = if draws { stage.finished(show) } else { show };
        let sounds = found(self.sounds);
        for (marker, sound) in sounds.iter().chain(&self.moments) {
            show = show.with_sound(marker, sound);
        }
        Some(SceneFile {
            show,
            sounds,
            sheets: found(self.sheets),
            characters: found(self.characters),
            warnings: Findings::default(),
            draws,
        })
    }

    fn define_names(&mut self, root: Fields<'a>) {
        for (name, node) in root.entries("vars") {
            node.vars.declare(name, node);
        }
        self.scope.define_global_names(&[root]);
        for (name, node) in in_order(root.entries("palette"), colors_needed) {
            self.palette.insert(name, self.palette_color(node));
        }
        for (name, node) in root.entries("sheet") {
            let mut extras = SheetExtras::default();
            self.sheets.insert(name, self.sheet(node, &mut extras));
            self.sheet_extras.insert(name, extras);
        }
        for (name, node) in root.entries("character") {
            self.characters.insert(name, self.character(node));
            self.sheets_of_characters.extend(node.peek("sheet").and_then(Node::as_str).map(|sheet| (name, sheet)));
        }
        for (name, node) in root.entries("sound") {
            self.sounds.insert(name, self.sound(name, node));
        }
    }

    /// Has each shape and part read anew when it is next used, since a formula in it may read the stage's size.
    pub fn forget_definitions(&mut self, root: Fields<'a>) {
        let used_shapes = self.shapes.iter().filter(|(_, known)| !matches!(known, Reused::Unread(_)));
        self.used_before.extend(used_shapes.map(|(&name, _)| ("shape", name)));
        let used_parts = self.parts.iter().filter(|(_, known)| !matches!(known, Reused::Unread(_)));
        self.used_before.extend(used_parts.map(|(&name, _)| ("part", name)));
        for (name, node) in root.entries("shape") {
            self.shapes.insert(name, Reused::Unread(node));
        }
        for (name, node) in root.entries("part") {
            self.parts.insert(name, Reused::Unread(node));
        }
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
        let mut parts = root.entries("part");
        let mut shapes = root.entries("shape");
        parts.retain(|(name, _)| {
            matches!(self.parts[name], Reused::Unread(_)) && !self.used_before.contains(&("part", name))
        });
        shapes.retain(|(name, _)| {
            matches!(self.shapes[name], Reused::Unread(_)) && !self.used_before.contains(&("shape", name))
        });
        for (name, node) in parts.iter().chain(&shapes) {
            node.warn(format!("{name:?} is never on stage, since nothing draws it"));
        }
        for (_, node) in parts {
            self.scope.in_definition(|| self.draw(node));
        }
        for (_, node) in shapes {
            self.scope.in_definition(|| self.shape(node));
        }
        for (name, node) in root.entries("vars").into_iter().filter(|(name, node)| !node.vars.is_used(name)) {
            node.warn(format!("nothing uses the variable {name:?}; write \"{{{name}}}\" in a text, or as a value"));
        }
    }

    /// What the name in `node` stands for in a library, read if this is its first use.
    pub fn reuse<T: Clone>(
        &mut self,
        what: &str,
        node: Node<'a>,
        library: for<'s> fn(&'s mut Self) -> &'s mut Definitions<'a, T>,
        read: fn(&mut Self, Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let name = node.string()?;
        if let Some(&Reused::ReadForOneCopy { values, .. }) = library(self).get(name) {
            self.read_again(node, values)?;
        }
        match library(self).get(name) {
            None => node.error(Error::unknown(what, name, library(self).keys().copied())),
            Some(Reused::Reading) => node.error(format!("{what} {name:?} uses itself, which is a cycle; break it")),
            Some(&Reused::Read { ref value, cost, levels }) => {
                let value = value.clone()?;
                self.reach_down(node, levels)?;
                self.add_cost(node, cost)?;
                Some(value)
            }
            Some(&(Reused::Unread(definition) | Reused::ReadForOneCopy { definition, .. })) => {
                library(self).insert(name, Reused::Reading);
                let cost_before = self.cost();
                let readings_before = self.scope.readings_for_one_copy.get();
                let values_before = self.scope.values_read.get();
                let deepest_before = std::mem::replace(&mut self.deepest, self.depth);
                let value = self.scope.in_definition(|| read(self, definition));
                let known = if value.is_some() && self.scope.readings_for_one_copy.get() > readings_before {
                    Reused::ReadForOneCopy { definition, values: self.scope.values_read.get() - values_before }
                } else {
                    Reused::Read {
                        value: value.clone(),
                        cost: self.cost().since(cost_before),
                        levels: self.deepest - self.depth,
                    }
                };
                library(self).insert(name, known);
                self.deepest = self.deepest.max(deepest_before);
                value
            }
        }
    }
}

/// The names that an entry of the palette uses. One that gives its own name means the CSS colour.
fn colors_needed<'a>(name: &str, node: Node<'a>) -> Vec<&'a str> {
    let values = [Some(node), node.peek("dark"), node.peek("light")];
    values.into_iter().flatten().filter_map(Node::as_str).filter(|&other| other != name).collect()
}

/// A newer file is refused before anything else is read, since its other keys would all look like mistakes.
fn check_version(root: Node<'_>) -> Option<()> {
    let Some(node) = root.peek("version") else {
        root.warn(format!("there is no version; start the file with: version = {VERSION}"));
        return Some(());
    };
    let version = node.whole().map_or(VERSION, u64::from);
    if version == VERSION {
        return Some(());
    }
    let message =
        format!("this file has version {version}, and this flipcell reads version {VERSION}; upgrade flipcell");
    node.check(Err(Error::new(ErrorKind::Unsupported, message)))
}

/// The names that had no mistakes.
fn found<T>(names: Names<'_, T>) -> Vec<(String, T)> {
    names.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}
