//! Shading each pixel of a tile once.

use std::ops::Range;

use arrayvec::ArrayVec;
use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};
use uvn_kernel::simd::IntLanes;

use super::layout::Layout;
use super::packet::{Indices, set_bits};
use super::tile::{Area, Blocks, EMPTY, Entry, Tile};
use super::vertices::{Vertices, from_record};
use crate::color::pack;
use crate::draw::Pass;
use crate::setup::{Triangle, weights_in_whole};
use crate::shading::{Fragment, Gather};

/// Each stage runs over this many packets before the next starts. The loops are then short enough
/// for the processor to overlap their turns.
const BATCH: usize = 8;

/// The pixels of one block that show one draw.
struct Packet<S: Simd> {
    block: usize,
    draw: usize,
    lanes: mask32x16<S>,
    /// The other lanes repeat a slot, so that they too load something valid.
    slots: Indices<S>,
}

struct Resolver<'a> {
    pass: &'a Pass<'a>,
    layout: &'a Layout,
    vertices: &'a Vertices,
    entries: &'a [Entry],
    area: Area,
}

/// Fills the tile's colours from its slots.
#[inline(always)]
pub(super) fn shade<S: Simd>(
    simd: S,
    pass: &Pass<'_>,
    layout: &Layout,
    vertices: &Vertices,
    tile: &mut Tile,
) {
    let Tile { area, entries, draws, slots, color, .. } = tile;
    let resolver = Resolver { pass, layout, vertices, entries, area: *area };
    let only_draw = resolver.find_draws(draws);
    let mut batch = ArrayVec::<_, BATCH>::new();

    for block in area.blocks() {
        color.0[block].fill(i32::from_le_bytes(pass.background));
        let slots = i32x16::load_array_ref(simd, &slots.0[block]);
        let covered = slots.simd_ne(EMPTY);
        let mut remaining = covered.to_bitmask();
        while let Some(lane) = set_bits(remaining).next() {
            let slot = slots[lane];
            let (draw, lanes) = match only_draw {
                Some(draw) => (draw, covered),
                None => (draws[slot as usize] as usize, same_draw(slots, draws, slot)),
            };
            remaining &= !lanes.to_bitmask();
            let each = lanes.select(slots, slot.simd_into(simd));
            batch.push(Packet {
                block,
                draw,
                lanes,
                slots: Indices { each, uniform: each.simd_eq(slot).all_true() },
            });
            if batch.is_full() {
                resolver.shade(simd, &batch, color);
                batch.clear();
            }
        }
    }
    resolver.shade(simd, &batch, color);
}

/// The lanes whose slot belongs to the same draw as `slot`.
#[inline(always)]
fn same_draw<S: Simd>(slots: i32x16<S>, draws: &[u32], slot: i32) -> mask32x16<S> {
    if slots.simd_eq(slot).all_true() {
        return mask32x16::splat(slots.simd, true);
    }
    let mut each = slots;
    for lane in each.iter_mut() {
        *lane = draws.get(lane.cast_unsigned() as usize).map_or(EMPTY, |draw| draw.cast_signed());
    }
    each.simd_eq(draws[slot as usize].cast_signed())
}

impl Resolver<'_> {
    /// The draw that all entries belong to; or else `None`, and each entry's draw in `draws`.
    fn find_draws(&self, draws: &mut Vec<u32>) -> Option<usize> {
        let all = self.pass.draws;
        let draw_of = |entry: &Entry| all.partition_point(|draw| draw.first_id <= entry.id()) - 1;
        let mut draw = draw_of(self.entries.first()?);
        if draw == draw_of(self.entries.last()?) {
            return Some(draw);
        }
        draws.clear();
        draws.extend(self.entries.iter().map(|entry| {
            if all.get(draw + 1).is_some_and(|next| next.first_id <= entry.id()) {
                draw = draw_of(entry);
            }
            draw as u32
        }));
        None
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, batch: &[Packet<S>], color: &mut Blocks<i32>) {
        simd.vectorize(
            #[inline(always)]
            || {
                let Pass { screen, lighting, draws, .. } = self.pass;
                let mut fragments = ArrayVec::<_, BATCH>::new();
                for packet in batch {
                    fragments.push(self.fragment(simd, packet));
                }
                let mut surfaces = ArrayVec::<_, BATCH>::new();
                for (packet, fragment) in batch.iter().zip(&fragments) {
                    let lit = self.lit(self.layout.vertices.of(packet.draw));
                    let ndc = screen.to_ndc(self.centers(simd, packet));
                    surfaces.push(draws[packet.draw].shader.surface(lighting, lit, fragment, ndc));
                }
                let mut shaded = ArrayVec::<_, BATCH>::new();
                for (packet, surface) in batch.iter().zip(&surfaces) {
                    shaded.push(draws[packet.draw].shader.shade(lighting, surface));
                }
                for (packet, &shaded) in batch.iter().zip(&shaded) {
                    let pixels = &mut color.0[packet.block];
                    packet
                        .lanes
                        .select(pack(shaded), (*pixels).simd_into(simd))
                        .store_array(pixels);
                }
            },
        );
    }

    #[inline(always)]
    fn lit(&self, own: Range<usize>) -> [&[[f32; 4]]; 2] {
        let [front, back] = &self.vertices.lit;
        [front.get(own.clone()).unwrap_or_default(), back.get(own).unwrap_or_default()]
    }

    #[inline(always)]
    fn centers<S: Simd>(&self, simd: S, packet: &Packet<S>) -> [f32x16<S>; 2] {
        let [x, y] = self.area.pixels(simd, packet.block);
        [x.to_f32(), y.to_f32()]
    }

    #[inline(always)]
    fn fragment<S: Simd>(&self, simd: S, packet: &Packet<S>) -> Fragment<f32x16<S>> {
        let [a, b, c, labels] = f32x16::gather(bytemuck::cast_slice(self.entries), &packet.slots);
        let labels: i32x16<S> = labels.bitcast();
        let mut corners = [packet.slots; 3];
        (corners[0].each, corners[1].each, corners[2].each) =
            (a.bitcast(), b.bitcast(), c.bitcast());
        let triangle = Triangle([
            from_record(f32x16::gather(&self.vertices.on_screen, &corners[0])),
            from_record(f32x16::gather(&self.vertices.on_screen, &corners[1])),
            from_record(f32x16::gather(&self.vertices.on_screen, &corners[2])),
        ]);
        let weights = triangle.weights(self.centers(simd, packet));

        let first_vertex = self.layout.vertices.of(packet.draw).start as i32;
        for corner in &mut corners {
            corner.each -= first_vertex;
        }
        let mut fragment = Fragment { corners, weights, back: labels.simd_lt(0) };
        let pieces = (labels & Entry::PIECE.cast_signed()).simd_ne(0);
        if pieces.any_true() {
            self.refer_to_whole(&mut fragment, packet.draw, labels, pieces);
        }
        fragment
    }

    /// Gives the lanes that show a piece the corners of its whole triangle, and the weights in that.
    #[inline(always)]
    fn refer_to_whole<S: Simd>(
        &self,
        fragment: &mut Fragment<f32x16<S>>,
        draw: usize,
        labels: i32x16<S>,
        pieces: mask32x16<S>,
    ) {
        let first_cut = (self.vertices.first_cut - self.layout.vertices.of(draw).start) as i32;
        let mut places = [fragment.weights; 3];
        for (place, corner) in places.iter_mut().zip(&fragment.corners) {
            let cuts = Indices { each: (corner.each - first_cut).only_where(pieces), ..*corner };
            let [u, v, ..] = f32x16::gather(&self.vertices.places, &cuts);
            *place = [u, v];
        }
        let in_whole = weights_in_whole(places, fragment.weights);
        for (weight, in_whole) in fragment.weights.iter_mut().zip(in_whole) {
            *weight = pieces.select(in_whole, *weight);
        }

        let draw = &self.pass.draws[draw];
        let lanes = if fragment.corners[0].uniform { 1 } else { pieces.to_bitmask() };
        for lane in set_bits(lanes) {
            let triangle = (labels[lane].cast_unsigned() & Entry::ID) - draw.first_id;
            let whole = draw.shader.geometry.0.triangles[triangle as usize];
            for (corner, vertex) in fragment.corners.iter_mut().zip(whole) {
                corner.each[lane] = vertex.cast_signed();
            }
        }
    }
}
