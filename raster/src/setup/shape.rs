//! A box of pixels, cut by edges, with a plane of depth.

use uvn_kernel::simd::{IntLanes, Lanes};

use crate::style::DepthOffset;

pub(crate) const SUBPIXEL_BITS: u32 = 8;
pub(crate) const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// A primitive covers the pixels within `bounds` whose centres are inside every edge.
pub(crate) struct Shape<L: Lanes> {
    pub(crate) edges: [Edge<L::Int>; 3],
    pub(crate) bounds: PixelBounds<L::Int>,
    pub(crate) depth: DepthPlane<L>,
}

/// The first and last column and row of a box of pixels. It may be empty.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PixelBounds<I> {
    pub(crate) left: I,
    pub(crate) top: I,
    pub(crate) right: I,
    pub(crate) bottom: I,
}

impl<I: IntLanes> PixelBounds<I> {
    /// The pixels whose centres lie in these closed intervals of sub-pixels.
    #[inline(always)]
    pub(super) fn around([left, right]: [I; 2], [top, bottom]: [I; 2]) -> Self {
        let round_up = left.splat(SUBPIXELS - 1);
        Self {
            left: (left + round_up).shift_right(SUBPIXEL_BITS),
            top: (top + round_up).shift_right(SUBPIXEL_BITS),
            right: right.shift_right(SUBPIXEL_BITS),
            bottom: bottom.shift_right(SUBPIXEL_BITS),
        }
    }

    #[inline(always)]
    pub(crate) fn within(self, other: PixelBounds<i32>) -> Self {
        Self {
            left: self.left.greatest(self.left.splat(other.left)),
            top: self.top.greatest(self.left.splat(other.top)),
            right: self.right.least(self.left.splat(other.right)),
            bottom: self.bottom.least(self.left.splat(other.bottom)),
        }
    }
}

/// A sample at (x, y) is inside when `a·(x − start_x) + b·(y − start_y) + bias ≥ 0`.
#[derive(Clone, Copy)]
pub(crate) struct Edge<I> {
    pub(crate) start_x: I,
    pub(crate) start_y: I,
    pub(crate) a: I,
    pub(crate) b: I,
    /// Zero for a top or left edge, which owns the samples on it, and −1 for the others.
    pub(crate) bias: I,
}

impl<I: IntLanes> Edge<I> {
    /// The edge through a point, with the inside towards (a, b).
    #[inline(always)]
    pub(super) fn new([start_x, start_y]: [I; 2], [a, b]: [I; 2]) -> Self {
        // Positive for a left edge (a > 0) and for a top edge (a = 0 and b > 0).
        let ownership = a + a + b.least(a.splat(1)).greatest(a.splat(0));
        Self { start_x, start_y, a, b, bias: (ownership - a.splat(1)).shift_right(31) }
    }

    /// An edge with everything inside.
    #[inline(always)]
    pub(super) fn open(like: I) -> Self {
        let zero = like.splat(0);
        Self { start_x: zero, start_y: zero, a: zero, b: zero, bias: zero }
    }
}

/// Depth as a function of the pixel. It is anchored to the primitive, so tiles cannot change it.
#[derive(Clone, Copy)]
pub(crate) struct DepthPlane<L> {
    pub(crate) anchor: [L; 3],
    pub(crate) slope: [L; 2],
    /// The least and greatest depth of the corners. Neither is negative.
    pub(crate) range: [L; 2],
}

impl<L: Lanes> DepthPlane<L> {
    /// From the first corner's pixel, the three depths, and the slopes of the other two's weights.
    #[inline(always)]
    pub(super) fn new([x, y]: [L; 2], [a, b, c]: [L; 3], [second, third]: [[L; 2]; 2]) -> Self {
        Self {
            anchor: [x, y, a],
            slope: [
                (b - a) * second[0] + (c - a) * third[0],
                (b - a) * second[1] + (c - a) * third[1],
            ],
            range: [a.at_most(b).at_most(c), a.at_least(b).at_least(c)],
        }
    }

    #[inline(always)]
    pub(super) fn offset(self, DepthOffset { slope, constant }: DepthOffset) -> Self {
        let Self { anchor: [x, y, z], slope: [across, down], range: [least, most] } = self;
        let nudge = across.abs().at_least(down.abs()) * slope + most * f32::EPSILON * constant;
        // What is pushed back stops short of the far plane, where it would vanish.
        let range = [
            (least + nudge).within(f32::MIN_POSITIVE, 1.0),
            (most + nudge).within(f32::MIN_POSITIVE, 1.0),
        ];
        Self { anchor: [x, y, z + nudge], range, ..self }
    }

    /// The depth at a pixel's centre.
    ///
    /// Each step rounds monotonically, so over a block of pixels the extremes are at its corners.
    #[inline(always)]
    pub(crate) fn at(&self, [x, y]: [L; 2]) -> L {
        let Self { anchor: [x0, y0, z0], slope, range } = *self;
        ((z0 + slope[0] * (x - x0)) + slope[1] * (y - y0)).at_least(range[0]).at_most(range[1])
    }
}
