//! Finding the nearest plain primitive at each sample of a tile.

use std::ops::Range;

use fearless_simd::prelude::*;
use uvn_kernel::simd::{IntLanes, Lanes};

use super::layer::Canvas;
use super::order::near_to_far;
use super::prepared::Prepared;
use super::tile::Tile;
use super::{blocks, tiny};
use crate::packet::{LANES, set_bits};
use crate::setup::PixelBounds;

/// Tests these slots, which all cover the screen in one way, against the canvas's depths.
#[inline(always)]
pub(super) fn find<S: Simd>(
    simd: S,
    tile: &Tile<'_>,
    slots: Range<usize>,
    order: &mut Vec<u32>,
    canvas: &mut Canvas,
) {
    let coverage = &tile.draw_of(slots.start).coverage;
    near_to_far(tile, slots, order);
    simd.vectorize(
        #[inline(always)]
        || {
            for (index, slots) in order.chunks(LANES).enumerate() {
                let packet = tile.packet(simd, slots);
                tile.prefetch(simd, order.get((index + 1) * LANES..).unwrap_or_default());
                let [a, b, c] = packet.corners.0;
                let nearest = if coverage.is_offset() {
                    1.0.simd_into(simd)
                } else {
                    a.z.at_least(b.z).at_least(c.z)
                };
                for (layer, &offset) in canvas.layers_mut().iter_mut().zip(tile.pass.samples) {
                    let showing =
                        nearest.simd_ge(layer.floor(simd)).to_bitmask() & ((1 << slots.len()) - 1);
                    if showing == 0 {
                        continue;
                    }
                    let prepared = Prepared::new(tile, coverage, &packet, offset);
                    let showing = showing & prepared.on_tile;
                    let PixelBounds { left, top, right, bottom } = prepared.bounds;
                    let small = showing
                        & (right - left).greatest(bottom - top).simd_lt(tiny::SIDE).to_bitmask();
                    // A few tiny primitives are cheaper one by one.
                    let small = if small.count_ones() > 3 { small } else { 0 };
                    if small != 0 {
                        tiny::draw(&prepared, small, layer);
                    }
                    for lane in set_bits(showing & !small) {
                        blocks::draw(&prepared, lane % LANES, layer);
                    }
                }
            }
        },
    );
}
