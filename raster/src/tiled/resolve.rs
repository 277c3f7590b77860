//! Shading what shows of a tile's plain primitives: each once a pixel, whatever it covers there.

use std::ops::Range;

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use uvn_asset::AlphaMode;
use uvn_kernel::simd::IntLanes;

use super::batch::{self, BATCH, Slots};
use super::layer::Canvas;
use super::planes::Planes;
use super::tile::{BLOCKS, EMPTY, Tile};
use super::vertices::grow;
use crate::draw::Pass;
use crate::packet::{Aligned, LANES, item};
use crate::shading::{Blending, Fragment};

/// At most one primitive for each pixel of a block, all of one draw.
#[derive(Clone, Copy, Default)]
struct Patch {
    draw: u32,
    block: u8,
    /// Whether every lane names one primitive.
    uniform: bool,
    /// Which of `Resolver::slots` names them.
    slots: u16,
    /// For each sample, the lanes in which the primitive shows.
    lanes: [u16; 4],
}

/// One thread's working memory for shading.
#[derive(Default)]
pub(super) struct Resolver {
    /// For each slot, whether a sample shows it.
    shows: Vec<bool>,
    showing: Vec<u32>,
    slots: Vec<Aligned<[i32; LANES]>>,
    /// One for each of `slots`, whatever draws that holds.
    mixed: Vec<Patch>,
    by_draw: Vec<Patch>,
}

impl Resolver {
    pub(super) fn reserve(&mut self, pass: &Pass<'_>, entries: usize) {
        grow(&mut self.shows, entries);
        grow(&mut self.showing, entries + 1);
        grow(&mut self.slots, BLOCKS * BLOCKS * pass.samples.len());
        grow(&mut self.mixed, BLOCKS * BLOCKS * pass.samples.len());
    }

    /// Paints the samples that show one of these slots, which are the latest.
    #[inline(never)]
    pub(super) fn shade<S: Simd>(
        &mut self,
        simd: S,
        tile: &Tile<'_>,
        range: Range<usize>,
        planes: &mut Planes,
        fragments: &mut [Fragment<f32x16<S>>; BATCH],
        canvas: &mut Canvas,
    ) {
        if range.is_empty() {
            return;
        }
        let count = simd.vectorize(
            #[inline(always)]
            || match canvas.layers().len() {
                1 => self.find_patches::<S, 1>(simd, tile, range.start, canvas),
                _ => self.find_patches::<S, 4>(simd, tile, range.start, canvas),
            },
        );
        let showing = self.find_showing(range.clone(), count);
        let (showing, mut patches) = (&self.showing[..showing], &self.mixed[..count]);
        if tile.draws[range.start] != tile.draws[range.end - 1] {
            self.by_draw.clear();
            simd.vectorize(
                #[inline(always)]
                || {
                    for patch in patches {
                        patch.split(simd, &self.slots, tile.draws, &mut self.by_draw);
                    }
                },
            );
            self.by_draw.sort_unstable_by_key(|patch| patch.draw);
            patches = &self.by_draw;
        }

        let draw_of = |&slot: &u32| tile.draws[slot as usize];
        let mut runs = showing.chunk_by(|a, b| draw_of(a) == draw_of(b));
        for patches in patches.chunk_by(|a, b| a.draw == b.draw) {
            let own = runs.find(|run| draw_of(&run[0]) == patches[0].draw);
            planes.set_up(simd, tile, own.expect("what a patch names is showing"));
            simd.vectorize(
                #[inline(always)]
                || self.paint(tile, patches, planes, fragments, canvas),
            );
        }
    }

    /// Lists the slots that the first so many patches may name, and tells how many those are.
    fn find_showing(&mut self, range: Range<usize>, patches: usize) -> usize {
        // Setting up a few hidden primitives costs less than finding out which they are.
        let takes_all = range.len() <= 2 * patches;
        let shows = &mut self.shows[..];
        shows[range.clone()].fill(takes_all);
        for &Aligned(slots) in &self.slots[..if takes_all { 0 } else { patches }] {
            // A copy, since a load would have to wait for the stores before it.
            slots.map(|slot| slot as usize).into_iter().for_each(|slot| shows[slot] = true);
        }
        let mut count = 0;
        for slot in range {
            self.showing[count] = slot as u32;
            count += usize::from(shows[slot]);
        }
        count
    }

    /// Lists patches until each sample from slot `first` on is in one.
    #[inline(always)]
    fn find_patches<S: Simd, const SAMPLES: usize>(
        &mut self,
        simd: S,
        tile: &Tile<'_>,
        first: usize,
        canvas: &Canvas,
    ) -> usize {
        let (mut count, empty, draw) = (0, i32x16::simd_from(simd, EMPTY), tile.draws[first]);
        let (all_slots, patches) = (&mut self.slots[..], &mut self.mixed[..]);
        let layers = &canvas.layers()[..SAMPLES];
        for block in tile.area.blocks() {
            let mut samples = [empty; SAMPLES];
            for (sample, layer) in samples.iter_mut().zip(layers) {
                let slots = i32x16::load_array_ref(simd, &layer.slots.0[block]);
                *sample = slots | slots.simd_lt(first as i32).to_vector();
            }
            for _ in 0..SAMPLES {
                let mut slots = samples[0];
                for &sample in &samples[1..] {
                    slots = slots.greatest(sample);
                }
                let (present, mut lanes) = (slots.simd_ne(empty), [0; 4]);
                if !present.any_true() {
                    break;
                }
                for (sample, lanes) in samples.iter_mut().zip(&mut lanes) {
                    let taken = sample.simd_eq(slots) & present;
                    *lanes = taken.to_bitmask() as u16;
                    *sample |= taken.to_vector();
                }
                let uniform = slots.simd_eq(slots[0]).all_true();
                // An empty lane may name any slot that exists.
                slots
                    .greatest(IntLanes::splat(slots, first as i32))
                    .store_array(&mut all_slots[count].0);

                patches[count] =
                    Patch { draw, block: block as u8, uniform, slots: count as u16, lanes };
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
    fn paint<S: Simd>(
        &self,
        tile: &Tile<'_>,
        patches: &[Patch],
        planes: &Planes,
        fragments: &mut [Fragment<f32x16<S>>; BATCH],
        canvas: &mut Canvas,
    ) {
        let (draw, layers) = (&tile.pass.draws[patches[0].draw as usize], canvas.layers_mut());
        let all_slots = self.slots.as_slice();
        for batch in patches.chunks(BATCH) {
            let fragments = &mut fragments[..batch.len()];
            let blocks = batch.iter().map(|patch| (patch.block, patch.slots(all_slots)));
            batch::shade(tile, planes, &draw.surface, blocks, fragments);
            for (patch, fragment) in batch.iter().zip(fragments.iter()) {
                let color = AlphaMode::Opaque.blend(fragment.color, &fragment.color);
                for (layer, &lanes) in layers.iter_mut().zip(&patch.lanes) {
                    layer.paint(patch.block.into(), lanes, &color);
                }
            }
        }
    }
}

impl Patch {
    #[inline(always)]
    fn slots<'a>(&self, all: &'a [Aligned<[i32; LANES]>]) -> Slots<'a> {
        let slots = &all[usize::from(self.slots)].0;
        if self.uniform { Slots::One(slots[0].cast_unsigned()) } else { Slots::Each(slots) }
    }

    /// Lists a part for each draw among its primitives.
    #[inline(always)]
    fn split<S: Simd>(
        self,
        simd: S,
        slots: &[Aligned<[i32; LANES]>],
        draws: &[u32],
        parts: &mut Vec<Self>,
    ) {
        let slots = &slots[usize::from(self.slots)].0;
        if self.uniform {
            return parts.push(Self { draw: draws[slots[0] as usize], ..self });
        }
        let draws = u32x16::from_fn(simd, |lane| *item(draws, slots[lane].cast_unsigned()));
        let mut left = self.lanes.iter().fold(0, |all, lanes| all | lanes);
        while left != 0 {
            let draw = draws[left.trailing_zeros() as usize];
            let same = draws.simd_eq(draw).to_bitmask() as u16;
            parts.push(Self { draw, lanes: self.lanes.map(|lanes| lanes & same), ..self });
            left &= !same;
        }
    }
}
