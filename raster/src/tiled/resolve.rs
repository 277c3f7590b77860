//! Shading each pixel of a tile once.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};

use super::layout::Layout;
use super::packet::{broadcast, load, set_bits};
use super::planes::{Planes, Source};
use super::tile::{Area, BLOCKS, Blocks, EMPTY, Entry, Tile, XS, YS};
use super::vertices::{Vertices, grow};
use crate::color::pack;
use crate::draw::{Draw, Pass};
use crate::geometry::LANES;
use crate::setup::{Perspective, Varying};
use crate::shading::{MAX_VARYINGS, Shader};

/// Each stage runs over this many packets before the next starts. The loops are then short enough
/// for the processor to overlap their turns.
const BATCH: usize = 16;

/// The pixels of one block that show one draw.
#[derive(Clone, Copy, Default)]
struct Packet {
    draw: u32,
    block: u8,
    /// Whether the whole block shows one triangle.
    uniform: bool,
    lanes: u16,
}

/// One thread's working memory for shading.
#[derive(Default)]
pub(super) struct Resolver {
    /// For each slot, the index of its draw; empty if all have the same.
    draws: Vec<u32>,
    /// For each slot, after one for [`EMPTY`], whether a pixel shows it.
    shows: Vec<bool>,
    showing: Vec<u32>,
    planes: Vec<Planes>,
    packets: Vec<Packet>,
}

impl Resolver {
    /// Makes room once, so that it does not matter which thread gets the longest list.
    pub(super) fn reserve(&mut self, entries: usize) {
        grow(&mut self.draws, entries);
        grow(&mut self.shows, entries + 1);
        grow(&mut self.showing, entries + 1);
        grow(&mut self.planes, entries);
    }

    /// Fills the tile's colours from its slots.
    #[inline(always)]
    pub(super) fn shade<S: Simd>(
        &mut self,
        simd: S,
        pass: &Pass<'_>,
        layout: &Layout,
        vertices: &Vertices,
        tile: &mut Tile,
    ) {
        let Tile { area, ref entries, ref slots, ref mut color, .. } = *tile;
        let draws = &mut self.draws[..entries.len()];
        find_draws(pass.draws, entries, draws);
        let shows = &mut self.shows[..=entries.len()];
        shows.fill(false);
        self.packets.clear();
        let several_draws = draws.first() != draws.last();
        let mut count = 0;
        let mut packets = [Packet::default(); BLOCKS * BLOCKS];
        for block in area.blocks() {
            let slots = i32x16::load_array_ref(simd, &slots.0[block]);
            let empty = slots.simd_eq(EMPTY);
            (empty.to_vector() & i32::from_le_bytes(pass.background))
                .store_array(&mut color.0[block]);
            let uniform = slots.simd_eq(slots[0]).all_true();
            if uniform {
                shows[(slots[0] + 1) as usize] = true;
            } else {
                slots.iter().for_each(|&slot| shows[(slot + 1) as usize] = true);
            }
            let lanes = !empty.to_bitmask() as u16;
            packets[count] = Packet { draw: draws[0], block: block as u8, uniform, lanes };
            count += usize::from(lanes != 0);
        }
        if several_draws {
            packets[..count]
                .iter()
                .for_each(|packet| packet.split(slots, draws, &mut self.packets));
            self.packets.sort_unstable_by_key(|packet| packet.draw);
        } else {
            self.packets.extend_from_slice(&packets[..count]);
        }

        let mut count = 0;
        for (slot, &shows) in (0..).zip(&shows[1..]) {
            self.showing[count] = slot;
            count += usize::from(shows);
        }
        let mut showing = &self.showing[..count];
        for packets in self.packets.chunk_by(|a, b| a.draw == b.draw) {
            let index = packets[0].draw;
            let own;
            (own, showing) =
                showing.split_at(showing.partition_point(|&slot| draws[slot as usize] == index));
            let (draw, first_vertex) =
                (&pass.draws[index as usize], layout.vertices.of(index as usize).start as u32);
            let source = Source { pass, vertices, entries, area, draw, first_vertex };
            simd.vectorize(
                #[inline(always)]
                || source.set_up(simd, own, &mut self.planes),
            );
            let pixels = Pixels { pass, shader: &draw.shader, area, planes: &self.planes, slots };
            simd.vectorize(
                #[inline(always)]
                || pixels.shade(simd, packets, color),
            );
        }
    }
}

/// Finds the draw of each entry.
fn find_draws(all: &[Draw], entries: &[Entry], draws: &mut [u32]) {
    let mut done = 0;
    while let Some(entry) = entries.get(done) {
        let next = all.partition_point(|draw| draw.first_id <= entry.id());
        let end_id = all.get(next).map_or(u32::MAX, |next| next.first_id);
        let count = entries[done..].partition_point(|entry| entry.id() < end_id);
        draws[done..][..count].fill(next as u32 - 1);
        done += count;
    }
}

impl Packet {
    /// Lists a part for each draw that shows.
    fn split(mut self, slots: &Blocks<i32>, draws: &[u32], parts: &mut Vec<Self>) {
        let draw_of = |lane: usize| draws[slots.0[usize::from(self.block)][lane] as usize];
        while let Some(draw) = set_bits(self.lanes.into()).next().map(draw_of) {
            let same =
                set_bits(self.lanes.into()).map(|lane| u16::from(draw_of(lane) == draw) << lane);
            let lanes = if self.uniform { self.lanes } else { same.sum() };
            parts.push(Self { draw, lanes, ..self });
            self.lanes &= !lanes;
        }
    }
}

/// The pixels of one draw on one tile.
struct Pixels<'a> {
    pass: &'a Pass<'a>,
    shader: &'a Shader,
    area: Area,
    planes: &'a [Planes],
    slots: &'a Blocks<i32>,
}

impl Pixels<'_> {
    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, packets: &[Packet], color: &mut Blocks<i32>) {
        let Pass { screen, lighting, .. } = self.pass;
        let mut buffer = [[[f32x16::splat(simd, 0.0); 4]; MAX_VARYINGS]; BATCH];
        for batch in packets.chunks(BATCH) {
            for (packet, varyings) in batch.iter().zip(&mut buffer) {
                self.interpolate(simd, packet, varyings);
            }
            for (packet, varyings) in batch.iter().zip(&mut buffer) {
                let [x, y] = centers(simd, packet);
                let ndc = screen.to_ndc([x + self.area.left as f32, y + self.area.top as f32]);
                varyings[0] = self.shader.shade(lighting, varyings, ndc);
            }
            for (packet, [shaded, ..]) in batch.iter().zip(&buffer) {
                let pixels = &mut color.0[usize::from(packet.block)];
                let lanes = mask32x16::from_bitmask(simd, packet.lanes.into()).to_vector();
                ((pack(*shaded) & lanes) | i32x16::load_array_ref(simd, pixels))
                    .store_array(pixels);
            }
        }
    }

    #[inline(always)]
    fn interpolate<S: Simd>(
        &self,
        simd: S,
        packet: &Packet,
        varyings: &mut [[f32x16<S>; 4]; MAX_VARYINGS],
    ) {
        let slots = &self.slots.0[usize::from(packet.block)];
        let first = &self.planes[slots[0].max(0) as usize];
        let (centers, varyings) =
            (centers(simd, packet), &mut varyings[..self.shader.attributes.len()]);
        if packet.uniform {
            return evaluate(
                centers,
                varyings,
                #[inline(always)]
                |i| broadcast(simd, first.0[i]),
            );
        }
        // The packet's other lanes read whichever row is at hand, and their result is dropped.
        let mut rows = [first; LANES];
        for (row, &slot) in rows.iter_mut().zip(slots) {
            *row = &self.planes[slot.max(0) as usize];
        }
        evaluate(
            centers,
            varyings,
            #[inline(always)]
            |i| load(simd, |lane| &rows[lane].0[i]),
        );
    }
}

/// Interpolates from the records of [`Planes`].
#[inline(always)]
fn evaluate<S: Simd>(
    centers: [f32x16<S>; 2],
    varyings: &mut [[f32x16<S>; 4]],
    record: impl Fn(usize) -> [f32x16<S>; 4],
) {
    let offset = Perspective(record(0)).offset(centers);
    for (k, values) in (0..MAX_VARYINGS).zip(varyings) {
        *values = Varying([record(1 + 3 * k), record(2 + 3 * k), record(3 + 3 * k)]).at(offset);
    }
}

/// The column and row in the tile of each of a packet's pixels.
#[inline(always)]
fn centers<S: Simd>(simd: S, packet: &Packet) -> [f32x16<S>; 2] {
    let block = usize::from(packet.block);
    [XS[block % BLOCKS].simd_into(simd), YS[block / BLOCKS].simd_into(simd)]
}
