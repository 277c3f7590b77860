//! Drawing primitives one after another, where order matters: blending, alpha tests, other depth tests.

use std::ops::Range;

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*};

use super::batch::{self, BATCH, Slots};
use super::blocks::{self, Sink};
use super::layer::{Canvas, Layer};
use super::planes::Planes;
use super::prepared::Prepared;
use super::tile::{BLOCKS, Tile};
use crate::packet::{LANES, set_lanes, store_where};
use crate::shading::{Blending, Fragment};
use crate::style::DepthTest;

/// The pixels of one block at which a primitive has passed the depth test.
#[derive(Clone, Copy)]
struct Passed {
    depths: [f32; LANES],
    block: u8,
    lanes: u16,
}

/// One thread's working memory: the blocks of one primitive, which never overlap.
pub(super) struct Forward(Box<[Passed; BLOCKS * BLOCKS + 1]>);

struct DepthTester<'a> {
    layer: &'a Layer,
    test: DepthTest,
    passed: &'a mut [Passed; BLOCKS * BLOCKS + 1],
    count: usize,
}

impl Default for Forward {
    fn default() -> Self {
        Self(Box::new([Passed { depths: [0.0; LANES], block: 0, lanes: 0 }; BLOCKS * BLOCKS + 1]))
    }
}

impl Forward {
    /// Draws these slots, which belong to one draw.
    #[inline(never)]
    pub(super) fn draw<S: Simd>(
        &mut self,
        simd: S,
        tile: &Tile<'_>,
        range: Range<usize>,
        planes: &mut Planes,
        fragments: &mut [Fragment<f32x16<S>>; BATCH],
        canvas: &mut Canvas,
    ) {
        let draw = tile.draw_of(range.start);
        for first in range.clone().step_by(LANES) {
            let slots: [u32; LANES] = std::array::from_fn(|lane| (first + lane) as u32);
            let slots = &slots[..LANES.min(range.end - first)];
            planes.set_up(simd, tile, slots);
            simd.vectorize(
                #[inline(always)]
                || {
                    let packet = tile.packet(simd, slots);
                    for (layer, &offset) in canvas.layers_mut().iter_mut().zip(tile.pass.samples) {
                        let prepared = Prepared::new(tile, &draw.coverage, &packet, offset);
                        for lane in set_lanes(prepared.on_tile & ((1 << slots.len()) - 1)) {
                            let mut tester = DepthTester {
                                layer,
                                test: draw.depth_test,
                                passed: &mut self.0,
                                count: 0,
                            };
                            blocks::draw(&prepared, 1 << lane, &mut tester);
                            let count = tester.count;
                            for batch in self.0[..count].chunks(BATCH) {
                                merge(
                                    tile,
                                    slots[lane],
                                    batch,
                                    planes,
                                    &mut fragments[..batch.len()],
                                    layer,
                                );
                            }
                        }
                    }
                },
            );
        }
        if draw.depth_write {
            canvas.layers_mut().iter_mut().for_each(|layer| layer.lower_floors(tile.area));
        }
    }
}

/// Shades some blocks of one primitive, and merges them into a layer.
#[inline(always)]
fn merge<S: Simd>(
    tile: &Tile<'_>,
    slot: u32,
    batch: &[Passed],
    planes: &Planes,
    fragments: &mut [Fragment<f32x16<S>>],
    layer: &mut Layer,
) {
    let (simd, draw) = (fragments[0].pixel[0].simd, tile.draw_of(slot as usize));
    let blocks = batch.iter().map(|passed| (passed.block, Slots::One(slot)));
    batch::shade(tile, planes, &draw.surface, blocks, fragments);
    let (alpha, writes_depth) = (draw.alpha, draw.depth_write);
    for (passed, fragment) in batch.iter().zip(fragments.iter()) {
        let (block, mut lanes) = (usize::from(passed.block), passed.lanes);
        if let Some(dropped) = alpha.drops(fragment.color[3]) {
            lanes &= !dropped.to_bitmask() as u16;
        }
        layer.paint(block, lanes, &alpha.blend(fragment.color, &layer.color(simd, block)));
        if writes_depth {
            let mask = mask32x16::from_bitmask(simd, lanes.into());
            store_where(
                mask,
                f32x16::load_array_ref(simd, &passed.depths).bitcast(),
                &mut layer.depths.0[block],
            );
            store_where(mask, slot.cast_signed().simd_into(simd), &mut layer.slots.0[block]);
        }
    }
}

impl<S: Simd> Sink<S> for DepthTester<'_> {
    #[inline(always)]
    fn may_show(&self, _: [usize; 2], _: f32x16<S>) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn take<const LARGE: bool>(
        &mut self,
        [column, row]: [usize; 2],
        coverage: i32x16<S>,
        z: f32x16<S>,
        _: i32x16<S>,
    ) {
        let block = row * BLOCKS + column;
        let old = i32x16::load_array_ref(z.simd, &self.layer.depths.0[block]).bitcast();
        let lanes = (coverage.simd_gt(-1) & self.test.passes(z, old)).to_bitmask() as u16;
        self.passed[self.count] = Passed { depths: *z, block: block as u8, lanes };
        self.count += usize::from(lanes != 0);
    }
}
