//! What an Aseprite file holds, with its pixels still compressed.

use std::collections::BTreeMap;
use std::sync::Arc;

use flipcell_core::animation::Playback;
use flipcell_core::geom::Vec2;
use flipcell_core::time::Time;

pub type Rgba = [u8; 4];

#[derive(Default)]
pub struct File {
    pub width: u16,
    pub height: u16,
    /// 4 for RGBA, 2 for grey and alpha, 1 for indexed.
    pub bytes_per_pixel: usize,
    pub has_layer_opacity: bool,
    pub blends_groups: bool,
    pub transparent_index: u8,
    pub layers: Vec<AsepriteLayer>,
    pub frames: Vec<AsepriteFrame>,
    pub tags: Vec<AsepriteTag>,
    pub tilesets: BTreeMap<u32, AsepriteTileset>,
    /// Those of the first slice that has any.
    pub pivots: Vec<Pivot>,
}

impl File {
    pub fn pivot_at(&self, frame: u32) -> Option<Vec2> {
        let latest = self.pivots.iter().rfind(|pivot| pivot.from_frame <= frame);
        latest.or(self.pivots.first()).map(|pivot| pivot.on_canvas)
    }
}

pub struct Pivot {
    pub from_frame: u32,
    pub on_canvas: Vec2,
}

pub struct AsepriteLayer {
    pub visible: bool,
    pub is_background: bool,
    pub is_group: bool,
    /// How many groups it is inside.
    pub level: u16,
    pub blend: u16,
    pub opacity: u8,
    pub tileset: u32,
}

#[derive(Default)]
pub struct AsepriteFrame {
    pub delay: Time,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel>,
    /// The palette entries that change at this frame. Only the first 256 can be used by pixels.
    pub palette: Vec<(u8, Rgba)>,
}

#[derive(Clone)]
pub struct Cel {
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z_index: i16,
    pub width: u16,
    pub height: u16,
    /// Linked cels share it.
    pub data: Arc<[u8]>,
    pub kind: CelKind,
}

#[derive(Clone, Copy)]
pub enum CelKind {
    Raw,
    Deflated,
    /// Deflated too. The cel's width and height are in tiles.
    Tiles(TileFormat),
}

/// How an entry of a tilemap names a tile and turns it.
#[derive(Clone, Copy)]
pub struct TileFormat {
    pub bytes: usize,
    pub id_mask: u32,
    pub x_flip_mask: u32,
    pub y_flip_mask: u32,
    pub diagonal_flip_mask: u32,
}

pub struct AsepriteTag {
    pub name: String,
    pub from: u16,
    pub to: u16,
    pub playback: Playback,
}

pub struct AsepriteTileset {
    pub count: u32,
    pub width: u16,
    pub height: u16,
    pub data: Vec<u8>,
}
