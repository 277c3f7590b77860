//! Finding the nearest triangle at each pixel of a tile.

use fearless_simd::{i32x16, prelude::*};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::depth_buffer::DepthBuffer;
use super::order::near_to_far;
use super::packet::{gather, set_bits};
use super::setup::Prepared;
use super::tile::Tile;
use super::vertices::{Vertices, from_record};
use super::{blocks, tiny};
use crate::geometry::LANES;
use crate::setup::{PixelBounds, Screen, Triangle};

/// Fills the tile's depth and slots from its entries.
#[inline(always)]
pub(super) fn find<S: Simd>(simd: S, screen: &Screen, vertices: &Vertices, tile: &mut Tile) {
    let on_screen = vertices.on_screen.as_slice();
    near_to_far(&tile.entries, on_screen, &mut tile.order);
    let mut buffer = DepthBuffer::cleared(&mut tile.depth, &mut tile.slots, tile.area);
    let count = tile.order.len();
    tile.order.resize(count.next_multiple_of(LANES), 0);

    for (slots, left_over) in
        tile.order.as_chunks::<LANES>().0.iter().zip((1..=count).rev().step_by(LANES))
    {
        let mut corners = [[0; 3]; LANES];
        for (corners, &slot) in corners.iter_mut().zip(slots) {
            *corners = tile.entries[slot as usize].vertices;
        }
        let a = from_record(gather(simd, on_screen, |lane| corners[lane][0]));
        let b = from_record(gather(simd, on_screen, |lane| corners[lane][1]));
        let c = from_record(gather(simd, on_screen, |lane| corners[lane][2]));
        let nearest = a.z.at_least(b.z).at_least(c.z);
        let showing =
            nearest.simd_ge(buffer.floor(simd)).to_bitmask() & ((1 << left_over.min(LANES)) - 1);
        if showing == 0 {
            continue;
        }

        let slots = i32x16::load_array(simd, bytemuck::cast(*slots));
        let prepared = Prepared::new(&Triangle([a, b, c]), slots, screen, tile.area);
        let PixelBounds { left, top, right, bottom } = prepared.bounds;
        let small =
            showing & (right - left).greatest(bottom - top).simd_lt(tiny::SIDE).to_bitmask();
        // A few tiny triangles are cheaper one by one.
        let small = if small.count_ones() > 3 { small } else { 0 };
        if small != 0 {
            tiny::draw(&prepared, small, &mut buffer);
        }
        for lane in set_bits(showing & !small) {
            blocks::draw(&prepared, lane % LANES, &mut buffer);
        }
    }
}
