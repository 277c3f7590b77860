//! A square of the frame that fits in the cache, and the triangles on it.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{i32x16, prelude::*};

use crate::geometry::LANES;

/// The side of a tile, in pixels.
pub(super) const TILE: usize = 64;
/// The side of a block, whose pixels are one packet.
pub(super) const BLOCK: usize = 4;
/// The side of a tile, in blocks.
pub(super) const BLOCKS: usize = TILE / BLOCK;

/// The column of each lane in a 4×4 square.
pub(super) const COLUMNS: [i32; LANES] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
/// The row of each lane in a 4×4 square.
pub(super) const ROWS: [i32; LANES] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

/// For each column of blocks, the column in the tile of each pixel.
pub(super) static XS: [[f32; LANES]; BLOCKS] = coordinates(COLUMNS);
/// For each row of blocks, the row in the tile of each pixel.
pub(super) static YS: [[f32; LANES]; BLOCKS] = coordinates(ROWS);

const fn coordinates(in_block: [i32; LANES]) -> [[f32; LANES]; BLOCKS] {
    let mut table = [[0.0; LANES]; BLOCKS];
    let mut i = 0;
    while i < LANES * BLOCKS {
        table[i / LANES][i % LANES] = ((i / LANES * BLOCK) as i32 + in_block[i % LANES]) as f32;
        i += 1;
    }
    table
}

/// Where the pixels in these columns and rows of a tile lie among its [`Blocks`].
#[inline(always)]
pub(super) fn pixel_index<S: Simd>(x: i32x16<S>, y: i32x16<S>) -> i32x16<S> {
    ((y & !3) << 6) | ((x & !3) << 2) | ((y & 3) << 2) | (x & 3)
}

/// The slot of a pixel that no triangle covers.
pub(super) const EMPTY: i32 = -1;

/// A triangle in a tile's list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Indices among all the frame's vertices.
    pub(super) vertices: [u32; 3],
    /// The triangle's id, and the flags above it.
    pub(super) label: u32,
}

impl Entry {
    /// The triangle shows its back.
    pub(super) const BACK: u32 = 1 << 31;
    /// Clipping made the triangle, of the one with this id.
    pub(super) const PIECE: u32 = 1 << 30;
    pub(super) const ID: u32 = Self::PIECE - 1;

    pub(super) fn id(self) -> u32 {
        self.label & Self::ID
    }
}

/// A value for each pixel of a tile, block by block.
#[repr(align(64))]
pub(super) struct Blocks<T>(pub(super) [[T; LANES]; BLOCKS * BLOCKS]);

/// The pixels of the frame that a tile holds: all of [`TILE`] a side, unless the frame ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) width: usize,
    pub(super) height: usize,
}

/// One thread's working memory.
pub(super) struct Tile {
    pub(super) area: Area,
    /// The triangles, in the order of drawing. A triangle's *slot* is its index here.
    pub(super) entries: Vec<Entry>,
    /// The slots, in the order in which to test them.
    pub(super) order: Vec<u32>,
    /// The bits of each pixel's depth.
    pub(super) depth: Blocks<i32>,
    pub(super) slots: Blocks<i32>,
    pub(super) color: Blocks<i32>,
}

impl Tile {
    /// Makes room once, so that it does not matter which thread gets the longest list.
    pub(super) fn reserve(&mut self, entries: usize) {
        self.entries.clear();
        self.entries.reserve(entries);
        self.order.clear();
        self.order.reserve(entries + LANES);
    }

    pub(super) fn start<'a>(&mut self, area: Area, lists: impl Iterator<Item = &'a [Entry]>) {
        self.area = area;
        self.entries.clear();
        lists.for_each(|list| self.entries.extend_from_slice(list));
    }
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            area: Area::default(),
            entries: Vec::new(),
            order: Vec::new(),
            depth: Blocks(Zeroable::zeroed()),
            slots: Blocks(Zeroable::zeroed()),
            color: Blocks(Zeroable::zeroed()),
        }
    }
}

impl Area {
    /// The blocks that lie in the frame.
    #[inline(always)]
    pub(super) fn blocks(self) -> impl Iterator<Item = usize> {
        (0..self.height.div_ceil(BLOCK) * BLOCKS)
            .filter(move |block| block % BLOCKS * BLOCK < self.width)
    }
}
