//! Shading a batch of blocks, from the planes of what they show.

use fearless_simd::{f32x16, prelude::*};

use super::planes::{Planes, Row};
use super::tile::{BLOCKS, Tile, XS, YS};
use crate::draw::Pass;
use crate::packet::{LANES, broadcast, item, load};
use crate::setup::{Perspective, Varying};
use crate::shading::{Fragment, Surface};

/// How many blocks are shaded together. The fragments of more outgrow the nearest cache.
pub(super) const BATCH: usize = 12;

/// Which primitive each pixel of a block shows.
#[derive(Clone, Copy)]
pub(super) enum Slots<'a> {
    One(u32),
    /// A lane whose result is dropped may name any.
    Each(&'a [i32; LANES]),
}

/// Gives the fragment of each block its colour.
#[inline(always)]
pub(super) fn shade<'a, S: Simd>(
    tile: &Tile<'_>,
    planes: &Planes,
    surface: &Surface,
    blocks: impl Iterator<Item = (u8, Slots<'a>)> + Clone,
    fragments: &mut [Fragment<f32x16<S>>],
) {
    let (simd, mut tables) = (fragments[0].pixel[0].simd, planes.tables(surface));
    let [left, top] = [tile.area.left as f32, tile.area.top as f32];
    let (first, textures) = (tables.next(), surface.texture_pairs());
    let mut offsets = [fragments[0].pixel; BATCH];
    for ((block, slots), (fragment, offset)) in
        blocks.clone().zip(fragments.iter_mut().zip(&mut offsets))
    {
        let (column, row) = (usize::from(block) % BLOCKS, usize::from(block) / BLOCKS);
        fragment.pixel = [
            f32x16::load_array_ref(simd, &XS.0[column]) + left,
            f32x16::load_array_ref(simd, &YS.0[row]) + top,
        ];
        let Some(table) = first else { continue };
        *offset = match slots {
            Slots::One(slot) => start(&table[slot as usize], textures, fragment),
            Slots::Each(slots) => start(&rows_of(table, slots), textures, fragment),
        };
    }
    for (k, table) in (1..).zip(tables) {
        for ((_, slots), (fragment, &offset)) in
            blocks.clone().zip(fragments.iter_mut().zip(&offsets))
        {
            fragment.varyings[k] = match slots {
                Slots::One(slot) => table[slot as usize].varying(simd).at(offset),
                Slots::Each(slots) => rows_of(table, slots).varying(simd).at(offset),
            };
        }
    }
    color(simd, tile.pass, surface, fragments);
}

/// Finds a fragment's offset and its first varying, which holds the coordinates of any textures.
#[inline(always)]
fn start<S: Simd>(
    rows: &impl LaneRows,
    textures: usize,
    fragment: &mut Fragment<f32x16<S>>,
) -> [f32x16<S>; 2] {
    let simd = fragment.pixel[0].simd;
    let perspective = Perspective(rows.record(simd, 3));
    let (offset, scale) = perspective.offset(fragment.pixel);
    if textures == 0 {
        fragment.varyings[0] = rows.varying(simd).at(offset);
        return offset;
    }
    let uv = rows.varying(simd);
    let (at, pairs) = (uv.at(offset), fragment.varyings[0].as_chunks_mut().0);
    pairs[0] = [at[0], at[1]];
    fragment.steps[0] = uv.steps(0, &perspective, offset, scale);
    if textures > 1 {
        pairs[1] = [at[2], at[3]];
        fragment.steps[1] = uv.steps(1, &perspective, offset, scale);
    }
    offset
}

/// One copy of the surface's code serves every caller.
#[inline(never)]
fn color<S: Simd>(
    simd: S,
    pass: &Pass<'_>,
    surface: &Surface,
    fragments: &mut [Fragment<f32x16<S>>],
) {
    simd.vectorize(
        #[inline(always)]
        || surface.shade(pass.lighting, pass.screen, fragments),
    );
}

/// One row for all lanes, or one for each.
trait LaneRows {
    fn record<S: Simd>(&self, simd: S, index: usize) -> [f32x16<S>; 4];

    #[inline(always)]
    fn varying<S: Simd>(&self, simd: S) -> Varying<f32x16<S>> {
        Varying([self.record(simd, 0), self.record(simd, 1), self.record(simd, 2)])
    }
}

impl LaneRows for Row {
    #[inline(always)]
    fn record<S: Simd>(&self, simd: S, index: usize) -> [f32x16<S>; 4] {
        broadcast(simd, self.0[index])
    }
}

impl LaneRows for [&Row; LANES] {
    #[inline(always)]
    fn record<S: Simd>(&self, simd: S, index: usize) -> [f32x16<S>; 4] {
        load(simd, |lane| &self[lane].0[index])
    }
}

#[inline(always)]
fn rows_of<'a>(table: &'a [Row], slots: &[i32; LANES]) -> [&'a Row; LANES] {
    let mut rows = [&table[0]; LANES];
    for (row, slot) in rows.iter_mut().zip(slots) {
        *row = item(table, slot.cast_unsigned());
    }
    rows
}
