//! The division by w, the viewport and the snap to sub-pixels.

use uvn_kernel::prelude::*;
use uvn_kernel::simd::{IntLanes, Lanes};

use crate::error::Result;

pub(crate) const SUBPIXEL_BITS: u32 = 8;
const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// How far from the frame's middle an unclipped vertex may lie, in pixels. Edges then span at most
/// 2²² sub-pixels, and an edge function changes by less than 2²⁹ across a tile.
const GUARD_REACH: u32 = 8192;

/// Beside the six bits of the outcode: w is too small or too large to divide by.
const UNDIVIDABLE: i32 = 1 << 6;

/// A vertex on the screen.
#[derive(Clone, Copy)]
pub(crate) struct ScreenVertex<L: Lanes> {
    /// Sub-pixels right of the first pixel's centre.
    pub(crate) x: L::Int,
    /// Sub-pixels below the first pixel's centre.
    pub(crate) y: L::Int,
    /// Reversed depth: 1 at the near plane and 0 at the far one.
    pub(crate) z: L,
    pub(crate) inverse_w: L,
    /// Unless this is zero, the vertex must be clipped and the other fields mean nothing.
    pub(crate) outcode: L::Int,
}

/// The pixel grid of a frame, and how the camera's view volume lies on it.
pub(crate) struct Screen {
    pub(crate) width: i32,
    pub(crate) height: i32,
    guarded: ClipVolume<OneToZero, f32>,
    pub(super) precisely_guarded: ClipVolume<OneToZero>,
    lens: Lens,
}

impl Screen {
    pub(crate) fn new(width: u32, height: u32, lens: Lens) -> Result<Self> {
        let [x, y] =
            [width, height].map(|side| (2 * GUARD_REACH / side.next_power_of_two()) as f32);
        Ok(Self {
            width: width.cast_signed(),
            height: height.cast_signed(),
            guarded: ClipVolume::new().with_guard_band(x, y)?,
            precisely_guarded: ClipVolume::new().with_guard_band(x.into(), y.into())?,
            lens,
        })
    }

    /// Where a point of clip space lands.
    #[inline(always)]
    pub(crate) fn project<L: Lanes>(&self, clip: [L; 4]) -> ScreenVertex<L> {
        let [x, y, z, w] = clip;
        let inverse_w = w.splat(1.0) / w;
        let dividable = w.splat(0.0).less(inverse_w) & inverse_w.less(w.splat(f32::INFINITY));
        let outcode = self.guarded.outcodes_of_lanes(clip);
        let (half_width, half_height) = (self.width * SUBPIXELS / 2, self.height * SUBPIXELS / 2);
        let right = (x * inverse_w * half_width as f32).round_to_int();
        let up = (y * inverse_w * half_height as f32).round_to_int();
        ScreenVertex {
            x: right.splat(half_width - SUBPIXELS / 2) + right,
            y: up.splat(half_height - SUBPIXELS / 2) - up,
            z: z * inverse_w,
            inverse_w,
            outcode: outcode | outcode.splat(UNDIVIDABLE).only_where(!dividable),
        }
    }

    /// The normalized device coordinates of the centre of the pixel in column `x` and row `y`.
    #[inline(always)]
    pub(crate) fn to_ndc<L: Lanes>(&self, [x, y]: [L; 2]) -> [L; 2] {
        let (width, height) = (self.width as f32, self.height as f32);
        [(x - (width - 1.0) / 2.0) * (2.0 / width), (y - (height - 1.0) / 2.0) * (-2.0 / height)]
    }

    /// The distance along the view axis of a reversed depth; zero where nothing was drawn.
    #[inline(always)]
    pub(crate) fn distance<L: Lanes>(&self, z: L) -> L {
        let (near, far) = (self.lens.near(), self.lens.far().unwrap_or(f64::INFINITY));
        let distance = if self.lens.is_perspective() {
            z.splat(near as f32) / (z * (1.0 - near / far) as f32 + (near / far) as f32)
        } else {
            z * (near - far) as f32 + far as f32
        };
        L::select(z.splat(0.0).less(z), distance, z.splat(0.0))
    }
}
