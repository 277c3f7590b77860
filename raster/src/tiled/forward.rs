//! Drawing primitives where order matters: blending, alpha tests, other depth tests.
//!
//! Each becomes [`Stamps`], which are shaded in the order of drawing and merged into the canvas. Where
//! blended ones are sorted, those of a block that are out of order go through the [`ABuffer`].

use std::ops::Range;

use arrayvec::ArrayVec;
use fearless_simd::{f32x16, mask32x16, prelude::*};

use super::a_buffer::ABuffer;
use super::batch::{self, BATCH, Slots};
use super::layer::Canvas;
use super::planes::Planes;
use super::prepared::Prepared;
use super::regions::{MOST_STAMPS, Regions};
use super::stamps::{Stamp, Stamps};
use super::tile::{BLOCKS, Tile, WHOLE_TILE};
use crate::draw::Pass;
use crate::packet::{LANES, set_lanes, store_where};
use crate::setup::PixelBounds;
use crate::shading::{Blending, Fragment};

/// Stamps that need no sorting wait until there are so many, so that small primitives share batches.
const WAITING_STAMPS: usize = 4 * BATCH;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Forward {
    regions: Regions,
    queue: Queue,
}

/// The stamps on their way to the canvas.
#[derive(Default)]
struct Queue {
    stamps: Stamps,
    a_buffer: ABuffer,
}

/// A tile, and what it is drawn with.
pub(super) struct Context<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) tile: &'a Tile<'a>,
    pub(super) planes: &'a mut Planes,
    pub(super) fragments: &'a mut [Fragment<f32x16<S>>; BATCH],
    pub(super) canvas: &'a mut Canvas,
}

/// The order in which fragments land on a sample.
#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    AsDrawn,
    ByDepth,
}

impl Forward {
    pub(super) fn reserve(&mut self, pass: &Pass<'_>, entries: usize) {
        let mut stamps = WAITING_STAMPS + BLOCKS * BLOCKS;
        if pass.first_sorted() < pass.draws.len() {
            // A region that has more is one block, where a primitive makes one stamp.
            stamps = MOST_STAMPS.max(entries);
            self.regions.reserve(entries);
            self.queue.a_buffer.reserve(stamps, entries);
        }
        self.queue.stamps.reserve(pass.samples.len(), stamps);
    }

    /// Draws these slots, which belong to one draw, one after another.
    #[inline(never)]
    pub(super) fn draw<S: Simd>(&mut self, context: &mut Context<'_, S>, range: Range<usize>) {
        let tile = context.tile;
        for first in range.clone().step_by(LANES) {
            let slots: [u32; LANES] = std::array::from_fn(|lane| (first + lane) as u32);
            let slots = &slots[..LANES.min(range.end - first)];
            context.planes.set_up(context.simd, tile, slots);
            self.queue.add(context, slots, WHOLE_TILE, Sequence::AsDrawn);
        }
        self.queue.flush(context, Sequence::AsDrawn);
        if tile.draw_of(range.start).depth_write {
            context.canvas.layers_mut().iter_mut().for_each(|layer| layer.lower_floors(tile.area));
        }
    }

    /// Blends these slots, of any draws, from far to near at each sample.
    #[inline(never)]
    pub(super) fn draw_sorted<S: Simd>(
        &mut self,
        context: &mut Context<'_, S>,
        range: Range<usize>,
    ) {
        let (Self { regions, queue }, simd, tile) = (self, context.simd, context.tile);
        let all = regions.start(range);
        for slots in all.chunk_by(|&a, &b| tile.draws[a as usize] == tile.draws[b as usize]) {
            context.planes.set_up(simd, tile, slots);
        }
        regions.visit(simd, tile, &mut |region, slots| {
            for slots in tile.packets(slots) {
                queue.add(context, slots, region, Sequence::ByDepth);
            }
            queue.flush(context, Sequence::ByDepth);
        });
    }
}

impl Queue {
    /// Adds the stamps that one packet of primitives makes in a region of the tile.
    #[inline(never)]
    fn add<S: Simd>(
        &mut self,
        context: &mut Context<'_, S>,
        slots: &[u32],
        region: PixelBounds<i32>,
        sequence: Sequence,
    ) {
        let (simd, tile) = (context.simd, context.tile);
        let draw = tile.draw_of(slots[0] as usize);
        let most_waiting = match sequence {
            // The next primitive is tested against this one's depths.
            Sequence::AsDrawn if draw.depth_write => 0,
            Sequence::AsDrawn => WAITING_STAMPS,
            Sequence::ByDepth => usize::MAX,
        };
        simd.vectorize(
            #[inline(always)]
            || {
                let packet = tile.packet(simd, slots);
                let (mut prepared, mut on_tile) = (ArrayVec::<_, 4>::new(), 0);
                for &offset in tile.pass.samples {
                    let shapes = Prepared::new(tile, &draw.coverage, &packet, offset, region);
                    on_tile |= shapes.on_tile;
                    prepared.push(shapes);
                }
                for lane in set_lanes(on_tile & ((1 << slots.len()) - 1)) {
                    self.stamps.add(tile, &prepared, lane, context.canvas);
                    if self.stamps.list().len() > most_waiting {
                        self.flush(context, sequence);
                    }
                }
            },
        );
    }

    /// Shades all stamps, and leaves them on the canvas.
    #[inline(never)]
    fn flush<S: Simd>(&mut self, context: &mut Context<'_, S>, sequence: Sequence) {
        let Self { stamps, a_buffer } = self;
        let (simd, tile, sorts) = (context.simd, context.tile, sequence == Sequence::ByDepth);
        let holds_any = sorts && a_buffer.plan(simd, stamps, tile.pass.samples.len());
        simd.vectorize(
            #[inline(always)]
            || {
                let mut index = 0;
                for run in stamps.list().chunk_by(|a, b| a.draw == b.draw) {
                    let draw = &tile.pass.draws[run[0].draw as usize];
                    for batch in run.chunks(BATCH) {
                        let fragments = &mut context.fragments[..batch.len()];
                        let blocks = batch.iter().map(|it| (it.block, Slots::One(it.slot)));
                        batch::shade(tile, context.planes, &draw.surface, blocks, fragments);
                        for (stamp, Fragment { color, .. }) in batch.iter().zip(fragments.iter()) {
                            if holds_any && a_buffer.wants(stamp) {
                                a_buffer.hold(stamp, index, draw.alpha, color);
                            } else {
                                merge(tile, stamps, stamp, index, color, context.canvas);
                            }
                            index += 1;
                        }
                    }
                }
            },
        );
        if holds_any {
            a_buffer.composite(simd, stamps, context.canvas);
        }
        stamps.clear();
    }
}

/// Puts the stamp with this index on the canvas, in its colour.
#[inline(always)]
fn merge<S: Simd>(
    tile: &Tile<'_>,
    stamps: &Stamps,
    stamp: &Stamp,
    index: usize,
    color: &[f32x16<S>; 4],
    canvas: &mut Canvas,
) {
    let (simd, block) = (color[0].simd, usize::from(stamp.block));
    let draw = &tile.pass.draws[stamp.draw as usize];
    let mut kept = u16::MAX;
    if let Some(dropped) = draw.alpha.drops(color[3]) {
        kept = !dropped.to_bitmask() as u16;
    }
    for (sample, (layer, lanes)) in canvas.layers_mut().iter_mut().zip(&stamp.lanes).enumerate() {
        let lanes = lanes & kept;
        layer.paint(block, lanes, &draw.alpha.blend(*color, &layer.color(simd, block)));
        if draw.depth_write {
            let mask = mask32x16::from_bitmask(simd, lanes.into());
            store_where(mask, stamps.depths(simd, index, sample), &mut layer.depths.0[block]);
            store_where(mask, stamp.slot.cast_signed().simd_into(simd), &mut layer.slots.0[block]);
        }
    }
}
