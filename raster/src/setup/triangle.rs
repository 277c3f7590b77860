//! What follows from three snapped corners: area, bounds, edges and depth.

use uvn_kernel::simd::{IntLanes, Lanes};

use super::screen::{SUBPIXEL_BITS, Screen, ScreenVertex};

const SUBPIXELS: f32 = (1 << SUBPIXEL_BITS) as f32;

/// A triangle on the screen, in the order of its mesh.
#[derive(Clone, Copy)]
pub(crate) struct Triangle<L: Lanes>(pub(crate) [ScreenVertex<L>; 3]);

/// The first and last column and row of pixel centres in a box. It may be empty.
#[derive(Clone, Copy)]
pub(crate) struct PixelBounds<I> {
    pub(crate) left: I,
    pub(crate) top: I,
    pub(crate) right: I,
    pub(crate) bottom: I,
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

/// Depth as a function of the pixel. It is anchored to the triangle, so tiles cannot change it.
#[derive(Clone, Copy)]
pub(crate) struct DepthPlane<L> {
    pub(crate) anchor: [L; 3],
    pub(crate) slope: [L; 2],
    /// The least and greatest depth of the corners.
    pub(crate) range: [L; 2],
}

impl<L: Lanes> Triangle<L> {
    /// Twice the area in square sub-pixels, positive if the corners run clockwise in the picture.
    /// The sign is exact.
    #[inline(always)]
    pub(crate) fn area(&self) -> L {
        const WRAP: f32 = (1u64 << 32) as f32;
        let [a, b, c] = self.0;
        let (x1, y1, x2, y2) = (b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y);
        // Wrapping integers give the low 32 bits exactly, and floats give the rest.
        let low = (x1 * y2 - x2 * y1).to_f32();
        let estimate = x1.to_f32() * y2.to_f32() - x2.to_f32() * y1.to_f32();
        ((estimate - low) * (1.0 / WRAP)).round_to_int().to_f32() * WRAP + low
    }

    /// The pixels of the frame whose centres lie in the triangle's box.
    #[inline(always)]
    pub(crate) fn bounds(&self, screen: &Screen) -> PixelBounds<L::Int> {
        let [a, b, c] = self.0;
        let (left, right) = span([a.x, b.x, c.x], screen.width);
        let (top, bottom) = span([a.y, b.y, c.y], screen.height);
        PixelBounds { left, top, right, bottom }
    }

    /// The edge that starts at corner `index`, facing inwards whichever way the corners run.
    #[inline(always)]
    pub(crate) fn edge(&self, index: usize, area: L) -> Edge<L::Int> {
        let (start, end) = (self.0[index], self.0[(index + 1) % 3]);
        let (zero, one) = (start.x.splat(0), start.x.splat(1));
        let inwards = area.to_bits().shift_right(31) | one;
        let (a, b) = ((start.y - end.y) * inwards, (end.x - start.x) * inwards);
        // Positive for a left edge (a > 0) and for a top edge (a = 0 and b > 0).
        let ownership = a + a + b.least(one).greatest(zero);
        Edge { start_x: start.x, start_y: start.y, a, b, bias: (ownership - one).shift_right(31) }
    }

    /// The first corner, in pixels. Nothing is rounded.
    #[inline(always)]
    pub(super) fn anchor(&self) -> [L; 2] {
        [self.0[0].x.to_f32() * (1.0 / SUBPIXELS), self.0[0].y.to_f32() * (1.0 / SUBPIXELS)]
    }

    /// How the barycentric weights of the second and third corner change, a pixel across and down.
    #[inline(always)]
    pub(super) fn barycentric_slopes(&self, area: L) -> [[L; 2]; 2] {
        let [a, b, c] = self.0;
        let scale = area.splat(SUBPIXELS) / area;
        [
            [(c.y - a.y).to_f32() * scale, (a.x - c.x).to_f32() * scale],
            [(a.y - b.y).to_f32() * scale, (b.x - a.x).to_f32() * scale],
        ]
    }

    #[inline(always)]
    pub(crate) fn depth_plane(&self, area: L) -> DepthPlane<L> {
        let [a, b, c] = self.0;
        let ([x, y], [second, third]) = (self.anchor(), self.barycentric_slopes(area));
        let (to_second, to_third) = (b.z - a.z, c.z - a.z);
        DepthPlane {
            anchor: [x, y, a.z],
            slope: [
                to_second * second[0] + to_third * third[0],
                to_second * second[1] + to_third * third[1],
            ],
            range: [a.z.at_most(b.z).at_most(c.z), a.z.at_least(b.z).at_least(c.z)],
        }
    }
}

/// The first and last pixel, of `count`, whose centre lies among the coordinates.
#[inline(always)]
fn span<I: IntLanes>([a, b, c]: [I; 3], count: i32) -> (I, I) {
    let first = (a.least(b).least(c) + a.splat(SUBPIXELS as i32 - 1)).shift_right(SUBPIXEL_BITS);
    let last = a.greatest(b).greatest(c).shift_right(SUBPIXEL_BITS);
    (first.greatest(a.splat(0)), last.least(a.splat(count - 1)))
}

impl<L: Lanes> DepthPlane<L> {
    /// The depth at a pixel's centre.
    ///
    /// Each step rounds monotonically, so over a block of pixels the extremes are at its corners.
    #[inline(always)]
    pub(crate) fn at(&self, [x, y]: [L; 2]) -> L {
        let Self { anchor: [x0, y0, z0], slope, range } = *self;
        ((z0 + slope[0] * (x - x0)) + slope[1] * (y - y0)).at_least(range[0]).at_most(range[1])
    }
}
