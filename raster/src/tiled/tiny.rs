//! Coverage of shapes of a few pixels: sixteen shapes at once, one pixel of each at a time.

use fearless_simd::prelude::*;
use uvn_kernel::simd::IntLanes;

use super::layer::Layer;
use super::prepared::Prepared;
use super::tile::pixel_index;
use crate::packet::{LANES, set_bits};
use crate::setup::PixelBounds;

/// The longest side of a tiny shape's box, in pixels.
pub(super) const SIDE: i32 = 4;

/// Draws the shapes in `lanes`.
#[inline(always)]
pub(super) fn draw<S: Simd>(prepared: &Prepared<S>, lanes: u64, layer: &mut Layer) {
    let (PixelBounds { left, top, right, bottom }, [a, b, c]) = (prepared.bounds, &prepared.edges);
    let mut row_start = [a.at([left, top]), b.at([left, top]), c.at([left, top])];
    for down in 0..SIDE {
        let y = top + down;
        let in_row = lanes & y.simd_le(bottom).to_bitmask();
        if in_row == 0 {
            break;
        }
        let (mut values, mut covered) = (row_start, 0);
        let (mut pixels, mut depths) = ([[0; LANES]; SIDE as usize], [[0.0; LANES]; SIDE as usize]);
        for across in 0..SIDE as usize {
            let x = left + across as i32;
            if in_row & x.simd_le(right).to_bitmask() == 0 {
                break;
            }
            let inside = (values[0] | values[1] | values[2] | (right - x)).simd_gt(-1);
            covered |= (in_row & inside.to_bitmask()) << (across * LANES);
            pixels[across] = *pixel_index(x, y);
            depths[across] = *prepared.depth.at([x.to_f32(), y.to_f32()]);
            values = [values[0] + a.step[0], values[1] + b.step[0], values[2] + c.step[0]];
        }
        for hit in set_bits(covered) {
            layer.test_pixel(
                pixels.as_flattened()[hit] as usize,
                depths.as_flattened()[hit],
                prepared.slots[hit % LANES],
            );
        }
        row_start = [row_start[0] + a.step[1], row_start[1] + b.step[1], row_start[2] + c.step[1]];
    }
}
