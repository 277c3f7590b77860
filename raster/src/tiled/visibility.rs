//! Finding the nearest plain primitive at each sample of a tile.

use std::ops::Range;

use fearless_simd::prelude::*;
use uvn_kernel::simd::{IntLanes, Lanes};

use super::cover::Cover;
use super::layer::Canvas;
use super::order::Order;
use super::prepared::Prepared;
use super::tile::{Packet, Tile, WHOLE_TILE};
use super::{blocks, tiny};
use crate::packet::LANES;
use crate::setup::{Coverage, PixelBounds};

/// Tests these slots, which all cover the screen in one way, against the canvas's depths.
#[inline(always)]
pub(super) fn find<S: Simd>(
    simd: S,
    tile: &Tile<'_>,
    slots: Range<usize>,
    order: &mut Order,
    canvas: &mut Canvas,
) {
    let coverage = &tile.draw_of(slots.start).coverage;
    let [fronts, backs] = order.of(tile, slots);
    simd.vectorize(
        #[inline(always)]
        || {
            for (slots, drawn) in [(fronts, 0), (backs, fronts.len())] {
                let cover = match drawn.min(slots.len()) {
                    ..Cover::LEAST_PRIMITIVES => None,
                    _ => Some(Cover::measure(simd, tile.area, canvas)),
                };
                for (index, some) in slots.chunks(LANES).enumerate() {
                    let packet = tile.packet(simd, some);
                    tile.prefetch(simd, slots.get((index + 1) * LANES..).unwrap_or_default());
                    test(tile, coverage, &packet, (1 << some.len()) - 1, cover.as_ref(), canvas);
                }
            }
        },
    );
}

/// Tests these lanes of a packet at every sample.
#[inline(always)]
fn test<S: Simd>(
    tile: &Tile<'_>,
    coverage: &Coverage,
    packet: &Packet<S>,
    mut lanes: u64,
    cover: Option<&Cover>,
    canvas: &mut Canvas,
) {
    let (simd, [a, b, c]) = (packet.slots.simd, packet.corners.0);
    let nearest =
        if coverage.is_offset() { 1.0.simd_into(simd) } else { a.z.at_least(b.z).at_least(c.z) };
    if let Some(cover) = cover {
        lanes &= !cover.hides(tile.area, coverage, packet, nearest);
    }
    for (layer, &offset) in canvas.layers_mut().iter_mut().zip(tile.pass.samples) {
        let showing = nearest.simd_ge(layer.floor(simd)).to_bitmask() & lanes;
        if showing == 0 {
            continue;
        }
        let prepared = Prepared::new(tile, coverage, packet, offset, WHOLE_TILE);
        let showing = showing & prepared.on_tile;
        let PixelBounds { left, top, right, bottom } = prepared.bounds;
        let small =
            showing & (right - left).greatest(bottom - top).simd_lt(tiny::SIDE).to_bitmask();
        // A few tiny primitives are cheaper one by one.
        let small = if small.count_ones() > 3 { small } else { 0 };
        if small != 0 {
            tiny::draw(&prepared, small, layer);
        }
        blocks::draw(&prepared, showing & !small, layer);
    }
}
