//! What follows from three snapped corners.

use uvn_kernel::simd::{IntLanes, Lanes};

use super::screen::ScreenVertex;
use super::shape::{Edge, PixelBounds, SUBPIXEL_BITS, SUBPIXELS};

/// Three vertices on the screen, in the order of their mesh.
#[derive(Clone, Copy)]
pub(crate) struct Triangle<L: Lanes>(pub(crate) [ScreenVertex<L>; 3]);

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

    /// The triangle with its top corner first, or the left one of two. What is computed from it rounds
    /// alike for either order of the other two, and so for every order in a mesh.
    #[inline(always)]
    pub(super) fn top_corner_first(&self) -> Self {
        let [a, b, c] = self.0;
        let [a, b] = upper_first(a, b);
        let [a, c] = upper_first(a, c);
        Self([a, b, c])
    }

    /// The triangle as a sample at this offset from each pixel's centre sees it.
    #[inline(always)]
    pub(crate) fn seen_from(mut self, [right, down]: [i32; 2]) -> Self {
        for corner in &mut self.0 {
            (corner.x, corner.y) =
                (corner.x - corner.x.splat(right), corner.y - corner.y.splat(down));
        }
        self
    }

    /// The pixels whose centres lie within `margin` sub-pixels of the triangle's box.
    #[inline(always)]
    pub(super) fn bounds(&self, margin: i32) -> PixelBounds<L::Int> {
        let ([a, b, c], margin) = (self.0, self.0[0].x.splat(margin));
        PixelBounds::around(
            [a.x.least(b.x).least(c.x) - margin, a.x.greatest(b.x).greatest(c.x) + margin],
            [a.y.least(b.y).least(c.y) - margin, a.y.greatest(b.y).greatest(c.y) + margin],
        )
    }

    /// The edges, facing inwards whichever way the corners run.
    #[inline(always)]
    pub(super) fn edges(&self) -> [Edge<L::Int>; 3] {
        let [a, b, c] = self.0;
        let inwards = self.area().to_bits().shift_right(31) | a.x.splat(1);
        [edge(a, b, inwards), edge(b, c, inwards), edge(c, a, inwards)]
    }

    /// Negative where the triangle is so small that it can be seen to miss all these samples: for
    /// each, its box holds none, or holds one that an edge keeps out.
    #[inline(always)]
    pub(crate) fn misses(&self, samples: &[[i32; 2]]) -> L::Int {
        let (edges, like) = (self.edges(), self.0[0].x);
        let mut misses = like.splat(-1);
        for &[right, down] in samples {
            let bounds = self.seen_from([right, down]).bounds(0);
            let x = bounds.left.shift_left(SUBPIXEL_BITS) + like.splat(right);
            let y = bounds.top.shift_left(SUBPIXEL_BITS) + like.splat(down);
            let mut outside = like.splat(0);
            for Edge { start_x, start_y, a, b, bias } in edges {
                // This wraps only for a larger box, where it does not count.
                outside = outside | (a * (x - start_x) + b * (y - start_y) + bias);
            }
            let others = (bounds.right - bounds.left) | (bounds.bottom - bounds.top);
            misses = misses & (others | (outside & (others - like.splat(1))));
        }
        misses
    }

    /// The first corner, in pixels. Nothing is rounded.
    #[inline(always)]
    pub(super) fn anchor(&self) -> [L; 2] {
        const PIXELS: f32 = 1.0 / SUBPIXELS as f32;
        [self.0[0].x.to_f32() * PIXELS, self.0[0].y.to_f32() * PIXELS]
    }

    /// How the barycentric weights of the second and third corner change, a pixel across and down.
    #[inline(always)]
    pub(super) fn barycentric_slopes(&self) -> [[L; 2]; 2] {
        let [a, b, c] = self.0;
        let scale = a.z.splat(SUBPIXELS as f32) / self.area();
        [
            [(c.y - a.y).to_f32() * scale, (a.x - c.x).to_f32() * scale],
            [(a.y - b.y).to_f32() * scale, (b.x - a.x).to_f32() * scale],
        ]
    }
}

#[inline(always)]
fn edge<L: Lanes>(start: ScreenVertex<L>, end: ScreenVertex<L>, inwards: L::Int) -> Edge<L::Int> {
    Edge::new([start.x, start.y], [(start.y - end.y) * inwards, (end.x - start.x) * inwards])
}

#[inline(always)]
fn upper_first<L: Lanes>(a: ScreenVertex<L>, b: ScreenVertex<L>) -> [ScreenVertex<L>; 2] {
    let swaps = (b.y - a.y + (b.x - a.x).shift_right(31)).to_f32().less(a.z.splat(0.0));
    [select(swaps, b, a), select(swaps, a, b)]
}

#[inline(always)]
fn select<L: Lanes>(mask: L::Mask, yes: ScreenVertex<L>, no: ScreenVertex<L>) -> ScreenVertex<L> {
    ScreenVertex {
        x: IntLanes::select(mask, yes.x, no.x),
        y: IntLanes::select(mask, yes.y, no.y),
        z: L::select(mask, yes.z, no.z),
        inverse_w: L::select(mask, yes.inverse_w, no.inverse_w),
        outcode: IntLanes::select(mask, yes.outcode, no.outcode),
    }
}
