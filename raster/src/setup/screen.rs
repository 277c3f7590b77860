//! The division by w, the viewport and the snap to sub-pixels.

use uvn_kernel::prelude::*;
use uvn_kernel::simd::{IntLanes, Lanes};

use super::shape::{PixelBounds, SUBPIXELS};
use crate::error::Result;

/// How far from the frame's middle an unclipped vertex may lie, in pixels. Edges then span at most
/// 2²² sub-pixels, and an edge function changes by less than 2²⁹ across a tile.
const GUARD_REACH: u32 = 8192;

/// Above the fourteen bits of the outcode: w is too small or too large to divide by.
const UNDIVIDABLE: i32 = 1 << 15;

/// A vertex on the screen.
#[derive(Clone, Copy)]
pub(crate) struct ScreenVertex<L: Lanes> {
    /// Sub-pixels right of the first pixel's centre.
    pub(crate) x: L::Int,
    /// Sub-pixels below the first pixel's centre.
    pub(crate) y: L::Int,
    /// Reversed depth: 1 at the near plane and 0 at the far one, and never −0.
    pub(crate) z: L,
    pub(crate) inverse_w: L,
    /// Unless this is zero, the vertex must be clipped and the other fields mean nothing.
    pub(crate) outcode: L::Int,
}

impl ScreenVertex<f32> {
    /// Whether a point that was cut has a place. It may round to just behind a scene's clip plane.
    pub(super) fn is_on_screen(&self) -> bool {
        self.outcode.0 & (UNDIVIDABLE | 0x3f) == 0
    }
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
    pub(crate) fn new(
        width: u32,
        height: u32,
        camera: &Camera,
        clip_planes: &[Plane],
    ) -> Result<Self> {
        let [x, y] =
            [width, height].map(|side| (2 * GUARD_REACH / side.next_power_of_two()) as f32);
        let mut guarded = ClipVolume::new().with_guard_band(x, y)?;
        let mut precisely_guarded = ClipVolume::new().with_guard_band(x.into(), y.into())?;
        for plane in clip_planes {
            let in_view = Plane::new(
                camera.pose.to_view(plane.point()),
                camera.pose.view() * *plane.normal(),
            )?;
            let rounded =
                ClipPlane::from_plane(in_view, camera.lens.projection(OneToZero))?.cast::<f32>();
            guarded = guarded.with_plane(rounded)?;
            precisely_guarded = precisely_guarded.with_plane(rounded.cast())?;
        }
        let (width, height) = (width.cast_signed(), height.cast_signed());
        Ok(Self { width, height, guarded, precisely_guarded, lens: camera.lens })
    }

    /// All of its pixels.
    pub(crate) fn bounds(&self) -> PixelBounds<i32> {
        PixelBounds { left: 0, top: 0, right: self.width - 1, bottom: self.height - 1 }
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
            z: (z * inverse_w).abs(),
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

    /// The distance along the view axis of a reversed depth.
    #[inline(always)]
    pub(crate) fn distance<L: Lanes>(&self, z: L) -> L {
        let (near, far) = (self.lens.near(), self.lens.far().unwrap_or(f64::INFINITY));
        if self.lens.is_perspective() {
            z.splat(near as f32) / (z * (1.0 - near / far) as f32 + (near / far) as f32)
        } else {
            z * (near - far) as f32 + far as f32
        }
    }
}
