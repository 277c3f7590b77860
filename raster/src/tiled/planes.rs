//! The attribute planes of a tile's primitives, set up once each.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};
use uvn_kernel::simd::IntLanes;

use super::tile::{Entry, Packet, Tile};
use super::vertices::grow;
use crate::draw::Pass;
use crate::packet::{Aligned, Gather, LANES, Record, by_lane, scatter, set_lanes};
use crate::setup::{Interpolator, at_places};
use crate::shading::{MAX_VARYINGS, Surface};

/// A `Varying` and, in the first table, the `Perspective`.
pub(super) type Row = Aligned<[Record; 4]>;

/// For each varying, a row for each slot.
#[derive(Default)]
pub(super) struct Planes([Vec<Row>; MAX_VARYINGS]);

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

    /// The table of each of a surface's varyings.
    #[inline(always)]
    pub(super) fn tables(&self, surface: &Surface) -> impl Iterator<Item = &[Row]> {
        self.0[..surface.varyings()].iter().map(Vec::as_slice)
    }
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
