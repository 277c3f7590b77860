//! What the fronts on a tile hide, as they do nearly all backs of a closed mesh.

use fearless_simd::{f32x16, prelude::*};
use uvn_kernel::simd::{IntLanes, Lanes};

use super::layer::Canvas;
use super::tile::{Area, BLOCK, BLOCKS, Packet, TILE};
use crate::packet::{by_lane, item};
use crate::setup::{Coverage, PixelBounds, SUBPIXELS};

/// For the 2×2 blocks from each one on, the depth below which nothing shows in any sample.
pub(super) struct Cover([f32; BLOCKS * BLOCKS]);

impl Cover {
    /// Fewer primitives do not repay measuring it.
    pub(super) const LEAST_PRIMITIVES: usize = 48;

    #[inline(always)]
    pub(super) fn measure<S: Simd>(simd: S, area: Area, canvas: &mut Canvas) -> Self {
        let mut rows = [f32x16::simd_from(simd, f32::INFINITY); BLOCKS];
        for layer in canvas.layers_mut() {
            layer.raise_floors(simd, area);
            for (row, least) in rows.iter_mut().enumerate() {
                *least = least.at_most(layer.floors_of_squares(simd, row));
            }
        }
        Self(bytemuck::cast(rows.map(|row| *row)))
    }

    /// The lanes whose primitives are small and, at their `nearest`, behind it.
    #[inline(always)]
    pub(super) fn hides<S: Simd>(
        &self,
        area: Area,
        coverage: &Coverage,
        packet: &Packet<S>,
        nearest: f32x16<S>,
    ) -> u64 {
        let PixelBounds { left, top, right, bottom } =
            coverage.reach(&packet.corners, SUBPIXELS / 2);
        let (zero, last) = (IntLanes::splat(left, 0), IntLanes::splat(left, TILE as i32 - 1));
        let mut blocks = [left - area.left, top - area.top, right - area.left, bottom - area.top];
        for pixel in &mut blocks {
            *pixel = pixel.greatest(zero).least(last) >> BLOCK.ilog2();
        }
        let [left, top, right, bottom] = blocks;
        let first = top * BLOCKS as i32 + left;
        let first = by_lane(&first);
        let floor = f32x16::from_fn(nearest.simd, |lane| *item(&self.0, first[lane] as u32));
        ((right - left).greatest(bottom - top).simd_lt(2) & nearest.simd_lt(floor)).to_bitmask()
    }
}
