//! The attribute planes of a tile's primitives: set up once each, and evaluated at pixels.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};
use uvn_kernel::simd::IntLanes;

use super::tile::{BLOCKS, Entry, Packet, Tile, XS, YS};
use super::vertices::grow;
use crate::draw::{Draw, Pass};
use crate::packet::{
    Aligned, Gather, LANES, Record, broadcast, by_lane, item, load, scatter, set_lanes,
};
use crate::setup::{Interpolator, Perspective, Varying, at_places};
use crate::shading::{Fragment, MAX_VARYINGS, Surface};

/// How many blocks are shaded together. The fragments of more outgrow the nearest cache.
pub(super) const BATCH: usize = 12;

/// A `Varying` and, in the first table, the `Perspective`.
type Row = Aligned<[Record; 4]>;

/// For each varying, a row for each slot.
#[derive(Default)]
pub(super) struct Planes([Vec<Row>; MAX_VARYINGS]);

/// Which primitive each pixel of a block shows.
#[derive(Clone, Copy)]
pub(super) enum Slots<'a> {
    One(u32),
    /// A lane whose result is dropped may name any.
    Each(&'a [i32; LANES]),
}

impl Planes {
    pub(super) fn reserve(&mut self, pass: &Pass<'_>, entries: usize) {
        let most = pass.draws.iter().map(|draw| draw.surface.varyings()).max().unwrap_or(0);
        for table in &mut self.0[..most] {
            grow(table, entries);
        }
    }

    /// Fills the rows of these slots, which belong to one draw.
    #[inline(never)]
    pub(super) fn set_up<S: Simd>(&mut self, simd: S, tile: &Tile<'_>, slots: &[u32]) {
        let draw = tile.draw_of(slots[0] as usize);
        let tables = &mut self.0[..draw.surface.varyings()];
        if tables.is_empty() {
            return;
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let one = f32x16::simd_from(simd, 1.0);
                let mut values = [[[one; 4]; 3]; MAX_VARYINGS];
                for slots in slots.chunks(LANES) {
                    let packet = tile.packet(simd, slots);
                    let pieces = (packet.labels & Entry::PIECE.cast_signed()).simd_ne(0);
                    let sides = draw.sides(one, packet.labels.simd_lt(0));
                    draw.surface.at_corners(
                        tile.pass.lighting,
                        whole_vertices(tile, &packet, pieces),
                        sides,
                        &mut values,
                    );
                    if pieces.any_true() {
                        cut(tile, &packet, pieces, &mut values[..tables.len()]);
                    }

                    let interpolator =
                        Interpolator::new(&packet.corners, draw.coverage.slopes(&packet.corners));
                    let rows = by_lane(&packet.slots);
                    for (k, (table, values)) in tables.iter_mut().zip(&values).enumerate() {
                        let table = table.as_mut_slice();
                        for (i, fields) in interpolator.varying(*values).0.into_iter().enumerate() {
                            scatter(fields, |lane, record| {
                                table[rows[lane] as usize].0[i] = record
                            });
                        }
                        if k == 0 {
                            scatter(interpolator.perspective.0, |lane, record| {
                                table[rows[lane] as usize].0[3] = record
                            });
                        }
                    }
                }
            },
        );
    }

    /// Fills in the pixel and the varyings of each block's fragment.
    #[inline(always)]
    pub(super) fn interpolate<'a, S: Simd>(
        &self,
        tile: &Tile<'_>,
        surface: &Surface,
        blocks: impl Iterator<Item = (u8, Slots<'a>)> + Clone,
        fragments: &mut [Fragment<f32x16<S>>],
    ) {
        let simd = fragments[0].pixel[0].simd;
        let [left, top] = [tile.area.left as f32, tile.area.top as f32];
        let textures =
            usize::from(surface.is_textured()) + usize::from(surface.has_emissive_texture());
        let first = self.0[..surface.varyings()].first().map(Vec::as_slice);
        let mut offsets = [fragments[0].pixel; BATCH];
        for (((block, slots), fragment), offset) in
            blocks.clone().zip(fragments.iter_mut()).zip(&mut offsets)
        {
            let (column, row) = (usize::from(block) % BLOCKS, usize::from(block) / BLOCKS);
            let pixel = [
                f32x16::load_array_ref(simd, &XS.0[column]) + left,
                f32x16::load_array_ref(simd, &YS.0[row]) + top,
            ];
            fragment.pixel = pixel;
            let Some(table) = first else { continue };
            *offset = match slots {
                Slots::One(slot) => {
                    let row = &table[slot as usize];
                    start(
                        pixel,
                        textures,
                        fragment,
                        #[inline(always)]
                        |i| broadcast(simd, row.0[i]),
                    )
                }
                Slots::Each(slots) => {
                    let rows = rows_of(table, slots);
                    start(
                        pixel,
                        textures,
                        fragment,
                        #[inline(always)]
                        |i| load(simd, |lane| &rows[lane].0[i]),
                    )
                }
            };
        }
        for (k, table) in self.0[..surface.varyings()].iter().map(Vec::as_slice).enumerate().skip(1)
        {
            for (((_, slots), fragment), &offset) in
                blocks.clone().zip(fragments.iter_mut()).zip(&offsets)
            {
                fragment.varyings[k] = match slots {
                    Slots::One(slot) => {
                        let row = &table[slot as usize];
                        varying(
                            #[inline(always)]
                            |i| broadcast(simd, row.0[i]),
                        )
                        .at(offset)
                    }
                    Slots::Each(slots) => {
                        let rows = rows_of(table, slots);
                        varying(
                            #[inline(always)]
                            |i| load(simd, |lane| &rows[lane].0[i]),
                        )
                        .at(offset)
                    }
                };
            }
        }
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

#[inline(always)]
fn varying<L>(record: impl Fn(usize) -> [L; 4]) -> Varying<L> {
    Varying([record(0), record(1), record(2)])
}

/// Finds a fragment's offset and its first varying, which holds the coordinates of any textures.
#[inline(always)]
fn start<L: Gather>(
    pixel: [L; 2],
    textures: usize,
    fragment: &mut Fragment<L>,
    record: impl Fn(usize) -> [L; 4],
) -> [L; 2] {
    let perspective = Perspective(record(3));
    let (offset, scale) = perspective.offset(pixel);
    if textures == 0 {
        fragment.varyings[0] = varying(record).at(offset);
        return offset;
    }
    let uv = varying(record);
    let (at, pairs) = (uv.at(offset), fragment.varyings[0].as_chunks_mut().0);
    pairs[0] = [at[0], at[1]];
    fragment.steps[0] = uv.steps(0, &perspective, offset, scale);
    if textures > 1 {
        pairs[1] = [at[2], at[3]];
        fragment.steps[1] = uv.steps(1, &perspective, offset, scale);
    }
    offset
}

/// Gives a batch of interpolated fragments their colours.
#[inline(never)]
pub(super) fn shade<S: Simd>(
    simd: S,
    pass: &Pass<'_>,
    draw: &Draw,
    fragments: &mut [Fragment<f32x16<S>>],
) {
    simd.vectorize(
        #[inline(always)]
        || draw.surface.shade(pass.lighting, pass.screen, fragments),
    );
}

/// The vertices in their own geometry: for a piece, those of the whole primitive.
#[inline(always)]
fn whole_vertices<S: Simd>(
    tile: &Tile<'_>,
    packet: &Packet<S>,
    pieces: mask32x16<S>,
) -> [i32x16<S>; 3] {
    let draw = tile.draws[packet.slots[0] as usize] as usize;
    let first = tile.layout.vertices.of(draw).start as i32;
    let mut vertices =
        [packet.vertices[0] - first, packet.vertices[1] - first, packet.vertices[2] - first];
    for lane in set_lanes(pieces.to_bitmask()) {
        let primitive = tile.entries[packet.slots[lane] as usize].primitive()
            - tile.layout.primitives.of(draw).start;
        for (corner, vertex) in vertices.iter_mut().zip(tile.pass.draws[draw].list()[primitive]) {
            corner[lane] = vertex.cast_signed();
        }
    }
    vertices
}

/// Moves the pieces' values from their whole primitives' corners to their own.
#[inline(always)]
fn cut<S: Simd>(
    tile: &Tile<'_>,
    packet: &Packet<S>,
    pieces: mask32x16<S>,
    values: &mut [[[f32x16<S>; 4]; 3]],
) {
    let mut places = [[packet.corners.0[0].z; 2]; 3];
    for (place, &vertex) in places.iter_mut().zip(&packet.vertices) {
        let index = (vertex - tile.vertices.first_cut as i32).shift_left(2);
        [place[0], place[1], _, _] = f32x16::gather(tile.vertices.places.as_flattened(), index);
    }
    for values in values {
        let moved = at_places(*values, places);
        for (value, &moved) in values.as_flattened_mut().iter_mut().zip(moved.as_flattened()) {
            *value = pieces.select(moved, *value);
        }
    }
}
