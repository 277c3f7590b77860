//! Looking a point up in what a light sees.

use uvn_asset::Image;
use uvn_kernel::prelude::*;
use uvn_kernel::simd::IntLanes;

use super::vector::{add, scale};
use crate::packet::Gather;

/// The reversed depths that a light sees through one lens.
pub(crate) struct ShadowMap {
    /// Square, with zero where the light meets nothing.
    pub(crate) depths: Image<f32>,
    /// From view space in the lighting's units.
    pub(crate) to_clip: Projective<View, Clip<OneToZero>, f32>,
    /// The width of a texel in those units, where w is one.
    pub(crate) texel: f32,
    /// How far from the middle this map is in charge, in device coordinates. The rest is for the filter.
    pub(crate) reach: f32,
}

impl ShadowMap {
    /// `light`, or the share of the light that this map lets reach a point with this unit normal.
    #[inline(always)]
    pub(super) fn light_at<L: Gather>(&self, point: [L; 3], normal: [L; 3], light: L) -> L {
        let [x, y, _, w] = self.to_clip.apply_to_lanes(point);
        let in_charge = x.abs().at_least(y.abs()).less_or_equal(w * self.reach);
        if !L::any(in_charge) {
            return light;
        }
        // Lifted by the filter's reach, a surface is clear of its own depths at any slant.
        let [x, y, z, w] =
            self.to_clip.apply_to_lanes(add(point, scale(normal, w * (3.0 * self.texel))));
        let (side, inverse_w) = (self.depths.width() as f32, w.splat(1.0) / w);
        let (column, across) = taps(x * inverse_w, side);
        let (row, down) = taps(-y * inverse_w, side);
        let depth = (z * inverse_w * (1.0 + 1e-5)).at_least(w.splat(0.0));

        let (mut sum, stride) = (w.splat(0.0), row.splat(side as i32));
        for (i, &row_weight) in down.iter().enumerate() {
            let seen =
                L::gather(self.depths.pixels(), (row + row.splat(i as i32)) * stride + column);
            for (&seen, &weight) in seen.iter().zip(&across) {
                sum = sum + L::select(seen.less_or_equal(depth), weight * row_weight, w.splat(0.0));
            }
        }
        L::select(in_charge, sum, light)
    }
}

/// The first of four texels around a device coordinate, and their weights in a box three texels wide.
#[inline(always)]
fn taps<L: Gather>(coordinate: L, side: f32) -> (L::Int, [L; 4]) {
    let place = ((coordinate + 1.0) * (side / 2.0) - 1.5).within(0.0, side - 4.0);
    let (first, third) = (place.truncate(), place.splat(1.0 / 3.0));
    let last = (place - first.to_f32()) * third;
    (first, [third - last, third, third, last])
}
