//! A square of the screen that fits in the cache, and the primitives on it.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, i32x16, prelude::*};

use super::layout::Layout;
use super::vertices::{Vertices, from_record};
use crate::draw::{Draw, Pass};
use crate::packet::{Aligned, LANES, by_lane, gather, item, prefetch};
use crate::setup::{PixelBounds, Triangle};

/// The side of a tile, in pixels.
pub(super) const TILE: usize = 64;
/// The side of a block, whose pixels are one packet.
pub(super) const BLOCK: usize = 4;
/// The side of a tile, in blocks.
pub(super) const BLOCKS: usize = TILE / BLOCK;

/// All pixels of a tile, counted from its corner.
pub(super) const WHOLE_TILE: PixelBounds<i32> =
    PixelBounds { left: 0, top: 0, right: TILE as i32 - 1, bottom: TILE as i32 - 1 };

/// The column of each lane in a 4×4 square.
pub(super) const COLUMNS: [i32; LANES] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
/// The row of each lane in a 4×4 square.
pub(super) const ROWS: [i32; LANES] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

/// For each column of blocks, the column in the tile of each pixel.
pub(super) static XS: Aligned<[[f32; LANES]; BLOCKS]> = Aligned(coordinates(COLUMNS));
/// For each row of blocks, the row in the tile of each pixel.
pub(super) static YS: Aligned<[[f32; LANES]; BLOCKS]> = Aligned(coordinates(ROWS));

const fn coordinates(in_block: [i32; LANES]) -> [[f32; LANES]; BLOCKS] {
    let mut table = [[0.0; LANES]; BLOCKS];
    let mut i = 0;
    while i < LANES * BLOCKS {
        table[i / LANES][i % LANES] = ((i / LANES * BLOCK) as i32 + in_block[i % LANES]) as f32;
        i += 1;
    }
    table
}

/// Where the pixels in these columns and rows of a tile lie among its blocks' pixels.
#[inline(always)]
pub(super) fn pixel_index<S: Simd>(x: i32x16<S>, y: i32x16<S>) -> i32x16<S> {
    ((y & !3) << 6) | ((x & !3) << 2) | ((y & 3) << 2) | (x & 3)
}

/// The slot of a pixel that nothing covers.
pub(super) const EMPTY: i32 = -1;

/// A primitive in a tile's list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Indices among all the pass's vertices.
    pub(super) vertices: [u32; 3],
    /// Its index among all the pass's primitives, and the flags above that.
    pub(super) label: u32,
}

impl Entry {
    /// It shows its back.
    pub(super) const BACK: u32 = 1 << 31;
    /// Clipping made it, of the primitive with this index.
    pub(super) const PIECE: u32 = 1 << 30;

    pub(super) fn primitive(self) -> usize {
        (self.label % Self::PIECE) as usize
    }
}

/// The pixels of the screen that a tile holds: all of [`TILE`] a side, unless the screen ends.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Area {
    /// A box of the screen's pixels, counted from the tile's corner.
    #[inline(always)]
    pub(super) fn local<S: Simd>(self, bounds: PixelBounds<i32x16<S>>) -> PixelBounds<i32x16<S>> {
        PixelBounds {
            left: bounds.left - self.left,
            top: bounds.top - self.top,
            right: bounds.right - self.left,
            bottom: bounds.bottom - self.top,
        }
    }

    /// The blocks that lie on the screen.
    #[inline(always)]
    pub(super) fn blocks(self) -> impl Iterator<Item = usize> {
        (0..self.height.div_ceil(BLOCK) * BLOCKS)
            .filter(move |block| block % BLOCKS * BLOCK < self.width)
    }
}

/// What there is to draw on one tile.
pub(super) struct Tile<'a> {
    pub(super) pass: &'a Pass<'a>,
    pub(super) layout: &'a Layout,
    pub(super) vertices: &'a Vertices,
    pub(super) area: Area,
    /// The primitives, in the order of drawing. A primitive's *slot* is its index here.
    pub(super) entries: &'a [Entry],
    /// For each slot, the index of its draw.
    pub(super) draws: &'a [u32],
}

/// A primitive in each lane.
pub(super) struct Packet<S: Simd> {
    pub(super) slots: i32x16<S>,
    pub(super) vertices: [i32x16<S>; 3],
    pub(super) labels: i32x16<S>,
    pub(super) corners: Triangle<f32x16<S>>,
}

impl Tile<'_> {
    pub(super) fn draw_of(&self, slot: usize) -> &Draw {
        &self.pass.draws[self.draws[slot] as usize]
    }

    /// The triangle's and the object's id.
    pub(super) fn ids(&self, slot: usize) -> [u32; 2] {
        let first = self.layout.primitives.of(self.draws[slot] as usize).start;
        self.draw_of(slot).ids(self.entries[slot].primitive() - first)
    }

    /// Asks for the vertices of the primitives that come next, which a large mesh spreads far and wide.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, simd: S, slots: &[u32]) {
        for &slot in slots.iter().take(LANES) {
            for vertex in &item(self.entries, slot).vertices[..2] {
                prefetch(simd, &self.vertices.on_screen, *vertex);
            }
        }
    }

    /// These slots, up to sixteen at a time that cover the screen in one way.
    #[inline(always)]
    pub(super) fn packets<'a>(&self, slots: &'a [u32]) -> impl Iterator<Item = &'a [u32]> {
        let runs = slots.chunk_by(|&a, &b| {
            let [a, b] = [self.draws[a as usize] as usize, self.draws[b as usize] as usize];
            a == b || self.pass.draws[a].coverage == self.pass.draws[b].coverage
        });
        runs.flat_map(|run| run.chunks(LANES))
    }

    /// Loads up to sixteen primitives. Any lanes left over repeat the last.
    #[inline(always)]
    pub(super) fn packet<S: Simd>(&self, simd: S, some: &[u32]) -> Packet<S> {
        let slots: [u32; LANES] = some
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|lane| some[lane.min(some.len() - 1)]));
        let [a, b, c, labels] =
            gather(simd, bytemuck::cast_slice(self.entries), |lane| slots[lane]);
        let vertices: [i32x16<S>; 3] = [a.bitcast(), b.bitcast(), c.bitcast()];
        let on_screen = self.vertices.on_screen.as_slice();
        let [a, b, c] = [by_lane(&vertices[0]), by_lane(&vertices[1]), by_lane(&vertices[2])];
        let a = from_record(gather(simd, on_screen, |lane| a[lane].cast_unsigned()));
        let b = from_record(gather(simd, on_screen, |lane| b[lane].cast_unsigned()));
        let c = from_record(gather(simd, on_screen, |lane| c[lane].cast_unsigned()));
        let slots = i32x16::load_array(simd, bytemuck::cast(slots));
        Packet { slots, vertices, labels: labels.bitcast(), corners: Triangle([a, b, c]) }
    }
}
